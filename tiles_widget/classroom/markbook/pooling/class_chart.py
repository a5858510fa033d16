"""A class on one screen: a bar for each answer, or a dot for each student's result."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tiles_widget.drawing.axes import Scale
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, MUTED, PANEL, WARM, Node, el, text, text_width

WIDTH, NARROW_WIDTH, MOST_BARS = 1000, 330, 12
_GAP = 24
_BARS_IN_A_COLUMN, _BAR_HEIGHT = 6, 26
_NAME_COLUMNS, _NAME_HEIGHT = 4, 20
_ROWS_IN_ONE_COLUMN, _CHART_HEIGHT = 14, 360


class Row(NamedTuple):
    """`exact` is None while it is hidden."""

    name: str
    detail: str
    value: Fraction
    exact: Fraction | None


class AnswerBar(NamedTuple):
    """`given` students gave it. How many of them are `right` is None while that is hidden."""

    label: str
    given: int
    right: int | None
    caption: str


class NamedAnswer(NamedTuple):
    name: str
    answer: str
    is_right: bool | None


def place_answer_bars(sheet: Sheet, bars: Sequence[AnswerBar]) -> None:
    columns, width = _columns(sheet, ceil(len(bars) / _BARS_IN_A_COLUMN))
    rows = ceil(len(bars) / columns)
    label_width = min(width * 0.55, width - 190, max(text_width(bar.label, 17 * BOLD) for bar in bars))
    start = label_width + max(text_width(_caption(bar), 16) for bar in bars) + 24
    step = (width - start) / max(bar.given for bar in bars)
    nodes = []
    for index, bar in enumerate(bars):
        y = _BAR_HEIGHT / 2
        label = _fitted(bar.label, 17 * BOLD, label_width)
        nodes.append(
            _cell(
                divmod(index, rows),
                (width, _BAR_HEIGHT),
                text(label_width, y, label, 17, anchor="end", font_weight=700),
                el("rect", x=start, y=2, width=step * bar.given, height=22, rx=4, fill=MUTED),
                el("rect", x=start, y=2, width=step * (bar.right or 0), height=22, rx=4, fill=ACCENT),
                text(label_width + 16, y, _caption(bar), 16, anchor="start"),
            )
        )
    sheet.place(nodes, _BAR_HEIGHT * rows, "; ".join(f"{bar.label}: {_caption(bar)}" for bar in bars), gap=8)


def _caption(bar: AnswerBar) -> str:
    if not bar.right:
        return bar.caption
    return f"{bar.caption} ✓" if bar.right == bar.given else f"{bar.caption} {bar.right} ✓"


def place_named_answers(sheet: Sheet, answers: Sequence[NamedAnswer]) -> None:
    columns, width = _columns(sheet, _NAME_COLUMNS)
    rows = ceil(len(answers) / columns)
    nodes, spoken = [], []
    for index, (name, answer, is_right) in enumerate(answers):
        mark = {True: " ✓", False: " ✗", None: ""}[is_right]
        short = _fitted(answer.partition(" (")[0], 14, width * 0.35) + mark
        y, room = _NAME_HEIGHT / 2, width - text_width(short, 14) - 14
        nodes.append(
            _cell(
                divmod(index, rows),
                (width, _NAME_HEIGHT),
                _stripe(index % rows, width, _NAME_HEIGHT),
                text(4, y, _fitted(name, 14, room), 14, anchor="start"),
                text(width - 4, y, short, 14, ACCENT if is_right else MUTED, "end"),
            )
        )
        spoken.append(f"{name}: {answer}{mark}")
    sheet.place(nodes, _NAME_HEIGHT * rows, "; ".join(spoken), gap=8)


def place_class_chart(
    sheet: Sheet, rows: Sequence[Row], written: Callable[[Fraction], str], legend: str
) -> None:
    """The first row is the whole class's. Every column has the same scale."""
    columns, width = _columns(sheet, 1 if len(rows) <= _ROWS_IN_ONE_COLUMN else 2)
    in_column = ceil(len(rows) / columns)
    height = min(25, max(17, _CHART_HEIGHT // in_column))
    values = [value for row in rows for value in (row.value, row.exact) if value is not None]
    low, high = min(values), max(values)
    across = Scale(float(low), float(high if high > low else low + 1), _dots_start(width), width - 10)
    nodes = [
        _cell(
            divmod(index, in_column),
            (width, height),
            _stripe(index % in_column, width, height),
            *_row(row, index == 0, written(row.value), across, (width, height)),
        )
        for index, row in enumerate(rows)
    ]
    for column in range(columns):
        ends = {low: "start", high: "end"}.items()
        labels = (text(across.at(float(end)), 10, written(end), 13, MUTED, anchor) for end, anchor in ends)
        nodes.append(_cell((column, in_column), (width, height), *labels))
    spoken = "; ".join(f"{row.name}: {row.detail}, {written(row.value)}" for row in rows)
    sheet.place(nodes, height * in_column + 14, spoken, gap=6)
    sheet.write(legend, 13, MUTED)


def _dots_start(width: float) -> float:
    return min(width * 0.72, 480)


def _row(row: Row, is_class: bool, figure: str, across: Scale, size: tuple[float, int]) -> list[Node]:
    width, height = size
    y, end, type_size = height / 2, _dots_start(width) - 14, min(16, height - 3)
    colour, weight, radius = (ACCENT, 700, height * 0.38) if is_class else (INK, None, height * 0.26)
    detail_size = min(type_size - 1, 110 / text_width(row.detail, 1))
    room = end - 80 - text_width(row.detail, detail_size)
    nodes = [
        text(6, y, _fitted(row.name, type_size, room), type_size, colour, "start", font_weight=weight),
        text(end - 66, y, row.detail, detail_size, MUTED, "end"),
        text(end, y, figure, type_size, colour, "end", font_weight=weight),
    ]
    if row.exact is not None:
        nodes.append(
            el("path", d=f"M{across.at(float(row.exact)):.1f} 0v{height}", stroke=WARM, stroke_width=3)
        )
    return [*nodes, el("circle", cx=across.at(float(row.value)), cy=y, r=radius, fill=colour)]


def _columns(sheet: Sheet, wanted: int) -> tuple[int, float]:
    """How many columns there are, and how wide. A narrow sheet has one."""
    columns = wanted if sheet.width > NARROW_WIDTH else 1
    return columns, (sheet.width - _GAP * (columns - 1)) / columns


def _cell(place: tuple[int, int], size: tuple[float, int], *nodes: Node) -> Node:
    (column, row), (width, height) = place, size
    return el("g", *nodes, transform=f"translate({column * (width + _GAP):g} {row * height})")


def _stripe(row: int, width: float, height: int) -> Node:
    return el("rect", width=width, height=height, rx=4, fill="none" if row % 2 else PANEL)


def _fitted(words: str, size: float, width: float) -> str:
    while len(words) > 2 and text_width(words, size) > width:
        words = words[:-2] + "…"
    return words
