"""One player: the fewest turns that can be expected, by value iteration from above. NumPy is enough.

Chips are never given back, so the goals are solved from the shortest to the longest. Those of one length are
solved side by side: arrays go by knowledge (or by set of tiles seen), then by station, then by goal.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from tiles_widget.bots.perfect import TARGETS
from tiles_widget.engine.ring import DIGITS

from .layout import NONE, Layout
from .policy import DECLINE, HANDS, KNOWN, TAKE, UNSEEN, with_chip

Goal = tuple[int, ...]  # the chips still to be taken
# Values come down from the cost of giving up. From below, an endless run of yellows would look free.
_GIVE_UP = 1e12
_TRIFLE = 1e-9  # the cost of an action, so that going round in circles is never as good as getting on
_TOLERANCE = 1e-10


class _SolvedGoal(NamedTuple):
    values: Any
    choices: Any


class _Costs(NamedTuple):
    """The turns left after each kind of choice. They are infinite where it is not allowed."""

    unseen: Any
    known: Any  # by set of tiles seen, and then by tile
    take: Any  # only for the stations that offer a chip
    best: Any


def solve_solo(layout: Layout, target: int | None, values: Any, choices: Any) -> Iterator[float]:
    """Fill in `values` and `choices`, and yield the share that is done after every pass."""
    order = DIGITS if target is None else _goal_of(target)
    goals = [_still_to_take(order, hand) for hand in range(HANDS)]
    solver = _GoalSolver(layout, in_order=target is not None)
    yield from solver.solve(goals)
    values[:] = np.ravel([solver.solved[goal].values for goal in goals])
    choices[:] = np.ravel([solver.solved[goal].choices for goal in goals])


def solve_every_target(layout: Layout, turns: dict[int, float]) -> Iterator[float]:
    """Put each target's opening value in `turns`, and yield the share that is done after every pass."""
    solver = _GoalSolver(layout, in_order=True)
    yield from solver.solve([goal for length in DIGITS for goal in permutations(DIGITS, length)])
    for target in TARGETS:
        turns[target] = solver.solved[_goal_of(target)].values[0, 0]


