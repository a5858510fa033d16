"""The rules of play, written once, on whole numbers only.

`table` is everything that lies in plain view, and each function changes it in place. `rules` comes from
`encode`. Both are flat runs of integers, so the same functions run as plain Python and under numba.
No hidden tile is in here: the number that a tile shows comes in as an argument, and the flags that go out
tell the caller which chance events it owes.
"""

from functools import lru_cache
from typing import Any, TypeAlias

from .rules import LARGEST_TILE, MAX_PLAYERS, SLOTS, Rules

Ints: TypeAlias = Any  # a list, a tuple or a NumPy array of integers

# Places in `rules`. The last four start runs: by seat, by tile, by space, and by seat and space.
LENGTH, PLAYERS, TILE_COUNT, FORCED_COLLECT, OPTIONAL_EXTRA = range(5)
RESHUFFLE_AFTER, RESHUFFLE_ENDS_TURN, FINISHERS, SECRET_SWAPS, START = range(5, 10)
TILE = START + MAX_PLAYERS
YELLOW = TILE + len(SLOTS)
SPACES = 128
CHIP = YELLOW + SPACES
# The same again for bots, by seat and by space plus number, with no wrapping round to be done:
# bit 0 is set for yellow, and bit d for the seat's chip d.
AHEAD = CHIP + MAX_PLAYERS * SPACES + LARGEST_TILE
AHEAD_SIZE = SPACES + 2 * LARGEST_TILE

# Places in `table`. SHOWN is 0 while the free tile lies face down. AGAIN says that the move being played
# earns another. LEADER is the best finisher so far. The last four start runs by seat: HELD has bit d set
# for chip d, and COLUMN is the place value of the next chip.
PHASE, PLAYER, FREE, SHOWN, STREAK, AGAIN, MAY_STOP, FINISHED, LEADER, POSITION = range(10)
NUMBER = POSITION + MAX_PLAYERS
HELD = NUMBER + MAX_PLAYERS
COLUMN = HELD + MAX_PLAYERS
TABLE_SIZE = COLUMN + MAX_PLAYERS
ALL_HELD = 0b11110

# Phases, and the actions that follow the slots 0 to 7.
UNCOVER, COLLECT, ROUND_OVER = range(3)
TAKE, LEAVE, STOP = range(len(SLOTS), len(SLOTS) + 3)

# Flags. A shuffle is owed before the swaps.
TURN_ENDED, OWES_SHUFFLE, OWES_SWAPS = 1, 2, 4


@lru_cache(maxsize=256)
def encode(rules: Rules, players: int) -> tuple[int, ...]:
    ring = rules.ring
    code = [0] * (CHIP + MAX_PLAYERS * SPACES)
    code[LENGTH], code[PLAYERS], code[TILE_COUNT] = ring.length, players, len(rules.tiles)
    code[FORCED_COLLECT] = int(rules.collect == "forced")
    code[OPTIONAL_EXTRA] = int(rules.extra_move == "optional")
    code[RESHUFFLE_AFTER] = rules.reshuffle_after or 0
    code[RESHUFFLE_ENDS_TURN] = int(rules.after_reshuffle == "end_turn")
    code[FINISHERS], code[SECRET_SWAPS] = rules.finishers, rules.secret_swaps
    code[TILE : TILE + len(rules.tiles)] = rules.tiles
    for space in ring.yellow:
        code[YELLOW + space] = int(rules.extra_move != "none")
    for seat, start in enumerate(ring.starts(players)):
        code[START + seat] = start
        for digit, space in ring.chip_spaces(start).items():
            code[CHIP + seat * SPACES + space] = digit
        spaces = [space % ring.length for space in range(-LARGEST_TILE, SPACES + LARGEST_TILE)]
        code += [
            code[YELLOW + space] | 1 << code[CHIP + seat * SPACES + space] & ALL_HELD for space in spaces
        ]
    return tuple(code)


def set_up(rules: Ints, table: Ints, first: int) -> None:
    for place in range(TABLE_SIZE):
        table[place] = 0
    table[PLAYER] = first
    for seat in range(rules[PLAYERS]):
        table[POSITION + seat] = rules[START + seat]
        table[COLUMN + seat] = 1


