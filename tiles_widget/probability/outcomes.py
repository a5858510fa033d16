"""The weighted outcomes that a question is counted on. Only the facts that it names are spelled out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from operator import mul
from typing import Any, NamedTuple

from tiles_widget.support.errors import BadArgument

from .expressions import EVERY_TILE, Columns, Fact, Quantity, Tiles, last_move
from .lookahead import MAX_WORK, Lookahead, Record
from .patterns import Arrangement, filled, patterns_after
from .setting import Setting
from .unplayed import is_unplayed

# The column that holds each outcome's whole pattern, from which the moves are played.
_PATTERN = "pattern"


class Outcomes(NamedTuple):
    """Each column and `weights` have an entry for each outcome. Weights are in proportion to chances."""

    columns: Columns
    weights: Sequence[Any]

    def chances(self, *quantities: Quantity) -> dict[tuple[Any, ...], Fraction]:
        """The chance of each combination of values that can happen, in order."""
        sums: dict[tuple[Any, ...], Any] = defaultdict(int)
        combinations = zip(*(quantity.values(self.columns) for quantity in quantities), strict=True)
        for values, weight in zip(combinations, self.weights, strict=True):
            if weight:
                sums[values] += weight
        for values in sums:
            for quantity, value in zip(quantities, values, strict=True):
                if is_unplayed(value):
                    raise BadArgument("ask.unplayed", what=quantity, nth=last_move(quantity.facts))
        total = sum(sums.values())
        return {values: Fraction(sums[values], total) for values in sorted(sums)}

    def chances_of(self, quantity: Quantity) -> dict[Any, Fraction]:
        """The chance of each value of one quantity, in order."""
        return {value: chance for (value,), chance in self.chances(quantity).items()}

    def weighed(self, condition: Quantity) -> "Outcomes":
        """With each weight multiplied by the condition's value."""
        likelihoods = condition.values(self.columns)
        if not condition.is_event:
            likelihoods = self._checked_likelihoods(likelihoods)
        weights = list(map(mul, self.weights, likelihoods))
        if not any(weights):
            raise BadArgument("ask.impossible", what=condition)
        return Outcomes(self.columns, weights)

    def _checked_likelihoods(self, values: Sequence[Any]) -> list[Any]:
        """Each must be from 0 to 1, unless its outcome is ruled out already."""
        likelihoods = [value if weight else 0 for value, weight in zip(values, self.weights, strict=True)]
        for likelihood in set(likelihoods):
            if not 0 <= likelihood <= 1:
                raise BadArgument("ask.likelihood", value=str(likelihood))
        return likelihoods

    def possible(self) -> "Outcomes":
        """Without the outcomes that are ruled out, where a division by zero would not matter."""
        kept = [index for index, weight in enumerate(self.weights) if weight]
        columns = {fact: [column[index] for index in kept] for fact, column in self.columns.items()}
        return Outcomes(columns, [self.weights[index] for index in kept])


def outcomes(setting: Setting, *quantities: Quantity) -> Outcomes:
    """All that can happen to `quantities`, given the setting's conditions."""
    facts = _facts_of(quantities + setting.conditions)
    if last_move(facts):
        return _outcomes_of_moves(setting, quantities, facts)
    patterns, weights = _filled_patterns(setting, facts)
    unconditional = Outcomes(_tile_columns(setting, patterns, facts), weights)
    return _given(unconditional, setting.conditions, quantities)


def _facts_of(quantities: Iterable[Quantity]) -> frozenset[Fact]:
    return frozenset().union(*[quantity.facts for quantity in quantities])


def _outcomes_of_moves(setting: Setting, quantities: Sequence[Quantity], facts: frozenset[Fact]) -> Outcomes:
    # A condition on the tiles alone is settled before any move, so play need not carry its facts along.
    on_tiles = [condition for condition in setting.conditions if not last_move(condition.facts)]
    on_moves = [condition for condition in setting.conditions if last_move(condition.facts)]
    carried = _facts_of([*quantities, *on_moves])
    tile_facts = sorted(fact for fact in carried if fact.name == "tile")
    move_facts = sorted(carried.difference(tile_facts))

    patterns, weights = _filled_patterns(setting, facts | {Fact(setting.observation.free, "tile")})
    unconditional = Outcomes(_tile_columns(setting, patterns, facts) | {_PATTERN: patterns}, weights)
    before_play = _given(unconditional, on_tiles).possible()
    starts: dict[tuple[Arrangement, Record], Any] = defaultdict(int)
    for index, weight in enumerate(before_play.weights):
        pattern = before_play.columns[_PATTERN][index]
        record = tuple(before_play.columns[fact][index] for fact in tile_facts)
        starts[pattern, record] += weight

    records = Lookahead(setting).records(starts, move_facts)
    columns = dict(zip(tile_facts + move_facts, zip(*records, strict=True), strict=True))
    return _given(Outcomes(columns, list(records.values())), on_moves, quantities)


def _given(cases: Outcomes, conditions: Sequence[Quantity], quantities: Sequence[Quantity] = ()) -> Outcomes:
    for index, condition in enumerate(conditions):
        cases = cases.weighed(condition)
        still_to_come = (*conditions[index + 1 :], *quantities)
        if any(quantity.may_fail for quantity in still_to_come):
            cases = cases.possible()
    return cases


def _filled_patterns(setting: Setting, facts: frozenset[Fact]) -> tuple[list[Arrangement], list[int]]:
    """Each way to fill in the slots that `facts` name, and its weight."""
    rules = setting.observation.rules
    every_slot = range(len(rules.tiles))
    letters = [str(fact.stage) for fact in facts if fact.name == "tile" and fact != EVERY_TILE]
    slots = sorted(map(rules.slot_index, letters))  # this also refuses an unknown slot
    if EVERY_TILE in facts:
        slots = list(every_slot)
    if not setting.die:
        return filled(rules.tiles, patterns_after(rules.tiles, setting.observation.evidence), slots)
    if len(rules.tiles) ** len(slots) > MAX_WORK:
        raise BadArgument("ask.too_many_ways")
    faces = [rules.tiles if slot in slots else (0,) for slot in every_slot]
    rolls = list(product(*faces))
    return rolls, [1] * len(rolls)


def _tile_columns(
    setting: Setting, patterns: list[Arrangement], facts: frozenset[Fact]
) -> dict[Any, Sequence[Any]]:
    by_slot = dict(zip(setting.observation.rules.slots, zip(*patterns, strict=True), strict=True))
    columns: dict[Any, Sequence[Any]] = {}
    for fact in facts:
        if fact == EVERY_TILE:
            columns[fact] = list(map(Tiles, patterns))
        elif fact.name == "tile":
            columns[fact] = by_slot[str(fact.stage)]
    return columns
