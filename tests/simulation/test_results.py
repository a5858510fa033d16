"""The figures, verdicts and games of one simulation."""

import numpy as np
import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random
from tiles_widget.simulation.variants import Variant, play_variants


@pytest.mark.slow
def test_figures_match_the_frame_with_shared_wins_and_unfinished_games(said):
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


@pytest.mark.slow
def test_going_first_shows_only_in_enough_games(said):
    assert "within the noise" in said(tw.simulate(2, 300, seed=2))
    assert "Player 1 wins more often than Player 2" in said(tw.simulate(2, 100_000, seed=2))
    few = tw.simulate([Planner(), Random()], 5, seed=2)
    assert "within the noise" in said(few)
    assert "fewer than 30 games" in said(few)
    assert "more than noise" in said(tw.simulate([Planner(), Random()], 6, seed=2))
    assert few.win_intervals[0] == pytest.approx((0.5655, 1), abs=1e-4)


@pytest.mark.slow
def test_any_game_can_be_opened_and_stepped_through():
    results = tw.simulate([Greedy(1), Planner()], 5000, rounds=2)
    frame = results.to_pandas()
    row = frame.loc[frame.moves.idxmax()]
    game = results.game(row.name)
    assert (game.state.totals, game.at(game.step).moves) == ((row.number_0, row.number_1), row.moves)
    assert game.seed == f"{results.seed}#{row.name}"
    board = tw.GameWidget(game)
    game.goto(0)
    assert board.game.state.numbers == (0, 0)
    board.close()


def test_a_game_that_does_not_repeat_is_not_passed_off_as_the_same():
    bots = [Random()]
    results = tw.simulate([lambda seen: bots[0](seen)], 1, seed=1)
    bots[0] = Planner()
    with pytest.raises(tw.TilesError, match="went differently"):
        results.game(0)


@pytest.mark.usefixtures("no_compiler")
def test_landings_are_those_of_the_games_that_were_kept():
    [run] = play_variants([Variant(2, tw.Rules(board=tw.Board(12, jumps={4: 8})), 1)], games=6, seed=1)
    results = tw.Results(run)
    moves = [results.game(index).to_pandas().dropna(subset="to_space") for index in range(6)]
    expected = [
        [sum(((m.seat == seat) & (m.to_space == space)).sum() for m in moves) for space in range(12)]
        for seat in (0, 1)
    ]
    assert list(map(list, results.landings.counts)) == expected and results.landings[4] == 0
    cut_short = tw.Results(run.with_records(run.records[:2]))
    assert cut_short.landings.moves == len(moves[0]) + len(moves[1])
