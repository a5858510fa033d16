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
from tiles_widget.text import number, say
from tiles_widget.text.numbers import column_percent

_TILES_IN_A_ROW, _TILES_APART = 4, 84
_STILL_RING_SIZE = 420


class Figure(NamedTuple):
    """An estimate, with half of its 95% interval."""

    value: float
    margin: float


class Figures(NamedTuple):
    """A share of wins is None where no game came to an end."""

    turns: Figure
    first_player: Figure | None
    long_memory: Figure | None
    games: int
    unfinished_share: float


def written(figures: Figures, lang: str) -> list[str]:
    """The length, the first player's wins and those of the longer memory, each with its margin."""

    def margin(size: float) -> str:
        return f" ± {number(max(size, 0.1), lang, 1, trim=False)}"  # never rounded to a claim of none

    def share(figure: Figure | None) -> str:
        return column_percent(figure.value, lang) + margin(100 * figure.margin) if figure else "–"

    turns = number(figures.turns.value, lang, 1, trim=False) + margin(figures.turns.margin)
    return [turns, share(figures.first_player), share(figures.long_memory)]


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


def design_card(
    tabletop: Node, code: str, problem: str, rows: Sequence[tuple[str, str, str]], note: str, lang: str
) -> Node:
    """Each of `rows` is the name of a figure, its value for the design, and that for the usual rules."""
    sheet = Sheet()
    sheet.write(say("design.title", lang), bold=True)
    left = (sheet.width - _STILL_RING_SIZE) / 2
    sheet.place([placed(left, 0, tabletop, scale=_STILL_RING_SIZE / layout.SIZE)], _STILL_RING_SIZE, "")
    for line in problem.splitlines():
        sheet.write(line, fill=WARM, bold=True)
    for name, ours, usual in rows:
        sheet.write(say("design.still_row", lang, name=name, ours=ours, usual=usual))
    for line in [*note.splitlines(), code]:
        sheet.write(line, 15, MUTED)
    return sheet.card()
