"""The experiment, the prediction, the watch panel and the pictures, without a browser."""

import base64
import re
from fractions import Fraction
from math import comb
from xml.etree import ElementTree

import pytest

import tiles_widget as tw
from tiles_widget import move, moves, tile
from tiles_widget.drawing.board.watch import Watch
from tiles_widget.drawing.results.workbench import picture
from tiles_widget.drawing.sheet import lines_of
from tiles_widget.drawing.svg import markup
from tiles_widget.support.margins import likely_hits

C, D = tile("C"), tile("D")


def position(seed=1, **options):
    return tw.position(seen={"B": 2, "E": 6}, pawn=5, seed=seed, **options)


def words_of(result):
    source = re.search(r'base64,([^"]+)', result._repr_html_())[1]
    return " ".join(ElementTree.fromstring(base64.b64decode(source)).itertext())


def results(belief):
    told = belief.witness(C == 5, 0.8)
    return [
        *(
            belief,
            belief["C"],
            belief.given(C.odd),
            belief.with_die(),
            belief.p(C > D),
            belief.table(C, D.even),
        ),
        *(belief.independent(C, D), belief.beside_die(move(1).number), belief.beside_die(move(1).chip)),
        *(belief.tree(C + D), belief.tree((move(1).space > 7) & move(2).chip & move(2).this_turn)),
        *(belief.explain(moves(2).any_chip), belief.explain(lambda t: t[0] < 4), told.explain(C == 5)),
        *(belief.mean(C).explain(), belief.variance(-C).explain(), belief.explain(C == 6)),
    ]


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_every_result_draws_itself_and_none_depends_on_the_deal(lang):
    one, other = position(1, lang=lang), position(2, lang=lang)
    assert one.state.tiles != other.state.tiles
    for first, second in zip(results(one.belief()), results(other.belief()), strict=True):
        assert (first._repr_html_(), repr(first)) == (second._repr_html_(), repr(second))
        assert re.search({"en": "perfect memory|fair die", "pt-BR": "memória|honesto"}[lang], words_of(first))


def test_bars_share_a_denominator_and_only_certainty_is_full():
    chances = tw.Game().belief().distribution(C + D)
    assert "3/15 = 20%" in words_of(chances)
    widths = list(map(float, re.findall(r'width="([\d.]+)" height="22"', markup(picture(chances)))))
    assert max(widths[1::2]) == pytest.approx(widths[0] / 5, abs=0.1)


def test_the_list_of_arrangements_comes_first_and_marks_the_slots_asked_about():
    drawn = markup(picture(position().belief().explain(C > D, given=D <= 4)))
    assert drawn.count('text-decoration="underline"') == 2 * 18
    assert drawn.rindex("</tspan>") < drawn.index("<path")


def test_a_formula_is_not_broken():
    for width in range(60, 300, 10):
        assert any("“C > D”" in line for line in lines_of("Among those, expect “C > D” in 50.", 17, width))


def test_a_trial_of_one_tile_names_it_once():
    trial = tw.experiment(position().belief().mean(tile("B")), trials=1, lang="pt-BR")
    assert trial.scene["latest"] == "Última tentativa: B = 2."


def test_labels_stay_text():
    label = '<script>"{x}"</script>'
    assert label in words_of(position().belief().p((C > D).named(label)))


def test_trials_come_from_the_belief_and_the_seed():
    one, other = (tw.experiment(C == 3, position(seed), seed="7B") for seed in (1, 2))
    one.run(10_000)
    for _ in range(10):
        other.run(1000)
    assert one.scene == other.scene
    assert (one.trials, one.exact, one.frequency) == (10_000, Fraction(1, 4), Fraction(one.hits, 10_000))
    assert abs(one.frequency - one.exact) < 0.015
    one.restart()
    assert (one.trials, one.hits, one.frequency) == (0, 0, None)
    one.run(10_000)
    assert one.hits != other.hits


def test_a_class_with_no_seed_gets_different_trials_of_one_question():
    students = [tw.experiment(position(None).belief().mean(C * 10**6 + D), trials=200) for _ in range(30)]
    assert len({student.hits for student in students}) > 15
    assert len({student.question_id for student in students}) == 1


def test_weighted_and_conditional_trials():
    belief = position().belief().witness(C == 5, 0.8)
    assert abs(tw.experiment(C == 5, belief, trials=20_000, seed=1).frequency - Fraction(4, 7)) < 0.015
    assert tw.experiment(belief.p(C == 5, given=D == 5), trials=500).hits == 0
    assert tw.experiment(belief.p(C < 6), trials=500).hits == 500


def test_a_question_has_one_identity_in_both_languages():
    def identity(event, memory=None, lang="en"):
        return tw.predict(position(lang=lang).belief(memory).p(event)).question_id

    assert identity(C == 3) == identity((C == 3).named("três"), lang="pt-BR")
    assert len({identity(C == 3), identity(C == 4), identity(D == 3), identity(C == 3, memory=0)}) == 4


@pytest.mark.parametrize(("count", "p"), [(1, Fraction(1, 2)), (30, Fraction(1, 75)), (200, Fraction(5, 6))])
def test_the_band_is_the_binomial_one(count, p):
    chances = [comb(count, k) * p**k * (1 - p) ** (count - k) for k in range(count + 1)]
    low, high = likely_hits(count, float(p))
    assert sum(chances[:low]) <= 0.025 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.025 < sum(chances[high:])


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
        (lambda: tw.predict(True), "right answer"),
        (lambda: tw.predict(position().belief().p(C == 3)).commit("25", "x"), "add the % sign"),
        (lambda: tw.experiment(0.25), "needs an event"),
        (lambda: tw.experiment(C == 3, "game"), "needs an event"),
        (lambda: tw.experiment(C == 3, trials=10**7), "1000000"),
        (lambda: Watch([position().belief().p(C == 3)]), "the event itself"),
        (lambda: Watch([C]), "not an event"),
        (lambda: Watch([C == 1], [None, 1, 2]), "memories"),
        (lambda: Watch([tile("G") == 1]).check(position()), "no slot 'G'"),
    ],
)
def test_bad_arguments(call, hint):
    with pytest.raises(tw.TilesError, match=hint):
        call()


def test_watch_follows_the_timeline_and_spoils_nothing(example):
    watch = Watch({"E is 1": tile("E") == 1}, [None, 0])

    def drawn():
        return markup(watch.draw(example, None, "en"))

    start = drawn()
    assert start.count("1/6 (16.7%)") == 2
    for action in ("E", "take", "B"):
        example.act(action)
    assert re.findall(r"<strong[^>]*>([^<]*)", drawn()) == ["1 (100%)", "1/5 (20%)"]
    example.goto(0)
    assert drawn() == start
    example.uncover("C")
    assert drawn().count("1/5 (20%)") == 2


def test_watch_reports_a_failing_function_and_goes_on(example):
    watch = Watch([lambda t: t[9] == 1, move(1).yellow])
    drawn = markup(watch.draw(example, 2, "en"))
    assert "IndexError" in drawn and "1/3 (33.3%)" in drawn and "memory of 2 capped tiles" in drawn
