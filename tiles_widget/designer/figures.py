"""What bots make of a design: a snapshot of its games at each level of skill, and when they were played."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from tiles_widget.engine.rules import Rules
from tiles_widget.solver.jobs import Job, job_for
from tiles_widget.support import background
from tiles_widget.support.errors import CodeError, TilesError, code_name
from tiles_widget.support.notebook import IN_BROWSER

if TYPE_CHECKING:
    from .games import Games, Sample

_STUDIES_KEPT, _HEAD_START = 32, 4
_MOST_SECONDS_AT_ONCE = 3.0  # after which a slow house rule makes do with fewer games
Item = TypeVar("Item")


def _soon(work: Callable[[], Item]) -> Future[Item]:
    """Do in the background what no edit should have to queue behind."""
    future: Future[Item] = Future()

    def steps() -> Iterator[None]:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        yield

    if IN_BROWSER or not background.start(steps()):
        list(steps())
    return future


def _games_of(rules: Rules, players: int, seed: str) -> "Games":
    from .games import Games  # loads NumPy, which the first picture must not wait for

    return Games(rules, players, seed)


class Study:
    """The games under one set of rules. The same rules and seed always get the same games.

    `failure` is what stopped them. `best_play` is each seat's exact chance, or why there is none.
    """

    def __init__(self, rules: Rules, players: int, seed: str) -> None:
        self.rules, self.players, self._seed = rules, players, seed
        self.measured_at = datetime.now()
        self.games: Games | None = None
        self.failure: TilesError | None = None
        self.best_play: tuple[float, ...] | TilesError | None = None
        self.job: Job | None = None  # while it is being solved
        self._made: Future[Games] | None = None
        self._compiled: dict[Sample, Future[None]] = {}

    @property
    def next_sample(self) -> "Sample | None":
        """The quick ones take turns, and then the experts play."""
        unfinished = [each for each in self.games.samples if not each.is_done] if self.games else []
        return min(unfinished, key=lambda each: (each.is_slow, each.share_done), default=None)

    @property
    def urgency(self) -> tuple[bool, float]:
        """The study with the least goes next."""
        sample = self.next_sample
        return (sample.is_slow, sample.share_done) if sample else (False, -1)

    @property
    def is_done(self) -> bool:
        return bool(self.failure or (self.games and not self.next_sample))

    @property
    def is_waiting(self) -> bool:
        """Whether it waits for the compiler."""
        return not all(each.done() for each in (self._made, *self._compiled.values()) if each)

    def advance(self, seconds: float) -> None:
        """Play one short batch, or wait so long at most for the compiler."""
        try:
            if not self.games:
                self._made = self._made or _soon(lambda: _games_of(self.rules, self.players, self._seed))
                if wait([self._made], seconds).done:
                    self.games, self.measured_at = self._made.result(), datetime.now()
            elif self.rules.house_rule and not self.games.is_compiled:
                self._play_at_once(self.games)
            elif sample := self.next_sample:
                if sample not in self._compiled:
                    self._compiled[sample] = _soon(sample.prepare)
                if wait([self._compiled[sample]], seconds).done:
                    self._compiled[sample].result()
                    sample.advance()
        except TilesError as error:
            self.failure = error

    def _play_at_once(self, games: "Games") -> None:
        """What a house rule reads may change in a pause. Compiling it takes a copy, but this has none."""
        deadline = time.monotonic() + _MOST_SECONDS_AT_ONCE
        while sample := self.next_sample:
            sample.advance()
            if time.monotonic() > deadline:
                sample.make_do()
        if not games.samples[0].repeats():  # some kernels run a cell meanwhile, on another thread
            raise CodeError("design.unsteady", name=code_name(self.rules.house_rule))
        self.measured_at = datetime.now()

    def solve(self) -> None:
        """Start solving, or see how far that has got."""
        try:
            self.job = self.job or job_for(self.rules, self.players)
            if self.job.prepare():
                self.best_play, self.job = self.job.finish().opening_worth(), None
        except TilesError as error:
            self.best_play, self.job = error, None


class Studies:
    """Designs beside the usual rules. Recent ones are remembered, so an undo has its figures at once."""

    def __init__(self) -> None:
        self._seed = "design"
        self._plain = lru_cache(maxsize=_STUDIES_KEPT)(Study)
        self._with_house_rule = lru_cache(maxsize=1)(Study)

    def of(self, rules: Rules, players: int) -> Study:
        return (self._with_house_rule if rules.house_rule else self._plain)(rules, players, self._seed)

    def forget_house_rules(self) -> None:
        """A house rule may read a variable, so equal rules need not stay the same game."""
        self._with_house_rule.cache_clear()

    def start_again(self) -> None:
        """With other games, which show how far the figures vary."""
        self._seed += "+"
        self._plain.cache_clear()
        self.forget_house_rules()


def advance(studies: list[Study], seconds: float) -> None:
    """Play on for about this long, or until all are done. The first study gets the most time."""
    deadline = time.monotonic() + seconds
    for study in studies:
        if study.job:
            study.solve()
    while (unfinished := [study for study in studies if not study.is_done]) and time.monotonic() < deadline:
        shares = {each: each.urgency[1] * (1 if each is studies[0] else _HEAD_START) for each in unfinished}
        min(unfinished, key=lambda each: (each.urgency[0], shares[each])).advance(seconds)
