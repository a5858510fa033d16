"""A tree diagram: a level for each draw, tile or move in a question, branching on what it asks of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Any, NamedTuple

from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.bags import MAX_THINGS
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.contents import ends_of_run, listing, things_in_words
from tiles_widget.probability.questions.expressions import EVERY_TILE, Columns, Quantity, Whole
from tiles_widget.probability.questions.operations import UNPLAYED, is_unplayed
from tiles_widget.probability.questions.weighing import order_of
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.setting import Setting
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, WrongType
from tiles_widget.text import say
from tiles_widget.text.numbers import is_brief

from .formulas import quotient
from .levels import MAX_LEVELS, Level, draw_by_draw, levels_of
from .notation import Notation

MAX_LEAVES = 36
_MOST_IN_FULL = 9  # a tree of draws with no more ends than this is drawn whole, as in a textbook
_MOST_COMBINATIONS = 20_000
_LONGEST_SHARED = 1000
_LONGEST_LIST = 10  # characters on a branch
_SIGNS = {"<": ("<", "≥"), "<=": ("≤", ">"), ">": (">", "≤"), ">=": ("≥", "<")}  # and their opposites

Values = tuple[Any, ...]  # one value for each part of a level
Case = tuple[Values, ...]  # the values at each level, from the first on


@dataclass(frozen=True)
class Branch:
    """`chance` is conditional on the branches before it. A leaf has no `branches`, and a `value`.

    The value is None where the condition rules the leaf out. `out_of` is how many things there are to draw.
    `decimal` is the chance as it is written, where chances were given as decimals or it must be rounded.
    `level` is its place among the tree's levels, of which a path may skip some.
    """

    label: str
    chance: Fraction
    branches: tuple["Branch", ...] = ()
    value: Any = None
    out_of: int = 0
    decimal: str = ""
    level: int = 0

    @property
    def written(self) -> str:
        """The chance as a count, such as 3/6, which shows the bag shrinking."""
        if self.decimal:
            return self.decimal
        return f"{self.chance * self.out_of}/{self.out_of}" if self.out_of > 1 else str(self.chance)

    def paths(self) -> Iterator[tuple["Branch", ...]]:
        """Each run of branches from here to a leaf."""
        for branch in self.branches:
            if branch.branches:
                for rest in branch.paths():
                    yield (branch, *rest)
            else:
                yield (branch,)


class _WhatFollows(NamedTuple):
    """What follows a branch: more branches, or else a value."""

    branches: tuple[Branch, ...]
    value: Any


class Tree(Drawn):
    """A tree diagram. Get it from `tw.tree(...)` or `belief.tree(...)`.

    `answer` is the probability of the event, or the mean of the quantity, and `root.paths()` gives each path.
    `shown` are the conditions that are drawn as branches. The chances assume any others.
    """

    def __init__(self, setting: Setting, quantity: Quantity) -> None:
        setting = setting.around(quantity)
        if EVERY_TILE in quantity.facts:
            raise BadArgument("ask.tree_function")
        if quantity.labelled:
            raise WrongType("bags.not_numbers", what=quantity)
        self.question = Question.about(setting, quantity)
        self.answer = self.question.answer()
        self._lang = setting.lang
        # A function, or anything else that may fail, must not meet the cases that are ruled out.
        all_safe_events = all(each.is_event and not each.may_fail for each in (quantity, *setting.conditions))
        if setting.conditions and all_safe_events:
            with suppress(BadArgument):  # too large with them
                self._grow(setting._replace(conditions=()), shown=setting.conditions)
                return
        self._grow(setting, shown=())

    @property
    def _notation(self) -> Notation:
        return Notation.of(self.question.setting, self.question.quantity)

    def _grow(self, setting: Setting, shown: tuple[Quantity, ...]) -> None:
        self.setting = setting
        self.shown = shown
        self._quantity, *rest = draw_by_draw([self.question.quantity, *shown, *setting.conditions])
        self._shown, assumed = rest[: len(shown)], tuple(rest[len(shown) :])
        self._levels = levels_of(setting, self._quantity, self._shown)
        self.headings = [level.heading for level in self._levels]
        self.levels = [level.parts for level in self._levels]
        weights = self._case_weights(setting._replace(conditions=assumed))
        self._is_in_full = bool(self._quantity.sources) and len(weights) <= _MOST_IN_FULL
        self._results = self._open_results(list(weights))
        self.root = Branch("", Fraction(1), self._branches(weights, depth=0))
        leaves = len(list(self.root.paths()))
        if leaves > MAX_LEAVES:
            raise BadArgument("ask.tree_too_large", count=leaves, most=MAX_LEAVES)

    def _case_weights(self, setting: Setting) -> dict[Case, Any]:
        parts = [part for level in self.levels for part in level]
        sizes = [size for level in self._levels for size in level.sizes if isinstance(size, Quantity)]
        possible = outcomes(setting, *parts, *sizes).possible()
        by_level = [_values_at(level, possible.columns) for level in self.levels]
        weights: dict[Case, Any] = defaultdict(int)
        cases = list(zip(*by_level, strict=True))
        for case, weight in zip(cases, possible.weights, strict=True):
            weights[case] += weight
        if len(weights) > _MOST_COMBINATIONS and self._quantity.sources:
            raise BadArgument("bags.no_tree", most=MAX_LEVELS)
        # How many things are in the bag that each case draws from.
        self._sizes = {
            id(size): dict(zip(cases, size.values(possible.columns), strict=True)) for size in sizes
        }
        return weights

    def _columns(self, cases: Sequence[Case]) -> dict[int, list[Any]]:
        columns = {}
        for depth, level in enumerate(self.levels):
            for index, part in enumerate(level):
                columns[id(part)] = [case[depth][index] for case in cases]
        return columns

    def _thinkable_cases(self, possible: list[Case]) -> list[Case]:
        """Every mix of the levels' values, even those with no chance, where it is safe to try them all."""
        options: list[list[Values]] = []
        for depth, level in enumerate(self.levels):
            if len(level) == 1 and level[0].is_event:
                options.append([(True,), (False,)])
            else:
                options.append(list({case[depth] for case in possible}))
        if self.question.quantity.may_fail or prod(map(len, options)) > _MOST_COMBINATIONS:
            return possible
        return list(product(*options))

    def _open_results(self, possible: list[Case]) -> dict[Case, set[Any]]:
        """The results that each start of a case leaves open, by logic alone: chance might rule out more."""
        cases = self._thinkable_cases(possible)
        columns = self._columns(cases)
        values = self._quantity.values(columns)
        conditions = [condition.values(columns) for condition in self._shown]
        results: dict[Case, set[Any]] = defaultdict(set)
        for case, value, *conditions_met in zip(cases, values, *conditions, strict=True):
            result = value if all(conditions_met) else None
            for length in range(1, len(case) + 1):
                results[case[:length]].add(result)
        return results

    def _branches(self, weights: dict[Case, Any], depth: int) -> tuple[Branch, ...]:
        """The fork at `depth`, among cases that agree up to there."""
        by_start: dict[Case, dict[Case, Any]] = defaultdict(dict)
        for case, weight in weights.items():
            by_start[case[: depth + 1]][case] = weight
        # Branches that go on in the same way are drawn as one.
        alike: dict[tuple[_WhatFollows, Case], list[Case]] = defaultdict(list)
        for start in sorted(by_start, key=lambda start: _drawing_order(self.levels[depth], start[-1])):
            alike[self._sequel(start, by_start[start]), start if self._is_in_full else ()].append(start)
        sequels = {sequel for sequel, _ in alike}
        if self._levels[depth].may_be_skipped and len(sequels) == 1 and (onward := sequels.pop().branches):
            return onward
        total = sum(weights.values())
        branches = []
        for (sequel, _), starts in alike.items():
            label = _label(self._levels[depth], [start[depth] for start in starts], self._lang)
            weight = sum(sum(by_start[start].values()) for start in starts)
            branches.append(Branch(label, Fraction(weight, total), *sequel, level=depth))
        chances = [branch.chance for branch in branches]
        in_decimals = self._levels[depth].in_decimals and self._notation.suits(chances)
        if in_decimals or not all(map(is_brief, chances)):
            return tuple(replace(each, decimal=self._notation.factor(each.chance)) for each in branches)
        out_of = self._out_of(depth, next(iter(weights)), chances)
        return tuple(replace(branch, out_of=out_of) for branch in branches)

    def _out_of(self, depth: int, case: Case, chances: list[Fraction]) -> int:
        """What the chances of a fork are written over: the things left to draw, or else what they share."""
        shared = lcm(*(chance.denominator for chance in chances))
        for size in self._levels[depth].sizes:
            count = self._sizes[id(size)][case] if isinstance(size, Quantity) else size
            if count % shared == 0 and count <= MAX_THINGS:
                return int(count)
        return shared if shared < _LONGEST_SHARED else 0

    def _sequel(self, start: Case, weights: dict[Case, Any]) -> _WhatFollows:
        results = self._results[start]
        if len(results) == 1 and (not self._is_in_full or len(start) == len(self.levels)):
            [result] = results
            return _WhatFollows((), result)
        depth = len(start)
        branches = self._branches(weights, depth)
        first = branches[0]
        # A sure step to a dead end says nothing, unless it ends the round or is why the answer is 0.
        is_sure_dead_end = len(branches) == 1 and not first.branches and not first.value
        if is_sure_dead_end and not self._is_in_full and self.question.kind == "p" and self.answer != 0:
            ends_round = any(UNPLAYED in case[depth] for case in weights)
            if not ends_round:
                return _WhatFollows((), first.value)
        return _WhatFollows(branches, None)

    def product_text(self, path: tuple[Branch, ...]) -> str:
        """The chances along a path, multiplied out."""
        factors = " × ".join(branch.written for branch in path)
        product = Fraction(prod(branch.chance for branch in path))
        if is_brief(product) and factors in (str(product), self._notation.written(product)):
            return factors
        if len(path) == 1 and not is_brief(product):
            return self._notation.equals(product)
        return f"{factors} {self._notation.equals(product, *(branch.chance for branch in path))}"

    def value_text(self, path: tuple[Branch, ...]) -> str:
        """What a path ends in."""
        value = path[-1].value
        return say("explain.ruled_out", self._lang) if value is None else value_text(value, self._lang)

    def notes(self) -> list[str]:
        """How the condition comes into the answer."""
        if self.shown:
            return [quotient(self.question)]
        if self.setting.conditions:
            return [say("explain.assumed", self._lang, known=self.setting.known(self._lang))]
        return []

    def __repr__(self) -> str:
        lines = []
        for path in self.root.paths():
            labels = " → ".join(branch.label for branch in path)
            lines.append(f"{labels}: {self.product_text(path)} [{self.value_text(path)}]")
        return "\n".join([*lines, *self.notes(), repr(self.answer)])


