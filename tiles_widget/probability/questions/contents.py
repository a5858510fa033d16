"""What a bag holds, or a die or a coin shows: each thing, with a whole number in proportion to its chance."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, Literal, TypeAlias

from tiles_widget.support.errors import BadArgument, closest, shown
from tiles_widget.text import Phrase, number, say
from tiles_widget.text.numbers import brief

from .grammar import joined, plurals
from .labels import Label, Record, card_words
from .operations import common_denominator
from .wording import value_text

Value: TypeAlias = int | Fraction | str
# A spinner is a bag that was given chances in place of counts. A "try" holds the results of a question.
# The things of the last three are `Record`s.
Kind: TypeAlias = Literal["bag", "spinner", "die", "coin", "try", "deck", "table", "events"]

_MOST_LISTED, _MOST_CELLS = 8, 16
DECIMAL_PLACES = 9


def is_decimal(value: int | Fraction) -> bool:
    """Whether a decimal that is short enough to read holds it exactly."""
    return not pow(10, DECIMAL_PLACES, value.denominator)


@dataclass(frozen=True, eq=False)
class Contents(Phrase):
    """A thing with the weight 0 is never drawn, but may be asked about."""

    kind: Kind
    weights: dict[Value, int]
    of_chances: bool = False  # whether a table or events were given chances in place of counts

    @cached_property
    def size(self) -> int:
        return sum(self.weights.values())

    @property
    def noun(self) -> str:
        """What it is drawn like."""
        return ("spinner" if self.of_chances else "bag") if self.part_names else self.kind

    @cached_property
    def part_names(self) -> tuple[str, ...]:
        first = next(iter(self.weights), None)
        return tuple(first.parts) if isinstance(first, Record) and self.kind != "try" else ()

    def groups(self, part: str | None) -> dict[Value, list[Value]]:
        """The things, by their value for one of their parts. With None, each stands alone."""
        groups: dict[Value, list[Value]] = {}
        for thing in self.weights:
            groups.setdefault(thing.parts[part] if part and isinstance(thing, Record) else thing, []).append(
                thing
            )
        return groups

    def part(self, name: str | None) -> "Contents":
        """The same contents, for someone who sees only one part of each thing."""
        if name is None:
            return self
        return Contents("bag", {value: self.count_of(things) for value, things in self.groups(name).items()})

    def part_with(self, value: Any) -> str | None:
        """The part that has this value, as the suit has "hearts", if just one has."""
        parts = [
            name
            for name in self.part_names
            if (self.part(name).own_label(value) if isinstance(value, str) else value in self.groups(name))
        ]
        return parts[0] if len(parts) == 1 else None

    def names_for(self, things: Iterable[Value]) -> list[Value]:
        """The fewest values of one part that stand for just these things, such as "king", if any do."""
        wanted, options = set(things), []
        for name in self.part_names:
            groups = {value: group for value, group in self.groups(name).items() if wanted.issuperset(group)}
            if sum(map(len, groups.values())) == len(wanted):
                options.append(list(groups))
        return min(options, key=len, default=[])

    @cached_property
    def has_labels(self) -> bool:
        return any(issubclass(kind, str) for kind in set(map(type, self.weights)))

    @cached_property
    def has_fractions(self) -> bool:
        return Fraction in set(map(type, self.weights))

    @property
    def is_a_bare_chance(self) -> bool:
        return self.kind == "spinner" and all(isinstance(thing, bool) for thing in self.weights)

    @property
    def in_decimals(self) -> bool:
        """Whether its chances read as decimals. Sixteenths and their halves were meant as fractions."""
        is_halved = self.size % 5 != 0 and self.size > 8
        return self.noun == "spinner" and is_decimal(Fraction(1, self.size)) and not is_halved

    @cached_property
    def things(self) -> list[Value]:
        return list(self.weights)

    @cached_property
    def ends(self) -> list[int]:
        """With all that it holds laid in a row, where each thing's stretch ends."""
        return list(accumulate(self.weights.values()))

    @cached_property
    def mean(self) -> Fraction:
        return self._mean_of_power(1)

    @cached_property
    def variance(self) -> Fraction:
        return self._mean_of_power(2) - self.mean**2

    def _mean_of_power(self, power: int) -> Fraction:
        numbers: dict[Any, int] = self.weights
        if self.has_fractions:
            common_denominator(numbers)
        return Fraction(sum(value**power * weight for value, weight in numbers.items()), self.size)

    @cached_property
    def spelling(self) -> str:
        """As question ids spell it."""
        written = ascii([(str(value), weight) for value, weight in self.weights.items()])
        return f"{self.kind}:{hashlib.sha256(written.encode()).hexdigest()[:16]}"

    def chance_of(self, things: Iterable[Value]) -> Fraction:
        return Fraction(self.count_of(things), self.size)

    def count_of(self, things: Iterable[Value]) -> int:
        return sum(self.weights.get(thing, 0) for thing in things)

    def own_label(self, label: str) -> str | None:
        """The sides of a coin and the cards are known by their names in every language."""
        if self.kind in ("coin", "deck") or (self.weights and isinstance(self.things[0], Label)):
            return next(
                (each for each in self.weights if isinstance(each, Label) and each.is_called(label)), None
            )
        return label if label in self.weights else None

    def text(self, lang: str | None = None) -> str:
        if self.kind in ("coin", "deck"):
            return say(f"bags.{self.kind}", lang)
        if self.kind == "table":
            cells = [
                f"{thing}: {self._weight_text(thing, lang)}" for thing in islice(self.weights, _MOST_CELLS)
            ]
            listed = "; ".join([*cells, "…"] if len(self.weights) > _MOST_CELLS else cells)
            return say("bags.table", lang, cells=listed)
        if self.is_a_bare_chance:
            return say("bags.bare_chance", lang, chance=self._chance_text(True, lang))
        if self.kind == "die":
            return say("bags.die", lang, faces=self._listing(lang))
        if self.kind == "bag" and len(self.weights) > _MOST_LISTED and self.size != len(self.weights):
            return say("bags.large_bag", lang, size=number(self.size, lang), things=self._listing(lang))
        if self.kind == "spinner" and len(self.weights) <= _MOST_LISTED:
            return joined("events.and", [self._share(thing, lang) for thing in self._held], lang)
        is_counted = self.kind == "bag" and self.has_labels and self.size != len(self._held)
        key = "counted_bag" if is_counted and not self._has_plurals(lang) else self.kind
        return say(f"bags.{key}", lang, things=self._listing(lang))

    @property
    def _held(self) -> list[Value]:
        """As far as they are listed."""
        return [value for value, weight in islice(self.weights.items(), _MOST_LISTED + 1) if weight]

    def _has_plurals(self, lang: str | None) -> bool:
        known = plurals(lang)
        return self.kind == "bag" and all(thing in known or thing in known.values() for thing in self._held)

    def _weight_text(self, thing: Value, lang: str | None) -> str:
        return self._chance_text(thing, lang) if self.of_chances else number(self.weights[thing], lang)

    def _chance_text(self, thing: Value, lang: str | None) -> str:
        chance = self.chance_of([thing])
        return number(chance, lang, DECIMAL_PLACES) if self.in_decimals else brief(chance, lang)

    def _listing(self, lang: str | None) -> str:
        held = self._held
        if len(self.weights) > _MOST_LISTED:
            return _shortened(self.things, lang)
        if self.size == len(held):
            return _separator(held, lang).join(value_text(value, lang) for value in held)
        return _separator(held, lang).join(self._share(value, lang) for value in held)

    def _share(self, value: Value, lang: str | None) -> str:
        thing, count = value_text(value, lang), self.weights[value]
        if self.kind == "spinner":
            return say("bags.chance_of", lang, thing=thing, chance=self._chance_text(value, lang))
        if self._has_plurals(lang):
            return f"{number(count, lang)} {thing if count == 1 else plurals(lang).get(thing, thing)}"
        key = "bags.so_many" if isinstance(value, str) else "bags.so_many_marked"
        return say(key, lang, count=number(count, lang), thing=thing)


