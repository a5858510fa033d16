"""The bots that look no further than one move. Their choices are integer functions, like the transitions."""

from dataclasses import dataclass

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.chance import below, skipping
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation, checked_memory
from tiles_widget.engine.state import ACTIONS
from tiles_widget.support.compiler import jitable

from . import slot_sets as sets

CHIP_WORTH, YELLOW_WORTH = 16, 2
LONGEST_CHAIN = 8  # with no shuffle, chasing yellow could go round the ring for ever


@dataclass(frozen=True)
class Random:
    """A bot that lifts any cap, and takes every chip.

    Example:
        >>> tw.Game(["Ana", tw.bots.Random()]).names
        ('Ana', 'Random')
    """

    def __call__(self, observation: Observation) -> str:
        return ACTIONS[random_action(observation.flat_rules, observation.flat_state, observation.luck)]


@dataclass(frozen=True)
class Greedy:
    """A bot that lifts the cap most likely to reach an own chip, or else yellow, and takes every chip.

    Args:
        memory: How many capped slots it remembers, besides the tile on view. None is all of them.

    Example:
        >>> game = tw.position(seen={"B": 1, "E": 6})  # a 1 reaches its first chip
        >>> tw.bots.Greedy(memory=2)(game.observation())
        'B'
    """

    memory: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", checked_memory(self.memory))

    def __call__(self, observation: Observation) -> str:
        known = known_tiles(observation.with_memory(self.memory))
        return ACTIONS[greedy_action(observation.flat_rules, observation.flat_state, known, observation.luck)]


@jitable
def random_action(flat_rules: Ints, flat_state: Ints, luck: int) -> int:
    if flat_state[flat.PHASE] == flat.COLLECT:
        return t.TAKE
    return skipping(flat_state[flat.FREE], below(luck, flat_rules[flat.TILE_COUNT] - 1))


@jitable
def greedy_action(flat_rules: Ints, flat_state: Ints, known: Ints, luck: int) -> int:
    """Choose as `Greedy` does, weighing all slots at once. tests/helpers/plain_bots.py has it plainly."""
    if flat_state[flat.PHASE] == flat.COLLECT:
        return t.TAKE
    seat, count = flat_state[flat.PLAYER], flat_rules[flat.TILE_COUNT]
    here = flat.AHEAD + seat * flat.AHEAD_SIZE + flat_state[flat.POSITION + seat]
    seen, ahead_by_slot, ahead_by_tile = 0, 0, 0
    for slot in range(count - 1, -1, -1):
        seen = sets.prepend(seen, int(known[slot] != 0))
        ahead_by_slot = sets.prepend(ahead_by_slot, flat_rules[here + known[slot]])
        ahead_by_tile = sets.prepend(ahead_by_tile, flat_rules[here + flat_rules[flat.TILE + slot]])
    every_slot = sets.first(count)
    capped, unseen = sets.without(every_slot, flat_state[flat.FREE]), every_slot & ~seen

    chips, yellows = _prizes(flat_state, ahead_by_slot, seen)
    best_known = sets.preferring(sets.preferring(seen & capped, chips), yellows)
    known_worth = _worth(int(best_known & chips != 0), int(best_known & yellows != 0))

    # The prizes that no seen tile reaches are shared among the unseen ones.
    all_chips, all_yellows = _prizes(flat_state, ahead_by_tile, every_slot)
    unseen_worth = _worth(
        sets.size(all_chips) - sets.size(chips), sets.size(all_yellows) - sets.size(yellows)
    )

    # Learning a tile is better than an equal move with a known one.
    gambles = capped & unseen if unseen_worth >= known_worth * sets.size(unseen) else 0
    # But the last unseen tile is known by deduction, and teaches nothing.
    if sets.size(unseen) == 1 and unseen_worth == known_worth:
        gambles |= best_known
    return sets.any_of(gambles or best_known, luck)


@jitable
def _worth(chips: int, yellows: int) -> int:
    return CHIP_WORTH * chips + YELLOW_WORTH * yellows


@jitable
def _prizes(flat_state: Ints, ahead: int, slots: int) -> tuple[int, int]:
    """Which of `slots` reach an own chip, and which reach yellow, given a byte of `AHEAD` for each."""
    wanted = flat.ALL_HELD - flat_state[flat.HELD + flat_state[flat.PLAYER]]
    yellows = ahead & slots if flat_state[flat.STREAK] < LONGEST_CHAIN else 0
    return sets.having_any(ahead, wanted) & slots, yellows
