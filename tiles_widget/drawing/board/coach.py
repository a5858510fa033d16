"""The coach's panel: what each action is worth, the chances so far, and the review of a finished round."""

import math
from typing import TYPE_CHECKING, Any

from tiles_widget.drawing.results.solutions import ticks, written_turns
from tiles_widget.drawing.svg import ACCENT, INK, LINE, MUTED, PANEL, PAPER, WARM, Node, el, text
from tiles_widget.game.seats import names_of
from tiles_widget.text import number, percent, say

from . import pieces
from .tabletop import Badge

if TYPE_CHECKING:
    from tiles_widget.coach.advice import Advice, Review
    from tiles_widget.coach.analysis import Analysis

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 440, 44, 426, 12, 96
_MOST_POINTS = 120
_MARK = "display:inline-block;width:1em;margin-right:0.3em;vertical-align:-0.15em"
_BUTTON = "display:flex;justify-content:space-between;gap:1em;min-height:0;text-align:left;white-space:normal"
_SMALL = f"font-size:0.87em;font-weight:400;color:{MUTED}"


def badges(analysis: "Analysis", lang: str) -> dict[str, Badge]:
    state, advice = analysis.steps[analysis.now].state, analysis.advice.get(analysis.now)
    if not advice:
        waiting = state.round_winner is None and not analysis.failure
        return dict.fromkeys(state.legal_actions() if waiting else (), Badge("…", best=False))
    return {
        action: Badge(_figure(advice, advice.options[action][state.player], lang), action in advice.best)
        for action in (state.legal_actions() if advice.options else ())
    }


def panel(analysis: "Analysis", memory: int | None, lang: str) -> Node:
    names, job = names_of(analysis.game.players, lang), analysis.job
    parts: list[Node | None] = []
    if analysis.failure:
        parts = [el("p", analysis.failure.text(lang))]
    elif job and not job.solution:
        words = say("solver.progress", lang, share=percent(job.share, lang, 0))
        bar = el("progress", value=job.share, aria_label=words, style=f"width:100%;accent-color:{ACCENT}")
        parts = [el("b", words), bar, el("p", say("coach.solving", lang))]
    else:
        review = analysis.review()
        if analysis.steps[analysis.now].state.round_winner is None:
            parts += _options(analysis, analysis.advice.get(analysis.now), names, lang)
        else:
            parts.append(_heading("review_alone" if len(names) == 1 else "review", analysis, lang))
            if not job:
                parts.append(el("p", say("coach.against_greedy", lang), style=_SMALL))
        parts.append(_chart(analysis, names, lang))
        if review and all(map(math.isfinite, review.luck + review.own)):
            parts += _review(review, names, not job, lang)
        elif analysis.over and not review:
            words = say("coach.reviewing", lang, done=len(analysis.advice), all=len(analysis.steps))
            parts.append(el("p", words))
    notes = el("p", " ".join(_notes(analysis, memory, lang)), style=_SMALL)
    return el("div", *parts, notes, class_="tw-coach", style="display:grid;gap:0.4em;padding-top:0.3em")


def _figure(advice: "Advice", value: float, lang: str) -> str:
    if len(advice.worth) == 1:
        return f"≈{number(value, lang, 1, trim=False)}" if advice.games else written_turns(value, lang)
    return f"≈{number(100 * value, lang)}%" if advice.games else percent(value, lang)


def _heading(key: str, analysis: "Analysis", lang: str, **fields: Any) -> Node:
    kind, ink = ("exact", ACCENT) if analysis.job else ("estimate", WARM)
    style = f"float:right;margin-left:0.5em;padding:0 0.6em;border:1px solid;border-radius:1em;color:{ink}"
    tag = el("span", say(f"coach.{kind}", lang), style=style)
    return el("p", tag, el("b", say(f"coach.{key}", lang, **fields)), style="overflow-wrap:anywhere")


def _options(analysis: "Analysis", advice: "Advice | None", names: tuple[str, ...], lang: str) -> list[Node]:
    state, cards = analysis.steps[analysis.now].state, []
    for action in state.legal_actions():
        best = bool(advice and action in advice.best)
        figure = _figure(advice, advice.options[action][state.player], lang) if advice else "…"
        lines = ["★ " * best + _named(action, lang), el("b", figure, style="font-size:1.1em")]
        if advice and advice.errors:
            scale, places = (1, 2) if len(names) == 1 else (100, 1)
            lines.append(f"±{number(advice.errors[action] * scale, lang, places, trim=False)}")
        elif not analysis.job:
            lines.append("\xa0")  # so that the panel does not jump when the errors arrive
        colours = f"background:{ACCENT if best else PANEL};color:{PAPER if best else INK}"
        style = f"flex:1;padding:0.2em;border-radius:0.4em;text-align:center;white-space:nowrap;{colours}"
        cards.append(el("div", *(el("div", line) for line in lines), style=style))
    heading = _heading("turns" if len(names) == 1 else "chance", analysis, lang, name=names[state.player])
    parts = [heading, el("div", *cards, style="display:flex;flex-wrap:wrap;gap:0.25em")]
    if not analysis.job:
        basis = say("coach.rollouts", lang, games=number(advice.games, lang) if advice else "…")
        cut = f" {say('coach.unfinished', lang)}" if advice and advice.unfinished else ""
        parts.append(el("p", basis + cut, style=_SMALL))
    return parts


