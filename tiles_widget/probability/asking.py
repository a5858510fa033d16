"""Questions that need no belief: about bags, dice and coins, or about the tiles at the start of a game."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any

from tiles_widget.support.checks import yes_or_no
from tiles_widget.support.errors import BadArgument, WrongType, shown

from .answers import Answer, Question
from .arrangements import KINDS, Counting
from .belief import Belief
from .distributions import Distribution, is_value
from .draws import stages
from .draws.bags import Draws
from .outcomes import outcomes
from .questions.contents import Things
from .questions.expressions import Askable, Event, Quantity, as_event, as_value, tile
from .questions.operations import CALLS
from .questions.refusals import given_by_name
from .questions.sources import Reading
from .runs import asked_in
from .setting import at_the_start
from .working.tables import Independence, TwoWayTable
from .working.tree import Tree
from .working.venn import Venn

_START = Belief(at_the_start().observation)
_MOST_BRANCHES = 40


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


def venn(*events: Askable) -> Venn:
    """A Venn diagram of two or three events.

    Args:
        *events: Such as those from `tw.events`, or any others.

    Returns:
        The diagram. Its regions show counts where the events are about one draw from counted things, and
        otherwise chances.

    Example:
        >>> tw.venn(*tw.events({"French": 18, "Art": 12, "French and Art": 5}, total=30))
        French ∩ Art: 5
        French ∩ Art′: 13
        French′ ∩ Art: 7
        French′ ∩ Art′: 5
    """
    if len(events) not in (2, 3):
        raise BadArgument("facts.venn_of", count=len(events))
    return Venn(*asked_in(_start(*events).setting, *map(as_event, events)))


def ways(draws: Draws, event: Askable | None = None, order: bool = True, *, alike: bool = True) -> Answer:
    """How many different results some draws can have: the arrangements, or the selections.

    Args:
        draws: Such as `tw.bag("BANANA").draw(6)` or `tw.die(10).draw(4)`.
        event: Something about those draws. Only the results in which it happens are counted.
        order: Whether the same things in another order are another result.
        alike: Whether things with one label look alike. Write False if they are people, say.

    Returns:
        An exact number, which can `explain()` itself.

    Example:
        >>> team = tw.bag({"girl": 5, "boy": 4}).draw(3)
        >>> girls = team.count("girl")
        >>> print(tw.ways(tw.bag("BANANA").draw(6)), tw.ways(team, girls == 2, order=False, alike=False))
        60 40
    """
    first = draws.reader("item", 0) if isinstance(draws, Draws) else None
    if first is None or first.op != "drawn" or not first.parts[0].source.contents or "." in repr(draws):
        raise WrongType("ways.of_what", value=shown(draws))
    asked = Event("any", first).named("…") if event is None else as_event(event)
    if asked.sources != first.sources or asked.facts:
        raise BadArgument("ways.other_draws", what=asked)
    counting = Counting(yes_or_no("order", order), yes_or_no("alike", alike))
    if not counting.alike and first.parts[0].source.noun in ("spinner", "try"):
        raise BadArgument("ways.needs_counts")
    [kind] = [name for name, each in KINDS.items() if each == counting]
    return Question(_START.setting, asked, kind).answer()


def where(condition: Askable, this: Any, that: Any = None) -> Any:
    """Chance in stages: a coin picks the urn, a machine makes the part, or a test errs.

    Args:
        condition: An event. Or, for any number of branches, a quantity.
        this: What you get if the event happens: a quantity, an event, a number, a label, a bag or some draws.
            For a quantity, a dict with one of those for each of its values, up to 40.
        that: What you get if the event does not happen, or for the values that the dict leaves out.

    Returns:
        A quantity, an event, a bag or draws, like those that it chooses among.

    Example:
        >>> heads = tw.coin().draw() == "heads"
        >>> urn = tw.where(heads, tw.bag({"red": 3, "blue": 1}), tw.bag({"red": 1, "blue": 3}))
        >>> prize = tw.where(tw.die(3).draw(), {1: 0, 2: 5, 3: 10})
        >>> print(tw.p(heads, given=urn.draw() == "red"), tw.mean(prize))
        3/4 5
    """
    if not isinstance(this, Mapping):
        if that is None:
            raise WrongType("bags.where_otherwise")
        return stages.where(condition, this, that)
    if not isinstance(condition, Quantity) or not 0 < len(this) <= _MOST_BRANCHES:
        raise WrongType("bags.where_branches", most=_MOST_BRANCHES)
    branches = {as_value(condition, value): branch for value, branch in this.items()}
    if that is None:
        # What the tiles can show depends on who asks, so then the dict cannot be checked here.
        missing = tuple(value for value in distribution(condition) if value not in branches)
        if missing or condition.facts:
            raise BadArgument(
                "bags.where_missing" if missing else "bags.where_otherwise", values=Things(missing)
            )
        that = branches.popitem()[1]
    for value, branch in reversed(branches.items()):
        that = stages.where(is_value(condition, value), branch, that)
    return that
