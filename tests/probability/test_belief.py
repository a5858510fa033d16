from collections import Counter
from fractions import Fraction as F
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games, play_at_random

import tiles_widget as tw

MEMORIES = st.none() | st.integers(0, 5)


def brute_force(game, memory):
    """Follows every arrangement through the game's steps. It shares no code with `Belief`."""
    dealt = max(step for step in range(game.step + 1) if game.at(step).dealt)
    steps = [game.at(step) for step in range(dealt + 1, game.step + 1)]
    latest = {record.action: time for time, record in enumerate(steps) if record.number}
    kept = range(len(steps)) if memory is None else sorted(latest.values())[-memory - 1 :]
    slots = game.rules.slots
    weights = Counter(permutations(game.rules.tiles))
    for time, record in enumerate(steps):
        if record.number and time in kept:
            weights = {
                tiles: w for tiles, w in weights.items() if tiles[slots.index(record.action)] == record.number
            }
        for _ in record.swapped:
            before, weights = weights, Counter()
            for i, j in combinations([i for i, slot in enumerate(slots) if slot != record.state.free], 2):
                for tiles, weight in before.items():
                    swapped = list(tiles)
                    swapped[i], swapped[j] = tiles[j], tiles[i]
                    weights[tuple(swapped)] += weight
    total = sum(weights.values())
    return {tiles: F(weight, total) for tiles, weight in weights.items()}


def assert_exact(game, memory):
    belief, chances = game.belief(memory), brute_force(game, memory)
    total = sum(belief.weights.values())
    assert {tiles: F(weight, total) for tiles, weight in belief.weights.items()} == chances
    assert belief.count == len(chances)
    assert game.state.tiles in chances
    for index, slot in enumerate(game.rules.slots):
        expected = Counter()
        for tiles, chance in chances.items():
            expected[tiles[index]] += chance
        assert dict(belief[slot]) == dict(expected)


@given(st.integers(0, 999), st.integers(0, 40), MEMORIES)
def test_default_rules_against_all_720_arrangements(seed, steps, memory):
    assert_exact(play_at_random(tw.Game(seed=seed), steps), memory)


@given(games(most_tiles=6, most_steps=14), MEMORIES)
def test_every_option_against_brute_force(game, memory):
    assert_exact(game, memory)


@pytest.mark.parametrize("memory", [None, 3])
def test_eight_tiles_with_repeats_and_swaps(memory):
    rules = tw.Rules(tiles=(1, 1, 1, 2, 2, 3, 3, -5), secret_swaps=1)
    assert_exact(play_at_random(tw.Game(rules=rules, seed=2), 8), memory)


@pytest.mark.parametrize(("memory", "a"), [(None, [4, 5, 6]), (1, [1, 4, 5, 6]), (0, [1, 2, 4, 5, 6])])
def test_worked_example(example, memory, a):
    for action in ("E", "take", "B", "C"):
        example.act(action)
    belief = example.belief(memory)
    assert belief["A"] == dict.fromkeys(a, F(1, len(a)))
    assert belief["e"] == ({1: 1} if memory is None else belief["A"])
    assert belief["A"][3] == 0


def test_worked_example_of_secret_swaps():
    def showing(*numbers):
        rules = tw.Rules(secret_swaps=1)
        for seed in range(200):
            game = tw.Game(rules=rules, seed=seed, deals=[(2, 6, 4, 3, 1, 5)])
            game.uncover("E")
            game.take()
            if game.uncover("B") == 6 and (len(numbers) == 2 or game.uncover("C") == 4):
                return game

    belief = showing(1, 6).belief()
    assert (belief["E"][1], belief["A"][1], belief["A"][2]) == (F(3, 5), F(1, 10), F(9, 40))
    assert showing(1, 6, 4).belief()["E"][1] == F(2, 3)  # space 5 is yellow, so no swap has followed


def test_counts_fall_and_five_tiles_give_away_the_sixth():
    seen = [("B", 1), ("C", 2), ("D", 3), ("E", 4), ("F", 5)]
    assert [tw.position(seen[:n]).belief().count for n in range(6)] == [720, 120, 24, 6, 2, 1]
    assert tw.position(seen).belief()["A"] == {6: 1}
