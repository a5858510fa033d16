"""The picture of the table, for the live board and the still ones alike.

It is drawn from a `PublicState`, so it cannot show a hidden tile unless it is handed `xray`.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiles_widget.drawing.svg import FONT, Node, el, text
from tiles_widget.engine.ring import Board
from tiles_widget.engine.state import PublicState
from tiles_widget.text import say

from . import layout, pieces
from .layout import DEPTH, MIDDLE, RIM, SIZE, SLOT_RADIUS
from .pieces import BLACK, CREAM, FELT, FELT_DARK, GOLD, YELLOW, placed

_MOST_STARS = 6


class Badge(NamedTuple):
    """The coach's figure for an action, and whether no other action is better."""

    text: str
    best: bool

    @property
    def label(self) -> str:
        return f"★{self.text}" if self.best else self.text


def table(
    state: PublicState,
    lang: str | None,
    *,
    playable: Collection[str] | None = None,
    xray: Sequence[int] | None = None,
    badges: Mapping[str, Badge] | None = None,
    veiled: bool = False,
) -> Node:
    """With `playable` the slots are buttons. `veiled` hides which slot is free, and what it shows."""
    spots = sorted(layout.piece_spots(state).items(), key=lambda item: (not item[0][1], item[0]))
    return el(
        "svg",
        ring(state.rules.ring, state.players, state.rules.extra_move != "none"),
        _streak(state, lang),
        _veil(lang) if veiled else _slots(state, lang, playable, xray, badges or {}),
        el("g", *(_piece(seat, digit, spot) for (seat, digit), spot in spots), aria_hidden="true"),
        viewBox=f"0 0 {SIZE} {SIZE}",
        font_family=FONT,
        role="group",
        aria_label=say("board.table", lang),
    )


@lru_cache(maxsize=32)
def ring(board: Board, players: int, yellow_counts: bool = True) -> Node:
    inset, starts = RIM + DEPTH + 8, board.starts(players)
    nodes = [
        el("rect", width=SIZE, height=SIZE, rx=28, fill=FELT_DARK),
        el("rect", x=inset, y=inset, width=SIZE - 2 * inset, height=SIZE - 2 * inset, rx=18, fill=FELT),
    ]
    for space, box in enumerate(layout.spaces(board.length)):
        yellow = yellow_counts and space in board.yellow
        owner = starts.index(space) if space in starts else None
        fill = YELLOW if yellow else CREAM if owner is None else pieces.SEAT_TINTS[owner]
        room = min(box.width, box.height)
        nodes.append(outline(box, min(2.5, room / 16), rx=room * (0.3 if yellow else 0.08), fill=fill))
        if yellow:
            nodes.append(placed(box.x, box.y, el("path", d=pieces.STAR, fill=GOLD), scale=room / 170))
        if owner is not None:
            x, y = (MIDDLE + (centre - MIDDLE) * 1.185 for centre in (box.x, box.y))
            nodes.append(placed(x, y, pieces.shape(owner), scale=0.3))
        if space % (1 if board.length <= 64 else 5) == 0:
            nodes.append(
                text(
                    *layout.on_rim(board.length, space),
                    space,
                    27 if space < 100 else 20,
                    CREAM,
                    font_weight=600,
                )
            )
    arrow = f"M{inset + 24} {inset + 78}q0-54 54-54m-14-13l16 13-16 13"
    for quarter in range(2):
        turned = f"rotate({90 * quarter} {MIDDLE:g} {MIDDLE:g})"
        nodes.append(
            el(
                "path",
                d=arrow,
                transform=turned,
                fill="none",
                stroke="#5c9c95",
                stroke_width=6,
                stroke_linecap="round",
            )
        )
    return el("g", *nodes, aria_hidden="true")


def outline(box: layout.Box, gap: float, **style: object) -> Node:
    width, height = box.width - 2 * gap, box.height - 2 * gap
    return el("rect", x=box.x - width / 2, y=box.y - height / 2, width=width, height=height, **style)


def _piece(seat: int, digit: int, spot: layout.Spot) -> Node:
    piece = pieces.chip(seat, digit) if digit else pieces.pawn(seat)
    standing = placed(spot.x, spot.y, piece, scale=spot.size / 100 * (0.86 if digit else 1.05))
    return el("g", standing, key=f"{seat}-{digit}", data_pawn=None if digit else seat)


def _streak(state: PublicState, lang: str | None) -> Node:
    if state.rules.extra_move == "none":
        return el("g")
    limit, y, left = state.rules.reshuffle_after, SIZE - RIM - DEPTH - 38, MIDDLE + 62
    words = text(left - 26, y, say("board.streak", lang), 26, CREAM, "end")
    count = f"{state.streak} / {limit}" if limit else str(state.streak)
    marks = [text(left, y, count, 32, YELLOW, "start", font_weight=700)]
    if limit and limit <= _MOST_STARS:
        step = min(48, 150 / limit)
        fills = [YELLOW if index < state.streak else "none" for index in range(limit)]
        stars = (el("path", d=pieces.STAR, fill=fill, stroke=YELLOW, stroke_width=7) for fill in fills)
        marks = [
            placed(left + 6 + step * index, y, star, scale=step / 115) for index, star in enumerate(stars)
        ]
    return el("g", words, *marks, role="img", aria_label=f"{say('board.streak', lang)}: {count}")


def _slots(
    state: PublicState,
    lang: str | None,
    playable: Collection[str] | None,
    xray: Sequence[int] | None,
    badges: Mapping[str, Badge],
) -> Node:
    """In layers, so that a sliding cap passes over every tile and under every letter."""
    tiles, caps, fronts = [], [], []
    centres = layout.slots(len(state.rules.slots))
    for index, (slot, (x, y)) in enumerate(zip(state.rules.slots, centres, strict=True)):
        free = slot == state.free
        number = xray[index] if xray else state.shown if free else None
        hidden_too = xray is not None and not (free and state.shown)
        tiles.append(
            placed(
                x, y, el("circle", r=SLOT_RADIUS, fill=BLACK), el("g", pieces.tile(number), data_tile=slot)
            )
        )
        if not free:
            caps.append(placed(x, y, el("g", pieces.cap(see_through=hidden_too), data_cap=slot), key=slot))
        letter = (
            pieces.tag(-54, -54, slot, 28) if free or xray else text(0, -3, slot, 66, "#fff", font_weight=700)
        )
        badge = None
        if slot in badges:
            badge = pieces.tag(0, 62, badges[slot].label, 28, *((YELLOW, BLACK) if badges[slot].best else ()))
        halo = el("circle", r=SLOT_RADIUS + 5, fill="transparent", stroke_width=7, class_="tw-halo")
        front = placed(x, y, halo, letter, badge, key=slot)
        if playable is not None:
            kind = "xray" if hidden_too else "cap" if not free else "open" if number else "face_down"
            label = say(f"board.slot_{kind}", lang, slot=slot, number=number)
            if slot in badges:
                label += f" {badges[slot].label}"
            disabled = str(slot not in playable).lower()
            front[1] |= {
                "role": "button",
                "tabindex": 0,
                "aria-label": label,
                "aria-disabled": disabled,
                "data-slot": slot,
            }
        fronts.append(front)
    return el("g", el("g", *tiles, aria_hidden="true"), el("g", *caps), el("g", *fronts))


def _veil(lang: str | None) -> Node:
    cloth = el("rect", x=-230, y=-230, width=460, height=440, rx=40, fill=FELT_DARK)
    return placed(MIDDLE, MIDDLE, cloth, text(0, -10, say("board.veil", lang), 40, CREAM, font_weight=600))
