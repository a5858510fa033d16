"""A heat map of the ring: each space is as dark as the share of the moves that ended on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import copysign

from tiles_widget.drawing import flowing
from tiles_widget.drawing.board import jumps, layout, pieces
from tiles_widget.drawing.board.flowing import table_picture
from tiles_widget.drawing.board.layout import MIDDLE, SIZE, Box
from tiles_widget.drawing.board.pieces import BLACK, YELLOW, placed
from tiles_widget.drawing.board.tabletop import felt, outline, space_number, start_mark
from tiles_widget.drawing.svg import BOLD, INK, LINE, MUTED, Node, card, el, image, text, text_width, wrap
from tiles_widget.engine.ring import Board, jumps_in_words
from tiles_widget.text import say
from tiles_widget.text.numbers import column_percent, percent

# From no move to the most, as red, green and blue. It darkens steadily, so it also reads in grey.
_SCALE = ((255, 255, 255), (208, 226, 242), (140, 178, 220), (112, 104, 186), (72, 12, 104))
_WHITE_INK_FROM = 0.7  # of the way along the scale
_LEGEND_STEPS = 40
_MARGIN, _LEGEND_WIDTH, _LEGEND_HEIGHT = 16, 340, 126
_LONGEST_SMALL_RING = 36
_SMALL, _LARGE = 520, 740  # the side of the ring in pixels
_ROOM_FOR_A_FIGURE = 70
_PHONE_FIGURE = 33  # the least size that can be read when the whole ring is as wide as a phone
_CLEAR_OF_THE_EDGE = 0.84  # the part of a space's width that is written on
_FIGURES_PART = 0.62  # of a space; the rest is for its star and chips


def heat_map_html(
    ring: Board,
    shares: Sequence[float],
    starts: Mapping[int, int],
    title: str,
    summary: str,
    lang: str | None,
) -> str:
    """`starts` has the start space of each seat whose chips are to be shown."""
    side = _SMALL if ring.length <= _LONGEST_SMALL_RING else _LARGE
    lines = [(line, 18, INK, 700) for line in wrap(title, 18 * BOLD, side)]
    lines += [(line, 15, MUTED, 400) for line in wrap(summary, 15, side)]
    nodes = [
        text(_MARGIN, _MARGIN + 10 + 23 * row, line, size, ink, "start", font_weight=weight)
        for row, (line, size, ink, weight) in enumerate(lines)
    ]
    top = _MARGIN + 23 * len(lines) + 6
    drawn, _ = _ring(ring, shares, starts, lang)
    nodes.append(placed(_MARGIN, top, *drawn, scale=side / SIZE))
    nodes.append(placed(_MARGIN, top + side, *_scale(shares, lang), *_key(ring, min(starts), lang)))
    spoken = [f"{title}. {summary}"]
    spoken += [
        say("odds.space", lang, space=n, chance=percent(share, lang)) + ";" for n, share in enumerate(shares)
    ]
    spoken += [jumps_in_words(ring, lang)] if ring.jumps else []
    label, height = " ".join(spoken), top + side + _LEGEND_HEIGHT
    heading = flowing.paragraph(title, 18, bold=True), flowing.paragraph(summary, 15, MUTED)
    narrow = flowing.column(*heading, _narrow(ring, shares, starts, label, lang))
    wide = flowing.drawing(nodes, side + 2 * _MARGIN, height, label)
    live = flowing.column(flowing.either(wide, narrow, side + 2 * _MARGIN))
    return image(card(side + 2 * _MARGIN, height, label, nodes), lang=lang, flowing=live)


def _narrow(
    ring: Board, shares: Sequence[float], starts: Mapping[int, int], spoken: str, lang: str | None
) -> Node:
    """The figures that do not fit their spaces are listed under the ring."""
    drawn, left_off = _ring(ring, shares, starts, lang, is_narrow=True)
    listed: list[tuple[list[Node | str], bool]] = [
        ([el("b", str(space)), f": {words}"], False) for space, words in left_off.items()
    ]
    marks = _key_marks(ring, _plain_chip(min(starts)))
    keys = [(pieces.icon(mark), say(f"landings.{name}", lang)) for name, mark in marks.items()]
    side = flowing.column(
        flowing.cards(listed, 100) if listed else None,
        flowing.drawing(
            _scale(shares, lang), flowing.NARROW, _LEGEND_HEIGHT - 12, say("landings.scale", lang)
        ),
        flowing.legend(keys),
    )
    return el("div", table_picture(drawn, spoken), side, class_="tw-sheet-beside")


def colour_at(heat: float) -> str:
    """The colour at this share of the way along the scale.

    >>> colour_at(0), colour_at(1)
    ('#ffffff', '#480c68')
    """
    place = heat * (len(_SCALE) - 1)
    stop = min(int(place), len(_SCALE) - 2)
    pairs = zip(_SCALE[stop], _SCALE[stop + 1], strict=True)
    return "#" + "".join(f"{round(low + (high - low) * (place - stop)):02x}" for low, high in pairs)


def _ring(
    ring: Board, shares: Sequence[float], starts: Mapping[int, int], lang: str | None, is_narrow: bool = False
) -> tuple[list[Node], dict[int, str]]:
    """The drawing, and the figures that a narrow one has no room for."""
    marks: dict[int, list[Node]] = defaultdict(list)
    for space in set(ring.yellow) - set(ring.jumps):
        marks[space].append(_star())
    for seat, start in starts.items():
        for digit, space in ring.chip_spaces(start).items():
            marks[space].append(_plain_chip(seat) if is_narrow else pieces.chip(seat, digit))
    boxes, most = layout.spaces(ring.length), max(shares) or 1
    grounds, fronts, left_off = [], [], {}
    for space, (box, share) in enumerate(zip(boxes, shares, strict=True)):
        grounds.append(_ground(box, share / most, is_yellow=space in ring.yellow))
        if number := space_number(ring.length, space):
            grounds.append(number)
        for_figure, for_marks = _halves(box)
        # Only a house rule can leave a pawn where a jump starts. Otherwise its end stands in place of 0%.
        words = f"→{ring.jumps[space]}" if space in ring.jumps and not share else column_percent(share, lang)
        if space in ring.jumps and not marks[space]:  # in the middle, it is clear of the arrow's tail
            for_figure = for_figure._replace(x=box.x, y=box.y)
        ink = "#fff" if share / most >= _WHITE_INK_FROM else BLACK
        if not is_narrow:
            fronts.append(_figure(for_figure, words, ink))
        elif text_width(words, _PHONE_FIGURE) <= for_figure.width and for_figure.height >= _PHONE_FIGURE:
            fronts.append(text(for_figure.x, for_figure.y, words, _PHONE_FIGURE, ink))
        else:
            left_off[space] = words
        fronts += _in_a_row(for_marks, marks[space])
    owners = [start_mark(boxes[start], seat) for seat, start in starts.items()]
    return [*felt(), *grounds, *owners, *jumps.arrows(ring), *fronts], left_off


def _plain_chip(seat: int) -> Node:
    """Too small for its digit."""
    return pieces.shape(seat, "#fff", pieces.SEAT_COLOURS[seat], 14)


def _star() -> Node:
    return el("path", d=pieces.STAR, fill=YELLOW, stroke=BLACK, stroke_width=5, stroke_linejoin="round")


def _ground(box: Box, heat: float, *, is_yellow: bool) -> Node:
    room = min(box.width, box.height)
    gap, border = min(2.5, room / 16), min(7, room / 8)
    if not is_yellow:
        return outline(box, gap, rx=room * 0.08, fill=colour_at(heat))
    return outline(
        box, gap + border / 3, rx=room * 0.2, fill=colour_at(heat), stroke=YELLOW, stroke_width=border
    )


def _halves(box: Box) -> tuple[Box, Box]:
    """Room for the figure and for the marks: one above the other, or side by side in a low space."""
    x, y, width, height = box
    first, second = _FIGURES_PART, 1 - _FIGURES_PART
    # In a narrow space the figure lies towards the rim, clear of any arrow's head.
    if height < _ROOM_FOR_A_FIGURE:
        inwards = copysign(width, MIDDLE - x)
        return (
            Box(x - inwards * second / 2, y, width * first, height),
            Box(x + inwards * first / 2, y, width * second, height),
        )
    height = min(height, layout.DEPTH)  # in the long spaces of a short ring, the two stay together
    down = copysign(height, MIDDLE - y) if width < _ROOM_FOR_A_FIGURE else height
    return (
        Box(x, y - down * second / 2, width, height * first),
        Box(x, y + down * first * 0.45, width, height * second),
    )


def _figure(box: Box, words: str, ink: str) -> Node:
    """Upright where it fits, and else along the space."""
    is_turned = box.width < min(_ROOM_FOR_A_FIGURE, box.height)
    along, across = (box.height, box.width) if is_turned else (box.width, box.height)
    size = min(28, across * 0.85, along * _CLEAR_OF_THE_EDGE / text_width(words, 1))
    turned = el("g", text(0, 0, words, size, ink), transform="rotate(-90)" if is_turned else None)
    return placed(box.x, box.y, turned)


def _in_a_row(box: Box, marks: Sequence[Node]) -> list[Node]:
    if not marks:
        return []
    size = min(min(box.width, box.height), max(box.width, box.height) * _CLEAR_OF_THE_EDGE / len(marks))
    nodes = []
    for index, mark in enumerate(marks):
        aside = (index - (len(marks) - 1) / 2) * size
        x, y = (box.x + aside, box.y) if box.width >= box.height else (box.x, box.y + aside)
        nodes.append(placed(x, y, mark, scale=size / 105))
    return nodes


def _scale(shares: Sequence[float], lang: str | None) -> list[Node]:
    """Draw the legend. It starts at 0, so that noise among nearly equal shares is not seen as a pattern."""
    most, even, step = max(shares) or 1, 1 / len(shares), _LEGEND_WIDTH / _LEGEND_STEPS
    nodes = [text(0, 20, say("landings.scale", lang), 15, INK, "start")]
    for index in range(_LEGEND_STEPS):
        # Each reaches to the end, under the next, so that no seam shows.
        colour = colour_at(index / (_LEGEND_STEPS - 1))
        nodes.append(
            el("rect", x=index * step, y=54, width=_LEGEND_WIDTH - index * step, height=18, fill=colour)
        )
    return [
        *nodes,
        el("rect", y=54, width=_LEGEND_WIDTH, height=18, fill="none", stroke=LINE),
        text(0, 42, percent(0, lang), 15, INK, "start"),
        text(_LEGEND_WIDTH / 2, 42, percent(most / 2, lang), 15, INK),
        text(_LEGEND_WIDTH, 42, percent(most, lang), 15, INK, "end"),
        text(_LEGEND_WIDTH * even / most, 81, "▲", 15, MUTED),
        text(0, 104, say("landings.even", lang, share=percent(even, lang)), 15, MUTED, "start"),
    ]


def _key_marks(ring: Board, chip: Node) -> dict[str, Node]:
    marks = {"yellow": _star()} if ring.yellow else {}
    marks["chip"] = chip
    if ring.jumps:
        marks["jump"] = text(0, 0, "→", 110, INK)
    return marks


def _key(ring: Board, seat: int, lang: str | None) -> list[Node]:
    marks = _key_marks(ring, pieces.chip(seat, 1))
    nodes, x = [], _LEGEND_WIDTH + 66
    for row, (name, mark) in enumerate(marks.items()):
        y = 24 + 26 * row
        nodes += [
            placed(x, y, mark, scale=0.22),
            text(x + 20, y, say(f"landings.{name}", lang), 15, INK, "start"),
        ]
    return nodes
