"""Whose each hand-in is, and which of them counts."""

from fractions import Fraction

import pytest
from hand_ins_for_marks import answer, journal, write_files, write_moodle_zip

import tiles_widget as tw
from tiles_widget.classroom import codes
from tiles_widget.classroom.journals import journal_code
from tiles_widget.classroom.markbook.gradebook import term

RIGHT, WRONG = answer("a", "1/4"), answer("a", "3/4", minute=1)
BOTH = answer("b", "1/2")  # as in a file that was copied to another computer


def guesses(marks):
    rows = marks._lesson().book.rows()
    return {(row.name, row.question): row.guess for row in rows if row.tries}


def code(name, guess, run="00000001"):
    exact = Fraction(1, 4)
    return codes.encode(
        codes.ClassCode("prediction", "abc123", run, 1, guess, exact, True, guess == exact, name)
    )


@pytest.fixture
def marked(tmp_path):
    return lambda files, roster=None: tw.marks(write_files(tmp_path, files), roster)


def test_a_tidy_class_has_no_problem(marked):
    files = {
        "7B/Lesson 2 - joao.json": journal("joao", RIGHT),
        "7B/Lesson 2 - Bia.json": journal("Bia", WRONG),
    }
    marks = marked(files, ["João", "Caio", "Bia"])
    assert guesses(marks) == {("João", "a"): "1/4", ("Bia", "a"): "3/4"}
    assert (marks.missing, marks.problems) == (("Caio",), ())


@pytest.mark.parametrize("names", ["12", "21"])
@pytest.mark.parametrize(
    ("earlier", "later", "counts", "note"),
    [
        ([RIGHT], [RIGHT], {"a": "1/4"}, "counts once"),
        ([RIGHT], [RIGHT, answer("b", "1/2", minute=5)], {"a": "1/4", "b": "1/2"}, "later work counts"),
        ([WRONG], [answer("a", "3/4", "1/4", minute=5)], {"a": "1/4"}, "later work counts"),
        ([RIGHT], [answer("b", "1/2", minute=5)], {"a": "1/4", "b": "1/2"}, "two computers"),
        ([RIGHT], [answer("a", minute=5)], {"a": "1/4"}, "two computers"),
        ([BOTH, RIGHT], [BOTH, WRONG], {"a": "3/4", "b": "1/2"}, "different answers"),
    ],
)
def test_two_hand_ins_from_one_student(marked, names, earlier, later, counts, note):
    marks = marked({f"{names[0]}.json": journal("Ana", *earlier), f"{names[1]}.json": journal("ana", *later)})
    assert {question: guess for (_, question), guess in guesses(marks).items()} == counts
    [problem] = marks.problems
    assert note in problem


def test_work_from_before_a_fresh_start_does_not_count(marked):
    afresh = journal("Ana", answer("b", "1/4", minute=9), fresh_starts=1)
    marks = marked({"1.json": journal("Ana", WRONG), "2.json": afresh})
    assert guesses(marks) == {("Ana", "b"): "1/4"}
    assert "started afresh" in marks.problems[0]


@pytest.mark.parametrize("roster", [None, ["Ana Lima"], ["Ana Lima", "Ana Lima"]])
def test_namesakes_in_different_folders_are_two_students(tmp_path, roster):
    both = [journal("Ana Lima", RIGHT), journal("Ana Lima", WRONG)]
    marks = tw.marks(write_moodle_zip(tmp_path / "class.zip", both), roster)
    assert guesses(marks) == {("Ana Lima", "a"): "1/4", ("Ana Lima (2)", "a"): "3/4"}
    assert "two students" in marks.problems[0]
    marks.match("Ana Lima (2)", "Ana Lima")
    assert guesses(marks) == {("Ana Lima", "a"): "3/4"}


def test_the_same_work_in_two_folders_is_one_student(marked):
    more = journal("Ana", RIGHT, answer("b", "1/4", minute=3))
    marks = marked({"monday/Ana.json": journal("Ana", RIGHT), "tuesday/Ana.json": more})
    assert set(guesses(marks)) == {("Ana", "a"), ("Ana", "b")}


def test_a_roster_can_tell_students_apart_by_an_accent(marked):
    marks = marked({"1.json": journal("José", RIGHT), "2.json": journal("Jose", WRONG)}, ["Jose", "José"])
    assert guesses(marks) == {("José", "a"): "1/4", ("Jose", "a"): "3/4"}


@pytest.mark.parametrize("folder", ["{}", "{}_7_assignsubmission_file"])
@pytest.mark.parametrize("roster", [None, ["Ana Lima", "Ana Reis"]])
def test_a_folder_completes_a_first_name(marked, folder, roster):
    files = {
        f"{folder.format(name)}/Lesson 2 - Ana.json": journal("Ana", piece)
        for name, piece in [("Ana Lima", RIGHT), ("Ana Reis", WRONG)]
    }
    marks = marked(files, roster)
    assert guesses(marks) == {("Ana Lima", "a"): "1/4", ("Ana Reis", "a"): "3/4"}
    assert marks.problems == ()


@pytest.mark.parametrize("folder", ["Bruno Dias", "Bruno Dias_7_assignsubmission_file"])
@pytest.mark.parametrize("roster", [None, ["Ana Lima", "Bruno Dias"]])
def test_a_journal_in_somebody_elses_folder_is_noted_and_spoils_no_mark(marked, folder, roster):
    files = {
        "Ana Lima/Lesson 2 - Ana Lima.json": journal("Ana Lima", RIGHT),
        f"{folder}/Lesson 2 - Ana Lima.json": journal("Ana Lima", WRONG),
    }
    marks = marked(files, roster)
    assert guesses(marks)["Ana Lima", "a"] == "1/4"
    assert len(guesses(marks)) == 2
    assert "by Ana Lima, but came under the name Bruno Dias" in marks.problems[0]


