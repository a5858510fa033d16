import json
from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from places import SAMPLES
from viewing import position, tell

import tiles_widget as tw
from tiles_widget import move, tile
from tiles_widget.classroom.codes import find_codes
from tiles_widget.classroom.journals import journal_file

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


def on_view(widget):
    return json.dumps([widget.scene, widget._still()], ensure_ascii=False)


def test_each_thing_shows_only_when_it_is_due():
    asked = tw.predict(
        777, "How many?", tries=3, hint=["First", "Second"], feedback={36: "Twice"}, working="Because"
    )
    secrets = ["First", "Second", "Twice", "Because", "777"]
    for typed, due in [(None, []), (5, ["First"]), (36, ["Second", "Twice"]), (7, ["Because", "777"])]:
        if typed:
            asked.commit(typed)
        assert [secret for secret in secrets if secret in on_view(asked)] == due
    with pytest.raises(tw.TilesError, match="already locked"):
        asked.commit(777)


def test_a_repeated_or_unreadable_answer_uses_no_try():
    asked = tw.predict(0.25, "Q", tries=2)
    assert tell(asked, type="commit", guess="1/2", reason="") is None
    assert "already" in tell(asked, type="commit", guess="50%", reason="")
    assert "cannot be read" in tell(asked, type="commit", guess="dunno", reason="")
    assert asked.scene["note"] == "Try 2 of 2."
    asked.commit("1/4")
    assert asked.correct


def test_choices_do_not_tell_which_is_right():
    one, other = (tw.predict(answer, "Q", choices=[0.5, "no", True], tries=2) for answer in (0.5, "no"))
    assert on_view(one) == on_view(other)
    one.commit("no")
    assert [choice["tried"] for choice in one.scene["choices"]] == [False, True, False]


@pytest.mark.parametrize(("answer", "typed"), [(True, "sim"), ("yes", "Sim"), ("Mean", "mean."), (2, "4/2")])
def test_a_right_guess_equals_the_answer(answer, typed):
    asked = tw.predict(answer, ask_why=False)
    asked.commit(typed)
    assert asked.guess == asked.exact == answer


def test_a_held_verdict_shows_only_where_and_when_it_is_revealed():
    right, wrong = (tw.predict(n, "Q", hold=True, working=f"So {n}", ask_why=False) for n in (1, 2))
    assert "first" in tell(right.verdict, type="reveal")
    for asked in right, wrong:
        asked.commit(1)
    assert (on_view(right), on_view(right.verdict)) == (on_view(wrong), on_view(wrong.verdict))
    tell(wrong.verdict, type="reveal")
    assert wrong.verdict.scene["result"]["correct"] is False and "So 2" in on_view(wrong.verdict)
    assert on_view(wrong) == on_view(right)


def test_mathematics_is_set_for_the_teacher_and_never_for_the_student():
    asked = tw.predict("a", "Is it $\frac{1}{2}$?")
    asked.commit(r"$\frac{1}{3}$")
    assert "mfrac" in str(asked.scene["title"]) and "mfrac" not in str(asked.scene["result"])
    assert asked._still()[1]["aria-label"].startswith("Is it 1/2?")


def test_plain_numbers_pool_by_their_wording_and_by_their_released_id():
    first, fourth = tw.predict(0.5, "Q1"), tw.predict(0.5, "Q4")
    assert first.quiz.pool_ids[0] != fourth.quiz.pool_ids[0]
    assert first.quiz.pool_ids[1] == fourth.quiz.pool_ids[1] == first.question_id[:6]


@pytest.fixture
def work(tmp_path):
    with closing(tw.journal("Quiz", "Ana", tmp_path)) as opened:
        yield opened


def restarted(work, name="Ana"):
    work.close()
    return tw.journal("Quiz", name, work.path.parent)


def kept(work):
    return journal_file.from_bytes(work.path.read_bytes()).pieces


