import pickle
from fractions import Fraction as F
from math import comb

import pytest
from urns import Problem

import tiles_widget as tw
from tiles_widget.probability.answers import question_id
from tiles_widget.support.errors import OutOfReach

MARBLES = tw.bag({"red": 4, "blue": 3})
DIE = tw.die(6)


def test_the_textbook_values():
    first, second = MARBLES.draw(2)
    assert tw.p((first == "red") & (second == "red")) == F(2, 7)
    assert tw.p(MARBLES.draw(2, replace=True).count("red") == 2) == F(16, 49)
    assert tw.p(DIE.draw(4).count(6) >= 1) == F(671, 1296)
    assert tw.p(tw.bag(range(1, 61)).draw(6).count([4, 8, 15, 16, 23, 42]) == 6) == F(1, 50_063_860)
    assert tw.variance(DIE.draw(3).total) == F(35, 4)
    assert tw.variance(tw.bag(range(1, 7)).draw(3).total) == tw.variance(sum(map(tw.tile, "ABC"))) == F(21, 4)


@pytest.mark.parametrize("seed", range(120))
def test_a_random_problem_agrees_with_brute_force(seed):
    problem = Problem(seed)
    (quantity, value), (event, happens), (given, fits) = problem.quantity(), problem.event(), problem.event(1)
    assert dict(tw.distribution(quantity)) == problem.chances(value)
    assert tw.p(event) == problem.chances(happens).get(True, 0)
    for condition, chances in ((None, problem.chances(value)), (given, problem.chances(value, fits))):
        if not chances:
            with pytest.raises(tw.TilesError, match="probability 0"):
                tw.p(event, given=condition)
            continue
        mean = sum(each * chance for each, chance in chances.items())
        assert tw.mean(quantity, given=condition) == mean
        assert tw.variance(quantity, given=condition) == sum((x - mean) ** 2 * p for x, p in chances.items())
    assert tw.table(quantity, event).cells == problem.chances(lambda drawn: (value(drawn), happens(drawn)))


def test_stages():
    heads = tw.coin().draw() == "heads"
    urn = tw.where(heads, tw.bag({"red": 3, "blue": 2}), tw.bag({"red": 4, "blue": 6}))
    assert tw.p(heads, given=urn.draw() == "red") == F(3, 5)
    assert tw.p(urn.draw(2).count("red") == 2) == (F(3 * 2, 5 * 4) + F(4 * 3, 10 * 9)) / 2
    moved = MARBLES.draw()
    then = tw.where(moved == "red", tw.bag({"red": 3, "blue": 5}), tw.bag({"red": 2, "blue": 6})).draw()
    assert tw.p(then == "red") == F(4, 7) * F(3, 8) + F(3, 7) * F(2, 8)
    ill = tw.bag({"ill": 0.01, "well": 0.99}).draw() == "ill"
    test = tw.where(ill, tw.bag({"+": 95, "-": 5}).draw(), tw.bag({"+": 10, "-": 90}).draw())
    assert tw.p(ill, given=test == "+") == F(95, 95 + 990)
    assert tw.distribution(tw.where(ill, "rest", "work")) == {"rest": F(1, 100), "work": F(99, 100)}


def test_a_tree_shows_the_bag_shrinking_and_each_urn_s_own_size():
    assert repr(tw.tree(MARBLES.draw(2)[1] == "red")).splitlines()[:2] == [
        "red → red: 4/7 × 3/6 = 2/7 [yes]",
        "red → blue: 4/7 × 3/6 = 2/7 [no]",
    ]
    urn = tw.where(tw.coin().draw() == "heads", tw.bag({"a": 2, "b": 3}), tw.bag({"a": 4, "b": 6}))
    assert "tails → a: 1/2 × 4/10" in repr(tw.tree(urn.draw() == "a"))
    assert "3/6 × 2/5" in repr(tw.tree(tw.tile("A").even & tw.tile("B").even))


def test_draws_mix_with_the_tiles():
    belief = tw.position(seen={"B": 2, "E": 6}).belief()
    assert belief.p(tw.tile("C") > DIE.draw()) == F(0 + 2 + 3 + 4, 4 * 6)
    assert belief.p(tw.tile("C") > DIE.draw(), given=tw.tile("C").odd) == F(0 + 2 + 4, 3 * 6)


def test_large_problems_are_counted_without_listing():
    town = tw.bag({"yes": 400_000, "no": 600_000})
    assert tw.p(town.draw(1000).count("yes") == 400) == F(
        comb(400_000, 400) * comb(600_000, 600), comb(10**6, 1000)
    )
    assert tw.p(DIE.draw(100).total <= 101) == F(101, 6**100)
    assert tw.p(sum(DIE.draw() for _ in range(20)) > 80) == tw.p(DIE.draw(20).total > 80)
    prizes = tw.bag({0: 97, 10: 2, 1_000_000: 1}).draw(30, replace=True)
    assert tw.p(prizes.total == 20) == comb(30, 2) * F(2, 100) ** 2 * F(97, 100) ** 28


