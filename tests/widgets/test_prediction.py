from fractions import Fraction

import numpy as np
import pytest
from viewing import position

import tiles_widget as tw
from tiles_widget import move, tile

C, D = tile("C"), tile("D")


def test_a_question_has_one_identity_in_both_languages():
    def identity(event, memory=None, lang="en"):
        return tw.predict(position(lang=lang).belief(memory).p(event)).question_id

    assert identity(C == 3) == identity((C == 3).named("três"), lang="pt-BR")
    assert len({identity(C == 3), identity(C == 4), identity(D == 3), identity(C == 3, memory=0)}) == 4


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            C == 3,
            ["1/4", "0.25", "0,25", "25%", "25 %", "1 in 4", "1 em 4", ".25", " 6 / 24 "],
            ["0.3", "26%"],
        ),
        ((C == 3) & (D == 1), ["0.083", "8.3%", "8%", "0,08"], ["0.1", "0.084", "83/1000"]),
        (C + D > 5, ["0.67", "67%", "0.666", "66,7 %"], ["0.7", "0.66", "1"]),
        (C + D > 5, ["0,666...", "0.66…", "66,6...%", "⅔"], ["0.6...", "0.65...", "¼"]),
        (3.25, ["3 1/4", "3¼", "3 e 1/4"], ["-3 1/4", "31/4"]),
        (120, ["120", "120.0", "720/6"], ["119", "120.4", "100"]),
        (40320, ["40320", "40,320", "40 320"], ["40.320", "40000"]),
        (3.5, ["3.5", "3,5", "7/2"], ["3", "4", "-3.5"]),
    ],
    ids=range(8),
)
def test_marking(answer, right, wrong):
    answer = answer if isinstance(answer, int | float) else position().belief().p(answer)
    for typed in right + wrong:
        ask = tw.predict(answer, ask_why=False)
        ask.commit(typed)
        assert ask.correct == (typed in right), typed


def test_thousands_follow_the_language():
    ask = tw.predict(40320, "Quantos arranjos?", lang="pt-BR")
    ask.commit("40.320", "8!")
    assert (ask.correct, ask.guess, ask.reason, ask.exact) == (True, 40320, "8!", 40320)


@pytest.mark.parametrize(
    ("ask", "typed", "slip"),
    [
        (lambda b: b.p(C == 3), "17%", "ignored_evidence"),
        (lambda b: b.p(C == 3), "3/4", "complement"),
        (lambda b: b.p(C == 3), "0.3", "rough"),
        (lambda b: b.p(C + D > 5), "66%", "cut_short"),
        (lambda b: b.p(C + D == 8), "0.16", "cut_short"),
        (lambda b: b.p((C == 3) & (D == 4)), "1/16", "independent"),
        (lambda b: b.p((C == 3) | (D == 4)), "1/2", "overlap"),
        (lambda b: b.p(C == 3), "0.9", None),
        (lambda b: b.p(C == 3, given=C.odd), "1", "reversed"),
        (lambda b: b.p(C == 3, given=C.odd), "1/4", "ignored_condition"),
        (lambda b: b.witness(C == 5, 0.8).p(C == 5), "80%", "reversed"),
        (lambda b: b.witness(C == 5, 0.8).p(C == 5), "20%", "joint"),
        (lambda b: b.p(move(1).number == move(2).number), "1/6", "die"),
        (lambda b: b.with_die().p(move(1).number == 6), "0", "gambler"),
        (lambda b: b.mean(C), "3.5", "ignored_evidence"),
    ],
)
def test_known_slips_get_their_hint(ask, typed, slip):
    prediction = tw.predict(ask(position().belief()))
    prediction.commit(typed, "because")
    assert (prediction.correct, prediction.slip) == (False, slip)
    assert len(prediction.scene["result"]["lines"]) == (4 if slip else 3)


def test_nothing_sent_before_the_commit_depends_on_the_answer():
    one, other = tw.predict(120, "How many?"), tw.predict(Fraction(7, 2), "How many?")
    for typed, reason in [
        ("lots", "x"),
        ("1/0", "x"),
        ("", "x"),
        ("9" * 99, "x"),
        ("5", " "),
        ("5", "x" * 501),
    ]:
        with pytest.raises(tw.TilesError):
            one.commit(typed, reason)
    assert (one.scene, one._still(), repr(one), one.guess) == (other.scene, other._still(), repr(other), None)
    one.commit("24", "a guess")
    with pytest.raises(tw.TilesError, match="already locked"):
        one.commit("120", "now I know")
    assert one.guess == 24
    with pytest.raises(AttributeError):
        one.correct = True


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: tw.predict(C == 3), "right answer"),
        (lambda: tw.predict(None), "right answer"),
        (lambda: tw.predict(position().belief().p(C == 3)).commit("25", "x"), "add the % sign"),
    ],
)
def test_bad_arguments(call, hint):
    with pytest.raises(tw.TilesError, match=hint):
        call()


def test_numpys_values_will_do():
    asking = tw.predict(np.int64(720), ask_why=np.False_)
    asking.commit(np.float32(720))
    assert (asking.correct, asking.scene["askWhy"]) == (True, False)
    with pytest.raises(tw.TilesError, match="ask_why"):
        tw.predict(720, ask_why="no")
