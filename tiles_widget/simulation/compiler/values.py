"""Python's values as whole numbers, and what can be done with them. Translated functions call only these.

A value is a small integer as it stands, or else a kind in its high bits and an address in `heap` in its low
ones. Whatever might not come out just as in Python, an error included, *gives up*: it sets a flag, and
returns something harmless. That game is then played again in Python.
"""

from tiles_widget.engine.flat import SLOT_COUNT, Ints
from tiles_widget.support.compiler import jitable

LARGEST = 2**31 - 1  # so that no product overflows
_SHIFT = 40
NUMBER, BOOL, NOTHING, TEXT, TUPLE, LIST, DICT, KEYS, VALUES, SET, RECORD, SPECIAL = range(12)
FALSE, TRUE, NONE = BOOL << _SHIFT, (BOOL << _SHIFT) + 1, NOTHING << _SHIFT
# The move or the observation, and a variable that has no value yet.
SUBJECT, UNSET = SPECIAL << _SHIFT, (SPECIAL << _SHIFT) + 1

# At an address: how many items there are, how many fit, and where they lie. A dict's values follow the room
# for its keys. A text is made only once, so equal texts are the same value; it also has its place in `WORDS`,
# and that of the action which it stands for in either case.
SIZE, ROOM, ITEMS, WORD, ACTION = range(5)
HEADER = 3

# Places in `heap`. What lies below FROZEN is never changed, and each call starts afresh at CONSTANTS_END.
GAVE_UP, TOP, FROZEN, CONSTANTS_END = range(4)
EMPTY = CONSTANTS_END + 1  # the address of a header with no items and no room
WORDS = EMPTY + HEADER  # the values of the actions, and then of the phases
WORD_COUNT = SLOT_COUNT + 5
CONSTANTS = WORDS + WORD_COUNT
HEAP_SIZE = 1 << 14


@jitable
def tagged(kind: int, address: int) -> int:
    return kind << _SHIFT | address


@jitable
def kind_of(value: int) -> int:
    return (value + LARGEST) >> _SHIFT


@jitable
def address_of(value: int) -> int:
    return value & (HEAP_SIZE - 1)


@jitable
def give_up(heap: Ints) -> int:
    heap[GAVE_UP] = 1
    return 0


@jitable
def bound(heap: Ints, value: int) -> int:
    return give_up(heap) if value == UNSET else value


@jitable
def boolean(is_true: bool) -> int:
    return TRUE if is_true else FALSE


@jitable
def truth(heap: Ints, value: int) -> bool:
    kind = kind_of(value)
    if kind <= NOTHING:
        return value != 0 and value != FALSE and value != NONE
    return kind >= RECORD or bool(heap[address_of(value) + SIZE])


@jitable
def number(heap: Ints, value: int) -> int:
    """As arithmetic takes it: True is 1."""
    if value <= LARGEST:
        return value
    return value - FALSE if value <= TRUE else give_up(heap)


@jitable
def in_range(heap: Ints, result: int) -> int:
    return result if -LARGEST <= result <= LARGEST else give_up(heap)


@jitable
def divisor(heap: Ints, value: int) -> int:
    by = number(heap, value)
    return by if by else give_up(heap) + 1


@jitable
def same(heap: Ints, one: int, other: int) -> bool:
    """`==`, where at least one of the two holds no other values."""
    if one == other and kind_of(one) != VALUES:  # two views of one dict's values are not equal
        return True
    if one <= TRUE and other <= TRUE:
        return number(heap, one) == number(heap, other)
    if kind_of(one) > TEXT and kind_of(other) > TEXT:
        give_up(heap)
    return False


@jitable
def before(heap: Ints, one: int, other: int) -> bool:
    """`<`, for two numbers or two letters of slots."""
    if kind_of(one) == TEXT and kind_of(other) == TEXT:
        first, second = heap[address_of(one) + WORD], heap[address_of(other) + WORD]
        if first >= SLOT_COUNT or second >= SLOT_COUNT:
            give_up(heap)
        return bool(first < second)
    return number(heap, one) < number(heap, other)


@jitable
def _are_sequences(one: int, other: int) -> bool:
    kind = kind_of(one)
    return kind == kind_of(other) and TUPLE <= kind <= LIST


@jitable
def _equal_run(heap: Ints, one: int, other: int) -> int:
    """How many items are equal at the start of two sequences, whose addresses these are."""
    run, shorter = 0, min(heap[one + SIZE], heap[other + SIZE])
    while run < shorter and same(heap, heap[heap[one + ITEMS] + run], heap[heap[other + ITEMS] + run]):
        run += 1
    return run


@jitable
def equal(heap: Ints, one: int, other: int) -> bool:
    if not _are_sequences(one, other):
        return same(heap, one, other)
    first, second = address_of(one), address_of(other)
    run = _equal_run(heap, first, second)
    return bool(run == heap[first + SIZE] and run == heap[second + SIZE])


@jitable
def less(heap: Ints, one: int, other: int) -> bool:
    if not _are_sequences(one, other):
        return before(heap, one, other)
    first, second = address_of(one), address_of(other)
    run = _equal_run(heap, first, second)
    if run == heap[first + SIZE] or run == heap[second + SIZE]:
        return bool(heap[first + SIZE] < heap[second + SIZE])
    return before(heap, heap[heap[first + ITEMS] + run], heap[heap[second + ITEMS] + run])


@jitable
def attribute(heap: Ints, record: int, index: int) -> int:
    """A field of the rules or the board."""
    if kind_of(record) != RECORD:
        return give_up(heap)
    return bound(heap, heap[heap[address_of(record) + ITEMS] + index])
