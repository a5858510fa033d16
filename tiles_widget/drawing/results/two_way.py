"""Figures in rows and columns: a two-way table, the grid for two dice, or a table of values."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import product

from tiles_widget.drawing import flowing
from tiles_widget.drawing.sheet import Sheet, boxed
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, MUTED, PANEL, PAPER, Node, el, text, text_width
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.working.grids import Grid
from tiles_widget.probability.working.tables import TwoWayTable
from tiles_widget.support.errors import BadArgument

from .blanks import MOST_USUAL, Figure, Name, blank

_SIZE, _ROW_HEIGHT, _PADDING = 17, 32, 20
_CLASSES = {None: None, "faint": "tw-muted", "total": "tw-total", "wanted": None, "blank": "tw-blank"}
_COLOURS = {None: (PANEL, INK), "faint": (PAPER, MUTED), "wanted": (ACCENT, PAPER)}  # the fill and the ink
_WANTED = f"background:{ACCENT};color:{PAPER};font-weight:700"


class TableLayout:
    def __init__(self, grid: Grid, blanks: Mapping[Name, str] | None = None) -> None:
        """`blanks` has texts to write in the place of figures, by the labels of their row and column."""
        self._lines = [list(line) for line in grid.lines]
        self._looks: dict[tuple[int, int], str] = dict(grid.looks)
        for name, (row, column) in _places(grid).items():
            if blanks and name in blanks:
                self._lines[row][column], self._looks[row, column] = blanks[name], "blank"
        self._label_width = max(text_width(line[0], _SIZE * BOLD) for line in self._lines) + _PADDING
        widest = max(text_width(words, _SIZE * BOLD) for line in self._lines for words in line[1:])
        self._cell_width = max(46, widest + _PADDING)
        self.width = self._label_width + self._cell_width * (len(self._lines[0]) - 1)

    def place_on(self, sheet: Sheet) -> None:
        nodes: list[Node] = []
        for row, line in enumerate(self._lines):
            for column, words in enumerate(line):
                nodes += self._cell(row, column, words)
        spoken = "; ".join(", ".join(line) for line in self._lines)
        sheet.place(nodes, _ROW_HEIGHT * len(self._lines) - 4, spoken, live=self._flowing())

    def _flowing(self) -> Node:
        heading, *lines = self._lines
        rows = []
        for row, (label, *figures) in enumerate(lines, 1):
            looks = (self._looks.get((row, column)) for column in range(1, len(heading)))
            cells = [
                el("td", words, class_=_CLASSES[look], style=_WANTED if look == "wanted" else None)
                for words, look in zip(figures, looks, strict=True)
            ]
            rows.append((label, cells))
        words = (
            [word for words in each for word in words.split()] for each in zip(*self._lines, strict=True)
        )
        return flowing.table(heading, rows, sum(max(map(len, each), default=0) + 1 for each in words))

    def _cell(self, row: int, column: int, words: str) -> list[Node]:
        x, y = self._label_width + (column - 1) * self._cell_width, 14 + row * _ROW_HEIGHT
        look = self._looks.get((row, column))
        if look == "blank":
            return blank(x + self._cell_width / 2, y, words, _SIZE)
        if row and column and look != "total":
            return boxed(x + 2, y, self._cell_width - 4, [words], _SIZE, *_COLOURS[look])
        middle = x + self._cell_width / 2 if column else self._label_width / 2
        return [text(middle, y, words, _SIZE, ACCENT if look else INK, font_weight=700)]


class TableWithBlanks(TableLayout):
    def __init__(self, table: TwoWayTable, blanks: Mapping[Name, str]) -> None:
        self._table, self._grid = table, table.grid()
        self._places = _places(self._grid)
        super().__init__(self._grid, blanks)

    def figures(self) -> dict[Name, Figure]:
        """Row by row, with the totals. A table of chances adds up to 1, and one of counts to more."""
        lang, lines = self._table.setting.lang, self._grid.lines
        size, total = int("".join(filter(str.isdigit, lines[-1][-1]))), lines[0][-1]
        if len(self._places) != (len(lines) - 1) * (len(lines[0]) - 1):
            raise BadArgument("predict.same_labels", total=total)
        chances = dict.fromkeys(self._places, Fraction(0))
        for (row, column), chance in self._table.cells.items():
            for name in product((value_text(row, lang), total), (value_text(column, lang), total)):
                chances[name] += chance
        return {
            name: Figure(chances[name] * size, lines[row][column], is_chance=size == 1)
            for name, (row, column) in self._places.items()
        }

    def usual_blanks(self) -> list[Name]:
        """Scattered as on a chessboard, and never so many that the rest do not settle them."""
        lines, chosen = self._grid.lines, list[Name]()
        most = min(len(lines) + len(lines[0]) - 4, MOST_USUAL)
        *names, _grand_total = self._places
        for name in sorted(names, key=lambda name: sum(self._places[name]) % 2 == 0):
            if len(chosen) < most and self.can_be_completed([*chosen, name]):
                chosen.append(name)
        return chosen

    def can_be_completed(self, blanks: Collection[Name]) -> bool:
        """A blank that is alone in its row or its column follows from the total."""
        left = set(blanks)
        while True:
            rows, columns = (Counter(name[side] for name in left) for side in (0, 1))
            alone = {name for name in left if 1 in (rows[name[0]], columns[name[1]])}
            if not alone:
                return not left
            left -= alone


def _places(grid: Grid) -> dict[Name, tuple[int, int]]:
    heading, *lines = grid.lines
    return {
        (line[0], heading[column]): (row, column)
        for row, line in enumerate(lines, 1)
        for column in range(1, len(heading))
    }
