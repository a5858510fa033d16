"""The compiled loops of the two-player solver. They use nothing outside this file, so numba may cache them.

`work[mover, view, row]` is a run of cells, one for each space of the waiting pawn and each of `LANES` pairs
of hands, so that the processor's vector unit does several at once. Mover 0 is the hero, whose chance of
winning is sought. A cell holds that chance in fixed point, with the best choice in its last four bits. The
rival's cells have their bits inverted, so both players maximise. The rows after the stations are for a turn
that has just ended: they are copies of the other mover's cells.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numpy import int32, uint64  # casts keep numba from widening sums and checking for negative indices

LANES = 8
_WORDS = LANES // 2  # lanes are copied 64 bits at a time
CERTAIN = 1 << 30
NO_CHIP = -CERTAIN - 32
_SWEEPS, _LAST_SWEEPS = 2, 8  # with all tiles known, lines of play run longer
_STEP = 16  # the least amount, above the four bits of the choice
# These loops allocate nothing, and counting references to rows would cost more than the arithmetic.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
_compiled: Callable[[Callable[..., Any]], Any] = njit(**_OPTIONS)


def _cached(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled once for each install, or once for each run if numba's cache cannot be used."""
    kernel: Any = None

    def call(*arguments: Any) -> Any:
        nonlocal kernel
        try:
            kernel = kernel or njit(cache=True, **_OPTIONS)(function)
            return kernel(*arguments)
        except Exception:  # no folder to write to, or a damaged file, which can fail in any way
            with suppress(OSError, AttributeError):
                kernel.recompile()  # this empties the cache, for next time
            kernel = njit(**_OPTIONS)(function)
            return kernel(*arguments)

    return call


@_compiled
def _lift_unseen(work: Any, mover: int, moves: Any, views: Any, seen: int, means: Any) -> None:
    """For each station, the mean over the tiles not yet found, rounded against the hero."""
    (to, shuffles, _), (_, unseen, found, _, _) = moves, views
    for station in range(len(means)):
        mean, total = means[station], 0
        for i in range(len(mean)):
            mean[i] = 0
        for tile in range(unseen.shape[1]):
            row, count = to[mover, station, tile], unseen[seen, tile]
            if count and row >= 0:
                cells = work[mover, 0 if shuffles[mover, station, tile] else found[seen, tile], row]
                flip = int32(-(mover ^ (row >= len(means))))
                total += count
                for i in range(len(mean)):
                    mean[i] += count * int32(int32(cells[i] ^ flip) >> 4)
        share, flip = 1 / max(total, 1), int32(-mover if total else NO_CHIP)
        for i in range(len(mean)):
            mean[i] = int32(int32(mean[i] * share) << 4) ^ flip


@_compiled
def _offer(best: Any, second: Any, cells: Any, flip: int, choice: int) -> None:
    for i in range(len(best)):
        value = int32(int32(int32(cells[i] ^ int32(flip)) & -_STEP) | int32(choice))
        second[i] = max(second[i], min(best[i], value))
        best[i] = max(best[i], value)


@_compiled
def _choose_cap(cells: Any, best: Any, second: Any, barred: int, mover: int) -> Any:
    # Each of the hero's moves costs a trifle, so that going round in circles is never as good as winning.
    cost, floor, change = int32(0 if mover else _STEP), int32(NO_CHIP if mover else 0), int32(0)
    for i in range(len(cells)):
        top, next_best = best[i], second[i]
        value = max(int32((next_best if int32(top & 15) == int32(barred) else top) - cost), floor)
        change = int32(change | int32(abs(int32(value - cells[i]))))
        cells[i] = value
    return change


@_compiled
def _choose_chip(cells: Any, best: Any, taken: Any, take: int, forced: bool) -> Any:
    change = int32(0)
    for i in range(len(cells)):
        left, value = best[i], int32(taken[i] & -_STEP | take)
        value = value if forced & (taken[i] != NO_CHIP) else max(value, left)
        change = int32(change | int32(abs(int32(value - cells[i]))))
        cells[i] = value
    return change


