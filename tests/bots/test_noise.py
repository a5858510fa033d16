"""The stated chances of Planner's noise, against every value of the bits that it reads."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import games

import tiles_widget as tw
from tiles_widget.bots import Planner
from tiles_widget.bots.noise import ACTION_ROOM, noise, rivals_of
from tiles_widget.engine.chance import draw
from tiles_widget.probability.tiles.strategies import BotChances

# The bit that is set to rule out a wild noise, how many bits a noise then reads, and how often that is.
MOODS = [(1 << 40, 5, Fraction(63, 64)), (0, 10, Fraction(1, 64))]


def chances_of(bot, seen):
    return BotChances(bot, spend=lambda work: None)(seen)


class EveryLuck:
    """All values of some low bits at once, for `noise` to read."""

    def __init__(self, mood, first_bit, bits):
        self.mood, self.values = mood, np.arange(2**bits) << first_bit

    def __rshift__(self, places):
        return self.mood >> places if places >= 40 else self.values >> places


costs = st.integers(-20, 20) | st.integers(-1100, 1100)


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 4), st.dictionaries(st.integers(0, 3), costs), costs, st.permutations(range(5)))
def test_a_lottery_matches_brute_force(first_tile, tile_costs, steady_cost, actions):
    by_tile = {first_tile + nth: cost * ACTION_ROOM + actions[nth] for nth, cost in tile_costs.items()}
    steady = steady_cost * ACTION_ROOM + actions[-1]
    expected = Counter()
    for mood, bits, share in MOODS:
        luck = EveryLuck(mood, 4 * first_tile, 4 * max(tile_costs, default=0) + bits)
        best = np.full_like(luck.values, steady)
        for tile, choice in by_tile.items():
            best = np.minimum(best, choice + noise(luck, tile) * ACTION_ROOM)
        for action, count in enumerate(np.bincount(best % ACTION_ROOM)):
            expected[action] += share * Fraction(int(count), len(best))
    assert rivals_of(by_tile, steady).chances() == +expected


@pytest.mark.slow
@pytest.mark.parametrize(("seen", "pawn"), [({"B": 1, "C": 2, "A": 3}, 0), ({"C": 1, "A": 2, "D": 6}, 8)])
def test_planner_matches_brute_force(seen, pawn):
    """Only the first two tiles can get a noise, and at most one cap is unknown."""
    rules = tw.Rules(tiles=(1, 2, 3, 6))
    position, bot = tw.position(seen=seen, pawn=pawn, rules=rules).observation(), Planner()
    expected = Counter()
    for mood, bits, share in MOODS:
        values = 2 ** (4 + bits)
        played = Counter(bot(replace(position, luck=mood + low)) for low in range(values))
        expected.update({action: share * Fraction(count, values) for action, count in played.items()})
    assert len(expected) == 3
    assert chances_of(bot, position) == expected


@pytest.mark.slow
@settings(max_examples=40)
@given(
    games(longest=32), st.builds(Planner, st.none() | st.integers(0, 7), st.sampled_from(["speed", "number"]))
)
def test_planner_keeps_to_its_chances_under_any_rules(game, bot):
    seen, draws = game.observation(), 300
    if seen.round_winner is not None:
        return
    chances = chances_of(bot, seen)
    played = Counter(bot(replace(seen, luck=draw(1, nth))) for nth in range(draws))
    assert sum(chances.values()) == 1
    assert played.keys() <= chances.keys()
    for action, chance in chances.items():
        assert abs(played[action] - draws * chance) <= 5 * (draws * chance * (1 - chance)) ** 0.5 + 2
