"""Events, tables, cards, alike draws, waits and counting: against brute force, with true working."""

import pickle
import random
import re
from collections import Counter
from fractions import Fraction as F
from itertools import combinations_with_replacement, permutations, product
from math import comb, prod

import pytest
from true_working import check_sums, last_figure

import tiles_widget as tw
from tiles_widget.classroom.quizzes.scene import explanation_picture
from tiles_widget.drawing.svg import markup
from tiles_widget.probability.answers import question_id
from tiles_widget.probability.trials.sampling import Sampler
from tiles_widget.text import say

DECK, DIE = tw.deck(), tw.die(6)
CARD, HAND, ROLLS, SIX = DECK.draw(), DECK.draw(5), DIE.draw(2), DIE.draw() == 6
A, B = tw.events({"A": 0.6, "B": 0.5, "A or B": 0.85})
PERSON = tw.bag({"men": {"yes": 162, "no": 86}, "women": {"yes": 130, "no": 122}}).draw()
ACE = tw.bag({"ace": 4, "other": 48}).until("ace")


def check(answer, expected):
    """The answer is right, each line of its working is true, and it is worked in both languages."""
    assert answer == expected
    sentences = answer.explain().sentences
    check_sums(sentences)
    for lang in "en", "pt-BR":
        assert say("explain.no_working", lang) not in markup(explanation_picture(answer.question, lang))
    return " ".join(sentences)


SCIENCES = tw.events(
    {"B": 28, "C": 25, "P": 22, "B and C": 10, "B and P": 8, "C and P": 9, "all three": 4}, total=60
)
DIGITS = tw.bag(range(10)).draw(4)


@pytest.mark.parametrize(
    ("answer", "expected", "line", "picture"),
    [
        (tw.p(A, given=B), F(1, 2), "P(A | B) = P(A ∩ B) ÷ P(B) = 0.25 ÷ 0.5 = 0.5.", "venn"),
        (
            tw.p(PERSON.column == "yes", given=PERSON.row == "men"),
            F(162, 248),
            "P(yes | men) = 162/248",
            "grid",
        ),
        (tw.p((CARD.rank == "king") | (CARD.suit == "hearts")), F(4, 13), "4/52 + 13/52 − 1/52", "venn"),
        (tw.p(ROLLS.total > 9), F(1, 6), "= 6/36 = 1/6", "grid"),
        (tw.p(HAND.suit.all_same), F(33, 16660), "4 × C(13, 5) ÷ C(52, 5)", None),
        (
            tw.p(HAND.rank.most_alike == 4),
            F(624, comb(52, 5)),
            "C(13, 1) × C(4, 4) × C(12, 1) × C(4, 1)",
            None,
        ),
        (
            tw.p(~tw.die(365).draw(23).all_different),
            1 - prod(F(365 - n, 365) for n in range(23)),
            "1 − 0.4927 ≈ 0.5073",
            None,
        ),
        (tw.mean(ACE), F(53, 5), "48/5 + 1 = 53/5", "distribution"),
        (tw.p(tw.until(SIX, 3) == 5), F(25, 1296), "C(4, 2) × (1/6)³ × (5/6)²", None),
        (tw.variance(DIE.draw()), F(35, 12), "Var(X) = E(X²) − μ² = 91/6 − (7/2)² = 35/12", "grid"),
        (tw.p(DIE.draw(10).count(6) == 2), 45 * F(5**8, 6**10), "X ~ B(10, 1/6)", "distribution"),
        (tw.ways(tw.bag("BANANA").draw(6)), 60, "6! ÷ (3! × 2!) = 60", None),
        (tw.p(sum(SCIENCES) == 1), F(33, 60), "28 − 4 − 6 − 4 = 14", "venn"),
        (tw.variance(3 * DIE.draw() - 2), F(105, 4), "a²Var(X) = 3² × 35/12 = 105/4", "distribution"),
        (tw.mean(2 - DIE.draw() / 7), F(3, 2), "aE(X) + b = (-1/7) × 7/2 + 2 = 3/2", "distribution"),
        (tw.ways(ROLLS, ROLLS.all_different), 30, "6 × 5 = 30", None),
        (tw.ways(DIGITS, (DIGITS[0] != 0) & DIGITS[3].even), 2296, "504 + 1,792 = 2,296", None),
    ],
    ids=lambda _: "",
)
def test_the_mark_schemes_method(answer, expected, line, picture):
    assert line in check(answer, expected)
    why = answer.explain()
    assert [name for name in ("venn", "grid", "tree", "distribution") if getattr(why, name)][:1] == [
        picture
    ] * bool(picture)
    assert last_figure(why.sentences) == pytest.approx(float(expected), 1e-3)
    assert pickle.loads(pickle.dumps(answer)).question.answer() == expected


