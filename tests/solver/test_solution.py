import doctest
import math
import random
import statistics

import numpy as np
import pytest
from solver_oracle import Oracle
from solver_support import TINY, cache_folder  # noqa: F401

import tiles_widget as tw
from tiles_widget.bots import Perfect
from tiles_widget.engine.state import ACTIONS

VARIANTS = [
    TINY,
    TINY.replace(collect="forced", tiles=(1, 2, -3)),
    TINY.replace(extra_move="optional", reshuffle_after=1),
    TINY.replace(extra_move="optional", reshuffle_after=None),
    TINY.replace(extra_move="none"),
    TINY.replace(after_reshuffle="end_turn", board=tw.Board(8, yellow=[0, 1, 3, 4])),
    TINY.replace(tiles=(1, 1, 2, 2), board=tw.Board(8, yellow=[2, 3], chips={1: 0, 2: 2, 3: 4, 4: 6})),
    TINY.replace(tiles=(1, 2), board=tw.Board(8, yellow=[1, 2, 5]), reshuffle_after=1),
]


def compare(solution, oracle, tolerance):
    """Values and best actions in a spread of the oracle's positions. Returns the largest chance of no end."""
    no_end = 0
    for index in random.Random(0).choices(range(len(oracle.nodes)), k=600):
        seen = oracle.observation(index)
        expected = [value[index] if value[index] < 1e5 else math.inf for value in oracle.values]
        assert list(np.atleast_1d(solution.value(seen))) == pytest.approx(expected, abs=tolerance)
        no_end = max(no_end, 1 - sum(expected))
        if seen.round_winner is None and expected[0] < math.inf:
            rows = {ACTIONS[oracle.actions[row][1]]: row for row in np.flatnonzero(oracle.owners == index)}
            worth = {action: oracle.action_values[seen.player][row] for action, row in rows.items()}
            worth = {action: value if value < 1e5 else math.inf for action, value in worth.items()}
            assert solution.action_values(seen) == pytest.approx(worth, abs=tolerance)
            best = solution.best_action(seen)
            assert worth[best] == pytest.approx(expected[seen.player], abs=tolerance)
            if solution.players == 2 and expected[seen.player] == 0:  # it cannot win, so it blocks
                rival = 1 - seen.player
                assert oracle.action_values[rival][rows[best]] == pytest.approx(
                    expected[rival], abs=tolerance
                )
    return no_end


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_one_player_agrees_with_brute_force(rules):
    solution, oracle = tw.solve(rules, players=1), Oracle(tw.Game(1, rules))
    assert solution.expected_turns == pytest.approx(oracle.values[0][0], abs=1e-6)
    compare(solution, oracle, 1e-6)


@pytest.mark.parametrize("rules", VARIANTS[:3], ids=repr)
def test_a_target_agrees_with_brute_force(rules):
    compare(tw.solve(rules, target=3142), Oracle(tw.Game(1, rules), 3142), 1e-6)


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_two_player_endings_agree_with_brute_force(rules):
    game = tw.position(chips=[[1, 3], [4, 2, 1]], rules=rules)
    compare(tw.solve(rules, players=2), Oracle(game), 2e-5)


def test_a_whole_two_player_game_agrees_with_brute_force():
    rules = TINY.replace(tiles=(1, 2), reshuffle_after=1)
    solution, oracle = tw.solve(rules, players=2), Oracle(tw.Game(2, rules))
    assert solution.win_chances == pytest.approx([value[0] for value in oracle.values], abs=2e-5)
    compare(solution, oracle, 2e-5)


def test_blocking_for_ever_is_reported_as_no_end():
    solution = tw.solve(TINY, players=2)
    assert compare(solution, Oracle(tw.position(chips=[[2, 4], [1, 2, 4]], rules=TINY)), 2e-5) > 0.1
    assert solution.no_end == pytest.approx(1 - sum(solution.win_chances))
    assert solution.no_end > 0.01


def test_the_default_game_alone():
    solution = tw.solve()
    assert solution.expected_turns == pytest.approx(7.631606, abs=1e-6)
    turns = solution.turns_by_number()
    assert len(turns) == 24
    assert min(turns.values()) > solution.expected_turns
    for target in 4321, 2413:
        assert turns[target] == pytest.approx(tw.solve(target=target).expected_turns)


def played(players, rules, games):
    for seed in range(games):
        game = tw.Game(players, rules, seed=seed)
        while game.bot and game.step < 400:
            game.play_bot()
        yield game


@pytest.mark.parametrize("target", [None, 4321])
def test_perfect_takes_the_expected_turns_alone(target):
    games = list(played([Perfect(target)], tw.Rules(), 400))
    turns = [game.at(game.step).turns for game in games]
    error = statistics.stdev(turns) / len(turns) ** 0.5
    assert statistics.mean(turns) == pytest.approx(tw.solve(target=target).expected_turns, abs=3 * error)
    assert all(game.state.winners for game in games)
    assert not target or {game.state.numbers for game in games} == {(target,)}


def test_perfect_wins_what_it_is_guaranteed():
    first, second = tw.solve(TINY, players=2).win_chances
    winners = [game.state.winners for game in played([Perfect(), Perfect()], TINY, 400)]
    assert winners.count((0,)) / 400 == pytest.approx(first, abs=0.075)
    assert winners.count((1,)) / 400 == pytest.approx(second, abs=0.075)
    against_greedy = [game.state.winners for game in played([tw.bots.Greedy(), Perfect()], TINY, 200)]
    assert against_greedy.count((1,)) / 200 > second


@pytest.mark.parametrize("rules", VARIANTS[3:5], ids=repr)
def test_perfect_turns_a_sure_win_into_a_win_however_long_the_rival_stalls(rules):
    solution, sure = tw.solve(rules, players=2), 0
    for game in played([Perfect(), Perfect()], rules, 30):
        for seat, chance in enumerate(solution.value(game.observation(step=min(6, game.step)))):
            if chance == 1:
                sure += 1
                assert game.state.winners == (seat,)
    assert sure


def test_a_position_that_no_play_leads_to_is_still_answered():
    game = tw.position(seen={"B": 2, "E": 6}, pawn=4, streak=2, players=[Perfect()])
    values = tw.solve().action_values(game)
    assert tw.solve().value(game) == min(values.values())
    game.play_bot()
    assert values[game.at(1).action] == min(values.values())


def test_a_missed_target_is_out_of_reach():
    assert tw.solve(target=4321).value(tw.position(chips=[2])) == math.inf
    assert tw.solve(tw.Rules(collect="forced"), target=4321).expected_turns == math.inf


def test_the_policy_is_read_only_bytes():
    policy = Perfect().policy(TINY, 2)
    assert (policy.dtype, policy.ndim, policy.flags.writeable) == (np.uint8, 1, False)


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


def test_answers_draw_themselves_in_both_languages():
    assert "7.63 turns" in tw.solve()._repr_html_()
    assert "7,63 turnos" in tw.solve(lang="pt-BR")._repr_html_()
    assert "Sem fim: 1,53%" in tw.solve(TINY, 2, lang="pt-BR")._repr_html_()
    assert "4321: 8,36" in tw.solve(lang="pt-BR").turns_by_number()._repr_html_()
    assert "4321: ∞" in tw.solve(TINY.replace(collect="forced")).turns_by_number()._repr_html_()


def test_the_manual_runs():
    failed, tried = doctest.testfile("../../docs/solver.md")
    assert (failed, tried > 0) == (0, True)
