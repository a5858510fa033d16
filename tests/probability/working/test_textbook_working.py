"""The working and the wording of questions about bags, dice and runs, as a teacher reads them."""

import operator
import random
import re
from fractions import Fraction as F

import pytest
from true_working import check_sums, last_figure

import tiles_widget as tw
from tiles_widget.drawing.results.workbench import sheet_of
from tiles_widget.drawing.svg import markup
from tiles_widget.probability.answers import question_id

BAG = tw.bag({"red": 5, "green": 3, "yellow": 2})
DIE = tw.die(6)
SIX = DIE.draw() == 6
WAIT = tw.until(SIX)
LOTTERY = tw.bag(range(1, 61)).draw(6)
HAND = tw.bag({"ace": 4, "king": 4, "other": 44}).draw(5)
PATIENT = tw.bag({"ill": 0.002, "well": 0.998}).draw()
TEST = tw.where(PATIENT == "ill", tw.bag({"+": 0.98, "-": 0.02}), tw.bag({"+": 0.03, "-": 0.97})).draw()


def working(event, given=None):
    return " ".join(tw.p(event, given=given).explain().sentences)


def picture(result):
    return " ".join(re.sub("<[^>]*>", " ", markup(sheet_of(result).card())).split())


@pytest.mark.parametrize(
    ("lang", "said", "advice"),
    [
        ("en", "2 separate sets of draws, each from the full bag", "give them a name first"),
        ("pt-BR", "2 grupos separados de retiradas, cada um com a urna cheia", "dê antes um nome"),
    ],
)
def test_two_calls_of_draw_are_said_to_be_separate(lang, said, advice):
    tw.set_language(lang)
    answer = tw.p((BAG.draw(2)[0] == "red") & (BAG.draw(2)[1] == "red"))
    assert answer == F(1, 4) and said in repr(answer)
    assert said in picture(answer) and advice in picture(answer)
    assert said in picture(answer.explain()) and advice not in picture(answer.explain())


def test_only_draws_that_could_be_taken_for_the_same_are_said_to_be_separate():
    assert "2 separate draws" in repr(tw.p(BAG.draw() == "red", given=BAG.draw() == "red"))
    assert "2 separate sets" in repr(tw.table(DIE.draw(2).total, DIE.draw(2)[0]))
    first, second = BAG.draw(2)
    either = tw.where(SIX, BAG.draw(2), BAG.draw(2, replace=True))
    for event in (first == second, DIE.draw() == DIE.draw(), either.count("red") == 2):
        assert "separate" not in repr(tw.p(event))


def test_a_formula_takes_the_place_of_a_tall_tree():
    why = tw.p(LOTTERY.count([1, 2, 3, 4, 5, 6]) == 5).explain()
    assert why.tree is None and "C(6, 5) × C(54, 1) ÷ C(60, 6)" in why.sentences[-1]
    assert tw.p(LOTTERY.count([1, 2, 3, 4, 5, 6]) == 6).explain().tree is None
    assert tw.p(BAG.draw(2).count("red") == 1).explain().tree


@pytest.mark.parametrize(
    ("event", "labels"),
    [
        (LOTTERY.count([1, 2, 3, 4, 5, 6]) == 6, ["1–6", "not 1–6"]),
        (LOTTERY.count([4, 8, 15, 16, 23, 42]) == 6, ["on the list", "not on it"]),
        (DIE.draw(2).count([1, 6]) == 2, ["{1, 6}", "not {1, 6}"]),
        (LOTTERY[0] > 40, ["> 40", "≤ 40"]),
        (LOTTERY[0].even, ["even", "not even"]),
    ],
)
def test_a_branch_does_not_repeat_its_heading(event, labels):
    assert [branch.label for branch in tw.tree(event).root.branches] == labels


@pytest.mark.parametrize(
    ("event", "last"),
    [
        (BAG.draw(2).count("red") >= 1, "1 − 2/9 = 7/9"),
        (DIE.draw(4).count(6) > 0, "1 − 625/1296 = 671/1296"),
        (~(DIE.draw(4).count(6) == 0), "1 − 625/1296 = 671/1296"),
        ((DIE.draw() == 6) | (DIE.draw() == 6) | (DIE.draw() == 6), "1 − 125/216 = 91/216"),
        (tw.repeat(SIX, 20).total >= 3, "1 − 0.3287 ≈ 0.6713"),
    ],
)
def test_the_complement_is_announced_before_it_is_used(event, last):
    sentences = tw.p(event).explain().sentences
    assert "complement" in sentences[0] and last in sentences[-1]


def test_counts_of_several_kinds_get_their_formula():
    two_pairs = (HAND.count("ace") == 2) & (HAND.count("king") == 2)
    assert "C(4, 2) × C(4, 2) × C(44, 1) ÷ C(52, 5) = 33/54145" in working(two_pairs)
    assert "C(" not in working((HAND.count("ace") == 2) & (HAND.count(["ace", "king"]) == 3))  # they overlap


def test_a_conditional_wait_says_where_both_chances_come_from():
    said = working(WAIT > 5, given=WAIT > 2)
    assert said.index("(5/6)² = 25/36") < said.index("(5/6)⁵ = 3125/7776") < said.index("÷ 25/36 = 125/216")
    assert "(5/6)² − (5/6)⁵ = 2275/7776" in working(WAIT <= 5, given=WAIT > 2)
    assert "1 − (5/6)³ = 91/216" in working(~(WAIT > 3)) and "(5/6)³ = 125/216" in working(~(WAIT <= 3))


