"""The default two-player game by plain value iteration: one thread, float64, a cell for every position.

It has its own copy of the rules and shares nothing with the package, so it is also a second opinion.
"""

import numpy as np
from numba import njit

LENGTH, TILES, ALL_HELD, SHUFFLE_AT = 28, 6, 15, 3
YELLOW = np.isin(np.arange(LENGTH) % 7, (2, 5))
CHIP_BIT = np.zeros(LENGTH, np.int64)
CHIP_BIT[[1, 3, -3, -1]] = 1, 2, 4, 8
TOLERANCE = 1e-6

# What is known: the set of tiles seen, as bits, and the one on view. Number 0 is a fresh shuffle.
VIEWS = [(0, -1)] + [(seen, free) for seen in range(64) for free in range(TILES) if seen >> free & 1]
VIEW = np.zeros((64, TILES), np.int64)
for _number, _view in enumerate(VIEWS):
    VIEW[_view] = _number


@njit(inline="always")
def after_move(table, own, other, space, waiting, streak, view):
    """What the mover and the other player can guarantee, once any chip has been dealt with."""
    if own == ALL_HELD:
        return 1.0, 0.0
    if not YELLOW[space]:
        return table[other, own, waiting, space, 0, view, 1], table[other, own, waiting, space, 0, view, 0]
    streak, view = (0, 0) if streak + 1 == SHUFFLE_AT else (streak + 1, view)
    return table[own, other, space, waiting, streak, view, 0], table[
        own, other, space, waiting, streak, view, 1
    ]


@njit
def sweep(table, own, other):
    change, wins, losses = 0.0, np.empty(TILES), np.empty(TILES)
    for pawn, waiting, streak in np.ndindex(LENGTH, LENGTH, SHUFFLE_AT):
        for seen in range(63, -1, -1):
            unseen, unseen_wins, unseen_losses = 0, 0.0, 0.0
            for tile in range(TILES):
                space, view = (pawn + tile + 1) % LENGTH, VIEW[seen | 1 << tile, tile]
                win, loss = after_move(table, own, other, space, waiting, streak, view)
                if CHIP_BIT[space] & ~own:
                    taken = after_move(table, own | CHIP_BIT[space], other, space, waiting, streak, view)
                    win, loss = max(win, taken[0]), min(loss, taken[1])
                wins[tile], losses[tile] = win, loss
                if not seen >> tile & 1:
                    unseen, unseen_wins, unseen_losses = unseen + 1, unseen_wins + win, unseen_losses + loss
            for free in range(TILES if seen else 1):
                if seen and not seen >> free & 1:
                    continue
                win, loss = (unseen_wins / unseen, unseen_losses / unseen) if unseen else (0.0, 1.0)
                for tile in range(TILES):
                    if seen >> tile & 1 and tile != free:
                        win, loss = max(win, wins[tile]), min(loss, losses[tile])
                at = own, other, pawn, waiting, streak, VIEW[seen, free]
                change = max(change, win - table[(*at, 0)], loss - table[(*at, 1)])
                table[(*at, 0)], table[(*at, 1)] = win, loss
    return change


def empty_table():
    """By both hands, both pawns from their own starts (the mover's first), streak, view and whose chance."""
    return np.zeros((ALL_HELD, ALL_HELD, LENGTH, LENGTH, SHUFFLE_AT, len(VIEWS), 2))


def solve():
    table = empty_table()
    for own in reversed(range(ALL_HELD)):
        for other in reversed(range(own + 1)):
            while max(sweep(table, *hands) for hands in {(own, other), (other, own)}) > TOLERANCE:
                pass
    return table
