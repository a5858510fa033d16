"""The catalogue: every sentence the package shows, in English and Brazilian Portuguese.

The key `board.took` is the entry `took` in `board.toml`, where both languages stand side by side.
`{count:cap|caps}` picks the singular or the plural. The Portuguese is model-made.
"""

import string
import tomllib
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "pt-BR")
_default = "en"


class Phrase:
    """A catalogue entry whose language is chosen when it is shown."""

    def __init__(self, key: str, /, **fields: Any) -> None:
        self.key, self.fields = key, fields

    def text(self, lang: str | None = None) -> str:
        return say(self.key, lang, **self.fields)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return one if value in (1, "1") else many
        return format(value, format_spec)


def set_language(lang: str) -> None:
    """Choose the language of everything that is given no `lang=`: "en" or "pt-BR"."""
    global _default
    _default = language(lang)


def language(lang: str | None) -> str:
    """The catalogue's own spelling of a language; None stands for the default one."""
    if lang is None:
        return _default
    for known in LANGUAGES:
        if isinstance(lang, str) and lang.lower().replace("_", "-") in (known.lower(), known[:2]):
            return known
    from ..errors import BadArgument  # errors are written with this module

    raise BadArgument("errors.choice", name="lang", value=repr(lang), choices=", ".join(map(repr, LANGUAGES)))


@cache
def section(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def say(key: str, lang: str | None = None, /, **fields: Any) -> str:
    """One entry, filled in. Fields are never read as templates, so users' text stays as typed.

    >>> say("errors.or", "pt-BR", first="A", second="B")
    'A ou B'
    """
    name, entry = key.split(".", 1)
    filled = {
        field: value.text(lang) if isinstance(value, Phrase) else value for field, value in fields.items()
    }
    return _Formatter().vformat(section(name)[entry][language(lang)], (), filled)


def number(value: float | Fraction, lang: str | None = None, places: int = 0, *, trim: bool = True) -> str:
    """A number with the language's separators, rounded half up as in school.

    >>> number(40320), number(40320, "pt-BR"), number(Fraction(1, 8), "pt-BR", 2)
    ('40,320', '40.320', '0,13')
    """
    rounded = int(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    whole, part = divmod(rounded, 10**places)
    decimals = f"{part:0{places}}" if places else ""
    decimals = decimals.rstrip("0") if trim else decimals
    written = f"{'-' if value < 0 and rounded else ''}{whole:,}{'.' if decimals else ''}{decimals}"
    return written.translate(str.maketrans(",.", ".,")) if language(lang) == "pt-BR" else written


def percent(chance: float | Fraction, lang: str | None = None, places: int = 1) -> str:
    """A percentage that never rounds the unlikely to 0% or the likely to 100%.

    >>> percent(Fraction(1, 6), "pt-BR"), percent(Fraction(1, 9999)), percent(1)
    ('16,7%', '<0.1%', '100%')
    """
    exact, least = Fraction(chance) * 100, Fraction(1, 10**places)
    if 0 < exact < least / 2:
        return f"<{number(least, lang, places)}%"
    if 100 - least / 2 <= exact < 100:
        return f">{number(100 - least, lang, places)}%"
    return f"{number(exact, lang, places)}%"


def fraction(chance: Fraction, lang: str | None = None, largest: int = 999) -> str:
    """A fraction, or a percentage marked as rounded where the denominator is too long to read.

    >>> fraction(Fraction(9, 40)), fraction(Fraction(1234, 10001))
    ('9/40', '≈12.3%')
    """
    if chance.denominator <= largest:
        return str(Fraction(chance))
    rounded = percent(chance, lang)
    return rounded if rounded[0] in "<>" else f"≈{rounded}"
