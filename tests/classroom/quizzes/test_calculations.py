"""A student answers with the calculation."""

import random
import time
from fractions import Fraction
from math import perm

import pytest
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.markbook.tally import grouped
from tiles_widget.classroom.quizzes.guesses import readings
from tiles_widget.support.errors import TilesError

SOME_SIX = Fraction(671, 1296)
WORKED = {
    Fraction(2, 7): ["4/7*3/6", "4/7 × 3/6", "4/7x3/6", "(4/7)(3/6)", "4 / 7 · 3 / 6", "P(A) = 4/7 × 3/6."],
    SOME_SIX: ["1-(5/6)^4", "1 − (5/6)⁴", "1-(5/6)**4", "1-5^4/6^4", "1-[5/6]^4", "1 - 625/6^4"],
    Fraction(720): ["6!", "(3+3)!", "6*5*4*3*2*1", "6! = 6 × 5!", "6! ways", "P(6,6)"],
    Fraction(2598960): ["C(52,5)", "c(52; 5)", "52C5", "⁵²C₅", "C52,5", "nCr(52, 5)", "52!/(5!47!)"],
    Fraction(20): ["5P2", "P(5,2)", "A(5,2)", "5!/3!", "30-18+8", "50-50+20", "2 1/2 x 8"],
    Fraction(3, 20): ["0,3*0,5", "0.3 × 0.5", "30% x 50%", "3e-1*.5", "0,3 * 1/2"],
    Fraction(3, 2): ["1/2 ÷ 1/3", "1/2 / 1/3", "(1/2)/(1/3)", "3*2^-1", "-1/2+2", "0.(3)*4.5"],
    Fraction(33, 16660): ["4 × C(13, 5) ÷ C(52, 5)", "4*13C5/52C5", "4C(13,5)/C(52,5)"],
    Fraction(625, 3888): ["5C2(1/6)^2(5/6)^3", "10(1/6)²(5/6)³", "C(5,2) × (1/6)² × (5/6)³"],
    1 - Fraction(perm(365, 23), 365**23): ["1-365!/(342!*365^23)", "1 - 365P23/365^23"],
    Fraction(25, 36): ["5/6^2 = 25/36", "(5/6)^2 = 25/36"],
}


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
@pytest.mark.parametrize(("typed", "value"), [(t, value) for value, each in WORKED.items() for t in each])
def test_it_is_worked_out_exactly(typed, value, lang):
    assert readings(typed, lang, probability=value < 1)[0].value == value


def random_calculation(chance, depth):
    """A text and its value, with brackets round every step."""
    if not depth:
        number = chance.randint(1, 12)
        return str(number), Fraction(number)
    (left, a), (right, b) = (random_calculation(chance, chance.randrange(depth)) for _ in "ab")
    steps = {"+": a + b, " − ": a - b, "×": a * b, "*": a * b} | ({"/": a / b, " ÷ ": a / b} if b else {})
    sign = chance.choice(list(steps))
    return f"({left}{sign}{right})", steps[sign]


def test_random_calculations_agree_with_fractions():
    chance = random.Random(1)
    for _ in range(500):
        typed, value = random_calculation(chance, 4)
        assert len(typed) > 80 or readings(typed, "en", False)[0].value == value, typed


@pytest.mark.parametrize(
    ("cause", "typed"),
    [
        *(("two ways", each) for each in ["1/2/3", "1-5/6^4", "6!/2!4!", "1/2(1/3)", "2^3^2", "8 ÷ 4 ÷ 2"]),
        *(("too long", each) for each in ["9^99999999", "(9^999)^999", "99999!", "(9!)!", "720!", "0.1^500"]),
        *(("too long", each) for each in ["C(99999999,5000)", "1000!*" * 13 + "1", "1-(996/997)^900"]),
        *(("cannot be read", each) for each in ["4/7 3/6", "(5/6)4", "1/(1-1)", "0^-1", "2^0.5", "2.5!"]),
        *(
            ("cannot be read", each)
            for each in ["C(2,5)", "6!!", "(1+2", "1+2)", "3*", "10-15", "2024-10-05"]
        ),
        *(("cannot be read", each) for each in ["(" * 80, "print(1)", "(1/2).3", "2*x", "(1/6)²5", "4!0.5"]),
    ],
)
def test_what_is_unclear_or_huge_is_asked_again_at_once_and_for_free(cause, typed):
    asking, start = tw.predict(30, "How many?", ask_why=False), time.process_time()
    assert cause in tell(asking, type="commit", guess=typed, reason="")
    assert time.process_time() - start < 0.5
    assert asking.guess is None


def test_no_text_is_anything_but_read_or_refused():
    chance, read = random.Random(2), 0
    for _ in range(5000):
        typed = "".join(chance.choices("0123456789012345+-*/^!(),.% cpx÷²e=", k=chance.randint(1, 9)))
        try:
            read += bool(readings(typed, "en", False))
        except TilesError:
            continue
    assert read > 500


@pytest.mark.parametrize(
    ("typed", "lang", "shown", "correct"),
    [
        ("1-(5/6)^4", "en", "1-(5/6)^4 = 671/1296", True),
        ("1-0,482", "pt-BR", "1-0,482 = 0,518", True),
        ("4*1/6", "en", "4*1/6 = 2/3", False),
        ("1-(364/365)^253", "en", "1-(364/365)^253 ≈ 0.5005", False),
        ("0.518", "en", "0.518", True),
    ],
)
def test_the_student_sees_what_it_came_to(typed, lang, shown, correct):
    asking = tw.predict(SOME_SIX, "What is the chance?", ask_why=False, lang=lang)
    asking.commit(typed)
    assert asking.scene["result"]["lines"][0].endswith(f": {shown}")
    assert asking.correct is correct
    asking.activity.restore(asking.activity.piece("id", lang))
    assert isinstance(asking.guess, Fraction)


@pytest.mark.parametrize(
    ("answer", "wording", "echo"),
    [
        ("2/7", "Work out 4/7 × 3/6.", "3/6*4/7"),
        ("2/7", r"Work out $\frac{4}{7} \times \frac{3}{6}$.", "4/7*3/6"),
        ("2/7", "(a) 4/7 × 3/6 (simplify it)", "4/7*3/6"),
        (720, "What is 6!?", "6!"),
        (10, "Find C(5, 2).", "5C2"),
        (10, r"Find $\binom{5}{2}$.", "5C2"),
        ("0.15", "Quanto é 0,3 × 0,5?", "0,3*0,5"),
    ],
)
def test_a_question_that_is_a_calculation_wants_its_result(answer, wording, echo):
    asking = tw.predict(answer, wording, ask_why=False)
    assert "Work it out" in tell(asking, type="commit", guess=echo, reason="")
    asking.commit(answer)
    assert asking.correct


def test_a_whole_result_is_marked_as_that_number_would_be():
    quiz = tw.predict("150%", "By what percentage did it grow?").quiz
    assert quiz.mark("150", "en").correct and quiz.mark("45/30*100", "en").correct


@pytest.mark.parametrize("shows_marks", [False, True])
def test_one_value_is_one_group(shows_marks):
    quiz = tw.predict("2/7", "What is the chance?").quiz
    tries = [quiz.mark(each, "en") for each in ("4/7*3/6", "2/7", "4C2/7C2", "0.286", "(4/7)^2", "16/49")]
    for known in quiz, None:
        groups = grouped(tries, known, "en", shows_marks=shows_marks)
        assert [(str(each.value), len(each.tries)) for each in groups] == [("2/7", 4), ("16/49", 2)]
