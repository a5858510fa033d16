"""One job for each game, shared by `solve`, `Perfect` and the coach. Asking for one loads no NumPy."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from tiles_widget.engine.rules import Rules
from tiles_widget.support import background
from tiles_widget.support.errors import TilesError
from tiles_widget.support.libraries import installed
from tiles_widget.support.progress import Progress
from tiles_widget.text import Phrase, number, percent

from . import cache
from .layout import Layout

if TYPE_CHECKING:
    from .solution import Solution

MOST_POSITIONS = {1: 3_000_000, 2: 125_000_000}


class Unsolvable(TilesError):
    """The solver cannot do this game."""


class Job:
    """Whoever wants the solution drives the work, a step at a time. So it rests when nobody does."""

    def __init__(self, layout: Layout, target: int | None) -> None:
        self.layout, self.target = layout, target
        self.solution: Solution | None = None
        self.share = 0.0
        self._work: Iterator[float] | None = None
        self._lock, self._preparing = threading.Lock(), False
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

    def finish(self, lang: str | None = None) -> "Solution":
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

        from .solution import Solution

        layout, header = self.layout, np.frombuffer(self.layout.header, np.uint8)
        values = np.zeros(layout.players * layout.size, np.uint16 if layout.players == 2 else np.float64)
        policy = np.zeros(len(header) + layout.size, np.uint8)
        path, choices = cache.path_for(layout, self.target), policy[len(header) :]
        if not (path and cache.load(path, values, choices)):
            yield 0
            if layout.players == 1:
                from .solo import solve_solo

                yield from solve_solo(layout, self.target, values, choices)
            else:
                from .duel import solve_duel

                yield from solve_duel(layout, values, choices)
            if path:
                cache.save(path, values, choices)
        policy[: len(header)] = header
        policy.flags.writeable = False
        self.solution = Solution(layout, self.target, values, policy)


_jobs: WeakValueDictionary[tuple[Rules, int, int | None], Job] = WeakValueDictionary()
_recent: list[Job] = []
_jobs_lock = threading.Lock()


def job_for(rules: Rules, players: int, target: int | None = None) -> Job:
    """The job for this game, or at once the reason why there can be none."""
    if players > 2:
        raise Unsolvable("solver.players", players=players)
    for option, usual in ("house_rule", None), ("secret_swaps", 0), ("finishers", 1):
        if getattr(rules, option) != usual:
            raise Unsolvable(f"solver.{option}")
    if target and players == 2:
        raise Unsolvable("solver.target_alone")
    for library in ("numba", "numpy")[2 - players :]:
        if not installed(library):
            raise Unsolvable(f"solver.no_{library}")
    layout, most = _layout(rules, players), MOST_POSITIONS[players]
    if layout.size > most:
        raise Unsolvable("solver.too_large", size=number(layout.size), most=number(most))
    with _jobs_lock:
        job = _jobs.setdefault((rules, players, target), Job(layout, target))
        _recent[:] = [*(kept for kept in _recent if kept is not job), job]
        # Tables are large, so the least recently used make room. They can be read back from the cache.
        while sum(kept.layout.size for kept in _recent) > MOST_POSITIONS[2]:
            del _recent[0]
    return job


_layout = lru_cache(maxsize=32)(Layout)


def with_progress(steps: Iterator[float], lang: str | None) -> None:
    """Run `steps`, which yields the share done."""
    with Progress(lang) as progress:
        for share in steps:
            progress.advance(share, Phrase("solver.progress", share=percent(share, lang, 0)))
