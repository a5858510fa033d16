"""What the declarations in `Rules` say about each option: its default, its choices and its name in words."""

from dataclasses import dataclass, fields
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from tiles_widget.support.checks import one_of, whole, yes_or_no
from tiles_widget.support.errors import as_typed
from tiles_widget.text import has_entry, say


@dataclass(frozen=True, repr=False)
class Between:
    """The limits of a count, both included."""

    low: int
    high: int

    def __repr__(self) -> str:
        return f"{self.low} to {self.high}"


@dataclass(frozen=True)
class Option:
    """A *simple* option is one of a few `words`, or a count `between` limits. `Rules` checks the others."""

    name: str
    default: Any
    words: tuple[str | bool | None, ...] = ()
    between: Between | None = None

    @property
    def choices(self) -> tuple[Any, ...]:
        """Every value of a simple option, and none of any other."""
        counts = range(self.between.low, self.between.high + 1) if self.between else ()
        return (*counts, *self.words)

    def checked(self, value: Any) -> Any:
        if self.between:
            never = value is None and None in self.words
            return None if never else whole(self.name, value, self.between.low, self.between.high)
        if self.words == (False, True):
            return yes_or_no(self.name, value)
        return one_of(self.name, value, self.words) if self.words else value

    def label(self, lang: str | None) -> str:
        """What it is called for a reader, or else as it is typed."""
        return say(f"rules.{self.name}", lang) if has_entry(f"rules.{self.name}") else self.name

    def value_label(self, value: Any, lang: str | None) -> str:
        if value is None:
            return say("rules.is_never" if self.between else "rules.is_none", lang)
        if isinstance(value, bool):
            return say("events.yes" if value else "events.no", lang)
        if isinstance(value, str):
            return say(f"rules.is_{value}", lang) if has_entry(f"rules.is_{value}") else value
        return as_typed(value)


def declared_in(rules_class: type) -> dict[str, Option]:
    return {field.name: _option(field.name, field.default, field.type) for field in fields(rules_class)}


def _option(name: str, default: Any, annotation: Any) -> Option:
    if annotation is bool:
        return Option(name, default, words=(False, True))
    if get_origin(annotation) is Literal:
        return Option(name, default, words=get_args(annotation))
    if get_origin(annotation) is Annotated:
        kind, between = get_args(annotation)
        return Option(name, default, (None,) if NoneType in get_args(kind) else (), between)
    return Option(name, default)
