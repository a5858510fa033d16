"""Short names for variants that were given none: each says only what sets it apart from the others."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tiles_widget.engine.ring import Board, board_parts
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.support.errors import shown
from tiles_widget.text import say

from .captions import line_up, line_up_in_words, rules_caption, settings_in_words, told_apart
from .variants import Variant


def as_given(variant: Any, lang: str | None) -> str:
    """A variant that could not be played, and so may hold anything."""
    if isinstance(variant, Rules):
        return rules_caption(variant, lang)
    if isinstance(variant, Board):
        return settings_in_words(board_parts(variant), lang)
    if isinstance(variant, Mapping):
        written = {name: repr(v) if isinstance(v, Rules | Board) else shown(v) for name, v in variant.items()}
        return ", ".join(f"{name}={value}" for name, value in written.items())
    return line_up_in_words(variant, lang)


class Contrast:
    """What differs among some variants, and what they share. Their bots and rules have been checked."""

    def __init__(self, variants: Sequence[Variant], lang: str | None) -> None:
        self._lang = lang
        # Beside boards that have no name, one that has is compared part by part.
        self._boards_in_parts = any(isinstance(variant.rules.board, Board) for variant in variants)
        self._defaults = self._settings(Rules())
        first, *others = variants
        self._first = self._settings(first.rules)
        self._differing = {
            name
            for other in others
            for name, value in self._settings(other.rules).items()
            if value != self._first[name]
        }
        self._bots_differ = len({line_up(variant.players) for variant in variants}) > 1
        self._rounds_differ = any(other.rounds != first.rounds for other in others)

    def labels(self, variants: Iterable[Variant]) -> list[str]:
        return told_apart([self._label(variant) for variant in variants])

    def shared_rules(self) -> str:
        """What the labels leave out, for a title. Rules that do not differ at all need no such words."""
        if not self._differing:
            return ""
        shared = {name: value for name, value in self._first.items() if name not in self._differing}
        return settings_in_words(self._unusual(shared), self._lang)

    def _label(self, variant: Variant) -> str:
        parts = []
        if self._bots_differ or not (self._differing or self._rounds_differ):
            parts.append(line_up_in_words(variant.players, self._lang))
        if self._rounds_differ:
            parts.append(settings_in_words({"rounds": variant.rounds}, self._lang))
        if self._differing:
            parts.append(self._rules_label(variant.rules))
        return " · ".join(parts)

    def _rules_label(self, rules: Rules) -> str:
        if not self._unusual(self._settings(rules)):
            return say("simulation.default_rules", self._lang)
        own = {name: value for name, value in self._settings(rules).items() if name in self._differing}
        unusual = self._unusual(own)
        if isinstance(rules.board, str) and self._boards_in_parts:
            unusual = {name: value for name, value in rules.changes.items() if name in (*own, "board")}
        if rules.ring.yellow == Board(rules.ring.length).yellow:  # the usual pattern goes without saying
            unusual.pop("yellow", None)
        return settings_in_words(unusual or own, self._lang)

    def _settings(self, rules: Rules) -> dict[str, Any]:
        options = {name: getattr(rules, name) for name in OPTIONS}
        if not self._boards_in_parts:
            return options
        del options["board"]
        return board_parts(rules.ring) | options

    def _unusual(self, settings: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in settings.items() if value != self._defaults[name]}
