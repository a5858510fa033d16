"""The slot-by-number grid of a belief."""

from fractions import Fraction
from typing import Any

from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, PAPER, Node, el, text, wrap
from tiles_widget.probability.belief import Belief
from tiles_widget.text import fraction, number, percent, say

GRID_WIDTH = 440
_ROW = 38


def written(chance: Fraction, lang: str | None, as_percent: bool) -> str:
    return percent(chance, lang) if as_percent else fraction(chance, lang)


def grid(belief: Belief, lang: str | None, as_percent: bool = False) -> dict[str, Any]:
    """The grid as plain data. A cell's `shade` only tints it; its `text` is the probability."""
    seen = belief.observation
    numbers = sorted(set(seen.rules.tiles))
    sightings = ", ".join(f"{slot} = {tile}" for slot, tile in reversed(seen.remembered.items()))
    evidence = "evidence_swaps" if seen.rules.secret_swaps else "evidence"
    cells = {
        slot: [{"text": written(odds[n], lang, as_percent), "shade": _shade(odds[n])} for n in numbers]
        for slot, odds in belief.items()
    }
    return {
        "title": say("odds.title", lang, whose=belief.whose),
        "count": say("odds.count", lang, count=number(belief.count, lang)),
        "evidence": say(f"odds.{evidence}" if sightings else "odds.no_evidence", lang, sightings=sightings),
        "numbers": [str(tile) for tile in numbers],
        "rows": [{"slot": slot, "cells": row} for slot, row in cells.items()],
        "characters": len(numbers) * max(len(str(cell["text"])) for row in cells.values() for cell in row),
    }


def _shade(chance: Fraction) -> float:
    """0 and 1 are kept for the impossible and the certain."""
    return float(chance) if chance in (0, 1) else min(max(round(float(chance), 2), 0.01), 0.99)


def described(data: dict[str, Any]) -> str:
    """The grid in words, for someone who cannot see it."""
    rows = (
        f"{row['slot']}: "
        + ", ".join(f"{n} ({cell['text']})" for n, cell in zip(data["numbers"], row["cells"], strict=True))
        for row in data["rows"]
    )
    return f"{data['title']}. {data['count']}. {'; '.join(rows)}"


def grid_nodes(data: dict[str, Any]) -> tuple[list[Node], float]:
    """The grid as SVG, `GRID_WIDTH` wide, and its height."""
    column = (GRID_WIDTH - 32) / len(data["numbers"])
    nodes = [
        text(0, 12, data["title"], 17, anchor="start", font_weight=700),
        text(0, 38, data["count"], 16, ACCENT, "start", font_weight=600),
        *(text(32 + column * (i + 0.5), 72, n, 18, font_weight=700) for i, n in enumerate(data["numbers"])),
    ]
    y, size = 90.0, min(17, 1.25 * GRID_WIDTH / data["characters"])
    for row in data["rows"]:
        nodes.append(text(12, y + _ROW / 2, row["slot"], 18, font_weight=700))
        for index, cell in enumerate(row["cells"]):
            box = {"x": 33 + column * index, "y": y + 1, "width": column - 2, "height": _ROW - 2, "rx": 5}
            certain = cell["shade"] == 1
            ink = PAPER if certain else INK if cell["shade"] else MUTED
            nodes += [
                el("rect", **box, fill=PANEL),
                el("rect", **box, fill=ACCENT, opacity=1 if certain else cell["shade"] * 0.5),
                text(32 + column * (index + 0.5), y + _ROW / 2, cell["text"], size, ink),
            ]
        y += _ROW
    for line in wrap(data["evidence"], 15, GRID_WIDTH):
        y += 20
        nodes.append(text(0, y, line, 15, MUTED, "start"))
    return nodes, y + 12
