"""The tiles under the caps: how they are dealt, lifted and swapped. It runs as Python and under numba.

`hidden` is a flat run: the tiles in slot order, and then where their chance comes from.
"""

from collections.abc import Sequence

from tiles_widget.support.compiler import jitable

from . import chance, flat, memory
from . import transitions as t
from .flat import SLOT_COUNT, Ints

# After the tiles come the key of each stream, and how many deals and swaps there have been.
DEAL_KEY, SWAP_KEY, DEALS, SWAPS, SIZE = range(SLOT_COUNT, SLOT_COUNT + 5)


def lay_out(tiles: Sequence[int], keys: chance.Keys, deals: int, swaps: int) -> list[int]:
    """The `hidden` of a game that has had so many deals and swaps."""
    no_tiles = [0] * (SLOT_COUNT - len(tiles))
    return [*tiles, *no_tiles, keys.deals, keys.swaps, deals, swaps]


@jitable
def deal(flat_rules: Ints, hidden: Ints) -> None:
    for slot in range(SLOT_COUNT):
        hidden[slot] = flat_rules[flat.TILE + slot]
    chance.shuffle(hidden, flat_rules[flat.TILE_COUNT], hidden[DEAL_KEY], hidden[DEALS])
    hidden[DEALS] += 1


@jitable
def swap(flat_rules: Ints, flat_state: Ints, hidden: Ints) -> tuple[int, int]:
    """Two capped tiles change places. Returns their slots."""
    count, free = flat_rules[flat.TILE_COUNT], flat_state[flat.FREE]
    one, other = chance.swapped_pair(count, free, hidden[SWAP_KEY], hidden[SWAPS])
    hidden[one], hidden[other] = hidden[other], hidden[one]
    hidden[SWAPS] += 1
    return one, other


@jitable
def reveal(hidden: Ints, sightings: Ints, action: int) -> int:
    """The number that an action shows to everyone, or 0 if it lifts no cap."""
    if action >= t.TAKE:
        return 0
    number: int = hidden[action]
    memory.note(sightings, action, number)
    return number


@jitable
def settle(flat_rules: Ints, flat_state: Ints, hidden: Ints, sightings: Ints, flags: int) -> None:
    """Carry out the shuffle and the secret swaps that an action needs."""
    if flags & t.NEEDS_SHUFFLE:
        deal(flat_rules, hidden)
        memory.forget(sightings)
    if flags & t.NEEDS_SWAPS:
        for _ in range(flat_rules[t.SECRET_SWAPS]):
            swap(flat_rules, flat_state, hidden)
            memory.note_swap(sightings, flat_state[flat.FREE])
