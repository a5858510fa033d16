"""A tree diagram: one level for each tile or move in a question, branching only on what it asks of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import say

from .answers import Question
from .conditions import quotient_sentence
from .expressions import EVERY_TILE, Columns, Quantity
from .outcomes import outcomes
from .setting import Setting
from .unplayed import UNPLAYED, is_unplayed
from .wording import value_text

MAX_LEAVES = 36
_MOST_COMBINATIONS = 20_000

Stage = str | int  # a slot's letter, or a coming move
Level = list[Quantity]  # the parts of a question that depend on one stage
Values = tuple[Any, ...]  # one value for each part of a level
Case = tuple[Values, ...]  # the values at each level, from the first on


@dataclass(frozen=True)
class Branch:
    """`chance` is conditional on the branches before it. A leaf has no `branches`, and a `value`.

    The value is None where the condition rules the leaf out.
    """

    label: str
    chance: Fraction
    branches: tuple["Branch", ...] = ()
    value: Any = None

    def paths(self) -> Iterator[tuple["Branch", ...]]:
        """Each run of branches from here to a leaf."""
        for branch in self.branches:
            if branch.branches:
                for rest in branch.paths():
                    yield (branch, *rest)
            else:
                yield (branch,)


class _Sequel(NamedTuple):
    """What follows a branch: more branches, or else a value."""

    branches: tuple[Branch, ...]
    value: Any


class Tree(Drawn):
    """A tree diagram. Get it from `belief.tree(...)`.

    `answer` is the probability of the event, or the mean of the quantity, and `root.paths()` gives each path.
    `shown` are the conditions that are drawn as branches. The chances assume any others.
    """

    def __init__(self, setting: Setting, quantity: Quantity) -> None:
        if EVERY_TILE in quantity.facts:
            raise BadArgument("ask.tree_function")
        self.question = Question(setting, quantity, "p" if quantity.is_event else "mean")
        self.answer = self.question.answer()
        self._lang = setting.lang
        # A function, or anything else that may fail, must not meet the cases that are ruled out.
        all_safe_events = all(each.is_event and not each.may_fail for each in (quantity, *setting.conditions))
        if setting.conditions and all_safe_events:
            with suppress(BadArgument):  # too large with them
                self._grow(setting._replace(conditions=()), shown=setting.conditions)
                return
        self._grow(setting, shown=())

    def _grow(self, setting: Setting, shown: tuple[Quantity, ...]) -> None:
        self.setting = setting
        self.shown = shown
        levels = _levels(self.question.quantity, shown)
        self.headings = [_heading(stage, self._lang) for stage in levels]
        self.levels = list(levels.values())
        weights = self._case_weights()
        self._results = self._open_results(list(weights))
        self.root = Branch("", Fraction(1), self._branches(weights, depth=0))
        leaves = len(list(self.root.paths()))
        if leaves > MAX_LEAVES:
            raise BadArgument("ask.tree_too_large", count=leaves, most=MAX_LEAVES)

    def _case_weights(self) -> dict[Case, Any]:
        possible = outcomes(self.setting, self.question.quantity, *self.shown).possible()
        by_level = [_values_at(level, possible.columns) for level in self.levels]
        weights: dict[Case, Any] = defaultdict(int)
        for case, weight in zip(zip(*by_level, strict=True), possible.weights, strict=True):
            weights[case] += weight
        return weights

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
        columns = {}
        for depth, level in enumerate(self.levels):
            for index, part in enumerate(level):
                columns[id(part)] = [case[depth][index] for case in cases]
        values = self.question.quantity.values(columns)
        conditions = [condition.values(columns) for condition in self.shown]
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
        alike: dict[_Sequel, list[Case]] = defaultdict(list)
        for start in sorted(by_start, key=_drawing_order):
            alike[self._sequel(start, by_start[start])].append(start)
        total = sum(weights.values())
        branches = []
        for sequel, starts in alike.items():
            label = _label(self.levels[depth], [start[depth] for start in starts], self._lang)
            weight = sum(sum(by_start[start].values()) for start in starts)
            branches.append(Branch(label, Fraction(weight, total), sequel.branches, sequel.value))
        return tuple(branches)

    def _sequel(self, start: Case, weights: dict[Case, Any]) -> _Sequel:
        results = self._results[start]
        if len(results) == 1:
            [result] = results
            return _Sequel((), result)
        depth = len(start)
        branches = self._branches(weights, depth)
        first = branches[0]
        # A sure step to a dead end says nothing, unless it ends the round or is why the answer is 0.
        is_sure_dead_end = len(branches) == 1 and not first.branches and not first.value
        if is_sure_dead_end and self.question.kind == "p" and self.answer != 0:
            ends_round = any(UNPLAYED in case[depth] for case in weights)
            if not ends_round:
                return _Sequel((), first.value)
        return _Sequel(branches, None)

    def product_text(self, path: tuple[Branch, ...]) -> str:
        """The chances along a path, multiplied out."""
        chances = [branch.chance for branch in path]
        factors = " × ".join(map(str, chances))
        return f"{factors} = {prod(chances)}" if len(path) > 1 else factors

    def value_text(self, path: tuple[Branch, ...]) -> str:
        """What a path ends in."""
        value = path[-1].value
        return say("explain.ruled_out", self._lang) if value is None else value_text(value, self._lang)

    def notes(self) -> list[str]:
        """How the condition comes into the answer."""
        if self.shown:
            return [quotient_sentence(self.question)]
        if self.setting.conditions:
            return [say("explain.assumed", self._lang, known=self.setting.known(self._lang))]
        return []

    def __repr__(self) -> str:
        lines = []
        for path in self.root.paths():
            labels = " → ".join(branch.label for branch in path)
            lines.append(f"{labels}: {self.product_text(path)} [{self.value_text(path)}]")
        return "\n".join([*lines, *self.notes(), repr(self.answer)])


def _levels(quantity: Quantity, shown: Sequence[Quantity]) -> dict[Stage, Level]:
    """The tiles of the condition, then the other tiles, then the moves in the order of play."""
    levels: dict[Stage, Level] = defaultdict(list)
    for asked in (*shown, quantity):
        for stage, part in _one_stage_parts(asked):
            levels[stage].append(part)
    in_condition = {fact.stage for condition in shown for fact in condition.facts}
    slots = sorted(stage for stage in levels if isinstance(stage, str))
    moves = sorted(stage for stage in levels if isinstance(stage, int))
    slots.sort(key=lambda slot: slot not in in_condition)
    stages: list[Stage] = [*slots, *moves]
    return {stage: levels[stage] for stage in stages}


def _one_stage_parts(quantity: Quantity) -> Iterator[tuple[Stage, Quantity]]:
    """The largest parts of an expression that each depend on a single tile or move."""
    stages = {fact.stage for fact in quantity.facts}
    if len(stages) == 1:
        yield stages.pop(), quantity
        return
    for part in quantity.parts:
        if isinstance(part, Quantity):
            yield from _one_stage_parts(part)


def _values_at(level: Level, columns: Columns) -> list[Values]:
    """A level's values in each outcome."""
    by_part = []
    for part in level:
        # Tuples that hold a NaN are equal only if it is the very same object.
        by_part.append([UNPLAYED if is_unplayed(value) else value for value in part.values(columns)])
    return list(zip(*by_part, strict=True))


