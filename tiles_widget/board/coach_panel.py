"""The coach's panel: what each action is worth, the chances so far, and the review of a finished round."""

import math
from typing import Any

from tiles_widget.coach.advice import Advice
from tiles_widget.coach.analysis import Analysis
from tiles_widget.drawing.axes import Scale, grid, points_attribute, ticks
from tiles_widget.drawing.board import pieces
from tiles_widget.drawing.board.tabletop import Badge
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, PAPER, WARM, Node, el, text
from tiles_widget.game.seats import names_of
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import expected_turns

from .review import SMALL, action_name, review_nodes

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 440, 44, 426, 12, 96
_MOST_POINTS = 120


def badges(analysis: Analysis, lang: str) -> dict[str, Badge]:
    state, advice = analysis.steps[analysis.now].state, analysis.advice.get(analysis.now)
    if not advice:
        waiting = state.round_winner is None and not analysis.failure
        return dict.fromkeys(state.legal_actions() if waiting else (), Badge("…", best=False))
    best = _starred(advice, state.player, lang)
    return {
        action: Badge(_figure(advice, advice.options[action][state.player], lang), action in best)
        for action in (state.legal_actions() if advice.options else ())
    }


def panel(analysis: Analysis, memory: int | None, lang: str) -> Node:
    names = names_of(analysis.game.players, lang)
    if analysis.failure:
        parts = [el("p", analysis.failure.text(lang))]
    elif analysis.job and not analysis.is_solved:
        parts = _solving(analysis.job.share, lang)
    else:
        # The review comes first, so that its buttons stay where they are at every step.
        parts = [
            *_review(analysis, names, lang),
            *_position(analysis, names, lang),
            _chart(analysis, len(names), lang),
        ]
    notes = el("p", " ".join(_notes(analysis, memory, lang)), style=SMALL)
    return el("div", *parts, notes, class_="tw-coach", style="display:grid;gap:0.4em;padding-top:0.3em")


def _solving(share: float, lang: str) -> list[Node]:
    words = say("solver.progress", lang, share=percent(share, lang, 0))
    bar = el("progress", value=share, aria_label=words, style=f"width:100%;accent-color:{ACCENT}")
    return [el("b", words), bar, el("p", say("coach.solving", lang))]


def _position(analysis: Analysis, names: tuple[str, ...], lang: str) -> list[Node]:
    """The worth of each action, while there is any."""
    state = analysis.steps[analysis.now].state
    if state.round_winner is not None:
        return []
    cards = [_action_card(analysis, action, lang) for action in state.legal_actions()]
    parts = [
        _heading("turns" if len(names) == 1 else "chance", analysis, lang, name=names[state.player]),
        el("div", *cards, style="display:flex;flex-wrap:wrap;gap:0.25em"),
    ]
    return parts if analysis.job else [*parts, el("p", say("coach.by_expert", lang), style=SMALL)]


def _heading(key: str, analysis: Analysis, lang: str, **fields: Any) -> Node:
    kind, ink = ("exact", ACCENT) if analysis.job else ("estimate", WARM)
    style = f"float:right;margin-left:0.5em;padding:0 0.6em;border:1px solid;border-radius:1em;color:{ink}"
    tag = el("span", say(f"coach.{kind}", lang), style=style)
    return el("p", tag, el("b", say(f"coach.{key}", lang, **fields)), style="overflow-wrap:anywhere")


def _action_card(analysis: Analysis, action: str, lang: str) -> Node:
    state, advice = analysis.steps[analysis.now].state, analysis.advice.get(analysis.now)
    is_best = advice is not None and action in _starred(advice, state.player, lang)
    name = action_name(action, lang)
    figure = _figure(advice, advice.options[action][state.player], lang) if advice else "…"
    lines = [f"★ {name}" if is_best else name, el("b", figure, style="font-size:1.1em")]
    colours = f"background:{ACCENT};color:{PAPER}" if is_best else f"background:{PANEL};color:{INK}"
    style = f"flex:1;padding:0.2em;border-radius:0.4em;text-align:center;white-space:nowrap;{colours}"
    return el("div", *(el("div", line) for line in lines), style=style)


