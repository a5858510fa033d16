"""Waiting times, which have no largest value.

The first so many values of a wait are listed. Beyond those it starts afresh, so all the rest are one outcome:
a known number, and an unknown count of further failures. Sums and multiples of that keep the same form.
Where a comparison could still go either way, the question is counted again with more values listed.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm
from typing import Any, NamedTuple

from tiles_widget.support.errors import OutOfReach

from .operations import OPERATIONS, Number
from .sources import Reading, Source

MAX_LISTED = 1000
_MAX_PERIOD = 12
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Horizon(NamedTuple):
    """How many values of each wait are listed. The rest are split by their remainder on `period`."""

    listed: int = 0
    period: int = 1


class LookFurther(Exception):
    def __init__(self, more: int = 0, period: int = 1) -> None:
        self.more, self.period = more, period

    def beyond(self, horizon: Horizon) -> Horizon:
        further = Horizon(horizon.listed + self.more, horizon.period * self.period)
        if further.listed > MAX_LISTED or further.period > _MAX_PERIOD:
            raise OutOfReach("bags.wait_too_long", most=MAX_LISTED)
        return further


class _Failures(NamedTuple):
    """A count from 0 up, which goes one higher with the chance `again`."""

    source: Source
    again: Fraction
    nth: int = 0  # of the successes that are waited for


@dataclass(frozen=True)
class Endless:
    """`start`, and so much more for each further failure."""

    start: Number
    slopes: tuple[tuple[_Failures, Number], ...]

    @property
    def mean(self) -> Number:
        return self.start + sum(slope * again / (1 - again) for (_, again, _), slope in self.slopes)

    @property
    def variance(self) -> Number:
        return sum(slope**2 * again / (1 - again) ** 2 for (_, again, _), slope in self.slopes)

    @property
    def direction(self) -> int:
        """1 if it can only be above its start, and -1 if only below."""
        signs = {1 if slope > 0 else -1 for _, slope in self.slopes}
        if len(signs) > 1:
            raise OutOfReach("bags.wait_unbounded")
        return signs.pop()


def waits(reading: Reading, horizon: Horizon) -> tuple[list[Any], list[int]]:
    """The values of a wait, and their weights."""
    contents = reading.source.contents
    assert contents is not None
    listed, period = horizon
    size, hits = contents.size, contents.count_of(reading.source.wanted)
    misses = size - hits
    if not misses:
        return [reading.source.size], [1]
    if reading.source.size > 1:
        return _waits_for_several(reading.source, hits, misses, horizon)
    remainders = [misses**rest * size ** (period - 1 - rest) for rest in range(period)]
    weights, so_far = [], sum(remainders) * size**listed
    for _ in range(listed):
        weights.append(so_far // size * hits)
        so_far = so_far // size * misses
    failures = _Failures(reading.source, Fraction(misses, size) ** period)
    beyond = [Endless(listed + 1 + rest, ((failures, period),)) for rest in range(period)]
    return [*range(1, listed + 1), *beyond], weights + [misses**listed * share for share in remainders]


def _waits_for_several(
    source: Source, hits: int, misses: int, horizon: Horizon
) -> tuple[list[Any], list[int]]:
    """Past the tries that are listed, each success that is still to come has a wait of its own."""
    if horizon.period > 1:
        raise OutOfReach("bags.wait_unbounded")
    wanted, listed, size = source.size, horizon.listed, hits + misses
    values: list[Any] = list(range(wanted, listed + 1))
    weights = [
        comb(n - 1, wanted - 1) * hits**wanted * misses ** (n - wanted) * size ** (listed - n) for n in values
    ]
    for so_far in range(min(wanted - 1, listed) + 1):
        to_come = tuple((_Failures(source, Fraction(misses, size), nth), 1) for nth in range(so_far, wanted))
        values.append(Endless(listed + len(to_come), to_come))
        weights.append(comb(listed, so_far) * hits**so_far * misses ** (listed - so_far))
    return values, weights


def applied(op: str, *operands: Any) -> Any:
    """An operator's result, where an operand may be endless."""
    if op == "where" or not any(isinstance(operand, Endless) for operand in operands):
        return OPERATIONS[op](*operands)
    if op == "neg":
        return _sum(0, operands[0], -1)
    if op in ("+", "-"):
        return _sum(operands[0], operands[1], 1 if op == "+" else -1)
    if op in _COMPARISONS:
        return OPERATIONS[op](_sign(_sum(operands[0], operands[1], -1)), 0)
    if op == "in":
        options, value = operands
        return any(_sign(_sum(value, option, -1)) == 0 for option in reversed(options))
    if op == "*" and not isinstance(operands[0], Endless):
        return _sum(0, operands[1], operands[0])
    if op in ("*", "/", "%") and not isinstance(operands[1], Endless):
        value, number = operands
        if op == "%":
            return _remainder(value, number)
        return _sum(0, value, number if op == "*" else 1 / Fraction(number))
    raise OutOfReach("bags.wait_unbounded")


def _sum(first: Any, second: Any, factor: Number) -> Any:
    """`first + factor * second`"""
    start: Number = 0
    slopes: dict[_Failures, Number] = {}
    for value, times in ((first, 1), (second, factor)):
        start += times * (value.start if isinstance(value, Endless) else value)
        for failures, slope in value.slopes if isinstance(value, Endless) else ():
            slopes[failures] = slopes.get(failures, 0) + times * slope
    left = tuple((failures, slope) for failures, slope in slopes.items() if slope)
    return Endless(start, left) if left else start


def _sign(value: Any) -> Any:
    """A number that is on the same side of 0 as all the values that this may take."""
    if not isinstance(value, Endless):
        return value
    if value.start * value.direction <= 0:
        gentlest = min(abs(Fraction(slope)) for _, slope in value.slopes)
        raise LookFurther(more=abs(Fraction(value.start)) // gentlest + 1)
    return value.direction


def _remainder(value: Endless, divisor: Number) -> Number:
    period = lcm(*(Fraction(slope, divisor).denominator for _, slope in value.slopes))
    if period > 1:
        raise LookFurther(period=period)
    return value.start % divisor