def _values_at(level: list[Quantity], columns: Columns) -> list[Values]:
    """A level's values in each outcome."""
    by_part = []
    for part in level:
        # Tuples that hold a NaN are equal only if it is the very same object.
        by_part.append([UNPLAYED if is_unplayed(value) else value for value in part.values(columns)])
    return list(zip(*by_part, strict=True))


def _drawing_order(level: list[Quantity], values: Values) -> list[Any]:
    """Yes comes before no, and small numbers before large ones."""
    return [
        not value if part.is_event else order_of(part)(value)
        for part, value in zip(level, values, strict=True)
    ]


def _fact_name(part: Quantity) -> str | None:
    """The name of the fact, if the part is a bare one."""
    return part.parts[0].name if part.op == "fact" else None


def _label(level: Level, options: list[Values], lang: str | None) -> str:
    """The words on a branch that stands for each of `options`."""
    for index, part in enumerate(level.parts):
        if _fact_name(part) == "tile" or part is level.draw:  # its value says all the rest
            return listing(sorted((values[index] for values in options), key=order_of(part)), lang)
    labels = []
    for values in options:
        phrases = [
            _part_label(part, value, level, lang) for part, value in zip(level.parts, values, strict=True)
        ]
        labels.append(" & ".join(dict.fromkeys(phrases)))
    separator = "; " if len(level.parts) > 1 else ", "
    return separator.join(labels)


