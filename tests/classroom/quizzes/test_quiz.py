from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.quizzes.quiz_checks import checked_quiz


def quiz(answer, lang="en", **options):
    return checked_quiz(answer, "Well?", lang, **options)


@pytest.mark.parametrize(
    ("answer", "options", "right", "wrong"),
    [
        ("São Paulo", {}, ["sao paulo", " SÃO  PAULO. ", "SaoPaulo", "ｓａｏ paulo"], ["Paulo", "São Paula"]),
        ("A ≠ B", {}, ["a≠b"], ["A = B"]),
        ("Bayes' rule.", {}, ["bayes’ rule"], ["rule"]),
        (True, {}, ["yes", "Sim.", "TRUE", "verdadeiro", "yes!"], ["no", "nao", "Não", "False"]),
        (np.False_, {}, ["no", "não"], ["yes"]),
        ("no", {}, ["Não", "false"], ["sim"]),
        ("sim", {"choices": ["sim", "não"]}, ["sim", "yes", "True"], ["nao", "no"]),
        (False, {"choices": ["Yes", "No", "It depends"]}, ["no"], ["it depends", "sim"]),
        ("Aa", {"choices": ["AA", "Aa", "aa"]}, ["Aa"], ["AA", "aa"]),
        (0.5, {"choices": [r"$\frac{1}{2}$", 1 / 3, "None"]}, ["1/2", "50%"], ["1/3", "0.33", "none"]),
        (Fraction(1, 3), {"choices": ["33%", "50%"]}, ["33%"], ["50%"]),
        (1, {"choices": [True, 1, 0]}, ["1"], ["yes", "0"]),
        ("25%", {}, ["1/4", "0.25"], ["0.25%"]),
        (0.3, {"within": 0.05}, ["0.25", "35%", "1/3"], ["0.249", "0.36"]),
        (Fraction(1, 3), {"within": 0}, ["2/6"], ["0.333"]),
        (100, {"within": 10}, ["90", "110"], ["89", "111"]),
    ],
)
def test_marking(answer, options, right, wrong):
    asked = quiz(answer, **options)
    assert [typed for typed in right + wrong if asked.mark(typed, "en").correct] == right
    assert len({asked.mark(typed, "en").guess for typed in right}) == 1 or "within" in options


@pytest.mark.parametrize(
    ("answer", "typed", "lang", "guess", "correct"),
    [
        (Fraction(10, 3), "3.333", "pt-BR", "3333/1000", True),
        (Fraction(10, 3), "3,333", "en", "3333/1000", True),
        (3333, "3.333", "pt-BR", "3333", True),
        (720, "1.440", "pt-BR", "1440", False),
    ],
)
def test_a_number_that_reads_two_ways_is_right_if_either_is(answer, typed, lang, guess, correct):
    given = quiz(answer).mark(typed, lang)
    assert (given.guess, given.correct) == (guess, correct)


def test_the_teachers_sentence_comes_before_the_built_in_one():
    chance = tw.position(seen={"B": 2, "E": 6}).belief().p(tw.tile("C") == 3)
    asked = quiz(chance, feedback={"1/6": r"Not $\frac{1}{6}$."})
    own, built_in = asked.mark("17%", "en"), asked.mark("3/4", "en")
    assert (own.slip, own.feedback) == ("feedback", "Not 1/6.")
    assert asked.feedback_on(own, "en") == r"Not $\frac{1}{6}$."
    assert built_in.slip == "complement" and "does not happen" in built_in.feedback
    assert "não acontecer" in asked.feedback_on(built_in, "pt-BR")
    assert (asked.mark("0.9", "en").slip, asked.mark("0.9", "en").feedback) == (None, "")


def test_a_rounded_choice_has_its_misconception_named():
    chance = tw.position(seen={"B": 2, "E": 6}).belief().p(tw.tile("C") == 3)
    asked = quiz(chance, choices=["17%", "25%", 0.3])
    assert [asked.mark(typed, "en").slip for typed in ("17%", "0.3")] == ["ignored_evidence", None]


