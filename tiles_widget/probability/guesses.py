"""Read a student's answer, mark it, and recognise the usual slips."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import prod
from operator import mul
from typing import NamedTuple

from tiles_widget.engine.observation import observe
from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.support.languages import checked_language

from .answers import Question
from .expressions import Event, Quantity

MAX_GUESS_LENGTH = 40
_RATIO = re.compile(r"(.+?)\s*(?:/|÷|out of|in every|in|em cada|a cada|em|de)\s*(.+)")
_DECIMAL = re.compile(r"([-+]?)([0-9]*)(?:[.,]([0-9]+))?")
_MIXED = re.compile(r"(-?)([0-9]+)\s+(?:and |e )?([0-9]{1,2})\s*/\s*([0-9]+)")
_DOTS = re.compile(r"(?<=[0-9])\s*(?:\.{2,}|…)(?=\s*%?$)")
_TOLERANCE = Fraction(1, 20)


class Guess(NamedTuple):
    """`places` is how many decimal places it was given to, or None for a ratio, which claims to be exact."""

    value: Fraction
    places: int | None
    goes_on: bool = False  # it ended in dots

    def cuts(self, target: Fraction) -> bool:
        """Whether this is the first digits of `target`, with the rest dropped."""
        if self.places is None or self.value * target <= 0:
            return False
        return 0 <= abs(target) - abs(self.value) < Fraction(1, 10**self.places)

    def rounds(self, target: Fraction) -> bool:
        """Whether this is `target`, rounded to however few digits."""
        if self.places is None:
            return self.value == target
        nearest = abs(self.value - target) <= Fraction(1, 2 * 10**self.places)
        return nearest or (self.cuts(target) and (self.goes_on or self._digits >= 3))

    def matches(self, target: Fraction) -> bool:
        """Whether this is `target`, or a sensible rounding: 0.17 for 1/6, but not 0.2, nor 100% for 99.9%."""
        if self.value == target:
            return True
        if not self.rounds(target) or self.value in (0, 1):
            return False
        precise = (self.places or 0) >= (2 if abs(target) < 1 else 1) or self._digits >= 3
        return precise and abs(self.value - target) <= abs(target) * _TOLERANCE

    @property
    def _digits(self) -> int:
        return len(str(int(abs(self.value) * 10 ** (self.places or 0))))


def read_guess(typed: str, lang: str | None, probability: bool) -> Guess:
    """
    >>> {read_guess(typed, "en", True).value for typed in ("1/4", "0,25", "25 %", "1 in 4", "1 em 4")}
    {Fraction(1, 4)}
    """
    words = typed.strip().lower().replace("−", "-")
    unreadable = BadArgument(f"predict.unreadable_{'p' if probability else 'number'}", value=shown(typed))
    if len(words) > MAX_GUESS_LENGTH:
        raise unreadable
    words = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), words)
    words, dots = _DOTS.subn("", words.replace("\N{FRACTION SLASH}", "/").replace("- ", "-").strip())
    guess: Guess | None
    if (mixed := _MIXED.fullmatch(words)) and int(mixed[3]) < int(mixed[4]):
        size = int(mixed[2]) + Fraction(int(mixed[3]), int(mixed[4]))
        guess = Guess(-size if mixed[1] else size, None)
    elif ratio := _RATIO.fullmatch(words):
        top, bottom = (_decimal(part, lang, thousands=True) for part in ratio.groups())
        guess = Guess(top.value / bottom.value, None) if top and bottom and bottom.value else None
    elif words.endswith("%"):
        guess = _decimal(words[:-1].strip(), lang, thousands=False)
        guess = guess and Guess(guess.value / 100, (guess.places or 0) + 2)
    else:
        guess = _decimal(words, lang, thousands=not probability)
    if guess is None:
        raise unreadable
    if probability and not 0 <= guess.value <= 1:
        raise BadArgument("predict.range", value=shown(typed))
    return guess._replace(goes_on=bool(dots))


def _decimal(words: str, lang: str | None, thousands: bool) -> Guess | None:
    """Either mark is a decimal point, unless it groups thousands in the way of the language."""
    group, point = ".," if checked_language(lang) == "pt-BR" else ",."
    if thousands and re.fullmatch(rf"-?[1-9][0-9]{{0,2}}([{group} ][0-9]{{3}})+([{point}][0-9]+)?", words):
        words = words.replace(group, "").replace(" ", "")
    if not (found := _DECIMAL.fullmatch(words)) or not (found[2] or found[3]):
        return None
    sign, units, decimals = found.groups("")
    return Guess(Fraction(int(sign + units + decimals), 10 ** len(decimals)), len(decimals))


def slip_of(guess: Guess, exact: Fraction, question: Question | None) -> str | None:
    """The name of the known slip that gives a wrong guess, if there is one."""
    for name, value in _slips(question) if question else ():
        if value != exact and guess.matches(value):
            return name
    if guess.value in (0, 1):
        return None
    return "rough" if guess.rounds(exact) else "cut_short" if guess.cuts(exact) else None


def _slips(question: Question) -> Iterator[tuple[str, Fraction]]:
    setting, event, kind = question
    bare, seen = setting._replace(conditions=()), setting.observation
    forgetful = bare._replace(observation=observe(seen, (), seen.lang, 0))
    others = {"ignored_condition": Question(bare, event, kind)}
    if setting.conditions and kind == "p":
        news = reduce(mul, setting.conditions)
        others = {"reversed": Question(bare._replace(conditions=(event,)), news, "mean")} | others
        others["joint"] = Question(bare, event * news, "mean")
    if not setting.die:
        others["ignored_evidence"] = Question(forgetful, event, kind)
        # With a host or a witness, the die's answer is a coincidence that no student was thinking of.
        if all(isinstance(news, Event) for news in setting.conditions):
            others["die"] = Question(setting._replace(die=True), event, kind)
    elif kind == "p":
        others["gambler"] = Question(setting._replace(die=False), event)
    for name, other in others.items():
        with suppress(Exception):  # that slip gives no number, or takes a user's function out of its range
            yield name, other.answer()
    if kind == "p" and event.op in ("&", "|"):
        with suppress(Exception):
            chances = [Question(setting, part).answer() for part in _joined(event, event.op)]
            product, total = Fraction(prod(chances)), Fraction(sum(chances))
            yield ("independent", product) if event.op == "&" else ("overlap", total)
    if kind == "p":
        yield "complement", 1 - question.answer()


def _joined(event: Quantity, op: str) -> list[Quantity]:
    return [each for part in event.parts for each in _joined(part, op)] if event.op == op else [event]
