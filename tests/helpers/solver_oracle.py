"""Brute force over true arrangements, sharing nothing with the solver but the rules of play.

A position here is the whole state, real slots included, and the arrangements that fit what was seen.
"""

from itertools import permutations

import numpy as np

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
        self.tables = np.array([flat_state for flat_state, _ in self.nodes])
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
            node = tuple(after), () if flags & t.OWES_SHUFFLE else learnt
            if node not in self.numbers:
                self.numbers[node] = len(self.nodes)
                self.nodes.append(node)
            yield self.numbers[node], shown.count(number) / len(shown), flags & t.TURN_ENDED

    def _iterate(self, seat):
        action, after, chance, turn = self.edges
        over, alone = self.tables[:, flat.PHASE] == flat.ROUND_OVER, self.players == 1
        if alone:
            missed = self.tables[:, flat.NUMBER] != self.target if self.target else False
            value = np.where(over & ~np.array(missed), 0, 1e12)
        else:
            value = 1.0 * (over & (self.tables[:, flat.LEADER] == seat))
        sign = np.where(self.tables[self.owners, flat.PLAYER] == seat, -1 if alone else 1, -1)
        starts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        while True:
            worth = np.bincount(action, chance * (value[after] + turn * alone))
            best = np.minimum(np.maximum.reduceat(sign * worth, starts) * sign[starts], 1e12)
            if np.allclose(best, value[~over], rtol=1e-11, atol=1e-11):
                return value, worth
            value[~over] = best

    def observation(self, index):
        flat_state, seen = self.nodes[index]
        return Observation(self.rules, self.players, 1, (), flat_state, seen)
