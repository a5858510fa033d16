"""The small drawing at the top of a worksheet."""

from typing import Any

from tiles_widget.drawing.board.pieces import STAR, placed
from tiles_widget.drawing.printing import BLACK, box, drawing, label
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.rules import SLOTS
from tiles_widget.text import number

from .problems import TRACK


def figure(facts: dict[str, Any], story: str, lang: str) -> Node:
    """Whichever suits a problem's facts. `story` says the same in words."""
    if "yellow" in facts:
        return _track(facts["yellow"], story)
    if "seen" in facts:
        return _slots(len(facts["tiles"]), facts["seen"], story)
    if "digits" in facts:
        return _columns(story, lang)
    if "black" in facts:
        return _discs(facts["black"], facts["white"], story)
    if "tries" in facts:
        return _discs(facts["hits"], facts["tries"] - facts["hits"], story)
    return _percent_line(story)


def _track(yellow: list[int], story: str) -> Node:
    nodes = []
    for space in range(TRACK + 1):
        x = 1 + 9.6 * space
        nodes += [box(x, 2, 9.6, 10), label(x + 4.8, 15, space, 3.6)]
        if space in yellow:
            nodes.append(placed(x + 4.8, 7, el("path", d=STAR, stroke_width=5), scale=0.08))
    pawn = el("circle", cx=5.8, cy=7, r=2, fill="#000")
    return drawing(185, 18, story, [*nodes, pawn])


def _slots(count: int, seen: dict[str, int], story: str) -> Node:
    nodes = []
    for index, slot in enumerate(SLOTS[:count]):
        x = 9 + 18 * index
        nodes += [
            el("circle", cx=x, cy=7, r=6.5),
            label(x, 7, seen.get(slot, "?"), 6),
            label(x, 16.5, slot, 3.6),
        ]
    return drawing(18 * count, 19, story, nodes)


def _columns(story: str, lang: str) -> Node:
    nodes = []
    for index, place_value in enumerate((1000, 100, 10, 1)):
        x = 1 + 14 * index
        nodes += [box(x, 1, 14, 12), label(x + 7, 16, number(place_value, lang), 3.6)]
    return drawing(58, 19, story, nodes)


def _discs(black: int, white: int, story: str) -> Node:
    fills = [BLACK] * black + ["none"] * white
    nodes = [el("circle", cx=4 + 8 * index, cy=5, r=3, fill=fill) for index, fill in enumerate(fills)]
    return drawing(8 * len(fills), 10, story, nodes)


def _percent_line(story: str) -> Node:
    nodes = []
    for share in range(40, 86, 5):
        x = 8 + 3.6 * (share - 40)
        nodes += [el("path", d=f"M{x:g} 7v4"), label(x, 14, f"{share}%", 3.6)]
    return drawing(178, 17, story, [*nodes, el("path", d="M8 9H170")])
