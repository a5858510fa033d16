"""A solved game, and the questions that it answers."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from tiles_widget.coach.advice import Worth
from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import ACTIONS, opening
from tiles_widget.game.game import Game
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, shown
from tiles_widget.support.languages import checked_language

from .layout import Layout
from .policy import perfect_action, place
from .solo import NEVER, Goal, goal_of, solve_goals


class OtherQuestion(TilesError, AttributeError):
    """This answer belongs to the solution for another number of players."""


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Best play for one round, by players who remember every tile seen since the shuffle."""

    _layout: Layout
    target: int | None
    _values: Any
    _policy: Any
    _lang: str | None = None

    @property
    def rules(self) -> Rules:
        return self._layout.rules

    @property
    def players(self) -> int:
        return self._layout.players

    @property
    def expected_turns(self) -> float:
        """The fewest turns that one player can expect; infinite if the goal cannot be made sure of."""
        return self._opening(1, "expected_turns")[0]

    @property
    def win_chances(self) -> tuple[float, ...]:
        """The chance of winning that the first and the second player can each guarantee."""
        return self._opening(2, "win_chances")

    @property
    def no_end(self) -> float:
        """The rest of the chance, which neither can guarantee because the other can block for ever."""
        rest = 1 - sum(self._opening(2, "no_end"))
        return rest if rest > 1.5 / 0xFFFF else 0.0

    def value(self, game: Game) -> float | tuple[float, ...]:
        """In a game's position: the turns left, with this one, or each seat's chance to win the round."""
        worth = self._worth_now(self._observed(game))
        return worth if self.players == 2 else worth[0]

    def action_values(self, game: Game) -> dict[str, float]:
        """For each legal action, the turns left or the mover's chance of winning, with best play after it."""
        seen = self._observed(game)
        return {action: worth[seen.player] for action, worth in self._options(seen).items()}

    def best_action(self, game: Game | Observation) -> str:
        """What `Perfect()` plays in a game's position."""
        seen = self._observed(game)
        if seen.round_winner is not None:
            raise BadArgument("solver.over")
        known = known_tiles(seen)
        if place(seen.flat_rules, seen.flat_state, known, self._policy) < 0:
            values = {action: worth[seen.player] for action, worth in self._options(seen).items()}
            return (max if self.players == 2 else min)(values, key=values.__getitem__)
        return ACTIONS[perfect_action(seen.flat_rules, seen.flat_state, known, seen.luck, self._policy)]

    def turns_by_number(self) -> "TurnsByNumber":
        """The expected turns for each of the 24 numbers. It draws itself as speed against score."""
        from .jobs import job_for, with_progress  # which imports this module on use

        self._opening(1, "turns_by_number")
        goals = [goal for left in DIGITS for goal in permutations(DIGITS, left)]
        solved: dict[Goal, Any] = {}
        with_progress(solve_goals(self._layout, goals, True, solved), self._lang)
        numbers = [int("".join(map(str, digits))) for digits in permutations(DIGITS)]
        fastest = job_for(self.rules, 1).finish(self._lang).expected_turns
        return TurnsByNumber({n: _turns(solved[goal_of(n)][0][0, 0]) for n in numbers}, fastest, self._lang)

    def _opening(self, players: int, name: str) -> Worth:
        if players != self.players:
            raise OtherQuestion("solver.other_question", name=name, players=players)
        return self._worth(opening(self.rules, players).flat_state, [0] * len(self.rules.tiles))

    def _observed(self, game: Any) -> Observation:
        if not isinstance(game, Game | Observation):
            raise WrongType("solver.game", value=shown(game))
        seen = game.observation() if isinstance(game, Game) else game
        if seen.rules.house_rule or _one_round(seen.rules, seen.players) != _one_round(
            self.rules, self.players
        ):
            raise BadArgument("solver.other_game", rules=seen.rules, players=seen.players)
        return seen

    def _worth_now(self, seen: Observation) -> Worth:
        known = known_tiles(seen)
        if seen.round_winner is None and place(seen.flat_rules, seen.flat_state, known, self._policy) < 0:
            return self._options(seen)[self.best_action(seen)]
        return self._worth(seen.flat_state, known)

    def _worth(self, flat_state: Sequence[int], known: Sequence[int]) -> Worth:
        if self.target and not str(self.target).endswith(str(flat_state[flat.NUMBER] or "")):
            return (math.inf,)
        if flat_state[flat.PHASE] == flat.ROUND_OVER:
            return (
                (0.0,)
                if self.players == 1
                else (1.0 - flat_state[flat.LEADER], float(flat_state[flat.LEADER]))
            )
        index = place(self._layout.flat_rules, flat_state, known, self._policy)
        if self.players == 1:
            return (_turns(self._values[index]),)
        chances = int(self._values[index]) / 0xFFFF, int(self._values[self._layout.size + index]) / 0xFFFF
        return chances[::-1] if flat_state[flat.PLAYER] else chances

    def _options(self, seen: Observation) -> dict[str, Worth]:
        options, known = {}, known_tiles(seen)
        unseen = list((Counter(self.rules.tiles) - Counter(known)).elements())
        for action in seen.legal_actions() if seen.round_winner is None else ():
            code, outcomes = ACTIONS.index(action), []
            for number in [0] if code >= t.TAKE else [known[code]] if known[code] else unseen:
                flat_state, learnt = (
                    list(seen.flat_state),
                    [number if i == code else n for i, n in enumerate(known)],
                )
                flags = t.act(seen.flat_rules, flat_state, code, number)
                worth = self._worth(flat_state, [0] * len(known) if flags & t.OWES_SHUFFLE else learnt)
                outcomes.append((worth[0] + 1,) if self.players == 1 and flags & t.TURN_ENDED else worth)
            options[action] = tuple(sum(seat) / len(outcomes) for seat in zip(*outcomes, strict=True))
        return options

    def __repr__(self) -> str:
        if self.players == 2:
            return "Solution(win_chances=({:.4f}, {:.4f}), no_end={:.4f})".format(
                *self.win_chances, self.no_end
            )
        target = f"target={self.target}, " if self.target else ""
        return f"Solution({target}expected_turns={self.expected_turns:.4f})"

    def _repr_html_(self) -> str:
        from tiles_widget.drawing.results.solutions import solution_image

        return solution_image(self, checked_language(self._lang))


def _one_round(rules: Rules, players: int) -> tuple[int, ...]:
    """All that best play depends on. How a round goes on the tally is no part of that."""
    return flat.flatten(rules.replace(unfinished="count") if rules.unfinished != "count" else rules, players)


def _turns(value: float) -> float:
    return float(value) if value < NEVER else math.inf


class TurnsByNumber(Mapping[int, float]):
    """For each number, the fewest turns that can be expected when it is the target."""

    def __init__(self, turns: dict[int, float], fastest: float, lang: str | None) -> None:
        self._turns, self._fastest, self._lang = turns, fastest, lang

    def __getitem__(self, number: int) -> float:
        return self._turns[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._turns)

    def __len__(self) -> int:
        return len(self._turns)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{number}: {turns:.2f}" for number, turns in self.items()) + "}"

    def _repr_html_(self) -> str:
        from tiles_widget.drawing.results.solutions import numbers_image

        return numbers_image(self, self._fastest, checked_language(self._lang))
