"""Results with several numbers in them: distributions, two-way tables, independence, tiles beside a die."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from tiles_widget.support.display import Drawn
from tiles_widget.text import say

from .answers import Answer, Question
from .expressions import Event, Quantity, exact
from .outcomes import outcomes
from .setting import Setting
from .wording import value_text


def is_value(quantity: Quantity, value: Any) -> Event:
    if isinstance(quantity, Event) and value in (0, 1):
        return quantity if value else ~quantity
    return Event("==", quantity, exact(value))


class Distribution(dict[Any, Fraction], Drawn):
    """The chance of each value that a quantity can take. Any other value has chance 0."""

    def __init__(
        self, setting: Setting, quantity: Quantity, chances: Mapping[Any, Fraction] | None = None
    ) -> None:
        self.setting, self.quantity = setting, quantity
        if chances is None:
            chances = {value: p for (value,), p in outcomes(setting, quantity).chances(quantity).items()}
        super().__init__(chances)

    def __getitem__(self, value: Any) -> Answer:
        return Answer.to(Question(self.setting, is_value(self.quantity, value)), self.get(value, 0))

    @property
    def mean(self) -> Answer:
        return Question(self.setting, self.quantity, "mean").answer()

    @property
    def variance(self) -> Answer:
        return Question(self.setting, self.quantity, "variance").answer()

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{value}: {chance}" for value, chance in self.items()) + "}"


class TwoWayTable(Drawn):
    """The joint chances of two quantities: `table[row, column]`, with the margins `rows` and `columns`."""

    def __init__(self, setting: Setting, first: Quantity, second: Quantity) -> None:
        self.setting = setting
        self.cells = outcomes(setting, first, second).chances(first, second)
        self.rows, self.columns = Distribution(setting, first), Distribution(setting, second)

    def __getitem__(self, values: tuple[Any, Any]) -> Answer:
        row, column = values
        both = is_value(self.rows.quantity, row) & is_value(self.columns.quantity, column)
        return Answer.to(Question(self.setting, both), self.cells.get((row, column), 0))

    def __repr__(self) -> str:
        lang = self.setting.lang
        lines = [["", *(value_text(column, lang) for column in self.columns)]]
        lines += [[value_text(r, lang), *(str(self[r, c]) for c in self.columns)] for r in self.rows]
        width = max(len(cell) for line in lines for cell in line)
        whose = self.setting.assumes(lang, self.rows.quantity, self.columns.quantity)
        return "\n".join([*(" ".join(cell.rjust(width) for cell in line) for line in lines), f"({whose})"])


class Independence(Drawn):
    """True or false in an `if`, and it shows the reason."""

    def __init__(self, table: TwoWayTable) -> None:
        self.table = table
        pairs = [(r, c) for r in reversed(table.rows) for c in reversed(table.columns)]
        rows, columns = dict(table.rows), dict(table.columns)
        unequal = (p for p in pairs if table.cells.get(p, 0) != rows[p[0]] * columns[p[1]])
        example = next(unequal, None)
        self._independent, self._example = example is None, example or pairs[0]

    def __bool__(self) -> bool:
        return self._independent

    def __eq__(self, other: object) -> bool:
        return self._independent == other

    def sentences(self) -> list[str]:
        table, lang, (row, column) = self.table, self.table.setting.lang, self._example
        first, second = table.rows.quantity, table.columns.quantity
        p, q = table.rows[row], table.columns[column]
        sums = {"p": p, "q": q, "product": p * q, "both": table[row, column]}
        events = {"first": is_value(first, row), "second": is_value(second, column)}
        verdict = "independent" if self else "dependent"
        return [say(f"ask.{verdict}", lang), say(f"ask.{verdict}_why", lang, **events, **sums)]

    def __repr__(self) -> str:
        table = self.table
        whose = table.setting.assumes(table.setting.lang, table.rows.quantity, table.columns.quantity)
        return f"{' '.join(self.sentences())} ({whose})"


class BesideDie(Drawn):
    """One question answered twice: `tiles` and `die` are answers for an event, or else distributions."""

    def __init__(self, setting: Setting, quantity: Quantity) -> None:
        self.setting, self.quantity = setting._replace(die=False), quantity
        self.tiles, self.die = (
            Question(each, quantity).answer() if isinstance(quantity, Event) else Distribution(each, quantity)
            for each in (self.setting, setting._replace(die=True))
        )

    def __repr__(self) -> str:
        lang = self.setting.lang
        return f"{say('ask.tiles', lang)}: {self.tiles!r}\n{say('ask.a_die', lang)}: {self.die!r}"
