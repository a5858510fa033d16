"""The exact paired sign-flip test, which holds for any number of games and for figures of any shape.

If two variants are equal, each game's difference was as likely to have come with the other sign. So luck is
judged by giving the same differences every choice of signs.
"""

from collections import Counter
from collections.abc import Mapping
from math import ceil, exp, gcd, sqrt

import numpy as np

_STEPS = 16  # in a typical difference, at the least, once large ones have been rounded
_REACH = 8  # in standard deviations; the chance of a total beyond it is below 1e-13
_ROUNDING = 1e-12

GameCounts = Mapping[int, int]  # how many games had each difference


def is_beyond_luck(counts: GameCounts, risk: float) -> bool:
    """Whether chance signs would give a total this far from zero with a chance of at most `risk`."""
    steps = _in_steps(counts)
    if not (total := _total(steps)):
        return False
    if 2 * exp(-(total**2) / (2 * _squares(steps))) <= risk:  # Hoeffding's bound settles a clear case
        return True
    return chance_by_luck(steps) + _ROUNDING <= risk


def chance_by_luck(counts: GameCounts) -> float:
    """The two-sided p-value.

    >>> round(chance_by_luck({1: 6}), 9) == 2 / 2**6
    True
    """
    sizes: Counter[int] = Counter()
    for difference, games in counts.items():
        sizes[abs(difference)] += games
    reach = min(_total(sizes), ceil(_REACH * sqrt(_squares(sizes))))
    points = 1 << (2 * reach + 1).bit_length()
    # Adding ±size multiplies the Fourier transform of the total's distribution by a cosine.
    angles = 2 * np.pi * np.arange(points // 2 + 1) / points
    transform = np.ones(len(angles))
    for size, games in sizes.items():
        transform *= np.cos(size * angles) ** games
    chances = np.fft.irfft(transform, points)
    distances = np.minimum(np.arange(points), points - np.arange(points))  # negative totals wrap round
    return float(chances[distances >= abs(_total(counts))].sum())


def _in_steps(counts: GameCounts) -> GameCounts:
    """The differences as small whole numbers. Rounding treats both signs alike, so the test stays exact."""
    differing = {difference: games for difference, games in counts.items() if difference}
    if not differing:
        return {}
    typical = sqrt(_squares(differing) / sum(differing.values()))
    step = max(gcd(*differing), int(typical / _STEPS))
    steps: Counter[int] = Counter()
    for difference, games in differing.items():
        steps[round(difference / step)] += games
    return steps


def _total(counts: GameCounts) -> int:
    return sum(difference * games for difference, games in counts.items())


def _squares(counts: GameCounts) -> int:
    return sum(difference**2 * games for difference, games in counts.items())
