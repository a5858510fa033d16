"""Sources of chance besides the tiles, and what can be read off one. Two sources are always independent."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from tiles_widget.text import Phrase, number, say

from .contents import Contents, Value, ends_of_run, things_in_words
from .grammar import joined, of
from .labels import card_words
from .wording import BOUNDS, Subject, value_text

Manner: TypeAlias = Literal["once", "replacing", "keeping", "until", "keeping_until"]
Measure: TypeAlias = Literal["item", "count", "total", "mean", "tries", "different", "most_alike"]
ALIKE = ("different", "most_alike")

_serials = count()


@dataclass(frozen=True, eq=False)
class Source(Phrase):
    """`size` draws from `contents`, or for a wait as many as it takes to get so many of the `wanted` things.

    Where a question is `repeated`, the contents are its results, or None if those cannot be listed.
    A run about the game has no contents until somebody asks about it, and keeps its question `as_written`.
    """

    contents: Contents | None
    manner: Manner
    size: int = 1
    repeated: Any = None
    as_written: Any = None
    wanted: tuple[Value, ...] = (True,)
    serial: int = field(default_factory=lambda: next(_serials))

    @property
    def noun(self) -> str:
        """What it is drawn like."""
        return self.contents.noun if self.contents else "try"

    @property
    def called(self) -> str:
        """The ending of the catalogue's keys for one of its draws."""
        return "card" if self.contents and self.contents.kind == "deck" else self.noun

    @property
    def is_a_wait(self) -> bool:
        return self.manner in ("until", "keeping_until")

    @property
    def repeats_an_event(self) -> bool:
        return self.repeated is not None and bool(self.repeated.quantity.is_event)

    @property
    def is_unasked(self) -> bool:
        return self.as_written is not None and self.repeated is self.as_written

    @property
    def takes_from_a_bag(self) -> bool:
        if self.repeated:
            return any(source.takes_from_a_bag for source in self.repeated.quantity.sources)
        return self.noun == "bag"

    @property
    def in_decimals(self) -> bool:
        """Whether it rests on chances that were given as decimals."""
        if self.repeated:
            return any(source.in_decimals for source in self.repeated.quantity.sources)
        return self.contents is not None and self.contents.in_decimals

    @property
    def spelling(self) -> str:
        """As question ids spell it."""
        question = self.as_written or self.repeated
        what = question.identity() if question else self.contents and self.contents.spelling
        waits_for = f" for {list(map(str, self.wanted))!a}" if self.is_a_wait and not question else ""
        return f"{self.manner} {self.size} of {what}{waits_for}"

    def many(self, lang: str | None) -> str:
        return say(f"bags.many_{self.called}", lang, count=number(self.size, lang))

    def text(self, lang: str | None = None) -> str:
        """How the draws are made."""
        if self.repeated:
            each = say("bags.same_start", lang) if self.is_unasked else self.repeated.assumed(lang)
            key = "bags.tries_put_back" if self.takes_from_a_bag else "bags.independent_tries"
            return say(key, lang, assumes=each)
        if self.is_a_wait and self.noun == "bag":
            return say(f"bags.wait_{self.manner}", lang, bag=self.contents)
        if self.noun == "bag" and self.size > 1:
            return say(f"bags.{self.manner}", lang, many=self.many(lang), bag=self.contents)
        return self.contents.text(lang) if self.contents else ""


class Reading(NamedTuple):
    """`detail` is which item, counted from 0, the things that are counted, or the part that may be alike."""

    source: Source
    measure: Measure
    detail: Any = None

    def things(self, lang: str | None, count: int = 0) -> str:
        """The things that are counted, in words."""
        return things_in_words(self.detail, self.source.contents, lang, count)


