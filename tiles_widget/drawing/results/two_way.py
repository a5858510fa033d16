"""A two-way table, with its margins."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any

from tiles_widget.drawing import flowing
from tiles_widget.drawing.sheet import Sheet, boxed
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, MUTED, PANEL, Node, el, text, text_width
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.working.tables import TwoWayTable, notation_of
from tiles_widget.text import say
from tiles_widget.text.numbers import fraction_among

_SIZE, _ROW_HEIGHT, _PADDING = 17, 32, 20
_CLASSES = {INK: None, MUTED: "tw-muted", ACCENT: "tw-total"}


class TableLayout:
    def __init__(self, table: TwoWayTable) -> None:
        lang, chances = table.setting.lang, set(table.cells.values())
        self._table, self._rows, self._columns = table, _in_order(table.rows), _in_order(table.columns)

        notation = notation_of(table)

        def written(row: Iterable[Fraction]) -> list[str]:
            if notation.in_decimals:
                return [notation.written(chance) for chance in row]
            return [fraction_among(chance, chances, lang) for chance in row]

        total = say("ask.total", lang)
        self._lines = [["", *(value_text(column, lang) for column in self._columns), total]]
        for row in self._rows:
            cells = [table[row, column] for column in self._columns]
            self._lines.append([value_text(row, lang), *written([*cells, table.rows[row]])])
        self._lines.append([total, *written(table.columns[column] for column in self._columns), "1"])
        widest = max(text_width(words, _SIZE * BOLD) for line in self._lines for words in line)
        self._cell_width = max(76, widest + _PADDING)
        self.width = self._cell_width * len(self._lines[0])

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
            inks = (self._ink(row, column) for column in range(1, len(heading)))
            cells = [el("td", words, class_=_CLASSES[ink]) for words, ink in zip(figures, inks, strict=True)]
            rows.append((label, cells))
        words = (
            [word for words in each for word in words.split()] for each in zip(*self._lines, strict=True)
        )
        return flowing.table(heading, rows, sum(max(map(len, each), default=0) + 1 for each in words))

    def _ink(self, row: int, column: int) -> str:
        """Of a figure: a total, or the chance of a pair, which may be impossible."""
        if row > len(self._rows) or column > len(self._columns):
            return ACCENT
        return INK if (self._rows[row - 1], self._columns[column - 1]) in self._table.cells else MUTED

    def _cell(self, row: int, column: int, words: str) -> list[Node]:
        x, y, width = column * self._cell_width, 14 + row * _ROW_HEIGHT, self._cell_width
        ink = self._ink(row, column) if row and column else INK
        if row and column and ink != ACCENT:
            return boxed(x + 2, y, width - 4, [words], _SIZE, PANEL, ink)
        return [text(x + width / 2, y, words, _SIZE, ink, font_weight=700)]


def _in_order(values: Collection[Any]) -> list[Any]:
    """Numbers go up, and yes comes before no. Texts keep their order."""
    if any(isinstance(value, str) for value in values):
        return list(values)
    return sorted(values, reverse=isinstance(min(values), bool))
