"""What a bot remembers of the tiles. It runs as plain Python and under numba.

`sightings` is a flat run: the number last seen in each slot since the shuffle, or 0; their order;
and for each slot, how many secret swaps it has been capped for since then.
"""

from tiles_widget.support.compiler import jitable

from . import flat
from . import transitions as t
from .flat import SLOT_COUNT, Ints
from .observation import Observation, Sighting

ORDER, SWAPS_SINCE, SIZE = SLOT_COUNT, SLOT_COUNT + 1, 2 * SLOT_COUNT + 1
# The order has a slot in each hexadecimal digit, with the latest sighting last.
_ANY_ORDER, _NO_ORDER = 0x76543210, 0
_EACH_DIGIT = 0x11111111


def sightings_of(observation: Observation) -> list[int]:
    sightings = [0] * SIZE
    start(sightings, in_order=True)
    for clue in observation.evidence:
        if isinstance(clue, Sighting):
            note(sightings, clue.slot, clue.number)
        else:
            note_swap(sightings, clue.free)
    return sightings


def known_tiles(observation: Observation) -> list[int]:
    """What `recall` makes of an observation: a number for each of its slots."""
    count, known = len(observation.rules.tiles), [0] * SLOT_COUNT
    recall(observation.flat_rules, sightings_of(observation), count, known)
    return known[:count]


@jitable
def start(sightings: Ints, in_order: bool) -> None:
    """Begin with nothing seen. The order is optional, since keeping it slows the simplest bots by a tenth."""
    forget(sightings)
    for slot in range(SLOT_COUNT):
        sightings[SWAPS_SINCE + slot] = 0
    sightings[ORDER] = _ANY_ORDER if in_order else _NO_ORDER


@jitable
def forget(sightings: Ints) -> None:
    for slot in range(SLOT_COUNT):
        sightings[slot] = 0


@jitable
def note(sightings: Ints, slot: int, number: int) -> None:
    sightings[slot] = number
    if sightings[ORDER] != _NO_ORDER:
        sightings[ORDER] = with_latest(sightings[ORDER], slot)
        sightings[SWAPS_SINCE + slot] = 0


@jitable
def note_swap(sightings: Ints, free: int) -> None:
    for slot in range(SLOT_COUNT):
        sightings[SWAPS_SINCE + slot] += int(slot != free)


@jitable
def recall(flat_rules: Ints, sightings: Ints, how_many: int, known: Ints) -> None:
    """Fill `known` with the latest few sightings. A tile seen again elsewhere is no longer where it was."""
    for slot in range(SLOT_COUNT):
        known[slot] = 0
    for age in range(how_many):
        slot = slot_at(sightings[ORDER], age)
        if not flat_rules[t.SECRET_SWAPS] or _is_unaccounted_for(flat_rules, known, sightings[slot]):
            known[slot] = sightings[slot]


@jitable
def _is_unaccounted_for(flat_rules: Ints, known: Ints, number: int) -> bool:
    """Whether the game has more tiles with this number than are known."""
    spare = 0
    for index in range(flat_rules[flat.TILE_COUNT]):
        spare += int(flat_rules[flat.TILE + index] == number) - int(known[index] == number)
    return spare > 0


@jitable
def slot_at(order: int, age: int) -> int:
    """The slot whose sighting has `age` others after it."""
    return order >> 4 * age & 7


@jitable
def with_latest(order: int, slot: int) -> int:
    """The order once `slot` has been seen. It finds the slot's digit with no loop to be mispredicted.

    >>> hex(with_latest(0x76543210, 3))
    '0x76542103'
    """
    differences = order ^ (slot * _EACH_DIGIT)
    zero_digits = (differences - _EACH_DIGIT) & ~differences & (8 * _EACH_DIGIT)
    up_to_the_slot = zero_digits ^ (zero_digits - 1)
    return (order & ~up_to_the_slot) | (order << 4 & up_to_the_slot) | slot
