"""The default two-player game by plain value iteration: one thread, float64, a cell for every position.

It has its own copy of the rules and shares nothing with the package, so it is also a second opinion.
"""

import numpy as np
from numba import njit

LENGTH = 28
TILES = 6
ALL_HELD = 0b1111
SHUFFLE_AT = 3
YELLOW = np.isin(np.arange(LENGTH) % 7, (2, 5))
CHIP_BIT = np.zeros(LENGTH, np.int64)
CHIP_BIT[[1, 3, -3, -1]] = 1, 2, 4, 8
TOLERANCE = 1e-6

# What is known: the set of tiles seen, as bits, and the one on view. Number 0 is a fresh shuffle.
KNOWLEDGE = [(0, -1)] + [(seen, free) for seen in range(64) for free in range(TILES) if seen >> free & 1]
KNOWLEDGE_OF = np.zeros((64, TILES), np.int64)
for _number, _knowledge in enumerate(KNOWLEDGE):
    KNOWLEDGE_OF[_knowledge] = _number


@njit(inline="always")
def after_move(chances, own, other, space, waiting, streak, knowledge):
    """What the mover and the other player can guarantee, once any chip has been dealt with."""
    if own == ALL_HELD:
        return 1.0, 0.0
    if not YELLOW[space]:
        others_turn = other, own, waiting, space, 0, knowledge
        return chances[(*others_turn, 1)], chances[(*others_turn, 0)]
    streak, knowledge = (0, 0) if streak + 1 == SHUFFLE_AT else (streak + 1, knowledge)
    extra_move = own, other, space, waiting, streak, knowledge
    return chances[(*extra_move, 0)], chances[(*extra_move, 1)]


@njit
def improve(chances, own, other):
    """One pass over the positions with these hands. It gives the largest change."""
    change, wins, losses = 0.0, np.empty(TILES), np.empty(TILES)
    for pawn, waiting, streak in np.ndindex(LENGTH, LENGTH, SHUFFLE_AT):
        for seen in range(63, -1, -1):
            unseen, unseen_wins, unseen_losses = 0, 0.0, 0.0
            for tile in range(TILES):
                space, knowledge = (pawn + tile + 1) % LENGTH, KNOWLEDGE_OF[seen | 1 << tile, tile]
                win, loss = after_move(chances, own, other, space, waiting, streak, knowledge)
                if CHIP_BIT[space] & ~own:
                    taken = after_move(
                        chances, own | CHIP_BIT[space], other, space, waiting, streak, knowledge
                    )
                    win, loss = max(win, taken[0]), min(loss, taken[1])
                wins[tile], losses[tile] = win, loss
                if not seen >> tile & 1:
                    unseen += 1
                    unseen_wins += win
                    unseen_losses += loss
            for free in range(TILES if seen else 1):
                if seen and not seen >> free & 1:
                    continue
                win, loss = (unseen_wins / unseen, unseen_losses / unseen) if unseen else (0.0, 1.0)
                for tile in range(TILES):
                    if seen >> tile & 1 and tile != free:
                        win, loss = max(win, wins[tile]), min(loss, losses[tile])
                at = own, other, pawn, waiting, streak, KNOWLEDGE_OF[seen, free]
                change = max(change, win - chances[(*at, 0)], loss - chances[(*at, 1)])
                chances[(*at, 0)], chances[(*at, 1)] = win, loss
    return change


def no_chances():
    """By hands and pawns (the mover's first, each from its own start), streak, knowledge and whose chance."""
    return np.zeros((ALL_HELD, ALL_HELD, LENGTH, LENGTH, SHUFFLE_AT, len(KNOWLEDGE), 2))


def solve():
    chances = no_chances()
    for own in reversed(range(ALL_HELD)):
        for other in reversed(range(own + 1)):
            while max(improve(chances, *hands) for hands in {(own, other), (other, own)}) > TOLERANCE:
                pass
    return chances
