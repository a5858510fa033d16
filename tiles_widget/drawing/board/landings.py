"""Where the pawn may land if a cap is lifted, and with what chance."""

from math import copysign
from typing import Any

from tiles_widget.drawing.svg import Node, el
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.landings import landing_odds
from tiles_widget.text import say

from . import layout, pieces
from .odds import written
from .tabletop import outline


def landings(belief: Belief, lang: str | None, as_percent: bool) -> dict[str, Any]:
    """For each cap that can be lifted, the marks to lay on the table and the same in words."""
    state = belief.observation
    boxes = layout.spaces(state.rules.ring.length)
    previews = {}
    for slot in state.legal_actions():
        if slot not in state.rules.slots:
            continue
        spaces, yellow, chip = landing_odds(state, slot, belief[slot])
        chances = {space: written(chance, lang, as_percent) for space, chance in spaces.items()}
        rings = (outline(boxes[space], 3, rx=10) for space in chances)
        tags = (_tag(boxes[space], space, chance) for space, chance in chances.items())
        summary = say(
            "odds.landing",
            lang,
            slot=slot,
            yellow=written(yellow, lang, as_percent),
            chip=written(chip, lang, as_percent),
        )
        each = "; ".join(
            say("odds.space", lang, space=space, chance=chance) for space, chance in chances.items()
        )
        marks = el(
            "g", el("g", *rings, fill="none", stroke="#ff5a1f", stroke_width=8), *tags, class_="tw-marks"
        )
        marks[1] |= {"pointer-events": "none", "aria-hidden": "true"}
        previews[slot] = {"summary": summary, "spoken": f"{summary} {each}", "marks": marks}
    return previews


def _tag(box: layout.Box, space: int, chance: str) -> Node:
    """At the foot of the space. Beside narrow ones, tags take turns over three lanes."""
    if min(box.width, box.height) >= 70:
        return pieces.tag(box.x, box.y + box.height * 0.36, chance, min(31, 128 / len(chance)))
    inwards = layout.DEPTH * (0.9 * (space % 3) - 0.1)
    x = box.x + copysign(inwards, layout.MIDDLE - box.x) * (box.width > box.height)
    y = box.y + copysign(inwards, layout.MIDDLE - box.y) * (box.width < box.height) / 2
    return pieces.tag(x, y, chance, 22)
