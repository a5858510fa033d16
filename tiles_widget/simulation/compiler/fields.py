"""A move or an observation as values in the heap, and the way back from what the function did."""

from tiles_widget.engine import flat, memory, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import SLOT_COUNT, Ints
from tiles_widget.engine.house_rule import FURTHEST
from tiles_widget.engine.state import ACTIONS
from tiles_widget.support.compiler import jitable

from .containers import fill, fill_pair, length, new, nth
from .values import (
    ACTION,
    BOOL,
    DICT,
    FALSE,
    LIST,
    NONE,
    SUBJECT,
    TEXT,
    TUPLE,
    WORDS,
    address_of,
    boolean,
    give_up,
    kind_of,
)

WORDS_IN_ORDER = (*ACTIONS[: t.STOP + 1], "uncover", "collect")
PHASES = WORDS + t.STOP + 1

# How a translated function gets each field that it uses, as code.
_OF_BOTH = {
    "player": "flat_state[flat.PLAYER]",
    "streak": "flat_state[flat.STREAK]",
    "numbers": "fields.by_seat(heap, flat_rules, flat_state, flat.NUMBER, values.TUPLE)",
    "chips": "fields.chips(heap, flat_rules, flat_state, heap[values.CONSTANTS])",
}
OF_A_MOVE = _OF_BOTH | {
    "slot": "heap[values.WORDS + flat_state[flat.FREE]]",
    "number": "flat_state[flat.SHOWN]",
}
CHANGED_BY_A_RULE = {
    "positions": "fields.by_seat(heap, flat_rules, flat_state, flat.POSITION, values.LIST)",
    "again": "values.NONE",
    "skips": "fields.skips(heap, flat_rules, flat_state, values.LIST)",
    "shuffle": "values.FALSE",
}
OF_AN_OBSERVATION = _OF_BOTH | {
    "round": "rounds",
    "phase": "heap[fields.PHASES + flat_state[flat.PHASE]]",
    "free": "heap[values.WORDS + flat_state[flat.FREE]]",
    "shown": "flat_state[flat.SHOWN] or values.NONE",
    "positions": "fields.by_seat(heap, flat_rules, flat_state, flat.POSITION, values.TUPLE)",
    "totals": "fields.by_seat(heap, flat_rules, record, loop.SCORE, values.TUPLE)",
    "taken": "fields.taken(heap, flat_rules, flat_state)",
    "skips": "fields.skips(heap, flat_rules, flat_state, values.TUPLE)",
    "chip_here": "fields.chip_here(flat_rules, flat_state)",
    "remembered": "fields.remembered(heap, sightings)",
    "legal_actions()": "fields.legal_actions(heap, flat_rules, flat_state)",
}


@jitable
def by_seat(heap: Ints, flat_rules: Ints, run: Ints, first: int, kind: int) -> int:
    numbers = new(heap, kind, flat_rules[flat.PLAYERS])
    for seat in range(flat_rules[flat.PLAYERS]):
        fill(heap, numbers, run[first + seat])
    return numbers


@jitable
def skips(heap: Ints, flat_rules: Ints, flat_state: Ints, kind: int) -> int:
    answers = new(heap, kind, flat_rules[flat.PLAYERS])
    for seat in range(flat_rules[flat.PLAYERS]):
        fill(heap, answers, boolean(pending.skips(flat_state[pending.EFFECTS], seat)))
    return answers


@jitable
def chips(heap: Ints, flat_rules: Ints, flat_state: Ints, at_the_start: int) -> int:
    """`at_the_start` has the space of each chip, by seat."""
    all_chips = new(heap, TUPLE, flat_rules[flat.PLAYERS])
    for seat in range(flat_rules[flat.PLAYERS]):
        spaces, left = nth(heap, at_the_start, seat), new(heap, DICT, 4)
        for digit in range(1, 5):
            if not t.holds(flat_state, seat, digit):
                fill_pair(heap, left, digit, nth(heap, spaces, digit - 1))
        fill(heap, all_chips, left)
    return all_chips


