"""Each player's name, chips and tally: as cards for the live board, and as rows in a still."""

from tiles_widget.drawing.svg import INK, MUTED, PANEL, Node, el, text, text_width
from tiles_widget.engine.state import PublicState
from tiles_widget.text import say

from . import pieces
from .pieces import placed
from .scene_types import PlayerCard

ROW_HEIGHT = 40
_MOST_ROUNDS_LISTED = 4
_KEPT_LINE = "\xa0"  # for "misses a turn", so that the card does not grow
_PLACES = 4  # units, tens, hundreds and thousands


def player_cards(state: PublicState, names: tuple[str, ...], lang: str | None) -> list[PlayerCard]:
    return [_card(state, seat, name, lang) for seat, name in enumerate(names)]


def _card(state: PublicState, seat: int, name: str, lang: str | None) -> PlayerCard:
    chips = [pieces.seat_icon(seat, digit) for digit in reversed(state.taken[seat])]
    empty_places = [None] * (_PLACES - len(chips))
    notes = (_tally(state, seat, lang), say("board.misses", lang) if state.skips[seat] else "")
    tally = " · ".join(filter(None, notes))
    standing = say("board.player", lang, name=name, space=state.positions[seat], total=state.numbers[seat])
    chips_left = ", ".join(
        say("board.chip_on", lang, digit=digit, space=space) for digit, space in state.chips[seat].items()
    )
    return {
        "name": name,
        "label": " ".join(words for words in (standing, chips_left, tally) if words),
        "icon": pieces.seat_icon(seat),
        "mark": pieces.mark(seat),
        "columns": [*empty_places, *chips],
        "tally": tally or (_KEPT_LINE if state.rules.house_rule else ""),
        "active": _is_active(state, seat),
    }


def _tally(state: PublicState, seat: int, lang: str | None) -> str:
    if state.rounds == 1:
        return ""
    total = say("board.tally", lang, total=state.totals[seat])
    scores = [str(row[seat]) for row in state.tally]
    return f"{total} = {' + '.join(scores)}" if 1 < len(scores) <= _MOST_ROUNDS_LISTED else total


def _is_active(state: PublicState, seat: int) -> bool:
    if state.winners:
        return seat in state.winners
    if state.round_winner is not None:
        return seat == state.round_winner
    return seat == state.player


def player_rows(state: PublicState, names: tuple[str, ...], lang: str | None, width: int) -> list[Node]:
    """One under another, each `ROW_HEIGHT` high."""
    rows = []
    for seat, name in enumerate(names):
        label = name
        if state.rounds > 1:
            label += f" · {say('board.tally', lang, total=state.totals[seat])}"
        size = min(16, 250 / text_width(label, 1))
        row = [
            el("rect", y=-18, width=width, height=36, rx=8, fill=PANEL),
            placed(20, 0, pieces.shape(seat), scale=0.22),
            text(40, 0, label, size, INK, "start", font_weight=600),
        ]
        taken = state.taken[seat]
        for place in range(_PLACES):
            x = width - 22 - 36 * place
            if place < len(taken):
                row.append(placed(x, 0, pieces.chip(seat, taken[place]), scale=0.3))
            else:
                row.append(text(x, 0, 10**place, 11, MUTED))
        rows.append(placed(0, 18 + ROW_HEIGHT * seat, *row))
    return rows
