"""The slot-by-number grid of a belief."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, PAPER, Node, el, text, wrap
from tiles_widget.engine.observation import Observation
from tiles_widget.probability.belief import Belief, slot_chances
from tiles_widget.probability.questions.expressions import tile
from tiles_widget.text import number, say
from tiles_widget.text.catalogue import find_language
from tiles_widget.text.numbers import fraction_or_percent

from .scene_types import OddsCell, OddsRow, OddsTable

GRID_WIDTH = 440
_ROW_HEIGHT = 38
_LETTERS_WIDTH = 32


def grid(
    belief: Belief, lang: str | None, as_percent: bool = False, before: Belief | None = None
) -> OddsTable:
    """The grid as plain data. `before` is the belief before the latest reveal, to show what that changed."""
    tiles = sorted(set(belief.observation.rules.tiles))
    rows: list[OddsRow] = []
    lang = find_language(lang)
    for slot in belief:
        chances = slot_chances(belief, slot)
        were = chances if before is None else slot_chances(before, slot)
        cells = [_cell(_ratio(chances.get(each)), _ratio(were.get(each)), lang, as_percent) for each in tiles]
        rows.append({"slot": slot, "cells": cells})
    has_changed = any(cell["change"] for row in rows for cell in row["cells"])
    longest_cell = max(len(cell["text"]) for row in rows for cell in row["cells"])
    return {
        "title": say("odds.title", lang, whose=belief.whose),
        "count": say("odds.count", lang, count=number(belief.count, lang)),
        "evidence": _evidence(belief.observation, lang),
        "changed": _what_changed(belief, before, lang) if before and has_changed else "",
        "numbers": list(map(str, tiles)),
        "rows": rows,
        "characters": len(tiles) * longest_cell,
    }


def what_if(
    belief: Belief, shown: Mapping[str, int], lang: str | None, as_percent: bool
) -> tuple[Belief, OddsTable]:
    """The belief and its grid if these caps showed these numbers. They owe nothing to the hidden tiles."""
    supposed, chance = supposing(belief, shown)
    table = grid(supposed, lang, as_percent, belief)
    each = (say("odds.showed", lang, slot=slot, number=value) for slot, value in shown.items())
    what, written = say("odds.and_showed", lang).join(each), fraction_or_percent(chance, lang, as_percent)
    said = say("odds.supposing", lang, what=what, chance=written)
    return supposed, {**table, "evidence": said, "changed": say("odds.not_lifted", lang)}


def supposing(belief: Belief, shown: Mapping[str, int]) -> tuple[Belief, Fraction]:
    """The belief if these caps showed these numbers, and the chance that they do."""
    chance = Fraction(1)
    for slot, value in shown.items():
        chance *= slot_chances(belief, slot)[value]
        belief = belief.given(tile(slot) == value)
    return belief, chance


def _ratio(chance: Fraction | None) -> tuple[int, int]:
    """A pair of whole numbers is much quicker to look up than a fraction."""
    return chance.as_integer_ratio() if chance else (0, 1)


@lru_cache(maxsize=1024)
def _cell(now: tuple[int, int], before: tuple[int, int], lang: str | None, as_percent: bool) -> OddsCell:
    chance, was = Fraction(*now), Fraction(*before)
    return {
        "text": fraction_or_percent(chance, lang, as_percent),
        "shade": _shade(chance),
        "change": 0 if chance == was else 1 if chance > was else -1,
    }


def _what_changed(belief: Belief, before: Belief, lang: str | None) -> str:
    """Say what a sighting changed. Arrangements are counted only if no tile is forgotten or swapped."""
    seen = belief.observation
    only_ruled_out = seen.memory is None and not seen.rules.secret_swaps
    counts = {"before": number(before.count, lang), "after": number(belief.count, lang)}
    key = "odds.ruled_out" if only_ruled_out else "odds.changed"
    return say(key, lang, slot=seen.free, **counts)


def _shade(chance: Fraction) -> float:
    """0 and 1 are kept for the impossible and the certain."""
    if chance in (0, 1):
        return float(chance)
    return min(max(round(float(chance), 2), 0.01), 0.99)


def _evidence(seen: Observation, lang: str | None) -> str:
    remembered = seen.remembered
    if not remembered:
        return say("odds.no_evidence", lang)
    sightings = ", ".join(f"{slot} = {tile}" for slot, tile in reversed(remembered.items()))
    key = "odds.evidence_swaps" if seen.rules.secret_swaps else "odds.evidence"
    return say(key, lang, sightings=sightings)


def described(table: OddsTable) -> str:
    """The grid in words, for someone who cannot see it."""
    rows = []
    for row in table["rows"]:
        cells = zip(table["numbers"], row["cells"], strict=True)
        chances = ", ".join(f"{tile} ({cell['text']})" for tile, cell in cells)
        rows.append(f"{row['slot']}: {chances}")
    return f"{table['title']}. {table['count']}. {'; '.join(rows)}"


def grid_nodes(table: OddsTable) -> tuple[list[Node], float]:
    """The grid as SVG, `GRID_WIDTH` wide, and its height."""
    cell_width = (GRID_WIDTH - _LETTERS_WIDTH) / len(table["numbers"])
    size = min(17, 1.25 * GRID_WIDTH / table["characters"])
    nodes = [
        text(0, 12, table["title"], 17, anchor="start", font_weight=700),
        text(0, 38, table["count"], 16, ACCENT, "start", font_weight=600),
    ]
    for column, value in enumerate(table["numbers"]):
        nodes.append(text(_LETTERS_WIDTH + cell_width * (column + 0.5), 72, value, 18, font_weight=700))
    y = 90.0
    for row in table["rows"]:
        nodes.append(text(12, y + _ROW_HEIGHT / 2, row["slot"], 18, font_weight=700))
        for column, cell in enumerate(row["cells"]):
            nodes += _cell_nodes(cell, _LETTERS_WIDTH + cell_width * column, y, cell_width, size)
        y += _ROW_HEIGHT
    for line in wrap(table["evidence"], 15, GRID_WIDTH):
        y += 20
        nodes.append(text(0, y, line, 15, MUTED, "start"))
    return nodes, y + 12


def _cell_nodes(cell: OddsCell, left: float, top: float, width: float, size: float) -> list[Node]:
    box = {"x": left + 1, "y": top + 1, "width": width - 2, "height": _ROW_HEIGHT - 2, "rx": 5}
    is_certain = cell["shade"] == 1
    ink = {0.0: MUTED, 1.0: PAPER}.get(cell["shade"], INK)
    return [
        el("rect", **box, fill=PANEL),
        el("rect", **box, fill=ACCENT, opacity=1 if is_certain else cell["shade"] * 0.5),
        text(left + width / 2, top + _ROW_HEIGHT / 2, cell["text"], size, ink),
    ]
