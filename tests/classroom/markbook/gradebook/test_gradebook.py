"""A class's term: what joins its record, what the teacher decides, and what she takes away."""

import base64
import json
import zipfile
from itertools import permutations

import openpyxl
import pandas as pd
import pytest
from hand_ins_for_marks import answer, chosen, journal, write_files
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_code

ROSTER = ["Ana Lima", "Bruno Dias", "Carla Reis"]
RIGHT, WRONG = "1/4", "3/4"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def work(name, lesson, *guesses, **more):
    """One guess for each of the exercises "1.", "2." and so on."""
    pieces = (
        answer(f"{lesson}-{number}", guess, wording=f"{number}. How likely?", minute=len(name), **more)
        for number, guess in enumerate(guesses, 1)
    )
    return journal(name, *pieces, title=f"Lesson {lesson}")


def named(*arguments, **options):
    marks = tw.marks(*arguments, **options)
    marks.show_names = True
    return marks


def totals(marks):
    return {
        name: [None if each is pd.NA else each for each in row] for name, row in marks.totals().iterrows()
    }


def do(marks, **message):
    assert tell(marks, **message) is None


def decide(marks, kind, student, to, question="", lesson="Lesson 1"):
    do(marks, type=kind, lesson=lesson, student=student, question=question, to=to)


def paste(marks, *journals):
    do(marks, type="add", text="\n".join(map(journal_code.encode, journals)))


def pick(marks, name, action="make"):
    do(marks, type="classes", show=True)
    do(marks, type="class", action=action, name=name)


def downloaded(marks, what):
    replies = []
    marks.send = replies.append
    marks.receive(marks, {"id": "x", "type": "download", "what": what}, [])
    del marks.send
    return base64.b64decode(replies[0]["file"]["content"])


def section(marks, heading):
    [lines] = [each["lines"] for each in marks.scene["detail"]["sections"] if each["heading"] == heading]
    return [" | ".join(filter(None, [line["lead"], line["text"], *line["notes"]])) for line in lines]


FIRST = [work("Ana Lima", 1, RIGHT, RIGHT), work("Bruno Dias", 1, WRONG, RIGHT)]
SECOND = [work("Ana Lima", 2, RIGHT), work("Carla Reis", 2, WRONG)]
TOTALS = {"Ana Lima": [2, 1], "Bruno Dias": [1, None], "Carla Reis": [None, 0]}


@pytest.fixture
def marks():
    return named([*SECOND, *FIRST], ROSTER, name="9C")


def test_what_is_read_stays_in_the_class_and_counts_once():
    tw.marks(FIRST, ROSTER, name="9C")
    tw.marks([*SECOND, *FIRST], name="9c")
    again = tw.marks(name="9C")
    assert (totals(again), list(again.totals()), again.problems) == (TOTALS, ["Lesson 1", "Lesson 2"], ())
    assert tw.marks(name="9D").totals().empty
    assert tw.marks(name="9C", folder="elsewhere").totals().empty


@pytest.mark.parametrize("name", [None, "9C"])
def test_names_are_hidden_each_time_that_the_cell_runs(name):
    for _ in range(2):
        tw.journal("Guide", "Teacher")
        marks = tw.marks(FIRST, ROSTER, name=name)
        for title in None, "Lesson 1":
            do(marks, type="lesson", title=title, student="Student 1")
            assert not [
                each for each in ROSTER if each.split()[0] in json.dumps([marks.scene, marks._still()])
            ]
        marks.show_names = True
        decide(marks, "comment", "Ana Lima", "Well done, Ana.")


def test_a_score_opens_its_lesson_and_its_student(marks):
    assert [row["texts"] for row in marks.scene["rows"]] == [["2/2", "1/1"], ["1/2", ""], ["", "0/1"]]
    do(marks, type="lesson", title="Lesson 1", student="Bruno Dias")
    assert (marks.lesson, marks.missing) == ("Lesson 1", ("Carla Reis",))
    assert section(marks, "Answers") == ["1. | How likely? | 3/4", "2. | How likely? | 1/4"]


def test_a_prediction_is_shown_and_costs_no_mark_unless_she_counts_it():
    def did(name, prediction):
        return journal(
            name, answer("a", prediction, wording="A. Guess."), answer("b", RIGHT, wording="1. So?")
        )

    marks = named([did("Ana", RIGHT), did("Bia", WRONG)], name="9C")
    marks.lesson = "Lesson 2"
    assert [row["marks"] for row in marks.scene["rows"]] == [["right", "right"], ["wrong", "right"]]
    assert totals(marks) == {"Ana": [1], "Bia": [1]}
    do(marks, type="counts", question="a", counts=True)
    assert totals(tw.marks(name="9C")) == {"Ana": [2], "Bia": [1]}


