"""What a search looks for, as a score for the results of one candidate."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import isfinite, sqrt
from statistics import pvariance
from typing import Any, NamedTuple

import numpy as np

from tiles_widget.support.checks import is_number, one_of, plain
from tiles_widget.support.errors import BadArgument, CodeError, TilesError, cause_of, code_name, shown
from tiles_widget.text import number, say

from .measures import ENOUGH_GAMES
from .results import Results
from .run import Run
from .variants import MAX_MOVES

MOST_UNFINISHED = 0.01  # a candidate with a larger share comes after all that have no more
_OF_RIVALS = ("fair", "comebacks", "lead_changes")
_NAMED = ("short", "long", *_OF_RIVALS)
_GROUPS, _STUDENTS_T = 20, 2.093  # at 95%, for so many groups


class Merit(NamedTuple):
    """The larger is the better."""

    finishing: float  # 0, or minus the share of unfinished games where that is too large
    score: float


@dataclass(frozen=True)
class Goal:
    kind: str  # one of _NAMED, "turns" or "function"
    turns: float = 0
    function: Callable[[Results], Any] | None = None

    def in_words(self, lang: str | None) -> str:
        turns = number(self.turns, lang, 2)
        name = code_name(self.function)
        kind = "lambda" if name == "<lambda>" else self.kind
        return say(f"search.goal_{kind}", lang, turns=turns, name=name)

    def merit(self, run: Run) -> Merit:
        if self.function:
            return Merit(0, self.score(run))
        unfinished = run.unfinished / run.games
        # Nobody knows how an unfinished game would have gone, so it counts as badly as a game can.
        at_stake = 1 if self.kind in _OF_RIVALS else run.series.max_moves
        finishing = -unfinished if unfinished > MOST_UNFINISHED else 0
        return Merit(finishing, self.score(run) - unfinished * at_stake)

    def score(self, run: Run) -> float:
        results = Results(run)
        if self.function:
            return _own_score(self.function, results)
        if self.kind in _OF_RIVALS and len(results.players) == 1:
            raise BadArgument("search.needs_rivals", goal=self.kind)
        if self.kind == "fair":
            return min(results.win_rates) - max(results.win_rates)
        if self.kind in _OF_RIVALS:
            return results.comebacks if self.kind == "comebacks" else results.mean_lead_changes
        if self.kind == "long":
            return results.mean_turns
        return -abs(results.mean_turns - self.turns)  # "short" aims for no turns at all

    def margin(self, run: Run) -> float | None:
        """Estimate a score's margin by how it moves as each group of games is left out (a jackknife)."""
        if run.games < ENOUGH_GAMES:
            return None
        scores = []
        for group in range(_GROUPS):
            rest = np.delete(run.records, slice(group, None, _GROUPS), axis=0)
            try:
                scores.append(self.score(replace(run.with_records(rest), asked=len(rest))))
            except TilesError:  # as when the function opens a game, which now has another index
                return None
        return _STUDENTS_T * sqrt((_GROUPS - 1) * pvariance(scores))


def checked_goal(goal: Any) -> Goal:
    if callable(goal):
        return Goal("function", function=goal)
    if isinstance(goal, str):
        return Goal(one_of("goal", goal, _NAMED))
    if is_number(goal) and 1 <= plain(goal) <= MAX_MOVES:
        return Goal("turns", turns=float(goal))
    raise BadArgument("search.goal", value=shown(goal), most=MAX_MOVES)


def _own_score(function: Callable[[Results], Any], results: Results) -> float:
    try:
        score = plain(function(results))
    except Exception as error:
        raise CodeError("search.goal_raised", name=code_name(function), cause=cause_of(error)) from error
    if not ((is_number(score) or isinstance(score, bool)) and isfinite(score)):
        raise CodeError("search.goal_gave", name=code_name(function), value=shown(score))
    return float(score)
