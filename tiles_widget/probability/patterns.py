"""From clues to exact weights.

A pattern is an arrangement with 0 for each tile that has not been seen; the unseen tiles fill those gaps in
any order. Its weight is that of one such order, counting equal tiles as different. Without secret swaps
there is only ever one pattern, and with them far fewer than there are arrangements.
"""

import threading
from collections import Counter, OrderedDict, defaultdict
from functools import lru_cache
from itertools import combinations, permutations
from math import factorial, prod
from operator import itemgetter

from tiles_widget.engine.observation import Clue, Sighting

Arrangement = tuple[int, ...]
Weights = dict[Arrangement, int]

# Recent results, so that the next move only adds its own clues, however long the game has run.
_recent: OrderedDict[tuple[Arrangement, tuple[Clue, ...]], Weights] = OrderedDict()
_RECENT_SIZE = 128
_lock = threading.Lock()


def patterns_after(tiles: Arrangement, evidence: tuple[Clue, ...]) -> Weights:
    """The weight of each pattern that fits the evidence. The result is shared: do not change it."""
    patterns = {(0,) * len(tiles): 1}
    if all(isinstance(clue, Sighting) for clue in evidence):
        for clue in dict.fromkeys(evidence):
            patterns = patterns_with(tiles, patterns, clue)
        return patterns
    with _lock:
        done = next((n for n in range(len(evidence), 0, -1) if (tiles, evidence[:n]) in _recent), 0)
        if done:
            patterns = _recent[tiles, evidence[:done]]
            _recent.move_to_end((tiles, evidence[:done]))
        for count in range(done + 1, len(evidence) + 1):
            patterns = _recent[tiles, evidence[:count]] = patterns_with(tiles, patterns, evidence[count - 1])
            if len(_recent) > _RECENT_SIZE:
                _recent.popitem(last=False)
    return patterns


def patterns_with(tiles: Arrangement, patterns: Weights, clue: Clue) -> Weights:
    """The patterns after one more clue."""
    updated: Weights = defaultdict(int)
    if isinstance(clue, Sighting):
        slot, number = clue
        for pattern, weight in patterns.items():
            if pattern[slot] == number:
                updated[pattern] += weight
            elif not pattern[slot] and (left := tiles.count(number) - pattern.count(number)):
                updated[(*pattern[:slot], number, *pattern[slot + 1 :])] += weight * left
        return dict(updated)
    slots = range(len(tiles))
    for first, second in combinations([slot for slot in slots if slot != clue.free], 2):
        swap = itemgetter(*({first: second, second: first}.get(slot, slot) for slot in slots))
        for pattern, weight in patterns.items():
            updated[swap(pattern)] += weight
    return dict(updated)


def _by_unseen(tiles: Arrangement, patterns: Weights) -> dict[Arrangement, Weights]:
    """The patterns, grouped by the tiles that are left to fill their gaps."""
    by_seen: dict[Arrangement, Weights] = defaultdict(dict)
    for pattern, weight in patterns.items():
        by_seen[tuple(sorted(pattern))][pattern] = weight
    return {
        tuple(sorted((Counter(tiles) - Counter(seen)).elements())): group for seen, group in by_seen.items()
    }


@lru_cache(maxsize=64)
def _orders(unseen: Arrangement) -> tuple[Arrangement, ...]:
    return tuple(dict.fromkeys(permutations(unseen)))


def _repeats(unseen: Arrangement) -> int:
    return prod(map(factorial, Counter(unseen).values()))


def slot_weights(tiles: Arrangement, patterns: Weights) -> list[Counter[int]]:
    """For each slot, the weight of each number that it may hold."""
    slots: list[Counter[int]] = [Counter() for _ in tiles]
    for unseen, group in _by_unseen(tiles, patterns).items():
        for slot, weights in enumerate(slots):
            sums: dict[int, int] = defaultdict(int)
            for pattern, weight in group.items():
                sums[pattern[slot]] += weight
            for number, weight in sums.items():
                for candidate in [number] if number else unseen:
                    weights[candidate] += weight * factorial(len(unseen) - (not number))
    return slots


def arrangement_weights(tiles: Arrangement, patterns: Weights) -> Weights:
    """The weight of each arrangement that is still possible."""
    weights: Weights = defaultdict(int)
    for unseen, group in _by_unseen(tiles, patterns).items():
        repeats = _repeats(unseen)
        for pattern, weight in group.items():
            gaps = iter(range(len(tiles), 2 * len(tiles)))
            fill = itemgetter(*(slot if number else next(gaps) for slot, number in enumerate(pattern)))
            for order in _orders(unseen):
                weights[fill(pattern + order)] += weight * repeats
    return dict(weights)


def filled(tiles: Arrangement, patterns: Weights, slots: list[int]) -> tuple[list[Arrangement], list[int]]:
    """Every way to fill the gaps in `slots` alone, and its weight. A pattern may come more than once."""
    rows: list[Arrangement] = []
    weights: list[int] = []
    for pattern, weight in patterns.items():
        unseen = list(tiles)
        for number in filter(None, pattern):
            unseen.remove(number)
        gaps = [slot for slot in slots if not pattern[slot]]
        fill = itemgetter(*[len(tiles) + gaps.index(s) if s in gaps else s for s in range(len(tiles))])
        rows += [fill(pattern + order) for order in permutations(unseen, len(gaps))]
        weights += [weight * factorial(len(unseen) - len(gaps))] * (len(rows) - len(weights))
    return rows, weights


def arrangement_count(tiles: Arrangement, patterns: Weights) -> int:
    """How many different arrangements are still possible."""
    if len(patterns) > 1 and len(set(tiles)) < len(tiles):  # only then can two patterns overlap
        return len(arrangement_weights(tiles, patterns))
    [(unseen, _)] = _by_unseen(tiles, dict([next(iter(patterns.items()))])).items()
    return len(patterns) * factorial(len(unseen)) // _repeats(unseen)
