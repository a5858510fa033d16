"""The sentences. Each `.toml` file in this folder is a language, and `en.toml` explains their format."""

import string
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, cast

Words = TypeVar("Words")

ENGLISH = "en"
_FILES = {
    path.name.removesuffix(".toml"): path
    for path in files("tiles_widget.text").iterdir()
    if path.name.endswith(".toml") and not path.name.startswith(".")
}
LANGUAGES = (ENGLISH, *sorted(set(_FILES) - {ENGLISH}))
_default = ENGLISH


class Phrase:
    """A catalogue entry whose language is chosen when it is shown."""

    def __init__(self, key: str, /, **fields: Any) -> None:
        self.key, self.fields = key, fields

    def text(self, lang: str | None = None) -> str:
        return say(self.key, lang, **self.fields)

    def __repr__(self) -> str:
        return self.text()


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return one if value in (1, "1") else many
        return format(value, format_spec)


def set_default(lang: str) -> None:
    global _default
    _default = lang


def find_language(lang: object) -> str | None:
    """The catalogue's own spelling of a language, if it has it. None asks for the default one.

    >>> find_language("pt_br"), find_language("pt"), find_language("Klingon")
    ('pt-BR', 'pt-BR', None)
    """
    if lang is None:
        return _default
    if not isinstance(lang, str):
        return None
    if lang in _FILES:
        return lang
    wanted = lang.lower().replace("_", "-")
    exact = [known for known in LANGUAGES if known.lower() == wanted]
    without_region = [known for known in LANGUAGES if known.partition("-")[0] == wanted]
    return next(iter(exact + without_region), None)


@cache
def _sections(lang: str) -> dict[str, dict[str, str]]:
    # Notepad may have added a byte-order mark.
    own = tomllib.loads(_FILES[lang].read_text(encoding="utf-8-sig"))
    if lang == ENGLISH:
        return own
    return {name: entries | own.get(name, {}) for name, entries in _sections(ENGLISH).items()}


def section(name: str, lang: str | None) -> dict[str, str]:
    """The entries under one heading, in English wherever the language has none. Do not change them."""
    known = lang if lang in _FILES else find_language(lang)
    return _sections(known or ENGLISH)[name]


def has_entry(key: str) -> bool:
    name, entry = key.split(".", 1)
    return entry in section(name, ENGLISH)


def say(key: str, lang: str | None = None, /, **fields: Any) -> str:
    """One entry, filled in. Fields are never read as templates, so users' text stays as typed.

    >>> say("events.or", "pt-BR", first="A", second="{B}")
    'A ou {B}'
    """
    name, entry = key.split(".", 1)
    for field, value in fields.items():
        if isinstance(value, Phrase):
            fields[field] = value.text(lang)
    template = section(name, lang)[entry]
    # Python's own formatting is several times as fast, and serves wherever no plural is chosen.
    return _Formatter().vformat(template, (), fields) if "|" in template else template.format_map(fields)


def words(kind: type[Words], prefix: str, lang: str) -> Words:
    """Fill each field of a `TypedDict` with the entry of that name. Do not change the result.

    >>> from typing import TypedDict
    >>> words(TypedDict("Buttons", {"names": str}), "pool.", "en")
    {'names': 'Names'}
    """
    return cast(Words, _entries(tuple(kind.__annotations__), prefix, lang))


@cache
def _entries(names: tuple[str, ...], prefix: str, lang: str) -> dict[str, str]:
    return {name: say(prefix + name, lang) for name in names}
