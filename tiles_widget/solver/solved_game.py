"""What any position of a solved game is worth. Bots and the coach ask here; a teacher holds a `Solution`."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.state import ACTIONS, opening

from .layout import Layout
from .policy import perfect_action, place

Worth = tuple[float, ...]  # alone, a number of turns; otherwise each seat's chance of winning the round
SURE_WIN = 0xFFFF  # a chance is stored in 16 bits
_NEVER = 1e5  # a stored number of turns this large means that the goal may be missed


@dataclass(frozen=True, eq=False, repr=False)
class SolvedGame:
    """It trusts that every observation is of its own game.

    `values` goes by the number of the position. Alone, it has the turns left. With two, it has the mover's
    chances and then the waiting player's. policy.py describes `policy`.
    """

    layout: Layout
    target: int | None
    values: Any
    policy: Any

    def opening_worth(self) -> Worth:
        rules = self.layout.rules
        return self._stored_worth(opening(rules, self.layout.players).flat_state, [0] * len(rules.tiles))

    def worth(self, seen: Observation) -> Worth:
        if seen.round_winner is None and not self._is_stored(seen):
            return self.options(seen)[self.best_action(seen)]
        return self._stored_worth(seen.flat_state, known_tiles(seen))

    def options(self, seen: Observation) -> dict[str, Worth]:
        """The worth of each legal action, with best play after it."""
        if seen.round_winner is not None:
            return {}
        known = known_tiles(seen)
        return {action: self._worth_of(seen, known, ACTIONS.index(action)) for action in seen.legal_actions()}

    def movers_options(self, seen: Observation) -> dict[str, float]:
        return {action: worth[seen.player] for action, worth in self.options(seen).items()}

    def best_action(self, seen: Observation) -> str:
        if self._is_stored(seen):
            known = known_tiles(seen)
            return ACTIONS[perfect_action(seen.flat_rules, seen.flat_state, known, seen.luck, self.policy)]
        options = self.movers_options(seen)
        best = min if self.layout.players == 1 else max
        return best(options, key=options.__getitem__)

    def _is_stored(self, seen: Observation) -> bool:
        """False for a position, set up by hand, that no play leads to. All that can follow it are stored."""
        return place(seen.flat_rules, seen.flat_state, known_tiles(seen), self.policy) >= 0

    def _worth_of(self, seen: Observation, known: Sequence[int], action: int) -> Worth:
        """The mean over the numbers that the action may show."""
        if action >= t.TAKE:
            numbers = [0]
        elif known[action]:
            numbers = [known[action]]
        else:
            numbers = list((Counter(seen.rules.tiles) - Counter(known)).elements())
        outcomes = [self._worth_after(seen, known, action, number) for number in numbers]
        return tuple(sum(by_outcome) / len(outcomes) for by_outcome in zip(*outcomes, strict=True))

    def _worth_after(self, seen: Observation, known: Sequence[int], action: int, number: int) -> Worth:
        flat_state, learnt = list(seen.flat_state), list(known)
        flags = t.act(seen.flat_rules, flat_state, action, number)
        if flags & t.NEEDS_SHUFFLE:
            learnt = [0] * len(known)
        elif action < t.TAKE:
            learnt[action] = number
        worth = self._stored_worth(flat_state, learnt)
        if self.layout.players == 1 and flags & t.TURN_ENDED:
            return (worth[0] + 1,)
        return worth

    def _stored_worth(self, flat_state: Sequence[int], known: Sequence[int]) -> Worth:
        alone = self.layout.players == 1
        if self._has_missed_target(flat_state):
            return (math.inf,)
        if flat_state[flat.PHASE] == flat.ROUND_OVER:
            if alone:
                return (0.0,)
            return (1.0, 0.0) if flat_state[flat.LEADER] == 0 else (0.0, 1.0)
        index = place(self.layout.flat_rules, flat_state, known, self.policy)
        if alone:
            return (stored_turns(self.values[index]),)
        moving = int(self.values[index]) / SURE_WIN
        waiting = int(self.values[self.layout.size + index]) / SURE_WIN
        return (moving, waiting) if flat_state[flat.PLAYER] == 0 else (waiting, moving)

    def _has_missed_target(self, flat_state: Sequence[int]) -> bool:
        """Whether the target can no longer be made. The chips taken must be its last digits."""
        if not self.target:
            return False
        return self.target % flat_state[flat.COLUMN] != flat_state[flat.NUMBER]


def stored_turns(value: float) -> float:
    return float(value) if value < _NEVER else math.inf