def test_a_held_question_of_her_own_is_a_prediction():
    done = tw.journal("Lesson 1", name="Ana")
    tw.predict(720, "Guess?", ask_why=False, hold=True).commit("720")
    tw.predict(6, "Work it out.", ask_why=False).commit("6")
    assert totals(tw.marks(done.code)) == {"Ana": [1]}


def test_who_falls_behind_and_which_slips_last():
    lessons = [
        work(name, lesson, guess, slip="complement")
        for lesson in (1, 2)
        for name, guess in [("Ana", RIGHT), ("Bia", WRONG), ("Caio", WRONG if lesson == 1 else RIGHT)]
    ]
    marks = named(lessons, name="9C")
    assert section(marks, "Falling behind") == ["Bia | has 0 of 2 right in the latest lessons."]
    [slip] = section(marks, "Misconceptions that persist")
    assert slip.endswith(
        "Lesson 1, question 1: 2 students | Lesson 2, question 1: 1 student | In more than one lesson: Bia"
    )


def test_her_mark_and_comment_outlast_a_rename_and_can_be_taken_back(marks):
    decide(marks, "mark", "Bruno Dias", "right", "1-1")
    decide(marks, "comment", "Bruno Dias", "Good reasoning.")
    decide(marks, "rename", "Bruno Dias", "Bruno D. Souza")
    again = named(FIRST, ROSTER, name="9C")
    do(again, type="lesson", title="Lesson 1", student="Bruno D. Souza")
    assert (totals(again)["Bruno D. Souza"], again.scene["detail"]["comment"]) == (
        [2, None],
        "Good reasoning.",
    )
    decide(again, "mark", "Bruno D. Souza", "", "1-1")
    assert totals(marks)["Bruno D. Souza"] == [1, None]
    long = {"lesson": None, "student": "Ana Lima", "question": "", "to": "x" * 2001}
    assert "at most 2" in tell(marks, type="comment", **long)


@pytest.mark.parametrize(
    ("question", "to", "expected"),
    [("", "Carla Reis", [2, None, 1]), ("1-2", "Carla Reis", [2, 0, 1]), ("", "", [2, None, None])],
)
def test_work_is_moved_or_removed_for_good_until_she_undoes_it(marks, question, to, expected):
    for _ in range(2):
        decide(marks, "move", "Bruno Dias", to, question)
    again = named(FIRST, name="9C")
    assert [row[0] for row in totals(again).values()] == expected
    again.lesson = "Lesson 1"
    [move] = again.scene["moves"]
    do(again, type="undo", move=move["id"])
    assert totals(again) == TOTALS


def test_a_match_is_made_once_for_the_whole_term():
    tw.marks([work("Bruninho", 1, RIGHT)], ROSTER, name="9C").match("Bruninho", "Bruno Dias")
    later = tw.marks([work("bruninho", 2, RIGHT)], name="9C")
    assert (totals(later)["Bruno Dias"], list(later.totals().index), later.problems) == ([1, 1], ROSTER, ())


def test_a_name_that_two_students_share_is_asked_about_again():
    tw.marks([work("Ana", 1, RIGHT)], ["Ana Lima", "Ana Reis"], name="9C").match("Ana", "Ana Lima")
    later = tw.marks([work("Ana", 2, RIGHT)], name="9C")
    assert totals(later) == {"Ana Lima": [1, None], "Ana Reis": [None, None], "Ana": [None, 1]}
    later.match("Ana", "Ana Reis")
    assert totals(later) == {"Ana Lima": [1, None], "Ana Reis": [None, 1]}
    later.match("Ana", None)
    assert totals(later)["Ana Lima"] == [1, None]


@pytest.mark.parametrize("roster", [None, ["Ana Lima"], ["Lima, Ana"]])
def test_a_surname_may_come_first(roster):
    marks = tw.marks([work("Lima, Ana", 1, RIGHT), work("Ana Lima", 2, RIGHT)], roster, name="9C")
    assert (totals(marks), marks.problems) == ({"Ana Lima": [1, 1]}, ())


@pytest.mark.parametrize("name", [None, "9C"])
def test_a_misspelt_name_is_mended_with_no_class_list(name):
    marks = named([work("Burno", 1, RIGHT), work("Burno", 2, WRONG)], name=name)
    decide(marks, "rename", "Burno", "Bruno")
    assert totals(marks) == {"Bruno": [1, 0]}
    marks.match("Burno", "Bruno Dias")
    assert totals(marks) == {"Bruno Dias": [1, 0]}


