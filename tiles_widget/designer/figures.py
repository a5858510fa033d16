"""What bots make of a design: a snapshot of its games, and when they were played."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from statistics import NormalDist, fmean, variance
from typing import TYPE_CHECKING, NamedTuple

from tiles_widget.bots import Greedy
from tiles_widget.engine.rules import Rules
from tiles_widget.support import background
from tiles_widget.support.errors import CodeError, TilesError, code_name
from tiles_widget.support.margins import margin_of_mean, margin_of_rate
from tiles_widget.support.notebook import IN_BROWSER

from .drawing import Figure, Figures

if TYPE_CHECKING:
    from tiles_widget.simulation import Results
    from tiles_widget.simulation.compiler import Place
    from tiles_widget.simulation.series import Series

SHORT_MEMORY = 2
_FEWEST_BATCHES = 10  # with fewer, their spread says too little about the margin
_STUDIES_KEPT = 64
_MOST_SECONDS_AT_ONCE = 3.0  # after which a slow house rule makes do with fewer games


class Effort(NamedTuple):
    """The games of a batch can be shared equally among 2, 3 or 4 seats."""

    batches: int
    games_a_batch: int


COMPILED, INTERPRETED = Effort(50, 480), Effort(100, 12)


def _warm_up(house_rule: Callable[..., object] | None) -> threading.Event:
    """Wait for the compiler in the background, so that no batch has to. The event is set at the end."""
    done = threading.Event()

    def steps() -> Iterator[None]:
        try:
            with suppress(TilesError):  # the first batch will meet it too, and show it
                _compiled(Rules(house_rule=house_rule), 2)
        finally:
            done.set()
        yield

    if IN_BROWSER or not background.start(steps()):
        list(steps())
    return done


def _compiled(rules: Rules, players: int) -> "Series":
    from tiles_widget.simulation.variants import Variant, compile_ahead  # loads NumPy

    return compile_ahead(Variant([Greedy()] * players, rules, rounds=1))


class _Wins(NamedTuple):
    """One seat's wins, among the games that came to an end."""

    won: float
    finished: int

    @classmethod
    def of(cls, results: "Results", seat: int) -> "_Wins":
        return cls(results.win_rates[seat] * results.games, results.games - results.unfinished)

    @classmethod
    def total(cls, parts: "list[_Wins]") -> "_Wins":
        return cls(sum(part.won for part in parts), sum(part.finished for part in parts))

    def figure(self) -> Figure | None:
        if not self.finished:
            return None
        return Figure(self.won / self.finished, margin_of_rate(round(self.won), self.finished))


class _Batch(NamedTuple):
    mean_turns: float
    first_player: _Wins
    long_memory: _Wins


