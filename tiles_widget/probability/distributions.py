"""The chance of each value of one quantity."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from tiles_widget.support.display import Drawn

from .answers import Answer, Question
from .expressions import Event, Quantity, exact
from .outcomes import outcomes
from .setting import Setting


def is_value(quantity: Quantity, value: Any) -> Event:
    """The event that a quantity takes a value."""
    value = exact(value)
    if isinstance(quantity, Event) and value in (0, 1):
        return quantity if value else ~quantity
    return Event("==", quantity, value)


class Distribution(dict[Any, Fraction], Drawn):
    """The chance of each value that a quantity can take, as a dict. Any other value has chance 0.

    Get one from `belief.distribution(...)` or `belief["C"]`. In a notebook it shows as a bar chart.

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

    def __init__(
        self, setting: Setting, quantity: Quantity, chances: Mapping[Any, Fraction] | None = None
    ) -> None:
        self.setting = setting
        self.quantity = quantity
        if chances is None:
            chances = outcomes(setting, quantity).chances_of(quantity)
        super().__init__(chances)

    def __getitem__(self, value: Any) -> Answer:
        question = Question(self.setting, is_value(self.quantity, value))
        return Answer.to(question, self.get(exact(value), 0))

    @property
    def mean(self) -> Answer:
        """The mean, or expected value."""
        return Question(self.setting, self.quantity, "mean").answer()

    @property
    def variance(self) -> Answer:
        """The variance: the mean of the squared distance from the mean."""
        return Question(self.setting, self.quantity, "variance").answer()

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{value}: {chance}" for value, chance in self.items()) + "}"
