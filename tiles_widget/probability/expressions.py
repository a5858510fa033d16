"""Quantities and events, written with operators. They hold no position, so any belief can be asked them."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from numbers import Integral, Rational
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias, TypeVar

from tiles_widget.engine.rules import SLOTS
from tiles_widget.support.checks import is_number, listed, plain, whole
from tiles_widget.support.errors import BadArgument, WrongType, code_name, shown
from tiles_widget.text import Phrase

from .wording import checked_label, words

MAX_SIZE = 250
MAX_NUMBER = 10**12
_MAX_POWER = 10
_MAX_OPTIONS = 1000
_MAX_SLOT_NAME = 10

Number: TypeAlias = int | Fraction
# One column of values for each fact. A part of an expression may be given too, under its `id`.
Columns: TypeAlias = Mapping[Any, Sequence[Any]]
Askable: TypeAlias = "Quantity | Callable[..., Any]"
Kind = TypeVar("Kind", bound="Quantity")


# Question ids spell out this class, so its name and fields cannot change.
class Fact(NamedTuple):
    """One thing that chance decides. `stage` is a slot's letter, or a coming move counted from 1."""

    stage: str | int
    name: str


EVERY_TILE = Fact("*", "tile")


class Tiles(tuple[int, ...]):
    """What a plain function is given: the numbers in slot order, as `tiles[2]` or `tiles["C"]`."""

    def __getitem__(self, slot: Any) -> Any:
        if isinstance(slot, str):
            letters = tuple(SLOTS[: len(self)])
            if slot.upper() not in letters:
                raise BadArgument("errors.slot", value=shown(slot), slots=", ".join(letters))
            slot = letters.index(slot.upper())
        return tuple.__getitem__(self, slot)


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


def _divide_exactly(dividend: Any, divisor: Any) -> Any:
    return dividend * Fraction(1) / divisor


def _number_of(function: Callable[..., Any], tiles: Tiles) -> Number:
    return exact(function(tiles))


def _truth_of(function: Callable[..., Any], tiles: Tiles) -> bool:
    value = exact(function(tiles))
    if value not in (0, 1):
        raise WrongType("ask.not_truth", name=code_name(function), value=shown(value))
    return bool(value)


# Question ids spell out these names.
_OPERATIONS: dict[str, Callable[..., Any]] = {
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
    "**": operator.pow,
    "neg": operator.neg,
    "abs": operator.abs,
    "number of": _number_of,
    "truth of": _truth_of,
}
_DIVISIONS = ("/", "//", "%")
_CALLS = ("number of", "truth of")


