"""Plays series in short batches, on threads or any executor. How they are cut up never changes a result."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pickle import PicklingError
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument, Stopped, cause_of, code_name, own_lines
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.support.progress import Progress
from tiles_widget.text import Phrase, number, say

from .series import Inputs, Played, Series

_FIRST_COMPILED_BATCH = 64
_LARGEST_BATCH = 100_000
_FASTEST_GROWTH = 16
# Seconds in a batch, and batches under way. An executor is further off, and may have many workers.
_BATCH_SECONDS, _BATCHES_A_THREAD = 0.02, 4
_EXECUTOR_SECONDS, _EXECUTOR_BATCHES = 0.25, 256
# Stop never reaches a kernel that runs in a browser, so there a run has to end by itself.
_MOST_SECONDS = 30 if IN_BROWSER else None
_STUCK_SECONDS = 2  # a hundred times what a batch should take


class _SeriesInPlay:
    """One series, and how far it has got."""

    def __init__(self, series: Series, games: int) -> None:
        self.series = series
        self.played = series.blank(games)
        self.inputs = series.inputs()
        self.started = 0
        self.done = 0
        self.batch_size = _FIRST_COMPILED_BATCH if series.compiled and not series.has_expert else 1

    def keep(self, batch: Played, seconds: float, wanted_seconds: float) -> None:
        """Store the next batch, and size later ones by how long it took."""
        began = time.perf_counter()
        self.series.finish(batch, self.done, self.inputs)  # here, where Stop can reach the user's code
        seconds += time.perf_counter() - began
        records = batch.records
        self.played.records[self.done : self.done + len(records)] = records
        self.played.landings[:] += batch.landings
        self.played.given_up.update(batch.given_up)
        self.done += len(records)
        growth = min(wanted_seconds / max(seconds, 1e-9), _FASTEST_GROWTH)
        self.batch_size = min(int(len(records) * growth) + 1, _LARGEST_BATCH)


class _Batch(NamedTuple):
    owner: _SeriesInPlay
    result: Callable[[], tuple[Played, float]]  # waits for it, or plays it
    future: Future[tuple[Played, float]] | None = None


class _BatchQueue:
    """The batches under way. They are collected in the order in which they were started."""

    def __init__(self, threads: int, executor: Executor | None) -> None:
        self._executor = executor
        self._threads = ThreadPoolExecutor(threads) if executor is None and threads > 1 else None
        self._most = _BATCHES_A_THREAD * threads if executor is None else _EXECUTOR_BATCHES
        self._seconds = _BATCH_SECONDS if executor is None else _EXECUTOR_SECONDS
        self._batches: deque[_Batch] = deque()

    def fill(self, in_play: Sequence[_SeriesInPlay], games: int) -> None:
        """The series that is furthest behind goes next, so that an interrupt wastes little."""
        while len(self._batches) < self._most:
            behind = min(in_play, key=lambda each: each.started)
            if behind.started == games:
                return
            size = min(behind.batch_size, games - behind.started)
            self._batches.append(self._start(behind, size))
            behind.started += size
            if self._batches[-1].future is None:  # it is played right here, and sizes the next one
                return

    def collect_one(self) -> None:
        batch = self._batches.popleft()
        try:
            played, seconds = batch.result()
        except (BrokenExecutor, PicklingError, AttributeError, TypeError) as error:
            # What the user's own code raises arrives as a `CodeError`, so this is from the journey.
            if self._executor is None or not (own_code := batch.owner.series.own_code):
                raise
            names = ", ".join(map(code_name, own_code))
            raise BadArgument("simulation.cannot_send", names=names, cause=cause_of(error)) from error
        batch.owner.keep(played, seconds, self._seconds)

    def close(self) -> None:
        for batch in self._batches:
            if batch.future:
                batch.future.cancel()
        if self._threads:
            self._threads.shutdown()

    def _start(self, owner: _SeriesInPlay, size: int) -> _Batch:
        play = partial(_timed, owner.series)
        if self._executor is not None:
            # Its workers make their own inputs, which can be too large to send with each batch.
            future = self._executor.submit(play, owner.started, size, None)
        elif self._threads and owner.series.compiled:
            future = self._threads.submit(play, owner.started, size, owner.inputs)
        else:  # interpreted games would only queue for the GIL, so they are played right here
            return _Batch(owner, partial(play, owner.started, size, owner.inputs))
        return _Batch(owner, future.result, future)


def _timed(series: Series, start: int, games: int, inputs: Inputs | None) -> tuple[Played, float]:
    inputs = inputs or series.inputs()
    began = time.perf_counter()
    return series.begin(start, games, inputs), time.perf_counter() - began


def play_all(
    all_series: Sequence[Series], games: int, threads: int, executor: Executor | None
) -> list[Played]:
    """Play so many games of each series. An interrupt keeps the first games, as many of each."""
    try:
        return _play_all(all_series, games, threads, executor)
    except KeyboardInterrupt as interrupt:
        raise Stopped(say("simulation.stopped", all_series[0].lang)) from interrupt


def _play_all(
    all_series: Sequence[Series], games: int, threads: int, executor: Executor | None
) -> list[Played]:
    lang = all_series[0].lang
    total = games * len(all_series)
    with Progress(lang) as progress, closing(_BatchQueue(threads, executor)) as queue:
        in_play = [_SeriesInPlay(series, games) for series in all_series]
        for series in all_series:
            if series.compiled:
                series.compile(lambda what: progress.announce(Phrase(f"simulation.{what}")))
        if any(series.programs for series in all_series):  # the wait is over, however long a first game takes
            _show(progress, 0, total, lang)
        began = last_counted = time.monotonic()
        try:
            while _done_by_all(in_play) < games:
                if _MOST_SECONDS and _done_by_all(in_play) and time.monotonic() - began > _MOST_SECONDS:
                    print(say("simulation.out_of_time", lang, seconds=_MOST_SECONDS))
                    break
                queue.fill(in_play, games)
                queue.collect_one()
                last_counted = time.monotonic()
                _show(progress, sum(each.done for each in in_play), total, lang)
        except KeyboardInterrupt as interrupt:
            if not _done_by_all(in_play):
                raise
            _warn_if_stuck(interrupt, time.monotonic() - last_counted, lang)
    kept = _done_by_all(in_play)
    return [each.played._replace(records=each.played.records[:kept]) for each in in_play]


def _warn_if_stuck(interrupt: KeyboardInterrupt, seconds: float, lang: str | None) -> None:
    """Name the user's line that was stopped, or a function that never ends would pass for a slow one."""
    if seconds >= _STUCK_SECONDS and (lines := own_lines(interrupt)):
        print(say("simulation.stuck", lang, seconds=round(seconds)), *lines, sep="\n")


def _show(progress: Progress, done: int, total: int, lang: str | None) -> None:
    words = Phrase("simulation.progress", done=number(done, lang), total=number(total, lang))
    if _MOST_SECONDS:
        words = Phrase("simulation.bounded", progress=words, seconds=_MOST_SECONDS)
    progress.advance(done / total, words)


def _done_by_all(in_play: Sequence[_SeriesInPlay]) -> int:
    return min(each.done for each in in_play)
