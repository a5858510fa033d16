"""Quantities and events, written with operators. They hold no position, so any belief can be asked them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from inspect import signature
from itertools import islice, repeat
from types import FunctionType
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from tiles_widget.engine.rules import SLOTS
from tiles_widget.support.checks import listed, plain, whole
from tiles_widget.support.errors import BadArgument, WrongType, code_name, shown
from tiles_widget.text import Phrase

from .contents import Contents, Things, Value, known_label
from .operations import CALLS, DIVISIONS, ON_LABELS, OPERATIONS, Number, exact
from .refusals import HasParts, NoSuchPart, NotYetKnown, needs_a_part
from .sources import PartWords, Reading, Source
from .wording import checked_label, words

MAX_SIZE = 250
MAX_DEPTH = 130  # a sum of as many terms as fit
MAX_POWER = 10
_MAX_PLACES = 9
_MAX_OPTIONS, _MOST_IN_WORDS = 1000, 4
_MAX_SLOT_NAME = 10
_CALLS_CHECKED = 720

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


class _NoSuchTile(BadArgument, IndexError):
    """Still an IndexError, for a function that catches one."""


class Tiles(tuple[int, ...]):
    """What a plain function is given: the numbers in slot order, as `tiles[2]` or `tiles["C"]`."""

    def __getitem__(self, slot: Any) -> Any:
        if isinstance(slot, str):
            letters = tuple(SLOTS[: len(self)])
            if slot.upper() not in letters:
                raise BadArgument("errors.slot", value=shown(slot), slots=", ".join(letters))
            slot = letters.index(slot.upper())
        try:
            return tuple.__getitem__(self, slot)
        except IndexError:
            raise _NoSuchTile("ask.no_such_tile", value=shown(slot), count=len(self)) from None


class Quantity(NotYetKnown, Phrase):
    """A number or a label that depends on chance. Start from `tw.tile`, `tw.move` or a draw.

    `+ - * / // % **`, `abs`, `round` and `sum` give a new quantity. In these 0.1 is exactly a tenth, and
    an event counts as 1 or 0. `== != < <= > >=` give an event. Join events with `(a) & (b)`, `(a) | (b)`
    and `~(a)`, for and, or and not. An expression has at most 250 parts, nested at most 130 deep.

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
    sources: frozenset[Source] = frozenset()
    # Where it may be a label, the things that it may be.
    labelled: tuple[Contents, ...] = ()
    depth = 1

    def __init__(self, op: str, *parts: Any) -> None:
        self.op = op
        self.parts = parts
        self.facts: frozenset[Fact] = frozenset(parts if op == "fact" else ())
        # Whether some outcome might make it raise, so that ruled-out ones must be dropped first.
        self.may_fail: bool = op in CALLS or (op in (*DIVISIONS, "**") and isinstance(parts[1], Quantity))
        self.part_count = 1
        if op == "drawn":
            self._read(parts[0])
        # A power counts as its factors, since a tower of them soon has too many digits.
        copies = max(abs(parts[1]), 1) if op == "**" and not self.may_fail else 1
        for part in parts:
            if isinstance(part, Quantity):
                self.facts |= part.facts
                self.may_fail |= part.may_fail
                self.part_count += part.part_count * copies
                if part.depth >= self.depth:
                    self.depth = part.depth + 1
                if part.sources:
                    self.sources |= part.sources
                if part.labelled and op not in ON_LABELS:
                    raise WrongType("bags.not_numbers", what=part)
        if op == "where":
            self.labelled = _labels_of(parts[1:])
        if op == "part":
            self._take_part(*parts)
        if self.part_count > MAX_SIZE or self.depth > MAX_DEPTH:
            raise self._too_large()

    def _too_large(self) -> BadArgument:
        """The error for too large an expression. It suggests a function only for a question about tiles."""
        way_out = Phrase("ask.use_totals" if self.sources or last_move(self.facts) else "ask.use_a_function")
        return BadArgument("ask.too_large", most=MAX_SIZE, deepest=MAX_DEPTH, way_out=way_out)

    def _read(self, reading: Reading) -> None:
        self.sources = frozenset([reading.source])
        contents = reading.source.contents
        if reading.measure == "item" and contents is None:
            self.labelled = reading.source.repeated.quantity.labelled
        elif reading.measure == "item" and contents and contents.has_labels:
            self.labelled = (contents,)

    def _take_part(self, name: str, draw: "Quantity") -> None:
        if not self.is_event:
            self.label = PartWords(draw, name)
            self.labelled = tuple(
                each for contents in draw.labelled if (each := contents.part(name)).has_labels
            )

    def isin(self, numbers: Iterable[Any], *_unlisted: Any) -> "Event":
        """The event that this is one of some numbers or labels.

        Args:
            numbers: The numbers or labels, in square brackets.

        Returns:
            The event.

        Example:
            >>> tw.Game().belief().p(tw.tile("C").isin([3, 4]))
            1/3 ≈ 0.333 ≈ 33.3% (a fair shuffle)
        """
        if _unlisted:
            raise WrongType("ask.isin")
        distinct = {as_value(self, number) for number in listed("isin", numbers, 0, _MAX_OPTIONS)}
        options = tuple(sorted(distinct, key=lambda value: (isinstance(value, str), value)))
        if isinstance(self.label, PartWords) and 0 < len(options) <= _MOST_IN_WORDS:
            event = Event("in", options, self)
            event.label, event.denial = (_Among(self.label, op, options) for op in ("==", "!="))
            return event
        return Event("in", options, self).worded("isin", what=self, options=Things(options))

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
        if self.op in ("fact", "drawn"):
            return columns[self.parts[0]]
        # Whole columns at a time keep the loops out of Python.
        parts = [part.values(columns) if isinstance(part, Quantity) else repeat(part) for part in self.parts]
        try:
            values = list(map(OPERATIONS[self.op], *parts))
        except ZeroDivisionError as error:
            raise BadArgument("ask.zero_division", what=self) from error
        # A function with luck of its own would pass one run of it off as the exact answer.
        if self.op in CALLS:
            again = map(OPERATIONS[self.op], *parts)
            if list(islice(again, _CALLS_CHECKED)) != values[:_CALLS_CHECKED]:
                raise BadArgument("ask.function_varies", name=code_name(self.parts[0]))
        return values

    @property
    def formula(self) -> str:
        """A spelling that is the same in every language and every kernel."""
        return formula(self, {})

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

    def __divmod__(self, other: Any) -> tuple["Quantity", "Quantity"]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple["Quantity", "Quantity"]:
        return other // self, other % self

    def __pow__(self, power: Any, modulus: Any = None) -> "Quantity":
        exponent = power if isinstance(power, Quantity) else whole("**", power, 0, MAX_POWER)
        raised = Quantity("**", self, exponent)
        return raised if modulus is None else raised % modulus

    def __rpow__(self, base: Any) -> "Quantity":
        return Quantity("**", _operand(base), self)

    def __round__(self, places: Any = None) -> "Quantity":
        """Halves go away from zero, as in school."""
        places = 0 if places is None else whole("round", places, -_MAX_PLACES, _MAX_PLACES)
        unit = Fraction(10) ** -places
        units, half = self / unit, Fraction(1, 2)
        nearest = Quantity("where", self < 0, (units - half).__ceil__(), (units + half).__floor__())
        return (nearest * exact(unit)).worded("rounded", what=self, unit=Things((unit,)))

    def __floor__(self) -> "Quantity":
        return Quantity("floor", self)

    def __ceil__(self) -> "Quantity":
        return Quantity("ceil", self)

    def __trunc__(self) -> "Quantity":
        return Quantity("where", self < 0, self.__ceil__(), self.__floor__())

    def __pos__(self) -> "Quantity":
        return self

    def __neg__(self) -> "Quantity":
        return Quantity("neg", self)

    def __abs__(self) -> "Quantity":
        return Quantity("abs", self)

    # Comparisons and logic give events.

    def __eq__(self, other: Any) -> "Event":  # type: ignore[override]
        return Event("==", self, other if isinstance(other, Quantity) else as_value(self, other))

    def __ne__(self, other: Any) -> "Event":  # type: ignore[override]
        return Event("!=", self, other if isinstance(other, Quantity) else as_value(self, other))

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
            raise self._advice("brackets")
        return Event("~", self)

    def _joined(self, op: str, other: Any) -> "Event":
        other_is_event = other.is_event if isinstance(other, Quantity) else callable(other)
        if not (self.is_event and other_is_event):
            raise self._advice("brackets")
        return Event(op, self, as_event(other))

    __rand__ = __and__
    __ror__ = __or__

    def __hash__(self) -> int:
        """A set or a dict would not find it among its numbers, and would never say so."""
        raise WrongType("ask.in_container", what=self)