def _separator(values: Iterable[Value], lang: str | None) -> str:
    return "; " if any("," in value_text(value, lang) for value in values) else ", "


def _shortened(values: list[Value], lang: str | None) -> str:
    written = [value_text(value, lang) for value in (*values[:3], values[-1])]
    return _separator([*values[:3], values[-1]], lang).join([*written[:3], "…", written[-1]])


def listing(values: Iterable[Value], lang: str | None) -> str:
    """Some values in a row, with the middle of a long one left out."""
    values = list(values)
    if len(values) > _MOST_LISTED:
        return _shortened(values, lang)
    return _separator(values, lang).join(value_text(value, lang) for value in values)


class Things(Phrase):
    """A `listing`, in whatever language it is read."""

    def __init__(self, values: tuple[Value, ...], *, with_and: bool = False) -> None:
        self.values, self._with_and = values, with_and

    def text(self, lang: str | None = None) -> str:
        if self._with_and and len(self.values) <= _MOST_LISTED:
            return joined("events.and", [value_text(value, lang) for value in self.values], lang)
        return listing(self.values, lang)


def things_in_words(values: Sequence[Value], among: Contents | None, lang: str | None, count: int = 0) -> str:
    """Any one of them: "red or green", or "from 1 to 6". Cards agree with a `count`: "a king", "kings"."""
    if among and (names := among.names_for(values)):
        if among.kind == "deck":
            return joined("events.or", [card_words(name, lang)[min(count, 2)] for name in names], lang)
        values = names
    if ends := ends_of_run(values, [among]):
        return say("bags.from_to", lang, first=value_text(ends[0], lang), last=value_text(ends[1], lang))
    is_long = len(values) > _MOST_LISTED
    written = [value_text(value, lang) for value in ((*values[:3], values[-1]) if is_long else values)]
    return joined("events.or", [*written[:3], "…", written[-1]] if is_long else written, lang)


def ends_of_run(values: Sequence[Value], among: Iterable[Contents | None]) -> tuple[int, int] | None:
    """The least and the greatest, if they are several whole numbers and nothing else lies between."""
    if any(contents is None or contents.has_fractions for contents in among):
        return None
    wholes = {value for value in values if type(value) is int}
    if len(wholes) == len(values) > 3 and max(wholes) - min(wholes) == len(wholes) - 1:
        return min(wholes), max(wholes)
    return None


def known_label(label: str, among: Iterable[Contents]) -> str:
    """A label that nothing bears is far likelier a slip of the hand than a question with the answer 0."""
    among = list(among)
    for contents in among:
        if (own := contents.own_label(label)) is not None:
            return own
    labels = list(dict.fromkeys(str(thing) for each in among for thing in islice(each.weights, 1000)))
    by_lower_case = {each.lower(): each for each in labels}
    if guess := closest(label, by_lower_case):
        raise BadArgument("bags.label_guess", value=shown(label), guess=shown(by_lower_case[guess]))
    raise BadArgument("bags.no_such_label", value=shown(label), labels=listing(labels, None))
