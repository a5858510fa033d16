"""The pool and the marks agree on whose each hand-in is."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hand_ins_for_marks import answer, journal, write_files

import tiles_widget as tw
from tiles_widget.classroom.codes import ClassCode, encode
from tiles_widget.classroom.journals import journal_code

RIGHT, WRONG = answer("a", "1/4"), answer("a", "3/4", minute=1)


def marked(source, roster=None):
    rows = tw.marks(source, roster)._lesson().book.rows()
    return sorted((row.name, row.guess) for row in rows if row.tries)


def pooled(source):
    return sorted((student.name, student.answer) for student in tw.pool(source).students)


def class_code(name, guess, run):
    return encode(ClassCode("prediction", "abc123", run * 8, 1, Fraction(guess), Fraction(1, 4), name=name))


@pytest.mark.parametrize("roster", [None, ["Thúy", "Thùy"], ["Thúy"]])
def test_names_with_different_accents_are_two_students(roster):
    journals = [journal("Thùy", RIGHT), journal("Thúy", answer("a", "1/4", minute=2))]
    codes = [class_code("Thùy", "1/4", "1"), class_code("Thúy", "1/4", "2")]
    for source in journals, codes:
        assert marked(source, roster) == pooled(source) == [("Thùy", "1/4"), ("Thúy", "1/4")]
    assert pooled("Thùy: 1/4\nThúy: 1/2") == [("Thùy", "1/4"), ("Thúy", "1/2")]


@pytest.mark.parametrize(("name", "roster"), [("Thùy", ["Thúy"]), ("Thuy", ["Thúy", "Thùy"])])
def test_a_place_on_the_roster_is_not_guessed_by_dropping_accents(name, roster):
    assert tw.marks([journal(name, RIGHT)], roster).missing == tuple(roster)


def test_an_accent_that_was_left_out_makes_no_second_student():
    codes = [class_code("João", "3/4", "1"), class_code("joao", "1/4", "2")]
    assert marked(codes) == marked(codes, ["João"]) == pooled(codes) == [("João", "3/4")]


@pytest.mark.parametrize("folder", ["", "7B/"])
def test_different_answers_are_never_merged_by_name_alone(tmp_path, folder):
    questions = {"a": "a", "b": "b"}  # that both left one question blank does not make them one
    files = {
        f"{folder}{start}_Lesson 2 - Ana.json": replace(journal("Ana", piece), questions=questions)
        for start, piece in [("limaana_11_901", RIGHT), ("reisana_12_902", WRONG)]
    }
    source = write_files(tmp_path, files)
    assert marked(source) == [("Ana", "1/4"), ("Ana (2)", "3/4")]
    assert pooled(source) == [("Ana", "1/4"), ("Ana", "3/4")]
    assert "two students" in tw.marks(source).problems[0]
    assert "may be the same student" in tw.pool(source).scene["doubts"][0]


def test_one_name_from_two_senders_is_two_students():
    sent = {"Ana Lima": journal("Me", RIGHT), "Bia Reis": journal("Me", answer("a", "1/4", minute=2))}
    assert len(marked(sent)) == len(pooled(sent)) == 2


def test_journals_with_no_name_stay_apart_though_both_begin_with_a_blank():
    both = [replace(journal("", piece), questions={"first": "First?"}) for piece in (RIGHT, WRONG)]
    assert marked(both) == [("No name", "1/4"), ("No name (2)", "3/4")]


def test_in_a_students_own_folder_the_later_answer_counts(tmp_path):
    folder = "Ana_7_assignsubmission_file"
    files = {f"{folder}/1.json": journal("Ana", WRONG), f"{folder}/2.json": journal("Ana", RIGHT)}
    assert marked(write_files(tmp_path, files)) == [("Ana", "3/4")]


@pytest.mark.parametrize("message", ["[09/03/2026 10:02] Bruno: hello\n{}", "[09/03/2026 10:02] Bruno: {}"])
@pytest.mark.parametrize("roster", [None, ["Bruno", "Carla"], ["Bruno", "Carla Reis"]])
def test_a_code_with_carlas_name_in_it_is_carlas(message, roster):
    journals = journal_code.encode(journal("Bruno", RIGHT)), journal_code.encode(journal("Carla", WRONG))
    for brunos, carlas in journals, (class_code("Bruno", "1/4", "1"), class_code("Carla", "3/4", "2")):
        chat = f"{brunos}\n{message.format(carlas)}"
        assert marked(chat, roster) == pooled(chat) == [("Bruno", "1/4"), ("Carla", "3/4")]


def test_a_nickname_counts_for_its_sender_only_in_the_senders_own_message():
    code = journal_code.encode(journal("Bia", RIGHT))
    assert marked(f"[09/03/2026 10:02] Beatriz: {code}", ["Beatriz"]) == [("Beatriz", "1/4")]
    assert marked(f"[09/03/2026 10:02] Bruno: hello\n{code}", ["Bruno", "Beatriz"]) == [("Bia", "1/4")]


def test_a_guessed_name_that_came_first_does_not_displace_a_sure_one():
    chat = f"10:32,Ana,{class_code('', '3/4', '1')}\n{class_code('Ana', '1/4', '2')}"
    assert (
        [guess for _, guess in pooled(chat)] == sorted(guess for _, guess in marked(chat)) == ["1/4", "3/4"]
    )


def test_the_pool_has_the_first_try_and_the_marks_the_last():
    before, afresh = (
        journal("Ana", WRONG),
        journal("Ana", answer("a", "1/6", "1/4", minute=9), fresh_starts=1),
    )
    assert (pooled([afresh]), marked([afresh])) == ([("Ana", "1/6")], [("Ana", "1/4")])
    assert (pooled([afresh, before]), marked([afresh, before])) == ([("Ana", "3/4")], [("Ana", "1/4")])


def test_a_code_does_not_undo_a_skip():
    skipped = replace(answer("abc123"), question="Q")
    assert tw.marks([journal("Ana", skipped), class_code("Ana", "1/4", "1")]).scene["rows"][0]["marks"] == [
        "skipped"
    ]
