"""Chance in stages, where what happens first decides what is drawn next."""

from typing import Any

from tiles_widget.probability.questions.expressions import Askable, Event, Quantity, as_event
from tiles_widget.probability.questions.refusals import HasParts
from tiles_widget.probability.questions.sources import ReadingWords, Source
from tiles_widget.support.errors import BadArgument, WrongType

from .bags import Bag, Draws, checked_thing


class _ChosenBag(Bag):
    def __init__(self, condition: Event, this: Bag, that: Bag) -> None:
        self._condition, self._bags = condition, (this, that)

    def draw(self, count: int | None = None, replace: bool | None = None) -> Any:
        return where(self._condition, *(bag.draw(count, replace) for bag in self._bags))

    def until(self, things: Any, count: int = 1, replace: bool | None = None) -> Quantity:
        return chosen(self._condition, *(bag.until(things, count, replace) for bag in self._bags))

    def _repr_html_(self) -> None:
        """It is no one bag to draw."""

    def __repr__(self) -> str:
        return f"where({self._condition}, {self._bags[0]}, {self._bags[1]})"


def where(condition: Askable, this: Any, that: Any) -> Any:
    """One thing if an event happens, and another if it does not."""
    event = as_event(condition)
    if isinstance(this, Bag) and isinstance(that, Bag):
        return _ChosenBag(event, this, that)
    if isinstance(this, Draws) and isinstance(that, Draws):
        if len(this) != len(that):
            raise BadArgument("bags.where_sizes", this=len(this), that=len(that))
        return Draws(len(this), lambda *asked: chosen(event, this.reader(*asked), that.reader(*asked)))
    if isinstance(this, HasParts) or isinstance(that, HasParts):
        raise WrongType("bags.where_kinds")
    return chosen(
        event, *(each if isinstance(each, Quantity) else checked_thing(each) for each in (this, that))
    )


def chosen(condition: Quantity, this: Any, that: Any) -> Quantity:
    is_event = all(isinstance(each, Event | bool) for each in (this, that))
    choice = (Event if is_event else Quantity)("where", condition, this, that)
    if is_a_stage(choice) and _are_worded_alike(this, that):  # it is "the draw", whichever bag it is from
        choice.label = this.label
    return choice


def is_a_stage(quantity: Quantity) -> bool:
    """Whether it is a choice between draws that are yet to be made."""
    return bool(deciders(quantity))


def deciders(quantity: Quantity) -> list[Quantity]:
    """The conditions that choose a stage's draws, the outermost first. Anything else has none."""
    return _taken_apart(quantity)[0]


def own_sources(quantity: Quantity) -> frozenset[Source]:
    """A quantity's sources, without those that only choose which draw is made."""
    return _taken_apart(quantity)[1]


def _taken_apart(quantity: Quantity) -> tuple[list[Quantity], frozenset[Source]]:
    if quantity.op == "where" and quantity.sources:
        inner = [_taken_apart(each) for each in quantity.parts[1:] if isinstance(each, Quantity)]
        conditions = [quantity.parts[0], *(condition for each, _ in inner for condition in each)]
        drawn = frozenset().union(*(sources for _, sources in inner))
        if drawn and all(drawn.isdisjoint(condition.sources) for condition in conditions):
            return conditions, drawn
    return [], quantity.sources


def _are_worded_alike(this: Any, that: Any) -> bool:
    labels = [getattr(each, "label", None) for each in (this, that)]
    first, second = labels
    if not (isinstance(first, ReadingWords) and isinstance(second, ReadingWords)):
        return False
    return first.reading[1:] == second.reading[1:] and first.reading.source.size == second.reading.source.size
