"""The proof: the model, the integer loop and the compiled loop play the same games, move for move."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
import teachers_code
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from strategies import boards as boards_with_jumps
from strategies import simple_options

import tiles_widget as tw
from tiles_widget.bots import Expert, Greedy, Perfect, Planner, Random
from tiles_widget.engine.state import ACTIONS
from tiles_widget.simulation.series import Series, record_of

memories = st.none() | st.integers(0, 8)
bots = (
    st.builds(Random)
    | st.builds(Greedy, memories)
    | st.builds(Planner, memories, st.sampled_from(["speed", "number"]))
)


@st.composite
def boards(draw):
    length = 4 * draw(st.integers(2, 6) | st.integers(2, 30))
    spaces = st.integers(0, length - 1)
    chips = draw(st.lists(spaces, min_size=4, max_size=4, unique=True))
    return tw.Board(length, draw(st.sets(spaces, max_size=length - 2)), dict(enumerate(chips, 1)))


@st.composite
def all_series(draw, bots=bots):
    players = draw(st.lists(bots, min_size=1, max_size=4))
    numbers = (st.integers(-2, 6) | st.integers(-20, 20)).filter(bool)
    options = draw(simple_options())
    options["finishers"] = draw(st.integers(1, len(players)))
    options["secret_swaps"] = draw(st.sampled_from([0, 0, 1, 3]))
    try:
        rules = tw.Rules(
            **options,
            board=draw(st.sampled_from(["home", "corners"]) | boards() | boards_with_jumps(least_jumps=1)),
            tiles=draw(st.integers(2, 8).flatmap(lambda count: st.tuples(*[numbers] * count))),
        )
        tw.Game(players, rules)
    except tw.TilesError:
        reject()
    rounds, limit = draw(st.integers(1, 3)), draw(st.sampled_from([300, 300, 300, 25]))
    return Series(tuple(players), rules, rounds, limit, draw(st.integers(0, 10**6)))


def assert_engines_agree(series, index, engines=(True, False)):
    game = series.game(index)
    actions = [game.at(step).action for step in range(1, game.step + 1)]
    for compiled in engines:
        # The loop skips the place of each "next_round", and every place after the last action.
        trace = np.full(len(actions) + 5, ACTIONS.index("next_round"), np.int64)
        with mock.patch.object(Series, "compiled", compiled):
            records = series.play(index, 1, trace=trace).records
        assert [ACTIONS[action] for action in trace] == actions + ["next_round"] * 5
        assert records[0].tolist() == record_of(game)


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(all_series(), st.integers(0, 10**7))
def test_the_interpreted_loop_agrees_with_the_model(series, index):
    assert_engines_agree(series, index, engines=[False])


@pytest.mark.slow
@settings(
    derandomize=True, max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(all_series(), st.integers(0, 10**7))
def test_engines_agree_on_random_combinations_of_all_options(series, index):
    assert_engines_agree(series, index)


@pytest.mark.slow
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(all_series(st.builds(Expert, memories) | st.builds(Greedy)), st.integers(0, 10**7))
def test_engines_agree_on_experts(series, index):
    assert_engines_agree(replace(series, max_moves=min(series.max_moves, 30)), index)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [teachers_code.traps_cost_a_turn, tw.house_rules.catch_up])
def test_engines_agree_on_experts_in_a_match_with_a_house_rule(rule):
    rules = tw.Rules(board=tw.Board(12), house_rule=rule)
    series = Series((Expert(), Planner(), Expert(2)), rules, 2, 200, seed=1).translated()
    assert series.compiled
    assert series.play(0, 2).records.tolist() == [record_of(series.game(index)) for index in range(2)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "players",
    [[Perfect()], [Perfect(4321)], [Perfect(), Perfect()], [Planner(1), Perfect()], [Perfect(), Random()]],
)
@pytest.mark.parametrize(
    "options", [{}, {"tiles": (1, 1, 3, -2), "extra_move": "optional", "after_reshuffle": "end_turn"}]
)
def test_engines_agree_on_perfect_play(players, options, tmp_path, monkeypatch):
    monkeypatch.setenv("TILES_WIDGET_CACHE", str(tmp_path))
    rules = tw.Rules(board=tw.Board(8, yellow=[1, 2, 5, 6]), tiles=(1, 2, 3), reshuffle_after=2).replace(
        **options
    )
    for index in range(10):
        assert_engines_agree(Series(tuple(players), rules, 1, 200, 1), index)


@pytest.mark.slow
def test_one_game_leaves_nothing_behind_for_the_next():
    rules = tw.Rules(tiles=(1, 1, 2, 3, 5, 8, -2, 4), secret_swaps=1, extra_move="optional", finishers=2)
    series = Series((Greedy(2), Planner(3), Random()), rules, 2, 250, "7B")
    records = series.play(5, 15).records
    assert records.tolist() == [record_of(series.game(index)) for index in range(5, 20)]


def test_a_level_plays_in_the_loop_as_the_bot_behind_it():
    levels = tw.simulate([tw.bots.Level("medium"), tw.bots.Level("easy")], games=20, seed=3)
    plain = tw.simulate([tw.bots.Greedy(memory=2), tw.bots.Greedy(memory=0)], games=20, seed=3)
    assert levels.to_pandas().equals(plain.to_pandas())
    assert levels.game(4).names == ("Medium bot", "Easy bot")
