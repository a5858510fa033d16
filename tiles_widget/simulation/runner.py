"""Plays series in short batches, on threads or any executor. How they are cut up never changes a result."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor

from tiles_widget.support.progress import Progress
from tiles_widget.text import Phrase, number

from .series import Records, Series

_LARGEST_BATCH, _FASTEST_GROWTH = 100_000, 16
# Seconds in a batch, and batches under way. An executor is further off, and may have many workers.
_BATCH_SECONDS, _BATCHES_A_THREAD = 0.02, 4
_EXECUTOR_SECONDS, _EXECUTOR_BATCHES = 0.25, 256


def play_all(
    all_series: Sequence[Series], games: int, threads: int, executor: Executor | None
) -> list[Records]:
    """The records of `games` games of each series. An interrupt keeps the first games, as many of each."""
    records = [series.blank_records(games) for series in all_series]
    asked, done = [0] * len(all_series), [0] * len(all_series)
    sizes = [64 if series.compiled else 1 for series in all_series]
    seconds, window = _BATCH_SECONDS, _BATCHES_A_THREAD * threads
    if executor is not None:
        seconds, window = _EXECUTOR_SECONDS, _EXECUTOR_BATCHES
    pending: deque[tuple[int, int, Future[tuple[Records, float]] | None]] = deque()
    lang, total = all_series[0].lang, games * len(all_series)
    progress = Progress(lang)
    # Interpreted games would only queue for the GIL, so with no executor they are played right here.
    threaded = executor is None and threads > 1 and any(series.compiled for series in all_series)
    pool = ThreadPoolExecutor(threads) if threaded else None
    places = [pool if pool and series.compiled else executor for series in all_series]
    try:
        inputs = [series.inputs() for series in all_series]
        if any(series.compiled for series in all_series):
            from .compiled import load

            load(lambda: progress.announce(Phrase("simulation.compiling")))
        while min(done) < games:
            while len(pending) < window and (start := min(asked)) < games:
                which = asked.index(start)
                size, place = min(sizes[which], games - start), places[which]
                # An executor's workers make their own inputs, which can be too large to send with each batch.
                shared = inputs[which] if executor is None else None
                future = None if place is None else place.submit(all_series[which].play, start, size, shared)
                pending.append((which, size, future))
                asked[which] += size
            which, size, future = pending.popleft()
            batch, took = (
                future.result() if future else all_series[which].play(done[which], size, inputs[which])
            )
            records[which][done[which] : done[which] + size] = batch
            done[which] += size
            growth = min(seconds / max(took, 1e-9), _FASTEST_GROWTH)
            sizes[which] = min(int(size * growth) + 1, _LARGEST_BATCH)
            counts = {"done": number(sum(done), lang), "total": number(total, lang)}
            progress.advance(sum(done) / total, Phrase("simulation.progress", **counts))
    except KeyboardInterrupt:
        if not min(done):
            raise
    finally:
        for *_, future in pending:
            if future:
                future.cancel()
        if pool:
            pool.shutdown()
        progress.__exit__()
    return [rows[: min(done)] for rows in records]
