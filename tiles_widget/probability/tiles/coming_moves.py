"""The coming moves, as things to ask about. They are counted from now, whoever makes them."""

from collections.abc import Sequence
from functools import reduce
from operator import add, and_

from tiles_widget.probability.questions.expressions import Event, Fact, Quantity
from tiles_widget.probability.questions.refusals import HasParts
from tiles_widget.support.checks import whole

MAX_MOVES = 10


class ComingMove(HasParts):
    """One coming move. If the round ends before it, its events fail and it has no number or space."""

    number: Quantity
    """The number that its tile shows."""
    space: Quantity
    """The space where its pawn stops, after any jump."""
    yellow: Event
    """It lands on a yellow space."""
    chip: Event
    """It lands on a chip of the player who makes it."""
    played: Event
    """The round lasts until it."""
    this_turn: Event
    """It is part of the present turn."""

    def __init__(self, nth: int) -> None:
        self._nth = nth
        self.number = _quantity_of(nth, "number")
        self.space = _quantity_of(nth, "space")
        self.yellow = _event_of(nth, "yellow")
        self.chip = _event_of(nth, "chip")
        self.played = _event_of(nth, "played")
        self.this_turn = _event_of(nth, "this_turn")

    def __repr__(self) -> str:
        return f"move({self._nth})"


class ComingMoves(HasParts):
    """The next few moves together."""

    total: Quantity
    """The sum of their numbers. A move that is never played adds 0."""
    yellows: Quantity
    """How many of them land on yellow."""
    chips: Quantity
    """How many of them land on a chip of the player who makes them."""
    all_yellow: Event
    """Every one of them lands on yellow."""
    any_chip: Event
    """At least one of them lands on a chip of the player who makes it."""

    def __init__(self, count: int) -> None:
        self._count = count
        coming = range(1, count + 1)
        # A move's steps are its number, but 0 if it is never played.
        steps = [Quantity("fact", Fact(nth, "steps")).worded("number", nth=nth) for nth in coming]
        on_yellow = [_event_of(nth, "yellow") for nth in coming]
        on_chip = [_event_of(nth, "chip") for nth in coming]
        self.total = _new_sum(steps).worded("total", count=count)
        self.yellows = _new_sum(on_yellow).worded("yellows", count=count)
        self.chips = _new_sum(on_chip).worded("chips", count=count)
        self.all_yellow = reduce(and_, on_yellow)
        if count > 1:
            self.all_yellow.worded("all_yellow", count=count)
        self.any_chip = Event(">=", self.chips, 1)
        self.any_chip.worded("any_chip", count=count)

    def __repr__(self) -> str:
        return f"moves({self._count})"


def _quantity_of(nth: int, name: str) -> Quantity:
    return Quantity("fact", Fact(nth, name)).worded(name, nth=nth)


def _event_of(nth: int, name: str) -> Event:
    return Event("fact", Fact(nth, name)).worded(name, nth=nth)


def _new_sum(parts: Sequence[Quantity]) -> Quantity:
    """Add parts up as a new quantity, even if there is only one, so that it can have its own wording."""
    return reduce(add, parts) if len(parts) > 1 else parts[0] + 0


def move(nth: int = 1) -> ComingMove:
    """One coming move, to ask about. Moves are counted from now, whoever makes them.

    If the round ends before the move, its events fail, and its number and space equal nothing.

    Args:
        nth: Which move, from 1 for the next up to 10.

    Returns:
        The move. Its quantities are `.number`, which its tile shows, and `.space`, where its pawn stops.
        Its events are `.yellow` and `.chip` (it lands on yellow, or on a chip of the player who makes it),
        `.this_turn` (it is part of the present turn) and `.played` (the round lasts until it).

    Example:
        >>> tw.Game().belief().p(tw.move(1).yellow)
        1/3 ≈ 0.333 ≈ 33.3% (a fair shuffle, caps lifted at random)
        >>> tw.move(1).number == tw.move(2).number
        the number of the next move = the number of move 2
    """
    return ComingMove(whole("move", nth, 1, MAX_MOVES))


def moves(count: int) -> ComingMoves:
    """The next few moves together, to ask about. They are counted from now, whoever makes them.

    Args:
        count: How many moves, from 1 to 10. From the opening, about 6 can be counted, or 3 by a bot.

    Returns:
        The moves. Their quantities are `.total`, the sum of their numbers, and `.yellows` and `.chips`, how
        many land on yellow or on the mover's own chip. Their events are `.all_yellow` and `.any_chip`.

    Example:
        >>> tw.Game().belief().p(tw.moves(3).all_yellow)
        1/75 ≈ 0.0133 ≈ 1.33% (a fair shuffle, caps lifted at random)
    """
    return ComingMoves(whole("moves", count, 1, MAX_MOVES))
