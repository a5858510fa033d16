"""Where the teacher has the question, her computer marks what was typed."""

import json
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hand_ins_for_marks import answer, journal, write_files
from places import ROOT, SAMPLES
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_file
from tiles_widget.classroom.lessons import answer_keys, running
from tiles_widget.classroom.lessons.screens import open_lesson
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.folders import data_folder

CHANCE = 'tw.predict(0.25, "1. What is the chance?", tries={})'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(*cells):
    sources = ['import tiles_widget as tw\ntw.journal("Our quiz")', *cells]
    Path("ours.ipynb").write_text(
        json.dumps({"cells": [{"cell_type": "code", "source": s} for s in sources]})
    )
    return "ours.ipynb"


def question_of(*cells):
    return open_lesson(notebook(*cells), None).questions[0].piece_id


def hand_in(question, title="Our quiz", **tries_by_name):
    """Each try is a text, which claims to be right if it ends in a tick."""
    files = {}
    for name, texts in tries_by_name.items():
        tries = tuple(
            Try(text.rstrip("✓"), "1/4" if "✓" in text else text, "", "✓" in text) for text in texts
        )
        piece = Piece("prediction", question, "1. What is the chance?", tries, saved="2026-03-09")
        files[f"{name}.json"] = journal(name, piece, title=title)
    return write_files(Path("work"), files)


def marks_in(marks):
    return {row.name: row.mark for row in marks.activity.term("en").usual.book.rows()}


def detail_of(marks, name):
    marks.show_names = True
    tell(marks, type="choose", kind="student", which=name)
    return json.dumps(marks.scene["detail"], ensure_ascii=False)


def test_forged_marks_and_extra_tries_do_not_count():
    question = question_of(CHANCE.format(2))
    work = hand_in(
        question,
        Ana=["1/2", "25%✓"],
        Bia=["1/2✓"],
        Caio=["1/2", "1/3", "1/4✓"],
        Davi=["0,25", "1/2"],
        Eva=["whatever✓"],
    )
    marks = tw.marks(work)
    assert list(marks_in(marks).values()) == ["retried", "right", "retried", "wrong", "right"]
    tw.lesson("ours.ipynb")
    assert list(marks_in(marks).values()) == ["retried", "wrong", "wrong", "right", "wrong"]
    assert "Marked again" not in detail_of(marks, "Ana")
    assert "The hand-in had “right after more tries”, for 1/2 → 1/3 → 1/4." in detail_of(marks, "Caio")
    assert sum("This computer's marks count" in problem for problem in marks.problems) == 4
    assert [each.correct for each in tw.pool(work).students] == [False, False, False, True, False]


def test_the_teachers_own_mark_comes_last_even_if_it_came_first():
    question = question_of(CHANCE.format(1))
    marks = tw.marks(hand_in(question, Ana=["1/2✓"], Bia=["1/2✓"]), name="9C")
    marks.show_names = True
    tell(marks, type="lesson", title="Our quiz")
    assert tell(marks, type="mark", lesson="Our quiz", student="Ana", question=question, to="right") is None
    tw.lesson("ours.ipynb")
    assert marks_in(tw.marks(name="9C")) == {"Ana": "right", "Bia": "wrong"}


def test_a_pool_marks_by_its_own_question():
    asking = tw.predict(0.25, "1. What is the chance?")
    work = hand_in(asking.answer_id, Ana=["1/2✓"], Bia=["1/4✓"])
    assert [each.correct for each in tw.pool(work, asking).students] == [False, True]


@pytest.mark.slow
def test_a_question_that_phones_were_asked_is_known():
    asking = tw.predict(0.25, "1. What is the chance?")
    room = tw.room(name="9C", host="127.0.0.1")
    room.ask(asking)
    room.close()
    marks = tw.marks(hand_in(asking.answer_id, Ana=["1/2✓"], Bia=["1/2", "1/4✓"]), name="9C")
    book = marks.activity.term("en").lessons["Our quiz"].book
    assert [row.mark for row in book.rows()] == ["wrong", "retried"]


def test_editing_a_lesson_takes_nothing_from_those_who_did_it_before():
    question = question_of(CHANCE.format(2))
    for cell in CHANCE.format(2), CHANCE.format(1), 'tw.predict(3, "Another?")':
        tw.lesson(notebook(cell))
    marks = tw.marks(hand_in(question, Ana=["1/2", "1/4✓"], Bia=["1/2✓"]))
    assert marks_in(marks) == {"Ana": "retried", "Bia": "wrong"}