FACTS = {
    "A": lambda a, b, c: a,
    "not B": lambda a, b, c: not b,
    "B": lambda a, b, c: b,
    "A and B": lambda a, b, c: a and b,
    "P(A ∪ B)": lambda a, b, c: a or b,
    "neither": lambda a, b, c: not (a or b or c),
    "only A": lambda a, b, c: a and not (b or c),
    "B but not A": lambda a, b, c: b and not a,
    "exactly one": lambda a, b, c: a + b + c == 1,
    "neither A nor B": lambda a, b, c: not (a or b),
    "A′ ∩ B": lambda a, b, c: b and not a,
    "A ou não B": lambda a, b, c: a or not b,
}
OF_THREE = {
    "C": lambda a, b, c: c,
    "A and C": lambda a, b, c: a and c,
    "B e C": lambda a, b, c: b and c,
    "all three": lambda a, b, c: a and b and c,
    "A, B or C": lambda a, b, c: a or b or c,
    "A and B only": lambda a, b, c: a and b and not c,
    "A and (B or C)": lambda a, b, c: a and (b or c),
}


def logic(luck, events, depth=2):
    """A random event made of these, and the same as a function of a region."""
    if not depth or luck.random() < 0.3:
        nth = luck.randrange(len(events))
        return (
            (events[nth], lambda r: r[nth]) if luck.random() < 0.7 else (~events[nth], lambda r: not r[nth])
        )
    (one, first), (other, second) = logic(luck, events, depth - 1), logic(luck, events, depth - 1)
    if luck.random() < 0.5:
        return one & other, lambda r: first(r) and second(r)
    return one | other, lambda r: first(r) or second(r)


def check_logic(luck, events, sizes):
    for _ in range(3):
        (event, fits), (given, holds) = logic(luck, events), logic(luck, events, 1)
        for condition, known in (None, lambda _: True), (given, holds):
            if left := sum(size for region, size in sizes.items() if known(region)):
                hits = sum(size for region, size in sizes.items() if known(region) and fits(region))
                check(tw.p(event, given=condition), F(hits, left))


@pytest.mark.parametrize("seed", range(30))
def test_random_facts_give_back_their_regions(seed):
    luck, count = random.Random(seed), 2 + seed % 2
    sizes = {
        region + (False,) * (3 - count): luck.randint(1, 9) for region in product((True, False), repeat=count)
    }
    total, as_counts = sum(sizes.values()), seed % 4 < 2
    pool = list((FACTS | OF_THREE if count == 3 else FACTS).items())
    luck.shuffle(pool)
    facts = {} if count == 2 else {"C": None}
    if seed % 3 == 0:
        facts["A given B"] = F(
            *(sum(n for r, n in sizes.items() if r[1] and r[0] >= both) for both in (1, 0))
        )
    for written, holds in [("C", OF_THREE["C"])] * (count == 3) + pool:
        facts[written] = F(
            sum(size for region, size in sizes.items() if holds(*region)), 1 if as_counts else total
        )
        try:
            events = tw.events(facts, total if as_counts else None)
        except tw.TilesError as error:
            assert error.key in ("facts.too_little", "facts.how_many")
            continue
        if len(events) == count:
            break
    assert list(tw.venn(*events).regions.values()) == [F(size, total) for size in sizes.values()]
    check_logic(luck, events, sizes)