class Quantity(Phrase):
    """A number that depends on chance. Start from `tw.tile`, `tw.move` or `tw.moves`, and use operators.

    `+ - * / // % **`, `abs` and `sum` give a new quantity. In these 0.1 is exactly a tenth, and an event
    counts as 1 or 0. `== != < <= > >=` give an event. Join events with `(a) & (b)`, `(a) | (b)` and `~(a)`,
    for and, or and not. An expression has at most 250 parts.

    Args:
        op: The operator, such as "+". The operators fill it in for you.
        *parts: The quantities and numbers that it works on.

    Example:
        >>> (tw.tile("c") + 1 > 2 * tw.tile("D")) & ~tw.tile("B").even
        C + 1 > 2 × D and B is not even
    """

    is_event = False
    # The wording, and that of the opposite, where they are not just the formula.
    label: Phrase | str | None = None
    denial: Phrase | None = None

    def __init__(self, op: str, *parts: Any) -> None:
        self.op = op
        self.parts = parts
        self.facts: frozenset[Fact] = frozenset(parts if op == "fact" else ())
        # Whether some outcome might make it raise, so that ruled-out ones must be dropped first.
        self.may_fail: bool = op in _CALLS or (op in _DIVISIONS and isinstance(parts[1], Quantity))
        self._size = 1
        # A power counts as its factors, since a tower of them soon has too many digits.
        copies = max(parts[1], 1) if op == "**" else 1
        for part in parts:
            if isinstance(part, Quantity):
                self.facts |= part.facts
                self.may_fail |= part.may_fail
                self._size += part._size * copies
        if self._size > MAX_SIZE:
            raise BadArgument("ask.too_long", most=MAX_SIZE)

    def isin(self, numbers: Iterable[Any], *_unlisted: Any) -> "Event":
        """The event that this is one of some numbers.

        Args:
            numbers: The numbers, in square brackets.

        Returns:
            The event.

        Example:
            >>> tw.Game().belief().p(tw.tile("C").isin([3, 4]))
            1/3 ≈ 0.333 ≈ 33.3% (perfect memory)
        """
        if _unlisted:
            raise WrongType("ask.isin")
        distinct = {exact(number) for number in listed("isin", numbers, 0, _MAX_OPTIONS)}
        options = tuple(sorted(distinct))
        return Event("in", options, self).worded("isin", what=self, options=", ".join(map(str, options)))

    @property
    def even(self) -> "Event":
        """The event that this is even."""
        return (self % 2 == 0).worded("even", what=self)

    @property
    def odd(self) -> "Event":
        """The event that this is odd."""
        return (self % 2 == 1).worded("odd", what=self)

    def named(self, label: str) -> Self:
        """The same thing, called by your own words in answers and pictures.

        Args:
            label: Your words, up to 200 characters.

        Returns:
            A copy with that name.

        Example:
            >>> (tw.tile("C") + tw.tile("D")).named("the sum") > 9
            the sum > 9
        """
        renamed = type(self)(self.op, *self.parts)
        renamed.label = checked_label(label)
        return renamed

    def text(self, lang: str | None = None) -> str:
        """This in words.

        Args:
            lang: "en" or "pt-BR". Left out, it follows `tw.set_language`.

        Returns:
            The words.

        Example:
            >>> tw.tile("C").even.text("pt-BR")
            'C é par'
        """
        return words(self, lang)

    def worded(self, key: str, **fields: Any) -> Self:
        """Give a newly made expression one of the package's own wordings. For yours, use `named`.

        Args:
            key: An entry under [events] in the language files.
            **fields: What that entry fills in.

        Returns:
            This same expression, changed.

        Example:
            >>> (tw.tile("C") % 2 == 0).worded("even", what="C")
            C is even
        """
        self.label = Phrase(f"events.{key}", **fields)
        self.denial = Phrase(f"events.not_{key}", **fields) if self.is_event else None
        return self

    def values(self, columns: Columns) -> Sequence[Any]:
        """Its value in each of many outcomes. For the values with their chances, use `belief.distribution`.

        Args:
            columns: For each of its `facts`, what came up in each outcome.

        Returns:
            One value for each outcome.

        Example:
            >>> double = 2 * tw.tile("C")
            >>> double.values({fact: [1, 2, 3] for fact in double.facts})
            [2, 4, 6]
        """
        if id(self) in columns:
            return columns[id(self)]
        if self.op == "fact":
            return columns[self.parts[0]]
        # Whole columns at a time keep the loops out of Python.
        parts = [part.values(columns) if isinstance(part, Quantity) else repeat(part) for part in self.parts]
        try:
            return list(map(_OPERATIONS[self.op], *parts))
        except ZeroDivisionError as error:
            raise BadArgument("ask.zero_division", what=self) from error

    @property
    def formula(self) -> str:
        """A spelling that is the same in every language and every kernel."""
        return f"{self.op}({', '.join(map(_spelling, self.parts))})"

    def __repr__(self) -> str:
        return self.text()

    # Arithmetic gives quantities.

    def __add__(self, other: Any) -> "Quantity":
        return Quantity("+", self, _operand(other))

    def __radd__(self, other: Any) -> "Quantity":
        operand = _operand(other)
        # `sum` starts from 0, which would show in the wording. Any other zero turns an event into a number.
        if operand == 0 and (type(other) is int or not self.is_event):
            return self
        return Quantity("+", operand, self)

    def __sub__(self, other: Any) -> "Quantity":
        return Quantity("-", self, _operand(other))

    def __rsub__(self, other: Any) -> "Quantity":
        return Quantity("-", _operand(other), self)

    def __mul__(self, other: Any) -> "Quantity":
        return Quantity("*", self, _operand(other))

    def __rmul__(self, other: Any) -> "Quantity":
        return Quantity("*", _operand(other), self)

    def __truediv__(self, other: Any) -> "Quantity":
        return Quantity("/", self, _operand(other))

    def __rtruediv__(self, other: Any) -> "Quantity":
        return Quantity("/", _operand(other), self)

    def __floordiv__(self, other: Any) -> "Quantity":
        return Quantity("//", self, _operand(other))

    def __rfloordiv__(self, other: Any) -> "Quantity":
        return Quantity("//", _operand(other), self)

    def __mod__(self, other: Any) -> "Quantity":
        return Quantity("%", self, _operand(other))

    def __rmod__(self, other: Any) -> "Quantity":
        return Quantity("%", _operand(other), self)

    def __pow__(self, power: int) -> "Quantity":
        return Quantity("**", self, whole("**", power, 0, _MAX_POWER))

    def __neg__(self) -> "Quantity":
        return Quantity("neg", self)

    def __abs__(self) -> "Quantity":
        return Quantity("abs", self)

    # Comparisons and logic give events.

    def __eq__(self, other: Any) -> "Event":  # type: ignore[override]
        return Event("==", self, _operand(other))

    def __ne__(self, other: Any) -> "Event":  # type: ignore[override]
        return Event("!=", self, _operand(other))

    def __lt__(self, other: Any) -> "Event":
        return Event("<", self, _operand(other))

    def __le__(self, other: Any) -> "Event":
        return Event("<=", self, _operand(other))

    def __gt__(self, other: Any) -> "Event":
        return Event(">", self, _operand(other))

    def __ge__(self, other: Any) -> "Event":
        return Event(">=", self, _operand(other))

    def __and__(self, other: Any) -> "Event":
        return self._joined("&", other)

    def __or__(self, other: Any) -> "Event":
        return self._joined("|", other)

    def __invert__(self) -> "Event":
        if not self.is_event:
            raise WrongType("ask.brackets")
        return Event("~", self)

    def _joined(self, op: str, other: Any) -> "Event":
        other_is_event = other.is_event if isinstance(other, Quantity) else callable(other)
        if not (self.is_event and other_is_event):
            raise WrongType("ask.brackets")
        return Event(op, self, as_event(other))

    __rand__ = __and__
    __ror__ = __or__
    __hash__ = object.__hash__

    # The usual slips are told what to write instead.

    def __bool__(self) -> NoReturn:
        raise WrongType("ask.no_truth")

    def __call__(self, *_: Any) -> NoReturn:
        raise WrongType("ask.called", what=self)

    def __xor__(self, _: Any) -> NoReturn:
        raise WrongType("ask.caret")

    __rxor__ = __xor__


