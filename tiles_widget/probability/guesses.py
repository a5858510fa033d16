"""Read a student's typed answer, and mark it."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import LANGUAGES, section
from tiles_widget.text.numbers import MINUS, separators

from .answers import Question
from .slips import slips

MAX_GUESS_LENGTH = 40
_TOLERANCE = Fraction(1, 20)
_ENOUGH_DIGITS = 3
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_TRAILING_DOTS = re.compile(r"(?<=[0-9])\s*(?:\.{2,}|…)(?=\s*%?$)")


class Guess(NamedTuple):
    """`places` is how many decimal places it was given to, or None for a ratio, which claims to be exact."""

    value: Fraction
    places: int | None
    goes_on: bool = False  # it ended in dots

    def cuts(self, target: Fraction) -> bool:
        """Whether this is the first digits of `target`, with the rest dropped."""
        same_sign = self.value * target > 0
        if self.places is None or not same_sign:
            return False
        return 0 <= abs(target) - abs(self.value) < Fraction(1, 10**self.places)

    def rounds(self, target: Fraction) -> bool:
        """Whether this is `target`, rounded to however few digits."""
        if self.places is None:
            return self.value == target
        if abs(self.value - target) <= Fraction(1, 2 * 10**self.places):
            return True
        return self.cuts(target) and (self.goes_on or self._significant_digits >= _ENOUGH_DIGITS)

    def matches(self, target: Fraction) -> bool:
        """Whether this is `target`, or a sensible rounding: 0.17 for 1/6, but not 0.2, nor 100% for 99.9%."""
        if self.value == target:
            return True
        if not self.rounds(target) or self.value in (0, 1):
            return False
        enough_places = 2 if abs(target) < 1 else 1
        is_precise = (self.places or 0) >= enough_places or self._significant_digits >= _ENOUGH_DIGITS
        return is_precise and abs(self.value - target) <= abs(target) * _TOLERANCE

    @property
    def _significant_digits(self) -> int:
        without_point = int(abs(self.value) * 10 ** (self.places or 0))
        return len(str(without_point))


class _Spellings(NamedTuple):
    """The ways to type a number. A student may use the words and the decimal mark of any language."""

    mixed_number: re.Pattern[str]
    ratio: re.Pattern[str]
    decimal: re.Pattern[str]


@cache
def _spellings() -> _Spellings:
    joins = _any_of(_words_of_every_language("mixed_number_words"))
    over = _any_of({"/", "÷", *_words_of_every_language("ratio_words")})
    point = _any_of({separators(lang).decimal for lang in LANGUAGES})
    return _Spellings(
        mixed_number=re.compile(
            rf"(?P<minus>-?)(?P<units>[0-9]+)\s+(?:{joins} )?(?P<top>[0-9]{{1,2}})\s*/\s*(?P<bottom>[0-9]+)"
        ),
        ratio=re.compile(rf"(?P<top>.+?)\s*{over}\s*(?P<bottom>.+)"),
        decimal=re.compile(rf"(?P<sign>[-+]?)(?P<units>[0-9]*)(?:{point}(?P<decimals>[0-9]+))?"),
    )


def _words_of_every_language(entry: str) -> set[str]:
    return {
        word.strip().lower() for lang in LANGUAGES for word in section("language", lang)[entry].split(",")
    }


def _any_of(spellings: set[str]) -> str:
    """A regular expression that tries the longest first, so that "in every" is not read as "in"."""
    longest_first = sorted(spellings - {""}, key=lambda spelling: (-len(spelling), spelling))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def read_guess(typed: str, lang: str | None, probability: bool) -> Guess:
    """The number that a student typed. A `probability` must be from 0 to 1.

    >>> {read_guess(typed, "en", True).value for typed in ("1/4", "0,25", "25 %", "1 in 4", "1 em 4")}
    {Fraction(1, 4)}
    """
    guess = _read(typed.strip(), lang, probability)
    if guess is None:
        key = "predict.unreadable_p" if probability else "predict.unreadable_number"
        raise BadArgument(key, value=shown(typed))
    if probability and not 0 <= guess.value <= 1:
        raise BadArgument("predict.range", value=shown(typed))
    return guess


def readings(typed: str, lang: str | None, probability: bool) -> list[Guess]:
    """Each number that a student may have meant, the likeliest first."""
    return [read_guess(typed, lang, probability)]


def bare_number(written: str, lang: str | None) -> Guess | None:
    """The number that a text is, if it is a number and nothing more."""
    return _read(written, lang, probability=False)


def _read(typed: str, lang: str | None, probability: bool) -> Guess | None:
    if len(typed) > MAX_GUESS_LENGTH:
        return None
    written, dots = _TRAILING_DOTS.subn("", _in_plain_signs(typed))
    guess = (
        _mixed_number(written)
        or _ratio(written, lang)
        or _percentage(written, lang)
        or _decimal(written, lang, may_have_thousands=not probability)
    )
    return guess._replace(goes_on=dots > 0) if guess else None


def _in_plain_signs(typed: str) -> str:
    """
    >>> _in_plain_signs("− 3¼")
    '-3 1/4'
    """
    written = _FRACTION_SIGN.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), typed.lower())
    return written.replace("\N{FRACTION SLASH}", "/").replace(MINUS, "-").replace("- ", "-").strip()


def _mixed_number(written: str) -> Guess | None:
    found = _spellings().mixed_number.fullmatch(written)
    if not found or int(found["top"]) >= int(found["bottom"]):
        return None
    size = int(found["units"]) + Fraction(int(found["top"]), int(found["bottom"]))
    return Guess(-size if found["minus"] else size, places=None)


def _ratio(written: str, lang: str | None) -> Guess | None:
    found = _spellings().ratio.fullmatch(written)
    if not found:
        return None
    top = _decimal(found["top"], lang, may_have_thousands=True)
    bottom = _decimal(found["bottom"], lang, may_have_thousands=True)
    if top is None or bottom is None or bottom.value == 0:
        return None
    return Guess(top.value / bottom.value, places=None)


def _percentage(written: str, lang: str | None) -> Guess | None:
    if not written.endswith("%"):
        return None
    hundredths = _decimal(written.removesuffix("%").strip(), lang, may_have_thousands=False)
    if hundredths is None:
        return None
    return Guess(hundredths.value / 100, places=(hundredths.places or 0) + 2)


def _decimal(written: str, lang: str | None, may_have_thousands: bool) -> Guess | None:
    """Any language's mark is a decimal point, unless it groups thousands in the way of this language."""
    if may_have_thousands:
        written = _without_thousands_marks(written, lang)
    found = _spellings().decimal.fullmatch(written)
    if not found:
        return None
    decimals = found["decimals"] or ""
    digits = found["units"] + decimals
    if not digits:
        return None
    return Guess(Fraction(int(found["sign"] + digits), 10 ** len(decimals)), places=len(decimals))


def _without_thousands_marks(written: str, lang: str | None) -> str:
    marks = separators(lang)
    gap = _any_of({marks.thousands, " "})
    grouped = rf"-?[1-9][0-9]{{0,2}}({gap}[0-9]{{3}})+({re.escape(marks.decimal)}[0-9]+)?"
    return re.sub(gap, "", written) if re.fullmatch(grouped, written) else written


def slip_of(guess: Guess, exact: Fraction, question: Question | None) -> str | None:
    """The name of the known slip that gives a wrong guess, if there is one."""
    if question is not None:
        for name, value in slips(question):
            if value != exact and guess.matches(value):
                return name
    if guess.value in (0, 1):
        return None
    if guess.rounds(exact):
        return "rough"
    return "cut_short" if guess.cuts(exact) else None
