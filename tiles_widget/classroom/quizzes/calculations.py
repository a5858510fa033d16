"""Work out a typed calculation exactly. Nothing in it is ever run as code."""

import re
from collections import deque
from fractions import Fraction
from math import comb, factorial, perm

from tiles_widget.text.numbers import Separators

from .numerals import read_number

_LARGEST_COUNT = 1000  # in a factorial, or to choose from
_MOST_BITS = 40_000  # of a power on the way
# C(5, 2), 5C2 and C5,2, and the same with P for arrangements.
_COUNTING = re.compile(
    r"n?([cp])r? ?\( ?([0-9]+) ?[,;] ?([0-9]+) ?\)|(c)([0-9]+),([0-9]+)|\^?([0-9]+) ?n?([cp])r? ?([0-9]+)"
)
# 3 1/4, 1/2%, 0.1(6) and 2.5e-1 are each one number, though they have signs in them.
_TOKEN = re.compile(
    rf"{_COUNTING.pattern}|(?<![/^])(?<![/^] )(?:[0-9]+ [0-9]+/[0-9]+%?|[0-9]+/[0-9]+%)"
    r"|[0-9]*[.,][0-9]*\([0-9]+\)|[0-9.,]+e[-+]?[0-9]+"
    r"|[0-9]+(?= ?[cp]\()"  # the 4 of 4C(13, 5)
    r"| / ?|/ |[-+*x^!()/]|[^-+*x^!()/ ](?:[^-+*x^!()/]*[^-+*x^!()/ ])?"
)
_DIVIDED = "÷"  # a slash with a space beside it, which binds less tightly than the bar of a fraction


class NeedsBrackets(ValueError):
    """People would not agree on the order of its steps."""


def worked_out(written: str, marks: Separators, has_thousands: bool = True) -> Fraction | None:
    """`written` is in plain signs. None if it is no calculation, and an `OverflowError` if it is huge.

    >>> english = Separators(".", ",", ",")
    >>> [str(worked_out(each, english)) for each in ("4/7*3/6", "1-(5/6)^2", "5!/(2!3!)", "1/2 / 1/3", "1+")]
    ['2/7', '11/36', '10', '3/2', 'None']
    """
    reader = _Reader(written, marks, has_thousands)
    try:
        value = reader.sum()
    except (_Unreadable, ZeroDivisionError):
        return None
    return None if reader.next else value


class _Unreadable(Exception):
    pass


class _Reader:
    """Each method reads what binds more tightly than the one above it."""

    def __init__(self, written: str, marks: Separators, has_thousands: bool) -> None:
        written = written.replace("**", "^").replace("[", "(").replace("]", ")")
        tokens = (found[0] for found in _TOKEN.finditer(written))
        self._tokens = deque(_DIVIDED if token != "/" == token.strip() else token for token in tokens)
        self._marks, self._has_thousands = marks, has_thousands

    @property
    def next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self, *signs: str) -> str:
        return self._tokens.popleft() if self.next in signs else ""

    def sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            value += self._product() if sign == "+" else -self._product()
        return value

    def _product(self) -> Fraction:
        value = self._fraction()
        while sign := self._take("*", "x", _DIVIDED):
            if sign != _DIVIDED:
                value *= self._fraction()
                continue
            value /= self._fraction(is_divisor=True)
            if self.next == _DIVIDED:
                raise NeedsBrackets
        return value

    def _fraction(self, *, is_divisor: bool = False) -> Fraction:
        value = self._side_by_side(is_divisor)
        if self._take("/"):
            value /= self._side_by_side(is_divisor=True)
            if self.next == "/":
                raise NeedsBrackets
        return value

    def _side_by_side(self, is_divisor: bool) -> Fraction:
        """Factors with no sign between them, as in 3(1/6)²(5/6) or 2!3!."""
        sign = -1 if self._take("-", "+") == "-" else 1
        value = self._power()
        while self.next == "(" or (self.next[:1].isalnum() and self.next != "x"):
            if is_divisor:
                raise NeedsBrackets
            if self.next != "(" and not _COUNTING.match(self.next) and list(self._tokens)[1:2] != ["!"]:
                raise _Unreadable  # in (5/6)4, a power may have lost its sign
            value *= self._power()
        return sign * value

    def _power(self) -> Fraction:
        base = self._factorial()
        if not self._take("^"):
            return base
        exponent = (-1 if self._take("-") else 1) * self._factorial()
        if self.next == "^":
            raise NeedsBrackets
        if exponent.denominator != 1:
            raise _Unreadable
        if abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() > _MOST_BITS:
            raise OverflowError
        return base ** int(exponent)

    def _factorial(self) -> Fraction:
        value = self._number()
        return Fraction(factorial(_count(value))) if self._take("!") else value

    def _number(self) -> Fraction:
        if self._take("("):
            value = self.sum()
            if not self._take(")"):
                raise _Unreadable
            return value
        token = self._take(self.next) if self.next else ""
        if found := _COUNTING.fullmatch(token):
            size, chosen = (_count(Fraction(part)) for part in found.groups() if part and part.isdigit())
            if chosen > size:  # most likely the wrong way round
                raise _Unreadable
            return Fraction((comb if "c" in token else perm)(size, chosen))
        guess = read_number(token, self._marks, self._has_thousands)
        if guess is None:
            raise _Unreadable
        return guess.value


def _count(value: Fraction) -> int:
    if value.denominator != 1 or value < 0:
        raise _Unreadable
    if value > _LARGEST_COUNT:
        raise OverflowError
    return int(value)
