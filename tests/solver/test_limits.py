"""What the solver refuses."""

import subprocess
import sys

import pytest
from solver_support import TINY

import tiles_widget as tw
from tiles_widget.bots import Perfect
from tiles_widget.solver import limits


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tw.solve(players=3), "one or two players"),
        (lambda: tw.solve(players=0), "players must be"),
        (lambda: tw.solve(2), "Rules"),
        (lambda: tw.solve(tw.Rules(secret_swaps=1)), "secret swaps"),
        (lambda: tw.solve(tw.Rules(house_rule=tw.house_rules.send_home)), "house rule"),
        (lambda: tw.solve(tw.Rules(finishers=2), 2), "finishers=1"),
        (lambda: tw.solve(tw.Rules(tiles=range(1, 9)), 2), "at most 125,000,000"),
        (lambda: tw.solve(tw.Rules(tiles=range(1, 9), reshuffle_after=100)), "at most 3,000,000"),
        (lambda: tw.solve(target=4421), "4 once each"),
        (lambda: tw.solve(target="4321"), "4 once each"),
        (lambda: tw.solve(players=2, target=4321), "one player"),
        (lambda: tw.solve().win_chances, "players=2"),
        (lambda: tw.solve().value(tw.Game(2)), "other rules or players"),
        (lambda: tw.solve().value("C"), "needs a game"),
        (lambda: Perfect().prepare(tw.Rules(), 4), "one or two players"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(tw.TilesError, match=cause):
        call()


def test_an_option_that_the_solver_does_not_list_is_refused(monkeypatch):
    solution, rules = tw.solve(TINY), TINY.replace(collect="forced")
    monkeypatch.setattr(limits, "UNDERSTOOD", set(limits.UNDERSTOOD) - {"collect"})
    for call in lambda: tw.solve(rules), lambda: solution.value(tw.Game(1, rules)):
        with pytest.raises(limits.Unsolvable, match=r"option collect\. Leave it at 'optional'"):
            call()


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"secret_swaps": 1}, "secret swaps"), ({"house_rule": tw.house_rules.send_home}, "house rule")],
)
def test_a_solution_refuses_a_game_that_could_not_be_solved(options, cause):
    with pytest.raises(limits.Unsolvable, match=cause):
        tw.solve(TINY).best_action(tw.Game(1, TINY.replace(**options)))


@pytest.mark.slow
def test_without_numba_one_player_is_solved_and_two_are_refused():
    script = """
import sys
sys.modules["numba"] = sys.modules["platformdirs"] = None
import tiles_widget as tw, tiles_widget.bots.perfect, tiles_widget.solver
assert "numpy" not in sys.modules
print(tw.solve())
tw.solve(players=2)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "Solution(expected_turns=7.6316)\n"
    assert "two players needs numba" in done.stderr