def test_two_who_shared_a_computer_can_share_a_folder(marked):
    folder = "Ana_7_assignsubmission_file"
    marks = marked({f"{folder}/1.json": journal("Ana", RIGHT), f"{folder}/2.json": journal("Bia", WRONG)})
    assert guesses(marks) == {("Ana", "a"): "1/4", ("Bia", "a"): "3/4"}
    assert len(marks.problems) == 1


def test_journals_with_no_name_are_never_mixed():
    marks = tw.marks([journal("", RIGHT), journal("", WRONG)], ["Ana"])
    assert guesses(marks) == {("No name", "a"): "1/4", ("No name (2)", "a"): "3/4"}
    assert ["has no name" in problem for problem in marks.problems] == [True, True]


def test_a_journal_with_no_name_counts_for_its_sender():
    marks = tw.marks({"Ana": journal_code.encode(journal("", RIGHT))})
    assert guesses(marks) == {("Ana", "a"): "1/4"}
    assert "who sent it" in marks.problems[0]


def test_lessons_are_kept_apart():
    marks = tw.marks([journal("Ana", WRONG, title="Lesson 1"), journal("Ana", RIGHT), journal("Bia", RIGHT)])
    assert (marks.lesson, guesses(marks)["Ana", "a"]) == ("Lesson 2", "1/4")
    assert "another lesson, “Lesson 1”" in marks.problems[0]
    marks.lesson = "Lesson 1"
    assert guesses(marks) == {("Ana", "a"): "3/4"}
    with pytest.raises(tw.TilesError, match="Choose from"):
        marks.lesson = "Lesson 9"


def test_prediction_codes_count_and_the_first_guess_stands():
    sent = [code("Ana", Fraction(3, 4)), code("Bia", Fraction(1, 4)), code("Ana", Fraction(1, 4), "00000002")]
    marks = tw.marks("\n".join(sent))
    assert [(row.name, row.guess, row.correct) for row in marks._lesson().book.rows()] == [
        ("Ana", "3/4", False),
        ("Bia", "1/4", True),
    ]
    assert "The first one counts" in marks.problems[0]


def test_a_guessed_name_never_costs_an_answer():
    sent = [f"Olá turma: {code('', Fraction(n, 4), f'0000000{n}')}" for n in (1, 2, 3, 3)]
    assert sorted(guesses(tw.marks("\n".join(sent))).values()) == ["1/2", "1/4", "3/4"]


def test_a_name_that_the_roster_has_twice_is_two_students_in_a_form_too():
    marks = tw.marks([journal("Ana", RIGHT), journal("ana", WRONG), journal("Ana", RIGHT)], ["Ana", "Ana"])
    assert guesses(marks) == {("Ana", "a"): "1/4", ("Ana (2)", "a"): "3/4"}


def test_an_address_does_not_displace_a_name():
    marks = tw.marks({"s123@school.example": journal_code.encode(journal("Ana", RIGHT))})
    assert (guesses(marks), marks.problems) == ({("Ana", "a"): "1/4"}, ())


def test_a_phone_number_does_not_displace_a_name():
    marks = tw.marks(f"[09/03/2026 10:02] +55 11 99999-0000: {journal_code.encode(journal('Ana', RIGHT))}")
    assert guesses(marks) == {("Ana", "a"): "1/4"}


def test_unprintable_names_and_titles_can_be_shown():
    marks = tw.marks(journal("A\0na", RIGHT, title="Quiz\ud800\x02"))
    assert (marks.lesson, guesses(marks)) == ("Quiz", {("Ana", "a"): "1/4"})
    assert "Quiz" in marks._still_bundle()["text/plain"]


def test_a_code_joins_the_column_of_its_question(tmp_path):
    work = tw.journal("Quiz", "Ana", tmp_path)
    tw.predict(4, "Two and two?", ask_why=False).commit(4)
    work.close()
    asking = tw.predict(4, "Two and two?", ask_why=False)
    asking.commit(5)
    marks = tw.marks([work.path, f"Bia: {asking._piece().code}"])
    assert guesses(marks) == {("Ana", "Two and two?"): "4", ("Bia", "Two and two?"): "5"}


def test_what_is_no_hand_in_is_named_and_stops_nothing(marked):
    junk = {
        "photo.png": b"\x89PNG\0\0",
        "note.txt": b"1/2",
        "cut.json": b'{"format": "tiles_widget.journal", ',
    }
    marks = marked({"Ana.json": journal("Ana", RIGHT), **junk})
    assert guesses(marks) == {("Ana", "a"): "1/4"}
    assert [sum(name in problem for problem in marks.problems) for name in junk] == [1, 1, 1]


def test_a_flood_of_questions_is_left_out():
    flood = journal("Bia", *(answer(f"q{number}", "1/4") for number in range(term.MAX_QUESTIONS)))
    marks = tw.marks([flood, journal("Ana", RIGHT)])
    assert guesses(marks) == {("Ana", "a"): "1/4"}
    assert "more than 200 questions" in marks.problems[0]


def test_too_many_students_are_refused():
    with pytest.raises(tw.TilesError, match="At most 1000"):
        tw.marks([journal(f"Student {number}", RIGHT) for number in range(term.MAX_STUDENTS + 1)])