class Event(Quantity):
    """Something that happens or does not, such as `tw.tile("C") == 3`. In arithmetic it counts as 1 or 0."""

    is_event = True
    __hash__ = object.__hash__


class Whole(Quantity):
    """A card, with its `.rank`, `.suit` and `.colour`, or one from a table, with its `.row` and `.column`."""

    __hash__ = Quantity.__hash__

    def __getattr__(self, name: str) -> Quantity:
        if name.startswith("_") or not self.labelled:
            raise AttributeError(name)
        return Quantity("part", checked_part(self, name, self.labelled[0]), self)

    def _with(self, value: Any) -> Quantity | None:
        """The part that a value is of, so that `card == "king"` means its rank."""
        name = None if isinstance(value, Quantity) else self.labelled[0].part_with(plain(value))
        return Quantity("part", name, self) if name else None

    def isin(self, numbers: Iterable[Any], *_unlisted: Any) -> Event:
        values = listed("isin", numbers, 0, _MAX_OPTIONS) if not _unlisted else []
        names = {self.labelled[0].part_with(plain(value)) for value in values}
        if len(names) == 1 and (name := names.pop()):
            return Quantity("part", name, self).isin(values)
        return super().isin(values, *_unlisted)

    def __eq__(self, other: Any) -> Event:  # type: ignore[override]
        return super().__eq__(other) if (part := self._with(other)) is None else part == other

    def __ne__(self, other: Any) -> Event:  # type: ignore[override]
        return super().__ne__(other) if (part := self._with(other)) is None else part != other