class ReadingWords(Subject):
    """A reading in words. A `mark` tells its source from others in the question that are worded alike."""

    def __init__(self, reading: Reading, mark: int = 0) -> None:
        self.reading, self.mark = reading, mark

    def text(self, lang: str | None = None) -> str:
        source = self.reading.source
        if source.manner == "once" and self.mark:
            return say(f"bags.nth_{source.called}", lang, nth=self.mark)
        return self._marked(self._unmarked(lang), lang)

    def compared(self, op: str, value: int | Fraction, lang: str | None) -> str | None:
        """As a textbook has it: "at least 1 of the 4 rolls is 6"."""
        source, measure, _ = self.reading
        if measure == "item" and op in ("==", "!=") and not source.repeats_an_event:
            key = "events.is" if op == "==" else "events.not_is"
            return say(key, lang, what=self, label=value_text(value, lang))
        if measure in ("total", "mean") and source.repeated is None and op in BOUNDS:
            return say(f"bags.is_{BOUNDS[op]}", lang, what=self, value=value_text(value, lang))
        op, value = (">=", 1) if (op, value) in ((">", 0), ("!=", 0)) else (op, value)
        if op not in BOUNDS or value.denominator != 1 or value < 0:
            return None
        bound = say(f"bags.{BOUNDS[op]}", lang, count=number(value, lang))
        if measure in ALIKE:
            what = say(f"bags.{self.reading.detail or 'result'}s", lang)
            return say(f"bags.is_{measure}", lang, bound=bound, count=value, size=source.size, what=what)
        if measure == "tries" and (source.size > 1 or not source.repeated):
            many = say(f"bags.many_{source.called}", lang, count=number(value, lang))
            bound = say(f"bags.{BOUNDS[op]}", lang, count=many)
            return say("bags.takes_for", lang, bound=bound, what=self._awaited(lang))
        if measure == "tries":
            key = "bags.takes_successes" if self._is_of_successes else "bags.takes_event"
            return say(key, lang, bound=bound, count=value, what=self._repeated(lang))
        if source.size == 1 or not (measure == "count" or (measure == "total" and source.repeats_an_event)):
            return None
        is_none = (op, value) in (("==", 0), ("<=", 0), ("<", 1))
        is_all = op in ("==", ">=") and value == source.size
        key = f"bags.{'none' if is_none else 'all' if is_all else 'some'}_{source.called}"
        some = self._marked(
            say(key, lang, bound=bound, size=number(source.size, lang), others=source.size - 1), lang
        )
        how_many = 1 if is_none else value  # which the verb agrees with
        if measure == "count":
            things = self.reading.things(lang, 1 if how_many == 1 else 2)
            key = "bags.cards_are" if source.called == "card" else "bags.are"
            return say(key, lang, some=some, count=how_many, things=things)
        key = "bags.succeed" if self._is_of_successes else "bags.happens_in"
        return say(key, lang, some=some, count=how_many, what=self._repeated(lang))

    @property
    def _is_of_successes(self) -> bool:
        return getattr(self.reading.source.repeated.quantity.label, "key", "") == "events.success"

    def _repeated(self, lang: str | None, quoted: bool = False) -> str:
        """A plain event reads well within a sentence. Anything else is set off in quotes."""
        repeated = self.reading.source.repeated.quantity
        is_plain = repeated.is_event and repeated.op not in ("&", "|") and not isinstance(repeated.label, str)
        return str(repeated.text(lang)) if is_plain and not quoted else f"“{repeated.text(lang)}”"

    def _awaited(self, lang: str | None) -> str:
        """What ends a wait."""
        source = self.reading.source
        if source.repeated and self._is_of_successes:
            return say("bags.so_many_successes", lang, count=source.size)
        if source.repeated:
            return say("bags.so_many_times", lang, count=source.size, what=self._repeated(lang, quoted=True))
        things = things_in_words(source.wanted, source.contents, lang, 1)
        return say(
            "bags.so_many_times" if source.size > 1 else "bags.once", lang, count=source.size, what=things
        )

    def _marked(self, words: str, lang: str | None) -> str:
        return say("bags.marked", lang, what=words, mark=self.mark) if self.mark else words

    def _unmarked(self, lang: str | None) -> str:
        source, measure, detail = self.reading
        if source.manner == "once" and source.contents and source.contents.kind == "table":
            return say("bags.the_one_chosen", lang)
        if source.manner == "once":
            return say(f"bags.one_{source.called}", lang)
        if measure == "item":
            return say(f"bags.nth_{source.called}", lang, nth=detail + 1)
        if measure in ALIKE:
            what = say(f"bags.{detail or 'result'}s", lang)
            return say(f"bags.{measure}", lang, what=what, many=source.many(lang))
        if measure == "tries" and (source.size > 1 or not source.repeated):
            return say(
                "bags.tries_for" if source.repeated else "bags.draws_for", lang, what=self._awaited(lang)
            )
        if measure == "count" and source.called == "card":
            return say(
                "bags.count_of_cards", lang, things=self.reading.things(lang, 2), many=source.many(lang)
            )
        if measure == "count":
            key = "bags.count_of_run" if ends_of_run(detail, [source.contents]) else "bags.count"
            return say(key, lang, things=self.reading.things(lang), many=source.many(lang))
        if source.repeated is None:
            return say(f"bags.{measure}", lang, many=source.many(lang))
        kind = "event" if source.repeats_an_event else "quantity"
        key = f"bags.{measure}_of_{'successes' if self._is_of_successes else kind}"
        # Without quotes at its end, "until the roll is 6" would run into a sign that follows.
        what = self._repeated(lang, quoted=measure != "total")
        return say(key, lang, what=what, many=source.many(lang))


class PartWords(Subject):
    """One part of a draw in words. Compared, it reads as the draw does: "the card is a king"."""

    def __init__(self, draw: Any, name: str) -> None:
        self.draw, self.name = draw, name

    def text(self, lang: str | None = None) -> str:
        return say(f"bags.{self.name}_of", lang, of_what=of(self.draw.text(lang), lang))

    def being(self, op: str, value: Any, lang: str | None) -> str | None:
        is_of_a_card = self.name in ("rank", "suit", "colour")
        values = value if isinstance(value, tuple) else [value]
        labels = [card_words(each, lang)[1] if is_of_a_card else value_text(each, lang) for each in values]
        label = joined("events.or", labels, lang)
        key = ("card_is" if is_of_a_card else "is_in") + ("" if op == "==" else "_not")
        return say(f"bags.{key}", lang, what=self.draw, label=label)


def read_from(reading: Reading, drawn: list[Any]) -> Any:
    """What a reading comes to, once the draws have been made."""
    if reading.measure == "count":
        return sum(map(reading.detail.__contains__, drawn))
    if reading.measure in ("total", "mean"):
        return sum(drawn) if reading.measure == "total" else Fraction(sum(drawn), len(drawn))
    if reading.measure in ALIKE:
        alike = Counter(thing.parts[reading.detail] if reading.detail else thing for thing in drawn)
        return len(alike) if reading.measure == "different" else max(alike.values())
    return len(drawn) if reading.source.manner == "keeping_until" else drawn[reading.detail or 0]
