import pytest
from hand_ins_for_marks import answer

from tiles_widget.classroom.markbook.gradebook.markbook import Markbook, Student, mark_of
from tiles_widget.hosting.work import Piece


def book_of(*work):
    return Markbook.of("Lesson", [Student(f"S{number}", pieces) for number, pieces in enumerate(work)])


@pytest.mark.parametrize(
    ("piece", "mark"),
    [
        (answer("a", "1/4"), "right"),
        (answer("a", "3/4", "1/4"), "retried"),
        (answer("a", "3/4", "1/2"), "wrong"),
        (answer("a"), "skipped"),
        (Piece("prediction", "a", "a", state={"draft": {"guess": "1/4"}}), "blank"),
        (Piece("prediction", "a", "a", answer("a", "3/4").tries, skipped=True), "skipped"),
        (None, "blank"),
    ],
)
def test_each_mark(piece, mark):
    assert mark_of(piece) == mark


def test_wrong_answers_count_students_on_any_try():
    book = book_of((answer("a", "1/6"),), (answer("a", "3/4", "1/4"),), (answer("a", "3/4", "3/4"),), ())
    assert [(wrong.example.guess, len(wrong.students)) for wrong in book.wrong_answers("a", "en")] == [
        ("3/4", 2),
        ("1/6", 1),
    ]
    assert book.right("a") == 1
    assert book.marks("a") == {"wrong": 2, "retried": 1, "blank": 1}


@pytest.mark.parametrize("orders", [["d", "bd", "abc", "cd"], ["dcba", "abcd", "abcd"], ["cd", "bc", "ab"]])
def test_questions_stand_in_the_order_that_most_did_them(orders):
    book = book_of(*(tuple(answer(question, "1/4") for question in order) for order in orders))
    assert "".join(book.questions) == "abcd"


def test_a_changed_answer_makes_two_columns_with_a_note():
    book = book_of((answer("old", "1/4", wording="Why?"),), (answer("new", "1/4", wording="Why?"),))
    assert list(book.questions.values()) == ["Why?", "Why? (2)"]
    assert [note.key for note in book.changed_questions()] == ["marks.same_wording"]


def test_a_reworded_question_is_noted_unless_somebody_has_both():
    old = answer("old", "1/4", wording="What is the chance of a 3 in C?")
    new = answer("new", "1/4", wording="What is the chance of a 3 in D?")
    assert [note.key for note in book_of((old,), (new,)).changed_questions()] == ["marks.reworded"]
    assert list(book_of((old, new), (new,)).changed_questions()) == []
