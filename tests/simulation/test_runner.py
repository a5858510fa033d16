"""Threads, executors, interrupts and the progress bar."""

import io
import itertools
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner
from tiles_widget.simulation.series import Series
from tiles_widget.support import progress


@pytest.mark.slow
def test_a_seed_gives_the_same_games_however_they_are_run():
    def frame(**how):
        return tw.simulate([Planner(2), Greedy()], 20_000, tw.Rules(secret_swaps=1), **how).to_pandas()

    with ThreadPoolExecutor(3) as pool:
        others = [frame(seed="7B", threads=2), frame(seed="7B", threads=7), frame(seed="7B", executor=pool)]
    assert all(map(frame(seed="7B", threads=1).equals, others))
    assert not frame(seed="7C").equals(others[0])


@pytest.mark.slow
def test_a_sweep_runs_on_dask():
    from distributed import Client, LocalCluster  # slow to import

    def frames(**how):
        compiled = tw.sweep("reshuffle_after", [1, 3], [Planner(), Greedy(2)], 30_000, seed=1, **how)
        from_a_cell = tw.simulate(
            [lambda seen: seen.choice(seen.legal_actions()), Greedy()], 6, seed=1, **how
        )
        experts = tw.simulate([tw.bots.Expert(), Planner()], 20, seed=1, **how)
        return [results.to_pandas() for results in (compiled[1], compiled[3], from_a_cell, experts)]

    here = frames()
    private = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **private) as cluster, Client(cluster) as client:
        there = frames(executor=client.get_executor())
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 3
    assert all(one.equals(other) for one, other in zip(here, there, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupt_keeps_what_is_done(monkeypatch, threads):
    batches = itertools.count()

    def press_stop(*_):
        if next(batches) == 12:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress.Progress, "advance", press_stop)
    stopped = tw.sweep("finishers", [1, 2], 2, 20_000_000, seed=1, threads=threads)
    monkeypatch.undo()
    assert 0 < stopped[1].games == stopped[2].games < 20_000_000
    assert "Interrupted after" in repr(stopped)
    assert stopped.to_pandas().equals(tw.sweep("finishers", [1, 2], 2, stopped.games, seed=1).to_pandas())


@pytest.mark.usefixtures("no_compiler")
def test_an_interrupt_before_any_game_is_passed_on(monkeypatch):
    def press_stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Series, "begin", press_stop)
    with pytest.raises(KeyboardInterrupt):
        tw.simulate(threads=1)


@pytest.mark.slow
def test_a_terminal_gets_a_bar_that_is_wiped(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    tw.simulate(2, 1280, lang="pt-BR")
    *_, bar, wiped, end = terminal.getvalue().split("\r")
    assert "[#-----------------------] 64 de 1.280 jogos" in terminal.getvalue()
    assert (wiped, end) == (" " * len(bar), "")


def test_in_a_browser_a_run_ends_by_itself_and_says_so(monkeypatch, capsys):
    monkeypatch.setattr("tiles_widget.simulation.runner._MOST_SECONDS", 1e-9)
    results = tw.simulate(games=1_000_000, seed=1)
    assert 0 < results.games < 1_000_000
    assert results.win_rates == tw.simulate(games=results.games, seed=1).win_rates
    assert "not all the games were played" in capsys.readouterr().out
