"""Two players: the chance of winning that each can guarantee, by value iteration from below.

Chips are never given back, so each pair of hands is solved once, from the fullest to the emptiest.
The hero is the side whose chance is being found. duel_loops.py describes the cells that are worked on.
"""

from collections.abc import Iterator
from itertools import count, product
from typing import Any

import numpy as np

from .duel_loops import CERTAIN, HERO, LANES, NO_CHIP, RIVAL, SPARE_ROWS, improve, keep
from .layout import NONE, Layout
from .policy import FULL_HAND, HANDS, with_chip

_Hands = tuple[int, ...]  # the hero's and the rival's
_TOLERANCE = 2e-5
_LEAST_SLACK = 32  # a smaller change to a cell is only rounding, or another choice that is as good
_MOST_CHIPS = 6  # in both hands, while the round goes on
# By mover, a cell in which the hero has no chance, and one in which that mover has won.
_HERO_LOSES = {HERO: 0, RIVAL: ~0}
_MOVER_WINS = {HERO: CERTAIN, RIVAL: ~0}


def solve_duel(layout: Layout, values: Any, choices: Any) -> Iterator[float]:
    """Fill in `values` and `choices`, and yield the share that is done after every pass."""
    shape = layout.sides, HANDS, HANDS, layout.knowledge_count, layout.stations, layout.length
    moving, waiting = values.reshape(2, *shape)
    choices = choices.reshape(shape)
    done = 0
    for hero in range(layout.sides):
        rival = layout.sides - 1 - hero
        solver = _HeroSolver(layout, hero, rival)
        for batch in _batches():
            for _ in solver.solve(batch):
                yield done / (layout.sides * HANDS**2)
            for lane, (heros_hand, rivals_hand) in enumerate(batch):
                hero_moves = hero, heros_hand, rivals_hand
                rival_moves = rival, rivals_hand, heros_hand
                chances = moving[hero_moves], waiting[rival_moves]
                keep(solver.work, lane, *chances, choices[hero_moves], choices[rival_moves])
            done += len(batch)


def _batches() -> Iterator[list[_Hands]]:
    """Pairs of hands with as many chips in all, which cannot lead to each other."""
    all_pairs = list(product(range(HANDS), repeat=2))
    for chips in range(_MOST_CHIPS, -1, -1):
        pairs = [hands for hands in all_pairs if sum(hand.bit_count() for hand in hands) == chips]
        for start in range(0, len(pairs), LANES):
            yield pairs[start : start + LANES]


class _HeroSolver:
    """Finds one side's chances, a batch of hands at a time, and leaves them in `work`."""

    def __init__(self, layout: Layout, hero: int, rival: int) -> None:
        self._stations = layout.stations
        self._must_take = layout.rules.collect == "forced"
        self._knowledge = tuple(np.array(part) for part in layout.knowledge)

        by_mover = layout.exits[hero], layout.exits[rival]
        self._chips = [exits.chip for exits in by_mover]
        self._offers = [np.flatnonzero(chips) for chips in self._chips]  # the stations that offer a chip
        offer_at = np.full((2, layout.stations), NONE)
        for mover, offers in enumerate(self._offers):
            offer_at[mover, offers] = range(len(offers))
        to = np.array([exits.to for exits in by_mover])
        shuffles = np.array([exits.shuffles for exits in by_mover])
        self._exits = to, shuffles, offer_at

        row = layout.length * LANES
        most_offers = max(len(offers) for offers in self._offers)
        self.work = np.empty((2, layout.knowledge_count, layout.stations + layout.length, row), np.int32)
        self._takes = np.empty((2, most_offers, layout.knowledge_count, row), np.int32)
        self._spare = np.empty((2 * layout.stations + SPARE_ROWS, row), np.int32)
        # For hands that are solved, each mover's cells at its offers. Taking a chip leads to one of these.
        self._at_offers: dict[_Hands, list[Any]] = {}

    def solve(self, batch: list[_Hands]) -> Iterator[None]:
        work = self.work
        self._takes[:] = NO_CHIP
        for lane, hands in enumerate(batch):
            for mover in (HERO, RIVAL):
                self._fill_takes(lane, hands, mover)
        for mover in (HERO, RIVAL):
            work[mover, :, : self._stations] = _HERO_LOSES[mover]
            work[mover, :, self._stations :] = _HERO_LOSES[1 - mover]

        in_words = work.view(np.int64)
        arguments = work, in_words, self._exits, self._knowledge, self._takes, self._must_take, self._spare
        for passes in count(1):
            # The more passes it has taken, the more small changes may be still to come.
            slack = max(_LEAST_SLACK, int(_TOLERANCE * CERTAIN / passes))
            if improve(*arguments, slack):
                break
            yield

        for lane, hands in enumerate(batch):
            self._at_offers[hands] = [
                work[mover][:, offers, lane::LANES] for mover, offers in enumerate(self._offers)
            ]

    def _fill_takes(self, lane: int, hands: _Hands, mover: int) -> None:
        """What taking each chip is worth, unless the mover has it already."""
        for offer, station in enumerate(self._offers[mover]):
            after = list(hands)
            after[mover] = with_chip(hands[mover], self._chips[mover][station])
            cells = self._takes[mover, offer, :, lane::LANES]
            if after[mover] == FULL_HAND:
                cells[:] = _MOVER_WINS[mover]
            elif after[mover] != hands[mover]:
                cells[:] = self._at_offers[tuple(after)][mover][:, offer]
