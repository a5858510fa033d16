"""A game: its players, its line of steps, and the step that is on the table now."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import chance
from .dealer import Dealer, Step, checked_deal
from .errors import CodeError, IllegalAction, TilesError, listed, shown, whole
from .observation import Observation
from .probability.belief import Belief
from .rules import Rules, code_name
from .seats import Bot, Player, checked_players, checked_rules, names_of
from .state import State, opening
from .text import language

MAX_ROUNDS = 100
MAX_STEPS = 100_000


class Game:
    """A game of Momox. It needs no notebook, and never moves for a bot unless asked to.

    `players` is a count, or a list of names and bots. `seed`, a whole number or a text, fixes all chance.
    `deals` scripts the arrangements, in slot order; when they run out, the seed takes over.

    >>> game = Game(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5)])
    >>> game.uncover("E")
    1
    >>> game.legal_actions()
    ('take', 'leave')
    >>> game.take()
    >>> game.state.numbers
    (1, 0)
    """

    _followers: list[weakref.WeakMethod[Callable[[], None]]]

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
        self._players = checked_players(players)
        self._seed = chance.checked_seed(seed)
        self.lang = None if lang is None else language(lang)
        seats = len(self._players)
        rules = checked_rules(rules, seats)
        rounds, first = whole("rounds", rounds, 1, MAX_ROUNDS), whole("first", first, 0, seats - 1)
        script = [] if deals is None else listed("deals", deals, 0, MAX_STEPS + 1)
        keys = chance.game_keys(self._seed)
        self._dealer = Dealer(rules, first, keys, tuple(checked_deal(rules, deal) for deal in script))
        self._steps = [
            Step(State.of(opening(rules, seats, first, rounds), self._dealer.deal(0)), player=first)
        ]
        self._step = 0
        self.__setstate__({})

    @property
    def players(self) -> tuple[Player, ...]:
        """For each seat a name, a bot, or None for a person with no name."""
        return self._players

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self._players, self.lang)

    @property
    def rules(self) -> Rules:
        return self._dealer.rules

    @property
    def rounds(self) -> int:
        return self.state.rounds

    @property
    def first(self) -> int:
        return self._dealer.first

    @property
    def seed(self) -> int | str:
        """A secret, like the tiles: it tells every deal."""
        return self._seed

    @property
    def state(self) -> State:
        return self.at(self._step).state

    @property
    def step(self) -> int:
        """How many actions led to the state on the table."""
        return self._step

    @property
    def last_step(self) -> int:
        """The furthest step that `redo` and `goto` reach."""
        return len(self._steps) - 1

    @property
    def bot(self) -> Bot | None:
        """The bot that is to act now, if any."""
        player = self._players[self.state.player]
        return player if callable(player) and self.state.round_winner is None else None

    def at(self, step: int) -> Step:
        """The record of any step from 0 to `last_step`."""
        return self._steps[whole("step", step, 0, self.last_step)]

    def legal_actions(self) -> tuple[str, ...]:
        return self.state.legal_actions()

    def observation(self, memory: int | None = None, *, step: int | None = None) -> Observation:
        """What someone with this memory knows now, or knew at another step."""
        with self.lock:
            dealt = step = self._step if step is None else step
            state = self.at(step).state
            while not self._steps[dealt].dealt:
                dealt -= 1
            evidence = [clue for record in self._steps[dealt : step + 1] for clue in record.clues]
        luck = chance.draw(self._dealer.keys.bots, step)
        return Observation.of(state, evidence, self.lang, luck).with_memory(memory)

    def belief(self, memory: int | None = None) -> Belief:
        """The exact odds of every slot, for someone who remembers everything or `memory` capped slots."""
        return self.observation(memory).belief()

    def act(self, action: str) -> Step:
        """Play any of `legal_actions()`. After an undo, this starts a new line from there."""
        with self.lock:
            action = self.state.checked(action)
            if self._step >= MAX_STEPS:
                raise IllegalAction("errors.too_long", most=MAX_STEPS)
            record = self._dealer.next_step(self._steps[self._step], action)
            self._steps[self._step + 1 :] = [record]
            self.goto(self._step + 1)
            return record

    def uncover(self, slot: str) -> int:
        """Lift the cap from a slot and move the pawn. Returns the number that the tile showed."""
        return self.act(self.rules.slots[self.rules.slot_index(slot)]).number or 0

    def take(self) -> None:
        self.act("take")

    def leave(self) -> None:
        self.act("leave")

    def stop(self) -> None:
        """End the turn after a yellow space, where `extra_move="optional"` allows it."""
        self.act("stop")

    def next_round(self) -> None:
        self.act("next_round")

    def play_bot(self) -> None:
        """Let the bot whose turn it is take one action."""
        with self.lock:
            if (bot := self.bot) is None:
                raise IllegalAction("errors.no_bot")
            culprit = {"name": code_name(bot), "step": self._step, "where": self.state.where}
            try:
                action = bot(self.observation())
            except Exception as error:
                cause = error if isinstance(error, TilesError) else f"{type(error).__name__}: {error}"
                raise CodeError("errors.bot_raised", cause=cause, **culprit) from error
            try:
                self.state.checked(action)
            except TilesError:
                legal = ", ".join(self.legal_actions())
                raise CodeError("errors.bot_illegal", action=shown(action), legal=legal, **culprit) from None
            self.act(action)

    def play_bots(self) -> None:
        """Let the bots act until a person is to play. With no person, they play every round."""
        unattended = all(map(callable, self._players))
        while self.bot or (unattended and self.state.phase == "round_over"):
            if self.bot:
                self.play_bot()
            else:
                self.next_round()

    def undo(self) -> None:
        with self.lock:
            if self._step == 0:
                raise IllegalAction("errors.no_undo")
            self.goto(self._step - 1)

    def redo(self) -> None:
        with self.lock:
            if self._step == self.last_step:
                raise IllegalAction("errors.no_redo")
            self.goto(self._step + 1)

    def goto(self, step: int) -> None:
        """Put any step from 0 to `last_step` on the table. Nothing is lost until someone acts."""
        with self.lock:
            self._step = whole("step", step, 0, self.last_step)
            for follower in list(self._followers):
                if notify := follower():
                    notify()

    def rematch(self, rules: Rules | None = None) -> "Game":
        """A new game for the same players. Its seed follows from this one's, so a class stays in step."""
        seed = f"{chance.key_of(self._seed, 'rematch'):x}"
        rules = self.rules if rules is None else rules
        return Game(self._players, rules, self.rounds, self.first, seed, lang=self.lang)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole line of steps as JSON. If that fails, an older file of that name stays whole."""
        from . import saving  # it builds games, so it imports this module

        saving.save(self, path)

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        *,
        bots: Sequence[Bot] = (),
        house_rule: Callable[..., object] | None = None,
    ) -> "Game":
        """Open a saved game. A file holds no code, so pass in any bots and house rule written in cells."""
        from . import saving

        return saving.load(path, bots, house_rule)

    def _follow(self, method: Callable[[], None]) -> None:
        """Call a bound method after every change, for as long as its object lives."""
        self._followers = [*(alive for alive in self._followers if alive()), weakref.WeakMethod(method)]

    def _unfollow(self, method: Callable[[], None]) -> None:
        self._followers = [follower for follower in self._followers if follower() != method]

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("lock", "_followers")}
        return kept | {"_steps": list(self._steps)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Some kernels handle clicks on another thread while a cell runs.
        self.lock = threading.RLock()
        self._followers = []

    def __repr__(self) -> str:
        return f"Game(players={list(self.names)}, step={self._step}, state={self.state!r})"

    def _repr_html_(self) -> str:
        from .drawing.stills import game_image

        return game_image(self, self.lang)
