"""The odds of the tiles by brute force, sharing no code with the package."""

from collections import Counter
from itertools import combinations, permutations

from tiles_widget.engine.observation import Sighting


def brute_weights(observation):
    """Each arrangement that fits the evidence, with a whole number in proportion to its chance."""
    weights = Counter(permutations(observation.rules.tiles))
    for clue in observation.evidence:
        if isinstance(clue, Sighting):
            weights = {tiles: weight for tiles, weight in weights.items() if tiles[clue.slot] == clue.number}
        else:
            weights = after_a_swap(weights, clue.free)
    return Counter(weights)


def after_a_swap(weights, free):
    """Any two tiles but the free one change places."""
    after = Counter()
    for tiles, weight in weights.items():
        capped = [slot for slot in range(len(tiles)) if slot != free]
        for first, second in combinations(capped, 2):
            swapped = list(tiles)
            swapped[first], swapped[second] = tiles[second], tiles[first]
            after[tuple(swapped)] += weight
    return after
