"""The pool and the marks count what was handed in, however it is given, and write over nothing else."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
from hand_ins_for_marks import answer, journal, write_files
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.codes import ClassCode, encode
from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.hosting.work import Piece
from tiles_widget.support import notebook

ANA, BIA = (journal(name, answer("q", "1/4")) for name in ("Ana", "Bia"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path, {"hand-ins/a.json": ANA, "2026/b.json": BIA})


@pytest.fixture
def run_cell(monkeypatch, folder):
    runs = iter(range(1, 100))

    def run(name):
        cell = notebook.Cell(f"{folder} {name}", str(next(runs)))
        monkeypatch.setattr(notebook, "running_cell", lambda: cell)

    return run


def names(shown):
    return sorted(
        shown.to_pandas()["name"] if hasattr(shown, "to_pandas") else (s.name for s in shown.students)
    )


@pytest.mark.parametrize("typed", ["12/20", "12 of 20", "12 em 20", "12 hits in 20 trials", "12/20 = 60%"])
def test_typed_counts_are_trials(typed):
    results = tw.pool(f"Ana: {typed}\nBruno: 30/100", tw.experiment(tw.tile("C") == 3))
    assert [(student.total, student.trials) for student in results.students] == [(12, 20), (30, 100)]
    assert (results.frequency, results.exact) == (Fraction(42, 120), Fraction(1, 6))


@pytest.mark.parametrize("typed", ["0.6", "60%", "12", "0/0", "1.5/20", "50/50", "12/20 = 70%", "a half"])
def test_what_is_no_count_is_named(typed):
    results = tw.pool(f"Ana: {typed}", tw.experiment(tw.tile("C") == 3))
    [problem] = results.problems
    assert not results.students and "Ana" in problem and "type 12 of 20" in problem


def test_a_mean_needs_its_total_and_its_trials():
    results = tw.pool("Ana: 3.5\nBia: 7/2\nCaio: total 70 in 20", tw.experiment(tw.tile("C")))
    assert [(each.name, each.total, each.trials) for each in results.students] == [("Caio", 70, 20)]
    assert ["type total 70 in 20" in problem for problem in results.problems] == [True, True]


@pytest.mark.parametrize(
    "given",
    [
        list,
        tuple,
        iter,
        lambda both: map(Path, both),
        lambda both: [both],
        lambda both: [[one] for one in both],
    ],
)
def test_a_source_is_read_alike_wherever_it_is_given(given):
    both = ("hand-ins", "2026/b.json")
    added = tw.pool()
    added.add(given(both))
    assert names(tw.marks(given(both))) == names(tw.pool(given(both))) == names(added) == ["Ana", "Bia"]


def test_a_folder_is_read_by_any_name_and_under_any_key():
    assert names(tw.marks(["2026"])) == names(tw.pool({"Bia": Path("2026")})) == ["Bia"]
    assert names(tw.marks({"Ana": "hand-ins", "Bia": "2026"})) == ["Ana", "Bia"]
    with open("2026/b.json", "rb") as binary, open("hand-ins/a.json") as text:
        assert names(tw.marks([binary, text])) == ["Ana", "Bia"]


@pytest.mark.parametrize("take", [tw.marks, tw.pool, lambda source: tw.pool().add(source)])
@pytest.mark.parametrize(
    "source", ["handins", ["hand-ins", "handins"], ["from.csv"], [Path("x")], {"Ana": "ana.json"}]
)
def test_a_mistyped_name_is_refused(take, source):
    with pytest.raises(tw.TilesError, match="not a file or a folder"):
        take(source)


def test_a_class_list_may_be_in_parts(folder):
    (folder / "7B.csv").write_text("Name,ID\nAna,1\nBia,2")
    with open("7B.csv") as file:
        for part in "7B.csv", Path("7B.csv"), ["7B.csv"], "Ana\nBia", pd.read_csv("7B.csv"), file:
            assert read_roster([part, "Caio"]) == ["Ana", "Bia", "Caio"]
    with pytest.raises(tw.TilesError, match="no file"):
        read_roster(["7C.csv"])


def test_a_csv_replaces_only_its_own_earlier_form(folder):
    tables = {
        "marks": tw.marks([ANA]),
        "another lesson": tw.marks([journal("Ana", answer("r", "1/4"), title="Lesson 3")]),
        "another class": tw.marks([BIA]),
        "pool": tw.pool("Ana: 1/2", tw.predict(0.5)),
        "another question": tw.pool("Ana: 1/2", tw.predict(0.25)),
    }
    for name, table in tables.items():
        table.to_csv(name, lang="pt-BR")
        table.to_csv(name)
    ours = (folder / "marks").read_bytes()
    others = {
        "gradebook": b"name,grade\r\nAna,9\r\n",
        "a column": ours.replace(b"\r\n", b",mine\r\n"),
        "a cell": ours[:-2] + b",good\r\n",
        "a row": ours + b"Total,,,,1,,,,\r\n",
    }
    write_files(folder, others)
    for name, table in tables.items():
        for other in {*tables, *others} - {name}:
            before = (folder / other).read_bytes()
            with pytest.raises(tw.TilesError, match="left as it is"):
                table.to_csv(other)
            assert (folder / other).read_bytes() == before
    tw.marks([ANA, BIA]).to_csv("marks")
    assert b"Bia" in (folder / "marks").read_bytes()


@pytest.mark.parametrize("order", [list, reversed])
def test_the_newer_hand_in_counts_when_the_clock_went_back(order):
    older = journal("Ana", answer("q", "3/4", minute=50))
    retried = journal("Ana", replace(answer("q", "3/4", "1/4", minute=5), version=2))
    afresh = journal("Ana", answer("q", "1/6", minute=1), fresh_starts=1)
    assert list(tw.marks(order([older, retried])).to_pandas()["guess"]) == ["1/4"]
    assert list(tw.marks(order([older, retried, afresh])).to_pandas()["guess"]) == ["1/6"]

    def trials(run, count, version, minute, **more):
        code = encode(ClassCode("trials", "abcdef", run * 8, count, Fraction(1), Fraction(1, 6)))
        saved = answer("q", minute=minute).saved
        return journal("Ana", Piece("experiment", "e", "", code=code, version=version, saved=saved), **more)

    for newer in trials("b", 10, 4, 5), trials("b", 10, 1, 5, fresh_starts=1):
        assert [each.trials for each in tw.pool(order([trials("a", 90, 3, 50), newer])).students] == [10]


def test_games_that_open_alike_are_two_and_an_early_save_is_none():
    def played(moves, last=0):
        game = tw.Game(["Ana"], tw.Rules(board=tw.Board(length=120)), seed=1)
        for move in range(moves):
            game.act(game.legal_actions()[last if move == moves - 1 else 0])
        return game

    results = tw.pool([played(3), played(12), played(12, last=1), played(12)])
    assert [student.trials for student in results.students] == [12, 12]


def test_with_no_journal_a_cell_that_runs_again_loses_nothing(run_cell):
    code = encode(ClassCode("prediction", "abcdef", "a" * 8, 1, Fraction(1), Fraction(1), name="Ana"))
    for make in tw.pool, tw.marks:
        run_cell(make.__name__)
        tell(make(), type="add", text=code)
        run_cell(make.__name__)
        assert names(make()) == ["Ana"]
        run_cell("another")
        assert names(make()) == []
    run_cell("question")
    tw.predict(720, ask_why=False).commit(30)
    for _ in range(2):
        run_cell("question")
        again = tw.predict(720, ask_why=False)
        assert again.guess is None
    tell(again, type="bring_back", guess="", reason="")
    assert again.guess == 30


def test_two_questions_alike_have_an_answer_each(run_cell):
    def ask(cell):
        run_cell(cell)
        return tw.predict(720, ask_why=False)

    tw.journal("Quiz", name="Ana")
    ask("first").commit(720)
    ask("second").commit(30)
    assert (ask("first").guess, ask("second").guess) == (720, 30)


@pytest.mark.parametrize("edit", [(b"Ana", b"Ana L"), (b"\r\n", b" \r\n"), (b"1/4", b"3/4")])
def test_a_csv_that_was_edited_is_the_teachers(folder, edit):
    marks, path = tw.marks([ANA, BIA]), Path("marks.csv")
    marks.to_csv(path)
    head, _, rows = path.read_bytes().partition(b"\n")
    edited = head + b"\n" + rows.replace(*edit, 1)
    assert edited != path.read_bytes()
    path.write_bytes(edited)
    with pytest.raises(tw.TilesError, match="was edited"):
        marks.to_csv(path)
    assert path.read_bytes() == edited
    with pytest.raises(tw.TilesError, match="is a folder"):
        marks.to_csv(folder)


def test_a_count_that_no_trials_could_give_is_named_and_left_out():
    means = tw.pool("Ana: total 70 in 20\nDu: total 700 in 20", tw.experiment(tw.die(6).draw()))
    hits = tw.pool("Ana: 3/20\nDavi: 25/20", tw.experiment(tw.tile("C") == 3))
    for pool, limits in (means, "from 20 to 120"), (hits, "from 0 to 20"):
        assert [student.name for student in pool.students] == ["Ana"]
        assert limits in pool.problems[0]
