"""An answer as a teacher writes it: a number, a text, or yes or no."""

import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tiles_widget.drawing.mathematics import plain_text, with_backslashes
from tiles_widget.probability.answers import Answer
from tiles_widget.probability.questions.operations import exact
from tiles_widget.support.checks import is_number, plain
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, shown
from tiles_widget.text import LANGUAGES, number, say, section

from .guesses import bare_number
from .numerals import places_of

MAX_TEXT_LENGTH = 200
_SIGNS = str.maketrans("‘’`´“”−–—", "''''\"\"---")

Value = Fraction | bool | str


class Written(NamedTuple):
    """`value` is what it means. `words` are the teacher's, if it was a text, and `places` if a decimal."""

    value: Value
    words: str = ""
    places: int | None = None

    @property
    def spelling(self) -> str:
        """The same text in every language, with no mathematics to set."""
        if isinstance(self.value, Fraction):
            return str(Fraction(self.value))
        return plain_text(self.words) or ("yes" if self.value else "no")

    def label(self, lang: str) -> str:
        if self.words:
            return self.words
        if isinstance(self.value, bool):
            return say("print.yes" if self.value else "print.no", lang)
        if isinstance(self.value, Fraction) and self.places is not None:
            return number(self.value, lang, self.places, trim=False)
        return self.spelling

    def means(self, value: Value) -> bool:
        """Unlike `==`, this does not take True for 1."""
        return isinstance(self.value, bool) == isinstance(value, bool) and self.value == value


def checked_answer(name: str, answer: object, lang: str) -> Written:
    answer = plain(answer)
    if isinstance(answer, Answer | bool):
        return Written(answer)
    if isinstance(answer, str):
        words = checked_words(name, answer, MAX_TEXT_LENGTH)
        return Written(_meaning(plain_text(words), lang), words)
    if is_number(answer):
        with suppress(TilesError):
            value = Fraction(exact(answer))
            return as_decimal(value) if isinstance(answer, float | Decimal) else Written(value)
    raise WrongType("predict.what" if name == "answer" else "predict.what_in", name=name, value=shown(answer))


def checked_words(name: str, words: object, most: int) -> str:
    """A teacher's text on one line. Its formulas are tried now, so that none fails in front of a student."""
    tidied = " ".join(with_backslashes(words).split()) if isinstance(words, str) else ""
    if not tidied or len(tidied) > most or not tidied.isprintable() or not plain_text(tidied):
        raise BadArgument("predict.words", name=name, value=shown(words), most=most)
    return tidied


def _meaning(words: str, lang: str) -> Value:
    if guess := bare_number(words, lang):
        return guess.value
    truth = read_truth(words)
    return folded(words) if truth is None else truth


def as_decimal(value: Fraction) -> Written:
    """A decimal that never ends, such as 1/3 typed in a cell, stays a fraction."""
    return Written(value, places=places_of(value))


def folded(words: str) -> str:
    """A text without what a marker would forgive: case, accents, extra spaces and a final full stop.

    >>> folded("  São   PAULO. ")
    'sao paulo'
    """
    letters = unicodedata.normalize("NFKD", words.translate(_SIGNS).casefold())
    # Only the marks on Latin letters are accents: the stroke of ≠ is a mark too.
    kept = ""
    for letter in letters:
        if not (unicodedata.combining(letter) and "a" <= kept[-1:] <= "z"):
            kept += letter
    kept = " ".join(unicodedata.normalize("NFC", kept).split())
    return kept.rstrip(".。 ") or kept


def same_text(one: str, other: str) -> bool:
    return folded(one).replace(" ", "") == folded(other).replace(" ", "")


def read_truth(typed: str) -> bool | None:
    """Yes or no, in any language. None if it is neither."""
    return _truth_words().get(folded(typed).rstrip("!"))


@cache
def _truth_words() -> dict[str, bool]:
    return {
        folded(word): truth
        for lang in LANGUAGES
        for entry, truth in (("yes_words", True), ("no_words", False))
        for word in section("language", lang)[entry].split(",")
    }