def test_past_the_limit_a_chance_is_refused_but_a_mean_still_follows_from_its_rule():
    total = tw.die(100).draw(1000).total
    with pytest.raises(OutOfReach, match=r"tw\.experiment"):
        tw.p(total > 50_000)
    assert (tw.mean(total), tw.variance(total)) == (50_500, F(1000 * 9999, 12))


def test_an_answer_with_thousands_of_digits_can_be_shown_and_predicted():
    answer = tw.p(tw.bag({"a": 500_001, "b": 499_999}).draw(1000, replace=True).count("a") > 520)
    assert str(answer).startswith("0.0973") and repr(answer).startswith("≈ 0.0974")
    assert max(map(len, answer.explain().sentences)) < 250
    prediction = tw.predict(answer)
    assert prediction.quiz.mark("9.74%", "en").correct
    assert repr(tw.p(tw.coin().draw(1000).count("heads") == 0)).startswith("≈ 9.33 × 10⁻³⁰²")


def test_a_question_s_id_is_the_same_each_time_and_tells_one_roll_from_two():
    def id_of(build):
        answer = tw.p(build())
        return question_id(answer, answer.question)

    def twice():
        return tw.die(6).draw() + tw.die(6).draw() >= 2

    def doubled():
        roll = tw.die(6).draw()
        return roll + roll >= 2

    assert id_of(twice) == id_of(twice) != id_of(doubled)
    answer = tw.p(twice())
    assert pickle.loads(pickle.dumps(answer)).question.answer() == answer


def test_wording_tells_draws_apart_and_speaks_portuguese():
    assert tw.p(DIE.draw() > DIE.draw()).question.text("en") == "Probability that roll 1 > roll 2"
    toss = tw.coin().draw()
    assert tw.p(toss == "cara") == F(1, 2) and (toss == "heads").text("pt-BR") == "a moeda dá cara"
    assert list(tw.distribution(MARBLES.draw())) == ["red", "blue"]
    assert "memory" not in tw.p(toss == "heads")._repr_html_()


@pytest.mark.parametrize(
    ("typed", "slip"), [("24/49", "replaced"), ("2/7", "one_order"), ("3/7", "complement")]
)
def test_the_usual_slips_are_named(typed, slip):
    quiz = tw.predict(tw.p(MARBLES.draw(2).count("red") == 1)).quiz
    assert quiz.mark(typed, "en").slip == slip


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: tw.bag({}), "nothing to draw"),
        (lambda: tw.bag("red"), "needs counts"),
        (lambda: tw.bag({"red": -1}), "0 or more"),
        (lambda: tw.bag({"red": float("nan")}), "0 or more"),
        (lambda: tw.bag({"red": 0.5, "blue": 0.4}), "add up to 0.9"),
        (lambda: tw.bag({"red": 10**6, "blue": 1}), "a million"),
        (lambda: tw.bag(range(10**15)), "a million"),
        (lambda: tw.bag([("A", "hearts")]), "cannot be drawn"),
        (lambda: tw.bag([["red"] * 4]), "cannot be drawn"),
        (lambda: tw.die(0), "faces"),
        (lambda: MARBLES.draw(8), "replace=True"),
        (lambda: DIE.draw(1001), "1000"),
        (lambda: DIE.draw(2, replace=False), "kept out"),
        (lambda: MARBLES.draw() == "Red", "Did you mean 'red'"),
        (lambda: MARBLES.draw(2).count("green"), "red, blue"),
        (lambda: MARBLES.draw() == 1, "red, blue"),
        (lambda: MARBLES.draw() + 1, "label"),
        (lambda: MARBLES.draw(2).total, "Count"),
        (lambda: MARBLES.draw(2) == "red", r"\.count"),
        (lambda: "red" in MARBLES.draw(2), r"\.count\('red'\) >= 1"),
        (lambda: MARBLES.draw(2)[2], "the first is"),
        (lambda: tw.mean(MARBLES.draw()), "label"),
        (lambda: tw.mean(DIE), r"\.draw\(\)"),
        (lambda: tw.p(DIE.draw(2)), r"\.total"),
        (lambda: tw.where(DIE.draw() == 6, DIE, 3), "two of a kind"),
        (lambda: tw.tree(DIE.draw(50).total > 100), "at most 12 draws"),
    ],
)
def test_a_slip_is_told_what_to_write(slip, said):
    with pytest.raises(tw.TilesError, match=said):
        slip()