@pytest.mark.parametrize("together", [True, False])
def test_two_anas_stay_two_in_the_record(together):
    files = {"limaana_11_901_Lesson 1 - Ana.json": RIGHT, "reisana_12_902_Lesson 1 - Ana.json": WRONG}
    for batch in [files] if together else [{name: guess} for name, guess in files.items()]:
        with zipfile.ZipFile("class.zip", "w") as archive:
            for name, guess in batch.items():
                archive.writestr(name, journal_code.encode(work("Ana", 1, guess)))
        tw.marks("class.zip", name="9C")
    assert totals(tw.marks(name="9C")) == {"Ana": [1], "Ana (2)": [0]}


@pytest.mark.parametrize(
    "lessons", list(permutations([["lima"], ["reis"], ["lima", "reis"], ["reis", "lima"]], 3))
)
def test_two_anas_each_keep_one_row_through_the_term(tmp_path, lessons):
    senders = {"lima": ("limaana_11", RIGHT), "reis": ("reisana_12", WRONG)}
    for lesson, handed in enumerate(lessons, 1):
        for sender, guess in map(senders.get, handed):
            file = f"{sender}_90{lesson}_Lesson {lesson} - Ana.json"
            marks = tw.marks(write_files(tmp_path, {file: work("Ana", lesson, guess)}) / file, name="9C")
    assert sorted(sorted(set(row) - {None}) for row in totals(marks).values()) == [[0], [1]]


def test_long_names_are_told_apart():
    names = ["Maria Eduarda Silva", "Maria Eduarda Souza", "Maria Elisa Souza"]
    rows = named([work(name, 1, RIGHT) for name in names]).scene["rows"]
    assert [row["short"] for row in rows] == ["Maria E. Silva", *names[1:]]


def test_pasted_work_and_matches_outlast_a_change_of_source_and_can_be_put_aside(tmp_path):
    write_files(tmp_path, {"one/a.json": FIRST[0], "two/c.json": work("Carla Reis", 1, WRONG, WRONG)})
    tw.journal("Guide", "Teacher")
    marks = tw.marks("one", ROSTER)
    paste(marks, work("Bruninho", 1, RIGHT, WRONG))
    marks.match("Bruninho", "Bruno Dias")
    tw.journal("Guide", "Teacher")
    marks = tw.marks("two", ROSTER)
    assert (marks.missing, marks.scene["cameBack"]) == (("Ana Lima",), True)
    for _ in range(2):
        do(marks, type="earlier", action="aside", key="")
    assert marks.missing == ("Ana Lima", "Bruno Dias")
    do(marks, type="earlier", action="back", key=marks.scene["inbox"]["aside"][0]["key"])
    assert marks.missing == ("Ana Lima",)


def test_each_class_is_chosen_by_clicking_and_gets_its_own_pastes():
    for name, handed in ("9C", FIRST[0]), ("9D", FIRST[1]):
        tw.journal("Guide", "Teacher")
        marks = tw.marks()
        assert (marks.scene["rows"], bool(marks.scene["classes"])) == ([], name == "9D")
        paste(marks, handed)
        pick(marks, name)
        assert marks.scene["offer"]["question"] == f"Is the work below from {name}?"
        for _ in range(2):
            do(marks, type="put")
    marks.show_names = True
    pick(marks, "9C", "choose")
    paste(marks, SECOND[0])
    assert (marks.show_names, totals(marks)) == (False, {"Ana Lima": [2, 1]})
    assert totals(tw.marks(name="9D")) == {"Bruno Dias": [1]}


def test_a_new_class_takes_the_cells_roster_and_no_other_class_does(marks):
    for name, expected in ("9C", ROSTER), ("9D", ["Zeca"]):
        listed = tw.marks(roster=["Zeca"])
        pick(listed, name)
        assert list(listed.totals().index) == expected


def test_work_that_went_into_the_wrong_class_is_taken_back(marks):
    paste(marks, work("Zeca", 3, RIGHT))
    marks.lesson = "Lesson 3"
    do(marks, type="take_back")
    assert (totals(marks), marks.scene["lesson"]) == (TOTALS, None)
    unfiled = tw.marks(roster=["Zeca"])
    paste(unfiled, work("Zeca", 3, RIGHT))
    pick(unfiled, "9C", "choose")
    do(unfiled, type="put")
    do(unfiled, type="take_back")
    assert (totals(marks), totals(unfiled)) == (TOTALS, {"Zeca": [1]})