class Event(Quantity):
    """Something that happens or does not, such as `tw.tile("C") == 3`. In arithmetic it counts as 1 or 0."""

    is_event = True


def _operand(other: Any) -> Quantity | Number:
    return other if isinstance(other, Quantity) else exact(other)


def _spelling(part: Any) -> str:
    if isinstance(part, Quantity):
        return part.formula
    return code_name(part) if callable(part) else str(part)


def tile(slot: str) -> Quantity:
    """The number that lies in a slot now, seen or not. Compare it to make an event, and ask a belief.

    Args:
        slot: The slot's letter, in either case.

    Returns:
        A quantity, which works with `+ - * /`, `== < >`, `.even`, `.odd` and `.isin([1, 2])`.

    Example:
        >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
        >>> belief.p(tw.tile("C") == 3)
        1/4 = 0.25 = 25% (perfect memory)
        >>> belief.p((tw.tile("C") > 1) & (tw.tile("D").odd))
        7/12 ≈ 0.583 ≈ 58.3% (perfect memory)
    """
    slot = plain(slot)
    if not isinstance(slot, str) or not slot.strip().isalnum() or len(slot) > _MAX_SLOT_NAME:
        raise WrongType("ask.slot_letter", value=shown(slot))
    return Quantity("fact", Fact(slot.strip().upper(), "tile"))


def every_tile() -> Quantity:
    """The whole arrangement, whose values are `Tiles`."""
    return Quantity("fact", EVERY_TILE)


def as_quantity(asked: Any) -> Quantity:
    """An expression as it is, or one that calls a plain function on each arrangement."""
    if isinstance(asked, Quantity):
        return asked
    if not _is_plain_function(asked):
        raise WrongType("ask.not_quantity", value=shown(asked))
    return _named_after(asked, Quantity("number of", asked, every_tile()))


def as_event(asked: Any) -> Event:
    """An event as it is, or the event that a plain function of the arrangement is true."""
    if isinstance(asked, Event):
        return asked
    if isinstance(asked, Quantity):
        raise WrongType("ask.not_event", value=asked)
    if not _is_plain_function(asked):
        raise WrongType("ask.not_event", value=shown(asked))
    return _named_after(asked, Event("truth of", asked, every_tile()))


def _is_plain_function(asked: Any) -> bool:
    return callable(asked) and asked is not tile


def _named_after(function: Callable[..., Any], call: Kind) -> Kind:
    name = code_name(function)
    return call.worded("function") if name == "<lambda>" else call.named(name)


def last_move(facts: Iterable[Fact]) -> int:
    """How many moves ahead these facts look."""
    return max([fact.stage for fact in facts if isinstance(fact.stage, int)], default=0)