@pytest.mark.parametrize(
    ("facts", "options", "regions"),
    [
        ({"A": 0.4, "A or B": 0.7}, {"independent": True}, "0.2 0.2 0.3 0.3"),
        ({"B": 0.5, "A": 0.2}, {"independent": True}, "0.1 0.1 0.4 0.4"),
        ({"A": 0.5, "B": 0.2, "C": 0.1}, {"independent": True}, "0.01 0.09 0.04 0.36 0.01 0.09 0.04 0.36"),
        ({"A": 0.3, "B": 0.4, "A and B": 0}, {}, "0 0.3 0.4 0.3"),
        (
            {"A": 0.2, "B": 0.3, "C": 0.1, "A and B": 0, "A and C": 0, "B and C": 0},
            {},
            "0 0 0 0.2 0 0.3 0.1 0.4",
        ),
        ({"plays tennis": 18, "Art": 12, "both": 5, "neither": 5}, {}, "5 13 7 5"),
        ({"chá": 0.5, "só café": 20, "ambos": 10}, {"total": 80}, "10 30 20 20"),
        ({"P(E)": 0.5, "P(F | E)": 0.2, "P(F | E')": 0.6}, {}, "0.1 0.4 0.3 0.2"),
    ],
)
def test_facts_as_people_write_them(facts, options, regions):
    assert re.findall(r": (.*)", repr(tw.venn(*tw.events(facts, **options)))) == regions.split()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tw.events({"A": 0.6, "B": 0.5}), "too little information about A, B.* 1 more fact"),
        (lambda: tw.events({"A": 18, "B": 12, "both": 5}), "too little information.*total=30"),
        (lambda: tw.events({"A": 0.6, "B": 0.5, "A and B": 0.7}), "contradict.* -0.1 in the region A ∩ B′"),
        (lambda: tw.events({"A": 0.6, "not A": 0.5, "B": 1}), "contradict.* 0.4, not 0.5"),
        (lambda: tw.events({"A": 18, "B": 15, "both": 1}, total=30), "contradict.* -2"),
        (lambda: tw.events({"A": 0.5, "B": 0.5, "both": 0.3}, independent=True), "cannot be independent"),
        (lambda: tw.events({"A": 0.5, "B": 0, "A given B": 0.3}), "contradict"),
        (lambda: tw.events({"A": 0.5, "B": 0.5, "A and B or C": 0.3}), "Add brackets"),
        (lambda: tw.events({"A": 0.5}), "two or three events"),
        (lambda: tw.events({"A": "0.5", "B": 0.5}), "needs a probability"),
        (lambda: tw.venn(A), "two or three"),
        (lambda: tw.bag({"bus": {"late": 1}, "walk": {"early": 2}}), "same columns"),
        (lambda: tw.bag({"bus": {"late": 1, "Total": 1}}), "Leave the totals out"),
        (lambda: CARD.suit == "harts", "Did you mean 'hearts'"),
        (lambda: CARD.row, ".rank, .suit, .colour"),
        (lambda: HAND.rank.count(14), "can be"),
        (lambda: DECK.until("ace", 5), "only 4"),
        (lambda: tw.where(DIE.draw(), {1: 5, 2: 6}), "no branch for 3, 4, 5, 6"),
        (lambda: tw.where(SIX, 1), "otherwise"),
        (lambda: tw.ways(ROLLS, ROLLS[0] == 1, order=False), "place of a draw"),
        (lambda: tw.ways(ROLLS, SIX), "not about the draws"),
        (lambda: tw.ways(HAND.suit), "ways counts"),
        (lambda: tw.bag("MATEMÁTICA"), 'tw.bag."MATEMATICA"'),
        (lambda: tw.experiment(tw.ways(ROLLS)), "experiment"),
    ],
    ids=lambda _: "",
)
def test_a_slip_is_named(call, message):
    with pytest.raises(tw.TilesError, match=message):
        call()


