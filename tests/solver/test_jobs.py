import subprocess
import sys
import time

import pytest
from solver_support import TINY, cache_folder  # noqa: F401

import tiles_widget as tw
from tiles_widget.bots import Perfect
from tiles_widget.solver import cache, jobs, solo


@pytest.fixture
def solvings(monkeypatch):
    """How often one-player tables were worked out. Calling it solves with nothing kept in memory."""

    def solve(rules=TINY, **more):
        jobs._jobs.clear()
        return tw.solve(rules, **more).expected_turns

    def counted(*arguments):
        solve.count += 1
        return real(*arguments)

    real, solve.count = solo.solve_solo, 0
    monkeypatch.setattr(solo, "solve_solo", counted)
    return solve


def test_a_solution_is_kept_by_rules_target_and_format(solvings, monkeypatch):
    assert solvings() == solvings()
    assert solvings.count == 1
    assert len({solvings(), solvings(target=4321), solvings(TINY.replace(collect="forced"))}) >= 2
    assert solvings.count == 3
    monkeypatch.setattr(cache, "_FORMAT", 0)
    solvings()
    assert solvings.count == 4


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-40], lambda data: b"\x07" + data[1:], lambda data: data + b"!"],
)
def test_a_damaged_cache_is_rebuilt(solvings, cache_folder, damage):  # noqa: F811
    turns = solvings()
    [path] = cache_folder.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert solvings() == turns
    assert (solvings.count, path.read_bytes()) == (2, whole)


def test_a_folder_that_cannot_be_written_is_no_error(solvings, cache_folder):  # noqa: F811
    cache_folder.write_text("a file is in the way")
    assert solvings() == solvings()
    assert solvings.count == 2


def test_old_solutions_make_room_and_other_files_stay(solvings, cache_folder, monkeypatch):  # noqa: F811
    solvings()
    [old], notes = cache_folder.iterdir(), cache_folder / "my.solution"
    notes.write_text("mine")
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    solvings(target=4321)
    assert (old.exists(), notes.exists(), len(list(cache_folder.iterdir()))) == (False, True, 2)


def test_an_interrupt_leaves_no_half_solution(solvings, monkeypatch):
    def interrupted(layout, target, values, choices):
        values[:] = 99
        yield 0.5
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(solo, "solve_solo", interrupted)
        with pytest.raises(KeyboardInterrupt):
            solvings(tw.Rules())
    assert tw.solve().expected_turns == pytest.approx(7.631606)


def test_perfect_prepares_in_the_background_and_shares_the_work(solvings):
    jobs._jobs.clear()
    assert not Perfect().prepare(tw.Rules(), 1)
    assert tw.solve().expected_turns == pytest.approx(7.631606)
    assert Perfect().prepare(tw.Rules(), 1)
    assert solvings.count == 1
    deadline = time.monotonic() + 60
    while not Perfect().prepare(TINY, 2):
        assert time.monotonic() < deadline
        time.sleep(0.02)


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
