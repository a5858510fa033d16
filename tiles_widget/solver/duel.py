"""Two players: the chance of winning that each can guarantee, by value iteration from below.

Chips are never given back, so each pair of hands is solved once, from the fullest to the emptiest.
"""

from collections.abc import Iterator
from itertools import count, product
from typing import Any

import numpy as np

from .duel_loops import CERTAIN, LANES, NO_CHIP, improve, keep
from .layout import Layout
from .policy import HANDS, KNOWN, PASS, TAKE, UNSEEN

_TOLERANCE = 2e-5


def solve_duel(layout: Layout, values: Any, choices: Any) -> Iterator[float]:
    """Fill in the tables, and yield the share that is done after every pass."""
    sides, stations, length = layout.sides, layout.stations, layout.length
    views, shape = tuple(map(np.array, layout.views)), (len(layout.views.barred), stations, length)
    values = values.reshape(2, sides, HANDS, HANDS, *shape)
    choices = choices.reshape(sides, HANDS, HANDS, *shape)
    work = np.empty((2, shape[0], stations + length, length * LANES), np.int32)
    spare = np.empty((2 * stations + 4, length * LANES), np.int32)
    options, done = (int(layout.rules.collect == "forced"), PASS, KNOWN, UNSEEN, TAKE), 0
    for hero in range(sides):
        rival = sides - 1 - hero
        to, shuffles, digits = map(np.array, zip(layout.moves[hero], layout.moves[rival], strict=True))
        offers = [np.flatnonzero(row) for row in digits]
        moves = to, shuffles, np.where(digits, np.cumsum(digits > 0, axis=1) - 1, -1)
        takes = np.empty((2, max(map(len, offers)), shape[0], length * LANES), np.int32)
        at_chips: dict[tuple[int, ...], Any] = {}
        for batch in _batches():
            takes[:] = NO_CHIP
            for (lane, hands), mover in product(enumerate(batch), range(2)):
                for offer, station in enumerate(offers[mover]):
                    after = list(hands)
                    after[mover] |= 1 << int(digits[mover, station]) - 1
                    if after[mover] == HANDS:
                        takes[mover, offer, :, lane::LANES] = ~0 if mover else CERTAIN
                    elif after[mover] != hands[mover]:
                        takes[mover, offer, :, lane::LANES] = at_chips[tuple(after)][mover][:, offer]
            work[0, :, :stations] = work[1, :, stations:] = 0
            work[1, :, :stations] = work[0, :, stations:] = ~0
            for passes in count(1):
                # The more passes it has taken, the more small changes may be still to come.
                slack = max(32, int(_TOLERANCE * CERTAIN / passes))
                if improve(work, work.view(np.int64), moves, views, takes, options, spare, slack):
                    break
                yield done / (sides * HANDS**2)
            for lane, (own, other) in enumerate(batch):
                chances = values[0, hero, own, other], values[1, rival, other, own]
                keep(work, lane, *chances, choices[hero, own, other], choices[rival, other, own])
                at_chips[own, other] = [work[mover][:, offers[mover], lane::LANES] for mover in range(2)]
            done += len(batch)


def _batches() -> Iterator[list[tuple[int, ...]]]:
    """Pairs of hands with as many chips in all, which cannot lead to each other."""
    for chips in range(6, -1, -1):
        level = [pair for pair in product(range(HANDS), repeat=2) if sum(map(int.bit_count, pair)) == chips]
        yield from (level[start : start + LANES] for start in range(0, len(level), LANES))
