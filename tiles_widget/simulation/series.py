"""A series of games with one set-up, and the engines that can play any stretch of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import bots, chance
from .. import transitions as t
from ..bots.plans import plan_for
from ..errors import CodeError
from ..game import Game
from ..rules import MAX_PLAYERS, Rules
from ..seats import Bot
from . import loop

Records: TypeAlias = NDArray[np.int32]  # a row for each game, laid out as in `loop`
# By exact type: a subclass may play differently.
_KINDS: dict[type, int] = {bots.Random: loop.RANDOM, bots.Greedy: loop.GREEDY, bots.Planner: loop.PLANNER}


@cache
def has_compiler() -> bool:
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


@dataclass(frozen=True, repr=False)
class Series:
    """Game i of it is the `Game` with these settings and the seed "<seed>#<i>"."""

    players: tuple[Bot, ...]
    rules: Rules
    rounds: int
    max_moves: int
    seed: int | str
    lang: str | None = None

    @property
    def own_code(self) -> list[object]:
        """The bots and the house rule that only `Game` can run."""
        house_rule = [self.rules.house_rule] if self.rules.house_rule else []
        return [*(bot for bot in self.players if type(bot) not in _KINDS), *house_rule]

    @property
    def compiled(self) -> bool:
        return not self.own_code and has_compiler()

    def prepare(self, on_compile: Callable[[], None]) -> None:
        """Do what is slow only once, so that threads neither repeat it nor wait for it."""
        if self.compiled:
            from .compiled import load

            _arrays(self.players, self.rules)
            load(on_compile)

    def blank_records(self, games: int) -> Records:
        return np.empty((games, loop.SCORE + len(self.players)), np.int32)

    def game(self, index: int) -> Game:
        """One game, played by the model to its end or to the move limit."""
        game = Game(self.players, self.rules, self.rounds, seed=f"{self.seed}#{index}", lang=self.lang)
        while (phase := game.state.phase) != "game_over":
            if phase == "round_over":
                game.next_round()
            elif phase == "collect" or game.at(game.step).moves < self.max_moves:
                try:
                    game.play_bot()
                except CodeError as error:
                    raise CodeError("lab.in_game", index=index, cause=error) from error.__cause__
            else:
                break
        return game

    def play(self, start: int, games: int) -> tuple[Records, float]:
        """The records of a stretch of games, and the seconds that they took."""
        began, records = time.perf_counter(), self.blank_records(games)
        if self.own_code:
            records[:] = [record_of(self.game(start + game)) for game in range(games)]
        else:
            self.run_loop(start, records, np.empty(0, np.int64), self.compiled)
        return records, time.perf_counter() - began

    def run_loop(self, start: int, records: Records, trace: NDArray[np.int64], compiled: bool) -> None:
        """Fill `records` by the integer loop, and `trace` with the first actions of the last game."""
        code, setup = t.encode(self.rules, len(self.players)), self._setup(len(trace))
        policy = np.zeros(1, np.uint8)
        if compiled:
            from .compiled import load

            rules, plans = _arrays(self.players, self.rules)
            load()(rules, np.array(setup, np.int64), plans, policy, start, records, trace)
            return
        by_seat, scratch = _plans(self.players, self.rules), [[0] * t.TABLE_SIZE for _ in range(4)]
        record = [0] * records.shape[1]
        for game in range(len(records)):
            loop.play_game(code, setup, by_seat, policy, scratch, start + game, record, trace)
            records[game] = record

    def _setup(self, traced: int) -> list[int]:
        setup, count = [0] * (loop.RECALL + MAX_PLAYERS), len(self.rules.tiles)
        setup[loop.DEAL_KEY], setup[loop.SWAP_KEY], setup[loop.BOT_KEY] = chance.series_keys(self.seed)
        setup[loop.ROUNDS], setup[loop.MAX_MOVES], setup[loop.TRACED] = self.rounds, self.max_moves, traced
        setup[loop.COUNT_UNFINISHED] = int(self.rules.unfinished == "count")
        for seat, bot in enumerate(self.players):
            memory = getattr(bot, "memory", None)
            setup[loop.KIND + seat] = _KINDS[type(bot)]
            setup[loop.RECALL + seat] = count if memory is None else min(memory + 1, count)
        return setup


def record_of(game: Game) -> list[int]:
    last, state = game.at(game.step), game.state
    scores = state.numbers if game.rounds == 1 else state.totals
    return [
        sum(1 << seat for seat in state.winners),
        last.turns,
        last.moves,
        last.deals - state.round,
        *scores,
    ]


def _plans(players: tuple[Bot, ...], rules: Rules) -> list[tuple[int, ...]]:
    return [
        plan_for(rules, len(players), bot.memory, bot.goal) if isinstance(bot, bots.Planner) else ()
        for bot in players
    ]


@lru_cache(maxsize=64)
def _arrays(players: tuple[Bot, ...], rules: Rules) -> tuple[Any, Any]:
    """The rules and each seat's plan, as the compiled loop takes them."""
    plans = _plans(players, rules)
    by_seat = np.zeros((MAX_PLAYERS, max(map(len, plans))), np.int64)
    for seat, plan in enumerate(plans):
        by_seat[seat, : len(plan)] = plan
    return np.array(t.encode(rules, len(players)), np.int64), by_seat
