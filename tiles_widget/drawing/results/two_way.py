"""Figures in rows and columns: a two-way table, the grid for two dice, or a table of values."""

from tiles_widget.drawing import flowing
from tiles_widget.drawing.sheet import Sheet, boxed
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, MUTED, PANEL, PAPER, Node, el, text, text_width
from tiles_widget.probability.working.grids import Grid

_SIZE, _ROW_HEIGHT, _PADDING = 17, 32, 20
_CLASSES = {None: None, "faint": "tw-muted", "total": "tw-total", "wanted": None}
_COLOURS = {None: (PANEL, INK), "faint": (PAPER, MUTED), "wanted": (ACCENT, PAPER)}  # the fill and the ink
_WANTED = f"background:{ACCENT};color:{PAPER};font-weight:700"


class TableLayout:
    def __init__(self, grid: Grid) -> None:
        self._lines, self._looks = grid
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
        if row and column and look != "total":
            return boxed(x + 2, y, self._cell_width - 4, [words], _SIZE, *_COLOURS[look])
        middle = x + self._cell_width / 2 if column else self._label_width / 2
        return [text(middle, y, words, _SIZE, ACCENT if look else INK, font_weight=700)]