@pytest.mark.parametrize("name", [None, "9C"])
def test_a_form_joins_only_once_she_has_checked_it(name):
    marks = named(name=name)
    form = f"Name,Code\nAna Lima,{journal_code.encode(FIRST[0])}\n".encode()
    do(marks, type="files", files=[chosen("form.csv", form)])
    assert marks.totals().empty
    if not name:
        pick(marks, "9C")
        assert "not counted yet" in tell(marks, type="put")
    do(marks, type="preview", key=marks.scene["inbox"]["preview"]["key"], action="use", value="", on=True)
    do(marks, type="put")
    assert totals(tw.marks(name="9C")) == {"Ana Lima": [2]}


def test_a_deleted_class_leaves_every_view_of_it(marks):
    other = tw.marks()
    pick(other, "9C", "delete")
    do(marks, type="refresh")
    assert (marks.scene["className"], marks.scene["rows"]) == ("", [])


def test_a_class_goes_to_a_new_laptop_with_its_marks(marks):
    decide(marks, "mark", "Carla Reis", "right", "2-1", "Lesson 2")
    do(marks, type="classes", show=True)
    file = marks.activity.handle({"type": "class", "action": "save", "name": "9C"}, "en")
    new = tw.marks(folder="laptop")
    do(new, type="classes", show=True)
    do(new, type="class", action="open", name="", to=file["content"])
    assert totals(tw.marks(name="9C", folder="laptop")) == TOTALS | {"Carla Reis": [None, 1]}


@pytest.mark.parametrize("typed", ["1/4", "720", "0,2857", "=1+1", "+1", "@A1", "#N/A", "007", "'a"])
def test_the_workbook_has_text_as_it_was_typed(typed):
    piece = answer("q", typed, reason=typed, wording="=Why?")
    marks = tw.marks([journal("=Ana", piece, title="=Quiz 1/2")], name="9C")
    decide(marks, "comment", "=Ana", typed, lesson="=Quiz 1/2")
    marks.to_excel("9C.xlsx")
    book = openpyxl.load_workbook("9C.xlsx")
    name, _right, _out_of, comment, guess, _mark, reason = book["=Quiz 1 2"][2]
    assert [cell.value for cell in (name, comment, guess, reason)] == ["=Ana", typed, typed, typed]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_the_button_and_the_call_give_the_same_totals(marks, tmp_path):
    marks.to_excel("9C.xlsx")
    (tmp_path / "button.xlsx").write_bytes(downloaded(marks, "excel"))
    for file in "9C.xlsx", "button.xlsx":
        book = openpyxl.load_workbook(file)
        assert book.sheetnames == ["Totals", "Lesson 1", "Lesson 2"]
        assert [row[:6] for row in book["Totals"].values][:4] == [
            ("Student", "Lesson 1", "Lesson 2", "Total", "Out of", "Per cent"),
            ("Ana Lima", 2, 1, 3, 3, 100),
            ("Bruno Dias", 1, None, 1, 3, 33.3),
            ("Carla Reis", None, 0, 0, 3, 0),
        ]


def test_a_workbook_replaces_only_its_own_unedited_self(marks, tmp_path):
    marks.to_excel("9C.xlsx")
    paste(marks, work("Bruno Dias", 2, RIGHT))
    marks.to_excel("9C.xlsx", lang="pt-BR")
    edited = openpyxl.load_workbook("9C.xlsx")
    assert edited.worksheets[0]["C3"].value == 1
    edited.worksheets[0]["C3"] = 5
    edited.save("edited.xlsx")
    write_files(tmp_path, {"photo.xlsx": b"\x89PNG"})
    for writer, file in (
        (marks, "edited.xlsx"),
        (marks, "photo.xlsx"),
        (tw.marks(FIRST, name="9D"), "9C.xlsx"),
    ):
        before = (tmp_path / file).read_bytes()
        with pytest.raises(tw.TilesError, match="left as it is"):
            writer.to_excel(file)
        assert (tmp_path / file).read_bytes() == before


def test_each_student_has_a_page_with_only_her_own_work(marks):
    paste(marks, work("Carla Reis", 1, WRONG, reason="<b>mine</b>"))
    decide(marks, "comment", "Carla Reis", "See me.", lesson=None)
    _head, ana, _bruno, carla = downloaded(marks, "pages").decode().split("<section")
    assert "See me." in carla and "&lt;b&gt;mine" in carla and "Ana" not in carla
    assert "3 of 3 right" in ana and "See me." not in ana
    do(marks, type="choose", kind="student", which="Carla Reis")
    assert downloaded(marks, "page").decode().split("<section")[1:] == [carla]
    decide(marks, "comment", "Carla Reis", "Count again.")
    marks.lesson = "Lesson 1"
    one_lesson = downloaded(marks, "page").decode()
    assert "Count again." in one_lesson and "Lesson 2" not in one_lesson
