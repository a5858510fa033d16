import csv
import io
import json
import re
from dataclasses import replace

import pytest
from hand_ins_for_marks import a_class, answer, chosen, journal, write_files
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_code, journal_file

ROSTER = ["Ana Lima", "Bruno Dias", "Carla Reis"]
ANA = journal("Ana Lima", answer("First?", "3/4", "1/4", reason="=1+1", slip="complement"), answer("Second?"))
BRUNO = journal(
    "Bruno",
    answer("First?", "3/4", reason="três; de <b>quatro</b>", slip="complement"),
    answer("Second?", "1/2", slip="feedback", feedback="Count the ways."),
)


def named(*arguments, **options):
    marks = tw.marks(*arguments, **options)
    marks.show_names = True
    return marks


@pytest.fixture
def marks():
    return named([ANA, BRUNO], ROSTER)


def lines(marks, kind, which):
    assert tell(marks, type="choose", kind=kind, which=which) is None
    return [
        [" | ".join([line["lead"], line["text"], *line["notes"]]) for line in section["lines"]]
        for section in marks.scene["detail"]["sections"]
    ]


def test_the_grid_has_marks_totals_and_who_is_missing(marks):
    scene = marks.scene
    assert [(row["name"], row["marks"], row["right"]) for row in scene["rows"]] == [
        ("Ana Lima", ["retried", "skipped"], "1"),
        ("Bruno", ["wrong", "wrong"], "0"),
    ]
    assert [column["right"] for column in scene["columns"]] == ["1", "0"]
    assert scene["missing"] == "Nothing from 2 students: Bruno Dias, Carla Reis"


def test_a_question_shows_its_misconceptions_and_reasons(marks):
    [[wrong], reasons] = lines(marks, "question", "First?")
    assert wrong.startswith("3/4 | from 2 students | That is the chance that it does not happen.")
    assert reasons == ["3/4 | três; de <b>quatro</b> | Bruno", "1/4 | =1+1 | Ana Lima"]
    assert lines(marks, "question", "Second?") == [["1/2 | from 1 student | Count the ways. | Bruno"]]


def test_a_student_shows_their_answers_experiments_games_and_fresh_starts(tmp_path):
    work = tw.journal("Lesson 2", "Ana", tmp_path)
    tw.experiment(tw.tile("C") == 3).run(1)
    tell(work, type="afresh")
    trying = tw.experiment(tw.tile("C") <= 3, seed=1)
    trying.run(100)
    tw.play(["Ana", "Bia"], seed=1).game.uncover("B")
    tw.predict(4, "Two and two?", ask_why=True).commit("4", "I counted.")
    marks = named(work.path)
    [answers, [experiment, game]] = lines(marks, "student", "Ana")
    assert answers == ["1. | Two and two? | 4 | Reason: I counted."]
    assert f"Trials: 100. Frequency: {trying.hits}%. Exact: 1/2" in experiment
    assert game == "Game: | 1 step played"
    assert marks.scene["detail"]["summary"] == "1 of 1 right · Started afresh 1 time"


def test_an_edited_piece_is_still_listed():
    odd = [replace(answer("x"), kind=kind, code="MOX1-12", state={"game": 3}) for kind in ("game", "dance")]
    assert len(lines(named(journal("Ana", *odd)), "student", "Ana")[0]) == 2


@pytest.mark.parametrize("choice", [("question", "First?"), ("student", "Student 1"), ("student", "Bruno")])
def test_with_names_off_none_is_sent_or_pictured(marks, choice):
    tell(marks, type="paste", text="Carla Reis: MOX1-12345")
    tell(marks, type="files", files=[chosen("Carla.txt", b"hello")])
    tell(marks, type="names", show=False)
    tell(marks, type="choose", kind=choice[0], which=choice[1])
    assert not re.search("Ana|Bruno|Carla", json.dumps([marks.scene, marks._still()]))
    assert "things to check" in marks.scene["problemsHeading"]


def test_hidden_rows_do_not_keep_the_rosters_order():
    marks = tw.marks([BRUNO, ANA], ["Bruno", "Ana Lima"])
    marks.show_names = False
    assert [row["right"] for row in marks.scene["rows"]] == ["1", "0"]


def test_a_near_miss_waits_for_the_teacher_and_a_match_can_be_undone(marks):
    assert marks.problems == ("Bruno is not on the roster. If this is Bruno Dias, match the names.",)
    assert marks.scene["strays"][0]["suggestion"] == "Bruno Dias"
    marks.match("bruno", "BRUNO DIAS")
    assert (marks.missing, marks.problems) == (("Carla Reis",), ())
    assert tell(marks, type="match", name="Bruno", to="") is None
    assert marks.missing == ("Bruno Dias", "Carla Reis")


