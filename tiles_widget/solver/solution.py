"""`solve`, and the solution that it gives a teacher."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tiles_widget.bots.perfect import TARGETS, checked_target
from tiles_widget.engine import flat
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.game.game import Game
from tiles_widget.support.checks import whole
from tiles_widget.support.display import Result
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, shown
from tiles_widget.support.languages import checked_language, optional_language

from .jobs import job_for, with_progress
from .layout import Layout, layout_for
from .limits import check_options, for_one_round
from .solved_game import SURE_WIN, SolvedGame, stored_turns

_ROUNDING = 1.5 / SURE_WIN  # the two stored chances can fall this far short of 1 by rounding alone


class OtherQuestion(TilesError, AttributeError):
    """This answer belongs to the solution for another number of players."""


def solve(
    rules: Rules | None = None, players: int = 1, *, target: int | None = None, lang: str | None = None
) -> "Solution":
    """Find the best play for one round, by players who remember every tile seen since the shuffle.

    Two players take some seconds the first time. The solution is then kept on disk.

    Args:
        rules: The rules, if not the default ones. They may have no house rule and no secret swaps,
            and `finishers` must be 1.
        players: 1, who aims for the fewest turns, or 2, who each aim to win.
        target: For one player, a number to make, such as 4321. Left out, any number will do.
        lang: "en" or "pt-BR", for its pictures. Left out, it is the one chosen with `set_language`.

    Returns:
        A `Solution`, which shows as a picture.

    Example:
        >>> tw.solve()
        Solution(expected_turns=7.6316)
    """
    players = whole("players", players, 1, MAX_PLAYERS)
    lang = optional_language(lang)
    rules = checked_rules(rules, players)
    solved = job_for(rules, players, checked_target(target)).finish(lang)
    # The work may have been done for other rules that play alike, so the layout is that of these.
    return Solution(layout_for(rules, players), solved.target, solved.values, solved.policy, lang)


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Result):
    """Best play for one round, with perfect memory. You get one from `tw.solve`, which fills in all below.

    Args:
        _layout: The game's positions, numbered.
        target: The number that one player aims for, or None.
        _values: What each position is worth.
        _policy: The best choice in each position.
        _lang: The language of its pictures.

    Example:
        >>> solution = tw.solve()
        >>> round(solution.expected_turns, 2)
        7.63
    """

    _layout: Layout
    target: int | None
    _values: Any
    _policy: Any
    _lang: str | None = None

    @property
    def rules(self) -> Rules:
        """The rules that were solved."""
        return self._layout.rules

    @property
    def players(self) -> int:
        """How many players it is for: 1 or 2."""
        return self._layout.players

    @property
    def expected_turns(self) -> float:
        """The fewest turns that one player can expect; infinite if the goal cannot be made sure of."""
        self._check_players(1, "expected_turns")
        return self._solved.opening_worth()[0]

    @property
    def win_chances(self) -> tuple[float, ...]:
        """The chance of winning that the first and the second player can each guarantee."""
        self._check_players(2, "win_chances")
        return self._solved.opening_worth()

    @property
    def no_end(self) -> float:
        """The rest of the chance, which neither can guarantee because the other can block for ever."""
        self._check_players(2, "no_end")
        rest = 1 - sum(self.win_chances)
        return rest if rest > _ROUNDING else 0.0

    def value(self, game: Game) -> float | tuple[float, ...]:
        """What a game's position is worth, with best play from there on.

        Args:
            game: A game with these rules and this many players, such as `board.game` or `tw.position(...)`.

        Returns:
            Alone, the turns still to be expected, counting this one. With two, each seat's chance to win.

        Example:
            >>> round(tw.solve().value(tw.Game(1)), 2)
            7.63
        """
        worth = self._solved.worth(self._observed(game))
        return worth if self.players == 2 else worth[0]

    def action_values(self, game: Game) -> dict[str, float]:
        """What each legal action is worth, with best play after it.

        Args:
            game: A game with these rules and this many players, such as `board.game` or `tw.position(...)`.

        Returns:
            By action: alone, the turns still to be expected; with two, the mover's chance of winning.

        Example:
            >>> turns = tw.solve().action_values(tw.position(seen={"B": 1, "E": 6}))
            >>> turns["B"] < turns["C"]
            True
        """
        return self._solved.movers_options(self._observed(game))

    def best_action(self, game: Game | Observation) -> str:
        """What `Perfect()` plays in a game's position.

        Args:
            game: A game with these rules and this many players, or an observation of one.

        Returns:
            A slot's letter, or "take", "leave" or "stop".

        Example:
            >>> tw.solve().best_action(tw.position(seen={"B": 1, "E": 6}))
            'B'
        """
        seen = self._observed(game)
        if seen.round_winner is not None:
            raise BadArgument("solver.over")
        return self._solved.best_action(seen)

    def turns_by_number(self) -> "TurnsByNumber":
        """For one player, the fewest turns that can be expected to make each of the 24 numbers.

        Returns:
            The turns by number, to be read like a dict. It shows as a picture of speed against score.

        Example:
            >>> turns = tw.solve(tw.Rules(tiles=[1, 2, 3])).turns_by_number()
            >>> round(turns[4321], 2)
            14.83
        """
        self._check_players(1, "turns_by_number")
        from .solo import solve_every_target  # loads NumPy

        stored: dict[int, float] = {}
        with_progress(solve_every_target(self._layout, stored), self._lang)
        turns = {target: stored_turns(stored[target]) for target in TARGETS}
        fastest = solve(self.rules, lang=self._lang).expected_turns
        return TurnsByNumber(turns, fastest, self._lang)

    @property
    def _solved(self) -> SolvedGame:
        return SolvedGame(self._layout, self.target, self._values, self._policy)

    def _check_players(self, players: int, question: str) -> None:
        if players != self.players:
            raise OtherQuestion("solver.other_question", name=question, players=players)

    def _observed(self, game: Any) -> Observation:
        if not isinstance(game, Game | Observation):
            raise WrongType("solver.game", value=shown(game))
        seen = game.observation() if isinstance(game, Game) else game
        check_options(seen.rules)
        # Flat, so that a board is the same whether it is named or spelt out.
        theirs = flat.flatten(for_one_round(seen.rules), seen.players)
        ours = flat.flatten(for_one_round(self.rules), self.players)
        if theirs != ours:
            raise BadArgument("solver.other_game", rules=seen.rules, players=seen.players)
        return seen

    def __repr__(self) -> str:
        if self.players == 2:
            first, second = self.win_chances
            return f"Solution(win_chances=({first:.4f}, {second:.4f}), no_end={self.no_end:.4f})"
        target = f"target={self.target}, " if self.target else ""
        return f"Solution({target}expected_turns={self.expected_turns:.4f})"

    def _repr_html_(self) -> str:
        from tiles_widget.drawing.results.solutions import solution_image

        return solution_image(self, checked_language(self._lang))


class TurnsByNumber(Result, Mapping[int, float]):
    """For each number, the fewest turns that can be expected when it is the target."""

    def __init__(self, turns: dict[int, float], fastest: float, lang: str | None) -> None:
        self._turns = turns
        self._fastest = fastest  # when any number will do
        self._lang = lang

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
