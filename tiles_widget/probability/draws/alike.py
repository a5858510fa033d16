"""How many different things some draws give, and how many of the commonest: for birthdays and hands.

Things that look alike form a group. The draws are shared out group by group, and equal groups are taken
together, so 365 birthdays cost no more than 13 ranks.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import Any

from tiles_widget.probability.questions.contents import Contents, Value
from tiles_widget.probability.questions.sources import ALIKE, Reading
from tiles_widget.probability.questions.weighing import Outcomes, Work

from .counting import Packing, rows_of_items, ways_to_pick

# The ways for some groups to give so many draws, with this code of sums, most alike, and different things.
Ways = dict[tuple[int, int, int, int], int]
Group = tuple[int, tuple[tuple[int, int], ...]]  # how many are drawn already, and what is left of each code
_NOTHING: Ways = {(0, 0, 0, 0): 1}


def counted_alike(contents: Contents, readings: Sequence[Reading], work: Work) -> Outcomes:
    """As `counted`, where some readings are of things that are alike."""
    source = readings[0].source
    alike = [each for each in readings if each.measure in ALIKE]
    items = [each for each in readings if each.measure == "item"]
    sums = [each for each in readings if each.measure not in (*ALIKE, "item")]
    if [each.measure for each in readings] == ["different"]:
        sizes = set(contents.part(alike[0].detail).weights.values()) - {0}
        if len(sizes) == 1:
            return _different_among_equals(alike[0], contents.size, sizes.pop(), work)
    work.spend(2 * len(contents.weights))
    groupings = {each.detail: contents.groups(each.detail) for each in alike}
    part = max(groupings, key=lambda name: len(groupings[name]))

    # Any other way of being alike, such as the suit beside the rank, is read off a count of each group.
    counts = {
        name: [Reading(source, "count", tuple(things)) for things in groups.values()]
        for name, groups in groupings.items()
        if name != part
    }
    packed = [*sums, *(reading for each in counts.values() for reading in each)]
    work.spend(len(contents.weights) * (len(packed) + 1))
    packing = Packing(contents.weights, packed) if packed else None
    codes = packing.codes if packing else dict.fromkeys(contents.weights, 0)
    sharing = _Sharing(source.size - len(items), source.manner == "keeping", work)
    sharing.measures = {each.measure for each in alike if each.detail == part}

    rows: list[tuple[Any, ...]] = []
    for row, weight in rows_of_items(contents.weights, len(items), sharing.keeps, work).items():
        work.spend(len(contents.weights) // 2)
        groups = Counter(
            _group(things, contents, codes, row, sharing.keeps) for things in groupings[part].values()
        )
        start = sum(codes[thing] for thing in row)
        for (_, code, most, different), ways in sharing.among(groups).items():
            rows.append((start + code, most, different, weight * ways, *row))
    all_codes, mosts, differents, weights, *drawn = zip(*rows, strict=True)
    columns: dict[Any, Sequence[Any]] = dict(zip(items, drawn, strict=True))
    unpacked = packing.unpacked(all_codes) if packing else {}
    for reading in alike:
        if reading.detail == part:
            columns[reading] = mosts if reading.measure == "most_alike" else differents
        else:
            by_row = zip(*(unpacked[each] for each in counts[reading.detail]), strict=True)
            columns[reading] = [
                max(row) if reading.measure == "most_alike" else sum(map(bool, row)) for row in by_row
            ]
    return Outcomes(columns | {each: unpacked[each] for each in sums}, weights)


def _group(
    things: list[Value], contents: Contents, codes: dict[Value, int], row: tuple[Value, ...], keeps: bool
) -> Group:
    left: Counter[int] = Counter()
    for thing in things:
        left[codes[thing]] += contents.weights[thing] - keeps * row.count(thing)
    return sum(map(row.count, things)), tuple(sorted(left.items()))


def _different_among_equals(reading: Reading, total: int, each: int, work: Work) -> Outcomes:
    """Draw by draw: it is of a group that has come up already, or of a new one."""
    draws, keeps = reading.source.size, reading.source.manner == "keeping"
    work.spend(draws * min(draws, total // each) * (2000 + draws * total.bit_length()) // 40_000)
    ways = [1]
    for drawn in range(draws):
        again = [count * (seen * each - keeps * drawn) for seen, count in enumerate(ways)]
        new = [count * (total - seen * each) for seen, count in enumerate(ways)]
        ways = [one + other for one, other in zip([*again, 0], [0, *new], strict=True)][: total // each + 1]
    possible = {seen: count for seen, count in enumerate(ways) if count}
    return Outcomes({reading: list(possible)}, list(possible.values()))


class _Sharing:
    """Shares so many draws among groups. Of "most_alike" and "different", it follows only its `measures`."""

    def __init__(self, draws: int, keeps: bool, work: Work) -> None:
        self._draws, self.keeps, self._work = draws, keeps, work
        self.measures: set[str] = set()

    def among(self, groups: Counter[Group]) -> Ways:
        ways = _NOTHING
        for group, how_many in groups.items():
            ways = self._times(ways, self._of_equal_groups(group, how_many))
        return {key: count for key, count in ways.items() if key[0] == self._draws}

    def _of_equal_groups(self, group: Group, how_many: int) -> Ways:
        """Choose which of them come up at all."""
        already, left = group
        one = _NOTHING
        for code, held in left:
            picks = ways_to_pick(held, self._draws, self.keeps)
            one = self._times(
                one, {(count, count * code, 0, 0): ways for count, ways in enumerate(picks) if ways}
            )
        most, different = "most_alike" in self.measures, "different" in self.measures
        comes_up = {
            (count, code, most * (already + count), int(different)): ways
            for (count, code, _, _), ways in one.items()
            if already + count
        }
        total: Ways = defaultdict(int, {} if already else _NOTHING)
        power = _NOTHING
        for chosen in range(1, how_many + 1):
            if not (power := self._times(power, comes_up)):
                break
            choices = int(chosen == how_many) if already else comb(how_many, chosen)
            for key, ways in power.items() if choices else ():
                total[key] += choices * ways
        return total

    def _times(self, first: Ways, second: Ways) -> Ways:
        self._work.spend(len(first) * len(second) // 3)
        product: Ways = defaultdict(int)
        in_order = sorted(second.items())
        for (count, code, most, different), ways in first.items():
            for (more, other_code, other_most, others), other_ways in in_order:
                if count + more > self._draws:
                    break
                # Draws that go back are counted in order, so these may stand anywhere among the others.
                orders = 1 if self.keeps else comb(count + more, more)
                key = count + more, code + other_code, max(most, other_most), different + others
                product[key] += ways * other_ways * orders
        return product