def test_a_number_is_read_in_the_lessons_language():
    lesson = tw.lesson(notebook('tw.predict(3333, "Quantos?")'), lang="pt-BR")
    work = hand_in(lesson.content.questions[0].piece_id, Ana=["3.333✓"], Bia=["3,333✓"])
    assert marks_in(tw.marks(work, lang="en")) == {"Ana": "right", "Bia": "wrong"}


def test_a_sealed_lesson_leaves_no_answers():
    tw.lesson(open_lesson(notebook(CHANCE.format(1)), None).source.sealed())
    assert not data_folder().exists()


def test_a_lesson_opens_where_nothing_can_be_kept():
    data_folder().touch()
    lesson = tw.lesson(notebook(CHANCE.format(1)))
    work = hand_in(lesson.content.questions[0].piece_id, Ana=["1/4✓"])
    assert marks_in(tw.marks(work)) == {"Ana": "right"}


@pytest.mark.parametrize(("old", "new"), [("]}", ""), ('"1/4"', '"1/0"'), ('"en"', "[]"), ('"id"', '"di"')])
def test_the_first_format_is_read_and_a_damaged_file_is_told_of_and_replaced(old, new):
    work = hand_in(question_of(CHANCE.format(2)), Ana=["1/2✓"])
    tw.lesson("ours.ipynb")
    [file] = data_folder().glob("keys/*")
    shutil.copy(SAMPLES / "keys-v1.json", file)
    assert marks_in(tw.marks(work)) == {"Ana": "wrong"}
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    marks = tw.marks(work)
    marks.show_names = True
    assert marks_in(marks) == {"Ana": "right"} and "could not be read" in marks.problems[0]
    tw.lesson("ours.ipynb")
    assert marks_in(marks) == {"Ana": "wrong"}


def test_a_lesson_that_ships_is_known_with_nothing_run(monkeypatch):
    question = open_lesson(1, "pt-BR").questions[0]
    monkeypatch.delattr(running.Run, "__init__")
    work = hand_in(question.piece_id, "AULA 1", Ana=["0,99✓"], Bia=[f"{question.quiz.answer.spelling}✓"])
    assert marks_in(tw.marks(work)) == {"Ana": "wrong", "Bia": "right"}


def test_a_journal_of_the_release_keeps_its_marks_unless_it_was_edited():
    work = journal_file.from_bytes((SAMPLES / "release-42d11e5/lesson-4-journal.json").read_bytes())
    marks = tw.marks(write_files(Path("work"), {"own.json": work}))
    assert not marks.problems and "Marked again" not in detail_of(marks, work.name)
    piece = next(each for each in work.pieces if each.tries and each.tries[0].correct)
    edited = work.with_piece(replace(piece, tries=(replace(piece.tries[0], typed="0.987"),)))
    marks = tw.marks(write_files(Path("work"), {"own.json": edited}))
    assert marks.activity.term("en").usual.book.students[0].mark(piece.id) == "wrong"


@pytest.mark.slow
def test_the_answers_of_the_lessons_that_ship_are_up_to_date():
    fresh = runpy.run_path(str(ROOT / ".ci/write_answer_keys.py"))["keys"]()
    kept = answer_keys.SHIPPED.read_bytes()
    assert json.loads(kept) == json.loads(fresh), "run .ci/write_answer_keys.py"


def test_extensions_are_shown_and_count_against_nobody():
    main = answer("a", "1/4", wording="1. One?"), answer("b", "1/4", wording="And so?")
    more = [
        replace(answer(key, "1/4", wording=f"What is the chance of a {key}?"), state={"extension": True})
        for key in "xy"
    ]
    work = {"Ana": (more[0], *main), "Bia": (*main, more[1]), "Caio": main}
    marks = tw.marks(write_files(Path("work"), {f"{k}.json": journal(k, *v) for k, v in work.items()}))
    columns = [(each["number"], each["counts"]) for each in marks.scene["columns"]]
    assert columns == [("1", True), ("Last", True), ("#3", False), ("#4", False)]
    assert {marks.activity.term("en").total(name) for name in work} == {(2, 2)} and not marks.problems


def test_a_diagram_with_blanks_is_one_question_and_is_marked_again():
    cell = 'tw.predict(tw.tree(tw.bag({"red": 4, "blue": 3}).draw() == "red"), blanks="all")'
    work = hand_in(question_of(cell), Ana=["(a) 4/7; (b) 1-4/7"], Bia=["(a) 4/7; (b) 3/6✓"], Caio=["4/7✓"])
    tw.lesson("ours.ipynb")
    marks = tw.marks(work)
    assert marks_in(marks) == {"Ana": "right", "Bia": "wrong", "Caio": "wrong"}
    assert "(b) 3/6" in detail_of(marks, "Bia")
