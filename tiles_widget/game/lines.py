"""A game is a tree. Each way through it is a line, and lines share the steps that they have in common."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from .dealer import Dealer, Step
from .seats import Player

MAX_LINES = 200


class Line:
    """One way that a game was played, from its set-up. `game.lines` has them all."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps

    @property
    def actions(self) -> tuple[str, ...]:
        """What was played, in order."""
        return tuple(str(step.action) for step in self.steps[1:])

    @property
    def last_step(self) -> int:
        """How many actions it has."""
        return len(self.steps) - 1

    def __repr__(self) -> str:
        return f"Line({' '.join(self.actions)})"


def parting(one: Line, other: Line) -> int:
    """The first step that two lines do not share."""
    shortest = min(len(one.steps), len(other.steps))
    return bisect_left(range(shortest), True, key=lambda step: one.steps[step] is not other.steps[step])


def origin(line: Line, earlier: Sequence[Line]) -> tuple[int, int]:
    """Which of the earlier lines it follows longest, and the first step that is its own."""
    partings = [parting(line, other) for other in earlier]
    return partings.index(max(partings)), max(partings)


@dataclass(repr=False)
class GameData:
    """All that a `Game` is made of, secrets included. It is on `step` of `line`, which is one of `lines`."""

    players: tuple[Player, ...]
    seed: int | str
    dealer: Dealer
    lines: tuple[Line, ...]
    line: Line
    step: int = 0

    @property
    def steps(self) -> list[Step]:
        return self.line.steps

    def line_with(self, action: str) -> Line | None:
        """One on which this was played from here, the present line first."""
        step, here = self.step, self.steps[self.step]
        if step == self.line.last_step:  # no line is the beginning of another
            return None
        for line in (self.line, *self.lines):
            if line.last_step > step and line.steps[step] is here and line.steps[step + 1].action == action:
                return line
        return None

    def copy(self) -> "GameData":
        lines = tuple(Line(list(line.steps)) for line in self.lines)
        return GameData(
            self.players, self.seed, self.dealer, lines, lines[self.lines.index(self.line)], self.step
        )
