"""The chance of each value of one quantity."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from math import ceil, log, sqrt
from typing import Any

from tiles_widget.support.checks import is_number
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, OutOfReach, TilesError, WrongType, shown
from tiles_widget.text.catalogue import ENGLISH
from tiles_widget.text.numbers import brief

from .answers import Answer, Question
from .outcomes import outcomes
from .questions.endless import MAX_LISTED, Endless
from .questions.expressions import Event, Quantity, as_value
from .questions.operations import exact
from .questions.refusals import ManyNumbers
from .questions.weighing import check_reducible
from .setting import Setting

_MOST_WRITTEN, _LONGEST_WRITTEN = 200, 10**30
_UNLISTED = 1e-4  # about how much of a wait's chance lies beyond the values that are listed


def is_value(quantity: Quantity, value: Any) -> Event:
    """The event that a quantity takes a value."""
    value = as_value(quantity, value)
    if isinstance(quantity, Event) and value in (0, 1):
        return quantity if value else ~quantity
    return Event("==", quantity, value)


class Distribution(ManyNumbers, dict[Any, Fraction], Drawn):
    """The chance of each value that a quantity can take, as a dict. Any other value has chance 0.

    Get one from `tw.distribution(...)`, `belief.distribution(...)` or `belief["C"]`. In a notebook it shows
    as a chart. A wait has no last value: its first ones are listed, `rest` is the chance of all the others,
    and any value can still be looked up.

    Args:
        setting: What the chances assume: whose memory, and what else is known.
        quantity: What they are the chances of.
        chances: The chances, if they are worked out already.

    Example:
        >>> chances = tw.position(seen={"B": 2, "E": 6}).belief()["C"]
        >>> chances
        {1: 1/4, 3: 1/4, 4: 1/4, 5: 1/4}
        >>> chances[3]
        1/4 = 0.25 = 25% (perfect memory)
        >>> chances.mean
        13/4 = 3.25 (perfect memory)
    """

    _example = "chances[3], chances.mean, chances.cumulative(3)"
    rest = Fraction(0)
    """The chance of the values that are not listed. It is 0 for all but a wait."""

    def __init__(
        self, setting: Setting, quantity: Quantity, chances: Mapping[Any, Fraction] | None = None
    ) -> None:
        self.setting = setting
        self.quantity = quantity
        if chances is None and (listed := _values_worth_listing(quantity)):
            chances = _first_chances(setting, quantity, listed)
            self.rest = 1 - sum(chances.values(), Fraction(0))
        elif chances is None:
            chances = outcomes(setting, quantity).chances_of(quantity)
        super().__init__(chances)

    def __getitem__(self, value: Any) -> Answer:
        question = Question(self.setting, is_value(self.quantity, value))
        if self.rest and value not in self:
            return question.answer()
        return Answer.to(question, self.get(value, 0))

    def __contains__(self, value: object) -> bool:
        return super().__contains__(self._own(value))

    def get(self, value: Any, default: Any = None, /) -> Any:
        """The chance of a value as a plain fraction.

        Args:
            value: A number or a label.
            default: What to give if it is not listed.

        Returns:
            The chance, or the default.

        Example:
            >>> tw.distribution(tw.die(6).draw() / 10).get(0.1)
            Fraction(1, 6)
        """
        return super().get(self._own(value), default)

    def _own(self, value: Any) -> Any:
        """0.1 is a tenth here too."""
        with suppress(TilesError):
            return as_value(self.quantity, value)
        return value

    @property
    def mean(self) -> Answer:
        """The mean, or expected value."""
        return Question(self.setting, self.quantity, "mean").answer()

    @property
    def variance(self) -> Answer:
        """The variance: the mean of the squared distance from the mean."""
        return Question(self.setting, self.quantity, "variance").answer()

    @property
    def standard_deviation(self) -> float:
        """The square root of the variance, as a decimal."""
        return sqrt(self.variance)

    @property
    def median(self) -> int | Fraction:
        """The least value that is reached or undershot at least half of the time."""
        return self.quantile(Fraction(1, 2))

    def cumulative(self, value: Any) -> Answer:
        """The chance of a value or any lower one.

        Args:
            value: The number.

        Returns:
            An exact fraction, which can `explain()` itself.

        Example:
            >>> print(tw.distribution(tw.die(6).draw(2).total).cumulative(4))
            1/6
        """
        return Question(self.setting, self.quantity <= value).answer()

    def quantile(self, share: Any) -> int | Fraction:
        """The least value whose cumulative chance reaches a share.

        Args:
            share: From 0 to 1, such as 0.25 for the lower quartile.

        Returns:
            The value.

        Example:
            >>> tw.distribution(tw.until(tw.die(6).draw() == 6)).quantile(0.9)
            13
        """
        if self.quantity.labelled:
            raise WrongType("bags.not_numbers", what=self.quantity)
        if not is_number(share) or not 0 <= share <= 1:
            raise BadArgument("ask.share", value=shown(share))
        wanted, so_far = exact(share), Fraction(0)
        chances: Mapping[Any, Fraction] = self
        if wanted > 1 - self.rest:
            can_list_more = _values_worth_listing(self.quantity) < MAX_LISTED
            chances = _first_chances(self.setting, self.quantity, MAX_LISTED) if can_list_more else {}
        for value, chance in chances.items():
            so_far += chance
            if so_far >= wanted:
                return value  # type: ignore[no-any-return]
        raise OutOfReach("bags.wait_too_long", most=MAX_LISTED)

    def __repr__(self) -> str:
        items = list(self.items())
        is_long = len(items) > _MOST_WRITTEN
        written = [*items[:3], items[-1]] if is_long else items
        entries = [f"{value}: {_in_short(chance)}" for value, chance in written]
        if is_long:
            entries.insert(-1, "…")
        return "{" + ", ".join([*entries, "…"] if self.rest else entries) + "}"


def _in_short(chance: Fraction) -> str:
    return str(chance) if chance.denominator < _LONGEST_WRITTEN else f"≈{brief(chance, ENGLISH)}"


def _values_worth_listing(quantity: Quantity) -> int:
    """0 where there is no wait."""
    most = 0
    for source in quantity.sources:
        if source.manner == "until" and source.contents:
            misses = float(1 - source.contents.chance_of(source.wanted))
            needed = MAX_LISTED if misses == 1 else ceil(log(_UNLISTED) / log(misses)) if misses else 1
            most = max(most, min(needed * (source.size + 3) // 4 + source.size - 1, MAX_LISTED))
    return most


def _first_chances(setting: Setting, quantity: Quantity, listed: int) -> dict[Any, Fraction]:
    """Of the values that no longer wait could add to."""
    # What is known may start a wait far along, so its values are counted from the first that can happen.
    first = _lowest_unlisted(quantity, outcomes(setting, quantity).possible().columns)
    if first is None:
        return outcomes(setting, quantity).chances_of(quantity)
    if setting.conditions:
        listed = min(listed + max(0, int(first)), MAX_LISTED)
    cases = outcomes(setting, quantity, listed=listed).possible()
    limit, total = _lowest_unlisted(quantity, cases.columns), sum(cases.weights)
    sums: dict[Any, Any] = defaultdict(int)
    for value, weight in zip(quantity.values(cases.columns), cases.weights, strict=True):
        if not isinstance(value, Endless) and value < limit:
            sums[value] += weight
    check_reducible(len(sums), total)
    return {value: Fraction(sums[value], total) for value in sorted(sums)}


def _lowest_unlisted(quantity: Quantity, columns: Any) -> Any:
    endless = [value for value in quantity.values(columns) if isinstance(value, Endless)]
    if any(value.direction < 0 for value in endless):
        raise OutOfReach("bags.endless", what=quantity)
    return min((value.start for value in endless), default=None)
