"""Pictures of a solved game: its headline figures, and speed against score."""

import math
from collections.abc import Mapping
from typing import Any

from tiles_widget.drawing import flowing
from tiles_widget.drawing.axes import Scale, grid, ticks
from tiles_widget.drawing.board.pieces import SEAT_COLOURS
from tiles_widget.drawing.svg import (
    ACCENT,
    BOLD,
    INK,
    LINE,
    MUTED,
    PANEL,
    PAPER,
    WARM,
    Node,
    card,
    el,
    image,
    text,
    text_width,
    wrap,
)
from tiles_widget.simulation.captions import rules_in_words
from tiles_widget.solver.solution import Solution
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import expected_turns

_MARGIN = 16
_CARD_WIDTH = 540
_CHART_WIDTH, _LEFT, _TOP, _BOTTOM = 860, 52, 124, 404
_HALO: dict[str, Any] = {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke"}


def solution_image(solution: Solution, lang: str) -> str:
    title = say("solver.title", lang)
    figures, live, spoken, y = _turns(solution, lang) if solution.players == 1 else _chances(solution, lang)
    nodes = [text(_MARGIN, 26, title, 18, anchor="start", font_weight=700), *figures]
    if solution.rules.changes:
        live.append(flowing.paragraph(rules_in_words(solution.rules, lang), 15, MUTED))
        for line in wrap(rules_in_words(solution.rules, lang), 14, _CARD_WIDTH - 2 * _MARGIN):
            y += 20
            nodes.append(text(_MARGIN, y, line, 14, MUTED, "start"))
    whole = flowing.column(flowing.paragraph(title, 18, bold=True), *live)
    return image(card(_CARD_WIDTH, y + 20, f"{title}. {spoken}", nodes), lang=lang, flowing=whole)


def _turns(solution: Solution, lang: str) -> tuple[list[Node], list[Node], str, int]:
    """The nodes, the same for a live view and in words, and how far down they reach."""
    key = "solver.turns_target" if solution.target else "solver.turns"
    words = say(key if solution.expected_turns < math.inf else f"{key}_never", lang, target=solution.target)
    figure = expected_turns(solution.expected_turns, lang)
    left = _MARGIN + 14 + text_width(figure, 40 * BOLD)
    lines = wrap(words, 17, _CARD_WIDTH - _MARGIN - left)
    first_y = 76 if len(lines) == 1 else 64
    nodes = [text(_MARGIN, 72, figure, 40, ACCENT, "start", font_weight=700)]
    nodes += [text(left, first_y + 22 * row, line, 17, anchor="start") for row, line in enumerate(lines)]
    live = [flowing.paragraph(figure, 40, ACCENT, bold=True), flowing.paragraph(words)]
    return nodes, live, f"{figure} {words}", first_y + 22 * len(lines) - 10


def _chances(solution: Solution, lang: str) -> tuple[list[Node], list[Node], str, int]:
    """As `_turns`, for two players."""
    first, second = solution.win_chances
    rows = [
        ("first", first, SEAT_COLOURS[0]),
        ("second", second, SEAT_COLOURS[1]),
        ("no_end", solution.no_end, MUTED),
    ]
    spoken, y = say("solver.guarantee", lang), 56
    nodes = [text(_MARGIN, 52, spoken, 16, MUTED, "start")]
    subtitle, bars = flowing.paragraph(spoken, 16, MUTED), []
    for key, chance, fill in rows:
        y += 32
        name, figure = say(f"solver.{key}", lang), percent(chance, lang, 2)
        spoken += f". {name}: {figure}"
        bars.append((name, [flowing.Bar(chance, figure, fill)]))
        nodes += [
            text(_MARGIN, y, name, 17, anchor="start"),
            el("rect", x=180, y=y - 11, width=260, height=22, rx=4, fill=PANEL),
            el("rect", x=180, y=y - 11, width=260 * chance, height=22, rx=4, fill=fill),
            text(_CARD_WIDTH - _MARGIN, y, figure, 18, anchor="end", font_weight=700),
        ]
    return nodes, [subtitle, flowing.bars(bars)], spoken, y + 8


def numbers_image(turns: Mapping[int, float], fastest: float, lang: str) -> str:
    right = _CHART_WIDTH - _MARGIN
    reachable = [value for value in (*turns.values(), fastest) if value < math.inf] or [0]
    levels = ticks(min(reachable), max(reachable), 6, least_step=1)
    up, column = Scale(levels[0], levels[-1], _BOTTOM, _TOP), (right - _LEFT) / len(turns)
    title, axis = say("solver.numbers_title", lang), say("solver.numbers_axis", lang)
    nodes = [
        text(_MARGIN, 26, title, 19, anchor="start", font_weight=700),
        text(_MARGIN, 54, axis, 16, MUTED, "start"),
        text((_LEFT + _CHART_WIDTH) / 2, _BOTTOM + 72, say("solver.numbers_score", lang), 16, MUTED),
        *grid({level: number(level, lang) for level in levels}, up, _LEFT, right, 15),
    ]
    narrow = [flowing.paragraph(title, 18, bold=True), flowing.paragraph(axis, 16, MUTED)]
    if fastest < math.inf:
        across = f"M{_LEFT} {up.at(fastest):.1f}H{right}"
        nodes.append(el("path", d=across, stroke=WARM, stroke_width=2, stroke_dasharray="7 5"))
        words = say("solver.numbers_any", lang, turns=expected_turns(fastest, lang))
        nodes.append(text(right, 54, f"╌ {words}", 16, WARM, "end", font_weight=600))
        narrow.append(flowing.paragraph(words, 16, WARM, bold=True))
    for index, score in enumerate(turns):
        nodes += _score_mark(turns, score, _LEFT + column * (index + 0.5), up, lang)
    note = say(f"solver.numbers_{'never' if min(turns.values()) == math.inf else 'front'}", lang)
    nodes.append(text(_MARGIN, 78, note, 16, ACCENT, "start"))
    narrow += [flowing.paragraph(note, 16, ACCENT), _score_bars(turns, max(reachable) or 1, lang)]
    figures = "; ".join(f"{score}: {expected_turns(value, lang)}" for score, value in turns.items())
    size, spoken = (_CHART_WIDTH, _BOTTOM + 92), f"{title}. {axis}. {figures}"
    wide, least = flowing.drawing(nodes, *size, spoken), flowing.least_width(nodes, _CHART_WIDTH)
    live = flowing.column(flowing.either(wide, flowing.column(*narrow), least))
    return image(card(*size, spoken, nodes), lang=lang, flowing=live)


def _is_unbeaten(turns: Mapping[int, float], score: int) -> bool:
    """Whether every bigger number takes longer."""
    value = turns[score]
    return value < math.inf and all(value < turns[other] - 1e-6 for other in turns if other > score)


def _score_bars(turns: Mapping[int, float], longest: float, lang: str) -> Node:
    rows = []
    for score, value in turns.items():
        length, colour = (
            value / longest if value < math.inf else 0,
            ACCENT if _is_unbeaten(turns, score) else LINE,
        )
        rows.append((str(score), [flowing.Bar(length, expected_turns(value, lang), colour)]))
    return flowing.bars(rows, has_track=False)


def _score_mark(turns: Mapping[int, float], score: int, x: float, up: Scale, lang: str) -> list[Node]:
    """One number's column."""
    value = turns[score]
    y = up.at(min(value, up.high))
    unbeaten = _is_unbeaten(turns, score)
    ink, weight = (ACCENT, 700) if unbeaten else (INK, 400)
    name = text(0, 0, score, 16, ink, "end", font_weight=weight)
    nodes = [el("g", name, transform=f"translate({x + 3:.1f} {_BOTTOM + 10}) rotate(-60)")]
    if value < math.inf:
        nodes.append(el("path", d=f"M{x:.1f} {_BOTTOM}V{y:.1f}", stroke=LINE, stroke_dasharray="2 3"))
        nodes.append(el("circle", cx=x, cy=y, r=8 if unbeaten else 5, fill=ACCENT if unbeaten else MUTED))
    return [*nodes, text(x, y - 18, expected_turns(value, lang), 13, ink, font_weight=weight, **_HALO)]
