"""The outcomes of a question about draws, put together from the inside of its expressions outwards.

Each source starts as a table of its own. An operator joins the tables of its operands and adds its column.
Columns that nothing needs any more are dropped and equal rows merge, so the sum of ten dice never has more
than a few hundred rows.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

from tiles_widget.probability.questions import endless
from tiles_widget.probability.questions.endless import Horizon, LookFurther
from tiles_widget.probability.questions.expressions import MAX_POWER, Quantity
from tiles_widget.probability.questions.sources import ALIKE, Reading, Source
from tiles_widget.probability.questions.weighing import Outcomes, Work, bits_in, slowness, work_to_reduce
from tiles_widget.support.errors import BadArgument, OutOfReach

from .alike import counted_alike
from .counting import counted, kinds_of, until_with_none_put_back

Key = Reading | int  # of a column: a reading, or the id of any other part


class _Table:
    def __init__(self, cases: Outcomes) -> None:
        self.columns, self.weights = dict(cases.columns), cases.weights


def joined_outcomes(
    conditions: Sequence[Quantity],
    quantities: Sequence[Quantity],
    of_the_game: Callable[..., Outcomes],
    listed: int = 0,
) -> Outcomes:
    """`of_the_game` gives the outcomes of parts that are about tiles and moves. `listed` is for waits."""
    horizon, work = Horizon(listed), Work()
    while True:
        try:
            return _Joining([*conditions, *quantities], of_the_game, horizon, work).given(
                conditions, quantities
            )
        except LookFurther as need:
            horizon = need.beyond(horizon)


def _key(part: Quantity) -> Key:
    return part.parts[0] if part.op == "drawn" else id(part)


class _Joining:
    def __init__(
        self, roots: Sequence[Quantity], of_the_game: Callable[..., Outcomes], horizon: Horizon, work: Work
    ) -> None:
        self._horizon, self._work = horizon, work
        self._uses: Counter[Key] = Counter()
        self._tables: dict[Key, _Table] = {}
        self._readings: dict[Source, dict[Reading, None]] = defaultdict(dict)
        self._item_parts: dict[Reading, list[Quantity]] = defaultdict(list)
        self._only_item: dict[Key, Reading | None] = {}
        self._game_parts: list[Quantity] = []
        for root in roots:
            self._note_item_part(root, self._survey(root))
        self._has_waits = any(source.manner == "until" for source in self._readings)
        if self._game_parts:
            cases = of_the_game(*self._game_parts).possible()
            columns = {id(part): part.values(cases.columns) for part in self._game_parts}
            self._merge_rows(self._add(Outcomes(columns, cases.weights)))

    def given(self, conditions: Sequence[Quantity], quantities: Sequence[Quantity]) -> Outcomes:
        for condition in conditions:
            table = self._table_with(condition)
            cases = Outcomes(table.columns | {id(condition): table.columns[_key(condition)]}, table.weights)
            kept = Outcomes(table.columns, cases.weighed(condition).weights).possible()
            table.columns, table.weights = dict(kept.columns), kept.weights
            self._release(table, [condition])
        for quantity in quantities:
            self._table_with(quantity)
        table = self._joined(quantities)
        self._work.spend(work_to_reduce(bits_in(table.weights)))
        return Outcomes({id(each): table.columns[_key(each)] for each in quantities}, table.weights)

    def _survey(self, part: Quantity) -> Reading | None:
        """Count a use of a part. If it can be worked out for any one item alone, give that item."""
        key = _key(part)
        self._uses[key] += 1
        if key in self._only_item:
            return self._only_item[key]
        only = None
        if isinstance(key, Reading):
            self._readings[key.source][key] = None
            only = key if key.measure == "item" else None
        elif not part.sources:
            self._game_parts.append(part)
        else:
            items = [(each, self._survey(each)) for each in part.parts if isinstance(each, Quantity)]
            if len({item for _, item in items}) == 1 and not part.may_fail:
                only = items[0][1]
            if only is None:
                for each, item in items:
                    self._note_item_part(each, item)
        self._only_item[key] = only
        return only

    def _note_item_part(self, part: Quantity, item: Reading | None) -> None:
        if item:
            self._item_parts[item].append(part)

    def _table_with(self, part: Quantity) -> _Table:
        key = _key(part)
        if key in self._tables:
            return self._tables[key]
        if isinstance(key, Reading):
            return self._add(self._outcomes_of(key))
        operands = [each for each in part.parts if isinstance(each, Quantity)]
        for operand in operands:
            self._table_with(operand)
        table = self._joined(operands)
        columns = {id(each): table.columns[_key(each)] for each in operands}
        bits = sum(map(bits_in, columns.values())) * (MAX_POWER if part.op == "**" else 1)
        self._work.spend(len(table.weights) * (slowness(part) + (bits // 500) ** 2) // 10)
        table.columns[key] = self._values(part, columns)
        self._tables[key] = table
        self._release(table, operands)
        return table

    def _values(self, part: Quantity, columns: dict[int, Sequence[Any]]) -> Sequence[Any]:
        if not self._has_waits:
            return part.values(columns)
        operands = [columns[id(each)] if isinstance(each, Quantity) else repeat(each) for each in part.parts]
        try:
            return list(map(endless.applied, repeat(part.op), *operands))
        except ZeroDivisionError as error:
            raise BadArgument("ask.zero_division", what=part) from error

    def _outcomes_of(self, reading: Reading) -> Outcomes:
        source = reading.source
        if source.contents is None:
            raise OutOfReach("bags.out_of_reach")
        if source.manner == "until":
            listed, bits_of_one = sum(self._horizon), source.contents.size.bit_length()
            self._work.spend(listed**2 * bits_of_one * (1 + bits_of_one // 200) // 400 + source.size**2)
            values, weights = endless.waits(reading, self._horizon)
            return Outcomes({reading: values}, weights)
        if source.manner == "keeping_until":
            return until_with_none_put_back(reading, self._work)
        readings = list(self._readings[source])
        if any(each.measure in ALIKE for each in readings):
            return counted_alike(source.contents, readings, self._work)
        if source.manner != "keeping" and all(each.measure == "item" for each in readings):
            readings = [reading]  # they are independent
        item_parts = [part for each in readings for part in self._item_parts[each]]
        return counted(kinds_of(source.contents, readings, item_parts, self._work), readings, self._work)

    def _add(self, cases: Outcomes) -> _Table:
        table = _Table(cases)
        self._tables.update(dict.fromkeys(table.columns, table))
        return table

    def _joined(self, parts: Sequence[Quantity]) -> _Table:
        if not parts:
            return _Table(Outcomes({}, [1]))
        table, *others = dict.fromkeys(self._tables[_key(part)] for part in parts)
        for other in others:
            ours, theirs = len(table.weights), len(other.weights)
            bits = table.weights[0].numerator.bit_length() * other.weights[0].numerator.bit_length()
            self._work.spend(ours * theirs * (1 + bits // 2_000_000))
            for key, column in table.columns.items():
                table.columns[key] = [value for value in column for _ in range(theirs)]
            for key, column in other.columns.items():
                table.columns[key] = list(column) * ours
                self._tables[key] = table
            table.weights = [first * second for first in table.weights for second in other.weights]
        return table

    def _release(self, table: _Table, used: Sequence[Quantity]) -> None:
        spent = False
        for part in used:
            key = _key(part)
            self._uses[key] -= 1
            if not self._uses[key]:
                del table.columns[key], self._tables[key]
                spent = True
        if spent and table.columns and len(table.weights) > 2:
            self._merge_rows(table)

    def _merge_rows(self, table: _Table) -> None:
        rows: dict[tuple[Any, ...], Any] = {}
        for row, weight in zip(zip(*table.columns.values(), strict=True), table.weights, strict=True):
            rows[row] = rows[row] + weight if row in rows else weight
        if len(rows) < len(table.weights):
            table.columns = dict(zip(table.columns, zip(*rows, strict=True), strict=True))
            table.weights = list(rows.values())
