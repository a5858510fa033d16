"""Two players, against brute force."""

import pytest
from solver_oracle import Oracle, assert_agrees
from solver_support import TINY, VARIANTS

import tiles_widget as tw

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_two_player_endings_agree_with_brute_force(rules):
    game = tw.position(chips=[[1, 3], [4, 2, 1]], rules=rules)
    assert_agrees(tw.solve(rules, players=2), Oracle(game), 2e-5)


def test_a_whole_two_player_game_agrees_with_brute_force():
    rules = TINY.replace(tiles=(1, 2), reshuffle_after=1)
    solution, oracle = tw.solve(rules, players=2), Oracle(tw.Game(2, rules))
    assert solution.win_chances == pytest.approx([value[0] for value in oracle.values], abs=2e-5)
    assert_agrees(solution, oracle, 2e-5)


def test_blocking_for_ever_is_reported_as_no_end():
    solution = tw.solve(TINY, players=2)
    assert assert_agrees(solution, Oracle(tw.position(chips=[[2, 4], [1, 2, 4]], rules=TINY)), 2e-5) > 0.1
    assert solution.no_end == pytest.approx(1 - sum(solution.win_chances))
    assert solution.no_end > 0.01