def _drawing_order(start: Case) -> list[Any]:
    """Yes comes before no, and small numbers before large ones."""
    return [not value if isinstance(value, bool) else value for value in start[-1]]


def _heading(stage: Stage, lang: str | None) -> str:
    return say("ask.level_int" if isinstance(stage, int) else "ask.level_str", lang, stage=stage)


def _fact_name(part: Quantity) -> str | None:
    """The name of the fact, if the part is a bare one."""
    return part.parts[0].name if part.op == "fact" else None


def _label(level: Level, options: list[Values], lang: str | None) -> str:
    """The words on a branch that stands for each of `options`."""
    for index, part in enumerate(level):
        if _fact_name(part) == "tile":  # its number says all the rest
            numbers = sorted(values[index] for values in options)
            return ", ".join(value_text(number, lang) for number in numbers)
    labels = []
    for values in options:
        phrases = [_part_label(part, value, lang) for part, value in zip(level, values, strict=True)]
        labels.append(" & ".join(dict.fromkeys(phrases)))
    separator = "; " if len(level) > 1 else ", "
    return separator.join(labels)


def _part_label(part: Quantity, value: Any, lang: str | None) -> str:
    name = _fact_name(part)
    if part.is_event and name:
        return say(f"events.short_{name}" if value else f"events.short_not_{name}", lang)
    if part.is_event:
        return (part if value else ~part).text(lang)
    if name in ("number", "steps"):
        return value_text(value, lang)
    return f"{part.text(lang)} = {value_text(value, lang)}"
