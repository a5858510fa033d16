"""The gradebook has what a class does in its room, as it happens."""

import pandas as pd
import pytest
from hand_ins_for_marks import answer, journal
from phones import HOST, Phone, until
from viewing import order, tell

import tiles_widget as tw


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tw.journal("Lesson 1", "Teacher")
    return tw.room(host=HOST, port=0, name="9C")


@pytest.fixture
def phones(room):
    joined = [Phone(room.url).join(name) for name in ("Ana", "Bia")]
    yield joined
    for phone in joined:
        phone.socket.close()


def question(wording="1. How likely?"):
    return tw.predict(0.25, wording, ask_why=True)


def grid(marks):
    marks.show_names, marks.lesson = True, "Lesson 1"
    return {row["name"]: row["marks"] for row in marks.scene["rows"]}


def test_phones_and_hand_ins_meet_in_one_record(room, phones):
    room.ask(question())
    phones[0].answer("1/4")
    marks = tw.marks([journal("bia", answer("q", "1/4"), title="Lesson 2")], name="9C")
    assert marks.totals().equals(room.marks.totals())
    assert marks.totals().fillna(-1).to_dict("index") == {
        "Ana": {"Lesson 1": 1, "Lesson 2": -1},
        "Bia": {"Lesson 1": -1, "Lesson 2": 1},
    }


def test_an_answer_or_a_rename_shows_in_marks_that_are_open(room, phones, tmp_path):
    room.ask(question())
    views = room.marks, tw.marks(name="9C")
    assert [grid(marks) for marks in views] == [{}, {}]
    phones[0].answer("1/4")
    room.rename("Ana", "Ana Lima")
    for marks in views:
        assert tell(marks, type="refresh") is None
        assert [(row["name"], row["marks"]) for row in marks.scene["rows"]] == [("Ana Lima", ["right"])]
        marks.to_csv("marks.csv")
        assert "Ana Lima,'1. How likely?,'1/4" in (tmp_path / "marks.csv").read_text("utf-8")


def test_another_classs_marks_leave_the_room_alone(room, phones):
    room.ask(question())
    other = tw.marks([journal("Zeca", answer("q", "1/4"))], ["Zeca"], name="9D")
    assert phones[0].answer("1/4") is None
    assert (room.students, grid(room.marks)) == (["Ana", "Bia"], {"Ana": ["right"]})
    assert list(other.totals().index) == ["Zeca"]


def test_a_late_answer_says_so_and_the_first_reason_is_kept(room, phones):
    ana, bia = phones
    room.ask(question())
    ana.answer("1/4", "One in four.")
    room.tally()
    order(room, "again")
    ana.answer("1/4", "Still so.")
    room.reveal()
    bia.answer("1/4")
    assert grid(room.marks) == {"Ana": ["right"], "Bia": ["late"]}
    assert room.marks.to_pandas().reason[0] == "One in four. / Still so."
    assert list(room.marks.totals()["Lesson 1"]) == [1, 0]


def test_an_answer_under_the_wrong_name_is_moved(room, phones):
    room.ask(question())
    phones[0].answer("1/4")
    marks = room.marks
    assert tell(marks, type="move", lesson="Lesson 1", student="Ana", question="", to="Bia") is None
    assert grid(marks) == {"Bia": ["right"]}
    tell(marks, type="undo", move=marks.scene["moves"][0]["id"])
    assert grid(marks) == {"Ana": ["right"]}


@pytest.mark.parametrize("lang, last", [("en", "Last"), ("pt-BR", "Última")])
def test_columns_are_in_the_lessons_order_however_they_were_asked(room, phones, lang, last):
    for wording in "10. Ten?", "Why?", "B. Bee?", "2. Two?", "A. Ay?":
        room.ask(question(wording))
        phones[0].answer("1/4")
    marks = tw.marks(name="9C", lang=lang)
    marks.lesson = "Lesson 1"
    assert [column["number"] for column in marks.scene["columns"]] == ["A", "B", "2", "10", last]


def test_a_hand_in_gives_the_order_of_questions_with_no_label(room, phones):
    work = tw.journal("Lesson 1", "Caio")
    first, second = question("First?"), question("Second?")
    first.commit("1/4", "So.")
    second.commit("1/4", "So.")
    code = work.code
    for asked in second, first:
        room.ask(asked)
        for phone in phones:
            phone.answer("1/4")
    assert list(tw.marks(code, name="9C").to_pandas().question[:2]) == ["First?", "Second?"]


def test_forecasts_are_scored_beside_the_marks(room, phones):
    board = tw.play(["Ana", "Bia"], deals=[(4, 2, 3, 6, 1, 5)])  # B leads to yellow
    room.play(board, forecast="yellow")
    phones[0].respond("vote", action="B")
    until(lambda: "yellow" in phones[1].sees()["seat"]["forecast"])
    for phone, percent in zip(phones, (70, 0), strict=True):
        phone.respond("forecast", percent=percent)
    marks = room.marks
    marks.show_names = True
    until(lambda: not tell(marks, type="refresh") and marks.scene["rows"][0]["forecast"])
    assert [(row["name"], row["forecast"]) for row in marks.scene["rows"]] == [("Ana", "91"), ("Bia", "0")]
    marks.to_excel("9C.xlsx")
    assert list(pd.read_excel("9C.xlsx")["Forecasts"][:2]) == [91, 0]
