"""Exact numbers, and what each operator of an expression does to them."""

import math
import operator
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, TypeAlias

from tiles_widget.support.checks import is_number, plain
from tiles_widget.support.errors import BadArgument, OutOfReach, WrongType, code_name, shown

MAX_NUMBER = 10**12
MAX_EXPONENT = 1000
_MOST_BITS = 10_000
_MOST_SHARED_BITS = 30_000

Number: TypeAlias = int | Fraction

# The number and the space of a move that is never played, because the round ends first.
# NaN is equal to nothing and above or below nothing, and stays so through arithmetic.
UNPLAYED = math.nan


def is_unplayed(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def exact(value: Any) -> Number:
    """A number with no rounding in it: 0.1 is a tenth. True and False stay, and count as 1 and 0."""
    if type(value) is int and abs(value) <= MAX_NUMBER:  # the usual case, kept quick
        return value
    value = plain(value)
    if isinstance(value, bool):
        return value
    if not is_number(value) or value != value or abs(value) > MAX_NUMBER:
        raise WrongType("ask.not_number", value=shown(value))
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational | Decimal):
        return Fraction(value)
    simple = Fraction(float(value)).limit_denominator(10**6)  # so that 1/3, typed in a cell, is a third
    return simple if math.isclose(simple, value, rel_tol=1e-14) else Fraction(str(value))


def common_denominator(numbers: Iterable[Any]) -> int:
    """Refused as soon as it is so long that adding the numbers up would take minutes."""
    common = 1
    for denominator in {number.denominator for number in numbers}:
        common = math.lcm(common, denominator)
        if common.bit_length() > _MOST_SHARED_BITS + denominator.bit_length():
            raise OutOfReach("bags.out_of_reach")
    return common


def _divide_exactly(dividend: Any, divisor: Any) -> Any:
    return dividend * Fraction(1) / divisor


def _power(base: Any, exponent: Any) -> Any:
    if is_unplayed(base) or is_unplayed(exponent):
        return base**exponent
    bits = max(abs(base.numerator), base.denominator).bit_length() * abs(exponent)
    if exponent.denominator != 1 or abs(exponent) > MAX_EXPONENT or bits > _MOST_BITS:
        raise BadArgument("ask.power", value=shown(float(exponent)), most=MAX_EXPONENT)
    return (base if exponent >= 0 else Fraction(base)) ** int(exponent)


def _floor(value: Any) -> Any:
    return value if is_unplayed(value) else math.floor(value)


def _ceil(value: Any) -> Any:
    return value if is_unplayed(value) else math.ceil(value)


def _where(condition: bool, this: Any, that: Any) -> Any:
    return this if condition else that


def _part(name: str, thing: Any) -> Any:
    return thing.parts[name]


def _any(_thing: Any) -> bool:
    return True


def _number_of(function: Callable[..., Any], tiles: Any) -> Number:
    return exact(function(tiles))


def _truth_of(function: Callable[..., Any], tiles: Any) -> bool:
    value = exact(function(tiles))
    if value not in (0, 1):
        raise WrongType("ask.not_truth", name=code_name(function), value=shown(value))
    return bool(value)


# Question ids spell out these names.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "|": operator.or_,
    "&": operator.and_,
    "~": operator.not_,
    "in": operator.contains,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide_exactly,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "neg": operator.neg,
    "abs": operator.abs,
    "max": max,
    "min": min,
    "floor": _floor,
    "ceil": _ceil,
    "where": _where,
    "part": _part,
    "any": _any,  # every result counts
    "number of": _number_of,
    "truth of": _truth_of,
}
DIVISIONS = ("/", "//", "%")
CALLS = ("number of", "truth of")


# The operators that work on labels as well as on numbers.
ON_LABELS = ("==", "!=", "in", "where", "part", "any")
