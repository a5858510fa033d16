"""Each student's result as a dot, beside the class's and the exact value."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.drawing.axes import Scale
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, WARM, Node, el, text, text_width

WIDTH, _ROW_HEIGHT = 760, 25
_NAME_WIDTH, _FIGURES_END, _DOTS_START = 190, 420, 445


class Row(NamedTuple):
    name: str
    detail: str
    value: Fraction
    exact: Fraction


def place_class_chart(sheet: Sheet, rows: Sequence[Row], written: Callable[[Fraction], str]) -> None:
    """The first row is the whole class's."""
    values = [value for row in rows for value in (row.value, row.exact)]
    low, high = min(values), max(values)
    across = Scale(float(low), float(high if high > low else low + 1), _DOTS_START, WIDTH - 14)
    nodes = [node for index, row in enumerate(rows) for node in _row(index, row, written(row.value), across)]
    for end, anchor in {low: "start", high: "end"}.items():
        nodes.append(
            text(across.at(float(end)), _ROW_HEIGHT * (len(rows) + 0.5), written(end), 14, MUTED, anchor)
        )
    spoken = "; ".join(f"{row.name}: {row.detail}, {written(row.value)}" for row in rows)
    sheet.place(nodes, _ROW_HEIGHT * (len(rows) + 1), spoken)


def _row(index: int, row: Row, figure: str, across: Scale) -> list[Node]:
    top, y = _ROW_HEIGHT * index, _ROW_HEIGHT * (index + 0.5)
    colour, weight, radius = (ACCENT, 700, 9) if index == 0 else (INK, None, 6)
    detail_size = min(15, 140 / text_width(row.detail or " ", 1))
    return [
        el("rect", y=top, width=WIDTH, height=_ROW_HEIGHT, rx=4, fill="none" if index % 2 else PANEL),
        text(8, y, _fitted(row.name), 16, colour, "start", font_weight=weight),
        text(_FIGURES_END - 80, y, row.detail, detail_size, MUTED, "end"),
        text(_FIGURES_END, y, figure, 16, colour, "end", font_weight=weight),
        el("path", d=f"M{across.at(float(row.exact)):.1f} {top}v{_ROW_HEIGHT}", stroke=WARM, stroke_width=3),
        el("circle", cx=across.at(float(row.value)), cy=y, r=radius, fill=colour),
    ]


def _fitted(name: str) -> str:
    while text_width(name, 16) > _NAME_WIDTH:
        name = name[:-2] + "…"
    return name
