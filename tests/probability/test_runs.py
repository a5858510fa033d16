from fractions import Fraction as F
from math import comb, sqrt

import pytest

import tiles_widget as tw
from tiles_widget.board.watch import Watch
from tiles_widget.drawing.svg import markup
from tiles_widget.probability.answers import question_id
from tiles_widget.support.errors import OutOfReach

SIX = tw.die(6).draw() == 6
MISS = F(5, 6)


def test_a_binomial_tail_of_a_thousand_tries():
    tail = sum(comb(1000, k) * 5 ** (1000 - k) for k in range(190, 1001))
    assert tw.p(tw.repeat(SIX, 1000).total >= 190) == F(tail, 6**1000)


def test_an_answer_about_the_game_is_repeated_from_its_own_position():
    three = tw.position(seen={"B": 2, "E": 6}).belief().p(tw.tile("C") == 3)
    tries = tw.repeat(three, 20)
    assert tw.p(tries.total == 5) == comb(20, 5) * F(1, 4) ** 5 * F(3, 4) ** 15
    assert tw.mean(tries.mean) == F(1, 4) and tw.mean(tw.until(three)) == 4
    assert "B = 2, E = 6" in repr(tw.mean(tries.total))


def test_tries_are_independent_of_what_they_repeat():
    assert tw.p(tw.repeat(SIX, 2)[0], given=SIX) == F(1, 6)
    assert tw.distribution(tw.repeat(tw.tile("A"), 3).total) == tw.distribution(tw.die(6).draw(3).total)


def test_a_wait():
    wait = tw.until(SIX)
    assert (tw.mean(wait), tw.variance(wait), tw.mean(10 - 2 * wait)) == (6, 30, -2)
    assert tw.p(wait == 4) == MISS**3 / 6 and tw.p(wait > 1000) == MISS**1000
    assert tw.p(wait.isin([1, 3])) == (1 + MISS**2) / 6
    assert tw.p(wait.odd) == F(6, 11)  # the first of two players wins
    assert tw.p(wait > 5, given=wait > 2) == MISS**3 and tw.mean(wait, given=wait > 2) == 8
    assert tw.mean(tw.where(wait > 3, 3, wait)) == 1 + MISS + MISS**2
    assert tw.p(wait > tw.die(2).draw()) == (MISS + MISS**2) / 2
    assert tw.mean(tw.until(1)) == 1 and tw.distribution(tw.until(1)) == {1: 1}


def test_waits_add_up():
    assert tw.mean(sum(tw.until(F(new, 6)) for new in range(1, 7))) == F(147, 10)  # to collect all six faces
    both = tw.until(SIX) + tw.until(SIX)
    assert tw.p(both == 7) == tw.distribution(both)[7] == 6 * MISS**5 / 36
    assert tw.mean(tw.repeat(tw.until(SIX), 10).total) == 60


def test_a_wait_s_distribution_says_that_it_goes_on():
    chances = tw.distribution(tw.until(SIX))
    assert chances.rest == MISS ** len(chances) and repr(chances).endswith(", …}")
    assert chances[200] == MISS**199 / 6 and chances.cumulative(200) == 1 - MISS**200
    assert (chances.median, chances.quantile(0.999999), chances.standard_deviation) == (4, 76, sqrt(30))
    wait = tw.until(SIX)
    assert tw.distribution(wait, given=wait > 80)[81] == F(1, 6)
    assert tw.distribution(wait, given=wait <= 2) == {1: F(6, 11), 2: F(5, 11)}


def test_quantiles():
    chances = tw.distribution(tw.die(4).draw())
    assert [chances.quantile(share) for share in (0, 0.25, 0.26, 0.5, 1)] == [1, 1, 2, 2, 4]
    with pytest.raises(tw.TilesError, match="from 0 to 1"):
        chances.quantile(25)


