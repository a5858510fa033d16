"""The weighted outcomes that a question is counted on. Only the facts that it names are spelled out."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from operator import mul
from typing import Any, NamedTuple

from tiles_widget.support.errors import BadArgument

from .expressions import EVERY_TILE, Columns, Event, Fact, Quantity, Tiles, last_move
from .lookahead import MAX_WORK, Lookahead
from .patterns import Arrangement, filled, patterns_after
from .setting import Setting


class Outcomes(NamedTuple):
    """A table with one row for each outcome. The weights are exact, and in proportion to the chances."""

    columns: Columns
    weights: Sequence[Any]

    def chances(self, *quantities: Quantity) -> dict[tuple[Any, ...], Fraction]:
        """The chance of each combination of values that can happen, in order."""
        sums: dict[tuple[Any, ...], Any] = defaultdict(int)
        rows = zip(*(quantity.values(self.columns) for quantity in quantities), strict=True)
        for values, weight in zip(rows, self.weights, strict=True):
            if weight:
                sums[values] += weight
        for values in sums:
            for quantity, value in zip(quantities, values, strict=True):
                if value != value:
                    raise BadArgument("ask.unplayed", what=quantity, nth=last_move(quantity.facts))
        total = sum(sums.values())
        return {values: Fraction(sums[values], total) for values in sorted(sums)}

    def weighed(self, condition: Quantity) -> "Outcomes":
        likelihoods = condition.values(self.columns)
        if not isinstance(condition, Event):
            likelihoods = [
                chance if weight else 0 for chance, weight in zip(likelihoods, self.weights, strict=True)
            ]
            for chance in set(likelihoods):
                if not 0 <= chance <= 1:
                    raise BadArgument("ask.likelihood", value=str(chance))
        if not any(weights := list(map(mul, self.weights, likelihoods))):
            raise BadArgument("ask.impossible", what=condition)
        return Outcomes(self.columns, weights)

    def possible(self) -> "Outcomes":
        """Without the rows that are ruled out, where a division by zero would not matter."""
        kept = [row for row, weight in enumerate(self.weights) if weight]
        columns = {fact: [column[row] for row in kept] for fact, column in self.columns.items()}
        return Outcomes(columns, [self.weights[row] for row in kept])


def outcomes(setting: Setting, *quantities: Quantity) -> Outcomes:
    """All that can happen to `quantities`, given the setting's conditions."""
    facts = frozenset().union(*[quantity.facts for quantity in quantities + setting.conditions])
    if not last_move(facts):
        rows, weights = _tile_rows(setting, facts)
        return _given(Outcomes(_tile_columns(setting, rows, facts), weights), setting.conditions, quantities)
    # A condition on the tiles alone is settled before any move, so play need not carry its facts along.
    early = [condition for condition in setting.conditions if not last_move(condition.facts)]
    late = [condition for condition in setting.conditions if last_move(condition.facts)]
    carried = frozenset().union(*[quantity.facts for quantity in (*quantities, *late)])
    now = sorted(fact for fact in carried if isinstance(fact.stage, str))
    later = sorted(carried.difference(now))
    rows, weights = _tile_rows(setting, facts | {Fact(setting.observation.free, "tile")})
    start = _given(Outcomes(_tile_columns(setting, rows, facts) | {None: rows}, weights), early).possible()
    starts: dict[Any, Any] = defaultdict(int)
    for row, weight in enumerate(start.weights):
        starts[start.columns[None][row], tuple(start.columns[fact][row] for fact in now)] += weight
    records = Lookahead(setting).records(starts, later)
    columns = dict(zip(now + later, zip(*records, strict=True), strict=True))
    return _given(Outcomes(columns, list(records.values())), late, quantities)


def _given(table: Outcomes, conditions: Sequence[Quantity], quantities: Sequence[Quantity] = ()) -> Outcomes:
    for index, condition in enumerate(conditions):
        table = table.weighed(condition)
        if any(quantity.may_fail for quantity in (*conditions[index + 1 :], *quantities)):
            table = table.possible()
    return table


def _tile_rows(setting: Setting, facts: frozenset[Fact]) -> tuple[list[Arrangement], list[int]]:
    rules = setting.observation.rules
    named = [str(fact.stage) for fact in facts if fact.name == "tile" and fact != EVERY_TILE]
    slots = sorted(map(rules.slot_index, named))
    if EVERY_TILE in facts:
        slots = list(range(len(rules.tiles)))
    if not setting.die:
        return filled(rules.tiles, patterns_after(rules.tiles, setting.observation.evidence), slots)
    if len(rules.tiles) ** len(slots) > MAX_WORK:
        raise BadArgument("ask.too_many_ways")
    rows = list(product(*(rules.tiles if slot in slots else (0,) for slot in range(len(rules.tiles)))))
    return rows, [1] * len(rows)


def _tile_columns(
    setting: Setting, rows: list[Arrangement], facts: frozenset[Fact]
) -> dict[Any, Sequence[Any]]:
    by_slot = dict(zip(setting.observation.rules.slots, zip(*rows, strict=True), strict=True))
    return {
        fact: list(map(Tiles, rows)) if fact == EVERY_TILE else by_slot[str(fact.stage)]
        for fact in facts
        if fact.name == "tile"
    }