def test_every_try_and_the_draft_come_back(work):
    def cell():
        return tw.predict(30, r"$\binom{6}{2}$ twice?", tries=3, feedback={36: "$6^2$"}, ask_why=True)

    asked = cell()
    asked.commit("72/2", "six each")
    tell(asked, type="draft", guess="3 ", reason="one  less")
    [piece] = kept(work)
    assert piece.question == "(6 C 2) twice?"
    assert piece.tries == (journal_file.Try("72/2", "36", "six each", False, "feedback", "6^2"),)
    restarted(work)
    again = cell()
    assert again.scene == asked.scene and again.scene["draft"] == {"guess": "3 ", "reason": "one  less"}
    again.commit("30", "one less")
    tell(again, type="draft", guess="late", reason="")
    assert [(len(piece.tries), "draft" in piece.state) for piece in kept(work)] == [(2, False)]


def test_a_cover_waits_for_the_last_try_or_a_skip(work):
    asked, after = tw.predict(30, "Q", tries=2), tw.experiment(C == 3)
    asked.commit(36)
    assert after.scene["cover"] and asked.scene["canSkip"]
    tell(asked, type="skip")
    assert not after.scene["cover"] and not asked.scene["canSkip"] and kept(work)[0].skipped
    asked.commit(30)
    assert asked.correct


def test_a_held_prediction_lifts_covers_and_its_verdict_is_remembered(work):
    def cell():
        return tw.predict(True, "Q", hold=True)

    asked, after = cell(), tw.experiment(C == 3)
    verdict = asked.verdict
    cell().commit("no")  # its cell was run again, and the verdict's was not
    assert not after.scene["cover"] and verdict.scene["canReveal"]
    work = restarted(work)
    assert cell().verdict.scene["result"] is None
    cell().verdict.reveal()
    restarted(work)
    assert cell().verdict.scene["result"]["correct"] is False


def test_a_class_code_is_the_same_after_a_restart_and_differs_between_students(work):
    def cell():
        return tw.predict(0.5, "Q", ask_why=False)

    cell().commit("1/3")
    [found] = find_codes(kept(work)[0].code)
    assert (found.code.total, found.code.name) == (Fraction(1, 3), "")
    work = restarted(work)
    asked = cell()
    assert class_code_of(asked) == found.code
    tw.journal("Quiz", "Bruno", work.path.parent)
    asked.commit("1/3")
    assert class_code_of(asked).run != found.code.run


def class_code_of(asked):
    return find_codes(asked.activity.piece("", "en").code)[0].code


def test_a_changed_question_inherits_nothing(work):
    questions = [
        *(tw.predict(answer, "Q") for answer in (1, 2, True, False, "a", "b")),
        tw.predict(1, "R"),
        *(tw.predict(1, "Q", within=within) for within in (0, 0.5)),
        *(tw.predict(1, "Q", choices=[1, other]) for other in (2, 3)),
        *(tw.predict(answer, "Q", choices=["Aa", "aa"]) for answer in ("Aa", "aa")),
    ]
    assert len({asked.answer_id for asked in questions}) == len(questions)
    assert tw.predict(1, "Q", hint="Think", working="So", tries=2).answer_id == questions[0].answer_id


def test_a_plain_prediction_finds_its_answer_in_the_first_journal_format(tmp_path):
    sample = SAMPLES / "journal-v1.json"
    (tmp_path / "Lesson 2 - João.json").write_bytes(sample.read_bytes())
    entries = []
    for _ in range(2):
        with closing(tw.journal("Lesson 2", "João", tmp_path)):
            entries.append(class_code_of(tw.predict(tw.Game().belief().p(C == 3), "A 3 in C?")))
    assert entries[0] == entries[1] and entries[0].total == Fraction(5, 6)


@pytest.mark.parametrize("state", [{"run": 5}, {"run": "zz"}, {"run": "00 11 22 33"}, {"draft": [1]}])
def test_an_edited_piece_is_named_and_the_question_still_works(work, state):
    tw.predict(1, "Q", tries=2).commit(2)
    edited = journal_file.HandIn("Quiz", "Ana", pieces=(replace(kept(work)[0], state=state),))
    work.path.write_bytes(journal_file.to_bytes(edited))
    restarted(work)
    asked = tw.predict(1, "Q", tries=2)
    assert asked.scene["warning"] and asked.guess is None
    asked.commit(1)
    assert kept(work)[0].tries[0].correct
