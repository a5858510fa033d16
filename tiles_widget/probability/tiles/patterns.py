"""From clues to exact weights.

A pattern is an arrangement with 0 for each tile that has not been seen; the unseen tiles fill those gaps in
any order. Its weight is that of one such order, counting equal tiles as different. Without secret swaps
there is only ever one pattern, and with them far fewer than there are arrangements.
"""

import threading
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations, permutations
from math import factorial, prod
from operator import itemgetter

from tiles_widget.engine.observation import Clue, Sighting, Swap

Arrangement = tuple[int, ...]
Weights = dict[Arrangement, int]

# Recent results, so that the next move only adds its own clues, however long the game has run.
_recent: OrderedDict[tuple[Arrangement, tuple[Clue, ...]], Weights] = OrderedDict()
_RECENT_SIZE = 128
_lock = threading.Lock()


def blank_pattern(tiles: Arrangement) -> Arrangement:
    """The pattern in which nothing has been seen."""
    return (0,) * len(tiles)


def with_number(pattern: Arrangement, slot: int, number: int) -> Arrangement:
    return (*pattern[:slot], number, *pattern[slot + 1 :])


@lru_cache(maxsize=16)
def patterns_after(tiles: Arrangement, evidence: tuple[Clue, ...]) -> Weights:
    """The weight of each pattern that fits the evidence. The result is shared: do not change it."""
    if any(isinstance(clue, Swap) for clue in evidence):
        with _lock:
            return _building_on_recent(tiles, evidence)
    patterns = {blank_pattern(tiles): 1}
    for sighting in dict.fromkeys(evidence):  # seeing a tile again tells nothing
        patterns = patterns_with(tiles, patterns, sighting)
    return patterns


def _building_on_recent(tiles: Arrangement, evidence: tuple[Clue, ...]) -> Weights:
    known = len(evidence)
    while known and (tiles, evidence[:known]) not in _recent:
        known -= 1
    if known:
        patterns = _recent[tiles, evidence[:known]]
        _recent.move_to_end((tiles, evidence[:known]))
    else:
        patterns = {blank_pattern(tiles): 1}
    for index in range(known, len(evidence)):
        patterns = patterns_with(tiles, patterns, evidence[index])
        _recent[tiles, evidence[: index + 1]] = patterns
        if len(_recent) > _RECENT_SIZE:
            _recent.popitem(last=False)
    return patterns


def patterns_with(tiles: Arrangement, patterns: Weights, clue: Clue) -> Weights:
    """The patterns after one more clue."""
    if isinstance(clue, Sighting):
        return _after_sighting(tiles, patterns, clue)
    return _after_swap(tiles, patterns, clue)


def _after_sighting(tiles: Arrangement, patterns: Weights, sighting: Sighting) -> Weights:
    slot, number = sighting
    updated: Weights = defaultdict(int)
    for pattern, weight in patterns.items():
        if pattern[slot] == number:
            updated[pattern] += weight
        elif not pattern[slot]:
            unseen_copies = tiles.count(number) - pattern.count(number)
            if unseen_copies:
                updated[with_number(pattern, slot, number)] += weight * unseen_copies
    return dict(updated)


def _after_swap(tiles: Arrangement, patterns: Weights, swap: Swap) -> Weights:
    capped = [slot for slot in range(len(tiles)) if slot != swap.free]
    updated: Weights = defaultdict(int)
    for first, second in combinations(capped, 2):
        sources = list(range(len(tiles)))
        sources[first], sources[second] = second, first
        swapped = itemgetter(*sources)
        for pattern, weight in patterns.items():
            updated[swapped(pattern)] += weight
    return dict(updated)


def _unseen(tiles: Arrangement, pattern: Arrangement) -> Arrangement:
    """The tiles that are left to fill a pattern's gaps."""
    unseen = list(tiles)
    for number in pattern:
        if number:
            unseen.remove(number)
    return tuple(unseen)


def _by_unseen(tiles: Arrangement, patterns: Weights) -> dict[Arrangement, Weights]:
    """The patterns, grouped by the tiles that are left to fill their gaps."""
    by_seen: dict[Arrangement, Weights] = defaultdict(dict)
    for pattern, weight in patterns.items():
        by_seen[tuple(sorted(pattern))][pattern] = weight
    return {tuple(sorted(_unseen(tiles, seen))): group for seen, group in by_seen.items()}


@lru_cache(maxsize=64)
def _distinct_orders(unseen: Arrangement) -> tuple[Arrangement, ...]:
    return tuple(dict.fromkeys(permutations(unseen)))


def _lookalikes(unseen: Arrangement) -> int:
    """How many orders look the same as any one of them, because some tiles are equal."""
    return prod(factorial(copies) for copies in Counter(unseen).values())


def _gap_filler(pattern: Arrangement, gaps: Iterable[int]) -> Callable[[Arrangement], Arrangement]:
    """A quick function from `pattern + numbers` to the pattern with those numbers in its `gaps`."""
    sources = list(range(len(pattern)))
    for source, gap in enumerate(gaps, start=len(pattern)):
        sources[gap] = source
    return itemgetter(*sources)


def slot_weights(tiles: Arrangement, patterns: Weights) -> list[Counter[int]]:
    """For each slot, the weight of each number that it may hold."""
    slots: list[Counter[int]] = [Counter() for _ in tiles]
    for unseen, group in _by_unseen(tiles, patterns).items():
        orders = factorial(len(unseen))
        for slot, weights in enumerate(slots):
            by_number: dict[int, int] = defaultdict(int)
            for pattern, weight in group.items():
                by_number[pattern[slot]] += weight
            for number, weight in by_number.items():
                if number:
                    weights[number] += weight * orders
                else:  # a gap holds each unseen tile in an equal share of the orders
                    for candidate in unseen:
                        weights[candidate] += weight * orders // len(unseen)
    return slots


def arrangement_weights(tiles: Arrangement, patterns: Weights) -> Weights:
    """The weight of each arrangement that is still possible."""
    weights: Weights = defaultdict(int)
    for unseen, group in _by_unseen(tiles, patterns).items():
        lookalikes = _lookalikes(unseen)
        for pattern, weight in group.items():
            fill = _gap_filler(pattern, [slot for slot, number in enumerate(pattern) if not number])
            for order in _distinct_orders(unseen):
                weights[fill(pattern + order)] += weight * lookalikes
    return dict(weights)


def filled(tiles: Arrangement, patterns: Weights, slots: list[int]) -> tuple[list[Arrangement], list[int]]:
    """Every way to fill the gaps in `slots` alone, and its weight. A pattern may come more than once."""
    rows: list[Arrangement] = []
    weights: list[int] = []
    for pattern, weight in patterns.items():
        unseen = _unseen(tiles, pattern)
        gaps = [slot for slot in slots if not pattern[slot]]
        fill = _gap_filler(pattern, gaps)
        fillings = [fill(pattern + order) for order in permutations(unseen, len(gaps))]
        orders_of_the_rest = factorial(len(unseen) - len(gaps))
        rows += fillings
        weights += [weight * orders_of_the_rest] * len(fillings)
    return rows, weights


def arrangement_count(tiles: Arrangement, patterns: Weights) -> int:
    """How many different arrangements are still possible."""
    has_equal_tiles = len(set(tiles)) < len(tiles)
    if has_equal_tiles and len(patterns) > 1:  # only then can two patterns overlap
        return len(arrangement_weights(tiles, patterns))
    unseen = _unseen(tiles, next(iter(patterns)))
    return len(patterns) * factorial(len(unseen)) // _lookalikes(unseen)
