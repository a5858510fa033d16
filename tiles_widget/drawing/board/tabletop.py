"""The picture of the ring, the caps and the pieces, for the live board and the still ones alike.

It is drawn from a `PublicState`, so it cannot show a hidden tile unless it is handed `xray`.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiles_widget.drawing.svg import FONT, Node, el, text, text_width
from tiles_widget.engine.ring import Board, jumps_in_words
from tiles_widget.engine.state import PublicState
from tiles_widget.text import say
from tiles_widget.text.catalogue import find_language

from . import jumps, layout, pieces
from .layout import DEPTH, MIDDLE, RIM, SIZE, SLOT_RADIUS
from .pieces import BLACK, CREAM, FELT, FELT_DARK, GOLD, SMALL, YELLOW, placed

_MOST_STARS = 6
_LONGEST_FULLY_NUMBERED_RING = 64
_FELT_INSET = RIM + DEPTH + 8


class Badge(NamedTuple):
    """A figure on an action, such as the coach's. It is `best` if no other action is better."""

    text: str
    best: bool
    ringed: bool = False

    @property
    def label(self) -> str:
        return f"★{self.text}" if self.best else self.text


def tabletop(
    state: PublicState,
    lang: str | None,
    *,
    playable: Collection[str] | None = None,
    xray: Sequence[int] | None = None,
    badges: Mapping[str, Badge] | None = None,
    veiled: bool = False,
) -> Node:
    """Draw the table. With `playable` the slots are buttons. `veiled` hides the free slot and its tile."""
    label = say("board.table", lang)
    streak = _streak(
        state.streak, state.rules.reshuffle_after, bool(state.rules.ring.jumps), find_language(lang)
    )
    if state.rules.ring.jumps:
        label += " " + say("board.table_jumps", lang, jumps=jumps_in_words(state.rules.ring, lang))
    return el(
        "svg",
        ring(state.rules.ring, state.players, stars=state.rules.extra_move != "none"),
        el("g") if state.rules.extra_move == "none" else streak,
        _veil(lang) if veiled else _slots(state, lang, playable, xray, badges or {}),
        _chips_and_pawns(state),
        viewBox=f"0 0 {SIZE} {SIZE}",
        font_family=FONT,
        role="group",
        aria_label=label,
    )


@lru_cache(maxsize=32)
def ring(board: Board, players: int, *, stars: bool = True) -> Node:
    """A star on a yellow space says that it earns another move."""
    nodes = felt()
    owners = {space: seat for seat, space in enumerate(board.starts(players))}
    for space, box in enumerate(layout.spaces(board.length)):
        has_star = stars and space not in board.jumps
        nodes += _space(box, owners.get(space), yellow=space in board.yellow, stars=has_star)
        if number := space_number(board.length, space):
            nodes.append(number)
    nodes += [_arrow(turned=0), _arrow(turned=90), *jumps.arrows(board), *jumps.signs(board)]
    return el("g", *nodes, aria_hidden="true")


def felt() -> list[Node]:
    inner = SIZE - 2 * _FELT_INSET
    return [
        el("rect", width=SIZE, height=SIZE, rx=28, fill=FELT_DARK),
        el("rect", x=_FELT_INSET, y=_FELT_INSET, width=inner, height=inner, rx=18, fill=FELT),
    ]


def space_number(length: int, space: int) -> Node | None:
    """On the rim. A long ring has room only for every fifth."""
    if length > _LONGEST_FULLY_NUMBERED_RING and space % 5:
        return None
    size = 27 if space < 100 else 20
    return text(*layout.on_rim(length, space), space, size, CREAM, font_weight=600, class_=SMALL)


def start_mark(corner: layout.Box, seat: int) -> Node:
    out_to_the_rim = 1.185
    x = MIDDLE + (corner.x - MIDDLE) * out_to_the_rim
    y = MIDDLE + (corner.y - MIDDLE) * out_to_the_rim
    return placed(x, y, pieces.shape(seat), scale=0.3)


