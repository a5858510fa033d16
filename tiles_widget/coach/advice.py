"""What the coach makes of a position, and of a whole round."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation
from tiles_widget.game.dealer import Step
from tiles_widget.solver.solved_game import SolvedGame, Worth

_COSTLIEST = 3
_NOTICEABLE = 0.0005


class Advice(NamedTuple):
    """The worth of a position and of each legal action. Only estimates have the last three."""

    worth: Worth
    options: dict[str, Worth]
    best: tuple[str, ...]
    errors: dict[str, float] | None = None  # half a 95% interval, for the mover
    games: int = 0
    unfinished: bool = False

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


def alike(seen: Observation, action: str) -> tuple[str, ...]:
    """The legal actions that cannot be told from this one: caps over equal tiles, or over unseen ones."""
    slots = seen.rules.slots
    known = dict(zip(slots, known_tiles(seen), strict=True))
    # After a swap, each sighting has aged in its own way.
    if action not in slots or (seen.rules.secret_swaps and action in seen.remembered):
        return (action,)
    set_apart = {seen.free, *seen.remembered} if seen.rules.secret_swaps else {seen.free}
    caps = [slot for slot in slots if known[slot] == known[action] and slot not in set_apart]
    if seen.rules.house_rule:  # it may look at the slot's letter
        return tuple(slot for slot in caps if _effects(seen, slot) == _effects(seen, action))
    return tuple(caps)


def _effects(seen: Observation, slot: str) -> list[object]:
    results = (seen.after(slot, number) for number in seen.rules.tiles)
    return [(after.positions, after.player, after.phase, flags) for after, flags in results]


def exact(solution: SolvedGame, seen: Observation) -> Advice:
    best = alike(seen, solution.best_action(seen)) if seen.round_winner is None else ()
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
        doubt = math.hypot(before.errors[better], before.errors[action]) if before.errors else _NOTICEABLE
        if cost > doubt:
            mistakes.append(Mistake(cost, step, mover, action, better))
    mistakes = [mistake for mistake in mistakes if not people or mistake.seat in people]
    costliest = sorted(mistakes, key=lambda mistake: -mistake.cost)[:_COSTLIEST]
    return Review(advice[0].worth, luck, own, others, advice[-1].worth, costliest)
