"""The coach's review of a finished round: luck against play, and the costliest choices."""

from math import inf

from tiles_widget.coach.advice import Mistake, Review
from tiles_widget.drawing.board import pieces
from tiles_widget.drawing.svg import LINE, MUTED, WARM, Node, el
from tiles_widget.engine.rules import SLOTS
from tiles_widget.text import number, say
from tiles_widget.text.numbers import rounded, signed

SMALL = f"font-size:0.87em;font-weight:400;color:{MUTED}"
_MARK = "display:inline-block;width:1em;margin-right:0.3em;vertical-align:-0.15em"
_BUTTON = (
    "display:flex;flex-wrap:wrap;justify-content:space-between;gap:0 1em;"
    "min-height:0;text-align:left;white-space:normal;overflow-wrap:anywhere"
)


class _Figures:
    """Alone they are turns, and otherwise percentage points. An estimate gets one decimal less."""

    def __init__(self, is_alone: bool, is_estimate: bool, lang: str) -> None:
        self.is_alone, self._is_estimate, self._lang = is_alone, is_estimate, lang
        self._scale, exact_places = (1, 2) if is_alone else (100, 1)
        self._places = exact_places - 1 if is_estimate else exact_places

    def _size(self, value: float) -> str:
        return number(abs(value) * self._scale, self._lang, self._places, trim=False)

    def adding_up(self, start: float, changes: list[float], end: float) -> list[float]:
        """The changes, rounded so that as printed they lead from the printed start to the printed end."""
        units: int = self._scale * 10**self._places

        def whole_units(value: float) -> int:
            return int(rounded(value * self._scale, self._places) * 10**self._places)

        printed = [whole_units(change) for change in changes]
        while missing := whole_units(end) - whole_units(start) - sum(printed):
            way = 1 if missing > 0 else -1
            # It goes to the one that rounding moved furthest the other way. What is nothing stays nothing.
            pairs = zip(changes, printed, strict=True)
            errors = [way * (change * units - shown) if change else -inf for change, shown in pairs]
            printed[errors.index(max(errors))] += way
        return [shown / units for shown in printed]

    def level(self, value: float) -> str:
        return self._size(value) if self.is_alone else f"{self._size(value)}%"

    def change(self, value: float) -> str:
        return signed(value * self._scale, self._lang, self._places)

    def cost(self, value: float) -> str:
        amount = self._size(value)
        if self._is_estimate:
            amount = say("coach.cost_about", self._lang, cost=amount)
        return say("coach.cost_alone" if self.is_alone else "coach.cost", self._lang, cost=amount)


def action_name(action: str, lang: str) -> str:
    return action if action in tuple(SLOTS) else say(f"coach.{action}", lang)


def review_nodes(review: Review, names: tuple[str, ...], is_estimate: bool, lang: str) -> list[Node]:
    figures = _Figures(len(names) == 1, is_estimate, lang)
    mistakes = [_mistake_button(mistake, names, figures, lang) for mistake in review.costliest]
    return [*(mistakes or [el("p", say("coach.no_mistake", lang))]), _table(review, names, figures, lang)]


def _table(review: Review, names: tuple[str, ...], figures: _Figures, lang: str) -> Node:
    changes = {"luck": review.luck, "own": review.own}
    if not figures.is_alone:
        changes["others"] = review.others
    columns = ("start", *changes, "end")
    titles = [el("th", say(f"coach.{column}", lang), scope="col", style=SMALL) for column in columns]
    groups = [el("thead", el("tr", *titles))]
    for seat, name in enumerate(names):
        # A name has a row of its own, so that however long it is, it leaves the figures their room.
        mark = el("span", pieces.icon(pieces.shape(seat)), style=_MARK)
        style = f"border-top:1px solid {LINE};text-align:left;overflow-wrap:anywhere"
        who = el("th", mark, name, scope="rowgroup", colspan=len(columns), style=style)
        swings = [by_seat[seat] for by_seat in changes.values()]
        swings = figures.adding_up(review.start[seat], swings, review.end[seat])
        cells = [
            figures.level(review.start[seat]),
            *map(figures.change, swings),
            figures.level(review.end[seat]),
        ]
        groups.append(el("tbody", el("tr", who), el("tr", *(el("td", cell) for cell in cells))))
    style = "width:100%;table-layout:fixed;border-collapse:collapse;text-align:right"
    return el("table", *groups, style=style)


def _mistake_button(mistake: Mistake, names: tuple[str, ...], figures: _Figures, lang: str) -> Node:
    """It goes to the position before the choice."""
    actions = {"action": action_name(mistake.action, lang), "better": action_name(mistake.better, lang)}
    words = el("span", say("coach.mistake", lang, step=mistake.step, name=names[mistake.seat], **actions))
    cost = el("b", figures.cost(mistake.cost), style=f"color:{WARM};white-space:nowrap")
    return el("button", words, cost, type="button", data_goto=str(mistake.step), style=_BUTTON)
