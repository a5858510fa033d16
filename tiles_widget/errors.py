"""The errors that the package raises, and the argument checks that most of them come from."""

import difflib
import operator
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from .text import Phrase

Choice = TypeVar("Choice", bound=str)


class TilesError(ValueError, Phrase):
    """Something was asked that cannot be done. Nothing has changed."""

    def __init__(self, key: str, /, **fields: Any) -> None:
        Phrase.__init__(self, key, **fields)
        ValueError.__init__(self, self.text())

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.key, **self.fields), ()


class BadArgument(TilesError):
    """An argument is outside what is allowed."""


class WrongType(BadArgument, TypeError):
    """An argument is the wrong kind of thing."""


class IllegalAction(TilesError):
    """The rules do not allow this action now."""


class BadFile(TilesError):
    """A file is not a saved game that can be opened."""


class CodeError(TilesError):
    """A bot or a house rule raised an error or broke the rules."""


def shown(value: Any) -> str:
    """A value as quoted in a message, cut short if it is long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print a whole number of thousands of digits
        return "…"


def whole(name: str, value: Any, low: int, high: int) -> int:
    """`value`, which must be a whole number from `low` to `high`."""
    fields = {"name": name, "value": shown(value), "low": low, "high": high}
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise WrongType("errors.whole", **fields)
    if not low <= operator.index(value) <= high:
        raise BadArgument("errors.whole", **fields)
    return operator.index(value)


def one_of(name: str, value: Any, choices: Sequence[Choice]) -> Choice:
    """`value`, which must be one of `choices`. A near miss is told what was probably meant."""
    if isinstance(value, str) and value in choices:
        return choices[choices.index(value)]
    fields = {"name": name, "value": shown(value), "choices": ", ".join(map(repr, choices))}
    if guess := closest(value, choices):
        raise BadArgument("errors.choice_guess", guess=repr(guess), **fields)
    raise BadArgument("errors.choice", **fields)


def closest(value: Any, choices: Iterable[str]) -> str | None:
    matches = (
        difflib.get_close_matches(value.lower()[:50], list(choices), 1) if isinstance(value, str) else []
    )
    return matches[0] if matches else None


def listed(name: str, value: Any, low: int, high: int) -> list[Any]:
    """The items of `value`, of which there must be from `low` to `high`. An endless one is refused too."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise WrongType("errors.list", name=name, value=shown(value))
    items = [item for _, item in zip(range(high + 1), value, strict=False)]
    if not low <= len(items) <= high:
        raise BadArgument("errors.length", name=name, value=shown(value), low=low, high=high)
    return items
