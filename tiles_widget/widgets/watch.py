"""A board panel that follows a few events as the class steps through the game."""

import time
from collections.abc import Iterable, Mapping
from fractions import Fraction

from tiles_widget.drawing.results.charts import STROKES, line, timeline_axis, timeline_chart
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.observation import checked_memory
from tiles_widget.game.dealer import Step
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer
from tiles_widget.probability.expressions import Askable, Event, as_event, last_move
from tiles_widget.probability.setting import Setting
from tiles_widget.support.checks import listed
from tiles_widget.support.errors import TilesError, WrongType
from tiles_widget.text import fraction, percent, say

MAX_EVENTS = 6
_STEPS_SHOWN = 30
_SECONDS_FOR_HISTORY = 0.15


class Watch:
    """`events` may map labels to events. `memories` lists one or two observers; None follows the board."""

    def __init__(
        self, events: Iterable[Askable] | Mapping[str, Askable], memories: Iterable[int | None] | None = None
    ) -> None:
        if isinstance(events, Mapping):
            events = [_event(event).named(label) for label, event in events.items()]
        self.events = tuple(map(_event, listed("events", events, 1, MAX_EVENTS)))
        self.memories = (
            None if memories is None else tuple(map(checked_memory, listed("memories", memories, 1, 2)))
        )
        # By the step's identity, which a new line of play does not share. Holding it keeps its id in use.
        self._known: dict[tuple[int, int, int | None], tuple[Step, Fraction]] = {}

    def check(self, game: Game) -> None:
        """Raise a clear error now if some event cannot be asked of this game."""
        for memory in self.memories or (None,):
            for event in self.events:
                self._chance(game, game.step, event, memory)

    def draw(self, game: Game, memory: int | None, lang: str | None) -> Node:
        memories = self.memories or (memory,)
        if len(self._known) > 5000:
            self._known.clear()
        deadline = time.monotonic() + _SECONDS_FOR_HISTORY
        whose = [Setting(game.observation(each)).assumes(lang, *self.events) for each in memories]
        legend = [
            el(
                "div",
                el(
                    "svg",
                    line([(0, 6), (26, 6)], stroke),
                    viewBox="0 0 32 12",
                    style="width:2.4em",
                    aria_hidden="true",
                ),
                words,
            )
            for words, stroke in zip(whose, STROKES, strict=False)
        ]
        rows, first = [], max(game.step - _STEPS_SHOWN, 0)
        span = first, max(game.step, first + 8)
        for event in self.events:
            try:
                series = [self._history(game, event, each, deadline) for each in memories]
                rows.append(_row(event.text(lang), series, whose, span, lang))
            except Exception as error:  # a user's function may fail on any step, and the board must go on
                cause = (
                    error.text(lang) if isinstance(error, TilesError) else f"{type(error).__name__}: {error}"
                )
                rows.append(el("p", el("strong", f"{event.text(lang)}: "), cause))
        ahead = any(last_move(event.facts) for event in self.events)
        axis = timeline_axis(*span, say("watch.axis_moves" if ahead else "watch.axis", lang))
        key = el("div", *legend, style="font-size:0.87em")
        return el("div", key, *rows, axis, class_="tw-watch", style="line-height:1.25")

    def _history(self, game: Game, event: Event, memory: int | None, deadline: float) -> dict[int, Fraction]:
        """Newest first, so that after a long jump a slow question costs a shorter line, not a late board."""
        chances = {}
        for step in range(game.step, max(game.step - _STEPS_SHOWN, 0) - 1, -1):
            known = (id(game.at(step)), id(event), memory) in self._known
            if step < game.step and not known and time.monotonic() > deadline:
                break
            chances[step] = self._chance(game, step, event, memory)
        return chances

    def _chance(self, game: Game, step: int, event: Event, memory: int | None) -> Fraction:
        if (key := (id(game.at(step)), id(event), memory)) not in self._known:
            self._known[key] = game.at(step), Fraction(game.observation(memory, step=step).belief().p(event))
        return self._known[key][1]


def _event(asked: Askable) -> Event:
    # Taking an answer's event would silently drop its condition, its memory and its way of choosing caps.
    if isinstance(asked, Answer):
        raise WrongType("watch.answer")
    return as_event(asked)


def _row(
    label: str, series: list[dict[int, Fraction]], whose: list[str], span: tuple[int, int], lang: str | None
) -> Node:
    values = []
    for chances, stroke in zip(series, STROKES, strict=False):
        exact = fraction(now := chances[max(chances)], lang)
        words = exact if "%" in exact else f"{exact} ({percent(now, lang)})"
        values.append(el("strong", words, style=f"color:{stroke['stroke']};white-space:nowrap"))
    spoken = "; ".join(
        f"{name}: {' → '.join(percent(chances[s], lang) for s in sorted(chances)[-6:])}"
        for name, chances in zip(whose, series, strict=True)
    )
    lines = [{s: float(chance) for s, chance in chances.items()} for chances in series]
    return el(
        "div",
        el(
            "div",
            el("span", label, style="flex:1 1 8em;overflow-wrap:anywhere"),
            *values,
            style="display:flex;flex-wrap:wrap;gap:0 0.7em;margin:0.3em 0 0.15em",
        ),
        timeline_chart(lines, *span, f"{label}. {spoken}"),
    )