def _named(action: str, lang: str) -> str:
    return action if len(action) == 1 else say(f"coach.{action}", lang)


def _chart(analysis: "Analysis", names: tuple[str, ...], lang: str) -> Node | None:
    """A long round is drawn from a sample of its steps, so that it is as quick as a short one."""
    last, alone = analysis.shown, len(names) == 1
    sample = sorted({*range(0, last, last // _MOST_POINTS + 1), analysis.now, last})
    points = {index: advice.worth for index in sample if (advice := analysis.advice.get(index))}
    points = {index: worth for index, worth in points.items() if worth[0] < math.inf}
    scale = ticks(min(points.values())[0], max(points.values())[0], 3) if alone and points else [0, 50, 100]
    span = max(last, 10)

    def at(index: int, value: float) -> tuple[float, float]:
        up = (value * (1 if alone else 100) - scale[0]) / (scale[-1] - scale[0])
        return _LEFT + (_RIGHT - _LEFT) * index / span, _BOTTOM - (_BOTTOM - _TOP) * up

    nodes = []
    for tick in scale:
        y = at(0, tick / (1 if alone else 100))[1]
        nodes.append(el("path", d=f"M{_LEFT} {y:.1f}H{_RIGHT}", stroke=LINE))
        nodes.append(text(_LEFT - 8, y, f"{tick}{'' if alone else '%'}" * bool(points), 13, MUTED, "end"))
    nodes.append(el("path", d=f"M{at(analysis.now, 0)[0]:.1f} {_TOP}V{_BOTTOM}", stroke=MUTED))
    nodes.append(text(_LEFT, _BOTTOM + 15, analysis.first, 13, MUTED))
    nodes.append(text(_RIGHT, _BOTTOM + 15, analysis.first + span, 13, MUTED))
    title = say("coach.chart_alone" if alone else "coach.chart", lang)
    nodes.append(text((_LEFT + _RIGHT) / 2, _BOTTOM + 15, title, 13, MUTED))
    for seat, colour in enumerate(pieces.SEAT_COLOURS[: len(names)]):
        line = " ".join("{:.1f},{:.1f}".format(*at(index, worth[seat])) for index, worth in points.items())
        nodes.append(el("polyline", points=line, fill="none", stroke=colour, stroke_width=2.5))
    for seat, value in enumerate(points.get(analysis.now, ())):
        nodes.append(pieces.placed(*at(analysis.now, value), pieces.shape(seat), scale=0.17))
    box = f"0 0 {_WIDTH} {_BOTTOM + 24}"
    return el("svg", *nodes, viewBox=box, width="100%", stroke_linejoin="round", role="img", aria_label=title)


def _review(review: "Review", names: tuple[str, ...], estimated: bool, lang: str) -> list[Node]:
    alone = len(names) == 1

    def written(value: float, sign: bool = False) -> str:
        digits = number(abs(value) * (1 if alone else 100), lang, 1 + alone - estimated, trim=False)
        if not sign:
            return digits + "%" * (not alone)
        return ("+" if value > 0 else "−") * bool(digits.strip("0.,")) + digits

    columns = ["start", "luck", "own", *["others"] * (not alone), "end"]
    titles = [el("th", say(f"coach.{column}", lang), scope="col", style=_SMALL) for column in columns]
    rows = [el("tr", el("td"), *titles)]
    for seat, name in enumerate(names):
        mark = el("span", pieces.icon(pieces.shape(seat)), style=_MARK)
        cells = [written(getattr(review, column)[seat], column not in ("start", "end")) for column in columns]
        who = el("th", mark, name, scope="row", style="text-align:left;overflow-wrap:anywhere")
        rows.append(el("tr", who, *(el("td", cell) for cell in cells), style=f"border-top:1px solid {LINE}"))
    parts = [el("table", el("tbody", *rows), style="width:100%;border-collapse:collapse;text-align:right")]
    for cost, step, seat, action, better in review.costliest:
        moves = {"action": _named(action, lang), "better": _named(better, lang)}
        words = say("coach.mistake", lang, step=step, name=names[seat], **moves)
        amount = "≈" * estimated + written(cost).rstrip("%")
        price = say("coach.cost_alone" if alone else "coach.cost", lang, cost=amount)
        label = el("span", words), el("b", price, style=f"color:{WARM};white-space:nowrap")
        parts.append(el("button", *label, type="button", data_goto=str(step), style=_BUTTON))
    return parts if review.costliest else [*parts, el("p", say("coach.no_mistake", lang))]


def _notes(analysis: "Analysis", memory: int | None, lang: str) -> list[str]:
    """Whose knowledge the figures use, and what play they assume."""
    state = analysis.steps[0].state
    keys = ["knows" if memory is None else "knows_more"]
    if analysis.job:
        keys.append("best_alone" if state.players == 1 else "best")
    if state.rounds > 1:
        keys.append("this_round")
    return [say(f"coach.{key}", lang) for key in keys]
