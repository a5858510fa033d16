"""Pictures of a solved game: its headline figures, and speed against score."""

import math
from collections.abc import Mapping
from typing import Any

from tiles_widget.drawing.board import pieces
from tiles_widget.drawing.svg import (
    ACCENT,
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
from tiles_widget.solver.solution import Solution
from tiles_widget.text import number, percent, say

_MARGIN = 16
_HALO: dict[str, Any] = {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke"}


def written_turns(turns: float, lang: str | None) -> str:
    return number(turns, lang, 2, trim=False) if turns < math.inf else "∞"


def ticks(low: float, high: float, most: int) -> list[int]:
    """Round whole numbers that reach from `low` or less to `high` or more, in about `most` steps or fewer."""
    step = next(s for power in range(9) for n in (1, 2, 5) if (s := n * 10**power) * most >= high - low)
    first = math.floor(low / step) * step
    return list(range(first, max(math.ceil(high / step) * step, first + step) + 1, step))


def solution_image(solution: Solution, lang: str) -> str:
    width, title = 540, say("solver.title", lang)
    nodes = [text(_MARGIN, 26, title, 18, anchor="start", font_weight=700)]
    if solution.players == 1:
        turns, key = solution.expected_turns, "turns_target" if solution.target else "turns"
        figure = written_turns(turns, lang)
        words = say(f"solver.{key}" + ("" if turns < math.inf else "_never"), lang, target=solution.target)
        nodes.append(text(_MARGIN, 72, figure, 40, ACCENT, "start", font_weight=700))
        nodes.append(text(_MARGIN + 14 + text_width(figure, 43), 76, words, 17, anchor="start"))
        said, y = f"{figure} {words}", 88
    else:
        said, y = say("solver.guarantee", lang), 56
        nodes.append(text(_MARGIN, 52, said, 16, MUTED, "start"))
        chances, fills = (*solution.win_chances, solution.no_end), (*pieces.SEAT_COLOURS[:2], MUTED)
        for key, chance, fill in zip(("first", "second", "no_end"), chances, fills, strict=True):
            name, figure, y = say(f"solver.{key}", lang), percent(chance, lang, 2), y + 32
            said += f". {name}: {figure}"
            nodes += [
                text(_MARGIN, y, name, 17, anchor="start"),
                el("rect", x=180, y=y - 11, width=260, height=22, rx=4, fill=PANEL),
                el("rect", x=180, y=y - 11, width=260 * chance, height=22, rx=4, fill=fill),
                text(width - _MARGIN, y, figure, 18, anchor="end", font_weight=700),
            ]
        y += 8
    for line in wrap(repr(solution.rules), 14, width - 2 * _MARGIN) if solution.rules.changes else ():
        nodes.append(text(_MARGIN, y := y + 20, line, 14, MUTED, "start"))
    return image(card(width, y + 20, f"{title}. {said}", nodes))


def numbers_image(turns: Mapping[int, float], fastest: float, lang: str) -> str:
    width, left, top, bottom = 860, 52, 104, 384
    scale = ticks(min(fastest, 1e5), max(v for v in (*turns.values(), fastest, 0) if v < math.inf), 6)
    column = (width - _MARGIN - left) / len(turns)

    def height(value: float) -> float:
        return bottom - (bottom - top) * min(1, (value - scale[0]) / (scale[-1] - scale[0]))

    title, axis = say("solver.numbers_title", lang), say("solver.numbers_axis", lang)
    nodes: list[Node] = [
        text(_MARGIN, 26, title, 19, anchor="start", font_weight=700),
        text(_MARGIN, 54, axis, 16, MUTED, "start"),
        text((left + width) / 2, bottom + 72, say("solver.numbers_score", lang), 16, MUTED),
    ]
    for tick in scale:
        nodes.append(el("path", d=f"M{left} {height(tick):.1f}H{width - _MARGIN}", stroke=LINE))
        nodes.append(text(left - 8, height(tick), number(tick, lang), 15, MUTED, "end"))
    if fastest < math.inf:
        line = f"M{left} {height(fastest):.1f}H{width - _MARGIN}"
        nodes.append(el("path", d=line, stroke=WARM, stroke_width=2, stroke_dasharray="7 5"))
        words = "╌ " + say("solver.numbers_any", lang, turns=written_turns(fastest, lang))
        nodes.append(text(width - _MARGIN, 54, words, 16, WARM, "end", font_weight=600))
    for index, (score, value) in enumerate(turns.items()):
        x, y = left + column * (index + 0.5), height(value)
        unbeaten = value < math.inf and all(value < turns[other] - 1e-6 for other in turns if other > score)
        ink, weight = (ACCENT, 700) if unbeaten else (INK, 400)
        name = text(0, 0, score, 16, ink, "end", font_weight=weight)
        nodes.append(el("g", name, transform=f"translate({x + 3:.1f} {bottom + 10}) rotate(-60)"))
        if value < math.inf:
            nodes.append(el("path", d=f"M{x:.1f} {bottom}V{y:.1f}", stroke=LINE, stroke_dasharray="2 3"))
            nodes.append(el("circle", cx=x, cy=y, r=8 if unbeaten else 5, fill=ACCENT if unbeaten else MUTED))
        nodes.append(text(x, y - 18, written_turns(value, lang), 13, ink, font_weight=weight, **_HALO))
    note = "never" if min(turns.values()) == math.inf else "front"
    nodes.append(text(width - _MARGIN, 26, say(f"solver.numbers_{note}", lang), 16, ACCENT, "end"))
    figures = "; ".join(f"{score}: {written_turns(value, lang)}" for score, value in turns.items())
    return image(card(width, bottom + 92, f"{title}. {axis}. {figures}", nodes))
