"""The game on paper: a board, its rules, and pieces to cut out. All in outline, to spare ink."""

import os
from collections import defaultdict
from itertools import product
from math import ceil

from tiles_widget.drawing.board import jumps, layout, pieces
from tiles_widget.drawing.board.pieces import STAR, placed
from tiles_widget.drawing.printing import BLACK, PAGE_WIDTH, Printout, box, document, drawing, label, save
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.support.checks import whole
from tiles_widget.support.languages import checked_language
from tiles_widget.text import number, say

from .paper_rules import rules_in_words

# In millimetres. A cap is wider than a tile's diagonal, and fits a slot.
TILE, CAP, CHIP = 18, 30, 15
_LONGEST_ON_ONE_PAGE = 36
_FOLD = {"stroke_dasharray": "1 1"}


def print_board(
    rules: Rules | None = None,
    players: int = MAX_PLAYERS,
    *,
    path: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Printout:
    """Write the board, short rules and the pieces to a file, to print and cut out.

    A ring of over 36 spaces comes in four parts, to tape together.

    Args:
        rules: A `tw.Rules(...)`. Left out, the usual rules apply.
        players: How many sets of pieces, from 1 to 4.
        path: The file to write, or a folder for it. No file is ever replaced.
        lang: "en" or "pt-BR". Left out, it follows `tw.set_language`.

    Returns:
        A link to the file, with how to print it. Its `path` is the file.

    Example:
        >>> tw.print_board(players=2).path.name
        'board.html'
    """
    players, lang = whole("players", players, 1, MAX_PLAYERS), checked_language(lang)
    rules = checked_rules(rules, players)
    title, tabletop = say("print.board", lang), _tabletop(rules, players)
    summary = el("ol", *(el("li", line) for line in rules_in_words(rules, players, lang)), class_="rules")
    if rules.ring.length <= _LONGEST_ON_ONE_PAGE:
        pages = [
            [drawing(PAGE_WIDTH, PAGE_WIDTH, title, tabletop, f"0 0 {layout.SIZE} {layout.SIZE}"), summary]
        ]
    else:
        half, pages = layout.SIZE // 2, []
        for part, (y, x) in enumerate(product((0, half), repeat=2), 1):
            nodes = [*tabletop, box(x + 0.5, y + 0.5, half - 1, half - 1)]
            quarter = drawing(PAGE_WIDTH, PAGE_WIDTH, title, nodes, f"{x} {y} {half} {half}")
            pages.append([el("p", say("print.part", lang, part=part)), quarter])
        pages.append([summary])
    pages.append(_pieces(rules, players, lang))
    sections = [el("section", *page) for page in pages]
    return save(path, say("print.board_file", lang), lang, document(title, sections, lang))


def _marked(seat: int, digit: int | None = None) -> Node:
    """A player's shape, about 100 across: hollow round a chip's digit, and solid for the pawn."""
    if digit is None:
        return pieces.shape(seat, BLACK, BLACK, 1)
    return el("g", pieces.shape(seat, "none", BLACK, 3), label(0, 8 if seat == 2 else 0, digit, 50))


def _tabletop(rules: Rules, players: int) -> list[Node]:
    ring = rules.ring
    marks: dict[int, list[Node]] = defaultdict(list)
    for space in set(ring.yellow) - set(ring.jumps) if rules.extra_move != "none" else ():
        marks[space].append(el("path", d=STAR, stroke_width=4))
    for start, end in ring.jumps.items():
        marks[start].append(label(0, 0, f"→{end}", 50 if end < 100 else 42))
    for seat, start in enumerate(ring.starts(players)):
        marks[start].append(placed(0, 0, _marked(seat), scale=0.7))
        for digit, space in ring.chip_spaces(start).items():
            marks[space].append(_marked(seat, digit))
    nodes = []
    for space, (x, y, width, height) in enumerate(spaces := layout.spaces(ring.length)):
        nodes.append(box(x - width / 2, y - height / 2, width, height))
        nodes.append(label(*layout.on_rim(ring.length, space), space, 18 if ring.length <= 64 else 10))
        here = marks[space]
        for mark, spot in zip(here, layout.packed(spaces[space], len(here)) if here else (), strict=True):
            size = min(spot.size, width, height, 70, 1.1 * (width * height / len(here)) ** 0.5)
            nodes.append(placed(spot.x, spot.y, mark, scale=size / 125))
    nodes += jumps.plain_arrows(ring, BLACK)
    over_arrows = "#fff" if ring.jumps else None
    for slot, (x, y) in zip(rules.slots, layout.slots(len(rules.tiles)), strict=True):
        nodes += [
            el("circle", cx=x, cy=y, r=layout.SLOT_RADIUS, fill=over_arrows),
            label(x, y - 58, slot, 22),
        ]
    corner = layout.RIM + layout.DEPTH + 20
    nodes.append(el("path", d=f"M{corner} {corner + 66}q0-54 54-54m-14-12l16 12-16 12", stroke_width=3))
    return [el("g", *nodes, stroke_width=1.5)]


def _tile(value: int) -> Node:
    """Folded, it is two layers thick, with a lattice on the back so that no number shows through."""
    lines = "".join(f"M{TILE + 2} {n}h{TILE - 4}M{TILE + n} 2v{TILE - 4}" for n in range(2, TILE - 1, 2))
    face = f"{value}{'.' if value in (6, 9) else ''}".replace("-", "−")
    back = el("path", d=lines, class_="back")
    return el("g", _folded(TILE, TILE), back, label(TILE / 2, TILE / 2, face, 8))


def _folded(width: float, height: float) -> Node:
    return el("g", box(0, 0, 2 * width, height), el("path", d=f"M{width} 0v{height}", **_FOLD))


def _player_row(seat: int, lang: str) -> Node:
    nodes = [_folded(CHIP, CHIP)]
    for side, turn in enumerate((-90, 90)):
        upright = el("g", _marked(seat), transform=f"rotate({-turn})")
        nodes.append(placed(CHIP * (side + 0.5), CHIP / 2, upright, scale=0.07))
    for index in range(4):
        chip, column = 34 + CHIP * index, 110 + TILE * index
        nodes += [
            box(chip, 0, CHIP, CHIP),
            placed(chip + CHIP / 2, CHIP / 2, _marked(seat, index + 1), scale=0.12),
            box(column, 0, TILE, TILE),
            label(column + TILE / 2, TILE / 2, number(10 ** (3 - index), lang), 4),
        ]
    return el("g", *nodes, box(98, 0, 12, TILE), placed(104, TILE / 2, _marked(seat), scale=0.05))


def _pieces(rules: Rules, players: int, lang: str) -> list[Node]:
    cap = el("circle", cx=CAP / 2, cy=CAP / 2, r=CAP / 2, class_="cap")
    groups = [
        ("print.cut_tiles", [_tile(value) for value in rules.tiles], 4, 2 * TILE + 3, TILE + 3),
        ("print.cut_caps", [cap] * (len(rules.tiles) - 1), 5, CAP + 3, CAP + 3),
        ("print.cut_players", [_player_row(seat, lang) for seat in range(players)], 1, 0, TILE + 3),
    ]
    page = []
    for key, items, across, width, height in groups:
        nodes = [
            placed(1 + n % across * width, 1 + n // across * height, item) for n, item in enumerate(items)
        ]
        rows = ceil(len(items) / across)
        page += [el("p", say(key, lang)), drawing(PAGE_WIDTH, rows * height, say(key, lang), nodes)]
    return page
