"""Means and variances that follow from rules, with no need of a distribution."""

from fractions import Fraction
from typing import NamedTuple

from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.operations import Number
from tiles_widget.probability.questions.sources import Reading


class Moments(NamedTuple):
    """`variance` is None where the parts of a sum depend on each other."""

    mean: Number
    variance: Number | None


def moments_by_rule(part: Quantity | Number) -> Moments | None:
    """For sums and multiples of readings, where nothing else is known."""
    if not isinstance(part, Quantity):
        return Moments(part, 0)
    if part.op == "drawn":
        return _of_reading(part.parts[0])
    if part.op not in ("+", "-", "*", "/", "neg"):
        return None
    op, (left, right) = ("*", (*part.parts, -1)) if part.op == "neg" else (part.op, part.parts)
    first, second = moments_by_rule(left), moments_by_rule(right)
    if first is None or second is None:
        return None
    if not isinstance(right, Quantity) and op in ("*", "/"):
        return _scaled(first, right if op == "*" else 1 / Fraction(right)) if right else None
    if not isinstance(left, Quantity) and op == "*":
        return _scaled(second, left)
    if op in ("*", "/"):
        return None
    mean = first.mean + second.mean if op == "+" else first.mean - second.mean
    is_independent = not (
        isinstance(left, Quantity) and isinstance(right, Quantity) and left.sources & right.sources
    )
    if first.variance is None or second.variance is None or not is_independent:
        return Moments(mean, None)
    return Moments(mean, first.variance + second.variance)


def _scaled(moments: Moments, factor: Number) -> Moments:
    return Moments(moments.mean * factor, None if moments.variance is None else moments.variance * factor**2)


def of_one_draw(reading: Reading) -> Moments | None:
    """Of what one draw adds to a reading. For a wait, that is 1 for a success."""
    contents, repeated = reading.source.contents, reading.source.repeated
    if contents is None:
        is_plain = reading.measure != "count" and not repeated.setting.conditions
        return moments_by_rule(repeated.quantity) if is_plain else None
    if reading.measure == "count":
        chance = contents.chance_of(reading.detail)
        return Moments(chance, chance * (1 - chance))
    return Moments(contents.mean, contents.variance)


def shrinkage(reading: Reading) -> Number:
    """How much of a sum's variance is left when the draws are not put back."""
    source = reading.source
    if source.manner != "keeping" or source.contents is None or source.size == 1:
        return 1
    return Fraction(source.contents.size - source.size, source.contents.size - 1)


def _of_reading(reading: Reading) -> Moments | None:
    one = of_one_draw(reading)
    if one is None or reading.measure == "item":
        return one
    if reading.measure == "tries":
        return Moments(1 / Fraction(one.mean), (1 - one.mean) / Fraction(one.mean) ** 2)
    size = reading.source.size
    total = Moments(
        size * one.mean, None if one.variance is None else size * one.variance * shrinkage(reading)
    )
    return _scaled(total, Fraction(1, size)) if reading.measure == "mean" else total
