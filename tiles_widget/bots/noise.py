"""The random noise that `Planner` adds to its costs, and the exact chance of each action under it.

A choice is a cost and its action in one number, as `cost * ACTION_ROOM + action`. The least is played.
"""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from tiles_widget.support.compiler import jitable

from .plans import TURN

ACTION_ROOM = 16
_USUAL_LIMIT, _WILD_LIMIT, _WILD_ONCE_IN = TURN // 32, TURN, 64
_OWN_BITS = 4  # each tile's noise starts this far above the last one's, so they overlap
_COUNT_BYTES = 5  # room to count every value of the 38 bits that eight tiles read
_STEPS_PER_WAY = 2000  # about as slow as one way of the look-ahead


@jitable
def noise(luck: int, tile: int) -> int:
    """Draw a little extra cost, or once in 64 moves up to a turn, so that planners never repeat a cycle."""
    limit = _WILD_LIMIT if (luck >> 40) % _WILD_ONCE_IN == 0 else _USUAL_LIMIT
    return (luck >> _OWN_BITS * tile) & (limit - 1)


@dataclass(frozen=True)
class Rivals:
    """Choices that compete. Each of `by_tile` gets its tile's noise. None ends above `ceiling`."""

    by_tile: tuple[tuple[int, int], ...]
    ceiling: int

    @property
    def work(self) -> int:
        return len(self._tiles) * _WILD_LIMIT * len(self._results(_WILD_LIMIT)) // _STEPS_PER_WAY

    def chances(self) -> dict[int, Fraction]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        wild = Fraction(1, _WILD_ONCE_IN)
        for limit, share in (_USUAL_LIMIT, 1 - wild), (_WILD_LIMIT, wild):
            wins = self._wins(limit)
            for action, count in wins.items():
                chances[action] += share * Fraction(count, sum(wins.values()))
        return {action: chance for action, chance in chances.items() if chance}

    @property
    def _tiles(self) -> range:
        """The tiles from the highest rival to the lowest. Those between link their noise."""
        return range(self.by_tile[-1][0], self.by_tile[0][0] - 1, -1) if self.by_tile else range(0)

    def _results(self, limit: int) -> list[int]:
        """Each value that the least choice may have, in order."""
        results = [self.ceiling]
        for _, choice in self.by_tile:
            results += range(choice, min(choice + limit * ACTION_ROOM, self.ceiling), ACTION_ROOM)
        return sorted(results)

    def _wins(self, limit: int) -> dict[int, int]:
        """For each action, how many values of the noise's bits make it the least."""
        results = self._results(limit)
        reaching = self._none_below(results, limit)
        wins: dict[int, int] = defaultdict(int)
        for result, at_least, above in zip(results, reaching, [*reaching[1:], 0], strict=True):
            wins[result % ACTION_ROOM] += at_least - above
        return wins

    def _none_below(self, results: list[int], limit: int) -> list[int]:
        """For each result, how many values of the noise's bits leave no choice below it.

        One tile's high bits are the next tile's low bits, so the count goes down the tiles, by the value
        of the shared bits. The counts for all results lie side by side in one integer, to be added at once.
        """
        choices, shared_values = dict(self.by_tile), limit >> _OWN_BITS
        one_each = int.from_bytes((1).to_bytes(_COUNT_BYTES, "little") * len(results), "little")
        by_shared = [one_each] * shared_values
        for tile in self._tiles:
            lower = [0] * shared_values
            for value in range(limit):
                counts = by_shared[value >> _OWN_BITS]
                if tile in choices:
                    still_possible = bisect_right(results, choices[tile] + value * ACTION_ROOM)
                    counts &= (1 << 8 * _COUNT_BYTES * still_possible) - 1
                lower[value % shared_values] += counts
            by_shared = lower
        packed = sum(by_shared).to_bytes(_COUNT_BYTES * len(results), "little")
        starts = range(0, len(packed), _COUNT_BYTES)
        return [int.from_bytes(packed[start : start + _COUNT_BYTES], "little") for start in starts]


def rivals_of(by_tile: dict[int, int], steady: int) -> Rivals:
    """Set the choices that get noise against one that does not, less those that cannot win.

    >>> rivals_of({0: 100 * ACTION_ROOM + 2}, steady=116 * ACTION_ROOM + 1).chances()[2]
    Fraction(2017, 4096)
    """
    ceiling = min([steady, *(choice + (_WILD_LIMIT - 1) * ACTION_ROOM for choice in by_tile.values())])
    # Only differences of cost matter, so many positions share one `Rivals`.
    level = ceiling - ceiling % ACTION_ROOM
    rivals = sorted((tile, choice - level) for tile, choice in by_tile.items() if choice < ceiling)
    return Rivals(tuple(rivals), ceiling - level)
