"""Equal answers are one group, in the pool, the marks and the room alike."""

from fractions import Fraction

import pytest
from hand_ins_for_marks import journal
from hypothesis import given
from hypothesis import strategies as st
from phones import HOST
from viewing import order, stage_of, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.markbook.tally import grouped
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import Written
from tiles_widget.hosting.work import Piece

THIRDS = ["0.33", "1/3", "33.3%"]


def quiz(answer, wording="What is the chance?", **more):
    return Quiz(Written(answer), wording, **more)


def groups(asked, typed, shows_marks, lang="en"):
    return grouped([asked.mark(each, lang) for each in typed], asked, lang, shows_marks=shows_marks)


def outline(*arguments, **more):
    return [sorted(each.typed for each in group.tries) for group in groups(*arguments, **more)]


@pytest.mark.parametrize("shows_marks", [True, False])
@pytest.mark.parametrize(
    "expected",
    [
        [THIRDS],
        [["0.33", "33.3%"]],
        [["0.25", "1/4", "25%"], ["20/81"]],
        [["0.666", "0.67", "2/3"], ["0.7"]],
        [["0.13", "1/8"]],
        [["0.03"], ["1/30"]],
        [["5/36"], ["0.14"], ["1/7"]],
    ],
)
def test_a_rounding_goes_with_the_one_number_that_it_may_stand_for(expected, shows_marks):
    typed = [each for group in expected for each in group]
    assert outline(quiz(Fraction(9, 10)), typed, shows_marks) == [sorted(group) for group in expected]


def test_a_decimal_comma_is_grouped_as_a_point_is():
    typed = ["0,333", "0.333", "1/3", "33,3%", "33.333%"]
    assert outline(quiz(Fraction(1, 3)), typed, False, lang="pt-BR") == [typed]


def test_the_pool_the_marks_and_the_room_agree(tmp_path):
    asking = tw.predict(0.5, "What is the chance?", ask_why=False)
    by_name = dict(zip(["Ana", "Bia", "Caio"], THIRDS, strict=True))
    for hidden in True, False:
        assert ": 3 (100%)" in tw.pool(by_name, asking, hidden=hidden).scene["picture"][1]["aria-label"]

    pieces = {
        name: Piece("prediction", "q", "Q", (asking.quiz.mark(typed, "en"),))
        for name, typed in by_name.items()
    }
    marks = tw.marks([journal(name, piece) for name, piece in pieces.items()])
    tell(marks, type="choose", kind="question", which="q")
    [line] = marks.scene["detail"]["sections"][0]["lines"]
    assert (line["lead"], line["text"]) == ("1/3", "from 3 students")

    room = tw.room(host=HOST, port=0, folder=tmp_path)
    room.ask(asking)
    for typed in THIRDS:
        order(room, "add_hands", typed, 1)
    room.tally()
    assert text_in(stage_of(room)["content"]) == "1/3 3 (100%)"


def test_a_right_answer_parts_from_a_wrong_one_only_when_the_marks_show(tmp_path):
    asking = tw.predict(Fraction(1, 3), "What is the chance?", within=0.001)
    results = tw.pool(THIRDS, asking, hidden=True)
    assert "1/3: 3 (100%)" in results.scene["picture"][1]["aria-label"]
    results.show_right = True
    assert "1/3: 2 (67%) ✓; 0.33: 1 (33%)" in results.scene["picture"][1]["aria-label"]

    room = tw.room(host=HOST, port=0, folder=tmp_path)
    room.ask(asking)
    for typed in THIRDS:
        order(room, "add_hands", typed, 1)
    room.tally()
    assert text_in(stage_of(room)["content"]) == "1/3 3 (100%)"
    room.reveal()
    assert text_in(stage_of(room)["content"]).startswith("1/3 ✓ 2 (67%) 0.33 1 (33%)")


chances = st.fractions(Fraction(1, 30), Fraction(29, 30), max_denominator=30)
forms = st.sampled_from(["{0}", "{1:.1f}", "{1:.2f}", "{1:.3f}", "{1:.0%}", "{1:.1%}"])
answers = st.lists(
    st.builds(lambda value, form: form.format(value, float(value)), chances, forms), max_size=15
)


@given(answers, chances, st.sampled_from([None, Fraction(0), Fraction(1, 200)]))
def test_no_group_is_mixed_once_marks_show_and_none_depends_on_the_answer_before(typed, answer, within):
    asked = quiz(answer, within=within)
    marked = groups(asked, typed, True)
    assert sum(len(group.tries) for group in marked) == len(typed)
    assert all(len({each.correct for each in group.tries}) == 1 for group in marked)
    assert outline(asked, typed, False) == outline(quiz(Fraction(1, 97)), typed, False)


@pytest.mark.parametrize(
    ("wording", "either", "typed"),
    [
        ("Where?", ["Roma", "Paris"], ["roma", "paris"]),
        ("Where?", ["La Paz", "San Juan"], ["LaPaz", "La Paz", "SanJuan", "San Juan"]),
        ("What percentage is red?", [Fraction(25), Fraction(30)], ["25", "25%", "30", "30%"]),
        ("How many?", [Fraction(1250), Fraction(5, 4)], ["1,250", "1250", "1.25"]),
    ],
)
def test_the_way_that_marking_read_an_answer_gives_nothing_away(wording, either, typed):
    quizzes = [Quiz(Written(each, each if isinstance(each, str) else ""), wording) for each in either]
    one, other = (
        [(group.value, group.typed, len(group.tries)) for group in groups(each, typed, False)]
        for each in quizzes
    )
    assert one == other


@pytest.mark.parametrize("shows_marks", [True, False])
def test_words_are_one_answer_however_they_are_spaced(shows_marks):
    asked = Quiz(Written("Roma", "Roma"), "Where?")
    [group] = groups(asked, ["LaPaz", "La Paz", "la paz."], shows_marks)
    assert (group.value, len(group.tries)) == ("la paz", 3)


def test_choices_keep_their_order_and_are_never_joined():
    asked = tw.predict("1/3", "Which?", choices=["1/2", "0.33", "1/3"]).quiz
    assert outline(asked, ["1/3", "0.33", "1/3"], False) == [[], ["0.33"], ["1/3", "1/3"]]
