"""A game: its players, its lines of play, and the step that it has reached."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import copy
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from tiles_widget.engine import chance
from tiles_widget.engine.observation import Observation, observe
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import State, opening, with_tiles
from tiles_widget.probability.belief import Belief
from tiles_widget.support.checks import listed, whole
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, IllegalAction, shown
from tiles_widget.support.languages import optional_language

from .dealer import Dealer, Step, checked_deal, evidence_at
from .followers import Followers
from .history import history_frame
from .lines import MAX_LINES, GameData, Line, origin
from .seats import Bot, Player, action_of, checked_players, names_of

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_ROUNDS = 100
MAX_STEPS = 100_000
Fairness = Literal["odds_hidden", "locked"]


class Game(Drawn):
    """A game of Momox, with no board to click. It never moves for a bot unless asked to.

    To play on a board, use `tw.play`, which takes the same arguments.

    Args:
        players: How many play, from 1 to 4, or a list of names and bots.
        rules: A `tw.Rules(...)`. Left out, the usual rules apply.
        rounds: How many rounds, up to 100.
        first: The seat that starts, counted from 0.
        seed: A whole number or a text. The same seed always gives the same deals; 7 and "7" are one seed.
        deals: Arrangements in slot order, for the set-up and each later shuffle. Then the seed takes over.
        lang: "en" or "pt-BR". Left out, it follows `tw.set_language`.

    Example:
        >>> game = tw.Game(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5)])
        >>> game.uncover("E")
        1
        >>> game.take()
        >>> game.state.numbers
        (1, 0)
    """

    # A board notes here that it hides the odds, so that a save can say so. Only an opened save binds a board.
    fairness: Fairness | None = None
    is_from_a_save = False
    has_just_moved = False  # as opposed to having been stepped to where it is

    def __init__(
        self,
        players: int | Sequence[Player] = 2,
        rules: Rules | None = None,
        rounds: int = 1,
        first: int = 0,
        seed: int | str | None = None,
        deals: Iterable[Sequence[int]] | None = None,
        *,
        lang: str | None = None,
    ) -> None:
        seated = checked_players(players)
        self.seed_was_given = seed is not None
        seed = chance.checked_seed(seed)
        self.lang = optional_language(lang)
        seats = len(seated)
        rules = checked_rules(rules, seats)
        rounds, first = whole("rounds", rounds, 1, MAX_ROUNDS), whole("first", first, 0, seats - 1)
        script = [] if deals is None else listed("deals", deals, 0, MAX_STEPS + 1)
        keys = chance.game_keys(seed)
        dealer = Dealer(rules, first, keys, tuple(checked_deal(rules, deal) for deal in script))
        start = with_tiles(opening(rules, seats, first, rounds), dealer.deal(0))
        line = Line([Step(start, player=first)])
        self.data = GameData(seated, seed, dealer, (line,), line)
        self._start_unshared()

    def _start_unshared(self) -> None:
        """Make the parts that a copy or a pickle does not take along."""
        self.lock = threading.RLock()  # some kernels handle clicks on another thread while a cell runs
        self.followers = Followers()

    @property
    def players(self) -> tuple[Player, ...]:
        """For each seat a name, a bot, or None for a person with no name."""
        return self.data.players

    @property
    def names(self) -> tuple[str, ...]:
        """What each seat is called on the board."""
        return names_of(self.data.players, self.lang)

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self.data.dealer.rules

    @property
    def rounds(self) -> int:
        """How many rounds it has."""
        return self.state.rounds

    @property
    def first(self) -> int:
        """The seat that started, counted from 0."""
        return self.data.dealer.first

    @property
    def seed(self) -> int | str:
        """The seed. It is a secret, like the tiles: it tells every deal."""
        return self.data.seed

    @property
    def state(self) -> State:
        """The position now."""
        return self.at(self.data.step).state

    @property
    def step(self) -> int:
        """How many actions led to the position now."""
        return self.data.step

    @property
    def last_step(self) -> int:
        """The furthest step that `redo` and `goto` reach."""
        return self.data.line.last_step

    @property
    def lines(self) -> list[Line]:
        """Every line that has been played, oldest first. The first is the game as it was played."""
        return list(self.data.lines)

    @property
    def line(self) -> Line:
        """The one of `lines` that the game is on. Its steps are those that `goto` reaches."""
        return self.data.line

    @property
    def bot(self) -> Bot | None:
        """The bot that is to act now, if any."""
        player = self.data.players[self.state.player]
        return player if callable(player) and self.state.round_winner is None else None

    def at(self, step: int) -> Step:
        """The record of one step.

        Args:
            step: From 0, the set-up, to `last_step`.

        Returns:
            Its `action`, its `player`, the `number` shown, the `state` after it, whether it `shuffled`, and
            the `moves` and `turns` so far.

        Example:
            >>> game = tw.Game(deals=[(4, 2, 3, 6, 1, 5)])
            >>> game.uncover("D")
            6
            >>> game.at(1).action, game.at(1).turns
            ('D', 1)
        """
        return self.data.steps[whole("step", step, 0, self.last_step)]

    def legal_actions(self) -> tuple[str, ...]:
        """What may be played now.

        Returns:
            Slot letters, "take", "leave", "stop" and "next_round", as far as they are allowed.

        Example:
            >>> tw.Game().legal_actions()
            ('B', 'C', 'D', 'E', 'F')
        """
        return self.state.legal_actions()

    def observation(self, memory: int | None = None, *, step: int | None = None) -> Observation:
        """What a player knows. This is all that a bot is given.

        Args:
            memory: How many capped slots they remember, besides the tile on view. None is all of them.
            step: The step to look at. Left out, it is now.

        Returns:
            An `Observation`, which holds no hidden tile.

        Example:
            >>> tw.position(seen={"B": 2, "E": 6}).observation().remembered
            {'E': 6, 'B': 2}
        """
        with self.lock:
            step = self.data.step if step is None else whole("step", step, 0, self.last_step)
            state, evidence = self.data.steps[step].state, evidence_at(self.data.steps, step)
        luck = chance.draw(self.data.dealer.keys.bots, step)
        return observe(state, evidence, self.lang, luck).with_memory(memory)

    def belief(self, memory: int | None = None) -> Belief:
        """The exact odds of every slot now.

        Args:
            memory: How many capped slots the observer remembers, besides the tile on view. None is all.

        Returns:
            A `Belief`, which can be asked any question.

        Example:
            >>> tw.position(seen={"B": 2, "E": 6}).belief().p(tw.tile("C") == 3)
            1/4 = 0.25 = 25% (perfect memory)
        """
        return self.observation(memory).belief()

    def act(self, action: str) -> Step:
        """Play any action. From an earlier step, one that was not played there before starts a new line.

        Args:
            action: One of `legal_actions()`.

        Returns:
            The record of the new step, as `at` gives it.

        Example:
            >>> tw.Game(deals=[(4, 2, 3, 6, 1, 5)]).act("D").number
            6
        """
        with self.lock:
            action = self.state.checked(action)
            data = self.data
            data.line = data.line_with(action) or self._line_for(action)
            data.step += 1
            record, self.has_just_moved = data.steps[data.step], True
            self.followers.notify()
            return record

    def _line_for(self, action: str) -> Line:
        """Add an action to the tree, at the end of this line or as the start of another."""
        data = self.data
        if data.step >= MAX_STEPS:
            raise IllegalAction("errors.too_long", most=MAX_STEPS)
        is_at_the_end = data.step == self.last_step
        if not is_at_the_end and len(data.lines) >= MAX_LINES:
            raise IllegalAction("errors.too_many_lines", most=MAX_LINES)
        record = data.dealer.next_step(data.steps[data.step], action)
        if is_at_the_end:
            data.steps.append(record)
            return data.line
        data.lines += (Line([*data.steps[: data.step + 1], record]),)
        return data.lines[-1]

    def uncover(self, slot: str) -> int:
        """Lift a cap, and move the pawn.

        Args:
            slot: The letter of a capped slot.

        Returns:
            The number that the tile showed.

        Example:
            >>> tw.Game(deals=[(4, 2, 3, 6, 1, 5)]).uncover("D")
            6
        """
        return self.act(self.rules.slots[self.rules.slot_index(slot)]).number or 0

    def take(self) -> None:
        """Take the chip that the pawn has landed on.

        Example:
            >>> game = tw.position(seen={"B": 3, "E": 6})
            >>> game.uncover("B")
            3
            >>> game.take()
            >>> game.state.numbers
            (2,)
        """
        self.act("take")

    def leave(self) -> None:
        """Leave the chip that the pawn has landed on for later.

        Example:
            >>> game = tw.position(seen={"B": 3, "E": 6})
            >>> game.uncover("B")
            3
            >>> game.leave()
        """
        self.act("leave")

    def stop(self) -> None:
        """End the turn after a yellow space, where `Rules(extra_move="optional")` allows it.

        Example:
            >>> game = tw.position(pawn=2, streak=1, rules=tw.Rules(extra_move="optional"))
            >>> game.stop()
        """
        self.act("stop")

    def next_round(self) -> None:
        """Set up the next round, once this one is over.

        Example:
            >>> game = tw.Game(["Ana", tw.bots.Planner()], rounds=2, seed=1)
            >>> while game.state.phase != "round_over":
            ...     step = game.act(tw.bots.Greedy()(game.observation()))
            >>> game.next_round()
            >>> game.state.round
            2
        """
        self.act("next_round")

    def play_bot(self) -> None:
        """Let the bot whose turn it is take one action.

        Example:
            >>> game = tw.Game([tw.bots.Random(), "Ana"])
            >>> game.play_bot()
            >>> game.step
            1
        """
        with self.lock:
            if (bot := self.bot) is None:
                raise IllegalAction("errors.no_bot")
            self.act(action_of(bot, self.observation(), self.data.step))

    def play_bots(self) -> None:
        """Let the bots act until a person is to play. With no person, they play every round.

        Example:
            >>> game = tw.Game([tw.bots.Greedy(), tw.bots.Random()], seed=1)
            >>> game.play_bots()
            >>> game.state.phase
            'game_over'
        """
        unattended = all(map(callable, self.data.players))
        while self.bot or (unattended and self.state.phase == "round_over"):
            if self.bot:
                self.play_bot()
            else:
                self.next_round()

    def undo(self) -> None:
        """Go back one step. Nothing is lost.

        Example:
            >>> game = tw.Game()
            >>> number = game.uncover("B")
            >>> game.undo()
            >>> game.step, game.last_step
            (0, 1)
        """
        with self.lock:
            if self.data.step == 0:
                raise IllegalAction("errors.no_undo")
            self.goto(self.data.step - 1)

    def redo(self) -> None:
        """Go forward one step that was undone.

        Example:
            >>> game = tw.Game()
            >>> number = game.uncover("B")
            >>> game.undo()
            >>> game.redo()
            >>> game.state.shown == number
            True
        """
        with self.lock:
            if self.data.step == self.last_step:
                raise IllegalAction("errors.no_redo")
            self.goto(self.data.step + 1)

    def goto(self, step: int) -> None:
        """Go to any step of the line that the game is on. Nothing is lost.

        Args:
            step: From 0, the set-up, to `last_step`.

        Example:
            >>> game = tw.Game([tw.bots.Greedy()], seed=1)
            >>> game.play_bots()
            >>> game.goto(0)
            >>> game.state.numbers
            (0,)
        """
        with self.lock:
            self.data.step = whole("step", step, 0, self.last_step)
            self.has_just_moved = False
            self.followers.notify()

    def follow(self, line: Line, step: int | None = None) -> None:
        """Change to another line of play.

        Args:
            line: One of `lines`.
            step: Where to stand on it. Left out, it is the end.

        Example:
            >>> game = tw.Game(deals=[(4, 2, 3, 6, 1, 5)])
            >>> game.uncover("D"), game.undo(), game.uncover("F")
            (6, None, 5)
            >>> game.lines
            [Line(D), Line(F)]
            >>> game.follow(game.lines[0])
            >>> game.state.shown
            6
        """
        with self.lock:
            last = self._own(line).last_step
            step = last if step is None else whole("step", step, 0, last)
            self.data.line = line
            self.goto(step)

    def delete(self, line: Line) -> None:
        """Delete a variation. If the game is on it, it goes back to where that began.

        Args:
            line: One of `lines`, but not the first.

        Example:
            >>> game = tw.Game(deals=[(4, 2, 3, 6, 1, 5)])
            >>> game.uncover("D"), game.undo(), game.uncover("F")
            (6, None, 5)
            >>> game.delete(game.lines[1])
            >>> game.lines, game.step
            ([Line(D)], 0)
        """
        with self.lock:
            data = self.data
            if self._own(line) is data.lines[0]:
                raise IllegalAction("errors.first_line")
            data.lines = tuple(other for other in data.lines if other is not line)
            if line is data.line:
                nearest, own_step = origin(line, data.lines)
                self.follow(data.lines[nearest], min(data.step, own_step - 1))
            else:
                self.goto(data.step)

    def _own(self, line: object) -> Line:
        if not isinstance(line, Line) or line not in self.data.lines:
            raise BadArgument("errors.not_a_line", value=shown(line))
        return line

    def rematch(self, rules: Rules | None = None) -> Game:
        """A new game for the same players. Its seed follows from this one's, so a class stays in step.

        Args:
            rules: Other rules to play it by. Left out, they stay the same.

        Returns:
            The new game. This one stays as it is.

        Example:
            >>> tw.Game(["Ana", "Bruno"]).rematch(tw.Rules(board="corners")).names
            ('Ana', 'Bruno')
        """
        seed = f"{chance.key_of(self.data.seed, 'rematch'):x}"
        rules = self.rules if rules is None else rules
        return Game(self.data.players, rules, self.rounds, self.first, seed, lang=self.lang)

    def to_pandas(self) -> DataFrame:
        """The game so far as a table. It holds only what everyone saw, on this line and up to this step.

        Returns:
            A pandas table with a row for each action: its `step`, `round` and `turn`, the `seat` and `name`
            of who acted, and the `action`. A move has the `number` shown, `from_space` and `to_space`, and
            whether it `jumped` and ended on `yellow`; these are empty for other actions. `chip` is the own
            chip that was landed on, taken or left, and `took` says whether it was taken. `score` is the
            player's number afterwards, and `shuffled` says whether a run of yellows brought a shuffle.

        Example:
            >>> game = tw.Game(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5)])
            >>> game.uncover("E"), game.take(), game.uncover("B")
            (1, None, 2)
            >>> game.to_pandas()[["step", "name", "action", "number", "to_space", "yellow", "chip"]]
               step   name action  number  to_space  yellow  chip
            0     1    Ana      E       1         1   False     1
            1     2    Ana   take    <NA>      <NA>    <NA>     1
            2     3  Bruno      B       2        16    True  <NA>
        """
        with self.lock:
            steps = self.data.steps[: self.data.step + 1]
        return history_frame(steps, self.names)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game to a file. If that fails, an older file of that name stays whole.

        Args:
            path: The name of the file, such as "lesson.json". It replaces only another saved game.

        Example:
            >>> tw.Game(["Ana", "Bruno"]).save("lesson.json")
        """
        from . import saving  # it builds games, so it imports this module

        saving.save(self, path)

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        *,
        bots: Sequence[Bot] = (),
        house_rule: Callable[..., object] | None = None,
    ) -> Game:
        """Open a saved game. A file holds no code, so pass in any that you wrote in a cell.

        Args:
            path: The name of the file.
            bots: Your own bots that played in it. They are matched by name.
            house_rule: The house rule that it was played with, if any.

        Returns:
            The game, at the step where it was saved.

        Example:
            >>> tw.Game(["Ana", "Bruno"]).save("lesson.json")
            >>> tw.Game.load("lesson.json").names
            ('Ana', 'Bruno')
        """
        from . import saving

        return saving.load(path, bots, house_rule)

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("lock", "followers")}
        return kept | {"data": self.data.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_unshared()

    def __repr__(self) -> str:
        return f"Game(players={list(self.names)}, step={self.data.step}, state={self.state!r})"


def as_played(game: Game) -> Game:
    """For whatever counts moves: in a variation, the player may have known the tiles."""
    if game.line is game.lines[0]:
        return game
    played = copy.copy(game)
    played.follow(played.lines[0])
    return played