def destination(rules: Ints, space: int, number: int) -> int:
    length: int = rules[LENGTH]
    space += number
    # A division or a hard-to-guess branch would cost the compiled loop more than the rest of the move.
    space -= length * (space >= length)
    return space if 0 <= space < length else space % length


def chip_at(rules: Ints, table: Ints, seat: int, space: int) -> int:
    """The digit of the seat's own chip that still lies on `space`, or 0."""
    digit: int = rules[CHIP + seat * SPACES + space]
    return 0 if table[HELD + seat] >> digit & 1 else digit


def uncover(rules: Ints, table: Ints, slot: int, number: int) -> int:
    walk(rules, table, slot, number)
    return land(rules, table)


def walk(rules: Ints, table: Ints, slot: int, number: int) -> None:
    """The first half of a move. A house rule comes between this and `land`."""
    pawn = POSITION + table[PLAYER]
    space = destination(rules, table[pawn], number)
    table[FREE], table[SHOWN], table[MAY_STOP] = slot, number, 0
    table[pawn], table[AGAIN] = space, rules[YELLOW + space]


def land(rules: Ints, table: Ints) -> int:
    seat = table[PLAYER]
    if not chip_at(rules, table, seat, table[POSITION + seat]):
        return finish_move(rules, table)
    if rules[FORCED_COLLECT]:
        return take(rules, table)
    table[PHASE] = COLLECT
    return 0


def put_in_column(table: Ints, seat: int, digit: int) -> None:
    table[NUMBER + seat] += digit * table[COLUMN + seat]
    table[COLUMN + seat] *= 10
    table[HELD + seat] |= 1 << digit


def take(rules: Ints, table: Ints) -> int:
    seat = table[PLAYER]
    put_in_column(table, seat, rules[CHIP + seat * SPACES + table[POSITION + seat]])
    if table[HELD + seat] != ALL_HELD:
        return finish_move(rules, table)
    if not table[FINISHED] or table[NUMBER + seat] > table[NUMBER + table[LEADER]]:
        table[LEADER] = seat
    table[FINISHED] += 1
    table[AGAIN] = 0
    if table[FINISHED] < rules[FINISHERS]:
        return end_turn(rules, table)
    table[PHASE], table[STREAK] = ROUND_OVER, 0
    return TURN_ENDED


def finish_move(rules: Ints, table: Ints) -> int:
    """What follows once any chip is dealt with. Leaving a chip is just this."""
    again, table[AGAIN] = table[AGAIN], 0
    if not again & (table[STREAK] + 1 == rules[RESHUFFLE_AFTER]):
        return play_on(rules, table, again)
    flags = play_on(rules, table, 1 - rules[RESHUFFLE_ENDS_TURN])
    table[FREE], table[SHOWN], table[STREAK] = 0, 0, 0
    return OWES_SHUFFLE | flags


def end_turn(rules: Ints, table: Ints) -> int:
    """Pass play to the next seat that has not finished. Stopping is just this."""
    return play_on(rules, table, 0)


def play_on(rules: Ints, table: Ints, again: int) -> int:
    """Give the same player another move if `again` is 1, or end the turn if it is 0.

    It is multiplied in, because a processor cannot guess whether a move lands on yellow.
    """
    seat = table[PLAYER] + 1 - again
    seat *= seat < rules[PLAYERS]
    while table[HELD + seat] == ALL_HELD:
        seat = seat + 1 if seat + 1 < rules[PLAYERS] else 0
    table[PHASE], table[PLAYER] = UNCOVER, seat
    table[STREAK], table[MAY_STOP] = (table[STREAK] + 1) * again, rules[OPTIONAL_EXTRA] * again
    return (1 - again) * (TURN_ENDED | OWES_SWAPS if rules[SECRET_SWAPS] else TURN_ENDED)


def act(rules: Ints, table: Ints, action: int, number: int) -> int:
    """Play any legal action. `number` matters only when a tile is uncovered."""
    if action < TAKE:
        return uncover(rules, table, action, number)
    if action == TAKE:
        return take(rules, table)
    if action == LEAVE:
        return finish_move(rules, table)
    return end_turn(rules, table)
