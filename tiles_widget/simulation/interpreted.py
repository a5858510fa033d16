"""The loop as plain Python, for where there is no compiler or the user's code cannot be translated."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tiles_widget.engine import chance, flat, house_rule, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.observation import Clue, Observation, clues_from
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import ACTIONS
from tiles_widget.game.seats import Bot, action_of
from tiles_widget.support.errors import CodeError

from . import loop

_GAMES_DRAWN_TOGETHER = 256


class InPython:
    """The `OwnCode` of the plain loop. It gives the user's functions just what a `Game` would."""

    def __init__(self, bots: Sequence[Bot], rules: Rules, rounds: int, lang: str | None) -> None:
        self._bots, self._rules, self._rounds, self._lang = bots, rules, rounds, lang
        self._flat_rules = flat.flatten(rules, len(bots))
        self._referee = house_rule.referee_of(rules, len(bots)) if rules.house_rule else None
        self._step = 0
        self._scores: tuple[tuple[int, ...], ...] = ()
        self._flat_state: tuple[int, ...] = ()
        self._evidence: tuple[Clue, ...] = ()

    def begin_round(self, flat_state: Ints, step: int) -> None:
        self._scores = self._observation().tally if step else ()
        self._step, self._flat_state, self._evidence = step, pending.as_kept(flat_state), ()

    def note(self, flat_state: Ints, action: int, flags: int) -> None:
        self._step += 1
        self._flat_state = pending.as_kept(flat_state)
        if flags & t.NEEDS_SHUFFLE:
            self._evidence = ()
        self._evidence += clues_from(self._flat_rules, flat_state, flags, lifted=action < t.TAKE)

    def bot_action(
        self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints, rounds: int, luck: int
    ) -> int:
        bot = self._bots[flat_state[flat.PLAYER]]
        return ACTIONS.index(action_of(bot, self._observation(luck), self._step))

    def house_rule(self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints) -> int:
        assert self._referee
        try:
            self._referee.run(flat_state)
        except Exception as error:
            raise house_rule.failure(self._rules, flat_state, self._observation().where, error) from error
        return 0

    def _observation(self, luck: int = 0) -> Observation:
        in_view = self._rules, len(self._bots), self._rounds, self._scores, self._flat_state
        return Observation(*in_view, self._evidence, None, self._lang, luck)


def play_games(
    flat_rules: Ints,
    setup: Ints,
    plans: Ints,
    policy: Ints,
    start: int,
    records: list[list[int]],
    trace: Ints,
    landings: list[int],
    own: loop.OwnCode | None,
    tree: Ints,
) -> None:
    """Play a game into each of `records`, from game `start` of the series on."""
    scratch = [[0] * loop.SCRATCH_SIZE for _ in range(loop.SCRATCH_RUNS)]
    all_lucks = _first_lucks(setup[loop.BOT_KEY], range(start, start + len(records)))
    for index, (record, lucks) in enumerate(zip(records, all_lucks, strict=True), start):
        try:
            loop.play_game(
                flat_rules, setup, plans, policy, scratch, tree, index, record, trace, landings, own, lucks
            )
        except CodeError as error:
            raise CodeError("simulation.in_game", index=index, cause=error) from error.__cause__


def _first_lucks(series_key: int, games: range) -> Iterator[memoryview]:
    """Draw the luck of each game's first steps, which NumPy does ten times as fast as Python."""
    draw: Any = chance.draw  # its arithmetic holds for arrays too
    steps = np.arange(loop.DRAWN_AHEAD, dtype=np.uint64)
    for first in games[::_GAMES_DRAWN_TOGETHER]:
        indices = np.arange(first, min(first + _GAMES_DRAWN_TOGETHER, games.stop), dtype=np.uint64)
        for lucks in draw(draw(series_key, indices)[:, np.newaxis], steps):
            yield lucks.data  # which gives Python's own whole numbers