@jitable
def taken(heap: Ints, flat_rules: Ints, flat_state: Ints) -> int:
    all_taken = new(heap, TUPLE, flat_rules[flat.PLAYERS])
    for seat in range(flat_rules[flat.PLAYERS]):
        digits, number = new(heap, TUPLE, 4), flat_state[flat.NUMBER + seat]
        while number:
            fill(heap, digits, number % 10)
            number //= 10
        fill(heap, all_taken, digits)
    return all_taken


@jitable
def chip_here(flat_rules: Ints, flat_state: Ints) -> int:
    if flat_state[flat.PHASE] != flat.COLLECT:
        return NONE
    seat = flat_state[flat.PLAYER]
    return t.chip_at(flat_rules, flat_state, seat, flat_state[flat.POSITION + seat])


@jitable
def remembered(heap: Ints, sightings: Ints) -> int:
    pairs = new(heap, DICT, SLOT_COUNT)
    for age in range(SLOT_COUNT):
        slot = memory.slot_at(sightings[memory.ORDER], age)
        if sightings[slot]:
            fill_pair(heap, pairs, heap[WORDS + slot], sightings[slot])
    return pairs


@jitable
def legal_actions(heap: Ints, flat_rules: Ints, flat_state: Ints) -> int:
    actions = new(heap, TUPLE, SLOT_COUNT)
    for action in range(t.STOP + 1):
        if t.is_legal(flat_rules, flat_state, action):
            fill(heap, actions, heap[WORDS + action])
    return actions


@jitable
def action_of(heap: Ints, flat_rules: Ints, flat_state: Ints, returned: int) -> int:
    if kind_of(returned) != TEXT:
        return give_up(heap)
    action: int = heap[address_of(returned) + ACTION]
    return action if t.is_legal(flat_rules, flat_state, action) else give_up(heap)


@jitable
def _has_one_for_each_seat(heap: Ints, flat_rules: Ints, value: int) -> bool:
    if TUPLE <= kind_of(value) <= LIST and length(heap, value) == flat_rules[flat.PLAYERS]:
        return True
    return bool(give_up(heap))


@jitable
def put_returned(heap: Ints, returned: int) -> None:
    if returned != NONE and returned != SUBJECT:
        give_up(heap)


@jitable
def put_positions(heap: Ints, flat_rules: Ints, flat_state: Ints, positions: int) -> None:
    if not _has_one_for_each_seat(heap, flat_rules, positions):
        return
    for seat in range(flat_rules[flat.PLAYERS]):
        space = nth(heap, positions, seat)
        if not 0 <= space < flat_rules[flat.LENGTH]:  # dividing is slow
            space = space % flat_rules[flat.LENGTH] if abs(space) <= FURTHEST else give_up(heap)
        flat_state[flat.POSITION + seat] = space
    flat_state[flat.AGAIN] = flat_rules[flat.GOES_AGAIN + flat_state[flat.POSITION + flat_state[flat.PLAYER]]]


@jitable
def _as_bit(heap: Ints, value: int) -> int:
    return value - FALSE if kind_of(value) == BOOL else give_up(heap)


@jitable
def put_again(heap: Ints, flat_rules: Ints, flat_state: Ints, again: int) -> None:
    if again != NONE:
        flat_state[flat.AGAIN] = _as_bit(heap, again)


@jitable
def put_skips(heap: Ints, flat_rules: Ints, flat_state: Ints, answers: int) -> None:
    if _has_one_for_each_seat(heap, flat_rules, answers):
        flat_state[pending.EFFECTS] = 0
        for seat in range(flat_rules[flat.PLAYERS]):
            flat_state[pending.EFFECTS] |= _as_bit(heap, nth(heap, answers, seat)) << seat


@jitable
def put_shuffle(heap: Ints, flat_rules: Ints, flat_state: Ints, shuffle: int) -> None:
    flat_state[pending.EFFECTS] |= _as_bit(heap, shuffle) * pending.SHUFFLE
