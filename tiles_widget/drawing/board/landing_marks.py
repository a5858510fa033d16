"""Where the pawn may land if a cap is lifted, and with what chance."""

from functools import lru_cache
from math import copysign
from typing import NamedTuple

from tiles_widget.drawing.svg import Node, el
from tiles_widget.probability.belief import Belief, slot_chances
from tiles_widget.probability.tiles.landings import LandingOdds, landing_odds
from tiles_widget.text import say
from tiles_widget.text.numbers import fraction_or_percent

from . import layout, pieces
from .scene_types import LandingPreview, SummaryPart
from .tabletop import outline

_ORANGE = "#ff5a1f"
_ROOM_FOR_A_TAG = 70

Chances = tuple[tuple[int, str], ...]  # spaces, each with its chance as it is written


class _Written(NamedTuple):
    """Landing odds as they are shown. `each` is `spaces` in words."""

    spaces: Chances
    yellow: str
    chip: str
    each: str


def landings(
    belief: Belief, lang: str | None, as_percent: bool
) -> tuple[dict[str, LandingPreview], list[Node]]:
    """For each cap that can be lifted, where it may lead in words. Then the marks that these point to."""
    seen = belief.observation
    caps = [action for action in seen.legal_actions() if action in seen.rules.slots]
    # Caps with the same odds lead to the same places, unless a house rule looks at the slot.
    places: dict[object, int] = {}
    distinct: list[_Written] = []
    previews = {}
    for slot in caps:
        numbers = slot_chances(belief, slot)
        ratios = tuple((number, chance.as_integer_ratio()) for number, chance in numbers.items())
        place = places.setdefault(slot if seen.rules.house_rule else ratios, len(places))
        if place == len(distinct):
            distinct.append(_written(landing_odds(seen, slot, numbers), lang, as_percent))
        previews[slot] = _preview(slot, distinct[place], place, lang)
    return previews, [_marks(odds.spaces, seen.rules.ring.length) for odds in distinct]


def _written(odds: LandingOdds, lang: str | None, as_percent: bool) -> _Written:
    spaces = tuple(
        (space, fraction_or_percent(chance, lang, as_percent)) for space, chance in odds.spaces.items()
    )
    yellow, chip = (fraction_or_percent(chance, lang, as_percent) for chance in (odds.yellow, odds.chip))
    each = "; ".join(say("odds.space", lang, space=space, chance=chance) for space, chance in spaces)
    return _Written(
        spaces, say("odds.yellow", lang, chance=yellow), say("odds.chip", lang, chance=chip), each
    )


def _preview(slot: str, odds: _Written, place: int, lang: str | None) -> LandingPreview:
    parts: list[SummaryPart] = [
        {"words": say("odds.lifting", lang, slot=slot) + " ", "about": None},
        {"words": odds.yellow, "about": "yellow"},
        {"words": ", ", "about": None},
        {"words": odds.chip, "about": "chip"},
        {"words": ".", "about": None},
    ]
    summary = "".join(part["words"] for part in parts)
    return {"summary": summary, "parts": parts, "spoken": f"{summary} {odds.each}", "marks": place}


@lru_cache(maxsize=256)
def _marks(chance_by_space: Chances, length: int) -> Node:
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