@pytest.mark.parametrize(
    "event", [tw.until(SIX) > 1001, tw.until(SIX) < tw.until(SIX), tw.until(SIX) ** 2 > 9], ids=str
)
def test_what_cannot_be_exact_is_refused_and_can_be_tried(event):
    with pytest.raises(OutOfReach, match=r"tw\.experiment"):
        tw.p(event)
    assert tw.experiment(event, trials=5).exact is None


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: tw.until(tw.die(6).draw() == 7), "never happens"),
        (lambda: tw.until(tw.die(6).draw()), "not an event"),
        (lambda: tw.repeat(SIX, 1001), "1000"),
        (lambda: tw.repeat(3, 10), "cannot be tried again"),
        (lambda: tw.table(tw.until(SIX), SIX), "endlessly many"),
    ],
)
def test_a_slip_is_told_what_to_write(slip, said):
    with pytest.raises(tw.TilesError, match=said):
        slip()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (tw.p(tw.until(SIX) <= 3), "1 − (5/6)³ = 91/216"),
        (tw.p(tw.until(SIX) >= 3), "(5/6)² = 25/36"),
        (tw.p(tw.until(SIX) == 3), "(5/6)² × 1/6 = 25/216"),
        (tw.p(tw.repeat(SIX, 20).total == 2), "C(20, 2) × (1/6)² × (5/6)¹⁸ ≈ 0.1982"),
        (
            tw.p(tw.bag({"a": 13, "b": 39}).draw(13).count("a") == 5),
            "C(13, 5) × C(39, 8) ÷ C(52, 13) ≈ 0.1247",
        ),
        (tw.mean(tw.repeat(SIX, 60).total), "60 × 1/6 = 10"),
        (tw.variance(tw.bag(range(1, 7)).draw(3).total), "3 × 35/12 × 3/5 = 21/4"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_reason_is_the_textbook_s(answer, reason):
    assert reason in " ".join(answer.explain().sentences)


A, C = tw.tile("A"), tw.tile("C")
SMALL = tw.Game(rules=tw.Rules(tiles=(1, 1, 2))).belief()
SEEN = tw.position(seen={"B": 2, "E": 6})
TWICE = tw.repeat(C == 3, 2).total == 2


@pytest.mark.parametrize(
    ("belief", "event", "chance"),
    [
        (SMALL, A == 1, F(2, 3)),
        (SMALL, lambda tiles: tiles["A"] == 1, F(2, 3)),
        (SMALL, tw.repeat(A == 1, 2).total == 2, F(4, 9)),
        (SMALL, tw.where(A == 1, tw.die(2), tw.die(4)).draw() == 1, F(5, 12)),
        (SMALL.with_die(), A == C, F(5, 9)),
        (SEEN.belief(), C == 3, F(1, 4)),
        (SEEN.belief(memory=0), C == 3, F(1, 5)),
        (SEEN.belief().given(C.odd), C == 3, F(1, 3)),
        (SEEN.belief().witness(C == 5, right=0.8), C == 5, F(4, 7)),
        (SEEN.belief().choosing(["B"]), tw.move(1).number == 2, 1),
        (tw.Game(rules=tw.Rules(tiles=range(1, 9))).belief(), tw.tile("H") == 8, F(1, 8)),
    ],
    ids=lambda _: "",
)
def test_a_run_starts_from_what_the_asker_knows(belief, event, chance):
    both, wait = tw.repeat(event, 2).total == 2, tw.until(event)
    assert belief.p(both) == belief.explain(both).answer == belief.tree(both).answer == chance**2
    assert belief.mean(wait) == tw.experiment(wait, belief).exact == 1 / F(chance)
    assert tw.experiment(both, belief, trials=2000, seed=1).frequency == pytest.approx(chance**2, abs=0.04)


def test_a_condition_on_the_game_holds_in_every_try_and_one_on_the_run_holds_once():
    answer = SEEN.belief().p(TWICE, given=C.odd)
    assert answer == F(1, 9) and "also known: C is odd" in repr(answer.explain())
    run = tw.repeat(A == C, 2).total
    assert SMALL.given(run >= 1).p(run == 2) == F(1, 9) / F(5, 9)
    assert SMALL.given(run >= 1).with_die().p(run == 2) == F(25, 81) / F(65, 81)


def test_a_run_beside_a_die_and_on_a_board():
    both = SEEN.belief().beside_die(TWICE)
    assert (both.tiles, both.die) == (F(1, 16), F(1, 36)) and "each with a fair die" in both._repr_html_()
    shown = markup(Watch([TWICE], [None, 0]).draw(SEEN, None, "en"))
    assert "1/16" in shown and "1/25" in shown and "no memory" in shown and "fair shuffle" not in shown


def test_a_repeated_answer_keeps_its_own_position_and_a_question_its_id():
    assert SMALL.p(tw.repeat(SEEN.belief().p(C == 3), 2).total == 2) == F(1, 16)
    alone = tw.position().belief(memory=0).p(tw.repeat(tw.move(1).yellow, 3).total == 1)
    assert question_id(alone, alone.question) == "d63ef721"


def test_what_has_no_one_meaning_is_refused():
    heads = tw.coin().draw() == "heads"
    ones = tw.repeat(tw.where(heads, tw.die(2), tw.die(4)).draw() == 1, 3).total
    for ask, said in [
        (lambda: tw.p(heads, given=ones == 3), "put the runs inside the choice"),
        (lambda: tw.p(C == 3, given=TWICE), "tells nothing about the tiles"),
        (lambda: tw.p(TWICE, given=tw.die(6).draw() == C), "once or in every try"),
        (lambda: SMALL.beside_die(tw.repeat(SMALL.p(A == 1), 2).total), "Repeat the event itself"),
        (lambda: SEEN.belief().mean(tw.until(C == 6)), "never happens"),
    ]:
        with pytest.raises(tw.TilesError, match=said):
            ask()
    inside = tw.where(heads, tw.repeat(tw.die(2).draw() == 1, 3), tw.repeat(tw.die(4).draw() == 1, 3))
    assert tw.p(heads, given=inside.total == 3) == F(8, 9)


def test_a_run_over_a_bag_says_that_the_thing_goes_back():
    deck = tw.bag(ace=4, other=48)
    ace = deck.draw() == "ace"
    for quantity in (tw.until(ace), tw.repeat(deck, 5).count("ace"), tw.until(tw.repeat(tw.p(ace), 2)[0])):
        assert "goes back" in repr(tw.mean(quantity))
    assert "goes back" not in repr(tw.mean(tw.until(SIX)))


MANY_SIXES = tw.repeat(SIX, 1000).total > 170


@pytest.mark.parametrize(
    "ask",
    [
        lambda: tw.p(tw.repeat(MANY_SIXES, 1000).total > 400),
        lambda: tw.p(tw.until(MANY_SIXES) > 900),
        lambda: tw.distribution(tw.repeat(MANY_SIXES, 100).total),
        lambda: tw.mean(1 / tw.die(30_000).draw()),
        lambda: tw.mean(3 ** tw.die(1000).draw() * 7 ** tw.die(200).draw()),
    ],
)
def test_numbers_that_would_grow_too_long_are_refused(ask):
    with pytest.raises(OutOfReach):
        ask()
