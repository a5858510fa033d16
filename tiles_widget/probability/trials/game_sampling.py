"""The tiles and moves of one trial."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Any

from tiles_widget.probability.outcomes import facts_of, outcomes, starts_of_play
from tiles_widget.probability.questions.expressions import Fact, Quantity, last_move
from tiles_widget.probability.setting import Setting
from tiles_widget.probability.tiles.lookahead import Lookahead, Way
from tiles_widget.support.errors import OutOfReach

_COST_OF_A_MOVE = 150  # in draws from a bag
_MOST_REMEMBERED = 20_000


class _Lottery:
    def __init__(self, prizes: Sequence[Any], weights: Sequence[Any]) -> None:
        total = sum(weights)
        self._prizes = prizes
        self._ends = [float(so_far / total) for so_far in accumulate(weights)]

    def draw(self, luck: Random) -> Any:
        return self._prizes[bisect_right(self._ends, luck.random())]


class GameSampler:
    """From the list of all outcomes, or a move at a time where that is too long. It knows no condition."""

    def __init__(self, setting: Setting, asked: Sequence[Quantity]) -> None:
        self._setting = setting._replace(conditions=())
        facts = facts_of(asked)
        self._next: dict[tuple[Way, int], _Lottery] = {}
        try:
            cases = outcomes(self._setting, *(Quantity("fact", fact) for fact in facts))
            self._listed = sorted(facts, key=str)
            self._of_moves: list[Fact] = []
            rows = list(zip(*(cases.columns[fact] for fact in self._listed), strict=True))
            self._first = _Lottery(rows, cases.weights)
        except OutOfReach:
            if not last_move(facts):
                raise
            starts, self._listed, self._of_moves = starts_of_play(self._setting, facts, facts)
            ways = Lookahead(self._setting).first_ways(starts)
            self._first = _Lottery(list(ways), list(ways.values()))
        self.cost = _COST_OF_A_MOVE * last_move(self._of_moves)

    def facts(self, luck: Random) -> dict[Fact, Any]:
        drawn = self._first.draw(luck)
        last = last_move(self._of_moves)
        if not last:
            return dict(zip(self._listed, drawn, strict=True))
        record = list(drawn.record)
        for nth in range(1, last + 1):
            # Without what is recorded, far more ways are the same, and are worked out once.
            drawn = self._ways_on(drawn._replace(record=()), nth, is_last=nth == last).draw(luck)
            record += drawn.record
        return dict(zip(self._listed + self._of_moves, record, strict=True))

    def _ways_on(self, way: Way, nth: int, is_last: bool) -> _Lottery:
        if (way, nth) not in self._next:
            if len(self._next) > _MOST_REMEMBERED:
                self._next.clear()
            names = [fact.name for fact in self._of_moves if fact.stage == nth]
            ways, chances = zip(*Lookahead(self._setting).ways_on(way, nth, names, is_last), strict=True)
            self._next[way, nth] = _Lottery(ways, chances)
        return self._next[way, nth]
