"""The joint outcomes of some readings of one set of draws, counted without listing the draws.

Things that the question cannot tell apart are one kind, and one of them stands for the rest. Counts and
totals are sums over the draws, so they are packed into one whole number, whose distribution is that of a sum.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from math import comb, gcd
from typing import Any, NamedTuple

from tiles_widget.probability.questions.contents import Contents, Value
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.operations import common_denominator
from tiles_widget.probability.questions.sources import Reading
from tiles_widget.probability.questions.weighing import Outcomes, Work, slowness, work_to_reduce

from .rewriting import parts_within

Kinds = dict[Value, int]


def kinds_of(
    contents: Contents, readings: Collection[Reading], item_parts: Sequence[Quantity], work: Work
) -> Kinds:
    """Group the things that are alike to `item_parts`, the parts of the question about one item alone."""
    needs_values = any(reading.measure in ("total", "mean") for reading in readings)
    if needs_values or any(part.op == "drawn" for part in item_parts):
        return contents.weights
    things = contents.things
    steps = sum(slowness(part) for part in parts_within(item_parts) if part.op != "drawn")
    work.spend(len(things) * steps // 40)
    columns: dict[Any, Sequence[Any]] = dict.fromkeys(readings, things)
    looks = [part.values(columns) for part in item_parts]
    for reading in readings:
        if reading.measure == "count":
            looks.append(list(map(set(reading.detail).__contains__, things)))
    standing_for: dict[tuple[Any, ...], Value] = {}
    kinds: Kinds = defaultdict(int)
    for look, (thing, weight) in zip(zip(*looks, strict=True), contents.weights.items(), strict=True):
        kinds[standing_for.setdefault(look, thing)] += weight
    return kinds


def counted(kinds: Kinds, readings: Sequence[Reading], work: Work) -> Outcomes:
    """A column for each reading. The items that are read come first, and the other draws only add to sums."""
    source = readings[0].source
    keeps = source.manner == "keeping"
    items = [reading for reading in readings if reading.measure == "item"]
    sums = [reading for reading in readings if reading.measure != "item"]
    if len(items) == 1 and not sums:
        work.spend(len(kinds) // 5)
        held = {thing: weight for thing, weight in kinds.items() if weight} if 0 in kinds.values() else kinds
        return Outcomes({items[0]: list(held)}, list(held.values()))
    work.spend(2 * len(kinds) + work_to_reduce(len(items) * sum(kinds.values()).bit_length()))
    rows = rows_of_items(kinds, len(items), keeps, work)
    if not sums:
        return Outcomes(dict(zip(items, zip(*rows, strict=True), strict=True)), list(rows.values()))

    packing = Packing(kinds, sums)
    rest: dict[tuple[int, ...], dict[int, int]] = {}
    drawn, codes, weights = [], [], []
    for row, weight in rows.items():
        taken = tuple(sorted(packing.codes[thing] for thing in row))
        gone = taken if keeps else ()
        if gone not in rest:
            left = packing.weights - Counter(gone)
            rest[gone] = _sums(left, source.size - len(items), keeps, work)
        work.spend(len(rest[gone]))
        drawn += [row] * len(rest[gone])
        start = sum(taken)
        codes += [start + code for code in rest[gone]]
        weights += [weight * ways for ways in rest[gone].values()]
    columns: dict[Any, Sequence[Any]] = dict(zip(items, zip(*drawn, strict=True), strict=True))
    return Outcomes(columns | packing.unpacked(codes), weights)


def until_with_none_put_back(reading: Reading, work: Work) -> Outcomes:
    """The last wanted thing that is needed lies in some place, with so many before it and the rest after."""
    source = reading.source
    assert source.contents
    size, held, needed = source.contents.size, source.contents.count_of(source.wanted), source.size
    places = range(needed, size - held + needed + 1)
    work.spend(len(places) * (1 + (min(held, size - held) * size.bit_length()) ** 2 // 500_000))
    weights = [comb(place - 1, needed - 1) * comb(size - place, held - needed) for place in places]
    return Outcomes({reading: places}, weights)


def rows_of_items(kinds: Kinds, count: int, keeps: bool, work: Work) -> dict[tuple[Value, ...], int]:
    rows: dict[tuple[Value, ...], int] = {(): 1}
    for _ in range(count):
        work.spend(len(rows) * len(kinds))
        rows = {
            (*row, thing): weight * left
            for row, weight in rows.items()
            for thing, held in kinds.items()
            if (left := held - row.count(thing) if keeps else held)
        }
    return rows


class _Digit(NamedTuple):
    """One sum's place in a code. A draw adds `lowest` to the sum, and so many `step`s more."""

    reading: Reading
    place: int
    base: int
    lowest: Any
    step: Any


