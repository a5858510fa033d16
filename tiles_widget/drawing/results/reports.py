"""A simulation's report as HTML, in the page's own colours."""

from tiles_widget.drawing.svg import Node, el, markup
from tiles_widget.simulation.report import Report, ReportCell, ReportRow, ReportTable

_LEFT = "padding:.3em .7em;max-width:none;text-align:left;"
_RIGHT = "padding:.3em .7em;max-width:none;text-align:right;"


def report_html(report: Report) -> str:
    parts = [
        el("p", el("strong", report.title), style="margin:.4em 0;font-size:1.1em"),
        *map(_table, report.tables),
        *(el("p", words, style="margin:.3em 0;font-weight:600") for words in report.verdicts),
        *(el("p", words, style="margin:.3em 0;opacity:.8;font-size:.9em") for words in report.notes),
    ]
    # The classes keep a dollar sign in a user's text from being typeset as mathematics.
    return markup(el("div", *parts, class_="tex2jax_ignore mathjax_ignore", style="font-size:1.15em"))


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
