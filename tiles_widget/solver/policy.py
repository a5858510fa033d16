"""How a position, and the best choice in it, are found in a solution.

A policy is one run of bytes: a header of 16-bit words that numbers the positions, then a choice for each.
"""

from tiles_widget.bots.simple import greedy_action
from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.chance import below
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.rules import SLOTS
from tiles_widget.support.compiler import jitable

# Choices. PASS is leave or stop, KNOWN + i lifts a cap known to hide tile i, and ANY is for a lost position.
ANY, PASS, KNOWN = range(3)


UNSEEN = KNOWN + len(SLOTS)


TAKE = UNSEEN + 1


# Words of the header. The last two start runs, by `knowledge_key` and by side and `station_key`.
SIDES, VIEWS, STATIONS, STATION_KEYS, VIEW_OF = range(5)


STATION_OF = VIEW_OF + (len(SLOTS) << len(SLOTS))


NOWHERE = 0xFFFF


HANDS = 15  # the sets of chips that a player can hold before finishing


@jitable
def word(policy: Ints, index: int) -> int:
    return int(policy[2 * index]) + 256 * int(policy[2 * index + 1])


@jitable
def from_start(flat_rules: Ints, flat_state: Ints, seat: int) -> int:
    """How far round the ring a pawn is from its own start."""
    return t.destination(flat_rules, flat_state[flat.POSITION + seat], -flat_rules[flat.START + seat])


@jitable
def station_key(flat_rules: Ints, flat_state: Ints) -> int:
    """The mover's space, the run of yellows where it still matters, and what is to be decided."""
    collecting = flat_state[flat.PHASE] == flat.COLLECT
    counts = flat_rules[t.RESHUFFLE_AFTER] > 0 and (flat_state[flat.AGAIN] > 0 or not collecting)
    stage = (3 * flat_state[flat.STREAK] if counts else 0) + (2 if collecting else flat_state[flat.MAY_STOP])
    return int(stage * flat_rules[flat.LENGTH] + from_start(flat_rules, flat_state, flat_state[flat.PLAYER]))


@jitable
def knowledge_key(flat_rules: Ints, known: Ints, on_view: int) -> int:
    """Which tiles have been seen, and which is on view. Where they lie makes no difference."""
    seen, free = 0, 0
    for slot in range(flat_rules[flat.TILE_COUNT]):
        for tile in range(flat_rules[flat.TILE_COUNT] if known[slot] else 0):
            if flat_rules[flat.TILE + tile] == known[slot] and not seen >> tile & 1:
                seen |= 1 << tile
                break
    while on_view and flat_rules[flat.TILE + free] != on_view:
        free += 1
    return seen * 8 + free


@jitable
def place(flat_rules: Ints, flat_state: Ints, known: Ints, policy: Ints) -> int:
    """The number of this position, or -1 for a run of yellows that no play could have led to."""
    seat, two = flat_state[flat.PLAYER], flat_rules[flat.PLAYERS] == 2
    side = seat if word(policy, SIDES) == 2 else 0
    station = word(
        policy, STATION_OF + side * word(policy, STATION_KEYS) + station_key(flat_rules, flat_state)
    )
    if station == NOWHERE:
        return -1
    index = side * HANDS + (flat_state[flat.HELD + seat] >> 1)
    if two:
        index = index * HANDS + (flat_state[flat.HELD + 1 - seat] >> 1)
    index = index * word(policy, VIEWS) + word(
        policy, VIEW_OF + knowledge_key(flat_rules, known, flat_state[flat.SHOWN])
    )
    index = index * word(policy, STATIONS) + station
    return int(
        index * flat_rules[flat.LENGTH] + from_start(flat_rules, flat_state, 1 - seat) if two else index
    )


@jitable
def perfect_action(flat_rules: Ints, flat_state: Ints, known: Ints, luck: int, policy: Ints) -> int:
    index = place(flat_rules, flat_state, known, policy)
    header = 2 * (STATION_OF + word(policy, SIDES) * word(policy, STATION_KEYS))
    choice = int(policy[header + index]) if index >= 0 else ANY
    if choice == ANY:  # only a mistake can save it, so it hurries on and hopes for one
        return greedy_action(flat_rules, flat_state, known, luck)
    if flat_state[flat.PHASE] == flat.COLLECT:
        return t.TAKE if choice == TAKE else t.LEAVE
    if choice == PASS:
        return t.STOP
    # A tile known only by deduction lies under a cap that has not been lifted.
    for wanted in (0 if choice == UNSEEN else int(flat_rules[flat.TILE + choice - KNOWN]), 0):
        slots, count = 0, 0
        for slot in range(flat_rules[flat.TILE_COUNT]):
            if known[slot] == wanted and slot != flat_state[flat.FREE]:
                slots |= slot << 3 * count
                count += 1
        if count:
            break
    return slots >> 3 * below(luck, count) & 7
