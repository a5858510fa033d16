"""The effects of a house rule that are still to come: missed turns, and a shuffle.

They take one more place after `flat_state`. Question ids spell out `flat_state`, so a state has that place
only while something is pending.
"""

from collections.abc import Sequence

from tiles_widget.support.compiler import jitable

from . import flat
from . import transitions as t
from .flat import Ints
from .rules import MAX_PLAYERS

EFFECTS, SIZE = flat.STATE_SIZE, flat.STATE_SIZE + 1
SHUFFLE = 1 << MAX_PLAYERS  # the bits below it are the seats that will miss a turn


def with_place(flat_state: Sequence[int]) -> list[int]:
    """Copy a state to play on, with the place for effects even if there are none."""
    return [*flat_state, 0][:SIZE]


def as_kept(flat_state: Sequence[int]) -> tuple[int, ...]:
    """Freeze a state, without the place for effects if there are none."""
    return tuple(flat_state[: SIZE if flat_state[EFFECTS] else EFFECTS])


@jitable
def skips(effects: int, seat: int) -> bool:
    return bool(effects >> seat & 1)


@jitable
def carry_out(flat_rules: Ints, flat_state: Ints, flags: int) -> int:
    """Do what has fallen due after an action, whose `flags` come back with any shuffle added."""
    if not flat_state[EFFECTS] or flat_state[flat.PHASE] == flat.COLLECT:
        return flags
    if flat_state[flat.PHASE] == flat.ROUND_OVER:
        flat_state[EFFECTS] = 0
        return flags
    if flat_state[EFFECTS] & SHUFFLE:
        flat_state[EFFECTS] -= SHUFFLE
        flat_state[flat.FREE] = flat_state[flat.SHOWN] = flat_state[flat.STREAK] = 0
        flags |= t.NEEDS_SHUFFLE
    while flags & t.TURN_ENDED and skips(flat_state[EFFECTS], flat_state[flat.PLAYER]):
        flat_state[EFFECTS] -= 1 << flat_state[flat.PLAYER]
        t.end_turn(flat_rules, flat_state)
    return flags
