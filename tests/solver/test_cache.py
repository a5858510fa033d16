"""Solutions on disk."""

import pytest
from solver_support import TINY

import tiles_widget as tw
from tiles_widget.solver import cache, jobs


def test_a_solution_is_kept_by_rules_target_and_format(solvings, monkeypatch):
    assert solvings() == solvings()
    assert solvings.count == 1
    assert len({solvings(), solvings(target=4321), solvings(TINY.replace(collect="forced"))}) >= 2
    assert solvings.count == 3
    monkeypatch.setattr(cache, "_FORMAT", 0)
    solvings()
    assert solvings.count == 4


def test_rules_that_differ_only_in_the_tally_share_a_solution(solvings, cache_folder):
    zero = TINY.replace(unfinished="zero")
    assert solvings() == solvings(zero)
    assert (solvings.count, len(list(cache_folder.iterdir()))) == (1, 1)
    assert jobs.job_for(zero, 1) is jobs.job_for(TINY, 1)
    assert tw.solve(zero).rules == zero
    assert tw.solve(zero).value(tw.Game(1, TINY)) == tw.solve(TINY).value(tw.Game(1, zero))


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-40], lambda data: b"\x07" + data[1:], lambda data: data + b"!"],
)
def test_a_damaged_cache_is_rebuilt(solvings, cache_folder, damage):
    turns = solvings()
    [path] = cache_folder.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert solvings() == turns
    assert (solvings.count, path.read_bytes()) == (2, whole)


def test_a_folder_that_cannot_be_written_is_no_error(solvings, cache_folder):
    cache_folder.write_text("a file is in the way")
    assert solvings() == solvings()
    assert solvings.count == 2


def test_old_solutions_make_room_and_other_files_stay(solvings, cache_folder, monkeypatch):
    solvings()
    [old], notes = cache_folder.iterdir(), cache_folder / "my.solution"
    notes.write_text("mine")
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    solvings(target=4321)
    assert (old.exists(), notes.exists(), len(list(cache_folder.iterdir()))) == (False, True, 2)


def test_a_draft_left_by_a_killed_process_makes_room_too(solvings, cache_folder, monkeypatch):
    cache_folder.mkdir()
    draft = cache_folder / f".{'0' * 32}.tmp"
    draft.write_bytes(b"half a solution")
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    solvings()
    assert [path.suffix for path in cache_folder.iterdir()] == [".solution"]
