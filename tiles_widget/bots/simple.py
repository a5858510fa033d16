"""Bots that look no further than one move. Their choices are integer functions, like the transitions."""

from dataclasses import dataclass

from .. import transitions as t
from ..chance import below
from ..observation import Observation, checked_memory
from ..rules import SLOTS
from ..state import ACTIONS
from ..transitions import Ints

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


def worth(rules: Ints, table: Ints, number: int) -> int:
    seat = table[t.PLAYER]
    space = t.destination(rules, table[t.POSITION + seat], number)
    yellow = rules[t.YELLOW + space] and table[t.STREAK] < _LONGEST_CHAIN
    return (_CHIP_WORTH if t.chip_at(rules, table, seat, space) else 0) + (_YELLOW_WORTH if yellow else 0)


def greedy_action(rules: Ints, table: Ints, known: Ints, luck: int) -> int:
    if table[t.PHASE] == t.COLLECT:
        return t.TAKE
    count = rules[t.TILE_COUNT]
    unseen, unseen_worth = 0, 0
    for slot in range(count):
        unseen_worth += worth(rules, table, rules[t.TILE + slot])
        if known[slot]:
            unseen_worth -= worth(rules, table, known[slot])
        else:
            unseen += 1
    best, best_slots, ties = -1, 0, 0
    for slot in range(count):
        # Worths are scaled by `unseen` to stay whole. The added 1 prefers learning a tile to an equal move.
        value = 2 * worth(rules, table, known[slot]) * max(unseen, 1) if known[slot] else 2 * unseen_worth + 1
        if slot != table[t.FREE] and value >= best:
            if value > best:
                best, best_slots, ties = value, 0, 0
            best_slots |= slot << 3 * ties
            ties += 1
    return best_slots >> 3 * below(luck, ties) & 7
