"""The errors that the package raises, and how they quote what caused them."""

import difflib
import os
import reprlib
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from tiles_widget.text import Phrase, say

# This package, Python's own library and the installed ones.
_NOT_THE_USERS = (
    f"{Path(__file__).parents[1]}{os.sep}",
    "<frozen",
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
)
_MOST_LINES = 8


class TilesError(ValueError, Phrase):
    """Something was asked that cannot be done. The message says why, and nothing has changed.

    It is a `ValueError`. The package raises it; you only need it to catch one.

    Args:
        key: The entry of the catalogue that words it.
        **fields: What that entry fills in.

    Example:
        >>> try:
        ...     tw.Game().redo()
        ... except tw.TilesError as error:
        ...     print(error)
        There is nothing to redo: the game is at its last step.
    """

    def __init__(self, key: str, /, **fields: Any) -> None:
        Phrase.__init__(self, key, **fields)
        ValueError.__init__(self, self.text())

    def text(self, lang: str | None = None) -> str:
        """The message in any language.

        Args:
            lang: "en" or "pt-BR". Left out, it is the one chosen with `set_language`.

        Returns:
            The message.

        Example:
            >>> try:
            ...     tw.Game().undo()
            ... except tw.TilesError as error:
            ...     print(error.text("en"))
            There is nothing to undo: the game is at its start.
        """
        return Phrase.text(self, lang)

    @property
    def _render_traceback_(self) -> Callable[[], list[str]]:
        """A notebook shows the sentence alone. If a user's own code failed, its lines come first."""
        cause = self.__cause__ if isinstance(self, CodeError) else None
        return lambda: [*own_lines(cause), str(self)]

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.key, **self.fields), ()


class BadArgument(TilesError):
    """An argument is outside what is allowed."""


class WrongType(BadArgument, TypeError):
    """An argument is the wrong kind of thing."""


class OutOfReach(BadArgument):
    """A question has an answer, but it cannot be counted exactly. An experiment can still try it."""


class IllegalAction(TilesError):
    """The rules do not allow this action now."""


class BadFile(TilesError):
    """A file is not a saved game that can be opened."""


class CodeError(TilesError):
    """A bot or a house rule raised an error or broke the rules."""


class Stopped(KeyboardInterrupt):
    """Stop was pressed before there was anything to show. Raise it from the interrupt itself."""

    def _render_traceback_(self) -> list[str]:
        return [*own_lines(self.__cause__), str(self)]


def own_lines(error: BaseException | None, lang: str | None = None) -> list[str]:
    """List the lines of a user's own code in a traceback. A cell's file name would mean nothing to them."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    return [
        say("errors.own_line", lang, name=frame.name, line=frame.lineno, code=frame.line or "…")
        for frame in frames
        if not frame.filename.startswith(_NOT_THE_USERS)
    ][-_MOST_LINES:]


def shown(value: Any) -> str:
    """A value as quoted in a message, cut short if it is long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print a whole number of thousands of digits
        return "…"


def code_name(code: object) -> str:
    """What a bot or a house rule is called in messages and in saved games."""
    return str(getattr(code, "__name__", type(code).__name__))


def as_typed(value: object) -> str:
    """A setting as it would be typed in a cell, where a function goes by its name."""
    return code_name(value) if callable(value) else repr(value)


def cause_of(error: Exception) -> Phrase | str:
    """What went wrong in a user's own code, as a field for a message of ours."""
    if isinstance(error, TilesError):
        return error
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, AttributeError) and (guess := closest(error.name, _public_names(error.obj))):
        return Phrase("errors.did_you_mean", cause=f"{cause}.", guess=guess)
    return cause


def _public_names(thing: object) -> list[str]:
    return [name for name in dir(thing) if not name.startswith("_")]


def closest(value: Any, choices: Iterable[str]) -> str | None:
    """What a misspelt text may have meant."""
    if not isinstance(value, str):
        return None
    matches = difflib.get_close_matches(value.lower()[:50], list(choices), 1)
    return matches[0] if matches else None
