"""A tree diagram: one level for each tile or move in a question, branching only on what it asks of them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import nan, prod
from typing import Any

from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import say

from .answers import Question
from .expressions import EVERY_TILE, Event, Quantity
from .outcomes import outcomes
from .setting import Setting
from .wording import value_text

MAX_LEAVES = 36
_MOST_COMBINATIONS = 20_000
Path = tuple[tuple[Any, ...], ...]  # for each level, the values of its parts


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
        for branch in self.branches:
            yield from [(branch, *rest) for rest in branch.paths()] or [(branch,)]


class Tree(Drawn):
    """`shown` are the conditions that are drawn as branches. The chances assume any others."""

    def __init__(self, setting: Setting, quantity: Quantity) -> None:
        if EVERY_TILE in quantity.facts:
            raise BadArgument("ask.tree_function")
        self.question = Question(setting, quantity, "p" if isinstance(quantity, Event) else "mean")
        self.answer = self.question.answer()
        self._lang = setting.lang
        # A function, or anything else that may fail, must not meet the cases that are ruled out.
        if setting.conditions and all(e.is_event and not e.may_fail for e in (quantity, *setting.conditions)):
            with suppress(BadArgument):  # too large with them
                self._grow(setting._replace(conditions=()), setting.conditions)
                return
        self._grow(setting, ())

    def _grow(self, setting: Setting, shown: tuple[Quantity, ...]) -> None:
        self.setting, self.shown, quantity = setting, shown, self.question.quantity
        by_stage: dict[str | int, list[Quantity]] = defaultdict(list)
        for asked in (*shown, quantity):
            for part in _one_stage_parts(asked):
                by_stage[next(iter(part.facts)).stage].append(part)
        known = {fact.stage for condition in shown for fact in condition.facts}
        # The tiles of the condition, then the other tiles, then the moves in the order of play.
        stages = sorted(by_stage, key=lambda s: (2 if isinstance(s, int) else s not in known, s))
        self.headings = [say(f"ask.level_{type(s).__name__}", self._lang, stage=s) for s in stages]
        self.levels = [by_stage[stage] for stage in stages]
        table = outcomes(setting, quantity, *shown).possible()
        columns = [
            zip(*(_values(part, table.columns) for part in level), strict=True) for level in self.levels
        ]
        weights: dict[Path, Any] = defaultdict(int)
        for path, weight in zip(zip(*columns, strict=True), table.weights, strict=True):
            weights[path] += weight
        self._results = self._results_after(weights)
        self.root = Branch("", Fraction(1), self._branches(weights, 0))
        if (leaves := len(list(self.root.paths()))) > MAX_LEAVES:
            raise BadArgument("ask.tree_too_large", count=leaves, most=MAX_LEAVES)

    def _results_after(self, weights: dict[Path, Any]) -> dict[Path, set[Any]]:
        """The results that each start of a path leaves open, by logic alone: chance might rule out more."""
        options = [list({path[depth] for path in weights}) for depth in range(len(self.levels))]
        for level, choices in zip(self.levels, options, strict=True):
            if len(level) == 1 and isinstance(level[0], Event):
                choices[:] = [(True,), (False,)]
        quantity = self.question.quantity
        thinkable = not quantity.may_fail and prod(map(len, options)) <= _MOST_COMBINATIONS
        paths = list(product(*options) if thinkable else weights)
        columns = {
            id(part): [path[depth][index] for path in paths]
            for depth, level in enumerate(self.levels)
            for index, part in enumerate(level)
        }
        results: dict[Path, set[Any]] = defaultdict(set)
        values = [asked.values(columns) for asked in (quantity, *self.shown)]
        for path, result, *fits in zip(paths, *values, strict=True):
            for depth in range(len(path)):
                results[path[: depth + 1]].add(result if all(fits) else None)
        return results

    def _branches(self, weights: dict[Path, Any], depth: int) -> tuple[Branch, ...]:
        groups: dict[Path, dict[Path, Any]] = defaultdict(dict)
        for path, weight in weights.items():
            groups[path[: depth + 1]][path] = weight
        level, total = self.levels[depth], sum(weights.values())
        # Branches that go on in the same way are drawn as one.
        alike: dict[Branch, list[Path]] = defaultdict(list)
        for start in sorted(groups, key=lambda start: [-v if isinstance(v, bool) else v for v in start[-1]]):
            decided = len(results := self._results[start]) == 1
            rest = () if decided else self._branches(groups[start], depth + 1)
            value = next(iter(results)) if decided else None
            # A sure step to a dead end says nothing, unless it ends the round or is why the answer is 0.
            if len(rest) == 1 and not (only := rest[0]).branches and not only.value:
                unplayed = any(nan in path[depth + 1] for path in groups[start])
                if self.question.kind == "p" and self.answer and not unplayed:
                    rest, value = (), only.value
            alike[Branch("", Fraction(0), rest, value)].append(start)
        return tuple(
            replace(
                branch,
                label=self._label(level, [start[-1] for start in starts]),
                chance=Fraction(sum(sum(groups[start].values()) for start in starts), total),
            )
            for branch, starts in alike.items()
        )

    def _label(self, level: list[Quantity], options: list[tuple[Any, ...]]) -> str:
        def words(part: Quantity, value: Any) -> str:
            if isinstance(part, Event):
                if part.op == "fact":
                    return say(f"events.short_{'' if value else 'not_'}{part.parts[0].name}", self._lang)
                return (part if value else ~part).text(self._lang)
            plain = part.op == "fact" and part.parts[0].name != "space"
            return ("" if plain else f"{part.text(self._lang)} = ") + value_text(value, self._lang)

        for index, part in enumerate(level):
            if part.op == "fact" and part.parts[0].name == "tile":  # its number says all the rest
                return ", ".join(words(part, n) for n in sorted(values[index] for values in options))
        cases = [" & ".join(dict.fromkeys(map(words, level, values))) for values in options]
        return ("; " if len(level) > 1 else ", ").join(cases)

    def product_text(self, path: tuple[Branch, ...]) -> str:
        chances = [branch.chance for branch in path]
        return " × ".join(map(str, chances)) + (f" = {prod(chances)}" if len(path) > 1 else "")

    def value_text(self, path: tuple[Branch, ...]) -> str:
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
        lines = [
            f"{' → '.join(b.label for b in path)}: {self.product_text(path)} [{self.value_text(path)}]"
            for path in self.root.paths()
        ]
        return "\n".join([*lines, *self.notes(), repr(self.answer)])


def chance_of_conditions(setting: Setting) -> Fraction:
    # Each is averaged given the ones before it, which may be what keeps it from dividing by zero.
    steps = (
        Question(setting._replace(conditions=setting.conditions[:n]), condition, "mean").answer()
        for n, condition in enumerate(setting.conditions)
    )
    return Fraction(prod(steps))


def quotient(question: Question) -> str:
    """A conditional probability, as the chance of both over the chance of the condition."""
    answer, known = question.answer(), chance_of_conditions(question.setting)
    return say("explain.quotient", question.setting.lang, sum=f"{answer * known} ÷ {known} = {answer}")


def _one_stage_parts(quantity: Quantity) -> Iterator[Quantity]:
    """The largest parts of an expression that each depend on a single tile or move."""
    if len({fact.stage for fact in quantity.facts}) == 1:
        yield quantity
    else:
        for part in quantity.parts:
            if isinstance(part, Quantity):
                yield from _one_stage_parts(part)


def _values(part: Quantity, columns: Any) -> list[Any]:
    """Every NaN becomes the same object, which is all that lets tuples holding one be equal."""
    return [value if value == value else nan for value in part.values(columns)]
