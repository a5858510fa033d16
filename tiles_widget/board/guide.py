"""How to play, a page at a time. Each page points at its part of the board, and the game can be played on."""

from collections.abc import Iterable

from tiles_widget.drawing.board import layout
from tiles_widget.drawing.board.scene_types import GuidePage
from tiles_widget.drawing.board.tabletop import outline
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.state import PublicState
from tiles_widget.text import say

_POINTER = {"fill": "none", "stroke": "#ff5a1f", "stroke_width": 10, "pointer_events": "none"}


def guide_page(state: PublicState, page: int, lang: str | None, *, show_odds: bool) -> GuidePage | None:
    """None past the last page."""
    pages = _pages(state, lang, show_odds)
    if page >= len(pages):
        return None
    words, marks = pages[page]
    is_last = page == len(pages) - 1
    return {
        "page": page,
        "place": say("guide.place", lang, page=page + 1, pages=len(pages)),
        "words": words,
        "marks": el("g", *marks, aria_hidden="true", **_POINTER),
        "next": say("guide.done" if is_last else "guide.next", lang),
    }


def _pages(state: PublicState, lang: str | None, show_odds: bool) -> list[tuple[str, list[Node]]]:
    rules = state.rules
    centres = dict(zip(rules.slots, layout.slots(len(rules.slots)), strict=True))
    rings = {slot: el("circle", cx=x, cy=y, r=layout.SLOT_RADIUS + 6) for slot, (x, y) in centres.items()}
    caps = [ring for slot, ring in rings.items() if slot != state.free]

    def spaces(numbers: Iterable[int]) -> list[Node]:
        return [outline(layout.spaces(rules.ring.length)[space], 3, rx=10) for space in numbers]

    pages = [
        (say("guide.lift", lang, count=len(rules.tiles)), caps),
        (say("guide.remember", lang), [rings[state.free]]),
        (say(f"guide.chips_{rules.collect}", lang), spaces(state.chips[state.player].values())),
    ]
    jumps = rules.ring.jumps
    if rules.extra_move != "none":
        yellow = [space for space in rules.ring.yellow if space not in jumps]
        shuffle = say("guide.shuffle", lang, count=rules.reshuffle_after) if rules.reshuffle_after else ""
        pages.append((f"{say('guide.yellow', lang)} {shuffle}".strip(), spaces(yellow)))
    if jumps:
        pages.append((say("guide.jumps", lang), spaces(jumps)))
    pages.append((say("guide.win" if state.rounds == 1 else "guide.win_rounds", lang), []))
    if show_odds:
        pages.append((say("guide.odds", lang), []))
    return pages
