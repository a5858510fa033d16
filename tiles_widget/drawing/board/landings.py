"""Where the pawn may land if a cap is lifted, and with what chance."""

from functools import lru_cache
from math import copysign

from tiles_widget.drawing.svg import Node, el
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.landings import landing_odds
from tiles_widget.text import say
from tiles_widget.text.numbers import fraction_or_percent

from . import layout, pieces
from .scene_types import LandingPreview, SummaryPart
from .tabletop import outline

_ORANGE = "#ff5a1f"
_ROOM_FOR_A_TAG = 70


def landings(belief: Belief, lang: str | None, as_percent: bool) -> dict[str, LandingPreview]:
    """For each cap that can be lifted, the marks to lay on the tabletop and the same in words."""
    seen = belief.observation
    caps = [action for action in seen.legal_actions() if action in seen.rules.slots]
    return {slot: _preview(belief, slot, lang, as_percent) for slot in caps}


def _preview(belief: Belief, slot: str, lang: str | None, as_percent: bool) -> LandingPreview:
    seen = belief.observation
    spaces, yellow, chip = landing_odds(seen, slot, belief[slot])
    chances = {space: fraction_or_percent(chance, lang, as_percent) for space, chance in spaces.items()}
    on_yellow, on_a_chip = (fraction_or_percent(chance, lang, as_percent) for chance in (yellow, chip))
    parts: list[SummaryPart] = [
        {"words": say("odds.lifting", lang, slot=slot) + " ", "about": None},
        {"words": say("odds.yellow", lang, chance=on_yellow), "about": "yellow"},
        {"words": ", ", "about": None},
        {"words": say("odds.chip", lang, chance=on_a_chip), "about": "chip"},
        {"words": ".", "about": None},
    ]
    summary = "".join(part["words"] for part in parts)
    each = "; ".join(say("odds.space", lang, space=space, chance=chance) for space, chance in chances.items())
    return {
        "summary": summary,
        "parts": parts,
        "spoken": f"{summary} {each}",
        "marks": _marks(tuple(chances.items()), seen.rules.ring.length),
    }


@lru_cache(maxsize=256)
def _marks(chance_by_space: tuple[tuple[int, str], ...], length: int) -> Node:
    """Every cap that has not been tried has the same ones."""
    chances = dict(chance_by_space)
    boxes = layout.spaces(length)
    outlines = [outline(boxes[space], 3, rx=10, data_space=space) for space in chances]
    tags = [el("g", _tag(boxes[space], space, chance), data_space=space) for space, chance in chances.items()]
    return el(
        "g",
        el("g", *outlines, fill="transparent", stroke=_ORANGE, stroke_width=8),
        *tags,
        class_="tw-marks",
        aria_hidden="true",
    )


def _tag(box: layout.Box, space: int, chance: str) -> Node:
    """At the foot of the space. Beside narrow ones, tags take turns over three lanes."""
    if min(box.width, box.height) >= _ROOM_FOR_A_TAG:
        return pieces.tag(box.x, box.y + box.height * 0.36, chance, min(31, 128 / len(chance)))
    inwards = layout.DEPTH * (0.9 * (space % 3) - 0.1)
    if box.width > box.height:  # on the left or the right of the ring
        return pieces.tag(box.x + copysign(inwards, layout.MIDDLE - box.x), box.y, chance, 22)
    return pieces.tag(box.x, box.y + copysign(inwards, layout.MIDDLE - box.y) / 2, chance, 22)
