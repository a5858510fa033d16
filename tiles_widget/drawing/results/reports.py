"""A simulation's report as HTML, in the page's own colours, and as a picture for a file."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tiles_widget.drawing import flowing
from tiles_widget.drawing.frame import framed
from tiles_widget.drawing.sheet import WIDTH, Sheet
from tiles_widget.drawing.svg import (
    BOLD,
    INK,
    LINE,
    MUTED,
    Node,
    PictureHtml,
    el,
    markup,
    text,
    text_width,
    wrap,
)
from tiles_widget.simulation.report import Report, ReportCell, ReportRow, ReportTable

_LEFT = "padding:.3em .7em;max-width:none;text-align:left;"
_RIGHT = "padding:.3em .7em;max-width:none;text-align:right;"
_SIZE, _SMALL, _LINE_HEIGHT, _PADDING = 16, 14, 21, 10
_LABEL_WIDTH, _HEADING_WIDTH = 300, 130


def report_html(report: Report) -> str:
    parts: list[Node] = []
    for each in report.parts:
        parts += [
            el(
                "p",
                el("strong", each.title),
                style=f"margin:{'1.4em 0 .4em' if parts else '.4em 0'};font-size:1.1em",
            ),
            *map(_table, each.tables),
            *(el("p", words, style="margin:.3em 0;font-weight:600") for words in each.verdicts),
            *(el("p", words, style="margin:.3em 0;opacity:.8;font-size:.9em") for words in each.notes),
        ]
    # The classes keep a dollar sign in a user's text from being typeset as mathematics.
    page = el("div", *parts, class_="tex2jax_ignore mathjax_ignore", style="font-size:1.15em")
    sheet = _sheet(report)
    return PictureHtml.of(framed(markup(page)), sheet.card(), sheet.flowing())


def _table(table: ReportTable) -> Node:
    first, *others = table.heading
    heading = el("tr", el("th", first, style=_LEFT), *(el("th", words, style=_RIGHT) for words in others))
    body = el("tbody", *map(_row, table.rows))
    return el("table", el("thead", heading), body, style="margin:.5em 0 .8em;font-size:1em;table-layout:auto")


def _row(row: ReportRow) -> Node:
    cells = [_cell(cell) for cell in row.cells]
    if row.is_aside:
        label = el("th", row.indented_label, style=_LEFT + "font-weight:400;padding-left:2em")
        return el("tr", label, *cells, style="font-size:.85em;font-style:italic")
    return el("tr", el("th", row.label, style=_LEFT), *cells)


def _cell(cell: ReportCell) -> Node:
    below = el("div", f"({cell.interval})", style="font-size:.8em") if cell.interval else None
    return el("td", cell.figure, below, style=_RIGHT + "white-space:nowrap")


def _sheet(report: Report) -> Sheet:
    layouts = [[_TableLayout(table) for table in each.tables] for each in report.parts]
    sheet = Sheet(max([WIDTH, *(table.width for tables in layouts for table in tables)]))
    for each, tables in zip(report.parts, layouts, strict=True):
        sheet.write(each.title, 18, bold=True)
        for table in tables:
            table.place_on(sheet)
        for words in each.verdicts:
            sheet.write(words, 16, bold=True)
        for words in each.notes:
            sheet.write(words, 15, MUTED)
    return sheet


class _Line(NamedTuple):
    words: str
    size: float = _SIZE
    ink: str = INK
    is_bold: bool = False

    def width(self) -> float:
        return text_width(self.words, self.size * (BOLD if self.is_bold else 1))

    def drawn(self, x: float, y: float, anchor: str) -> Node:
        return text(x, y, self.words, self.size, self.ink, anchor, font_weight=700 if self.is_bold else None)


def _heading_lines(words: str, width: float) -> list[_Line]:
    """A word stays whole if it fits the widest column."""
    longest = max((text_width(word, _SIZE * BOLD) for word in words.split()), default=0)
    room = min(max(width, longest + 1), _LABEL_WIDTH)
    return [_Line(line, is_bold=True) for line in wrap(words, _SIZE * BOLD, room)]


def _row_lines(row: ReportRow) -> list[list[_Line]]:
    """The lines in each cell of a row, from its label on."""
    if row.is_aside:
        label = [_Line(line, _SMALL, MUTED) for line in wrap(row.label, _SMALL, _LABEL_WIDTH)]
    else:
        label = _heading_lines(row.label, _LABEL_WIDTH)
    cells = [label]
    for cell in row.cells:
        figure = _Line(cell.figure, _SMALL, MUTED) if row.is_aside else _Line(cell.figure)
        cells.append([figure, _Line(f"({cell.interval})", _SMALL, MUTED)] if cell.interval else [figure])
    return cells


class _TableLayout:
    def __init__(self, table: ReportTable) -> None:
        self._table = table
        first, *others = table.heading
        heading = [_heading_lines(first, _LABEL_WIDTH), *(_heading_lines(s, _HEADING_WIDTH) for s in others)]
        self._rows = [heading, *map(_row_lines, table.rows)]
        widths = [
            2 * _PADDING + max((line.width() for cell in column for line in cell), default=0)
            for column in zip(*self._rows, strict=True)
        ]
        self._right_edges = list(accumulate(widths))
        self.width = self._right_edges[-1]

    def place_on(self, sheet: Sheet) -> None:
        nodes, y = [], 0.0
        for place, cells in enumerate(self._rows):
            if place and not self._table.rows[place - 1].is_aside:
                nodes.append(el("path", d=f"M0 {y:g}H{self.width:.0f}", stroke=LINE if place > 1 else INK))
            height = _LINE_HEIGHT * max(map(len, cells)) + _PADDING
            for column, (lines, right) in enumerate(zip(cells, self._right_edges, strict=True)):
                x, anchor = (right - _PADDING, "end") if column else (_PADDING, "start")
                top = y + (height - _LINE_HEIGHT * (len(lines) - 1)) / 2
                nodes += [line.drawn(x, top + _LINE_HEIGHT * row, anchor) for row, line in enumerate(lines)]
            y += height
        spoken = " ".join(self._table.text().replace("\n", "; ").split())
        sheet.place(nodes, y, spoken, live=_flowing(self._table))


def _flowing(table: ReportTable) -> Node:
    """Where the columns do not fit side by side, they go one under another."""

    def line(row: ReportRow, cells: Sequence[ReportCell]) -> Node:
        figures = (
            el("td", each.figure, el("small", f"({each.interval})") if each.interval else None)
            for each in cells
        )
        return el(
            "tr", el("th", row.label, scope="row"), *figures, class_="tw-aside" if row.is_aside else None
        )

    heading = el("tr", *(el("th", words, scope="col") if words else el("td") for words in table.heading))
    body = el("tbody", *(line(row, row.cells) for row in table.rows))
    blocks = []
    for place, words in enumerate(table.heading[1:]):
        lines = (line(row, [row.cells[place]]) for row in table.rows if row.cells[place].figure)
        blocks.append(el("tbody", el("tr", el("th", words, colspan=2, scope="rowgroup")), *lines))
    wide = el("table", el("thead", heading), body, class_="tw-report")
    return flowing.either(wide, el("table", *blocks, class_="tw-report tw-stacked"), _least_width(table))


def _least_width(table: ReportTable) -> float:
    """With every heading broken at its spaces, and a long label on several lines."""
    labels = max(text_width(row.label, _SIZE * BOLD) for row in table.rows)
    width = min(labels, _HEADING_WIDTH)
    for place, heading in enumerate(table.heading[1:]):
        cells = [row.cells[place] for row in table.rows]
        width += 1.5 * _PADDING + max(
            *(text_width(word, _SIZE * BOLD) for word in heading.split()),
            *(text_width(cell.figure, _SIZE) for cell in cells),
            *(text_width(f"({cell.interval or ''})", _SMALL) for cell in cells),
        )
    return width