def _space(box: layout.Box, owner: int | None, *, yellow: bool, stars: bool) -> list[Node]:
    """`owner` is the seat that starts here, if any does."""
    room = min(box.width, box.height)
    gap = min(2.5, room / 16)
    if yellow:
        nodes = [outline(box, gap, rx=room * 0.3, fill=YELLOW)]
    else:
        fill = CREAM if owner is None else pieces.SEAT_TINTS[owner]
        nodes = [outline(box, gap, rx=room * 0.08, fill=fill)]
    if yellow and stars:
        nodes.append(placed(box.x, box.y, el("path", d=pieces.STAR, fill=GOLD), scale=room / 170))
    if owner is not None:
        nodes.append(start_mark(box, owner))
    return nodes


def _arrow(turned: int) -> Node:
    """The way that the pawns go, in a corner of the felt."""
    return el(
        "path",
        d=f"M{_FELT_INSET + 24} {_FELT_INSET + 78}q0-54 54-54m-14-13l16 13-16 13",
        transform=f"rotate({turned} {MIDDLE:g} {MIDDLE:g})",
        fill="none",
        stroke="#5c9c95",
        stroke_width=6,
        stroke_linecap="round",
    )


def outline(box: layout.Box, gap: float, **style: object) -> Node:
    width, height = box.width - 2 * gap, box.height - 2 * gap
    return el("rect", x=box.x - width / 2, y=box.y - height / 2, width=width, height=height, **style)


def _chips_and_pawns(state: PublicState) -> Node:
    """The pawns come last, so that they walk over the chips."""
    spots = layout.piece_spots(state)
    nodes = []
    for seat, chips in enumerate(state.chips):
        for digit in sorted(chips):
            spot = spots[layout.Piece(seat, digit)]
            nodes.append(_chip(seat, digit, spot))
    for seat in range(state.players):
        spot = spots[layout.Piece(seat, digit=None)]
        pawn = placed(spot.x, spot.y, pieces.pawn(seat), scale=spot.size / 100 * 1.05)
        nodes.append(el("g", pawn, key=f"{seat}-0", data_pawn=seat))
    return el("g", *nodes, aria_hidden="true")


@lru_cache(maxsize=256)
def _chip(seat: int, digit: int, spot: layout.Spot) -> Node:
    chip = placed(spot.x, spot.y, pieces.chip(seat, digit), scale=spot.size / 100 * 0.86)
    return el("g", chip, key=f"{seat}-{digit}")


@lru_cache(maxsize=64)
def _streak(streak: int, limit: int | None, over_arrows: bool, lang: str | None) -> Node:
    """The run of yellows: as stars to fill, or as a count where they would not fit."""
    left = MIDDLE + 62
    y = SIZE - RIM - DEPTH - 38
    title = say("board.streak", lang)
    count = f"{streak} / {limit}" if limit else str(streak)
    marks = []
    if limit and limit <= _MOST_STARS:
        apart = min(48, 150 / limit)
        for index in range(limit):
            fill = YELLOW if index < streak else "none"
            star = el("path", d=pieces.STAR, fill=fill, stroke=YELLOW, stroke_width=7)
            marks.append(placed(left + 6 + apart * index, y, star, scale=apart / 115))
    else:
        marks.append(text(left, y, count, 32, YELLOW, "start", font_weight=700, class_=SMALL))
    nodes = [text(left - 26, y, title, 26, CREAM, "end", class_=SMALL), *marks]
    if over_arrows:
        edge = left - 26 - text_width(title, 26)
        plate = {"x": edge, "y": y - 20, "width": left + 140 - edge, "height": 40}
        nodes.insert(0, el("rect", **plate, rx=12, fill=FELT, opacity=0.85))
    return el("g", *nodes, role="img", aria_label=f"{title}: {count}")


