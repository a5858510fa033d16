from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from arrangements import after_a_swap
from hypothesis import given
from hypothesis import strategies as st
from strategies import games, play_at_random

import tiles_widget as tw
from tiles_widget import tile

B = tile("B")
C = tile("C")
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
            weights = after_a_swap(weights, slots.index(record.state.free))
    total = sum(weights.values())
    return {tiles: Fraction(weight, total) for tiles, weight in weights.items()}


def assert_exact(game, memory):
    belief, chances = game.belief(memory), brute_force(game, memory)
    total = sum(belief.weights.values())
    assert {tiles: Fraction(weight, total) for tiles, weight in belief.weights.items()} == chances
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
    assert belief["A"] == dict.fromkeys(a, Fraction(1, len(a)))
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
    assert (belief["E"][1], belief["A"][1], belief["A"][2]) == (
        Fraction(3, 5),
        Fraction(1, 10),
        Fraction(9, 40),
    )
    assert showing(1, 6, 4).belief()["E"][1] == Fraction(2, 3)  # space 5 is yellow, so no swap has followed


def test_counts_fall_and_five_tiles_give_away_the_sixth():
    seen = [("B", 1), ("C", 2), ("D", 3), ("E", 4), ("F", 5)]
    assert [tw.position(seen[:n]).belief().count for n in range(6)] == [720, 120, 24, 6, 2, 1]
    assert tw.position(seen).belief()["A"] == {6: 1}


def test_a_witness_and_a_host_follow_bayes_rule(belief):
    told = belief.witness(C == 5, right=0.8)
    assert told.p(C == 5) == Fraction(1 * 4, 1 * 4 + 3 * 1)
    assert told.witness(C == 5, right=0.8).p(C == 5) == Fraction(16, 16 + 3)
    assert belief.update(lambda t: 0.8 if t["C"] == 5 else 0.2)["C"] == told["C"]
    assert told.explain(C == 5).frequencies == (100, False, 20, 15, 25)
    doors = tw.position(rules=tw.Rules(tiles=(1, 1, 6))).belief()
    assert doors.host("B", picked="A", prize=6).p(C == 6) == Fraction(2, 3)
    assert doors.given(B != 6).p(C == 6) == Fraction(1, 2)
    # The host has four slots to choose from if C hides the prize, and three if A or F does.
    assert belief.host("D", 3, picked="C", prize=5).p(tile("F") == 5) == Fraction(4, 3 + 4 + 4)
    assert belief.host("D", picked="C", prize=5, among="CDF").p(C == 5) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda belief: belief.given(C == 6), "cannot be that C = 6"),
        (lambda belief: belief.update(C), "from 0 to 1"),
        (lambda belief: belief.witness(C == 1, right=80), "0.8 for 80%"),
        (lambda belief: belief.host("C", picked="C", prize=5), "cannot open C"),
    ],
)
def test_traps_get_an_error_and_never_a_number(belief, trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap(belief)
