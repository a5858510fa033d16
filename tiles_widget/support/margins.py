"""Margins of error. Every one is at 95%."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, floor, inf, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

RISK = 0.05  # that an interval misses, or that luck passes for a difference
_TAIL = RISK / 2  # the chance beyond each end


class Figure(NamedTuple):
    """An estimate, with half of its interval."""

    value: float
    margin: float


def _standard_errors(comparisons: int = 1) -> float:
    return NormalDist().inv_cdf(1 - _TAIL / comparisons)


def margin_of_mean(variance: float, count: int, comparisons: int = 1) -> float:
    """Half the normal interval, widened so that all of so many comparisons hold together (Bonferroni).

    >>> round(margin_of_mean(0.25, 10_000), 4)
    0.0098
    """
    return _standard_errors(comparisons) * sqrt(variance / count)


def margin_of_rate(hits: int, count: int) -> float:
    """Half a rate's interval, with two hits and two misses added so that no run claims certainty."""
    padded = (hits + 2) / (count + 4)
    return margin_of_mean(padded * (1 - padded), count)


def margin_of_change(variance: float, count: int, comparisons: int = 1) -> float:
    """For a mean of paired differences. It is a little wider than Student's, and infinite for very few.

    It reaches every true change from which the differences stray no further than chance signs would.

    >>> round(margin_of_change(1, 30) * sqrt(30), 3), margin_of_change(1, 3)
    (2.064, inf)
    """
    errors = _standard_errors(comparisons)
    if count <= errors**2:
        return inf
    return errors * sqrt(variance * (count - 1) / (count * (count - errors**2)))


def margin_of_gap(gap: float, variance: float, count: int, comparisons: int = 1) -> float:
    """For a mean of paired differences from -1 to 1: the longer arm of Wilson's interval.

    >>> low, _ = wilson_interval(1, 29)
    >>> round(margin_of_gap(1, 0, 29), 4), round(2 * (1 - low), 4)
    (0.2339, 0.2339)
    """
    errors = _standard_errors(comparisons)
    shift, half = abs(gap) * errors**2, errors * sqrt(variance * (count - 1) + errors**2)
    return (shift + half) / (count + errors**2)


def wilson_interval(rate: float, count: float) -> tuple[float, float]:
    """Wilson's interval for a rate that was seen in so many tries.

    >>> [round(end, 4) for end in wilson_interval(0.2, 10)]
    [0.0567, 0.5098]
    """
    doubt = _standard_errors() ** 2 / count
    centre, half = rate + doubt / 2, sqrt(doubt * rate * (1 - rate) + doubt**2 / 4)
    low, high = (centre - half) / (1 + doubt), (centre + half) / (1 + doubt)
    # Rounding must not leave the rate outside its own interval.
    return max(min(low, rate), 0.0), min(max(high, rate), 1.0)


@lru_cache(maxsize=4096)
def likely_hits(count: int, p: float) -> tuple[int, int]:
    """The binomial range with at most 2.5% beyond each end. The usual ±2σ is wrong for rare events.

    >>> likely_hits(100, 0.5), likely_hits(10, 1 / 75)
    ((40, 60), (0, 1))
    """
    if p in (0, 1):
        return int(count * p), int(count * p)
    reach = 6 * sqrt(count * p * (1 - p)) + 6
    hits = range(max(0, floor(count * p - reach)), min(count, ceil(count * p + reach)) + 1)
    chances = [_binomial_chance(count, k, p) for k in hits]
    below = bisect_right(list(accumulate(chances)), _TAIL)
    above = bisect_right(list(accumulate(reversed(chances))), _TAIL)
    return hits[below], hits[-1 - above]


def _binomial_chance(count: int, hits: int, p: float) -> float:
    """The chance of so many hits, through logarithms, since the number of ways is too large for a float."""
    ways = lgamma(count + 1) - lgamma(hits + 1) - lgamma(count - hits + 1)
    return exp(ways + hits * log(p) + (count - hits) * log(1 - p))
