"""What is typed is read in the sense that was meant, or else asked again."""

from fractions import Fraction

import pytest

import tiles_widget as tw
from tiles_widget.classroom.quizzes import kept_quiz
from tiles_widget.classroom.quizzes.quiz_checks import checked_quiz

HALVES = [
    *("50/50", "50 / 50", "50-50", "50 - 50", "50:50", "50 50", "50%/50%", "It's 50/50.", "50/50 chance"),
    *("fifty-fifty", "Fifty fifty", "half and half", "meio a meio", "50 a 50", "50/50 = 0.5", "50/100"),
]


def outcome(answer, wording, typed, lang="en", **options):
    """The same on a phone as in the notebook."""
    quiz = checked_quiz(answer, wording, lang, **options)
    outcomes = set()
    for marker in quiz, kept_quiz.from_document(kept_quiz.to_document(quiz)):
        try:
            outcomes.add("right" if marker.mark(typed, lang).correct else "wrong")
        except tw.TilesError:
            outcomes.add("asked")
    [only] = outcomes
    return only


@pytest.mark.parametrize("typed", HALVES)
def test_even_odds_are_a_half_whatever_the_answer(typed):
    marks = [outcome(answer, "What is the chance?", typed) for answer in (0.5, "50/50", 1, 0.25)]
    assert marks == ["right", "right", "wrong", "wrong"]


@pytest.mark.parametrize("typed", ["60/40", "40/60", "25/75", "3 to 1", "1:1", "42", "7/6"])
def test_being_asked_again_does_not_depend_on_the_answer(typed):
    answers = (0, 0.25, 0.4, 0.42, 0.6, 0.75, Fraction(2, 3), 1)
    assert {outcome(answer, "Qual é a chance?", typed, "pt-BR") for answer in answers} == {"asked"}


@pytest.mark.parametrize("wording", ["Heads?", "What is the chance?", None])
@pytest.mark.parametrize(
    "answer", [0.42, "42%", "21/50", Fraction(21, 50), tw.p(tw.bag(red=21, blue=29).draw() == "red")]
)
def test_a_percentage_with_no_sign_is_asked_again(answer, wording):
    assert [outcome(answer, wording, typed) for typed in ("42", "43", "42%")] == ["asked", "asked", "right"]


@pytest.mark.parametrize(
    ("answer", "wording", "typed", "expected"),
    [
        (1, "How many are left?", "50/50", "asked"),
        (720, "How many are there?", "50/50", "asked"),
        (1, "All 50 marbles are red. What is the chance of red?", "50/50", "asked"),
        (1, "What is the chance?", "1/1", "right"),
        (Fraction(2, 3), "What is the chance?", "40/60 = 2/3", "right"),
        (1.5, "What is the mean?", "60/40", "right"),
        (0.5, "The chance is 1/4. How many hits do you expect in two tries?", "2", "wrong"),
        (tw.mean(tw.die(2).draw() - 1), "Well?", "2", "wrong"),
        (53, "What percentage won?", "53%", "right"),
        (53, "What percentage won?", "54%", "wrong"),
        (53, "How many won?", "53%", "wrong"),
        ("0.5%", "What percentage won?", "0.5", "right"),
        ("150%", "By how much did it grow?", "150", "right"),
        (3333, "How many?", "3,333", "right"),
        (3.333, "How many?", "3,333", "right"),
    ],
)
def test_the_wording_tells_the_sense(answer, wording, typed, expected):
    assert outcome(answer, wording, typed) == expected


def test_the_teachers_feedback_is_given_even_above_one():
    assert outcome(0.5, "What is the chance?", "7/6", feedback={"7/6": "You added."}) == "wrong"


def test_even_odds_in_a_pool():
    assert tw.pool("Ana: 50/50\nBia: fifty-fifty").frequency == Fraction(1, 2)
    choosing = tw.predict(0.5, "Heads?", choices=[0.5, 1])
    assert [student.correct for student in tw.pool("Ana: 50/50", choosing).students] == [True]