@_compiled
def _sweep(
    work: Any, mover: int, moves: Any, views: Any, seen: int, takes: Any, options: Any, spare: Any
) -> int:
    """Improve one mover's cells for one set of tiles seen, from the end of a turn to its start."""
    (to, shuffles, offer), (first, unseen, _, again, barred) = moves, views
    forced, pass_, known, lift_unseen, take = options
    stations, tiles, change = to.shape[1], unseen.shape[1], 0
    best, second, top, next_best = spare[-1], spare[-2], spare[-3], spare[-4]
    for station in range(stations - 1, -1, -1):
        mean, chip = spare[mover * stations + station], offer[mover, station]
        for i in range(len(best)):
            best[i], second[i] = mean[i] & -_STEP | lift_unseen, NO_CHIP
        for tile in range(tiles if chip < 0 else 0):
            if again[seen, tile] >= 0:
                row = to[mover, station, tile]
                cells = work[mover, 0 if shuffles[mover, station, tile] else again[seen, tile], row]
                _offer(best, second, cells, -(row >= stations), known + tile)
        row = to[mover, station, tiles]
        for view in range(first[seen], first[seen + 1]):
            cells, bar = work[mover, view, station], known + barred[view] if barred[view] >= 0 else 15
            if row < 0:
                change |= _choose_cap(cells, best, second, bar, mover)
                continue
            for i in range(len(best)):
                top[i], next_best[i] = best[i], second[i]
            passed = work[mover, 0 if shuffles[mover, station, tiles] else view, row]
            _offer(top, next_best, passed, -(row >= stations), pass_)
            if chip < 0:
                change |= _choose_cap(cells, top, next_best, bar, mover)
            else:
                change |= _choose_chip(cells, top, takes[mover, chip, view], take, forced > 0)
    return change


@_compiled
def _hand_over(source: Any, copy: Any) -> None:
    """Copy the starts of one mover's turns to the ends of the other's: the two pawns change roles."""
    for there in range(len(copy)):
        for here in range(len(copy)):
            for i in range(_WORDS):
                copy[there, uint64(here * _WORDS + i)] = source[here, uint64(there * _WORDS + i)]


@_cached
def improve(
    work: Any, words: Any, moves: Any, views: Any, takes: Any, options: Any, spare: Any, slack: int
) -> bool:
    """One pass over the sets of tiles seen, largest first. True if no cell changed by `slack` or more."""
    first, stations, largest = views[0], moves[0].shape[1], 0
    for seen in range(len(first) - 2, -1, -1):
        for mover in range(2):
            _lift_unseen(work, mover, moves, views, seen, spare[mover * stations : (mover + 1) * stations])
        for _ in range(_SWEEPS if seen < len(first) - 2 else _LAST_SWEEPS):
            change = 0
            for mover in range(2):
                change |= _sweep(work, mover, moves, views, seen, takes, options, spare)
                for view in range(first[seen], first[seen + 1]):
                    _hand_over(words[mover, view], words[1 - mover, view, stations:])
            largest |= change
            if change < slack:
                break
    return largest < slack


@_cached
def keep(work: Any, lane: int, moving: Any, waiting: Any, own: Any, rivals: Any) -> None:
    """Store one lane: the hero's chances in 16 bits, and both movers' choices.

    A player who has any chance plays to win. One who has none blocks, as the rival does here, if that helps.
    """
    for view in range(own.shape[0]):
        for station in range(own.shape[1]):
            for space in range(own.shape[2]):
                at = view, station, space
                mine = work[0, view, station, space * LANES + lane]
                theirs = work[1, view, station, space * LANES + lane]
                moving[at] = (mine * 0xFFFF + CERTAIN // 2) >> 30
                waiting[at] = (~theirs * 0xFFFF + CERTAIN // 2) >> 30
                if mine >= _STEP:
                    own[at] = mine & 15
                if not rivals[at] and waiting[at] < 0xFFFF:
                    rivals[at] = theirs & 15
