"""Means and variances that follow from rules, with no need of a distribution."""

from fractions import Fraction
from typing import NamedTuple

from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.operations import Number
from tiles_widget.probability.questions.sources import ALIKE, Reading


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
    if reading.measure in ALIKE or reading.source.manner == "keeping_until":
        return None
    if contents is None:
        is_plain = reading.measure != "count" and not repeated.setting.conditions
        return moments_by_rule(repeated.quantity) if is_plain else None
    if reading.measure in ("count", "tries"):
        chance = contents.chance_of(reading.detail or reading.source.wanted)
        return Moments(chance, chance * (1 - chance))
    return Moments(contents.mean, contents.variance)


def shrinkage(reading: Reading) -> Number:
    """How much of a sum's variance is left when the draws are not put back."""
    source = reading.source
    if source.manner != "keeping" or source.contents is None or source.size == 1:
        return 1
    return Fraction(source.contents.size - source.size, source.contents.size - 1)


def _of_reading(reading: Reading) -> Moments | None:
    source, one = reading.source, of_one_draw(reading)
    size = source.size
    if source.manner == "keeping_until" and source.contents:
        # The wanted things cut the others into gaps, which are all alike.
        things, gaps = source.contents.size, source.contents.count_of(source.wanted) + 1
        mean = Fraction(size * (things + 1), gaps)
        return Moments(mean, mean * (things + 1 - gaps) * (gaps - size) / (gaps * (gaps + 1)))
    if one is None or reading.measure == "item":
        return one
    if reading.measure == "tries":
        return Moments(size / Fraction(one.mean), size * (1 - one.mean) / Fraction(one.mean) ** 2)
    total = Moments(
        size * one.mean, None if one.variance is None else size * one.variance * shrinkage(reading)
    )
    return _scaled(total, Fraction(1, size)) if reading.measure == "mean" else total
