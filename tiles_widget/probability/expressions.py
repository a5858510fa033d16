"""Quantities and events, written with operators. They hold no position, so any belief can be asked them."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias

from tiles_widget.engine.rules import SLOTS
from tiles_widget.support.checks import listed, whole
from tiles_widget.support.errors import BadArgument, WrongType, code_name, shown
from tiles_widget.text import Phrase

from .wording import checked_label, words

MAX_SIZE = 250
MAX_NUMBER = 10**12
Number: TypeAlias = int | Fraction
# One column of values for each fact. A part of an expression may be given too, under its `id`.
Columns: TypeAlias = Mapping[Any, Sequence[Any]]
Askable: TypeAlias = "Quantity | Callable[..., Any]"


class Fact(NamedTuple):
    """One thing that chance decides. `stage` is a slot's letter, or a coming move counted from 1."""

    stage: str | int
    name: str


EVERY_TILE = Fact("*", "tile")


class Tiles(tuple[int, ...]):
    """What a plain function is given: the numbers in slot order, as `tiles[2]` or `tiles["C"]`."""

    def __getitem__(self, slot: Any) -> Any:
        if isinstance(slot, str):
            if slot.upper() not in tuple(SLOTS[: len(self)]):
                raise BadArgument("errors.slot", value=shown(slot), slots=", ".join(SLOTS[: len(self)]))
            slot = SLOTS.index(slot.upper())
        return tuple.__getitem__(self, slot)


def exact(value: Any) -> Number:
    """A number with no rounding in it: 0.1 is a tenth."""
    if type(value) is int and abs(value) <= MAX_NUMBER:
        return value
    if type(value).__module__ == "numpy" and not value.shape:
        value = value.item()
    if not isinstance(value, Real) or not -MAX_NUMBER <= value <= MAX_NUMBER:  # type: ignore[operator]
        raise WrongType("ask.not_number", value=shown(value))
    if isinstance(value, Integral):
        return value if isinstance(value, bool) else int(value)
    if isinstance(value, Rational):
        return Fraction(value)
    simple = Fraction(float(value)).limit_denominator(10**6)  # so that 1/3, typed in a cell, is a third
    return simple if math.isclose(simple, value, rel_tol=1e-14) else Fraction(str(value))


def _truth(function: Callable[..., Any], tiles: Tiles) -> bool:
    if (value := exact(function(tiles))) not in (0, 1):
        raise WrongType("ask.not_truth", name=code_name(function), value=shown(value))
    return bool(value)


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
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "neg": operator.neg,
    "abs": operator.abs,
    "/": lambda a, b: a * Fraction(1) / b,
    "number of": lambda function, tiles: exact(function(tiles)),
    "truth of": _truth,
}


def _arithmetic(op: str, reflected: bool = False) -> Callable[["Quantity", Any], "Quantity"]:
    def apply(self: "Quantity", other: Any) -> "Quantity":
        other = other if isinstance(other, Quantity) else exact(other)
        if op == "+" and reflected and other == 0 and not isinstance(self, Event):  # how sum() starts
            return self
        return Quantity(op, other, self) if reflected else Quantity(op, self, other)

    return apply


def _comparison(op: str) -> Callable[["Quantity", Any], "Event"]:
    return lambda self, other: Event(op, self, other if isinstance(other, Quantity) else exact(other))


def _logic(op: str) -> Callable[["Quantity", Any], "Event"]:
    def apply(self: "Quantity", other: Any) -> "Event":
        if not isinstance(self, Event) or not getattr(other, "is_event", callable(other)):
            raise WrongType("ask.brackets")
        return Event(op, self, as_event(other))

    return apply


