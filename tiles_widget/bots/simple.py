"""Bots that look no further than one move. Their choices are integer functions, like the transitions."""

from dataclasses import dataclass

from .. import transitions as t
from ..chance import below
from ..observation import Observation, checked_memory
from ..rules import SLOTS
from ..state import ACTIONS
from ..transitions import Ints

_EACH_BYTE = 0x0101010101010101
_CHIP_WORTH, _YELLOW_WORTH = 16, 2
_LONGEST_CHAIN = 8  # with no shuffle, chasing yellow could go round the ring for ever


@dataclass(frozen=True)
class Random:
    """Lifts any cap and takes every chip."""

    def __call__(self, observation: Observation) -> str:
        return ACTIONS[random_action(observation.code, observation.table, observation.luck)]


@dataclass(frozen=True)
class Greedy:
    """Lifts the cap most likely to reach an own chip, or else yellow, and takes every chip.

    It knows the tile on view and the last `memory` other slots, or all of them for None.
    """

    memory: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", checked_memory(self.memory))

    def __call__(self, observation: Observation) -> str:
        known = known_tiles(observation.with_memory(self.memory))
        return ACTIONS[greedy_action(observation.code, observation.table, known, observation.luck)]


def known_tiles(observation: Observation) -> list[int]:
    """The number last seen in each slot, or 0. A tile seen again elsewhere is no longer where it was."""
    tiles = observation.rules.tiles
    known = [0] * len(tiles)
    for slot, number in observation.remembered.items():
        if known.count(number) < tiles.count(number):
            known[SLOTS.index(slot)] = number
    return known


def random_action(rules: Ints, table: Ints, luck: int) -> int:
    if table[t.PHASE] == t.COLLECT:
        return t.TAKE
    slot = below(luck, rules[t.TILE_COUNT] - 1)
    return slot + int(slot >= table[t.FREE])


def greedy_action(rules: Ints, table: Ints, known: Ints, luck: int) -> int:
    """All slots are weighed at once, a byte each: one by one, that took most of the compiled loop's time."""
    if table[t.PHASE] == t.COLLECT:
        return t.TAKE
    seat, count = table[t.PLAYER], rules[t.TILE_COUNT]
    here = t.AHEAD + seat * t.AHEAD_SIZE + table[t.POSITION + seat]
    seen, by_slot, by_tile = 0, 0, 0
    for slot in range(count - 1, -1, -1):
        seen = seen << 8 | int(known[slot] != 0)
        by_slot = by_slot << 8 | rules[here + known[slot]]
        by_tile = by_tile << 8 | rules[here + rules[t.TILE + slot]]
    slots = _EACH_BYTE >> 64 - 8 * count
    capped = slots & ~(1 << 8 * table[t.FREE])
    chips, yellows = prizes(table, by_slot, seen)
    all_chips, all_yellows = prizes(table, by_tile, slots)
    unseen_worth = _CHIP_WORTH * (size(all_chips) - size(chips))
    unseen_worth += _YELLOW_WORTH * (size(all_yellows) - size(yellows))
    best = seen & capped
    best = best & chips or best
    best = best & yellows or best
    worth = _CHIP_WORTH * (best & chips != 0) + _YELLOW_WORTH * (best & yellows != 0)
    # Learning a tile is better than an equal move with a known one.
    gamble = capped & ~seen if unseen_worth >= worth * size(slots - seen) else 0
    # But the last unseen tile is known by deduction, and teaches nothing.
    deduced = (size(slots - seen) == 1) & (unseen_worth == worth)
    return any_slot(gamble | best * deduced or best, luck)


def prizes(table: Ints, ahead: int, slots: int) -> tuple[int, int]:
    """Which of `slots` reach an own chip, and which reach yellow, given a byte of `AHEAD` for each."""
    wanted = (t.ALL_HELD - table[t.HELD + table[t.PLAYER]]) * _EACH_BYTE
    chips = (ahead & wanted) + t.ALL_HELD * _EACH_BYTE >> 5 & slots
    return chips, ahead & slots if table[t.STREAK] < _LONGEST_CHAIN else 0


def size(slots: int) -> int:
    """The sum of the bytes."""
    return slots * _EACH_BYTE >> 56 & 15


def any_slot(slots: int, luck: int) -> int:
    """One at random of the slots whose byte is 1.

    >>> [any_slot(0x01_00_00_01_00_01, quarters << 60) for quarters in (0, 2, 3)]
    [0, 2, 5]
    """
    running_counts = slots * _EACH_BYTE & (1 << 60) - 1
    beyond = running_counts + (7 - below(luck, size(slots))) * _EACH_BYTE >> 3 & _EACH_BYTE
    return 8 - size(beyond)
