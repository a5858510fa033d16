"""A bag, a spinner or a deck with what was drawn from it, or some dice or coins.

A picture shows how the draws ended. Its parts also say how and when they move, which
`js/src/experiment/apparatus.css` plays in a live view.
"""

from collections import Counter
from collections.abc import Sequence
from math import ceil, cos, radians, sin, sqrt
from typing import Any, NamedTuple

from tiles_widget.drawing.board.pieces import BLACK, placed
from tiles_widget.drawing.flowing import NARROW
from tiles_widget.drawing.results.workbench import sheet_of
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import INK, MUTED, PANEL, Node, el, text
from tiles_widget.probability.draws.bags import Bag
from tiles_widget.probability.questions.contents import Contents
from tiles_widget.text import number

from .things import LEAST_TYPE, MOST_KINDS, look_of, name_of, piece, playing_card

_WIDTH = NARROW - 20
_MOST_IN_VIEW = 30  # a fuller bag is closed
_LONGEST_MARK = 3
_LARGEST, _LARGE, _SMALL = 27, 19, 11  # half the width of a thing
_IN_BAG = 22  # from one marble to the next
_NECK = 34
_SPINNER = 54
GAP = object()  # stands for draws that there is no room for
Point = tuple[float, float]


class Drawing(NamedTuple):
    nodes: list[Node]
    width: float
    height: float


def moving(node: Node, how: str, beat: int, start: Point | None = None, via: Point | None = None) -> Node:
    """`how` names an animation, which takes one beat. `start` and `via` are from where it comes to rest."""
    points = {"start": start, "via": via}
    style = "".join(f";--{name}:{at[0]:.0f}px,{at[1]:.0f}px" for name, at in points.items() if at)
    return el("g", node, class_=f"tw-{how}", style=f"--at:{beat}{style}")


def can_draw(contents: Contents, drawn: Sequence[Any], lang: str | None) -> bool:
    if contents.kind in ("coin", "deck"):
        return True
    has_too_many = len(contents.weights) > MOST_KINDS and (contents.kind == "spinner" or contents.has_labels)
    if contents.kind not in ("bag", "die", "spinner") or has_too_many:
        return False
    return _longest_mark(contents, [*drawn, *contents.things[:MOST_KINDS]], lang) <= _LONGEST_MARK


def _longest_mark(contents: Contents, things: Sequence[Any], lang: str | None) -> int:
    if contents.kind == "deck":
        return 2
    return max((len(look_of(each, contents, lang).mark) for each in set(things) - {None}), default=0)


def shortened(drawn: Sequence[Any], most: int) -> list[Any]:
    return list(drawn) if len(drawn) <= most else [*drawn[: most - 2], GAP, drawn[-1]]


