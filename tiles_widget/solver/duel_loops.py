"""The compiled loops of the two-player solver.

`work[mover, knowledge, row]` is a run of cells, one for each space of the waiting pawn and each of `LANES`
pairs of hands, so that the processor's vector unit does several at once. That is why the loops over cells
have no branches. The rows are the stations, and then the ends of turns, which are copies of the other mover's
cells.

A cell holds the hero's chance of winning in fixed point, with the best choice in its last four bits, so one
`max` finds both. The rival's cells have their bits inverted, so both players maximise.
"""

from collections.abc import Callable
from typing import Any

from numba import njit
from numpy import int32, uint64  # casts keep numba from widening sums and checking for negative indices

from tiles_widget.support.compiler import OPTIONS, compiled_on_first_call, fingerprint

from .layout import NONE
from .policy import DECLINE, KNOWN, TAKE, UNSEEN
from .solved_game import SURE_WIN

HERO, RIVAL = range(2)  # the movers
LANES = 8
SPARE_ROWS = 4  # besides one for each mover and station
_WORDS = LANES // 2  # lanes are copied 64 bits at a time

CERTAIN = 1 << 30
_CHOICE_BITS = 4
_STEP = 1 << _CHOICE_BITS  # the least amount of chance
_NO_CHOICE = _STEP - 1  # every one of those bits
NO_CHIP = -CERTAIN - 2 * _STEP  # worse than any cell

# Passes over one set of tiles seen before going on to the next. With all known, lines of play run longer.
_PASSES, _PASSES_WITH_ALL_SEEN = 2, 8

_inner: Callable[[Callable[..., Any]], Any] = njit(**OPTIONS)


@_inner
def _choice_in(cell: int) -> Any:
    return int32(cell & _NO_CHOICE)


@_inner
def _with_choice(cell: int, choice: int) -> Any:
    return int32(int32(cell & -_STEP) | int32(choice))


@_inner
def _inverter(inverts: bool) -> Any:
    """`cell ^ _inverter(True)` is the cell as the other mover sees it."""
    return int32(~0 if inverts else 0)


@_inner
def _with_change(changes: int, new: int, old: int) -> Any:
    """Changes are joined by `|`, which is never less than the largest and is quicker than `max`."""
    return int32(changes | int32(abs(int32(new - old))))


@_inner
def _lift_unseen(work: Any, mover: int, exits: Any, knowledge: Any, seen: int, means: Any) -> None:
    """For each station, the mean over the tiles not yet found, rounded against the hero."""
    to, shuffles, _ = exits
    _, unseen, found, _, _ = knowledge
    stations = len(means)
    for station in range(stations):
        mean, total = means[station], 0
        for i in range(len(mean)):
            mean[i] = 0
        for tile in range(unseen.shape[1]):
            row, count = to[mover, station, tile], unseen[seen, tile]
            if count and row != NONE:
                cells = work[mover, 0 if shuffles[mover, station, tile] else found[seen, tile], row]
                next_mover = 1 - mover if row >= stations else mover
                to_hero = _inverter(next_mover == RIVAL)
                total += count
                for i in range(len(mean)):
                    mean[i] += count * int32(int32(cells[i] ^ to_hero) >> _CHOICE_BITS)
        share = 1 / max(total, 1)
        # With nothing to lift, every mean is 0, and this makes it NO_CHIP.
        to_mover = _inverter(mover == RIVAL) if total else int32(NO_CHIP)
        for i in range(len(mean)):
            mean[i] = int32(int32(mean[i] * share) << _CHOICE_BITS) ^ to_mover


@_inner
def _consider(best: Any, second: Any, cells: Any, ends_turn: bool, choice: int) -> None:
    """Keep the two best choices so far, given one more that leads to `cells`."""
    to_mover = _inverter(ends_turn)
    for i in range(len(best)):
        value = _with_choice(int32(cells[i] ^ to_mover), choice)
        second[i] = max(second[i], min(best[i], value))
        best[i] = max(best[i], value)


@_inner
def _choose_cap(cells: Any, best: Any, second: Any, barred: int, mover: int) -> Any:
    # Each of the hero's moves costs a trifle, so that going round in circles is never as good as winning.
    cost = int32(_STEP if mover == HERO else 0)
    floor = int32(0 if mover == HERO else NO_CHIP)
    changes = int32(0)
    for i in range(len(cells)):
        top, next_best = best[i], second[i]
        allowed = next_best if _choice_in(top) == int32(barred) else top
        value = max(int32(allowed - cost), floor)
        changes = _with_change(changes, value, cells[i])
        cells[i] = value
    return changes


@_inner
def _choose_chip(cells: Any, best: Any, taken: Any, must_take: bool) -> Any:
    changes = int32(0)
    for i in range(len(cells)):
        leaving, taking = best[i], _with_choice(taken[i], TAKE)
        value = taking if must_take & (taken[i] != NO_CHIP) else max(taking, leaving)
        changes = _with_change(changes, value, cells[i])
        cells[i] = value
    return changes


