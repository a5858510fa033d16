"""One job for each game, shared by `solve`, `Perfect` and the coach. Asking for one loads no NumPy."""

import threading
from collections.abc import Iterator
from typing import Any
from weakref import WeakValueDictionary

from tiles_widget.engine.rules import Rules
from tiles_widget.support import background
from tiles_widget.support.progress import Progress
from tiles_widget.text import Phrase, percent

from . import cache
from .layout import Layout, layout_for
from .limits import MOST_POSITIONS, Unsolvable, check_size, check_solvable, for_one_round
from .solved_game import SolvedGame


class Job:
    """Whoever wants the solution drives the work, a step at a time. So it rests when nobody does."""

    def __init__(self, layout: Layout, target: int | None) -> None:
        self.layout = layout
        self.target = target
        self.solution: SolvedGame | None = None
        self.share = 0.0  # how much of the work is done
        self._work: Iterator[float] | None = None
        self._lock = threading.Lock()
        self._preparing = False
        self._failure: Exception | None = None

    def steps(self) -> Iterator[float]:
        """Work until there is a solution, yielding the share done."""
        while not self.solution:
            with self._lock:
                # An interrupt ends the work early; the next step then starts it afresh.
                self._work = self._work or self._solve()
                try:
                    share = next(self._work, None)
                except MemoryError:
                    raise Unsolvable("solver.memory") from None
                if share is None:
                    self._work = None
                self.share = share or 0.0
            yield self.share

    def finish(self, lang: str | None = None) -> SolvedGame:
        if not self.solution:
            with_progress(self.steps(), lang)
        assert self.solution
        return self.solution

    def prepare(self) -> bool:
        """Whether the solution is there. If not, see that it is on its way."""
        if failure := self._failure:
            self._failure = None
            raise failure
        if not self.solution and not self._preparing:
            self._preparing = True
            if not background.start(self._prepare()):
                self.finish()
        return self.solution is not None

    def _prepare(self) -> Iterator[float]:
        try:
            yield from self.steps()
        except Exception as error:
            self._failure = error
        self._preparing = False

    def _solve(self) -> Iterator[float]:
        if self.solution:
            return
        import numpy as np

        layout = self.layout
        header = np.frombuffer(layout.header, np.uint8)
        values = np.zeros(layout.players * layout.size, np.uint16 if layout.players == 2 else np.float64)
        policy = np.zeros(len(header) + layout.size, np.uint8)
        policy[: len(header)] = header
        choices = policy[len(header) :]
        path = cache.path_for(layout, self.target)
        if not (path and cache.load(path, values, choices)):
            yield 0
            yield from self._work_out(values, choices)
            if path:
                cache.save(path, values, choices)
        policy.flags.writeable = False
        self.solution = SolvedGame(layout, self.target, values, policy)

    def _work_out(self, values: Any, choices: Any) -> Iterator[float]:
        if self.layout.players == 1:
            from .solo import solve_solo  # loads NumPy

            return solve_solo(self.layout, self.target, values, choices)
        from .duel import solve_duel  # loads numba

        return solve_duel(self.layout, values, choices)


_jobs: WeakValueDictionary[tuple[Rules, int, int | None], Job] = WeakValueDictionary()
_recent: list[Job] = []  # these stay in memory though nobody holds them; the latest is last
_jobs_lock = threading.Lock()


def job_for(rules: Rules, players: int, target: int | None = None) -> Job:
    """The job for this game, or at once the reason why there can be none."""
    check_solvable(rules, players, target)
    rules = for_one_round(rules)
    layout = layout_for(rules, players)
    check_size(layout.size, players)
    with _jobs_lock:
        job = _jobs.setdefault((rules, players, target), Job(layout, target))
        _keep_in_memory(job)
    return job


def _keep_in_memory(job: Job) -> None:
    if job in _recent:
        _recent.remove(job)
    _recent.append(job)
    # Solutions are large, so the least recently used make room. They can be read back from the cache.
    while sum(kept.layout.size for kept in _recent) > MOST_POSITIONS[2]:
        del _recent[0]


def with_progress(steps: Iterator[float], lang: str | None) -> None:
    """Run `steps`, which yields the share done."""
    with Progress(lang) as progress:
        for share in steps:
            progress.advance(share, Phrase("solver.progress", share=percent(share, lang, 0)))
