"""The rules of play, written once. The same functions run as plain Python and under numba.

Each changes `flat_state` in place. No hidden tile is in here: the number that a tile shows comes in as an
argument, and the flags that go out tell the caller which chance events must follow.
"""

import operator
from collections.abc import Callable

from tiles_widget.support.compiler import jitable

from .flat import (
    AGAIN,
    ALL_HELD,
    ARRIVAL,
    CHIP,
    COLLECT,
    COLUMN,
    FINISHED,
    FREE,
    FURTHEST_REACH,
    GOES_AGAIN,
    HELD,
    LEADER,
    LENGTH,
    MAY_STOP,
    NUMBER,
    PHASE,
    PLAYER,
    PLAYERS,
    POSITION,
    ROUND_OVER,
    SHOWN,
    SLOT_COUNT,
    SPACES,
    START,
    STATE_SIZE,
    STREAK,
    TILE_COUNT,
    UNCOVER,
    Ints,
    place_of,
)
from .rules import LARGEST_TILE

# Where the options are in `flat_rules`.
FORCED_COLLECT = place_of("collect", "forced")
OPTIONAL_EXTRA = place_of("extra_move", "optional")
RESHUFFLE_AFTER = place_of("reshuffle_after")
RESHUFFLE_ENDS_TURN = place_of("after_reshuffle", "end_turn")
FINISHERS = place_of("finishers")
UNFINISHED_COUNTS = place_of("unfinished", "count")
SECRET_SWAPS = place_of("secret_swaps")

# The actions from 0 to 7 lift a cap. These follow them.
TAKE, LEAVE, STOP = range(SLOT_COUNT, SLOT_COUNT + 3)

# Flags. A shuffle comes before the swaps.
TURN_ENDED, NEEDS_SHUFFLE, NEEDS_SWAPS = 1, 2, 4

# Choices with no branch, for conditions (1 or 0) that a processor cannot guess, such as landing on yellow.
# Use them only where a measurement pays for it. As operators, they are quick in plain Python too.
only_if: Callable[[int, int], int] = operator.mul  # `value if condition else 0`, given (condition, value)
both: Callable[[int, int], int] = operator.and_  # `one and other`


@jitable
def set_up(flat_rules: Ints, flat_state: Ints, first: int) -> None:
    for place in range(STATE_SIZE):
        flat_state[place] = 0
    flat_state[PLAYER] = first
    for seat in range(flat_rules[PLAYERS]):
        flat_state[POSITION + seat] = flat_rules[START + seat]
        flat_state[COLUMN + seat] = 1


@jitable
def is_legal(flat_rules: Ints, flat_state: Ints, action: int) -> bool:
    """In a round that is not over."""
    if flat_state[PHASE] == COLLECT:
        return TAKE <= action <= LEAVE
    if action == STOP:
        return bool(flat_state[MAY_STOP])
    return bool(action < flat_rules[TILE_COUNT] and action != flat_state[FREE])


@jitable
def act(flat_rules: Ints, flat_state: Ints, action: int, number: int) -> int:
    """Play any legal action. `number` matters only when a tile is uncovered."""
    if action < TAKE:
        return uncover(flat_rules, flat_state, action, number)
    return decide(flat_rules, flat_state, action)


@jitable
def decide(flat_rules: Ints, flat_state: Ints, action: int) -> int:
    """Take, leave or stop."""
    if action == TAKE:
        return take(flat_rules, flat_state)
    if action == LEAVE:
        return finish_move(flat_rules, flat_state)
    return end_turn(flat_rules, flat_state)


@jitable
def uncover(flat_rules: Ints, flat_state: Ints, slot: int, number: int) -> int:
    walk(flat_rules, flat_state, slot, number)
    return land(flat_rules, flat_state)


@jitable
def walk(flat_rules: Ints, flat_state: Ints, slot: int, number: int) -> None:
    """The first half of a move, with any jump. A house rule comes between this and `land`."""
    pawn = POSITION + flat_state[PLAYER]
    space = destination(flat_rules, flat_state[pawn], number)
    flat_state[FREE] = slot
    flat_state[SHOWN] = number
    flat_state[MAY_STOP] = 0
    flat_state[pawn] = space
    flat_state[AGAIN] = flat_rules[GOES_AGAIN + space]


@jitable
def destination(flat_rules: Ints, space: int, number: int) -> int:
    """Where a move by this number ends, after any jump."""
    reach = space + number
    if not -LARGEST_TILE <= reach < FURTHEST_REACH:  # which no tile does
        reach %= flat_rules[LENGTH]
    arrival: int = flat_rules[ARRIVAL + reach]
    return arrival


