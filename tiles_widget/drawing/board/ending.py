"""The end of a game: who has won, and how everybody stands."""

from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.state import PublicState
from tiles_widget.text import say

from . import pieces

_CONFETTI = 28


def ending(state: PublicState, names: tuple[str, ...], lang: str | None) -> Node | None:
    if not state.winners:
        return None
    winners = ", ".join(names[seat] for seat in state.winners)
    key = "alone" if state.players == 1 else "one" if len(state.winners) == 1 else "shared"
    scores = state.totals if state.rounds > 1 else state.numbers
    order = sorted(range(state.players), key=lambda seat: (seat not in state.winners, -scores[seat]))
    rows = [
        el("li", pieces.icon(pieces.shape(seat)), el("span", names[seat]), el("b", str(scores[seat])))
        for seat in order
    ]
    card = el(
        "div",
        pieces.icon(el("path", d=pieces.STAR, fill=pieces.YELLOW, stroke=pieces.GOLD, stroke_width=5)),
        el("h4", say(f"board.ending_{key}", lang, name=winners)),
        el("ol", *rows),
    )
    # The sentence above the board says the same to a screen reader.
    return el("div", *map(_confetto, range(_CONFETTI)), card, class_="tw-game-over", aria_hidden="true")


def _confetto(index: int) -> Node:
    colours = (*pieces.SEAT_COLOURS, pieces.YELLOW)
    across, delay = index * 37 % 100, index * 53 % 90 / 100  # scattered, and the same every time
    return el(
        "i", style=f"left:{across}%;animation-delay:{delay}s;background:{colours[index % len(colours)]}"
    )