def _starred(advice: Advice, seat: int, lang: str) -> set[str]:
    """The best actions, and any that shows the same figure as one of them."""
    figures = {action: _figure(advice, worth[seat], lang) for action, worth in advice.options.items()}
    best = {figures[action] for action in advice.best}
    return {action for action, figure in figures.items() if figure in best}


def _figure(advice: Advice, value: float, lang: str) -> str:
    is_turns = len(advice.worth) == 1
    if advice.is_estimate:
        return f"≈{number(value, lang, 1, trim=False)}" if is_turns else f"≈{number(100 * value, lang)}%"
    return expected_turns(value, lang) if is_turns else percent(value, lang)


def _chart(analysis: Analysis, players: int, lang: str) -> Node:
    worths = _sampled_worths(analysis)
    if players > 1:
        labels = {level: percent(level, lang) for level in (0, 0.5, 1)}
    elif worths:
        turns = [worth[0] for worth in worths.values()]
        labels = {level: number(level, lang) for level in ticks(min(turns), max(turns), 3, least_step=1)}
    else:
        labels = dict.fromkeys((0, 0.5, 1), "")
    steps = max(analysis.shown, 10)
    across, up = Scale(0, steps, _LEFT, _RIGHT), Scale(min(labels), max(labels), _BOTTOM, _TOP)
    now, title = across.at(analysis.now), say("coach.chart_alone" if players == 1 else "coach.chart", lang)
    nodes = [
        *grid(labels, up, _LEFT, _RIGHT, 13),
        el("path", d=f"M{now:.1f} {_TOP}V{_BOTTOM}", stroke=MUTED),
        text(_LEFT, _BOTTOM + 15, analysis.first, 13, MUTED),
        text(_RIGHT, _BOTTOM + 15, analysis.first + steps, 13, MUTED),
        text((_LEFT + _RIGHT) / 2, _BOTTOM + 15, title, 13, MUTED),
    ]
    for seat, colour in enumerate(pieces.SEAT_COLOURS[:players]):
        points = points_attribute((across.at(index), up.at(worth[seat])) for index, worth in worths.items())
        nodes.append(el("polyline", points=points, fill="none", stroke=colour, stroke_width=2.5))
    for seat, value in enumerate(worths.get(analysis.now, ())):
        nodes.append(pieces.placed(now, up.at(value), pieces.shape(seat), scale=0.17))
    box = f"0 0 {_WIDTH} {_BOTTOM + 24}"
    return el("svg", *nodes, viewBox=box, width="100%", stroke_linejoin="round", role="img", aria_label=title)


def _sampled_worths(analysis: Analysis) -> dict[int, tuple[float, ...]]:
    """A long round is drawn from a sample of its steps, so that it is as quick as a short one."""
    last = analysis.shown
    sample = sorted({*range(0, last, last // _MOST_POINTS + 1), analysis.now, last})
    worths = {index: analysis.advice[index].worth for index in sample if index in analysis.advice}
    return {index: worth for index, worth in worths.items() if worth[0] < math.inf}


def _review(analysis: Analysis, names: tuple[str, ...], lang: str) -> list[Node]:
    game, review = analysis.game, analysis.review()
    if not analysis.over:
        has_one = game.line is not game.lines[0] and game.lines[0].steps[-1].state.round_winner is not None
        return [el("p", say("coach.on_a_variation", lang), style=SMALL)] if has_one else []
    parts = [_heading("review_alone" if len(names) == 1 else "review", analysis, lang)]
    if not review:
        parts.append(
            el("p", say("coach.reviewing", lang, done=len(analysis.advice), all=len(analysis.steps)))
        )
    elif all(map(math.isfinite, review.luck + review.own)):
        parts += review_nodes(review, names, not analysis.job, lang)
    return parts


def _notes(analysis: Analysis, memory: int | None, lang: str) -> list[str]:
    """Whose knowledge the figures use, and what play they assume."""
    state = analysis.steps[0].state
    keys = ["knows" if memory is None else "knows_more"]
    if analysis.job:
        keys.append("best_alone" if state.players == 1 else "best")
    if state.rounds > 1:
        keys.append("this_round")
    return [say(f"coach.{key}", lang) for key in keys]
