"""A set of slots as one integer, with a byte for each slot that is 1 if it belongs. `&` and `|` work on them.

Compiled, this weighs all the slots at once and with no branch. docs/internals/speed.md has what that gains.
"""

from tiles_widget.engine.chance import below
from tiles_widget.support.compiler import jitable

_EACH_BYTE = 0x0101010101010101


@jitable
def first(count: int) -> int:
    return _EACH_BYTE >> (64 - 8 * count)


@jitable
def prepend(by_slot: int, byte: int) -> int:
    """The bytes move up one slot, and slot 0 gets this one."""
    return by_slot << 8 | byte


@jitable
def without(slots: int, slot: int) -> int:
    return slots & ~(1 << 8 * slot)


@jitable
def preferring(slots: int, preferred: int) -> int:
    """Those of `slots` that are preferred, or all of them if none is."""
    return slots & preferred or slots


@jitable
def having_any(by_slot: int, bits: int) -> int:
    """The slots whose byte has any of `bits`, which are among the lowest five."""
    # Adding 31 carries into the sixth bit unless the byte is 0.
    return ((by_slot & bits * _EACH_BYTE) + 31 * _EACH_BYTE) >> 5 & _EACH_BYTE


@jitable
def size(slots: int) -> int:
    # The product has the sum of all the bytes in its top one.
    return slots * _EACH_BYTE >> 56 & 15


@jitable
def any_of(slots: int, luck: int) -> int:
    """One of the slots, at random.

    >>> [any_of(0x01_00_00_01_00_01, quarters << 60) for quarters in (0, 2, 3)]
    [0, 2, 5]
    """
    rank = below(luck, size(slots))
    members_so_far = slots * _EACH_BYTE & (1 << 60) - 1
    from_there_on = (members_so_far + (7 - rank) * _EACH_BYTE) >> 3 & _EACH_BYTE
    return 8 - size(from_there_on)
