"""Trials that were made by hand: in a cell, in the view, in a journal and in a pool."""

import shutil
from fractions import Fraction

import pytest
from places import SAMPLES
from viewing import tell

import tiles_widget as tw
from tiles_widget.support import notebook

SIX = tw.die(6).draw() == 6


def typed(trying, entry, hits, trials):
    return tell(trying, type="real", entry=entry, hits=hits, trials=trials)


def test_real_trials_join_the_computers_and_outlast_a_restart():
    trying = tw.experiment(SIX, trials=80, seed=1)
    simulated = trying.hits
    trying.add(12, 20)
    trying.add(12, 20)  # another pair had the same result
    assert (trying.trials, trying.real_trials, len(trying.values)) == (120, 40, 80)
    assert trying.frequency == Fraction(simulated + 24, 120)
    assert trying.scene["result"].startswith(f"{simulated + 24} of 120 trials")
    assert "24 of 40, or 60%" in trying.scene["realShare"]
    trying.restart()
    assert trying.scene["result"] == "24 of 40 trials: 60%" and "outside" in trying.scene["band"]


def test_a_set_counts_once_and_can_be_corrected_and_taken_back():
    trying = tw.experiment(SIX)
    for entry, hits, trials, total in [
        ("a", 12, 20, (12, 20)),
        ("a", 12, 20, (12, 20)),
        ("b", 1, 5, (13, 25)),
        ("a", 2, 20, (3, 25)),
        ("a", 0, 0, (1, 5)),
        ("a", 0, 0, (1, 5)),
    ]:
        assert typed(trying, entry, hits, trials) is None
        assert (trying.hits, trying.trials) == total


def test_a_cell_that_runs_again_replaces_what_it_added(monkeypatch):
    trying = tw.experiment(SIX)

    def run(cell, nth, *sets):
        monkeypatch.setattr(notebook, "running_cell", lambda: notebook.Cell(cell, f"{cell}{nth}"))
        for each in sets:
            trying.add(*each)
        return trying.hits, trying.trials

    assert run("one", 1, (3, 20), (4, 20)) == run("one", 2, (3, 20), (4, 20)) == (7, 40)
    assert run("two", 1, (1, 10)) == (8, 50)
    assert run("one", 3, (5, 20)) == (6, 30)
    assert run("one", 4, (0, 0)) == (1, 10)


@pytest.mark.parametrize(
    ("figures", "cause"),
    [((20, 12), "more successes"), ((-1, 5), "successes"), ((1, 2.5), "trials"), ((1, 100_000), "room for")],
)
def test_bad_figures_change_nothing(figures, cause):
    trying = tw.experiment(SIX)
    trying.add(1, 6)
    with pytest.raises(tw.TilesError, match=cause):
        trying.add(*figures)
    assert (trying.hits, trying.trials) == (1, 6)


def test_an_experiment_of_a_number_takes_none():
    trying = tw.experiment(tw.die(6).draw(10).mean)
    with pytest.raises(tw.TilesError, match="must be of an event"):
        trying.add(3, 5)
    assert trying.scene["real"] is None


def test_a_journal_keeps_them_and_running_all_again_adds_none(tmp_path):
    shutil.copy(SAMPLES / "journal-with-real-trials.json", tmp_path / "Dice - Ana.json")
    for _ in range(2):
        tw.journal("Dice", name="Ana", folder=tmp_path)
        trying = tw.experiment(SIX)
        assert (trying.trials, trying.real_trials) == (60, 50)
        trying.add(12, 20)
    assert [each["label"] for each in trying.scene["real"]["entries"]] == ["12 of 20", "4 of 30"]


@pytest.mark.parametrize(("seed", "trials"), [(None, 10 + 20 + 10 + 30), (1, 20 + 30)])
def test_a_pool_counts_each_students_latest_figures(tmp_path, seed, trials):
    handed_in = tmp_path / "handed in"
    handed_in.mkdir()
    for name, sets in {"Ana": [(12, 200), (12, 20)], "Bia": [(4, 30)]}.items():
        tw.journal("Dice", name=name, folder=tmp_path)
        trying = tw.experiment(SIX, trials=10, seed=seed)
        for nth, figures in enumerate(sets):
            assert typed(trying, "a", *figures) is None
            shutil.copy(tmp_path / f"Dice - {name}.json", handed_in / f"{name} {nth}.json")
    pool = tw.pool(handed_in, trying)
    assert sum(each.trials for each in pool.students) == trials
    assert sorted(each.real_trials for each in pool.students) == [20, 30]
    assert "50 of these trials were real." in str(pool.scene)
