"""Running simulations: engines, threads, executors, interrupts, the cache and bad input."""

import io
import itertools
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import tiles_widget as tw
from tiles_widget.bots import Greedy, Perfect, Planner, Random
from tiles_widget.simulation.series import Series
from tiles_widget.support import progress


def any_action(seen):
    return "take" if seen.phase == "collect" else seen.choice(seen.legal_actions())


def test_check_values():
    results = tw.simulate([Random(), Random()], games=1_000_000, seed=1)
    # The check values are rounded, and come from a sample too: allow for both.
    assert results.win_rates[0] == pytest.approx(0.511, abs=0.002)
    assert results.mean_turns == pytest.approx(53.1, abs=0.13)
    assert results.mean_moves == pytest.approx(74.4, abs=0.16)
    assert results.mean_shuffles == pytest.approx(0.58, abs=0.008)
    assert (results.engine, results.unfinished) == ("compiled", 0)


def test_a_seed_gives_the_same_games_however_they_are_run():
    def frame(**how):
        return tw.simulate([Planner(2), Greedy()], 20_000, tw.Rules(secret_swaps=1), **how).to_pandas()

    with ThreadPoolExecutor(3) as pool:
        others = [frame(seed="7B", threads=2), frame(seed="7B", threads=7), frame(seed="7B", executor=pool)]
    assert all(map(frame(seed="7B", threads=1).equals, others))
    assert not frame(seed="7C").equals(others[0])


def test_a_sweep_runs_on_dask():
    def frames(**how):
        compiled = tw.sweep("reshuffle_after", [1, 3], [Planner(), Greedy(2)], 30_000, seed=1, **how)
        from_a_cell = tw.simulate(
            [lambda seen: seen.choice(seen.legal_actions()), Greedy()], 6, seed=1, **how
        )
        return [results.to_pandas() for results in (compiled[1], compiled[3], from_a_cell)]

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


def test_a_bot_from_a_cell_is_interpreted_and_says_so():
    results = tw.simulate([any_action, Random()], 10, seed=1)
    assert results.engine == "interpreted"
    assert "not compiled: any_action" in " ".join(repr(results).split())
    assert results.to_pandas().equals(tw.simulate(2, 10, seed=1).to_pandas())


def test_a_house_rule_and_a_subclass_are_obeyed():
    class Leaver(Random):
        def __call__(self, seen):
            return "leave" if seen.phase == "collect" else super().__call__(seen)

    assert tw.simulate([Leaver(), Greedy()], 5, seed=1).mean_numbers[0] == 0
    sent_home = tw.simulate(4, 5, tw.Rules(house_rule=tw.house_rules.send_home), seed=1)
    assert sent_home.engine == "interpreted"
    assert sent_home.mean_moves != tw.simulate(4, 5, seed=1).mean_moves


def test_without_numba_it_plays_fewer_games_and_says_so(monkeypatch):
    compiled = tw.simulate([Greedy(2)], 1000, seed=1)
    monkeypatch.setitem(sys.modules, "numba", None)
    results = tw.simulate([Greedy(2)], seed=1)
    assert results.to_pandas().equals(compiled.to_pandas())
    assert "numba is not available" in repr(results)
    assert "cut to 1,000" in repr(results)
    assert "cut to" not in repr(tw.simulate(2, 40))


def test_a_failing_bot_is_named_with_its_game_and_position():
    def clumsy(seen):
        return seen.free

    with pytest.raises(tw.TilesError, match=r"Game 0 .* clumsy chose 'A' at step 0 \(round 1"):
        tw.simulate([clumsy], 3)


def test_a_game_that_does_not_repeat_is_not_passed_off_as_the_same():
    bots = [Random()]
    results = tw.simulate([lambda seen: bots[0](seen)], 1, seed=1)
    bots[0] = Planner()
    with pytest.raises(tw.TilesError, match="went differently"):
        results.game(0)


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


def test_an_interrupt_before_any_game_is_passed_on(monkeypatch):
    def press_stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Series, "play", press_stop)
    with pytest.raises(KeyboardInterrupt):
        tw.simulate(threads=1)


def test_a_terminal_gets_a_bar_that_is_wiped(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    tw.simulate(2, 1280, lang="pt-BR")
    *_, bar, wiped, end = terminal.getvalue().split("\r")
    assert "[#-----------------------] 64 de 1.280 jogos" in terminal.getvalue()
    assert (wiped, end) == (" " * len(bar), "")


def test_the_cache_is_used_and_an_edit_to_the_rules_is_noticed(tmp_path):
    tw.simulate(2, 1)
    package = shutil.copytree(Path(tw.__file__).parent, tmp_path / "tiles_widget")

    def run():
        code = "import tiles_widget as tw; print(tw.simulate(1, 9, seed=1).mean_numbers[0])"
        done = subprocess.run(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=os.environ,
            capture_output=True,
            text=True,
            check=True,
        )
        return float(done.stdout), "Compiling" in done.stderr

    number, _ = run()
    assert run() == (number, False)
    source = package / "engine/transitions.py"
    source.write_text(
        source.read_text().replace("flat_state[COLUMN + seat] *= 10", "flat_state[COLUMN + seat] *= 1")
    )
    assert run() == (10, True)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.simulate(["Ana", Random()]), "Only bots"),
        (lambda: tw.simulate([Random]), "with the brackets"),
        (lambda: tw.simulate(games=0), "games must be a whole number from 1 to 50000000"),
        (lambda: tw.simulate(games=10**9), "games must be"),
        (lambda: tw.simulate(games=2.5), "games must be"),
        (lambda: tw.simulate(threads=0), "threads must be"),
        (lambda: tw.simulate(max_moves=10**6), "max_moves must be"),
        (lambda: tw.simulate(seed="x" * 195), "seed must be"),
        (lambda: tw.simulate(executor="dask"), "get_executor"),
        (lambda: tw.simulate(rules=tw.Rules(finishers=3)), "at least 3 players"),
        (lambda: tw.simulate([Perfect(), Random()], rules=tw.Rules(secret_swaps=1)), "swaps"),
        (lambda: tw.simulate(2, 5).game(5), "from 0 to 4"),
        (lambda: tw.compare([tw.Rules()]), "from 2 to 100"),
        (lambda: tw.compare([tw.Rules(), "corners"]), "A variant must be"),
        (lambda: tw.compare([{}, {"rule": None}]), "Did you mean 'rules'"),
        (lambda: tw.sweep("reshufle_after", [1, 2]), "Did you mean 'reshuffle_after'"),
        (lambda: tw.sweep("memory", [1, 2]), r"Random\(\) has no memory"),
        (lambda: tw.sweep("finishers", [1, 1]), "twice"),
        (lambda: tw.sweep("finishers", itertools.count(1)), "from 2 to 100"),
        (lambda: tw.sweep("finishers", [1, 2], games=5)[3], "no variant 3"),
        (lambda: tw.tournament([Random(), Greedy()], seats=3), "seats must be"),
        (lambda: tw.tournament([Random()] * 8, seats=4), "1680 seatings"),
    ],
)
def test_bad_input_is_refused_with_the_reason(call, words):
    with pytest.raises(tw.TilesError, match=words):
        call()