@pytest.mark.parametrize("seed", range(8))
def test_a_random_table(seed):
    luck = random.Random(seed)
    table = {row: {column: luck.randint(seed % 2, 30) for column in "xyz"} for row in ("up", "down", 7)}
    one, (first, second) = tw.bag(table).draw(), tw.bag(table).draw(2)
    sizes = Counter()
    for row, column in product(table, "xyz"):
        sizes[row == "up", column == "x", row == 7] += table[row][column]
    check_logic(luck, [one.row == "up", one == "x", one.row == 7], sizes)
    total, ups = sizes.total(), sum(table["up"].values())
    check(tw.p((first.row == "up") & (second.row == "up")), F(ups * (ups - 1), total * (total - 1)))
    assert tw.table(one.row, one.column).grid().lines[1] == ["up", *map(str, table["up"].values()), str(ups)]


@pytest.mark.parametrize("seed", range(24))
def test_random_alike_draws_and_their_ways(seed):
    luck = random.Random(seed)
    counts = {
        thing: luck.choice([2, 2, luck.randint(1, 3)]) if seed % 3 else 1 + seed % 2 for thing in range(1, 5)
    }
    things, size, replace = list(Counter(counts).elements()), luck.randint(2, 4), seed % 4 < 2
    draws, k = tw.bag(counts).draw(size, replace), luck.randint(1, 3)
    places = product(range(len(things)), repeat=size) if replace else permutations(range(len(things)), size)
    results = {each: [things[place] for place in each] for each in places}

    def most(got):
        return max(Counter(got).values())

    def together(got):
        at = [place for place, thing in enumerate(got) if thing < 3]
        return not at or at[-1] - at[0] == len(at) - 1

    for event, fits, has_order in [
        (None, lambda got: True, False),
        (draws.all_different, lambda got: most(got) == 1, False),
        (~draws.all_same, lambda got: most(got) < size, False),
        (draws.most_alike == k, lambda got: most(got) == k, False),
        (
            (draws.different >= 2) & (draws.total > 2 * size),
            lambda got: len(set(got)) >= 2 and sum(got) > 2 * size,
            False,
        ),
        (draws.count(1) >= 1, lambda got: 1 in got, False),
        (draws.max == 3, lambda got: max(got) == 3, False),
        ((draws[0] == 2) & (draws.most_alike >= 2), lambda got: got[0] == 2 and most(got) >= 2, True),
        ((draws[0] > 1) & draws[-1].even, lambda got: got[0] > 1 and got[-1] % 2 == 0, True),
        (draws.together(1, 2), together, True),
    ]:
        hits = {each: got for each, got in results.items() if fits(got)}
        if event is not None:
            check(tw.p(event), F(len(hits), len(results)))
        for order, alike in product([True] if has_order else [True, False], [True, False]):
            different = {
                tuple(each if order else sorted(each)) for each in (hits.values() if alike else hits)
            }
            answer = tw.ways(draws, event, order, alike=alike)
            assert answer == len(different)
            sentences = answer.explain().sentences
            assert "cannot be shown" not in sentences[0]
            check_sums(sentences)


def test_the_poker_hands():
    ranks, hands = HAND.rank, comb(52, 5)
    counts = {(2, 4): 1_098_240, (2, 3): 123_552, (3, 3): 54_912, (3, 2): 3_744, (4, 2): 624}
    for (most, different), count in counts.items():
        assert f"= {count:,}." in check(
            tw.p((ranks.most_alike == most) & (ranks.different == different)), F(count, hands)
        )
    check(tw.p(ranks.all_different & ~HAND.suit.all_same), F(1_302_540 + 10_200, hands))
    check(
        tw.p(HAND.suit.count("copas") == 2, given=HAND.colour.all_same),
        F(comb(13, 2) * comb(13, 3), 2 * comb(26, 5)),
    )
    check(tw.p(HAND.count("rei") == 4), F(48, hands))
    assert tw.ways(HAND, ranks.most_alike == 4, order=False) == 624
    assert tw.ways(DIE.draw(3), order=False) == len(list(combinations_with_replacement(range(6), 3)))


