"""One player, against brute force and known values."""

import pytest
from solver_oracle import Oracle, assert_agrees
from solver_support import TINY, VARIANTS

import tiles_widget as tw


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_one_player_agrees_with_brute_force(rules):
    solution, oracle = tw.solve(rules, players=1), Oracle(tw.Game(1, rules))
    assert solution.expected_turns == pytest.approx(oracle.values[0][0], abs=1e-6)
    assert_agrees(solution, oracle, 1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS[:3], ids=repr)
def test_a_target_agrees_with_brute_force(rules):
    assert_agrees(tw.solve(rules, target=3142), Oracle(tw.Game(1, rules), 3142), 1e-6)


@pytest.mark.slow
def test_the_default_game_alone():
    solution = tw.solve()
    assert solution.expected_turns == pytest.approx(7.631606, abs=1e-6)
    turns = solution.turns_by_number()
    assert len(turns) == 24
    assert min(turns.values()) > solution.expected_turns
    for target in 4321, 2413:
        assert turns[target] == pytest.approx(tw.solve(target=target).expected_turns)


def test_a_small_game_has_the_same_turns_for_a_number_however_it_is_asked():
    turns = tw.solve(TINY).turns_by_number()
    assert turns[3142] == pytest.approx(tw.solve(TINY, target=3142).expected_turns)
