"""Where the pawn may land if a cap is lifted, and with what chance."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from .. import transitions as t
from ..probability.belief import Belief
from ..text import say
from . import layout, pieces
from .odds import written
from .svg import el
from .table import outline


def landing_odds(belief: Belief, slot: str) -> tuple[dict[int, Fraction], Fraction, Fraction]:
    """The chance of each space, of yellow, and of an own chip."""
    state = belief.observation.public
    spaces: dict[int, Fraction] = defaultdict(Fraction)
    for number, chance in belief[slot].items():
        spaces[state.after(slot, number)[0].positions[state.player]] += chance
    own_chips = state.chips[state.player].values()
    yellow = sum((chance for space, chance in spaces.items() if state.code[t.YELLOW + space]), Fraction(0))
    chip = sum((chance for space, chance in spaces.items() if space in own_chips), Fraction(0))
    return dict(spaces), yellow, chip


def landings(belief: Belief, lang: str | None, as_percent: bool) -> dict[str, Any]:
    """For each cap that can be lifted, the marks to lay on the table and the same in words."""
    state = belief.observation
    boxes = layout.spaces(state.rules.ring.length)
    previews = {}
    for slot in state.legal_actions():
        if slot not in state.rules.slots:
            continue
        spaces, yellow, chip = landing_odds(belief, slot)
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


def _tag(box: layout.Box, space: int, chance: str) -> list[Any]:
    """On the inner edge of the space, clear of its pieces. Narrow spaces take turns over three lanes."""
    dx, dy = layout.MIDDLE - box.x, layout.MIDDLE - box.y
    narrow = min(box.width, box.height) < 70
    inwards = layout.DEPTH * (0.56 + (0.62 * (space % 3) if narrow else 0))
    corner = abs(abs(dx) - abs(dy)) < 1
    if corner:
        x, y = box.x, box.y + layout.DEPTH * 0.3
    elif abs(dx) > abs(dy):
        x, y = box.x + inwards * 1.25 * (1 if dx > 0 else -1), box.y
    else:
        x, y = box.x, box.y + inwards * (1 if dy > 0 else -1)
    return pieces.tag(x, y, chance, min(20 if narrow else 32, 128 / len(chance)))
