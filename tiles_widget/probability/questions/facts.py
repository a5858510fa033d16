"""Two or three events that are known by facts about them, such as the chance of "A or B".

A set of regions of their Venn diagram is a whole number, with a bit for each region.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import and_, or_
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import LANGUAGES, number, say
from tiles_widget.text.numbers import brief

from .contents import DECIMAL_PLACES, Contents, is_decimal

_SIGNS = {"∩": "and", "&": "and", "∪": "or", "|": "given", "~": "not", "(": "(", ")": ")", "'": "′", "′": "′"}
_WORDS = ("and", "or", "not", "given", "only", "nor", "none", "all", "any", "one", "two")
_OF_ALL = {"none": {0}, "all": {2, 3}, "any": {1, 2, 3}, "one": {1}, "two": {2}}  # how many of them happen


class Fact(NamedTuple):
    """The chance or the count of some `regions`. With regions `given`, it is their share of those."""

    written: str
    regions: int
    given: int | None
    value: Fraction


@dataclass(frozen=True, eq=False)
class Facts(Contents):
    """The regions, with what was said of them."""

    names: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    are_independent: bool = False
    total: int | None = None  # if it was said

    @property
    def in_decimals(self) -> bool:
        return self.of_chances and are_decimals([fact.value for fact in self.facts])

    def text(self, lang: str | None = None) -> str:
        def value(fact: Fact) -> str:
            is_a_share = self.of_chances or fact.given is not None
            in_decimals = are_decimals([each.value for each in self.facts]) and is_decimal(fact.value)
            written = number(fact.value, lang, DECIMAL_PLACES) if in_decimals else brief(fact.value, lang)
            return f"{'P' if is_a_share else 'n'}({fact.written}) = {written}"

        said = list(map(value, self.facts))
        said += [say("facts.total", lang, total=number(self.total, lang))] if self.total else []
        said += [say("facts.independent", lang)] if self.are_independent else []
        return "; ".join(said)


def are_decimals(values: list[Fraction]) -> bool:
    """Whether chances were most likely given as decimals. Sixteenths and their halves were not."""
    return all(is_decimal(each) and (each.denominator % 5 == 0 or each.denominator <= 8) for each in values)


def regions_of(count: int) -> list[tuple[bool, ...]]:
    """Which of so many events happen in each region. The first region has them all."""
    return list(product((True, False), repeat=count))


def where_it_happens(event: int, count: int) -> int:
    return sum(region[event] << place for place, region in enumerate(regions_of(count)))


def tokens_of(written: str) -> list[str]:
    """The words and signs of a fact, each as the English word for it, and its names, each after a quote.

    >>> tokens_of("P(plays tennis ∩ B′)"), tokens_of("só Arte")
    (['(', '"plays tennis', 'and', '"B', '′', ')'], ['only', '"Arte'])
    """
    meanings = {
        phrase: word
        for word in _WORDS
        for lang in LANGUAGES
        for phrase in say(f"facts.word_{word}", lang).split(", ")
    }
    # A capital letter alone is an event's name, even if it is also a word.
    phrases = (
        re.escape(each) if len(each) == 1 else f"(?i:{each})" for each in sorted(meanings, key=len)[::-1]
    )
    pattern = rf"((?<![\w-])(?:{'|'.join(phrases)})(?![\w-])|[∩&∪|~()′]|['’](?!\w))"
    pieces = re.split(pattern, re.sub(r"^[Pn] ?(?=\()", "", " ".join(written.split())))
    tokens = []
    for place, piece in enumerate(pieces):
        if place % 2:
            tokens.append(_SIGNS.get(piece.replace("’", "'")) or meanings[piece.lower()])
        elif piece.strip(" ,"):
            first, *others = (f'"{name.strip()}' for name in piece.split(",") if name.strip())
            tokens += [first, *(token for name in others for token in (",", name))]
    return tokens


class Reader:
    """Reads one fact's words as regions. `names` are those of all the events, in small letters."""

    def __init__(self, written: str, names: list[str]) -> None:
        self._written, self._names, self._tokens = written, names, tokens_of(written)
        self._all: int = (1 << 2 ** len(names)) - 1
        if self._tokens[:1] == ["("] and self._tokens[-1:] == [")"] and "given" in self._tokens:
            inner = self._tokens[1:-1]
            self._tokens = inner if "(" not in inner or inner.index("(") < inner.index(")") else self._tokens

    def read(self) -> tuple[int, int | None]:
        """The regions, and those that are given, if any."""
        regions = self._group()
        given = self._group() if self._takes("given") else None
        if self._tokens:
            raise self._unreadable()
        return regions, given

    def _group(self) -> int:
        start, only = list(self._tokens), self._takes("only")
        if self._tokens[:1] == ["none"] and "nor" in self._tokens:  # neither A nor B
            self._tokens[0] = "nor"
        self._tokens = (
            self._tokens[1:]
            if self._tokens[:1] in (["all"], ["any"]) and self._has_a_name(1)
            else self._tokens
        )
        denies_all = self._takes("nor")
        parts, joins = [self._part()], set()
        while self._tokens[:1] in (["and"], ["or"], ["nor"], [","]):
            joins.add(self._tokens.pop(0))
            parts.append(self._part())
        joins = joins - {","} or (joins and {"and"})
        if len(joins) > 1 or denies_all != (joins == {"nor"}):
            raise BadArgument("facts.brackets", fact=shown(self._written))
        regions = reduce(and_ if joins == {"and"} else or_, parts)
        if self._takes("only") or only:
            named = [token[1:].lower() for token in start[: len(start) - len(self._tokens)]]
            for event, name in enumerate(self._names):
                regions &= self._all if name in named else ~where_it_happens(event, len(self._names))
        return self._all & ~regions if denies_all else regions

    def _part(self) -> int:
        if self._takes("not"):
            return self._all & ~self._part()
        if self._takes("("):
            regions = self._group()
            if not self._takes(")"):
                raise self._unreadable()
        elif self._has_a_name(0):
            regions = where_it_happens(self._names.index(self._tokens.pop(0)[1:].lower()), len(self._names))
        elif self._tokens and self._tokens[0] in _OF_ALL:
            word = self._tokens.pop(0)
            wanted = {len(self._names)} if word == "all" else _OF_ALL[word]
            regions = sum(
                (sum(each) in wanted) << place for place, each in enumerate(regions_of(len(self._names)))
            )
        else:
            raise self._unreadable()
        return self._all & ~regions if self._takes("′") else regions

    def _has_a_name(self, place: int) -> bool:
        return len(self._tokens) > place and self._tokens[place].startswith('"')

    def _takes(self, token: str) -> bool:
        return self._tokens[:1] == [token] and bool(self._tokens.pop(0))

    def _unreadable(self) -> BadArgument:
        return BadArgument("facts.unreadable", fact=shown(self._written))
