"""The figures, verdicts, tables and plots that come out of simulations."""

import re
from math import comb
from pathlib import Path

import numpy as np
import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random
from tiles_widget.simulation.measures import Measure


def said(answer):
    return " ".join(repr(answer).split())


def test_figures_match_the_frame_with_shared_wins_and_unfinished_games():
    results = tw.simulate(3, 70_000, tw.Rules(unfinished="zero"), rounds=2, max_moves=220, seed=1)
    frame = results.to_pandas()
    won = frame[["won_0", "won_1", "won_2"]]
    winners = won.sum(axis=1)
    assert results.unfinished == (winners == 0).sum() == (frame.moves[~frame.finished] == 220).sum() > 0
    assert results.win_rates == pytest.approx(tuple(won.div(winners.clip(lower=1), axis=0).mean()))
    assert sum(results.win_rates) + results.unfinished / len(frame) == pytest.approx(1)
    assert list(frame.winner) == list(np.where(winners == 1, won.to_numpy().argmax(axis=1), -1))
    assert results.mean_turns == pytest.approx(frame.turns.mean())
    assert results.mean_numbers[2] == pytest.approx(frame.number_2.mean())
    assert f"{results.unfinished:,} games reached the move limit" in said(results)
    assert f"{(winners > 1).sum():,} games ended in a shared win" in said(results)


def test_a_margin_is_the_textbook_one():
    values = np.array([1, 2, 3, 6] * 25)
    mean = Measure(values.__getitem__, 100).estimate()
    assert (mean.mean, mean.variance) == pytest.approx((3, 350 / 99))
    assert mean.margin() == pytest.approx(1.959964 * (3.5 / 99) ** 0.5)
    assert mean.margin(comparisons=5) == pytest.approx(2.575829 * (3.5 / 99) ** 0.5)


def test_intervals_and_verdicts_are_right_95_times_in_100():
    # With two rounds each seat starts one, so the true rates are equal.
    runs = [tw.simulate(2, 100, rounds=2, seed=seed, threads=1) for seed in range(2000)]
    covered = sum(run.win_intervals[0][0] <= 0.5 <= run.win_intervals[0][1] for run in runs)
    level = sum("within the noise" in said(run) for run in runs)
    # Both should hold for 41 to 59 wins. The tolerance is three standard errors of 2,000 runs.
    exact = sum(comb(100, wins) for wins in range(41, 60)) / 2**100
    assert covered / len(runs) == pytest.approx(exact, abs=0.016)
    assert level / len(runs) == pytest.approx(exact, abs=0.016)


def test_going_first_shows_only_in_enough_games():
    assert "within the noise" in said(tw.simulate(2, 300, seed=2))
    assert "Player 1 wins more often than Player 2" in said(tw.simulate(2, 100_000, seed=2))
    few = tw.simulate([Planner(), Random()], 5, seed=2)
    assert "within the noise" in said(few)
    assert "fewer than 30 games" in said(few)
    assert few.win_intervals[0] == pytest.approx((0.5655, 1), abs=1e-4)


def test_compare_sets_each_variant_against_the_first():
    variants = {"usual": tw.Rules(), "four": {"players": 4}, "same": tw.Rules(unfinished="zero")}
    comparison = tw.compare(variants, games=3000, seed=1)
    frame = comparison.to_pandas()
    assert list(comparison) == list(frame.index) == list(variants)
    assert comparison.win_rates["four"] == tw.simulate(4, 3000, seed=1).win_rates
    assert (frame.turns_change["same"], frame.turns_within_noise["same"]) == (0, True)
    assert frame.turns_change["four"] == pytest.approx(frame.turns["four"] - frame.turns["usual"])
    assert not frame.turns_within_noise["four"]
    assert said(comparison).count("within the noise") == 5 + 1


def test_variants_in_a_list_name_themselves():
    comparison = tw.compare([tw.Rules(), tw.Rules(finishers=2), [Greedy(2), Random()]], games=5)
    assert list(comparison) == ["default rules", "Rules(finishers=2)", "Greedy(memory=2) × Random()"]


def test_a_sweep_sets_each_value_against_the_one_before():
    swept = tw.sweep("memory", [0, 2, 5, None], [Greedy(), Greedy(2)], 3000, seed=1)
    frame = swept.to_pandas()
    assert swept[5].players == (Greedy(5), Greedy(2))
    assert list(frame.win_rate_0_change[1:]) == pytest.approx(list(frame.win_rate_0.diff()[1:]))
    assert list(frame.win_rate_0_within_noise[1:]) == [False, False, True]


def test_sweeps_of_players_rounds_and_tiles():
    assert tw.sweep("players", [1, 3], [Greedy(), Random()], 5)[3].players == (Greedy(), Random(), Greedy())
    assert tw.sweep("rounds", [1, 3], games=5)[3].game(0).rounds == 3
    swept = tw.sweep("tiles", [[1, 2, 3], [1, 2, 4]], games=5, rules=tw.Rules(finishers=2))
    assert swept[[1, 2, 4]].rules == tw.Rules(tiles=(1, 2, 4), finishers=2)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_tournament_gives_each_bot_each_seat_equally_often(seats):
    ranking = tw.tournament([Random(), Greedy(), Planner(), Greedy(1)], 1000, seats=seats, seed=1)
    assert list(ranking.win_rates) == ["Planner()", "Greedy()", "Greedy(memory=1)", "Random()"]
    for name, rate in ranking.win_rates.items():
        played = {s: results.win_rates[s.index(name)] for s, results in ranking.results.items() if name in s}
        assert sorted(seating.index(name) for seating in played) == sorted([*range(seats)] * 3 * (seats - 1))
        assert rate == pytest.approx(sum(played.values()) / len(played)) == ranking.to_pandas().win_rate[name]
        assert ranking.win_intervals[name][0] < rate < ranking.win_intervals[name][1]


def test_rotation_cancels_the_advantage_of_a_seat():
    twins = tw.tournament([Greedy(), Greedy()], 20_000, seed=1)
    assert twins.win_rates == {"Greedy() #1": 0.5, "Greedy() #2": 0.5}
    assert "within the noise" in said(twins)


ODD_NAME = "<b>R$ 1 _^ $</b>"


@pytest.mark.parametrize(
    "answer",
    [
        lambda: tw.simulate(2, 2000, lang="pt-BR"),
        lambda: tw.simulate(1, 1, max_moves=1, lang="pt-BR"),
        lambda: tw.simulate(4, 2000, rounds=2, max_moves=1, lang="pt-BR"),
        lambda: tw.compare({ODD_NAME: {}, 2: {"players": 1}}, games=2000, max_moves=60, lang="pt-BR"),
        lambda: tw.tournament({ODD_NAME: Random(), "b": Greedy(), "c": Greedy(1)}, 2000, lang="pt-BR"),
    ],
)
def test_tables_and_plots_speak_portuguese_and_keep_text_as_text(answer):
    answer = answer()
    figure = answer.plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert " jogo" in figure.get_suptitle()
    assert "<b>" not in answer._repr_html_()
    assert (ODD_NAME in repr(answer)) == ("&lt;b&gt;R$" in answer._repr_html_())
    assert not {"games", "wins", "Wins", "noise"} & set(said(answer).split())


def test_the_examples_in_the_manual_run():
    manual = (Path(__file__).parents[2] / "docs/variants.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names)
    assert names["results"].win_rates[0] > 0.5
    assert tw.simulate([names["careful"]], 2, names["sixes"], seed=1).mean_numbers == (4321,)
