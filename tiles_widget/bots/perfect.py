"""The bot that plays the solution."""

from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING, Any

from tiles_widget.engine.observation import Observation
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import as_whole
from tiles_widget.support.errors import BadArgument, shown

if TYPE_CHECKING:
    from tiles_widget.solver.jobs import Job

# The 24 numbers that four chips can make, from 1234 up.
TARGETS = tuple(1000 * a + 100 * b + 10 * c + d for a, b, c, d in permutations(DIGITS))


@dataclass(frozen=True)
class Perfect:
    """A bot that plays best, with perfect memory: for the fewest turns alone, and to win the round with two.

    It can play whatever `tw.solve` can solve, and its first move may wait a few seconds for that.

    Args:
        target: For playing alone, a number such as 4321 to make in the fewest turns.

    Example:
        >>> game = tw.Game([tw.bots.Perfect(target=4321)], seed=1)
        >>> game.play_bots()
        >>> game.state.numbers
        (4321,)
    """

    target: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", checked_target(self.target))

    def __call__(self, observation: Observation) -> str:
        solution = self._job(observation.rules, observation.players).finish(observation.lang)
        if observation.round_winner is not None:
            raise BadArgument("solver.over")
        return solution.best_action(observation)

    def policy(self, rules: Rules, players: int) -> Any:
        """Its choice in every position, as the simulator takes it. The game is solved first if need be.

        Args:
            rules: The rules of the game.
            players: 1 or 2.

        Returns:
            A NumPy array of bytes, which cannot be changed.

        Example:
            >>> tw.bots.Perfect().policy(tw.Rules(), 1).dtype.name
            'uint8'
        """
        return self._job(rules, players).finish().policy

    def prepare(self, rules: Rules, players: int) -> bool:
        """Start solving a game in the background, so that its first move does not wait. A board does this.

        Args:
            rules: The rules of the game.
            players: 1 or 2.

        Returns:
            Whether it can move at once.

        Example:
            >>> solution = tw.solve()
            >>> tw.bots.Perfect().prepare(tw.Rules(), 1)
            True
        """
        return self._job(rules, players).prepare()

    def _job(self, rules: Rules, players: int) -> "Job":
        from tiles_widget.solver.jobs import job_for  # a layer above, which this bot is the way in to

        return job_for(rules, players, self.target)


def checked_target(target: Any) -> int | None:
    if target is not None and as_whole(target) not in TARGETS:
        raise BadArgument("solver.target", value=shown(target))
    return as_whole(target)
