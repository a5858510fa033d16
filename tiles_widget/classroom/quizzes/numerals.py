"""One number as people and calculators write it, and when it counts as another number rounded."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tiles_widget.text import LANGUAGES, section
from tiles_widget.text.numbers import Separators, separators

_TOLERANCE = Fraction(1, 20)
_ENOUGH_DIGITS = 3
_LONG_ODDS = 100
_MOST_PLACES = 20
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_SMALL_FRACTION = re.compile("[⁰¹²³⁴-⁹]+[/⁄][₀-₉]+")
_RAISED = re.compile("[⁻⁺]?[⁰¹²³⁴-⁹]+")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_SIGNS = str.maketrans("⁄∕⌟┘−‐‑‒–—×·⋅∙。٫٪’≅≃~∼", "////------****..%'≈≈≈≈")
_TRAILING_DOTS = re.compile(r"(?<=[0-9])\s*\.{2,}(?=\s*%?$)")
_POWER_OF_TEN = re.compile(r"(?P<digits>.+?)\s*(?:e|[x*]\s*10\s*\^\s*)\(?(?P<power>[-+]?0?[0-9]{1,2})\)?")
_REPEATING = re.compile(r"(?P<start>.*[.,][0-9]*)\((?P<period>[0-9]+)\)")
_OVERLINED = re.compile("(?:[0-9][\u0304\u0305])+")


class Guess(NamedTuple):
    """`places` is how many decimal places it was given to, or None for a ratio, which claims to be exact."""

    value: Fraction
    places: int | None
    goes_on: bool = False  # it ended in dots
    is_percentage: bool = False
    is_calculation: bool = False

    def cuts(self, target: Fraction) -> bool:
        """Whether this is the first digits of `target`, with the rest dropped."""
        same_sign = self.value * target > 0
        if self.places is None or not same_sign:
            return False
        return 0 <= abs(target) - abs(self.value) < Fraction(1, 10**self.places)

    def rounds(self, target: Fraction) -> bool:
        """Whether this is `target`, rounded to however few digits."""
        if self.places is None:
            return self.value == target or self._is_one_in_about(target)
        if abs(self.value - target) <= Fraction(1, 2 * 10**self.places):
            return True
        return self.cuts(target) and (self.goes_on or self._significant_digits >= _ENOUGH_DIGITS)

    def matches(self, target: Fraction) -> bool:
        """Whether this is `target`, or a sensible rounding: 0.17 for 1/6, but not 0.2, nor 100% for 99.9%."""
        if self.value == target or self._is_one_in_about(target):
            return True
        if not self.rounds(target) or self.claims_certainty(target):
            return False
        enough_places = 2 if abs(target) < 1 else 1
        is_precise = (self.places or 0) >= enough_places or self._significant_digits >= _ENOUGH_DIGITS
        return is_precise and abs(self.value - target) <= abs(target) * _TOLERANCE

    def _is_one_in_about(self, target: Fraction) -> bool:
        """Long odds are quoted as "1 in 2332", and longer ones in round figures too, as "1 in 2300"."""
        odds = self.value.denominator
        if self.places is not None or self.value.numerator != 1 or odds < _LONG_ODDS or target <= 0:
            return False
        zeros = len(str(odds)) - len(str(odds).rstrip("0")) if odds >= 10 * _LONG_ODDS else 0
        return round(1 / target, -zeros) == odds and abs(self.value - target) <= target * _TOLERANCE

    def claims_certainty(self, target: Fraction) -> bool:
        """Whether it is 0, or is 1 for something that may be a chance. Neither counts as a rounding."""
        return self.value == 0 or (self.value == 1 and target < 1)

    @property
    def _significant_digits(self) -> int:
        without_point = int(abs(self.value) * 10 ** (self.places or 0))
        return len(str(without_point))


def places_of(value: Fraction) -> int | None:
    """How many decimal places it has, or None if it goes on and on."""
    return next((places for places in range(_MOST_PLACES) if 10**places % value.denominator == 0), None)


def spellings(entry: str) -> list[str]:
    """The words under one entry of every language's [language], since a student may use any of them."""
    listed = (word for lang in LANGUAGES for word in section("language", lang)[entry].split(","))
    return [in_plain_signs(word) for word in listed]