@_inner
def _pass_over_stations(
    work: Any, mover: int, exits: Any, knowledge: Any, seen: int, takes: Any, must_take: bool, spare: Any
) -> int:
    """Improve one mover's cells for one set of tiles seen, from the end of a turn to its start."""
    to, shuffles, offer_at = exits
    first, unseen, _, again, barred = knowledge
    stations, tiles = to.shape[1], unseen.shape[1]
    # The two best caps, which do not depend on the tile on view; and the two best with declining too.
    best_cap, second_cap = spare[-1], spare[-2]
    best, second = spare[-3], spare[-4]
    changes = 0
    for station in range(stations - 1, -1, -1):
        offer = offer_at[mover, station]
        mean_of_unseen = spare[mover * stations + station]
        for i in range(len(best_cap)):
            best_cap[i] = _with_choice(mean_of_unseen[i], UNSEEN)
            second_cap[i] = NO_CHIP
        for tile in range(tiles):
            if offer == NONE and again[seen, tile] != NONE:
                row = to[mover, station, tile]
                cells = work[mover, 0 if shuffles[mover, station, tile] else again[seen, tile], row]
                _consider(best_cap, second_cap, cells, row >= stations, KNOWN + tile)

        declined_row = to[mover, station, tiles]
        for known in range(first[seen], first[seen + 1]):
            cells = work[mover, known, station]
            barred_choice = _NO_CHOICE if barred[known] == NONE else KNOWN + barred[known]
            if declined_row == NONE:
                changes |= _choose_cap(cells, best_cap, second_cap, barred_choice, mover)
                continue
            for i in range(len(best)):
                best[i], second[i] = best_cap[i], second_cap[i]
            declined = work[mover, 0 if shuffles[mover, station, tiles] else known, declined_row]
            _consider(best, second, declined, declined_row >= stations, DECLINE)
            if offer == NONE:
                changes |= _choose_cap(cells, best, second, barred_choice, mover)
            else:
                changes |= _choose_chip(cells, best, takes[mover, offer, known], must_take)
    return changes


@_inner
def _hand_over(source: Any, copy: Any) -> None:
    """Copy the starts of one mover's turns to the ends of the other's: the two pawns change roles."""
    for there in range(len(copy)):
        for here in range(len(copy)):
            for i in range(_WORDS):
                copy[there, uint64(here * _WORDS + i)] = source[here, uint64(there * _WORDS + i)]


def _improver(sources: str) -> Callable[..., bool]:
    def improve(
        work: Any,
        in_words: Any,
        exits: Any,
        knowledge: Any,
        takes: Any,
        must_take: bool,
        spare: Any,
        slack: int,
    ) -> bool:
        """One pass over the sets of tiles seen, largest first. True if no cell changed by `slack` or more."""
        _ = sources
        first = knowledge[0]
        stations = exits[0].shape[1]
        all_seen = len(first) - 2
        all_changes = 0
        for seen in range(all_seen, -1, -1):
            for mover in range(2):
                means = spare[mover * stations : (mover + 1) * stations]
                _lift_unseen(work, mover, exits, knowledge, seen, means)
            for _ in range(_PASSES_WITH_ALL_SEEN if seen == all_seen else _PASSES):
                changes = 0
                for mover in range(2):
                    changes |= _pass_over_stations(
                        work, mover, exits, knowledge, seen, takes, must_take, spare
                    )
                    for known in range(first[seen], first[seen + 1]):
                        _hand_over(in_words[mover, known], in_words[1 - mover, known, stations:])
                all_changes |= changes
                if changes < slack:
                    break
        return all_changes < slack

    return improve


@_inner
def _in_16_bits(cell: int) -> int:
    return (cell * SURE_WIN + CERTAIN // 2) // CERTAIN


def _keeper(sources: str) -> Callable[..., None]:
    def keep(
        work: Any, lane: int, moving: Any, waiting: Any, heros_choices: Any, rivals_choices: Any
    ) -> None:
        """Store one lane: the hero's chances, and both movers' choices.

        A player with any chance plays to win. One with none blocks, as the rival does here, if that helps.
        """
        _ = sources
        for known in range(moving.shape[0]):
            for station in range(moving.shape[1]):
                for space in range(moving.shape[2]):
                    at = known, station, space
                    heros_cell = work[HERO, known, station, space * LANES + lane]
                    rivals_cell = work[RIVAL, known, station, space * LANES + lane]
                    moving[at] = _in_16_bits(heros_cell)
                    waiting[at] = _in_16_bits(~rivals_cell)
                    if heros_cell >= _STEP:
                        heros_choices[at] = _choice_in(heros_cell)
                    if not rivals_choices[at] and waiting[at] < SURE_WIN:
                        rivals_choices[at] = _choice_in(rivals_cell)

    return keep


# Each closes over this, so that numba's cache notices an edit to the constants from other files.
_SOURCES = fingerprint("solver/*.py")
improve = compiled_on_first_call(_improver(_SOURCES))
keep = compiled_on_first_call(_keeper(_SOURCES))