class Packing:
    def __init__(self, kinds: Kinds, sums: Sequence[Reading]) -> None:
        self._size = sums[0].source.size
        self._digits: list[_Digit] = []
        self.codes = dict.fromkeys(kinds, 0)
        place = 1
        for reading in sums:
            counts = set(reading.detail or ())
            adds: list[Any] = [thing in counts for thing in kinds] if counts else list(kinds)
            lowest, step = _lattice(adds)
            steps = [(add - lowest) // step for add in adds]
            for thing, above in zip(kinds, steps, strict=True):
                self.codes[thing] += place * above
            self._digits.append(_Digit(reading, place, self._size * max(steps) + 1, lowest, step))
            place *= self._digits[-1].base
        self.weights: Counter[int] = Counter()
        for thing, weight in kinds.items():
            self.weights[self.codes[thing]] += weight

    def unpacked(self, codes: Sequence[int]) -> dict[Reading, Sequence[Any]]:
        columns: dict[Reading, Sequence[Any]] = {}
        for reading, place, base, lowest, step in self._digits:
            least = self._size * lowest
            sums = [least + code // place % base * step for code in codes]
            is_mean = reading.measure == "mean"
            columns[reading] = [Fraction(each, self._size) for each in sums] if is_mean else sums
        return columns


def _lattice(numbers: Sequence[Any]) -> tuple[Any, Any]:
    """The lowest, and the longest step that leads from it to all the others."""
    lowest = min(numbers) + 0  # True and False become 1 and 0
    scale = common_denominator(numbers)
    step = gcd(*[int((number - lowest) * scale) for number in numbers]) or 1
    return lowest, step if scale == 1 else Fraction(step, scale)


def _sums(weights: dict[int, int], draws: int, keeps: bool, work: Work) -> dict[int, int]:
    """For each sum of the codes of so many draws, the ways to get it."""
    weights = dict(sorted((code, weight) for code, weight in weights.items() if weight))
    if not draws:
        return {0: 1}
    bits_of_one = sum(weights.values()).bit_length()
    bits = draws * bits_of_one
    work.spend(work_to_reduce(bits))
    terms = draws * (max(weights) - min(weights)) * (len(weights) - 1)
    is_dense = len(weights) > 20 or terms <= 4 * comb(draws + len(weights) - 1, draws) * len(weights)
    if keeps or not is_dense or draws == 1:
        return _sums_kind_by_kind(weights, draws, keeps, work, cost=1 + (bits // 2000) ** 2)
    work.spend(terms * (4000 + bits * (1 + bits_of_one // 200)) // 20_000)
    return _power(weights, draws)


def _power(weights: dict[int, int], draws: int) -> dict[int, int]:
    """The terms of a polynomial's power, each from those before it (J. C. P. Miller's recurrence)."""
    (lowest, first), *others = weights.items()
    rises = [(code - lowest, weight) for code, weight in others]
    ways = [first**draws]
    for above in range(1, draws * (max(weights) - lowest) + 1):
        total = 0
        for rise, weight in rises:
            if rise > above:
                break
            total += (draws * rise + rise - above) * weight * ways[above - rise]
        ways.append(total // (above * first))
    return {draws * lowest + above: count for above, count in enumerate(ways) if count}


def _sums_kind_by_kind(
    weights: dict[int, int], draws: int, keeps: bool, work: Work, cost: int
) -> dict[int, int]:
    """Decide how many of the draws are of the first kind, then of the second, and so on."""
    by_taken: dict[int, dict[int, int]] = {0: {0: 1}}
    room_after = sum(weights.values()) if keeps else draws * len(weights)
    for code, weight in weights.items():
        picks = ways_to_pick(weight, draws, keeps)
        room_after -= weight if keeps else draws
        later: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for taken, sums in by_taken.items():
            choices = range(max(0, draws - taken - room_after), min(len(picks) - 1, draws - taken) + 1)
            work.spend(len(choices) * (len(sums) * cost // 2 + 1))
            for count in choices:
                # Draws that go back are counted in order, so these may stand anywhere among the others.
                factor = picks[count] if keeps else picks[count] * comb(taken + count, count)
                target, added = later[taken + count], code * count
                for so_far, ways in sums.items():
                    target[so_far + added] += ways * factor
        by_taken = later
    return by_taken[draws]


def ways_to_pick(held: int, draws: int, keeps: bool) -> list[int]:
    """By how many are picked from one kind."""
    ways = [1]
    for count in range(1, (min(held, draws) if keeps else draws) + 1):
        ways.append(ways[-1] * (held - count + 1) // count if keeps else ways[-1] * held)
    return ways
