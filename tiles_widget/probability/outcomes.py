"""The weighted outcomes that a question is counted on. Only the facts that it names are spelled out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import Any

from tiles_widget.support.errors import OutOfReach

from .draws.joining import joined_outcomes
from .questions.expressions import EVERY_TILE, Fact, Quantity, Tiles, last_move
from .questions.weighing import Outcomes
from .setting import Setting
from .tiles.lookahead import MAX_WORK, Lookahead, Record
from .tiles.patterns import Arrangement, filled, patterns_after

# The column that holds each outcome's whole pattern, from which the moves are played.
_PATTERN = "pattern"


def outcomes(setting: Setting, *quantities: Quantity, listed: int = 0) -> Outcomes:
    """All that can happen to `quantities`, given the setting's conditions.

    At least so many values of a wait are `listed`.
    """
    if not any(each.sources for each in quantities + setting.conditions):
        return _outcomes_of_the_game(setting, *quantities)
    on_draws = [condition for condition in setting.conditions if condition.sources]
    return joined_outcomes(on_draws, quantities, partial(_outcomes_of_the_game, setting.of_the_game), listed)


def _outcomes_of_the_game(setting: Setting, *quantities: Quantity) -> Outcomes:
    facts = facts_of(quantities + setting.conditions)
    if last_move(facts):
        return _outcomes_of_moves(setting, quantities, facts)
    patterns, weights = _filled_patterns(setting, facts)
    unconditional = Outcomes(_tile_columns(setting, patterns, facts), weights)
    return _given(unconditional, setting.conditions, quantities)


def facts_of(quantities: Iterable[Quantity]) -> frozenset[Fact]:
    return frozenset().union(*[quantity.facts for quantity in quantities])


def _outcomes_of_moves(setting: Setting, quantities: Sequence[Quantity], facts: frozenset[Fact]) -> Outcomes:
    # A condition on the tiles alone is settled before any move, so play need not carry its facts along.
    on_moves = [condition for condition in setting.conditions if last_move(condition.facts)]
    starts, tile_facts, move_facts = starts_of_play(setting, facts, facts_of([*quantities, *on_moves]))
    records = Lookahead(setting).records(starts, move_facts)
    columns = dict(zip(tile_facts + move_facts, zip(*records, strict=True), strict=True))
    return _given(Outcomes(columns, list(records.values())), on_moves, quantities)


def starts_of_play(
    setting: Setting, facts: frozenset[Fact], carried: frozenset[Fact]
) -> tuple[dict[tuple[Arrangement, Record], Any], list[Fact], list[Fact]]:
    """The weight of each way that the tiles may lie. Then the `carried` facts of tiles, and of moves."""
    on_tiles = [condition for condition in setting.conditions if not last_move(condition.facts)]
    tile_facts = sorted(fact for fact in carried if fact.name == "tile")
    patterns, weights = _filled_patterns(setting, facts | {Fact(setting.observation.free, "tile")})
    unconditional = Outcomes(_tile_columns(setting, patterns, facts) | {_PATTERN: patterns}, weights)
    before_play = _given(unconditional, on_tiles).possible()
    starts: dict[tuple[Arrangement, Record], Any] = defaultdict(int)
    for index, weight in enumerate(before_play.weights):
        pattern = before_play.columns[_PATTERN][index]
        record = tuple(before_play.columns[fact][index] for fact in tile_facts)
        starts[pattern, record] += weight
    return starts, tile_facts, sorted(carried.difference(tile_facts))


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
        raise OutOfReach("ask.too_many_rolls")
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
