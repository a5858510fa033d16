"""Every way that a number is written. The separators come from the language's file."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from .catalogue import section

MINUS = "−"
_LONGEST_DENOMINATOR = 10**9
_LONGEST_COMMON_DENOMINATOR = 99_999
_TINY = Fraction(1, 10**9)
_HUGE = 10**40
_MOST_BITS = 14_000
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Separators(NamedTuple):
    decimal: str
    thousands: str
    cell: str


def separators(lang: str | None) -> Separators:
    entries = section("language", lang)
    return Separators(entries["decimal_mark"], entries["thousands_mark"], entries["cell_separator"])


def rounded(value: float | Fraction, places: int) -> Fraction:
    """Halves go away from zero, as in school."""
    return Fraction(_in_last_places(value, places), 10**places)


def _in_last_places(value: float | Fraction, places: int) -> int:
    size = int(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    return -size if value < 0 else size


def number(
    value: float | Fraction,
    lang: str | None = None,
    places: int = 0,
    *,
    trim: bool = True,
    grouped: bool = True,
    minus: str = "-",
) -> str:
    """A rounded decimal. `trim` drops its last zeros, and `grouped` marks its thousands.

    >>> number(40320), number(40320, "pt-BR"), number(Fraction(1, 8), "pt-BR", 2)
    ('40,320', '40.320', '0,13')
    """
    marks, nearest = separators(lang), _in_last_places(value, places)
    units, part = divmod(abs(nearest), 10**places)
    written = f"{units:,}".replace(",", marks.thousands) if grouped else str(units)
    decimals = f"{part:0{places}}" if places else ""
    if trim:
        decimals = decimals.rstrip("0")
    if decimals:
        written += marks.decimal + decimals
    return minus + written if nearest < 0 else written


def signed(value: float | Fraction, lang: str | None, places: int) -> str:
    """A change, with its sign unless it rounds to nothing.

    >>> signed(1.25, "en", 1), signed(-2, "pt-BR", 1), signed(-0.01, "en", 1)
    ('+1.3', '−2,0', '0.0')
    """
    written = number(value, lang, places, trim=False, minus=MINUS)
    return f"+{written}" if rounded(value, places) > 0 else written


def spreadsheet_number(value: float | Fraction, lang: str | None) -> str:
    """A decimal that Excel reads as a number in that language."""
    return number(value, lang, 6, grouped=False)


def expected_turns(turns: float, lang: str | None) -> str:
    return number(turns, lang, 2, trim=False) if turns < math.inf else "∞"


def _looks_sure(chance: float | Fraction, places: int) -> bool:
    """Whether a percentage would round to 0 or 100 and is neither."""
    return 0 < chance < 1 and rounded(Fraction(chance) * 100, places) in (0, 100)


def percent(chance: float | Fraction, lang: str | None = None, places: int = 1) -> str:
    """A percentage that never rounds the unlikely to 0% or the likely to 100%.

    >>> percent(Fraction(1, 6), "pt-BR"), percent(Fraction(1, 9999)), percent(1)
    ('16,7%', '<0.1%', '100%')
    """
    return f"{_hundredths(chance, lang, places)}%"


def _hundredths(chance: float | Fraction, lang: str | None, places: int) -> str:
    if not _looks_sure(chance, places):
        return number(Fraction(chance) * 100, lang, places)
    least = Fraction(1, 10**places)
    return f"<{number(least, lang, places)}" if chance < 0.5 else f">{number(100 - least, lang, places)}"


def _column_hundredths(chance: float, lang: str | None) -> str:
    if 0.001 <= chance <= 0.999:
        return number(chance * 100, lang, 1, trim=False)
    return _hundredths(chance, lang, 1)


def column_percent(chance: float, lang: str | None) -> str:
    """A percentage that keeps its decimal, so that a column of them lines up."""
    return f"{_column_hundredths(chance, lang)}%"


def percent_range(low: float, high: float, lang: str | None) -> str:
    """
    >>> percent_range(0.48, 0.525, "en"), percent_range(0.0001, 1, "en")
    ('48.0–52.5%', '<0.1–100%')
    """
    return f"{_column_hundredths(low, lang)}–{_column_hundredths(high, lang)}%"


def fraction(chance: Fraction, lang: str | None = None, largest: int = 999) -> str:
    """A fraction, or a percentage marked as rounded where the denominator is too long to read.

    >>> fraction(Fraction(9, 40)), fraction(Fraction(1234, 10001))
    ('9/40', '≈12.3%')
    """
    if chance.denominator <= largest:
        return str(Fraction(chance))
    return percent(chance, lang) if _looks_sure(chance, 1) else f"≈{percent(chance, lang)}"


def spelt(value: int | Fraction) -> str:
    """A fraction in full. Python will not write one with thousands of digits, so that is cut to 30."""
    if max(abs(value.numerator), value.denominator).bit_length() < _MOST_BITS:
        return str(Fraction(value))
    return str(_significant(value, 30))


def _significant(value: int | Fraction, digits: int) -> Decimal:
    return Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator)


def scientific(value: Fraction, lang: str | None) -> str:
    """
    >>> scientific(Fraction(1, 2**100), "pt-BR")
    '7,89 × 10⁻³¹'
    """
    near = _significant(value, 3)
    digits = number(Fraction(near.scaleb(-near.adjusted())), lang, 2)
    return f"{digits} × 10{raised(near.adjusted())}"


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def is_brief(value: int | Fraction) -> bool:
    return value.denominator <= _LONGEST_DENOMINATOR and abs(value.numerator) < _HUGE


def brief(value: int | Fraction, lang: str | None) -> str:
    """A fraction, or four digits where that is too long to read.

    >>> brief(Fraction(1, 75), "en"), brief(Fraction(5, 6) ** 20, "en"), brief(1 - Fraction(1, 6**20), "en")
    ('1/75', '0.02608', '(1 − 2.74 × 10⁻¹⁶)')
    """
    if is_brief(value):
        return str(Fraction(value))
    value = Fraction(value)
    if not _TINY <= abs(value) < _HUGE // _LONGEST_DENOMINATOR:
        return scientific(value, lang)
    if 1 - _TINY < value < 1:
        return f"(1 {MINUS} {scientific(1 - value, lang)})"
    size = min(value, 1 - value) if 0.99 < value < 1 else abs(value)
    return number(value, lang, max(2, 3 - _significant(size, 4).adjusted()))


def equals(value: int | Fraction, lang: str | None) -> str:
    """The end of a sum, with the sign that suits it."""
    return f"{'=' if is_brief(value) else '≈'} {brief(value, lang)}"


def fraction_or_percent(chance: Fraction, lang: str | None, as_percent: bool) -> str:
    return percent(chance, lang) if as_percent else fraction(chance, lang)


def fraction_and_percent(chance: Fraction, lang: str | None, largest: int = 999) -> str:
    """
    >>> fraction_and_percent(Fraction(1, 4), "en"), fraction_and_percent(Fraction(1234, 10001), "en")
    ('1/4 (25%)', '≈12.3%')
    """
    if chance.denominator > largest:
        return fraction(chance, lang, largest)
    return f"{Fraction(chance)} ({percent(chance, lang)})"


def fraction_among(chance: Fraction, others: Iterable[Fraction], lang: str | None) -> str:
    """Over the denominator that all share, so that chances can be compared and visibly add up."""
    common = math.lcm(*(other.denominator for other in others))
    if chance and 1 < common <= _LONGEST_COMMON_DENOMINATOR:
        return f"{chance * common}/{common}"
    return fraction(chance, lang, _LONGEST_COMMON_DENOMINATOR)


def bar_caption(chance: Fraction, others: Iterable[Fraction], lang: str | None) -> str:
    """
    >>> bar_caption(Fraction(1, 3), [Fraction(1, 6)], "en")
    '2/6 ≈ 33.3%'
    """
    written = fraction_among(chance, others, lang)
    if chance.denominator > _LONGEST_COMMON_DENOMINATOR:
        return written
    sign = "=" if 1000 % chance.denominator == 0 else "≈"
    return f"{written} {sign} {percent(chance, lang)}"


def all_forms(value: Fraction, lang: str | None, probability: bool = True) -> str:
    """A value in the forms that a class uses, with ≈ wherever one is rounded.

    >>> all_forms(Fraction(1, 75), "pt-BR"), all_forms(Fraction(7, 2), "en", probability=False)
    ('1/75 ≈ 0,0133 ≈ 1,33%', '7/2 = 3.5')
    """
    if abs(value) >= _HUGE:
        return equals(value, lang)
    if value.denominator == 1:
        return f"{value} = {percent(value, lang)}" if probability else number(value, lang)
    # Enough places that the unlikely keeps its digits, and the likely does not round to 1.
    size = min(value, 1 - value) if probability else abs(value)
    if 0 < size < _TINY:
        is_one_in_so_many = value.numerator == 1 and value.denominator < 10**15
        return (
            f"{value} ≈ {brief(value, lang)}" if is_one_in_so_many else f"≈ {brief(value, lang).strip('()')}"
        )
    places = next((places for places in range(3, 12) if size * 10**places >= 100), 12)
    if rounded(value, places + 1) == value:
        places += 1
    forms = [number(value, lang, places)]
    if probability:
        forms.append(percent(value, lang, places - 2))
    is_exact = rounded(value, places) == value
    joined = (" = " if is_exact else " ≈ ").join(forms)
    if value.denominator > _LONGEST_DENOMINATOR:
        return joined if is_exact else f"≈ {joined}"
    return f"{Fraction(value)} {'=' if is_exact else '≈'} {joined}"