@jitable
def spaces_on(flat_rules: Ints, space: int, number: int) -> int:
    """Plain counting round the ring, which takes no jump."""
    length: int = flat_rules[LENGTH]
    space += number
    # This is `space % length`, without the slow division for any move of less than a lap forwards.
    space -= only_if(space >= length, length)
    return space if 0 <= space < length else space % length


@jitable
def land(flat_rules: Ints, flat_state: Ints) -> int:
    seat = flat_state[PLAYER]
    if not chip_at(flat_rules, flat_state, seat, flat_state[POSITION + seat]):
        return finish_move(flat_rules, flat_state)
    if flat_rules[FORCED_COLLECT]:
        return take(flat_rules, flat_state)
    flat_state[PHASE] = COLLECT
    return 0


@jitable
def chip_at(flat_rules: Ints, flat_state: Ints, seat: int, space: int) -> int:
    """The digit of the seat's own chip that still lies on `space`, or 0."""
    digit: int = flat_rules[CHIP + seat * SPACES + space]
    return 0 if holds(flat_state, seat, digit) else digit


@jitable
def holds(flat_state: Ints, seat: int, digit: int) -> bool:
    return bool(flat_state[HELD + seat] >> digit & 1)


@jitable
def has_finished(flat_state: Ints, seat: int) -> bool:
    return bool(flat_state[HELD + seat] == ALL_HELD)


@jitable
def take(flat_rules: Ints, flat_state: Ints) -> int:
    seat = flat_state[PLAYER]
    put_in_column(flat_state, seat, flat_rules[CHIP + seat * SPACES + flat_state[POSITION + seat]])
    if not has_finished(flat_state, seat):
        return finish_move(flat_rules, flat_state)
    if not flat_state[FINISHED] or flat_state[NUMBER + seat] > flat_state[NUMBER + flat_state[LEADER]]:
        flat_state[LEADER] = seat
    flat_state[FINISHED] += 1
    flat_state[AGAIN] = 0
    if flat_state[FINISHED] < flat_rules[FINISHERS]:
        return end_turn(flat_rules, flat_state)
    flat_state[PHASE] = ROUND_OVER
    flat_state[STREAK] = 0
    return TURN_ENDED


@jitable
def put_in_column(flat_state: Ints, seat: int, digit: int) -> None:
    flat_state[NUMBER + seat] += digit * flat_state[COLUMN + seat]
    flat_state[COLUMN + seat] *= 10
    flat_state[HELD + seat] |= 1 << digit


@jitable
def finish_move(flat_rules: Ints, flat_state: Ints) -> int:
    """What follows once any chip is dealt with. Leaving a chip is just this."""
    again = flat_state[AGAIN]
    flat_state[AGAIN] = 0
    is_last_of_run = int(flat_state[STREAK] + 1 == flat_rules[RESHUFFLE_AFTER])
    if not both(again, is_last_of_run):
        return play_on(flat_rules, flat_state, again)
    flags = play_on(flat_rules, flat_state, 0 if flat_rules[RESHUFFLE_ENDS_TURN] else 1)
    flat_state[FREE] = flat_state[SHOWN] = flat_state[STREAK] = 0
    return flags | NEEDS_SHUFFLE


@jitable
def end_turn(flat_rules: Ints, flat_state: Ints) -> int:
    """Stopping is just this."""
    return play_on(flat_rules, flat_state, 0)


@jitable
def play_on(flat_rules: Ints, flat_state: Ints, again: int) -> int:
    """If `again` is 1, the same player moves on. If it is 0, the next seat that has not finished does."""
    turn_ends = 1 - again
    seat = seats_on(flat_rules, flat_state[PLAYER], turn_ends)
    while has_finished(flat_state, seat):
        seat = seats_on(flat_rules, seat, 1)
    flat_state[PHASE] = UNCOVER
    flat_state[PLAYER] = seat
    flat_state[STREAK] = only_if(again, flat_state[STREAK] + 1)
    flat_state[MAY_STOP] = only_if(again, flat_rules[OPTIONAL_EXTRA])
    return only_if(turn_ends, TURN_ENDED | NEEDS_SWAPS if flat_rules[SECRET_SWAPS] else TURN_ENDED)


@jitable
def seats_on(flat_rules: Ints, seat: int, places: int) -> int:
    """The same seat for 0 `places`, and the next one round for 1."""
    return only_if(seat + places < flat_rules[PLAYERS], seat + places)


@jitable
def swaps_needed(flat_rules: Ints, flags: int) -> int:
    swaps: int = flat_rules[SECRET_SWAPS]
    return swaps if flags & NEEDS_SWAPS else 0


@jitable
def round_score(flat_rules: Ints, flat_state: Ints, seat: int) -> int:
    """What goes on a seat's tally when the round is over."""
    number: int = flat_state[NUMBER + seat]
    return number if flat_rules[UNFINISHED_COUNTS] or has_finished(flat_state, seat) else 0
