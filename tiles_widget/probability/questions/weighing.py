"""Weighted outcomes: what is read from them, and how much work may go into listing them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import compress
from operator import call, mul
from typing import Any, NamedTuple

from tiles_widget.support.errors import BadArgument, OutOfReach

from .endless import Endless
from .expressions import Columns, Quantity, last_move
from .operations import common_denominator, is_unplayed

MAX_WORK = 250_000  # rows, or what takes as long


class Work:
    """What a question about draws has cost. Work is spent before it is done, so that a refusal is quick."""

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > MAX_WORK:
            raise OutOfReach("bags.out_of_reach")


def work_to_reduce(bits: int) -> int:
    """Of putting one fraction in its lowest terms, which grows with the square of its length."""
    return (bits // 1000) ** 2


def slowness(part: Quantity) -> int:
    """Dividing makes fractions, which are far slower than whole numbers."""
    return 10 if part.op == "/" else 1


def bits_in(column: Sequence[Any]) -> int:
    """About how long its numbers are, by a few of them."""
    some = [*column[:: len(column) // 8 + 1], column[-1]]
    numbers = [each for each in some if isinstance(each, int | Fraction)]
    return max((each.numerator.bit_length() + each.denominator.bit_length() for each in numbers), default=0)


def check_reducible(count: int, total: int | Fraction) -> None:
    """Before so many chances are each put in their lowest terms. A distribution may take a few seconds."""
    Work().spend(count * work_to_reduce(bits_in([total])) // 8)


class Outcomes(NamedTuple):
    """Each column and `weights` have an entry for each outcome. Weights are in proportion to chances."""

    columns: Columns
    weights: Sequence[Any]

    def chances(self, *quantities: Quantity) -> dict[tuple[Any, ...], Fraction]:
        """The chance of each combination of values that can happen, in order."""
        sums: dict[tuple[Any, ...], Any] = defaultdict(int)
        combinations = zip(*(quantity.values(self.columns) for quantity in quantities), strict=True)
        for values, weight in zip(combinations, self.weights, strict=True):
            if weight:
                sums[values] += weight
        for quantity, column in zip(quantities, zip(*sums, strict=True), strict=True):
            check_listable(quantity, column)
        total = sum(sums.values())
        check_reducible(len(sums), total)
        orders = [order_of(quantity) for quantity in quantities]
        in_order = sorted(sums, key=lambda values: list(map(call, orders, values)))
        return {values: Fraction(sums[values], total) for values in in_order}

    def chances_of(self, quantity: Quantity) -> dict[Any, Fraction]:
        """The chance of each value of one quantity, in order."""
        return {value: chance for (value,), chance in self.chances(quantity).items()}

    def mean_and_variance(self, quantity: Quantity) -> tuple[Fraction, Fraction]:
        first: Any = 0
        second: Any = 0
        values = quantity.values(self.columns)
        common_denominator(value for value in compress(values, self.weights) if isinstance(value, Fraction))
        for value, weight in zip(values, self.weights, strict=True):
            if weight:
                _check_played(quantity, [value])
                mean, variance = (value.mean, value.variance) if isinstance(value, Endless) else (value, 0)
                first += mean * weight
                second += (mean * mean + variance) * weight
        total = sum(self.weights)
        return Fraction(first, total), Fraction(second, total) - Fraction(first, total) ** 2

    def weighed(self, condition: Quantity) -> "Outcomes":
        """The same outcomes, with each weight multiplied by the condition's value."""
        likelihoods = condition.values(self.columns)
        if not condition.is_event:
            likelihoods = self._checked_likelihoods(likelihoods)
        weights = list(map(mul, self.weights, likelihoods))
        if not any(weights):
            raise BadArgument("ask.impossible", what=condition)
        return Outcomes(self.columns, weights)

    def _checked_likelihoods(self, values: Sequence[Any]) -> list[Any]:
        """Check that each is from 0 to 1, unless its outcome is ruled out already."""
        likelihoods = [value if weight else 0 for value, weight in zip(values, self.weights, strict=True)]
        for likelihood in set(likelihoods):
            if isinstance(likelihood, Endless | str) or not 0 <= likelihood <= 1:
                raise BadArgument("ask.likelihood", value=str(likelihood))
        common_denominator(likelihoods)
        return likelihoods

    def possible(self) -> "Outcomes":
        """Drop the outcomes that are ruled out, where a division by zero would not matter."""
        kept = [index for index, weight in enumerate(self.weights) if weight]
        columns = {fact: [column[index] for index in kept] for fact, column in self.columns.items()}
        return Outcomes(columns, [self.weights[index] for index in kept])


def order_of(quantity: Quantity) -> Callable[[Any], Any]:
    """Numbers go up, and labels come as they were put in the bag."""
    if not quantity.labelled:
        return lambda value: value
    things = dict.fromkeys(thing for contents in quantity.labelled for thing in contents.weights)
    places = {thing: place for place, thing in enumerate(things)}
    return lambda value: (places[value], 0) if value in places else (len(places), value)


def check_listable(quantity: Quantity, values: Sequence[Any]) -> None:
    _check_played(quantity, values)
    if quantity.sources and any(isinstance(value, Endless) for value in values):
        raise OutOfReach("bags.endless", what=quantity)


def _check_played(quantity: Quantity, values: Iterable[Any]) -> None:
    if quantity.facts and any(map(is_unplayed, values)):
        raise BadArgument("ask.unplayed", what=quantity, nth=last_move(quantity.facts))
