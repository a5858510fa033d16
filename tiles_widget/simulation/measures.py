"""What a run of games says about a mean or a rate, and how sure that is."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any

import numpy as np

from tiles_widget.engine.rules import MAX_PLAYERS
from tiles_widget.support.margins import (
    RISK,
    margin_of_change,
    margin_of_gap,
    margin_of_mean,
    wilson_interval,
)

from .loop import COMEBACK, WINNERS
from .series import Records
from .sign_flips import GameCounts, is_beyond_luck

ENOUGH_GAMES = 30  # with fewer, the normal curve is no guide to a mean
_BLOCK = 1 << 16  # games read at a time, so that no figure needs memory for each game
_WHOLE_WIN = 12  # a win shared among 2, 3 or 4 is still a whole number of twelfths

# These go by the WINNERS of a record, which has a bit for each seat. Two go by seat first.
_HAS_WON = np.array([np.arange(2**MAX_PLAYERS) >> seat & 1 for seat in range(MAX_PLAYERS)], bool)
_WINNER_COUNT = _HAS_WON.sum(axis=0)
_SHARE_OF_WIN = np.where(_HAS_WON, _WHOLE_WIN // np.maximum(_WINNER_COUNT, 1), 0)
_SOLE_WINNER = np.where(_WINNER_COUNT == 1, _HAS_WON.argmax(axis=0), -1).astype(np.int8)


@dataclass(frozen=True)
class Estimate:
    mean: float
    variance: float
    games: int
    is_rate: bool

    def margin(self, comparisons: int = 1) -> float:
        """Half a 95% interval, widened so that all of so many comparisons hold together."""
        if self.games < ENOUGH_GAMES:
            return inf
        return margin_of_mean(self.variance, self.games, comparisons)

    def interval(self, seatings: int = 1) -> tuple[float, float]:
        """Wilson's 95% interval for a rate. Seatings share their deals, so they count for what they add."""
        games_a_deal = 1.0
        if self.variance and self.games >= ENOUGH_GAMES:
            as_if_independent = self.mean * (1 - self.mean) / self.variance
            games_a_deal = min(max(as_if_independent, 1), seatings)
        return wilson_interval(self.mean, self.games * games_a_deal)


@dataclass(frozen=True)
class Difference(Estimate):
    """A mean of differences, game by game. It is within the noise just when its margin reaches zero."""

    counts: Callable[[], GameCounts]

    def margin(self, comparisons: int = 1) -> float:
        """The formulas are approximate, so a margin stops short of zero only if the exact test agrees."""
        if self.is_rate:
            margin = margin_of_gap(self.mean, self.variance, self.games, comparisons)
        else:
            margin = margin_of_change(self.variance, self.games, comparisons)
        if margin < abs(self.mean) and not is_beyond_luck(self.counts(), RISK / comparisons):
            return abs(self.mean)
        return margin

    def within_noise(self, comparisons: int) -> bool:
        return abs(self.mean) <= self.margin(comparisons)


@dataclass(frozen=True)
class Measure:
    """A quantity that each game has: `read` gives it for a stretch of games, in parts of `unit`."""

    read: Callable[[slice], Any]
    games: int
    unit: int = 1
    is_rate: bool = False

    def estimate(self) -> Estimate:
        # The sums are whole numbers, so they are exact.
        total = squares = 0
        for block in _blocks(self.games):
            values = self.read(block).astype(np.int64)
            total += int(values.sum())
            squares += int(values @ values)
        mean = total / (self.games * self.unit)
        variance = (squares * self.games - total**2) / (self.games * max(self.games - 1, 1) * self.unit**2)
        return Estimate(mean, variance, self.games, self.is_rate)

    def counts(self) -> GameCounts:
        counts: Counter[int] = Counter()
        for block in _blocks(self.games):
            values, games = np.unique(self.read(block), return_counts=True)
            counts.update(dict(zip(values.tolist(), games.tolist(), strict=True)))
        return counts

    def minus(self, other: "Measure") -> Difference:
        """Game by game, since games with the same index start from the same deal."""

        def read(games: slice) -> Any:
            return self.read(games) - other.read(games)

        differences = Measure(read, self.games, self.unit, self.is_rate)
        estimate = differences.estimate()
        return Difference(
            estimate.mean, estimate.variance, self.games, self.is_rate, cache(differences.counts)
        )


def column(records: Records, place: int) -> Measure:
    return Measure(lambda games: records[games, place], len(records), is_rate=place == COMEBACK)


def wins(seatings: Sequence[tuple[Records, int]]) -> Measure:
    """The share of a win that falls to some seats, each in its own series. Unfinished games have none."""

    def read(games: slice) -> Any:
        return sum(_SHARE_OF_WIN[seat][records[games, WINNERS]] for records, seat in seatings)

    first_records, _ = seatings[0]
    return Measure(read, len(first_records), _WHOLE_WIN * len(seatings), is_rate=True)


def has_won(records: Records, seat: int) -> Any:
    """By game, whether the seat won it, alone or not."""
    return _HAS_WON[seat][records[:, WINNERS]]


def sole_winners(records: Records) -> Any:
    """By game, the seat that won it alone, or -1."""
    return _SOLE_WINNER[records[:, WINNERS]]


def count_unfinished(records: Records) -> int:
    return _count_games(records, _WINNER_COUNT == 0)


def count_shared_wins(records: Records) -> int:
    return _count_games(records, _WINNER_COUNT > 1)


def _count_games(records: Records, counts_by_winners: Any) -> int:
    return sum(int(counts_by_winners[records[block, WINNERS]].sum()) for block in _blocks(len(records)))


def _blocks(games: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK) for start in range(0, games, _BLOCK))
