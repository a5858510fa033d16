"""What a run of games says about a mean or a rate, and how sure that is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from tiles_widget.engine.rules import MAX_PLAYERS

from .loop import WINNERS
from .series import Records

ENOUGH_GAMES = 30  # with fewer, the normal curve is no guide to a mean
_BLOCK = 1 << 16  # games read at a time, so that no answer needs memory for each game
_WHOLE_WIN = 12  # a win shared among 2, 3 or 4 is still a whole number of twelfths
_SHARES = np.array(
    [
        [_WHOLE_WIN // max(winners.bit_count(), 1) * (winners >> seat & 1) for winners in range(16)]
        for seat in range(MAX_PLAYERS)
    ]
)


@dataclass(frozen=True)
class Measure:
    """A quantity that each game has: `read` gives it for a stretch of games, in parts of `unit`."""

    read: Callable[[slice], Any]
    games: int
    unit: int = 1
    is_rate: bool = False

    def estimate(self) -> "Estimate":
        total = squares = 0
        for start in range(0, self.games, _BLOCK):
            values = self.read(slice(start, start + _BLOCK)).astype(np.int64)
            total, squares = total + int(values.sum()), squares + int(values @ values)
        spread = (squares * self.games - total**2) / (self.games * max(self.games - 1, 1) * self.unit**2)
        return Estimate(total / (self.games * self.unit), spread, self.games, self.is_rate)

    def __sub__(self, other: "Measure") -> "Measure":
        """Game by game, since games with the same index start from the same deal."""
        return Measure(
            lambda games: self.read(games) - other.read(games), self.games, self.unit, self.is_rate
        )


def column(records: Records, place: int) -> Measure:
    return Measure(lambda games: records[games, place], len(records))


def wins(seatings: Sequence[tuple[Records, int]]) -> Measure:
    """The share of a win that falls to some seats, each in its own series. Unfinished games have none."""

    def read(games: slice) -> Any:
        return sum(_SHARES[seat][records[games, WINNERS]] for records, seat in seatings)

    return Measure(read, len(seatings[0][0]), _WHOLE_WIN * len(seatings), is_rate=True)


def count(records: Records, chosen: Callable[[Any], Any]) -> int:
    """How many games have winners, as bits, that `chosen` is true of."""
    return sum(int(chosen(records[at : at + _BLOCK, WINNERS]).sum()) for at in range(0, len(records), _BLOCK))


@dataclass(frozen=True)
class Estimate:
    mean: float
    variance: float
    games: int
    is_rate: bool

    def margin(self, comparisons: int = 1) -> float:
        """Half a 95% interval, widened so that all of so many comparisons hold together (Bonferroni)."""
        if self.games < ENOUGH_GAMES:
            return inf
        # A rate gets one made-up game that differs, or a short run with no exception would look certain.
        variance = self.variance + self.is_rate / self.games
        return NormalDist().inv_cdf(1 - 0.025 / comparisons) * sqrt(variance / self.games)

    def within_noise(self, comparisons: int) -> bool:
        return abs(self.mean) <= self.margin(comparisons)

    def interval(self, seatings: int = 1) -> tuple[float, float]:
        """Wilson's 95% interval for a rate. Seatings share their deals, so they count for what they add.

        >>> [round(end, 4) for end in Estimate(0.2, 0.16, 10, True).interval()]
        [0.0567, 0.5098]
        """
        rate, z = self.mean, NormalDist().inv_cdf(0.975)
        worth = rate * (1 - rate) / self.variance if self.variance and self.games >= ENOUGH_GAMES else 1
        doubt = z * z / (self.games * min(max(worth, 1), seatings))
        centre, half = rate + doubt / 2, sqrt(doubt * rate * (1 - rate) + doubt**2 / 4)
        return max(min((centre - half) / (1 + doubt), rate), 0.0), min(
            max((centre + half) / (1 + doubt), rate), 1.0
        )