class Study:
    """The games under one set of rules. The same rules always get the same games.

    `failure` is what stopped them, and `obstacles` are the house rule's lines that cannot be compiled.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self._players = rules, players
        self.measured_at = datetime.now()
        self.is_done = False
        self.failure: TilesError | None = None
        self.obstacles: tuple[Place, ...] = ()
        self.batches: list[_Batch] = []
        self._effort = INTERPRETED

    def advance(self) -> None:
        """Play one short batch. With a house rule play all, since what it reads may change in a pause."""
        try:
            if not self.batches:
                series = _compiled(self.rules, self._players)
                self._effort, self.obstacles = COMPILED if series.compiled else INTERPRETED, series.obstacles
            if self.rules.house_rule:
                self.batches, self.is_done = self._all_batches(), True
            else:
                self.batches.append(self._batch(len(self.batches)))
                self.is_done = len(self.batches) == self._effort.batches
        except TilesError as error:
            self.failure, self.is_done = error, True
        self.measured_at = datetime.now()

    def _all_batches(self) -> list[_Batch]:
        batches, deadline = [], time.monotonic() + _MOST_SECONDS_AT_ONCE
        for index in range(self._effort.batches):
            if index >= _FEWEST_BATCHES and time.monotonic() > deadline:
                break
            batches.append(self._batch(index))
        if self._batch(0) != batches[0]:  # some kernels run a cell meanwhile, on another thread
            raise CodeError("design.unsteady", name=code_name(self.rules.house_rule))
        return batches

    def _batch(self, index: int) -> _Batch:
        games, seed = self._effort.games_a_batch, f"design {index}"
        equals = _play([Greedy()] * self._players, games, self.rules, seed)
        long_memory = []
        for seat in range(self._players):  # in every seat, so that going first is not taken for memory
            bots = [Greedy(None if other == seat else SHORT_MEMORY) for other in range(self._players)]
            results = _play(bots, games // self._players, self.rules, f"{seed} seat {seat}")
            long_memory.append(_Wins.of(results, seat))
        return _Batch(equals.mean_turns, _Wins.of(equals, 0), _Wins.total(long_memory))

    def figures(self) -> Figures | None:
        """None until there are enough games for a margin."""
        if len(self.batches) < _FEWEST_BATCHES:
            return None
        games = len(self.batches) * self._effort.games_a_batch
        first_player = _Wins.total([batch.first_player for batch in self.batches])
        long_memory = _Wins.total([batch.long_memory for batch in self.batches])
        return Figures(
            turns=mean_of_batches([batch.mean_turns for batch in self.batches]),
            first_player=first_player.figure(),
            long_memory=long_memory.figure(),
            games=games,
            unfinished_share=1 - (first_player.finished + long_memory.finished) / (2 * games),
        )


def mean_of_batches(means: list[float]) -> Figure:
    """Student's 95% interval, from the means of ten or more batches of one size."""
    z, freedom = NormalDist().inv_cdf(0.975), len(means) - 1
    # Student's quantile over the normal one, by the first terms of its series in 1/freedom.
    widening = 1 + (z**2 + 1) / (4 * freedom) + (5 * z**4 + 16 * z**2 + 3) / (96 * freedom**2)
    return Figure(fmean(means), widening * margin_of_mean(variance(means), len(means)))


def _play(bots: list[Greedy], games: int, rules: Rules, seed: str) -> "Results":
    from tiles_widget.simulation import simulate  # loads NumPy, which the first picture must not wait for

    return simulate(bots, games, rules, seed=seed, threads=1)


class Studies:
    """Designs beside the usual rules. Recent ones are remembered, so an undo has its figures at once."""

    def __init__(self) -> None:
        self._plain = lru_cache(maxsize=_STUDIES_KEPT)(Study)
        self._with_house_rule = lru_cache(maxsize=1)(Study)
        self._warm_ups: dict[object, threading.Event] = {}  # by house rule

    def of(self, rules: Rules, players: int) -> Study:
        return (self._with_house_rule if rules.house_rule else self._plain)(rules, players)

    def forget_house_rules(self) -> None:
        """A house rule may read a variable, so equal rules need not stay the same game."""
        self._with_house_rule.cache_clear()
        self._warm_ups = {rule: done for rule, done in self._warm_ups.items() if rule is None}

    def forget_all(self) -> None:
        self._plain.cache_clear()
        self.forget_house_rules()

    @property
    def is_warming_up(self) -> bool:
        return not all(done.is_set() for done in self._warm_ups.values())

    def advance(self, wanted: list[Study], seconds: float) -> None:
        """Play on for about this long, or until all are done. The one furthest behind goes next."""
        deadline = time.monotonic() + seconds
        while unfinished := [study for study in wanted if not study.is_done]:
            study = min(unfinished, key=lambda each: len(each.batches))
            house_rule = study.rules.house_rule
            if house_rule not in self._warm_ups:
                self._warm_ups[house_rule] = _warm_up(house_rule)
            if self._warm_ups[house_rule].wait(seconds):
                study.advance()
            if time.monotonic() >= deadline:
                break