@pytest.mark.parametrize("seed", range(60))
def test_every_sum_in_the_working_is_true_and_the_last_is_the_answer(seed):
    luck = random.Random(seed)
    compare = [operator.eq, operator.ge, operator.le, operator.gt]
    bag = tw.bag({thing: luck.randint(3, 6) for thing in "abc"})
    draws = bag.draw(luck.randint(4, 5), replace=luck.random() < 0.5)
    first, second = (WAIT, WAIT) if seed % 4 == 0 else (draws.count("a"), draws.count(luck.choice("ab")))
    event, other = (luck.choice(compare)(each, luck.randint(1, 2)) for each in (first, second))
    for answer in (tw.p(event), tw.p(event & other), tw.p(event, given=other)):
        sentences = answer.explain().sentences
        check_sums(sentences)
        if 0 < answer < 1:
            assert last_figure(sentences) == pytest.approx(float(answer), 1e-3)


@pytest.mark.parametrize(("lang", "point"), [("en", "."), ("pt-BR", ",")])
def test_decimals_stay_decimals(lang, point):
    tw.set_language(lang)
    why = tw.p(PATIENT == "ill", given=TEST == "+").explain()
    said = " ".join(why.sentences)
    for worked in ("0.002 × 0.98 = 0.00196", "0.00196 + 0.02994 = 0.0319", "0.00196 ÷ 0.0319 ≈ 0.06144"):
        assert worked.replace(".", point) in said
    table = tw.table(PATIENT, TEST)
    assert "/" not in said + why.question.assumes(lang) + repr(table) + picture(table)
    assert [branch.written for branch in why.tree.root.branches] == [f"0{point}002", f"0{point}998"]


def test_counts_and_thirds_stay_fractions():
    player = tw.bag({"a": 2, "b": 1}).draw()
    result = tw.where(
        player == "a", tw.bag({"x": 0.1, "y": 0.9}), tw.bag({"x": F(1, 3), "y": F(2, 3)})
    ).draw()
    tree = repr(tw.tree(result == "x"))
    assert "2/3 × 0.1 = 1/15" in tree and "1/3 × 1/3 = 1/9" in tree


@pytest.mark.parametrize(
    ("event", "english", "portuguese"),
    [
        (
            BAG.draw(2).count("red") == 2,
            "both draws are red",
            "as duas retiradas dão red",
        ),
        (DIE.draw(4).count(6) >= 1, "at least 1 of the 4 rolls is 6", "pelo menos 1 dos 4 lançamentos dá 6"),
        (~(DIE.draw(4).count(6) >= 1), "none of the 4 rolls is 6", "nenhum dos 4 lançamentos dá 6"),
        (
            LOTTERY.count([4, 8, 15]) < 2,
            "fewer than 2 of the 6 draws are 4, 8 or 15",
            "menos de 2 das 6 retiradas dão 4, 8 ou 15",
        ),
        (
            tw.repeat(SIX, 9).total <= 2,
            "the roll is 6 in at most 2 of the 9 tries",
            "o dado dá 6 em no máximo 2 das 9 tentativas",
        ),
        (
            DIE.draw(2).total > 7,
            "the total of 2 rolls is more than 7",
            "a soma de 2 lançamentos é maior que 7",
        ),
        (
            tw.until(0.3) == 1,
            "the first success takes exactly 1 try",
            "o primeiro acerto leva exatamente 1 tentativa",
        ),
        (DIE.draw(4).count(6).named("sixes") >= 1, "sixes ≥ 1", "sixes ≥ 1"),
    ],
)
def test_an_event_reads_as_in_a_textbook(event, english, portuguese):
    assert (event.text("en"), event.text("pt-BR")) == (english, portuguese)


def test_a_range_is_not_claimed_where_something_lies_between():
    assert "from 1 to 4" in repr(DIE.draw(2).count([1, 2, 3, 4]) == 1)
    assert "1, 2, 3 or 4" in repr(tw.bag([1, 2, 2.5, 3, 4]).draw(2).count([1, 2, 3, 4]) == 1)


def test_portuguese_joins_its_articles_and_counts_its_marbles():
    tw.set_language("pt-BR")
    question = tw.mean(DIE.draw(30).mean).question
    assert question.text("pt-BR") == "Média da média de 30 lançamentos"
    assert question._replace(kind="trials").text("pt-BR") == "Simulação da média de 30 lançamentos"
    assert repr(tw.bag({"branca": 1, "azul": 5})) == "uma urna com 1 branca, 5 azuis"
    assert repr(tw.bag({"sim": 2, "não": 5})) == "uma urna (sim: 2, não: 5)"
    assert tw.tree(BAG.draw(2)[1] == "red").headings == ["1ª retirada", "2ª retirada"]


def test_stages_are_told_apart_and_told_in_order():
    player = tw.bag({"guessing": 900, "remembering": 100}).draw()
    small, large = tw.bag({"small": 0.8, "large": 0.2}), tw.bag({"small": 0.05, "large": 0.95})
    answer = tw.p(tw.where(player == "guessing", large, small).draw() == "small")
    assert "draw 2: if draw 1 is guessing, then a 0.05 chance of small and a 0.95 chance of large" in repr(
        answer
    )


def test_an_id_does_not_depend_on_the_wording():
    event = DIE.draw(4).count(6) >= 1
    answers = [tw.p(event), tw.p(event.named("a six"))]
    assert {question_id(answer, answer.question) for answer in answers} == {"ff46ca3f"}
