"""Brute force over true arrangements, sharing nothing with the solver but the rules of play.

A position here is the whole state, real slots included, and the arrangements that fit what was seen.
"""

import math
import random
from itertools import permutations

import numpy as np
import pytest

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.observation import Observation, Sighting
from tiles_widget.engine.state import ACTIONS, PublicState


class Oracle:
    """Every position that can follow the game's, and its value by plain value iteration."""

    def __init__(self, game, target=None):
        self.rules, self.players, self.target = game.rules, len(game.players), target
        self.flat_rules, deals = game.state.flat_rules, tuple(permutations(game.rules.tiles))
        self.fits = {(): deals}
        start = game.observation()
        self.nodes = [(start.flat_state, tuple(sorted(set(start.evidence))))]
        self.numbers = {self.nodes[0]: 0}
        self.actions, edges = [], []
        for index, (flat_state, seen) in enumerate(self.nodes):
            legal = PublicState(self.rules, self.players, 1, (), flat_state).legal_actions()
            for action in map(ACTIONS.index, legal):
                edges += [(len(self.actions), *edge) for edge in self._outcomes(flat_state, seen, action)]
                self.actions.append((index, action))
        self.edges = [np.array(column) for column in zip(*edges, strict=True)]
        self.owners = np.array([index for index, _ in self.actions])
        self.flat_states = np.array([flat_state for flat_state, _ in self.nodes])
        self.values, self.action_values = zip(*map(self._iterate, range(self.players)), strict=True)

    def _outcomes(self, flat_state, seen, action):
        if seen not in self.fits:
            self.fits[seen] = [deal for deal in self.fits[()] if all(deal[slot] == n for slot, n in seen)]
        shown = [deal[action] for deal in self.fits[seen]] if action < t.TAKE else [0]
        for number in set(shown):
            after = list(flat_state)
            flags = t.act(self.flat_rules, after, action, number)
            learnt = tuple(sorted({*seen, Sighting(action, number)})) if number else seen
            if not self.target:  # the order of the chips makes no difference, and would multiply the work
                after[flat.NUMBER : flat.NUMBER + 2] = after[flat.COLUMN : flat.COLUMN + 2] = 0, 0
            if self.rules.reshuffle_after is None:
                after[flat.STREAK] = 0
            node = tuple(after), () if flags & t.NEEDS_SHUFFLE else learnt
            if node not in self.numbers:
                self.numbers[node] = len(self.nodes)
                self.nodes.append(node)
            yield self.numbers[node], shown.count(number) / len(shown), flags & t.TURN_ENDED

    def _iterate(self, seat):
        action, after, chance, turn = self.edges
        over, alone = self.flat_states[:, flat.PHASE] == flat.ROUND_OVER, self.players == 1
        if alone:
            missed = self.flat_states[:, flat.NUMBER] != self.target if self.target else False
            value = np.where(over & ~np.array(missed), 0, 1e12)
        else:
            value = np.where(over & (self.flat_states[:, flat.LEADER] == seat), 1.0, 0.0)
        # Whoever moves takes the largest of sign times worth.
        sign = np.where(self.flat_states[self.owners, flat.PLAYER] == seat, -1 if alone else 1, -1)
        cost = turn if alone else 0
        starts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        while True:
            worth = np.bincount(action, chance * (value[after] + cost))
            best = np.minimum(np.maximum.reduceat(sign * worth, starts) * sign[starts], 1e12)
            if np.allclose(best, value[~over], rtol=1e-11, atol=1e-11):
                return value, worth
            value[~over] = best

    def observation(self, index):
        flat_state, seen = self.nodes[index]
        return Observation(self.rules, self.players, 1, (), flat_state, seen)


def assert_agrees(solution, oracle, tolerance):
    """Values and best actions in a spread of the oracle's positions. Returns the largest chance of no end."""
    no_end = 0
    for index in random.Random(0).choices(range(len(oracle.nodes)), k=600):
        seen = oracle.observation(index)
        expected = [value[index] if value[index] < 1e5 else math.inf for value in oracle.values]
        assert list(np.atleast_1d(solution.value(seen))) == pytest.approx(expected, abs=tolerance)
        no_end = max(no_end, 1 - sum(expected))
        if seen.round_winner is None and expected[0] < math.inf:
            rows = {ACTIONS[oracle.actions[row][1]]: row for row in np.flatnonzero(oracle.owners == index)}
            worth = {action: oracle.action_values[seen.player][row] for action, row in rows.items()}
            worth = {action: value if value < 1e5 else math.inf for action, value in worth.items()}
            assert solution.action_values(seen) == pytest.approx(worth, abs=tolerance)
            best = solution.best_action(seen)
            assert worth[best] == pytest.approx(expected[seen.player], abs=tolerance)
            if solution.players == 2 and expected[seen.player] == 0:  # it cannot win, so it blocks
                rival = 1 - seen.player
                assert oracle.action_values[rival][rows[best]] == pytest.approx(
                    expected[rival], abs=tolerance
                )
    return no_end
