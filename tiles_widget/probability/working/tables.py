"""Two-way tables, and the test of independence that is read from one."""

from collections.abc import Collection
from itertools import product
from typing import Any

from tiles_widget.probability.answers import Answer, Question
from tiles_widget.probability.distributions import Distribution, is_value
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import Quantity, as_value
from tiles_widget.probability.questions.refusals import ManyNumbers
from tiles_widget.probability.setting import Setting
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import say

from .grids import Grid, Look, with_totals
from .notation import Notation, sign

MAX_CELLS = 40_000


class TwoWayTable(ManyNumbers, Drawn):
    """The joint chances of two events or quantities. Get it from `tw.table(...)` or `belief.table(...)`.

    `table[row, column]` is the chance of both values. The margins `rows` and `columns` are distributions.
    It has at most 40,000 cells.
    """

    _example = "table[3, True], table.rows[3], table.columns[True]"

    def __init__(self, setting: Setting, first: Quantity, second: Quantity) -> None:
        self.setting = setting
        self.rows = Distribution(setting, first)
        self.columns = Distribution(setting, second)
        if len(self.rows) * len(self.columns) > MAX_CELLS:
            raise BadArgument(
                "ask.table_too_large", rows=len(self.rows), columns=len(self.columns), most=MAX_CELLS
            )
        self.cells = outcomes(setting, first, second).chances(first, second)

    def __getitem__(self, values: tuple[Any, Any]) -> Answer:
        if not isinstance(values, tuple) or len(values) != 2:
            self._not_one_number()
        row, column = as_value(self.rows.quantity, values[0]), as_value(self.columns.quantity, values[1])
        both = is_value(self.rows.quantity, row) & is_value(self.columns.quantity, column)
        return Answer.to(Question(self.setting, both), self.cells.get((row, column), 0))

    def grid(self) -> Grid:
        """Its figures as shown: counts, for one draw from a table, a deck or counted events."""
        contents = Question(self.setting, self.rows.quantity == self.columns.quantity).contents
        size = (
            contents.size
            if contents and contents.part_names and not contents.of_chances and not self.setting.conditions
            else None
        )
        rows, columns = _in_order(self.rows), _in_order(self.columns)
        looks: dict[Any, Look] = {cell: "faint" for cell in product(rows, columns) if cell not in self.cells}
        return with_totals(rows, columns, self.cells, notation_of(self), size, looks)

    def __repr__(self) -> str:
        heading, *lines, _totals = (line[:-1] for line in self.grid().lines)
        return f"{Grid([heading, *lines], {}).text()}\n({_assumes(self)})"


class Independence(Drawn):
    """Whether two events or quantities are independent. Get it from `belief.independent(...)`.

    It is true or false in an `if`, and shows the products that decide it. `table` is their two-way table.
    """

    def __init__(self, table: TwoWayTable) -> None:
        self.table = table
        row_chances, column_chances = dict(table.rows), dict(table.columns)
        # Backwards, so that for events the example is that both happen.
        cells = [(row, column) for row in reversed(table.rows) for column in reversed(table.columns)]
        not_products = [
            (row, column)
            for row, column in cells
            if table.cells.get((row, column), 0) != row_chances[row] * column_chances[column]
        ]
        self._independent = not not_products
        self._example = not_products[0] if not_products else cells[0]

    def __bool__(self) -> bool:
        return self._independent

    def __eq__(self, other: object) -> bool:
        return self._independent == other

    def sentences(self) -> list[str]:
        """The verdict, and one cell of the table that shows it."""
        table, lang = self.table, self.table.setting.lang
        row, column = self._example
        notation, p, q = notation_of(table), table.rows[row], table.columns[column]
        verdict = "independent" if self else "dependent"
        reason = say(
            f"ask.{verdict}_since",
            lang,
            first=is_value(table.rows.quantity, row),
            second=is_value(table.columns.quantity, column),
            worked=f"{sign(p, q)} {notation.factor(p)} × {notation.factor(q)} {notation.equals(p * q, p, q)}",
            both=notation.stated(table[row, column]),
        )
        return [say(f"ask.{verdict}", lang), reason]

    def __repr__(self) -> str:
        return f"{' '.join(self.sentences())} ({_assumes(self.table)})"


def notation_of(table: TwoWayTable) -> Notation:
    return Notation.of(table.setting, table.rows.quantity, table.columns.quantity).among(table.cells.values())


def _assumes(table: TwoWayTable) -> str:
    return table.setting.assumes(table.setting.lang, table.rows.quantity, table.columns.quantity)


def _in_order(values: Collection[Any]) -> list[Any]:
    """Numbers go up, and yes comes before no. Texts keep their order."""
    if any(isinstance(value, str) for value in values):
        return list(values)
    return sorted(values, reverse=isinstance(min(values), bool))
