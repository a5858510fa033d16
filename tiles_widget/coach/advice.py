"""What the coach makes of a position, and of a whole round."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation
from tiles_widget.game.dealer import Step
from tiles_widget.solver.solved_game import SolvedGame, Worth

_COSTLIEST = 3
_NOTICEABLE = 0.0005
# An estimate must show a loss of this much, in turns alone and otherwise as a chance.
_SURELY_TURNS, _SURELY_CHANCE = 0.3, 0.04


class Advice(NamedTuple):
    """The worth of a position and of each legal action."""

    worth: Worth
    options: dict[str, Worth]
    best: tuple[str, ...]
    is_estimate: bool = False

    def after(self, turns: int) -> "Advice":
        """Alone, count the turns already played too, so that a figure changes only by luck or choice."""
        if len(self.worth) > 1:
            return self
        options: dict[str, Worth] = {action: (worth[0] + turns,) for action, worth in self.options.items()}
        return self._replace(worth=(self.worth[0] + turns,), options=options)


class Mistake(NamedTuple):
    cost: float
    step: int  # the position before it
    seat: int
    action: str
    better: str


class Review(NamedTuple):
    """By seat: start + luck + own + others = end, where the last two terms are choices."""

    start: Worth
    luck: list[float]
    own: list[float]
    others: list[float]
    end: Worth
    costliest: list[Mistake]


def _alike(seen: Observation, action: str) -> tuple[str, ...]:
    """The legal actions that cannot be told from this one: caps over equal tiles, or over unseen ones."""
    known = dict(zip(seen.rules.slots, known_tiles(seen), strict=True))
    if action not in known:
        return (action,)
    return tuple(slot for slot in known if known[slot] == known[action] and slot != seen.free)


def exact(solution: SolvedGame, seen: Observation) -> Advice:
    best = _alike(seen, solution.best_action(seen)) if seen.round_winner is None else ()
    return Advice(solution.worth(seen), solution.options(seen), best)


def review(
    first: int, steps: Sequence[Step], advice: Sequence[Advice], people: Collection[int] = ()
) -> Review:
    """Split each swing in two: the choice, judged before the tile is seen, and then the luck.

    Where `people` play, the costliest choices are theirs: a bot will not learn from its own.
    """
    seats = range(len(advice[0].worth))
    luck, own, others = ([0.0 for _ in seats] for _ in range(3))
    mistakes = []
    for step, (before, record, after) in enumerate(zip(advice, steps[1:], advice[1:], strict=False), first):
        action, mover, better = str(record.action), record.player, before.best[0]
        chosen = before.options[action]
        for seat in seats:
            by_choice = own if seat == mover else others
            by_choice[seat] += chosen[seat] - before.worth[seat]
            luck[seat] += after.worth[seat] - chosen[seat]
        cost = abs(before.options[better][mover] - chosen[mover])
        doubt = _SURELY_TURNS if len(seats) == 1 else _SURELY_CHANCE
        if cost > (doubt if before.is_estimate else _NOTICEABLE):
            mistakes.append(Mistake(cost, step, mover, action, better))
    mistakes = [mistake for mistake in mistakes if not people or mistake.seat in people]
    costliest = sorted(mistakes, key=lambda mistake: -mistake.cost)[:_COSTLIEST]
    return Review(advice[0].worth, luck, own, others, advice[-1].worth, costliest)