@pytest.mark.parametrize(
    ("answer", "options", "typed"),
    [
        ("mean", {"feedback": {"Média": "Why."}}, "media."),
        (True, {"feedback": {"no": "Why."}}, "não"),
        ("yes", {"choices": ["yes", "no"], "feedback": {False: "Why."}}, "no"),
        (30, {"within": 2, "feedback": {36: "Why.", 38: "Other."}}, "36.5"),
    ],
)
def test_feedback_is_found_as_an_answer_would_be(answer, options, typed):
    assert quiz(answer, **options).mark(typed, "en").feedback == "Why."


@pytest.mark.parametrize(
    ("answer", "options", "typed", "cause"),
    [
        (True, {}, "maybe", "yes or no"),
        ("mean", {}, " ", "Type your answer"),
        ("mean", {}, "x" * 401, "400 characters"),
        ("Aa", {"choices": ["AA", "Aa"]}, "aa", "AA; Aa"),
        (1, {"choices": [1, 2]}, "", "Choose"),
    ],
)
def test_what_is_no_answer_is_not_marked(answer, options, typed, cause):
    with pytest.raises(tw.TilesError, match=cause):
        quiz(answer, **options).mark(typed, "en")


@pytest.mark.parametrize(
    ("answer", "options", "cause"),
    [
        ("", {}, "answer must be a text"),
        (float("nan"), {}, "right answer"),
        ("c", {"choices": ["a", "b"]}, "one of the choices"),
        ("a", {"choices": "ab"}, "choices"),
        ("a", {"choices": {"a", "b"}}, "choices"),
        ("a", {"choices": ["a"]}, "choices"),
        (1, {"choices": range(13)}, "choices"),
        (1, {"choices": [1, None]}, "choices"),
        (0.5, {"choices": [0.5, "1/2"]}, "same answer"),
        (1, {"tries": 0}, "tries"),
        (1, {"tries": 2, "hold": True}, "one try"),
        (1, {"hint": 3}, "hint"),
        (1, {"within": -1}, "within"),
        (1, {"within": float("inf")}, "within"),
        (1, {"within": "5%"}, "within"),
        ("a", {"within": 1}, "within"),
        (1, {"feedback": "Wrong."}, "feedback"),
        (1, {"feedback": {1: "Right."}}, "never show"),
        (1, {"feedback": {"two": "Wrong."}}, "never show"),
        (1, {"feedback": {None: "Wrong."}}, "feedback"),
        (1, {"working": r"$\farc12$"}, "mathematics"),
    ],
)
def test_a_question_that_cannot_be_marked_is_refused(answer, options, cause):
    with pytest.raises(tw.TilesError, match=cause):
        quiz(answer, **options)


@pytest.mark.parametrize(
    ("answer", "lang", "shown"),
    [
        (0.0298, "en", "0.0298"),
        (-1.96, "pt-BR", "-1,96"),
        (1e-7, "en", "0.0000001"),
        (0.1 + 0.2, "en", "0.3"),
        (1 / 3, "en", "1/3 ≈ 0.333"),
        (Fraction(7, 2), "en", "7/2 = 3.5"),
        ("3/6", "en", "3/6"),
        (True, "pt-BR", "Sim"),
    ],
)
def test_the_answer_is_revealed_as_it_was_written(answer, lang, shown):
    assert quiz(answer).shown_answer(lang) == shown


def test_a_reason_is_asked_only_for_a_typed_number_with_one_try():
    assert quiz(5).ask_why and quiz("a", ask_why=True).ask_why
    others = quiz(5, tries=2), quiz(5, choices=[5, 6]), quiz("a"), quiz(True), quiz(5, ask_why=False)
    assert not any(each.ask_why for each in others)