@pytest.mark.parametrize(
    ("stray", "student", "cause"),
    [("Zé", "Ana Lima", "No hand-in"), ("Bruno", "Carla Ries", "mean 'Carla Reis'"), (3, "Ana Lima", "3")],
)
def test_a_bad_match_changes_nothing(marks, stray, student, cause):
    before = marks.scene
    with pytest.raises(tw.TilesError, match=cause):
        marks.match(stray, student)
    assert marks.scene == before


def test_with_no_roster_matches_follow_one_another():
    marks = named([journal(name, answer(name, "1/4")) for name in ("Bia", "Bea", "Beatriz")])
    marks.match("Bia", "Bea")
    marks.match("Bea", "Beatriz")
    assert [(row["name"], row["right"]) for row in marks.scene["rows"]] == [("Beatriz", "3")]


@pytest.mark.slow
def test_the_table_has_a_row_for_each_student_and_question(marks):
    table = marks.to_pandas()
    assert (
        list(table)
        == list(tw.marks().to_pandas())
        == ["name", "question", "guess", "reason", "correct", "slip", "tries"]
    )
    assert list(table.iloc[2]) == ["Bruno", "First?", "3/4", "três; de <b>quatro</b>", False, "complement", 1]
    assert list(table.tries) == [2, 0, 1, 1, 0, 0, 0, 0]
    assert list(table[table.correct].name) == ["Ana Lima"]


@pytest.mark.parametrize(
    ("lang", "separator", "missing"), [("en", ",", "not handed in"), ("pt", ";", "não entregou")]
)
def test_the_spreadsheet_keeps_text_as_text(marks, tmp_path, lang, separator, missing):
    marks.to_csv(tmp_path / "marks.csv", lang)
    text = (tmp_path / "marks.csv").read_bytes().decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    assert rows[1][:7] == ["Ana Lima", "First?", "'1/4", "'=1+1", "1", "", "2"]
    assert rows[3][3] == "três; de <b>quatro</b>"
    assert (len(rows), rows[-1][7]) == (9, missing)


@pytest.mark.parametrize("target", ["in/form.csv", "in/../roster.csv", "chosen.csv"])
def test_nothing_that_was_read_is_written_over(tmp_path, target):
    form = f"Name,Code\nAna Lima,{journal_code.encode(ANA)}\n".encode()
    write_files(
        tmp_path, {"in/form.csv": form, "roster.csv": b"Name\nAna Lima\n", "chosen.csv": form + b"\n"}
    )
    marks = tw.marks(tmp_path / "in", str(tmp_path / "roster.csv"))
    tell(marks, type="files", files=[chosen("chosen.csv", form + b"\n")])
    before = (tmp_path / target).read_bytes()
    with pytest.raises(tw.TilesError, match="Choose another name"):
        marks.to_csv(tmp_path / target)
    assert (tmp_path / target).read_bytes() == before


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_an_export_among_the_hand_ins_can_be_written_again(tmp_path, lang):
    write_files(tmp_path, {"Ana Lima.json": ANA})
    tw.marks(tmp_path, lang=lang).to_csv(tmp_path / "marks.csv")
    again = tw.marks(tmp_path, lang=lang)
    again.to_csv(tmp_path / "marks.csv")
    assert (len(again.scene["rows"]), len(again.problems)) == (1, 1)


def test_a_journal_brings_back_what_the_teacher_did(tmp_path):
    work = tw.journal("Guide", "Teacher", tmp_path)
    tw.predict(4, "An open question covers no marks")
    marks = tw.marks(roster=ROSTER)
    tell(marks, type="paste", text=journal_code.encode(BRUNO))
    tell(marks, type="files", files=[chosen("Ana.json", journal_file.to_bytes(ANA))])
    marks.match("Bruno", "Bruno Dias")
    marks.show_names = True
    work.close()
    tw.journal("Guide", "Teacher", tmp_path)
    again = tw.marks(roster=ROSTER)
    assert (again.missing, again.show_names) == (("Carla Reis",), False)
    again.show_names = True
    assert again.scene["rows"] == marks.scene["rows"]
    tell(again, type="forget")
    assert again.missing == ("Ana Lima", "Carla Reis")


def test_a_match_stays_with_its_hand_in_as_others_arrive():
    first, second = (journal_code.encode(journal("", answer("a", guess))) for guess in ("1/4", "3/4"))
    marks = named(roster=["Ana"])
    tell(marks, type="paste", text=first)
    marks.match("No name", "Ana")
    tell(marks, type="paste", text=f"{second}\n{first}")
    assert [(row["name"], row["right"]) for row in marks.scene["rows"]] == [("Ana", "1"), ("No name", "0")]


def test_the_totals_of_a_whole_class_agree_with_its_journals():
    journals = a_class(40, 10)
    right = sum(piece.tries[-1].correct for work in journals for piece in work.pieces if piece.tries)
    scene = tw.marks(journals, lang="pt-BR").scene
    assert [sum(int(each["right"]) for each in scene[part]) for part in ("rows", "columns")] == [right, right]
    assert [column["id"] for column in scene["columns"]] == [f"q{number}" for number in range(10)]
