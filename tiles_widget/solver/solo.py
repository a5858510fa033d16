"""One player: the fewest turns that can be expected, by value iteration from above. NumPy is enough."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from tiles_widget.bots.perfect import TARGETS
from tiles_widget.engine.ring import DIGITS

from .layout import Layout
from .policy import HANDS, KNOWN, PASS, TAKE, UNSEEN

Goal = tuple[int, ...]  # the chips still to be taken
# Values come down from the cost of giving up. From below, an endless run of yellows would look free.
_GIVE_UP = 1e12
_TRIFLE = 1e-9  # the cost of an action, so that going round in circles is never as good as getting on
_TOLERANCE = 1e-10


def solve_solo(layout: Layout, target: int | None, values: Any, choices: Any) -> Iterator[float]:
    """Fill in the tables, and yield the share that is done after every sweep."""
    order = DIGITS if target is None else goal_of(target)
    goals = [tuple(digit for digit in order if not hand >> digit - 1 & 1) for hand in range(HANDS)]
    solved: dict[Goal, Any] = {}
    yield from solve_goals(layout, goals, target is not None, solved)
    values[:], choices[:] = (np.ravel([solved[goal][part] for goal in goals]) for part in range(2))


def solve_every_target(layout: Layout, turns: dict[int, float]) -> Iterator[float]:
    """Put each target's opening value in `turns`, and yield the share that is done after every pass."""
    goals = [goal for length in DIGITS for goal in permutations(DIGITS, length)]
    solved: dict[Goal, Any] = {}
    yield from solve_goals(layout, goals, True, solved)
    turns |= {target: solved[goal_of(target)][0][0, 0] for target in TARGETS}


def goal_of(target: int) -> Goal:
    return tuple(int(digit) for digit in reversed(str(target)))


def solve_goals(
    layout: Layout, goals: Sequence[Goal], in_order: bool, solved: dict[Goal, Any]
) -> Iterator[float]:
    """Put each goal's values and choices in `solved`. Goals of one length are solved side by side."""
    chips, stations, forced = layout.moves[0].chip, layout.stations, layout.rules.collect == "forced"
    after, share, barred = _successors(layout)
    views, offers = len(barred), np.flatnonzero(chips)
    sets = np.repeat(np.arange(len(share)), np.diff(layout.views.first))
    lifted, found, passed = after
    for left in DIGITS:
        level = [goal for goal in goals if len(goal) == left]
        taken = np.full((views, len(offers), len(level)), np.inf)
        must = np.zeros(taken.shape[1:], bool)
        for lane, goal in enumerate(level):
            for offer, station in enumerate(offers):
                rest = tuple(digit for digit in goal if digit != chips[station])
                must[offer, lane] = forced and rest != goal
                if rest != goal and (not in_order or rest == goal[1:]):
                    taken[:, offer, lane] = solved[rest][0][:, station] if rest else 1
        # After the cells come the ends of turns, and then one cell for every move that is not allowed.
        cells = np.full((views * (stations + layout.length) + 1, len(level)), np.inf)
        grid = cells[:-1].reshape(views, -1, len(level))
        grid[:], settled = _GIVE_UP, False
        while not settled:
            unseen = np.einsum("gt,gtsl->gsl", share, np.minimum(cells[found], _GIVE_UP))
            unseen[~share.any(axis=1)] = unseen[:, offers] = np.inf
            known, leave = cells[lifted], cells[passed]
            leave[:, offers] = np.where(must, np.inf, leave[:, offers])
            best = np.minimum(unseen[sets], leave)
            for tile in range(known.shape[1]):
                np.minimum(best, known[sets, tile], out=best, where=(barred != tile)[:, None, None])
            best[:, offers] = np.minimum(best[:, offers], taken)
            value = np.minimum(best + _TRIFLE, _GIVE_UP)
            settled = bool((grid[:, :stations] - value <= _TOLERANCE * value).all())
            grid[:, :stations], grid[:, stations:] = value, 1 + value[:, : layout.length]
            yield len(solved) / len(goals)
        choice = np.full(best.shape, PASS, np.uint8)
        for tile in range(known.shape[1]):
            choice[(known[sets, tile] == best) & (barred != tile)[:, None, None] & (best < np.inf)] = (
                KNOWN + tile
            )
        choice[unseen[sets] == best] = UNSEEN
        choice[:, offers] = np.where(taken == best[:, offers], TAKE, PASS)
        solved |= {goal: (value[..., lane], choice[..., lane]) for lane, goal in enumerate(level)}


def _successors(layout: Layout) -> tuple[tuple[Any, Any, Any], Any, Any]:
    """The cells reached by lifting a known tile, by finding one and by passing; the chance of each find."""
    to, shuffles, _ = (np.array(column).T for column in layout.moves[0])
    _, unseen, found, again, barred = map(np.array, layout.views)

    def reached(view: Any, columns: Any) -> Any:
        view, row = view[..., None], to[columns]
        cell = np.where(shuffles[columns], 0, view) * (layout.stations + layout.length) + row
        return np.where((view < 0) | (row < 0), -1, cell)

    after = reached(again, slice(-1)), reached(found, slice(-1)), reached(np.arange(len(barred)), -1)
    return after, unseen / np.maximum(unseen.sum(axis=1, keepdims=True), 1), barred
