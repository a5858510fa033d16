"""The look of each piece, drawn round the origin. Like a real board, they look the same in every theme.

Each is drawn once and then shared, so none may be changed.
"""

from functools import cache, lru_cache

from tiles_widget.drawing.svg import Node, el, text

FELT = "#175a57"
FELT_DARK = "#0e3b3a"
CREAM = "#f7f0de"
YELLOW = "#ffcb2e"
GOLD = "#d99a00"
BLACK = "#14181b"
SEAT_COLOURS = ("#d0312d", "#1c63cf", "#1a8443", "#8e3cc4")
SEAT_TINTS = ("#f7cdc3", "#c5d9f4", "#c6e5c2", "#e2cdee")
# A circle, a square, a triangle and a diamond, each about 100 across.
_SHAPES = (
    "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0z",
    "M-39-39H39V39H-39z",
    "M0-50L49 36H-49z",
    "M0-49L49 0L0 49L-49 0z",
)
SMALL = "tw-small"  # the class of what a live view enlarges on a small table
_TRIANGLE_SEAT = 2
_TYPE_SIZE_BY_CHARACTERS = {1: 80, 2: 66, 3: 52}
STAR = "M0-50L14-18L48-15L22 8L30 42L0 24L-30 42L-22 8L-48-15L-14-18z"


def placed(x: float, y: float, *children: Node | None, scale: float = 1, key: str | None = None) -> Node:
    scaled = f" scale({scale:.2f})" if scale != 1 else ""
    return el("g", *children, transform=f"translate({x:.1f} {y:.1f}){scaled}", key=key)


def icon(piece: Node, spoken: str = "") -> Node:
    """A piece on its own, to stand in a line of text."""
    said = {"role": "img", "aria_label": spoken} if spoken else {"aria_hidden": "true"}
    return el("svg", piece, viewBox="-55 -55 110 110", **said)


@cache
def seat_icon(seat: int, digit: int | None = None) -> Node:
    """A seat's shape, or one of its chips."""
    return icon(shape(seat) if digit is None else chip(seat, digit))


@cache
def mark(seat: int) -> Node:
    """A seat's shape as a character. In a long list, a browser paints these much faster than pictures."""
    return el("span", "●■▲◆"[seat], style=f"color:{SEAT_COLOURS[seat]}", aria_hidden="true")


def shape(seat: int, fill: str | None = None, stroke: str = "#fff", width: int = 7) -> Node:
    colour = fill or SEAT_COLOURS[seat]
    return el(
        "path", d=_SHAPES[seat], fill=colour, stroke=stroke, stroke_width=width, stroke_linejoin="round"
    )


@cache
def chip(seat: int, digit: int) -> Node:
    face = shape(seat, "#fff", SEAT_COLOURS[seat], 9)
    if seat == _TRIANGLE_SEAT:  # it has less room, and lower down
        return el("g", face, text(0, 7, digit, 52, BLACK, font_weight=800, class_=SMALL))
    return el("g", face, text(0, 0, digit, 62, BLACK, font_weight=800, class_=SMALL))


@cache
def pawn(seat: int) -> Node:
    """Its head has the player's shape."""
    body = "M-34 46Q-36 32-22 26Q-10 14-9-8H9Q10 14 22 26Q36 32 34 46z"
    return el(
        "g",
        el("ellipse", cy=47, rx=40, ry=7, fill="#000", fill_opacity=0.25),
        el("path", d=body, fill=SEAT_COLOURS[seat], stroke="#fff", stroke_width=4, stroke_linejoin="round"),
        placed(0, -22, shape(seat), scale=0.6),
    )


@cache
def tile(number: int | None) -> Node:
    """Face up, or face down for None."""
    back = el("rect", x=-50, y=-50, width=100, height=100, rx=20, fill=GOLD)
    if number is None:
        return el("g", back, text(0, 0, "?", 60, "#5c3d00", font_weight=700))
    face = el("rect", x=-50, y=-50, width=100, height=100, rx=20, fill=YELLOW)
    digits = text(0, 0, number, _TYPE_SIZE_BY_CHARACTERS[len(str(number))], BLACK, font_weight=800)
    return el("g", back, el("g", face, digits, class_="tw-face"))


@cache
def cap(see_through: bool = False) -> Node:
    if see_through:
        return el(
            "circle",
            r=68,
            fill="#b9713a",
            fill_opacity=0.25,
            stroke="#e0a06a",
            stroke_width=7,
            stroke_dasharray="14 9",
        )
    return el(
        "g",
        el("circle", cy=6, r=70, fill="#000", fill_opacity=0.35),
        el("circle", r=70, fill="#6f3a17"),
        el("circle", cy=-3, r=66, fill="#b06a33"),
        el("circle", cy=-3, r=50, fill="#8f4f22", stroke="#c98549", stroke_width=3),
        el(
            "path",
            d="M-48-36A58 58 0 0 1-6-61",
            fill="none",
            stroke="#f1c08e",
            stroke_width=5,
            stroke_linecap="round",
        ),
    )


@lru_cache(maxsize=4096)
def tag(x: float, y: float, words: str, size: float, fill: str = BLACK, ink: str = "#fff") -> Node:
    """A few characters on a pill."""
    width = size * (0.62 * len(words) + 0.75)
    height = size * 1.35
    pill = el(
        "rect",
        x=-width / 2,
        y=-height / 2,
        width=width,
        height=height,
        rx=height / 2,
        fill=fill,
        stroke=CREAM,
        stroke_width=2,
        class_=SMALL,
    )
    return placed(x, y, pill, text(0, 0, words, size, ink, font_weight=700, class_=SMALL))
