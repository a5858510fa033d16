"""A design: its ring with the chips and tiles, and its figures beside those of the usual rules."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tiles_widget.drawing.board import layout, pieces
from tiles_widget.drawing.board.pieces import placed
from tiles_widget.drawing.board.tabletop import ring
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import FONT, MUTED, WARM, Node, el
from tiles_widget.engine.ring import Board
from tiles_widget.support.margins import Figure
from tiles_widget.text import say

from .scene import DesignFigures

_TILES_IN_A_ROW, _TILES_APART = 4, 84
_STILL_RING_SIZE = 420


SHORT_MEMORY = 2


class Figures(NamedTuple):
    """Of one level of skill. A share is None where no game came to an end."""

    turns: Figure
    first_player: Figure | None
    comebacks: Figure | None
    games: int
    unfinished: int


def design_tabletop(board: Board, tiles: Sequence[int], players: int, *, stars: bool) -> Node:
    drawn = ring(board, players, stars=stars)
    return el("g", drawn, *_tiles(tiles), *_chips(board, players), font_family=FONT, aria_hidden="true")


def _tiles(tiles: Sequence[int]) -> list[Node]:
    rows = 1 if len(tiles) <= _TILES_IN_A_ROW else 2
    in_a_row = -(-len(tiles) // rows)
    nodes = []
    for index, tile in enumerate(tiles):
        row, column = divmod(index, in_a_row)
        x = layout.MIDDLE + _TILES_APART * (column - (in_a_row - 1) / 2)
        y = layout.MIDDLE + _TILES_APART * (row - (rows - 1) / 2)
        nodes.append(placed(x, y, pieces.tile(tile), scale=0.72))
    return nodes


def _chips(board: Board, players: int) -> list[Node]:
    on_space: dict[int, list[Node]] = defaultdict(list)
    for seat, start in enumerate(board.starts(players)):
        for digit, space in board.chip_spaces(start).items():
            on_space[space].append(pieces.chip(seat, digit))
    boxes = layout.spaces(board.length)
    return [
        placed(spot.x, spot.y, chip, scale=spot.size / 116)
        for space, chips in on_space.items()
        for chip, spot in zip(chips, layout.packed(boxes[space], len(chips)), strict=True)
    ]


def design_card(tabletop: Node, code: str, problem: str, figures: DesignFigures, lang: str) -> Node:
    sheet = Sheet()
    sheet.write(say("design.title", lang), bold=True)
    left = (sheet.width - _STILL_RING_SIZE) / 2
    sheet.place([placed(left, 0, tabletop, scale=_STILL_RING_SIZE / layout.SIZE)], _STILL_RING_SIZE, "")
    for line in problem.splitlines():
        sheet.write(line, fill=WARM, bold=True)
    for row in figures["rows"] if figures["measuredOn"] else ():
        sheet.write(f"{row['name']} ({row['meaning']})", bold=True)
        levels = figures["levels"] if len(row["cells"]) > 1 else [say("design.ours", lang)]
        for level, cell in zip(levels, row["cells"], strict=True):
            if cell["ours"][0].isdigit():
                sheet.write(say("design.still_row", lang, name=level, **cell))
    notes = (figures["verdict"], figures["note"], figures["measuredOn"]) if figures["measuredOn"] else ()
    for line in [*"\n".join(filter(None, notes)).splitlines(), code]:
        sheet.write(line, 15, MUTED)
    return sheet.card()