def any_of(words: Iterable[str]) -> str:
    """A regular expression that tries the longest first, so that "in every" is not read as "in"."""
    longest_first = sorted(set(words) - {""}, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


class _Forms(NamedTuple):
    mixed_number: re.Pattern[str]
    ratio: re.Pattern[str]
    decimal: re.Pattern[str]
    percent: re.Pattern[str]


@cache
def _forms() -> _Forms:
    joins, over = any_of(spellings("mixed_number_words")), any_of(["/", *spellings("ratio_words")])
    point = any_of(separators(lang).decimal for lang in LANGUAGES)
    return _Forms(
        mixed_number=re.compile(
            rf"(?P<minus>-?)(?P<units>[0-9]+)\s+(?:{joins} )?(?P<top>[0-9]{{1,2}})\s*/\s*(?P<bottom>[0-9]+)"
        ),
        ratio=re.compile(rf"(?P<top>.+?)\s*{over}\s*(?P<bottom>.+)"),
        decimal=re.compile(rf"(?P<sign>[-+]?)(?P<units>[0-9]*)(?:{point}(?P<decimals>[0-9]+))?"),
        percent=re.compile(rf"(?P<hundredths>.+?)\s*{any_of(['%', *spellings('percent_words')])}"),
    )


def in_plain_signs(typed: str) -> str:
    """In lower case, with no accents, and with the digits and signs of an English keyboard.

    >>> in_plain_signs("− 3¼"), in_plain_signs("２,５ × 10⁻¹")
    ('-3 1/4', '2,5 * 10^-1')
    """
    written = _LATEX_FRACTION.sub(r" \1/\2", typed).replace(r"\%", "%").replace("÷", " / ")
    written = _OVERLINED.sub(lambda digits: f"({digits[0][::2]})", written)
    for fraction in (_FRACTION_SIGN, _SMALL_FRACTION):
        written = fraction.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), written)
    written = re.sub(f"({_RAISED.pattern})(?=[0-9])", r"\1 ", written)  # or 6²5 would be 6^25
    written = unicodedata.normalize("NFKD", _RAISED.sub(r"^\g<0>", written)).lower().translate(_SIGNS)
    # The stroke of ≠ comes apart as an accent does, and must not be dropped.
    written = written.replace("\N{COMBINING LONG SOLIDUS OVERLAY}", "#")
    seen = (character for character in written if unicodedata.category(character) not in ("Mn", "Cf"))
    written = "".join(str(unicodedata.decimal(character, character)) for character in seen)
    return " ".join(written.split()).replace("- ", "-")


def read_number(written: str, marks: Separators, has_thousands: bool) -> Guess | None:
    """`written` is in plain signs. Either side of a ratio may have thousands, whatever `has_thousands` is."""
    if written.startswith("(") and written.endswith(")"):
        written = written[1:-1].strip()
    written, dots = _TRAILING_DOTS.subn("", written)
    guess = _percentage(written, marks) or _amount(written, marks, has_thousands)
    return guess._replace(goes_on=dots > 0) if guess else None


def _percentage(written: str, marks: Separators) -> Guess | None:
    found = _forms().percent.fullmatch(written)
    hundredths = _amount(found["hundredths"], marks, has_thousands=False) if found else None
    if hundredths is None:
        return None
    places = None if hundredths.places is None else hundredths.places + 2
    return Guess(hundredths.value / 100, places, is_percentage=True)


def _amount(written: str, marks: Separators, has_thousands: bool) -> Guess | None:
    return (
        _mixed_number(written)
        or _ratio(written, marks)
        or _decimal(written, marks, has_thousands)
        or _scientific(written, marks)
        or _repeating(written, marks)
    )


def _mixed_number(written: str) -> Guess | None:
    found = _forms().mixed_number.fullmatch(written)
    if not found or int(found["top"]) >= int(found["bottom"]):
        return None
    size = int(found["units"]) + Fraction(int(found["top"]), int(found["bottom"]))
    return Guess(-size if found["minus"] else size, places=None)


def _ratio(written: str, marks: Separators) -> Guess | None:
    found = _forms().ratio.fullmatch(written)
    if not found:
        return None
    top, bottom = (_decimal(part, marks, has_thousands=True) for part in found.groups())
    if top is None or bottom is None or bottom.value == 0:
        return None
    return Guess(top.value / bottom.value, places=None)


def _scientific(written: str, marks: Separators) -> Guess | None:
    found = _POWER_OF_TEN.fullmatch(written)
    digits = _decimal(found["digits"], marks, has_thousands=False) if found else None
    if not found or digits is None:
        return None
    power = int(found["power"])
    return Guess(digits.value * Fraction(10) ** power, places=max((digits.places or 0) - power, 0))


def _repeating(written: str, marks: Separators) -> Guess | None:
    """0.1(6) is 1/6 exactly."""
    found = _REPEATING.fullmatch(written)
    once = _decimal(found["start"] + found["period"], marks, has_thousands=False) if found else None
    if not found or once is None:
        return None
    rest = Fraction(int(found["period"]), (10 ** len(found["period"]) - 1) * 10 ** (once.places or 0))
    return Guess(once.value - rest if written.startswith("-") else once.value + rest, places=None)


def _decimal(written: str, marks: Separators, has_thousands: bool) -> Guess | None:
    """Any language's mark is a decimal point, unless it groups thousands in the way of `marks`."""
    if has_thousands:
        written = _without_thousands_marks(written, marks)
    found = _forms().decimal.fullmatch(written)
    if not found:
        return None
    decimals = found["decimals"] or ""
    digits = found["units"] + decimals
    if not digits:
        return None
    return Guess(Fraction(int(found["sign"] + digits), 10 ** len(decimals)), places=len(decimals))


def _without_thousands_marks(written: str, marks: Separators) -> str:
    gap = any_of([marks.thousands, " "])
    grouped = rf"[-+]?[1-9][0-9]{{0,2}}({gap}[0-9]{{3}})+({re.escape(marks.decimal)}[0-9]+)?"
    return re.sub(gap, "", written) if re.fullmatch(grouped, written) else written