@pytest.mark.parametrize("seed", range(12))
def test_random_waits(seed):
    luck = random.Random(seed)
    held, others, needed = luck.randint(2, 3), luck.randint(1, 4), luck.randint(1, 2)
    bag, row = tw.bag({"x": held, "y": others}), "x" * held + "y" * others
    lengths = [
        [at for at, thing in enumerate(each, 1) if thing == "x"][needed - 1] for each in permutations(row)
    ]
    wait, mean, k = bag.until("x", needed), F(sum(lengths), len(lengths)), luck.randint(2, 4)
    check(tw.mean(wait), mean)
    check(tw.variance(wait), sum((length - mean) ** 2 for length in lengths) / len(lengths))
    for event, fits in (wait == k, k.__eq__), (wait <= k, k.__ge__), (wait > k, k.__lt__):
        check(tw.p(event), F(sum(map(fits, lengths)), len(lengths)))

    p, needed = F(held, held + others), needed + 1
    tries = {each: prod(p if hit else 1 - p for hit in each) for each in product([0, 1], repeat=k + 1)}
    for wait in (
        tw.until(bag.draw() == "x", needed),
        bag.until("x", needed, replace=True),
        tw.until(p, needed),
    ):
        check(tw.p(wait > k + 1), sum(chance for each, chance in tries.items() if sum(each) < needed))
        check(
            tw.p(wait == k + 1),
            sum(chance for each, chance in tries.items() if sum(each) == needed and each[-1]),
        )
        check(tw.mean(wait), needed / p)
        check(tw.variance(wait), needed * (1 - p) / p**2)
        assert tw.mean(wait, given=wait > 0) == needed / p and 0 < tw.distribution(wait).rest < 0.01


def test_a_count_of_events_is_said_in_words():
    assert (sum(SCIENCES) >= 2).text("en") == "at least 2 of B, C and P"
    assert (A + B == 1).text("pt-BR") == "exatamente 1 entre A e B"


def test_events_have_a_fork_each():
    _, late = tw.events({"rain": 0.3, "late given rain": 0.4, "late given not rain": 0.1})
    paths = [[branch.written for branch in path] for path in tw.tree(late).root.paths()]
    assert paths == [["0.3", "0.4"], ["0.3", "0.6"], ["0.7", "0.1"], ["0.7", "0.9"]]


def test_any_number_of_branches():
    machine = tw.bag({"A": 0.35, "B": 0.25, "C": 0.4}).draw()
    bags = {
        name: tw.bag({"bad": F(bad, 100), "good": F(100 - bad, 100)})
        for name, bad in zip("ABC", (3, 6, 5), strict=True)
    }
    answer = tw.p(machine == "C", given=tw.where(machine, bags).draw() == "bad")
    check(answer, F(40, 91))
    assert [branch.label for branch in answer.explain().tree.root.branches] == ["A", "B", "C"]
    check(tw.mean(tw.where(ROLLS.total, {2: 36, 7: 6}, -1)), F(36 + 36 - 29, 36))


@pytest.mark.parametrize(
    "quantity", [ACE, tw.until(SIX, 3), HAND.rank.most_alike, CARD.suit == "hearts", A & B], ids=str
)
def test_trials_agree(quantity):
    sampler, luck = Sampler(tw.mean(quantity).question), random.Random(1)
    mean = sum(sampler.trial(luck).value for _ in range(2000)) / 2000
    assert abs(mean - tw.mean(quantity)) < 4 * (tw.variance(quantity) / 2000) ** 0.5


def test_different_questions_with_one_answer_have_different_ids():
    answers = [tw.mean(DECK.until(rank)) for rank in ("ace", "king")] + [
        tw.p(each == CARD) for each in ("ace", "king")
    ]
    answers += [tw.ways(DIE.draw(1), order=order) for order in (True, False)]
    assert len({question_id(each, each.question) for each in answers}) == len(answers)
    again = tw.p(tw.deck().draw().rank == "ás")
    assert question_id(again, again.question) == question_id(answers[2], answers[2].question)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: tw.p(tw.die(365).draw(1000).most_alike > 9),
        lambda: tw.p((many := tw.die(10**6).draw(500)).all_different & (many[0] > 3)),
        lambda: tw.p(tw.bag({"a": 400_000, "b": 600_000}).until("a") > 3),
        lambda: tw.ways(row := tw.bag(dict.fromkeys(range(30), 2)).draw(12), row.total > 99),
    ],
    ids=lambda _: "",
)
def test_past_the_limit_it_refuses(ask):
    with pytest.raises(tw.TilesError, match="too many cases"):
        ask()
