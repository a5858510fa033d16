"""A board panel that follows a few events as the class steps through the game."""

import time
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.drawing.axes import line
from tiles_widget.drawing.results.charts import STROKES, timeline_axis, timeline_chart
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.observation import checked_memory
from tiles_widget.game.dealer import Step
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer
from tiles_widget.probability.questions.expressions import Askable, Event, as_event, last_move
from tiles_widget.probability.setting import Setting
from tiles_widget.support.checks import listed
from tiles_widget.support.errors import WrongType, cause_of
from tiles_widget.text import Phrase, percent, say
from tiles_widget.text.numbers import fraction_and_percent

MAX_EVENTS = 6
_MOST_OBSERVERS = 2
_STEPS_SHOWN = 30
_SHORTEST_AXIS = 8
_STEPS_SPOKEN = 6
_SECONDS_FOR_HISTORY = 0.15
_MOST_REMEMBERED = 5000

# An event's chance at each step.
History = dict[int, Fraction]


class _ChanceKey(NamedTuple):
    """A step goes by its identity, which a new line of play does not share."""

    step_id: int
    event_id: int
    memory: int | None


class Watch:
    """`events` may map labels to events. `memories` lists one or two observers; None follows the board."""

    def __init__(
        self, events: Iterable[Askable] | Mapping[str, Askable], memories: Iterable[int | None] | None = None
    ) -> None:
        if isinstance(events, Mapping):
            events = [_event(event).named(label) for label, event in events.items()]
        self.events = tuple(_event(event) for event in listed("events", events, 1, MAX_EVENTS))
        self.memories: tuple[int | None, ...] | None = None
        if memories is not None:
            self.memories = tuple(map(checked_memory, listed("memories", memories, 1, _MOST_OBSERVERS)))
        self._known: dict[_ChanceKey, Fraction] = {}
        self._held_steps: list[Step] = []  # so that no new step is given the id of one that is known

    def check(self, game: Game) -> None:
        """Raise a clear error now if some event cannot be asked of this game."""
        for memory in self.memories or (None,):
            for event in self.events:
                self._chance(game, game.step, event, memory)

    def draw(self, game: Game, memory: int | None, lang: str | None) -> Node:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
            self._held_steps.clear()
        deadline = time.monotonic() + _SECONDS_FOR_HISTORY
        memories = self.memories or (memory,)
        observers = [
            Setting(game.observation(each)).assumes(lang, *self.events, with_memory=True) for each in memories
        ]
        first = _first_step_shown(game)
        span = first, max(game.step, first + _SHORTEST_AXIS)
        rows = []
        for event in self.events:
            try:
                histories = [self._history(game, event, each, deadline) for each in memories]
                rows.append(_row(event.text(lang), histories, observers, span, lang))
            except Exception as error:  # a user's function may fail on any step, and the board must go on
                rows.append(_failure(event.text(lang), error, lang))
        looks_ahead = any(last_move(event.facts) for event in self.events)
        axis = timeline_axis(*span, say("watch.axis_moves" if looks_ahead else "watch.axis", lang))
        return el("div", _legend(observers), *rows, axis, class_="tw-watch", style="line-height:1.25")

    def _history(self, game: Game, event: Event, memory: int | None, deadline: float) -> History:
        """Newest first, so that after a long jump a slow question costs a shorter line, not a late board."""
        chances = {}
        for step in reversed(range(_first_step_shown(game), game.step + 1)):
            is_known = _ChanceKey(id(game.at(step)), id(event), memory) in self._known
            if step < game.step and not is_known and time.monotonic() > deadline:
                break
            chances[step] = self._chance(game, step, event, memory)
        return chances

    def _chance(self, game: Game, step: int, event: Event, memory: int | None) -> Fraction:
        key = _ChanceKey(id(game.at(step)), id(event), memory)
        if key not in self._known:
            self._known[key] = Fraction(game.observation(memory, step=step).belief().p(event))
            self._held_steps.append(game.at(step))
        return self._known[key]


def _event(asked: Askable) -> Event:
    # Taking an answer's event would silently drop its condition, its memory and its way of choosing caps.
    if isinstance(asked, Answer):
        raise WrongType("watch.answer")
    return as_event(asked)


def _first_step_shown(game: Game) -> int:
    return max(game.step - _STEPS_SHOWN, 0)


def _legend(observers: list[str]) -> Node:
    entries = []
    for observer, stroke in zip(observers, STROKES, strict=False):
        sample = line([(0, 6), (26, 6)], stroke)
        icon = el("svg", sample, viewBox="0 0 32 12", style="width:2.4em", aria_hidden="true")
        entries.append(el("div", icon, observer))
    return el("div", *entries, style="font-size:0.87em")


def _row(
    label: str, histories: list[History], observers: list[str], span: tuple[int, int], lang: str | None
) -> Node:
    figures, spoken, lines = [], [], []
    for history, observer, stroke in zip(histories, observers, STROKES, strict=False):
        in_order = [history[step] for step in sorted(history)]
        style = f"color:{stroke['stroke']};white-space:nowrap"
        figures.append(el("strong", fraction_and_percent(in_order[-1], lang), style=style))
        lately = " → ".join(percent(chance, lang) for chance in in_order[-_STEPS_SPOKEN:])
        spoken.append(f"{observer}: {lately}")
        lines.append({step: float(chance) for step, chance in history.items()})
    heading = el(
        "div",
        el("span", label, style="flex:1 1 8em;overflow-wrap:anywhere"),
        *figures,
        style="display:flex;flex-wrap:wrap;gap:0 0.7em;margin:0.3em 0 0.15em",
    )
    return el("div", heading, timeline_chart(lines, *span, f"{label}. {'; '.join(spoken)}"))


def _failure(label: str, error: Exception, lang: str | None) -> Node:
    cause = cause_of(error)
    return el("p", el("strong", f"{label}: "), cause.text(lang) if isinstance(cause, Phrase) else cause)