class Quantity(Phrase):
    """A number that depends on chance, such as `tile("C") + tile("D")`.

    >>> (tile("c") + 1 > 2 * tile("D")) & ~tile("B").even
    C + 1 > 2 × D and B is not even
    """

    is_event = False
    # The wording, and that of the opposite, where they are not just the formula.
    label: Phrase | str | None = None
    denial: Phrase | None = None

    def __init__(self, op: str, *parts: Any) -> None:
        self.op, self.parts, self._size = op, parts, 1
        self.facts: frozenset[Fact] = frozenset(parts if op == "fact" else ())
        # Whether some outcome might make it raise, so that ruled-out ones must be dropped first.
        divides = op in ("/", "//", "%") and isinstance(parts[1], Quantity)
        self.may_fail: bool = divides or op in ("number of", "truth of")
        for part in parts:
            if isinstance(part, Quantity):
                self.facts |= part.facts
                self.may_fail |= part.may_fail
                # A power counts as its factors, since a tower of them soon has too many digits.
                self._size += part._size * (max(parts[1], 1) if op == "**" else 1)
        if self._size > MAX_SIZE:
            raise BadArgument("ask.too_long", most=MAX_SIZE)

    def __radd__(self, other: Any) -> "Quantity":
        """`sum` starts from 0, which would show in the wording."""
        return self if type(other) is int and other == 0 else _arithmetic("+", True)(self, other)

    __add__ = _arithmetic("+")
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", True)
    __truediv__, __rtruediv__ = _arithmetic("/"), _arithmetic("/", True)
    __floordiv__, __rfloordiv__ = _arithmetic("//"), _arithmetic("//", True)
    __mod__, __rmod__ = _arithmetic("%"), _arithmetic("%", True)
    __lt__, __le__, __gt__, __ge__ = _comparison("<"), _comparison("<="), _comparison(">"), _comparison(">=")
    __eq__: Callable[["Quantity", Any], "Event"] = _comparison("==")  # type: ignore[assignment]
    __ne__: Callable[["Quantity", Any], "Event"] = _comparison("!=")  # type: ignore[assignment]
    __and__ = __rand__ = _logic("&")
    __or__ = __ror__ = _logic("|")
    __hash__ = object.__hash__

    def __pow__(self, power: int) -> "Quantity":
        return Quantity("**", self, whole("**", power, 0, 10))

    def __neg__(self) -> "Quantity":
        return Quantity("neg", self)

    def __abs__(self) -> "Quantity":
        return Quantity("abs", self)

    def __invert__(self) -> "Event":
        if not isinstance(self, Event):
            raise WrongType("ask.brackets")
        return Event("~", self)

    def __bool__(self) -> NoReturn:
        raise WrongType("ask.no_truth")

    def __call__(self, *_: Any) -> NoReturn:
        raise WrongType("ask.called", what=self)

    def __xor__(self, _: Any) -> NoReturn:
        raise WrongType("ask.caret")

    __rxor__ = __xor__

    def isin(self, numbers: Iterable[Any], *_unlisted: Any) -> "Event":
        """The event that this is one of `numbers`."""
        if _unlisted:
            raise WrongType("ask.isin")
        options = tuple(sorted(set(map(exact, listed("isin", numbers, 0, 1000)))))
        return Event("in", options, self).worded("isin", what=self, options=", ".join(map(str, options)))

    @property
    def even(self) -> "Event":
        return (self % 2 == 0).worded("even", what=self)

    @property
    def odd(self) -> "Event":
        return (self % 2 == 1).worded("odd", what=self)

    def named(self, label: str) -> Self:
        """The same thing, called by your own words in answers and pictures."""
        renamed = type(self)(self.op, *self.parts)
        renamed.label = checked_label(label)
        return renamed

    def worded(self, key: str, **fields: Any) -> Self:
        """Take the wording of a newly made expression from the catalogue."""
        self.label = Phrase(f"events.{key}", **fields)
        self.denial = Phrase(f"events.not_{key}", **fields) if isinstance(self, Event) else None
        return self

    def values(self, columns: Columns) -> Sequence[Any]:
        """Its value in each row. Whole columns at a time keep the loops out of Python."""
        if id(self) in columns:
            return columns[id(self)]
        if self.op == "fact":
            return columns[self.parts[0]]
        parts = [part.values(columns) if isinstance(part, Quantity) else repeat(part) for part in self.parts]
        try:
            return list(map(_OPERATIONS[self.op], *parts))
        except ZeroDivisionError as error:
            raise BadArgument("ask.zero_division", what=self) from error

    @property
    def formula(self) -> str:
        """A spelling that is the same in every language and every kernel."""
        parts = (
            p.formula if isinstance(p, Quantity) else code_name(p) if callable(p) else str(p)
            for p in self.parts
        )
        return f"{self.op}({', '.join(parts)})"

    def text(self, lang: str | None = None) -> str:
        return words(self, lang)

    def __repr__(self) -> str:
        return self.text()


class Event(Quantity):
    """Something that happens or does not. In arithmetic it counts as 1 or 0."""

    is_event = True


def tile(slot: str) -> Quantity:
    """The number that lies in a slot now, seen or not."""
    if not isinstance(slot, str) or not slot.strip().isalnum() or len(slot) > 10:
        raise WrongType("ask.slot_letter", value=shown(slot))
    return Quantity("fact", Fact(slot.strip().upper(), "tile"))


def as_quantity(asked: Any, kind: type[Quantity] = Quantity) -> Quantity:
    """An expression as it is, or one that calls a plain function on each arrangement."""
    if isinstance(asked, Quantity):
        return asked
    if not callable(asked) or asked is tile:
        raise WrongType("ask.not_event" if kind is Event else "ask.not_quantity", value=shown(asked))
    wrapped = kind("truth of" if kind is Event else "number of", asked, Quantity("fact", EVERY_TILE))
    name = code_name(asked)
    return wrapped.worded("function") if name == "<lambda>" else wrapped.named(name)


def as_event(asked: Any) -> Event:
    if not isinstance(event := as_quantity(asked, Event), Event):
        raise WrongType("ask.not_event", value=event)
    return event


def last_move(facts: Iterable[Fact]) -> int:
    """How many moves ahead these facts look."""
    return max([fact.stage for fact in facts if isinstance(fact.stage, int)], default=0)
