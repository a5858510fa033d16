"""Questions that need no belief: about bags, dice and coins, or about the tiles at the start of a game."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import Any

from tiles_widget.support.errors import BadArgument, WrongType

from .answers import Answer
from .belief import Belief
from .distributions import Distribution
from .outcomes import outcomes
from .questions.expressions import Askable, Quantity, tile
from .questions.operations import CALLS
from .questions.refusals import given_by_name
from .questions.sources import Reading
from .setting import at_the_start
from .working.tables import Independence, TwoWayTable
from .working.tree import Tree

_START = Belief(at_the_start().observation)


def _start(*asked: Any) -> Belief:
    """Who is asked. A function would be given the tiles, though here it was more likely meant for dice."""
    if any(isinstance(each, FunctionType) and each is not tile for each in asked):
        raise WrongType("bags.no_function")
    return fresh_belief(*asked)


def fresh_belief(*asked: Any) -> Belief:
    """The belief for a question that names no game. A function in it must depend on how the tiles lie."""
    for call in _calls_in(asked):
        try:
            values = set(call.values(outcomes(_START.setting, call).columns))
        except BadArgument:  # a condition may rule that case out, and if not the question says why it fails
            continue
        if len(values) == 1:
            raise WrongType("bags.no_function")
    return _START


def _calls_in(parts: Iterable[Any]) -> Iterator[Quantity]:
    for part in parts:
        if isinstance(part, Reading) and part.source.is_unasked:
            yield from _calls_in([part.source.repeated.quantity])
        elif isinstance(part, Quantity):
            yield from [part] if part.op in CALLS else _calls_in(part.parts)


@given_by_name
def p(event: Askable, *, given: Askable | None = None) -> Answer:
    """The probability of an event. For the tiles in the middle of a game, use `game.belief().p`.

    Args:
        event: Such as `tw.die(6).draw() == 6`.
        given: An event that is known to be true.

    Returns:
        An exact fraction, which can `explain()` itself.

    Example:
        >>> draws = tw.bag({"red": 4, "blue": 3}).draw(2)
        >>> print(tw.p(draws.count("red") == 2, given=draws.count("red") >= 1))
        1/3
    """
    return _start(event, given).p(event, given=given)


@given_by_name
def mean(quantity: Askable, *, given: Askable | None = None) -> Answer:
    """The mean, or expected value, of a quantity.

    Args:
        quantity: Such as `tw.die(6).draw(2).total`.
        given: An event that is known to be true.

    Returns:
        An exact fraction, which can `explain()` itself.

    Example:
        >>> print(tw.mean(tw.die(6).draw(2).total))
        7
    """
    return _start(quantity, given).mean(quantity, given=given)


@given_by_name
def variance(quantity: Askable, *, given: Askable | None = None) -> Answer:
    """The variance of a quantity. Its square root is the `standard_deviation` of its distribution.

    Args:
        quantity: Such as `tw.die(6).draw(3).total`.
        given: An event that is known to be true.

    Returns:
        An exact fraction, which can `explain()` itself.

    Example:
        >>> print(tw.variance(tw.die(6).draw(3).total), tw.variance(sum(map(tw.tile, "ABC"))))
        35/4 21/4
    """
    return _start(quantity, given).variance(quantity, given=given)


@given_by_name
def distribution(quantity: Askable, *, given: Askable | None = None) -> Distribution:
    """The chance of each value that a quantity can take.

    Args:
        quantity: Such as `tw.coin().draw(3).count("heads")`.
        given: An event that is known to be true.

    Returns:
        A dict from value to probability, which shows as a chart.

    Example:
        >>> tw.distribution(tw.coin().draw(2).count("heads"))
        {0: 1/4, 1: 1/2, 2: 1/4}
    """
    return _start(quantity, given).distribution(quantity, given=given)


@given_by_name
def table(rows: Askable, columns: Askable, *, given: Askable | None = None) -> TwoWayTable:
    """A two-way table of two events or quantities.

    Args:
        rows: The event or quantity down the side.
        columns: The one along the top.
        given: An event that is known to be true.

    Returns:
        The table. `table[row, column]` is one cell, and `.rows` and `.columns` are the margins.

    Example:
        >>> first, second = tw.bag({"red": 4, "blue": 3}).draw(2)
        >>> print(tw.table(first, second)["red", "blue"])
        2/7
    """
    return _start(rows, columns, given).table(rows, columns, given=given)


@given_by_name
def independent(first: Askable, second: Askable, *, given: Askable | None = None) -> Independence:
    """Whether two events or quantities are independent.

    Args:
        first: One event or quantity.
        second: The other.
        given: An event that is known to be true.

    Returns:
        A verdict that is true or false in an `if`, and shows the products that decide it.

    Example:
        >>> first, second = tw.bag({"red": 4, "blue": 3}).draw(2)
        >>> bool(tw.independent(first == "red", second == "red"))
        False
    """
    return _start(first, second, given).independent(first, second, given=given)


@given_by_name
def tree(event: Askable, *, given: Askable | None = None) -> Tree:
    """A tree diagram, with a level for each draw. It may have up to 36 ends.

    Args:
        event: An event or a quantity.
        given: An event that is known to be true.

    Returns:
        The tree.

    Example:
        >>> tw.tree(tw.bag({"red": 4, "blue": 3}).draw(2).count("red") == 2)
        red → red: 4/7 × 3/6 = 2/7 [yes]
        red → blue: 4/7 × 3/6 = 2/7 [no]
        blue → red: 3/7 × 4/6 = 2/7 [no]
        blue → blue: 3/7 × 2/6 = 1/7 [no]
        2/7 ≈ 0.286 ≈ 28.6% (2 draws without replacement from a bag of 4 red, 3 blue)
    """
    return _start(event, given).tree(event, given=given)
