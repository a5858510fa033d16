"""Figures in rows and columns: a two-way table, the grid for two dice, and a table of values."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tiles_widget.probability.questions.contents import Contents
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.text import number, say
from tiles_widget.text.numbers import fraction_among

from .notation import Notation

Look = Literal["wanted", "faint", "total"]
Cell = tuple[Any, Any]  # its row's value, and its column's


class Grid(NamedTuple):
    """The first line and the start of each are headings. `looks` go by line and place."""

    lines: list[list[str]]
    looks: dict[tuple[int, int], Look]

    def text(self) -> str:
        width = max(len(cell) for line in self.lines for cell in line)
        return "\n".join(" ".join(cell.rjust(width) for cell in line) for line in self.lines)


def with_totals(
    rows: Collection[Any],
    columns: Collection[Any],
    chances: Mapping[Cell, Fraction],
    notation: Notation,
    size: int | None,
    looks: Mapping[Cell, Look],
) -> Grid:
    """A two-way table. It has counts if `size` says how many there are in all."""
    lang, shown = notation.lang, set(chances.values())
    notation, total = notation.among(shown), say("ask.total", notation.lang)

    def written(some_rows: Collection[Any], some_columns: Collection[Any]) -> str:
        chance = sum(
            (chances.get((row, column), Fraction(0)) for row in some_rows for column in some_columns),
            Fraction(0),
        )
        if size or chance == 1:
            return number(chance * (size or 1), lang)
        return notation.written(chance) if notation.in_decimals else fraction_among(chance, shown, lang)

    lines, placed = [["", *(value_text(column, lang) for column in columns), total]], {}
    for line, (label, some) in enumerate(
        [*((value_text(row, lang), [row]) for row in rows), (total, list(rows))], 1
    ):
        lines.append([label, *(written(some, [column]) for column in columns), written(some, columns)])
        for place, column in enumerate([*columns, None], 1):
            is_total = line > len(rows) or place > len(columns)
            if look := "total" if is_total else looks.get((some[0], column)):
                placed[line, place] = look
    return Grid(lines, placed)


def of_a_table(contents: Contents, notation: Notation, looks: Mapping[Any, Look]) -> Grid:
    """The table that a bag was made from. `looks` go by its things."""
    cells: dict[Any, Cell] = {thing: tuple(thing.parts.values()) for thing in contents.weights}  # type: ignore[union-attr]
    return with_totals(
        contents.groups("row"),
        contents.groups("column"),
        {cell: contents.chance_of([thing]) for thing, cell in cells.items()},
        notation,
        None if contents.of_chances else contents.size,
        {cells[thing]: look for thing, look in looks.items()},
    )


def of_values(chances: Mapping[Any, Fraction], notation: Notation) -> Grid:
    lang, notation = notation.lang, notation.among(chances.values())
    written = [
        notation.written(each) if notation.in_decimals else fraction_among(each, chances.values(), lang)
        for each in chances.values()
    ]
    return Grid(
        [["x", *(value_text(Fraction(value), lang) for value in chances)], ["P(X = x)", *written]], {}
    )