@pytest.mark.parametrize(
    ("yes", "no", "lang", "labels"),
    [
        (True, False, "en", ["Yes", "No"]),
        ("Sim.", "nao", "pt-BR", ["Sim", "Não"]),
        ("yes!", "NO", "pt-BR", ["Sim", "Não"]),
        ("true", "False", "en", ["True", "False"]),
        ("verdadeira", "falso", "pt-BR", ["Verdadeiro", "Falso"]),
    ],
)
def test_a_yes_or_no_question_has_two_buttons(yes, no, lang, labels):
    both = [tw.predict(answer, "Well?", tries=2, lang=lang) for answer in (yes, no)]
    assert both[0].scene == both[1].scene
    for asking, (right, wrong) in zip(both, (labels, labels[::-1]), strict=True):
        assert [choice["value"] for choice in asking.scene["choices"]] == labels
        assert asking.quiz.identity == str((asking.question_id, "Well?"))  # as when it was typed
        assert tell(asking, type="commit", guess=wrong, reason="") is None and not asking.correct
        assert [choice["value"] for choice in asking.scene["choices"] if choice["tried"]] == [wrong]
        assert tell(asking, type="commit", guess=right, reason="") is None and asking.correct


def test_the_precision_is_said_and_is_the_same_for_any_answer():
    def forms(wording, *answers, **options):
        [only] = {tw.predict(answer, wording, **options).scene["forms"] for answer in answers}
        return only

    chances = forms("What is the chance?", Fraction(1, 30), 0.5, 0, 1, 0.9996)
    assert "at least 2 significant figures, and do not round up to 1" in chances
    amounts = forms("What is the mean?", Fraction(1, 30), 720, -3.5, 0.9996)
    assert "at least 2 decimal places and 2 significant figures" in amounts
    assert "round" not in forms("What is the mean?", 50, within=5)


def as_told(value, least_places, more, rounding, lang):
    """Rounded to 2 significant figures and so many places, or to `more` digits than that."""
    exact = Decimal(value.numerator) / value.denominator
    places = max(least_places, 1 - exact.adjusted()) + more
    written = f"{exact.quantize(Decimal(10) ** -places, rounding):f}"
    return written.replace(".", "," if lang == "pt-BR" else ".")


ways = st.tuples(
    st.integers(0, 3), st.sampled_from([ROUND_HALF_UP, ROUND_HALF_EVEN]), st.sampled_from(["en", "pt-BR"])
)
shares = st.builds(
    lambda share, zeros, from_one: abs(from_one - share / 10**zeros),
    st.fractions(0, 1, max_denominator=2000),
    st.integers(0, 6),
    st.booleans(),
)


@settings(max_examples=1000)
@given(shares, ways, st.booleans())
@example(Fraction(1, 30), (0, ROUND_HALF_UP, "en"), False)
@example(Fraction(105, 1000), (0, ROUND_HALF_EVEN, "en"), True)
def test_a_chance_that_is_rounded_as_told_is_right(chance, way, as_percentage):
    typed = as_told(chance * (100 if as_percentage else 1), 0, *way) + "%" * as_percentage
    marked = checked_quiz(chance, "What is the chance?", way[-1]).mark(typed, way[-1])
    assert marked.correct != (marked.guess == "1" and chance < 1)


@settings(max_examples=1000)
@given(shares, st.sampled_from([1, -1, 7, 100, -1000, 40320]), ways, st.sampled_from(["mean", "percentage"]))
@example(Fraction(996, 1000), 1, (0, ROUND_HALF_UP, "en"), "mean")
def test_a_number_that_is_rounded_as_told_is_right(share, scale, way, what):
    asking = checked_quiz(share * scale, f"What is the {what}?", way[-1])
    marked = asking.mark(as_told(share * scale, 2, *way), way[-1])
    assert marked.correct or (asking.takes_a_chance and marked.guess == "1")
