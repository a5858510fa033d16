"""Comparisons, sweeps and tournaments."""

import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random


@pytest.mark.slow
def test_compare_sets_each_variant_against_the_first(said):
    variants = {"usual": tw.Rules(), "four": {"players": 4}, "same": tw.Rules(unfinished="zero")}
    comparison = tw.compare(variants, games=3000, levels=False, seed=1)
    frame = comparison.to_pandas()
    assert list(comparison) == list(frame.index) == list(variants)
    assert comparison.win_rates["four"] == tw.simulate(4, 3000, seed=1).win_rates
    assert (frame.turns_change["same"], frame.turns_within_noise["same"]) == (0, True)
    assert frame.turns_change["four"] == pytest.approx(frame.turns["four"] - frame.turns["usual"])
    assert not frame.turns_within_noise["four"]
    assert said(comparison).count("within the noise") == 7 + 1


@pytest.mark.slow
def test_a_sweep_sets_each_value_against_the_one_before():
    swept = tw.sweep("memory", [0, 2, 5, None], [Greedy(), Greedy(2)], 3000, seed=1)
    frame = swept.to_pandas()
    assert swept[5].players == (Greedy(5), Greedy(2))
    assert list(frame.win_rate_0_change[1:]) == pytest.approx(list(frame.win_rate_0.diff()[1:]))
    assert list(frame.win_rate_0_within_noise[1:]) == [False, False, True]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_a_tournament_gives_each_bot_each_seat_equally_often(seats):
    ranking = tw.tournament([Random(), Greedy(), Planner(), Greedy(1)], 1000, seats=seats, seed=1)
    assert list(ranking.win_rates) == ["Planner()", "Greedy()", "Greedy(memory=1)", "Random()"]
    for name, rate in ranking.win_rates.items():
        played = {s: results.win_rates[s.index(name)] for s, results in ranking.results.items() if name in s}
        assert sorted(seating.index(name) for seating in played) == sorted([*range(seats)] * 3 * (seats - 1))
        assert rate == pytest.approx(sum(played.values()) / len(played)) == ranking.to_pandas().win_rate[name]
        assert ranking.win_intervals[name][0] < rate < ranking.win_intervals[name][1]


@pytest.mark.slow
def test_rotation_cancels_the_advantage_of_a_seat(said):
    twins = tw.tournament([Greedy(), Greedy()], 20_000, seed=1)
    assert twins.win_rates == {"Greedy() #1": 0.5, "Greedy() #2": 0.5}
    assert "within the noise" in said(twins)
