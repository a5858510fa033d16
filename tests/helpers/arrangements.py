"""The odds of the tiles by brute force, sharing no code with the package."""

from collections import Counter
from itertools import combinations, permutations

from tiles_widget.engine.observation import Sighting


def brute_weights(observation):
    weights = Counter(permutations(observation.rules.tiles))
    for clue in observation.evidence:
        after = Counter()
        for tiles, weight in weights.items():
            if isinstance(clue, Sighting):
                after[tiles] += weight * (tiles[clue.slot] == clue.number)
                continue
            for i, j in combinations([slot for slot in range(len(tiles)) if slot != clue.free], 2):
                swapped = list(tiles)
                swapped[i], swapped[j] = tiles[j], tiles[i]
                after[tuple(swapped)] += weight
        weights = +after
    return weights