def _said_of_the_draw(part: Quantity, holds: Any, level: Level, lang: str | None) -> str | None:
    """The heading names the draw, so a branch need not: "1–6", "> 3" or "even"."""
    if isinstance(part.label, str):
        return None
    if part.op in _SIGNS and part.parts[0] is level.draw and not isinstance(part.parts[1], Quantity):
        return f"{_SIGNS[part.op][not holds]} {value_text(part.parts[1], lang)}"
    key = getattr(part.label, "key", "")
    if key in ("events.even", "events.odd") and part.parts[0].parts[0] is level.draw:
        things = say("bags.even" if key == "events.even" else "bags.odd", lang)
    elif (
        part.op == "in"
        and isinstance(whole := part.parts[1], Whole)
        and whole.labelled[0].names_for(part.parts[0])
    ):
        things = things_in_words(part.parts[0], whole.labelled[0], lang)
    elif part.op == "in" and part.parts[1] is level.draw:
        ends = ends_of_run(part.parts[0], [source.contents for source in part.sources])
        things = f"{ends[0]}–{ends[1]}" if ends and ends[0] >= 0 else listing(part.parts[0], lang)
        if len(things) > _LONGEST_LIST and len(level.parts) == 1:
            return say("bags.listed" if holds else "bags.not_listed", lang)
        things = things if ends or len(part.parts[0]) == 1 else f"{{{things}}}"
    else:
        return None
    return things if holds else say("bags.not_thing", lang, thing=things)


def _part_label(part: Quantity, value: Any, level: Level, lang: str | None) -> str:
    name = _fact_name(part)
    if part.op == "part" and not part.is_event:
        return value_text(value, lang)
    is_of_the_draw = part.op == "==" and (part.parts[0] is level.draw or part.parts[0].op == "part")
    if is_of_the_draw and not isinstance(part.parts[1], Quantity):
        thing = value_text(part.parts[1], lang)
        return thing if value else say("bags.not_thing", lang, thing=thing)
    if level.draw is not None and (short := _said_of_the_draw(part, value, level, lang)):
        return short
    if part.is_event and name:
        return say(f"events.short_{name}" if value else f"events.short_not_{name}", lang)
    if part.is_event:
        return (part if value else ~part).text(lang)
    if name in ("number", "steps"):
        return value_text(value, lang)
    return f"{part.text(lang)} = {value_text(value, lang)}"
