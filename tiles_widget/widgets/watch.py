"""A board panel that follows a few events as the class steps through the game."""

import time
from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..dealer import Step
from ..drawing.charts import STROKES, line, timeline_chart
from ..drawing.svg import MUTED, Node, el
from ..errors import TilesError, listed
from ..game import Game
from ..observation import checked_memory
from ..probability.expressions import Askable, Event, as_event
from ..probability.setting import Setting
from ..text import fraction, percent, say

MAX_EVENTS = 6
_STEPS_SHOWN = 30
_SECONDS_FOR_HISTORY = 0.15


class Watch:
    """`events` may map labels to events. `memories` lists one or two observers; None follows the board."""

    def __init__(
        self, events: Iterable[Askable] | Mapping[str, Askable], memories: Iterable[int | None] | None = None
    ) -> None:
        if isinstance(events, Mapping):
            events = [as_event(event).named(label) for label, event in events.items()]
        self.events = tuple(map(as_event, listed("events", events, 1, MAX_EVENTS)))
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
                el("svg", line([(0, 6), (26, 6)], stroke), width=32, height=12, aria_hidden="true"),
                words,
            )
            for words, stroke in zip(whose, STROKES, strict=False)
        ]
        rows = []
        for event in self.events:
            try:
                series = [self._history(game, event, each, deadline) for each in memories]
                rows.append(_row(event.text(lang), series, whose, game.step, lang))
            except Exception as error:  # a user's function may fail on any step, and the board must go on
                cause = (
                    error.text(lang) if isinstance(error, TilesError) else f"{type(error).__name__}: {error}"
                )
                rows.append(el("p", el("strong", f"{event.text(lang)}: "), cause))
        axis = el("div", say("watch.axis", lang), style=f"color:{MUTED};font-size:0.87em;text-align:center")
        return el("div", el("div", *legend, style="font-size:0.93em"), *rows, axis, class_="tw-watch")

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


def _row(
    label: str, series: list[dict[int, Fraction]], whose: list[str], step: int, lang: str | None
) -> Node:
    values = []
    for chances, stroke in zip(series, STROKES, strict=False):
        exact = fraction(chances[step], lang)
        words = exact if "%" in exact else f"{exact} ({percent(chances[step], lang)})"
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
            style="display:flex;flex-wrap:wrap;gap:0 14px;font-size:1.13em;margin-top:0.4em",
        ),
        timeline_chart(lines, max(step - _STEPS_SHOWN, 0), step, f"{label}. {spoken}"),
    )