class _Among(Phrase):
    """Reads as: the card is a jack or a queen."""

    def __init__(self, part: PartWords, op: str, options: tuple[Value, ...]) -> None:
        self.said = part, op, options

    def text(self, lang: str | None = None) -> str:
        part, op, options = self.said
        return part.being(op, options, lang) or ""


def checked_part(whole: object, name: str, contents: Contents) -> str:
    name = {"color": "colour", "col": "column"}.get(name, name)
    if name not in contents.part_names:
        parts = ", ".join(f".{each}" for each in contents.part_names)
        raise NoSuchPart("ask.no_part", what=whole, name=name, parts=parts)
    return name


def as_value(quantity: Quantity, value: Any) -> Value:
    """A number or a label, as the quantity itself would give it."""
    if not quantity.labelled:
        return exact(value)
    value = plain(value)
    if isinstance(value, str):
        return known_label(value, quantity.labelled)
    if not any(exact(value) in contents.weights for contents in quantity.labelled):
        known_label(str(value), quantity.labelled)  # which says what it can be
        raise BadArgument("bags.label_guess", value=shown(value), guess=shown(str(value)))
    return exact(value)


def _labels_of(choices: Sequence[Any]) -> tuple[Contents, ...]:
    plain_ones = Contents("bag", {choice: 1 for choice in choices if not isinstance(choice, Quantity)})
    drawn = [contents for choice in choices if isinstance(choice, Quantity) for contents in choice.labelled]
    if not drawn and not plain_ones.has_labels:
        return ()
    return (*drawn, plain_ones)


def _operand(other: Any) -> Quantity | Number:
    return other if isinstance(other, Quantity) else exact(other)


def formula(part: Any, numbers: dict[Source, int]) -> str:
    """`numbers` tells equal sources apart, by the order in which they are met."""
    if isinstance(part, Quantity):
        return f"{part.op}({', '.join(formula(each, numbers) for each in part.parts)})"
    if isinstance(part, Reading):
        nth = numbers.setdefault(part.source, len(numbers))
        return f"{part.measure} {part.detail} of #{nth} {part.source.spelling}"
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
        _refuse_if_unread(asked)
        raise WrongType("ask.not_quantity", value=shown(asked))
    return _named_after(asked, Quantity("number of", asked, every_tile()))


def as_event(asked: Any) -> Event:
    """An event as it is, or the event that a plain function of the arrangement is true."""
    if isinstance(asked, Event):
        return asked
    if isinstance(asked, Quantity):
        raise WrongType("ask.not_event", value=asked)
    if not _is_plain_function(asked):
        _refuse_if_unread(asked)
        raise WrongType("ask.not_event", value=shown(asked))
    return _named_after(asked, Event("truth of", asked, every_tile()))


def _refuse_if_unread(asked: Any) -> None:
    if isinstance(asked, HasParts):
        raise needs_a_part(asked)


def _is_plain_function(asked: Any) -> bool:
    if isinstance(asked, FunctionType):
        try:
            signature(asked, follow_wrapped=False).bind("tiles")
        except TypeError:
            raise WrongType("ask.function_takes", name=code_name(asked)) from None
    return callable(asked) and asked is not tile


def _named_after(function: Callable[..., Any], call: Kind) -> Kind:
    name = code_name(function)
    return call.worded("function") if name == "<lambda>" else call.named(name)


def last_move(facts: Iterable[Fact]) -> int:
    """How many moves ahead these facts look."""
    return max([fact.stage for fact in facts if isinstance(fact.stage, int)], default=0)