def draws(
    contents: Contents,
    drawn: Sequence[Any],
    lang: str | None,
    *,
    puts_back: bool = False,
    first_beat: int = 0,
) -> tuple[Drawing, int]:
    """The picture, and how many beats it takes. What was drawn lies in rows, beside where it came from."""
    holder = _Holder(contents, lang)
    left = holder.width + 14 if holder.width else 0
    size, tall = _LARGE, 1.4 if contents.kind == "deck" else 1
    if len(drawn) > 2 * ((_WIDTH - left) // (2 * size + 5)) and _longest_mark(contents, drawn, lang) <= 2:
        size = _SMALL if contents.kind in ("bag", "spinner") else _SMALL + 2
    elif not left and len(drawn) <= 5:
        size = _LARGEST
    across, down = 2 * size + 5, 2 * size * tall + 5
    columns = int((_WIDTH - left) // across)
    room = 175 if len(drawn) <= 30 else 130  # a class's birthdays are all shown, or the match could be hidden
    shown = shortened(drawn, columns * int(room // down))
    rows = ceil(len(shown) / columns)
    height = max(holder.height, rows * down)
    top = (height - rows * down + min(holder.top, height - rows * down)) / 2
    nodes = []
    for place, thing in enumerate(shown):
        row, column = divmod(place, columns)
        x, y, beat = left + across * (column + 0.5), top + down * (row + 0.5), first_beat + place
        if thing is GAP:
            nodes.append(placed(x, y, moving(text(0, 0, "…", 18), "appears", beat)))
            continue
        face = el("g", piece(thing, contents, size, lang), class_="tw-thing")
        nodes.append(placed(x, y, *holder.give(thing, face, (x, y), beat, puts_back)))
    if len(shown) < len(drawn) and not puts_back:
        holder.lose(drawn[len(shown) - 2 : -1], first_beat + len(shown) - 2)
    width = left + across * min(columns, len(shown)) if shown else holder.width
    return Drawing([*holder.nodes(), *nodes], width, height), len(shown)


class _Holder:
    """Where the draws come from. Dice and coins have none."""

    def __init__(self, contents: Contents, lang: str | None) -> None:
        self._contents, self._lang = contents, lang
        self._spots: dict[Any, list[Point]] = {}  # of each kind of marble
        self._absences: dict[Point, list[tuple[int, bool]]] = {}  # when one leaves, and if it comes back
        self._taken: Counter[Any] = Counter()
        self._spins: list[tuple[float, int]] = []
        self.top = _NECK if contents.kind == "bag" else 0
        sizes = {"bag": (104, 116), "spinner": (2 * _SPINNER + 4,) * 2, "deck": (62, 80)}
        self.width, self.height = sizes.get(contents.kind, (0, 0))
        is_few = contents.kind == "bag" and contents.size <= _MOST_IN_VIEW
        if is_few and _longest_mark(contents, contents.things[:_MOST_IN_VIEW], lang) <= 2:
            columns = max(3, ceil(sqrt(contents.size)))
            self.width = columns * _IN_BAG + 30
            self.height = max(2, ceil(contents.size / columns)) * _IN_BAG + _NECK + 24
            for place, thing in enumerate(Counter(contents.weights).elements()):
                row, column = divmod(place, columns)
                spot = 15 + _IN_BAG * (column + 0.5), self.height - 10 - _IN_BAG * (row + 0.5)
                self._spots.setdefault(thing, []).append(spot)

    def give(self, thing: Any, face: Node, to: Point, beat: int, puts_back: bool) -> list[Node]:
        """How a thing gets to its place."""
        kind = self._contents.kind
        if kind == "spinner":
            start, end = self._sector(thing)
            self._spins.append(((start + end) / 2, beat))
        if kind not in ("bag", "deck"):
            return [moving(face, {"die": "rolls", "coin": "flips"}.get(kind, "appears"), beat)]
        spot = self._take(thing, beat, puts_back) or (self.width / 2, self.height * 0.6)
        start_at, via = (spot[0] - to[0], spot[1] - to[1]), (self.width / 2 - to[0], 12 - to[1])
        if not puts_back:
            return [moving(face, "leaves", beat, start_at, via)]
        # The thing itself goes back, and a copy stays as a note of what it was.
        return [moving(face, "is-noted", beat), moving(face[2][0], "returns", beat, start_at, via)]

    def lose(self, things: Sequence[Any], beat: int) -> None:
        for thing in things:
            self._take(thing, beat, puts_back=False)

    def _take(self, thing: Any, beat: int, puts_back: bool) -> Point | None:
        if not (spots := self._spots.get(thing)):
            return None
        self._taken[thing] += 1
        spot = spots[-self._taken[thing] % len(spots)]
        self._absences.setdefault(spot, []).append((beat, puts_back))
        return spot

    def _sector(self, thing: Any) -> tuple[float, float]:
        """In degrees, clockwise from the top."""
        contents = self._contents
        end = contents.ends[contents.things.index(thing)]
        return 360 * (end - contents.weights[thing]) / contents.size, 360 * end / contents.size

    def nodes(self) -> list[Node]:
        if self._contents.kind == "deck":
            return [placed(27 + 3 * place, 43 - 3 * place, playing_card(None, 25)) for place in range(3)]
        if self._contents.kind == "spinner":
            return [placed(self.width / 2, self.height / 2, *self._spinner())]
        return self._bag() if self.width else []

    def _bag(self) -> list[Node]:
        right, bottom, middle = self.width - 2, self.height - 2, self.width / 2
        outline = (
            f"M{middle - 24} 6Q{middle} 14 {middle + 24} 6L{middle + 15} 24Q{right} 28 {right} 62"
            f"V{bottom - 20}Q{right} {bottom} {right - 20} {bottom}H22Q2 {bottom} 2 {bottom - 20}"
            f"V62Q2 28 {middle - 15} 24z"
        )
        pen = {"stroke": MUTED, "stroke_linejoin": "round", "stroke_linecap": "round"}
        nodes = [
            el("path", d=outline, fill=PANEL, stroke_width=2, **pen),
            el("path", d=f"M{middle - 17} 24h34", stroke_width=4, **pen),
        ]
        if not self._spots:
            return [*nodes, text(middle, 72, number(self._contents.size, self._lang), 16, font_weight=700)]
        for thing, spots in self._spots.items():
            for spot in spots:
                marble, hollow = piece(thing, self._contents, 10, self._lang), None
                for beat, comes_back in self._absences.get(spot, []):
                    hollow = el("circle", r=9, fill="none", stroke=MUTED, stroke_dasharray="3 3")
                    marble = moving(marble, "is-away" if comes_back else "is-gone", beat)
                nodes.append(placed(*spot, hollow, marble))
        return nodes

    def _spinner(self) -> list[Node]:
        def at(degrees: float, radius: float) -> Point:
            return radius * sin(radians(degrees)), -radius * cos(radians(degrees))

        nodes = []
        for thing in self._contents.things:
            look, (start, end) = look_of(thing, self._contents, self._lang), self._sector(thing)
            # Two arcs, since one cannot go the whole way round.
            first, *others = (
                f"{x:.2f} {y:.2f}"
                for x, y in (at(start + (end - start) * half / 2, _SPINNER) for half in range(3))
            )
            arcs = "".join(f"A{_SPINNER} {_SPINNER} 0 0 1 {point}" for point in others)
            nodes.append(el("path", d=f"M0 0L{first}{arcs}z", fill=look.fill, stroke=INK))
            if end - start >= 14 * len(look.mark) + 4:
                nodes.append(
                    text(*at((start + end) / 2, 41), look.mark, LEAST_TYPE, look.ink, font_weight=700)
                )
        arrow = el("path", d="M0-32L7-18H3V10H-3V-18H-7z", fill=BLACK, stroke="#fff", stroke_linejoin="round")
        before = 0.0
        for angle, beat in self._spins:
            turn = f"--at:{beat};transform:rotate({(angle - before) % 360 + 720:.1f}deg)"
            arrow, before = el("g", arrow, class_="tw-spins", style=turn), angle
        return [*nodes, arrow, el("circle", r=2, fill="#fff")]


def key_of(contents: Contents, lang: str | None) -> list[tuple[Node, str]]:
    """Each thing whose mark is not its whole name, with that name."""
    things = contents.things if len(contents.weights) <= MOST_KINDS else []
    named = ((thing, name_of(thing, lang)) for thing in things if contents.weights[thing])
    return [
        (piece(thing, contents, _SMALL, lang), name)
        for thing, name in named
        if name != look_of(thing, contents, lang).mark
    ]


@sheet_of.register
def _alone(bag: Bag) -> Sheet | None:
    """A bag that chance has yet to choose has no contents."""
    contents = getattr(bag, "contents", None)
    if contents is None or not can_draw(contents, contents.things[-1:], None):
        return None
    if contents.kind == "deck":
        cards = sorted(contents.things, key=lambda card: card.suit)
        each = [
            placed(13 + 26 * (at % 13), 18 + 38 * (at // 13), playing_card(card, 12))
            for at, card in enumerate(cards)
        ]
        drawing = Drawing(each, 26 * 13, 38 * ceil(len(cards) / 13))
    else:
        faces = list(Counter(contents.weights).elements()) if contents.kind in ("die", "coin") else []
        drawing, _beats = draws(contents, faces, None)
    sheet = Sheet(NARROW)
    scale = min(1.5, (NARROW - 8) / drawing.width)
    sheet.place(
        [placed(0, 0, *drawing.nodes, scale=scale)], drawing.height * scale, "", width=drawing.width * scale
    )
    for icon, name in key_of(contents, None):
        row = [placed(12, 8, icon), text(30, 8, name, 15, INK, "start")]
        sheet.place(row, 18, name, gap=6, width=NARROW - 32)
    sheet.write(contents.text())
    return sheet