class _SlotLook(NamedTuple):
    """`number` is the tile that is drawn face up, if one is."""

    slot: str
    is_free: bool
    number: int | None
    by_xray: bool
    badge: Badge | None


def _slots(
    state: PublicState,
    lang: str | None,
    playable: Collection[str] | None,
    xray: Sequence[int] | None,
    badges: Mapping[str, Badge],
) -> Node:
    """In layers, so that a sliding cap passes over every tile and under every letter."""
    tiles, caps, fronts = [], [], []
    for index, (x, y) in enumerate(layout.slots(len(state.rules.slots))):
        slot = state.rules.slots[index]
        is_free = slot == state.free
        in_plain_view = state.shown if is_free else None
        number = xray[index] if xray else in_plain_view
        look = _SlotLook(slot, is_free, number, bool(xray) and not in_plain_view, badges.get(slot))

        tiles.append(_tile(x, y, slot, number))
        if not is_free:
            caps.append(_cap(x, y, slot, look.by_xray))
        enabled = None if playable is None else slot in playable
        fronts.append(_button(x, y, look, find_language(lang), enabled))
    return el("g", el("g", *tiles, aria_hidden="true"), el("g", *caps), el("g", *fronts))


@lru_cache(maxsize=256)
def _tile(x: float, y: float, slot: str, number: int | None) -> Node:
    hollow = el("circle", r=SLOT_RADIUS, fill=BLACK)
    return placed(x, y, hollow, el("g", pieces.tile(number), data_tile=slot))


@lru_cache(maxsize=256)
def _cap(x: float, y: float, slot: str, see_through: bool) -> Node:
    return placed(x, y, el("g", pieces.cap(see_through=see_through), data_cap=slot), key=slot)


@lru_cache(maxsize=256)
def _button(x: float, y: float, look: _SlotLook, lang: str | None, enabled: bool | None) -> Node:
    """In a still picture it is neither enabled nor disabled, and only looks like one."""
    front = placed(x, y, *_front(look), key=look.slot)
    if enabled is not None:
        _make_button(front, look, lang, enabled=enabled)
    return front


def _front(look: _SlotLook) -> list[Node]:
    """The halo that takes the clicks, the slot's letter, and the coach's badge."""
    ring = YELLOW if look.badge and look.badge.ringed else None
    nodes = [
        el("circle", r=SLOT_RADIUS + 5, fill="transparent", stroke=ring, stroke_width=7, class_="tw-halo")
    ]
    if look.is_free or look.by_xray:  # the letter stands aside for the tile
        nodes.append(pieces.tag(-54, -54, look.slot, 28))
    else:
        nodes.append(text(0, -3, look.slot, 66, "#fff", font_weight=700))
    if look.badge and look.badge.best:
        nodes.append(pieces.tag(0, 62, look.badge.label, 28, fill=YELLOW, ink=BLACK))
    elif look.badge:
        nodes.append(pieces.tag(0, 62, look.badge.label, 28))
    return nodes


def _make_button(front: Node, look: _SlotLook, lang: str | None, *, enabled: bool) -> None:
    if look.by_xray:
        key = "board.slot_xray"
    elif not look.is_free:
        key = "board.slot_cap"
    else:
        key = "board.slot_open" if look.number else "board.slot_face_down"
    label = say(key, lang, slot=look.slot, number=look.number)
    if look.badge:
        label += f" {look.badge.label}"
    _tag, attributes, _children = front
    attributes |= {
        "role": "button",
        "tabindex": 0,
        "aria-label": label,
        "aria-disabled": "false" if enabled else "true",
        "data-slot": look.slot,
    }


def _veil(lang: str | None) -> Node:
    cloth = el("rect", x=-230, y=-230, width=460, height=440, rx=40, fill=FELT_DARK)
    return placed(MIDDLE, MIDDLE, cloth, text(0, -10, say("board.veil", lang), 40, CREAM, font_weight=600))
