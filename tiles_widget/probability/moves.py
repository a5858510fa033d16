"""The coming moves, as things to ask about. They are counted from now, whoever makes them."""

from functools import reduce
from operator import add, and_
from typing import TYPE_CHECKING, Any, NoReturn

from tiles_widget.support.checks import whole
from tiles_widget.support.errors import BadArgument, WrongType

from .expressions import Event, Fact, Quantity

MAX_MOVES = 10


class _NoSuchPart(BadArgument, AttributeError):
    """Still an AttributeError, for hasattr and for the notebook's look-ups."""


class _Parts:
    """Not a quantity itself. A slip is told which of its parts can be asked about."""

    def _choices(self) -> str:
        return ", ".join(f"{self}.{name}" for name in vars(self) if name[0] != "_")

    def _refuse(self, _: Any) -> NoReturn:
        raise WrongType("ask.needs_part", what=self, parts=self._choices())

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __add__ = __radd__ = __sub__ = __mul__ = _refuse
    __hash__ = object.__hash__

    if not TYPE_CHECKING:  # a type checker should still catch a wrong name

        def __getattr__(self, name: str) -> NoReturn:
            if name.startswith("_"):
                raise AttributeError(name)
            raise _NoSuchPart("ask.no_part", what=self, name=name, parts=self._choices())


class ComingMove(_Parts):
    """One coming move. If the round ends before it, its events fail and it has no number or space."""

    def __init__(self, nth: int) -> None:
        self._nth = nth
        self.number, self.space = (
            Quantity("fact", Fact(nth, name)).worded(name, nth=nth) for name in ("number", "space")
        )
        self.yellow, self.chip, self.played, self.this_turn = (
            Event("fact", Fact(nth, name)).worded(name, nth=nth)
            for name in ("yellow", "chip", "played", "this_turn")
        )

    def __repr__(self) -> str:
        return f"move({self._nth})"


class ComingMoves(_Parts):
    """The next few moves together."""

    def __init__(self, count: int) -> None:
        self._count = count
        each = [ComingMove(nth) for nth in range(1, count + 1)]
        steps = [Quantity("fact", Fact(m._nth, "steps")).worded("number", nth=m._nth) for m in each]
        self.total = self._sum(steps).worded("total", count=count)
        self.yellows = self._sum([m.yellow for m in each]).worded("yellows", count=count)
        self.chips = self._sum([m.chip for m in each]).worded("chips", count=count)
        self.all_yellow: Event = reduce(and_, [m.yellow for m in each])
        self.any_chip = self.chips >= 1
        if count > 1:
            self.all_yellow.worded("all_yellow", count=count)
        self.any_chip.worded("any_chip", count=count)

    @staticmethod
    def _sum(parts: list[Quantity]) -> Quantity:
        total: Quantity = reduce(add, parts)
        return total if len(parts) > 1 else total + 0

    def __repr__(self) -> str:
        return f"moves({self._count})"


def move(nth: int = 1) -> ComingMove:
    """The `nth` move from now: its `number` and `space`, and whether it lands on `yellow` or an own `chip`.

    >>> move(1).number == move(2).number
    the number of the next move = the number of move 2
    """
    return ComingMove(whole("move", nth, 1, MAX_MOVES))


def moves(count: int) -> ComingMoves:
    """The next `count` moves: their `total`, how many `yellows` and `chips`, `all_yellow` and `any_chip`."""
    return ComingMoves(whole("moves", count, 1, MAX_MOVES))