def _goal_of(target: int) -> Goal:
    """The first chip taken is the units."""
    return tuple(target // 10**column % 10 for column in range(len(DIGITS)))


def _still_to_take(order: Sequence[int], hand: int) -> Goal:
    return tuple(digit for digit in order if with_chip(hand, digit) != hand)


class _GoalSolver:
    """It works on *cells*: for each knowledge, one for each station and then one for each end of a turn.

    The last cell of all, which NONE points to, stands for every move that is not allowed.
    """

    def __init__(self, layout: Layout, in_order: bool) -> None:
        self.solved: dict[Goal, _SolvedGoal] = {}
        self._layout = layout
        self._in_order = in_order
        self._chips = layout.exits[0].chip
        self._offers = np.flatnonzero(self._chips)  # the stations where a chip is on offer

        knowledge = layout.knowledge
        unseen = np.array(knowledge.unseen)
        self._chance_to_find = unseen / np.maximum(unseen.sum(axis=1, keepdims=True), 1)
        self._all_seen = ~unseen.any(axis=1)
        self._set_of = np.repeat(np.arange(len(unseen)), np.diff(knowledge.first))  # by knowledge
        barred = np.array(knowledge.barred)
        self._may_lift = [(barred != tile)[:, None, None] for tile in range(len(layout.rules.tiles))]

        by_tile, declining = slice(-1), -1
        self._after_known = self._cells_reached(np.array(knowledge.again), by_tile)
        self._after_found = self._cells_reached(np.array(knowledge.found), by_tile)
        self._after_declining = self._cells_reached(np.arange(layout.knowledge_count), declining)

    def solve(self, goals: Sequence[Goal]) -> Iterator[float]:
        for length in DIGITS:
            for _ in self._solve_side_by_side([goal for goal in goals if len(goal) == length]):
                yield len(self.solved) / len(goals)

    def _cells_reached(self, knowledge: Any, which_exits: slice | int) -> Any:
        """The cell that these exits lead to from each station. A shuffle voids the `knowledge` they bring."""
        layout = self._layout
        to = np.array(layout.exits[0].to).T[which_exits]
        shuffles = np.array(layout.exits[0].shuffles).T[which_exits]
        knowledge = knowledge[..., None]
        cell = np.where(shuffles, 0, knowledge) * (layout.stations + layout.length) + to
        return np.where((knowledge == NONE) | (to == NONE), NONE, cell)

    def _solve_side_by_side(self, goals: Sequence[Goal]) -> Iterator[None]:
        layout = self._layout
        cells = np.full((layout.knowledge_count * (layout.stations + layout.length) + 1, len(goals)), np.inf)
        by_knowledge = cells[:-1].reshape(layout.knowledge_count, -1, len(goals))
        by_knowledge[:] = _GIVE_UP
        at_stations, at_turn_ends = np.split(by_knowledge, [layout.stations], axis=1)
        take, must_take = self._taking(goals)
        settled = False
        while not settled:
            costs = self._costs(cells, take, must_take)
            values = np.minimum(costs.best + _TRIFLE, _GIVE_UP)
            settled = bool((at_stations - values <= _TOLERANCE * values).all())
            at_stations[:] = values
            at_turn_ends[:] = 1 + values[:, : layout.length]  # the first stations are the starts of turns
            yield
        choices = self._choices(costs)
        for lane, goal in enumerate(goals):
            self.solved[goal] = _SolvedGoal(values[..., lane], choices[..., lane])

    def _taking(self, goals: Sequence[Goal]) -> tuple[Any, Any]:
        """At each offer, the turns left after taking the chip, and whether it must be taken."""
        take = np.full((self._layout.knowledge_count, len(self._offers), len(goals)), np.inf)
        must_take = np.zeros((len(self._offers), len(goals)), bool)
        for lane, goal in enumerate(goals):
            for offer, station in enumerate(self._offers):
                chip = self._chips[station]
                if chip not in goal:
                    continue
                must_take[offer, lane] = self._layout.rules.collect == "forced"
                if chip == goal[0] or not self._in_order:
                    rest = tuple(digit for digit in goal if digit != chip)
                    take[:, offer, lane] = self.solved[rest].values[:, station] if rest else 1
        return take, must_take

    def _costs(self, cells: Any, take: Any, must_take: Any) -> _Costs:
        offers = self._offers
        # The mean over the tiles (t), for each set of tiles seen (s), station (p) and goal (g).
        after_found = np.minimum(cells[self._after_found], _GIVE_UP)
        unseen = np.einsum("st,stpg->spg", self._chance_to_find, after_found)
        unseen[self._all_seen] = np.inf
        unseen[:, offers] = np.inf
        unseen = unseen[self._set_of]

        decline = cells[self._after_declining]
        decline[:, offers] = np.where(must_take, np.inf, decline[:, offers])

        known = cells[self._after_known]
        best = np.minimum(unseen, decline)
        for tile, may_lift in enumerate(self._may_lift):
            np.minimum(best, known[self._set_of, tile], out=best, where=may_lift)
        best[:, offers] = np.minimum(best[:, offers], take)
        return _Costs(unseen, known, take, best)

    def _choices(self, costs: _Costs) -> Any:
        """Of equally good choices, the one that is written last stands."""
        choices = np.full(costs.best.shape, DECLINE, np.uint8)
        for tile, may_lift in enumerate(self._may_lift):
            is_best = costs.known[self._set_of, tile] == costs.best
            choices[is_best & may_lift & (costs.best < np.inf)] = KNOWN + tile
        choices[costs.unseen == costs.best] = UNSEEN
        choices[:, self._offers] = np.where(costs.take == costs.best[:, self._offers], TAKE, DECLINE)
        return choices
