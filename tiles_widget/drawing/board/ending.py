"""The end of a game: who has won, and how everybody stands."""

from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.state import PublicState
from tiles_widget.text import say

from . import pieces

_CONFETTI = 28


def ending(state: PublicState, names: tuple[str, ...], lang: str | None, is_bot: list[bool]) -> Node | None:
    """There is confetti only if a person has won."""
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
    is_cheered = not all(is_bot[seat] for seat in state.winners)
    star = el("path", d=pieces.STAR, fill=pieces.YELLOW, stroke=pieces.GOLD, stroke_width=5)
    cross = el("svg", el("path", d="M5 5l14 14M19 5L5 19"), viewBox="0 0 24 24", aria_hidden="true")
    dismiss = say("board.dismiss", lang)
    card = el(
        "div",
        pieces.icon(star if is_cheered else pieces.shape(state.winners[0])),
        el("h4", say(f"board.ending_{key}", lang, name=winners)),
        el("ol", *rows),
        el("button", cross, type="button", class_="tw-icon", title=dismiss, aria_label=dismiss),
    )
    confetti = map(_confetto, range(_CONFETTI if is_cheered else 0))
    return el("div", *confetti, card, class_="tw-game-over", data_is_cheered=str(is_cheered).lower())


def _confetto(index: int) -> Node:
    colours = (*pieces.SEAT_COLOURS, pieces.YELLOW)
    across, delay = index * 37 % 100, index * 53 % 90 / 100  # scattered, and the same every time
    return el(
        "i", style=f"left:{across}%;animation-delay:{delay}s;background:{colours[index % len(colours)]}"
    )
