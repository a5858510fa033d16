"""Choosing a language."""

from tiles_widget.text import LANGUAGES, catalogue

from .errors import BadArgument, shown


def set_language(lang: str) -> None:
    """Choose the language of every board, picture and error that is given no `lang` of its own.

    Args:
        lang: "en" for English, or "pt-BR" for Brazilian Portuguese.

    Example:
        >>> tw.set_language("pt-BR")
        >>> tw.Game().names
        ('Jogador 1', 'Jogador 2')
        >>> tw.set_language("en")
    """
    catalogue.set_default(checked_language(lang))


def checked_language(lang: object) -> str:
    """The catalogue's own spelling of a language. None stands for the default one."""
    if known := catalogue.find_language(lang):
        return known
    raise BadArgument(
        "errors.choice", name="lang", value=shown(lang), choices=", ".join(map(repr, LANGUAGES))
    )


def optional_language(lang: object) -> str | None:
    """As `checked_language`, but None stays None, to follow `set_language` later on."""
    return None if lang is None or lang == "" else checked_language(lang)
