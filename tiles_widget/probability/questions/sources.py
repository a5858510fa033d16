"""Sources of chance besides the tiles, and what can be read off one. Two sources are always independent."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from tiles_widget.text import Phrase, number, say

from .contents import Contents, ends_of_run, things_in_words
from .wording import Subject, value_text

Manner: TypeAlias = Literal["once", "replacing", "keeping", "until"]
Measure: TypeAlias = Literal["item", "count", "total", "mean", "tries"]

_serials = count()
_BOUNDS = {"==": "exactly", ">=": "at_least", "<=": "at_most", ">": "more_than", "<": "fewer_than"}


@dataclass(frozen=True, eq=False)
class Source(Phrase):
    """`size` draws from `contents`, or with the manner "until" as many as it takes.

    Where a question is `repeated`, the contents are its results, or None if those cannot be listed.
    A run about the game has no contents until somebody asks about it, and keeps its question `as_written`.
    """

    contents: Contents | None
    manner: Manner
    size: int = 1
    repeated: Any = None
    as_written: Any = None
    serial: int = field(default_factory=lambda: next(_serials))

    @property
    def noun(self) -> str:
        """The ending of the catalogue's keys for one of its draws."""
        return self.contents.kind if self.contents else "try"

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
        return f"{self.manner} {self.size} of {what}"

    def many(self, lang: str | None) -> str:
        return say(f"bags.many_{self.noun}", lang, count=number(self.size, lang))

    def text(self, lang: str | None = None) -> str:
        """How the draws are made."""
        if self.repeated:
            each = say("bags.same_start", lang) if self.is_unasked else self.repeated.assumed(lang)
            key = "bags.tries_put_back" if self.takes_from_a_bag else "bags.independent_tries"
            return say(key, lang, assumes=each)
        if self.noun == "bag" and self.size > 1:
            return say(f"bags.{self.manner}", lang, many=self.many(lang), bag=self.contents)
        return self.contents.text(lang) if self.contents else ""


class Reading(NamedTuple):
    """`detail` is which item, counted from 0, or the things that are counted."""

    source: Source
    measure: Measure
    detail: Any = None

    def things(self, lang: str | None) -> str:
        """The things that are counted, in words."""
        return things_in_words(self.detail, self.source.contents, lang)


class ReadingWords(Subject):
    """A reading in words. A `mark` tells its source from others in the question that are worded alike."""

    def __init__(self, reading: Reading, mark: int = 0) -> None:
        self.reading, self.mark = reading, mark

    def text(self, lang: str | None = None) -> str:
        source = self.reading.source
        if source.manner == "once" and self.mark:
            return say(f"bags.nth_{source.noun}", lang, nth=self.mark)
        return self._marked(self._unmarked(lang), lang)

    def compared(self, op: str, value: int | Fraction, lang: str | None) -> str | None:
        """As a textbook has it: "at least 1 of the 4 rolls is 6"."""
        source, measure, _ = self.reading
        if measure == "item" and op in ("==", "!=") and not source.repeats_an_event:
            key = "events.is" if op == "==" else "events.not_is"
            return say(key, lang, what=self, label=value_text(value, lang))
        if measure in ("total", "mean") and source.repeated is None and op in _BOUNDS:
            return say(f"bags.is_{_BOUNDS[op]}", lang, what=self, value=value_text(value, lang))
        op, value = (">=", 1) if (op, value) in ((">", 0), ("!=", 0)) else (op, value)
        if op not in _BOUNDS or value.denominator != 1 or value < 0:
            return None
        bound = say(f"bags.{_BOUNDS[op]}", lang, count=number(value, lang))
        if measure == "tries":
            key = "bags.takes_successes" if self._is_of_successes else "bags.takes_event"
            return say(key, lang, bound=bound, count=value, what=self._repeated(lang))
        if source.size == 1 or not (measure == "count" or (measure == "total" and source.repeats_an_event)):
            return None
        is_none = (op, value) in (("==", 0), ("<=", 0), ("<", 1))
        key = f"bags.{'none' if is_none else 'some'}_{source.noun}"
        some = self._marked(say(key, lang, bound=bound, size=number(source.size, lang)), lang)
        how_many = 1 if is_none else value  # which the verb agrees with
        if measure == "count":
            return say("bags.are", lang, some=some, count=how_many, things=self.reading.things(lang))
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

    def _marked(self, words: str, lang: str | None) -> str:
        return say("bags.marked", lang, what=words, mark=self.mark) if self.mark else words

    def _unmarked(self, lang: str | None) -> str:
        source, measure, detail = self.reading
        if source.manner == "once":
            return say(f"bags.one_{source.noun}", lang)
        if measure == "item":
            return say(f"bags.nth_{source.noun}", lang, nth=detail + 1)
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
