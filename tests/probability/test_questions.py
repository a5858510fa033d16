"""Questions about the tiles, against a brute force that shares no code with the workbench."""

import copy
import operator
import pickle
import statistics
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod

import pytest
from arrangements import brute_weights
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tiles_widget as tw
from tiles_widget import move, moves, tile
from tiles_widget.probability.answers import Answer

B, C, D = map(tile, "BCD")
TILES = [(1, 2, 3, 4, 5, 6), (1, 1, 2, 3), (-2, 1, 1, 3, 3), (1, 2, 4)]


@pytest.fixture
def belief():
    return tw.position(seen={"B": 2, "E": 6}, pawn=5).belief()


@st.composite
def beliefs(draw):
    rules = tw.Rules(tiles=draw(st.sampled_from(TILES)), secret_swaps=draw(st.integers(0, 1)))
    game = tw.Game([tw.bots.Random()] * 2, rules, seed=draw(st.integers(0, 99)))
    for _ in range(draw(st.integers(0, 4))):
        game.play_bot()
    return game.belief(draw(st.sampled_from([None, 0, 1])))


# Each expression is drawn together with a plain function that means the same.
def joined(op, left, right):
    return op(left[0], right[0]), lambda t: op(left[1](t), right[1](t))


slots = st.integers(0, 2).map(lambda i: (tile("aBC"[i]), lambda t: Fraction(t[i])))
constants = st.sampled_from([-2, 1, 2, 3, Fraction(5, 2)]).map(lambda n: (n, lambda t: n))
sums = st.sampled_from([operator.add, operator.sub, operator.mul])
quantities = st.recursive(
    slots,
    lambda inner: st.one_of(
        st.builds(joined, sums, inner, inner | constants),
        st.builds(joined, sums, constants, inner),
        st.builds(joined, st.sampled_from([operator.truediv, operator.mod]), inner, slots | constants),
        inner.map(lambda q: (abs(-q[0]) ** 2, lambda t: q[1](t) ** 2)),
    ),
    max_leaves=3,
)
comparisons = st.sampled_from([operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge])
events = st.recursive(
    st.one_of(
        st.builds(joined, comparisons, quantities, quantities | constants),
        st.builds(joined, comparisons, constants, quantities),
        quantities.map(lambda q: (q[0].even, lambda t: q[1](t) % 2 == 0)),
        quantities.map(lambda q: (q[0].odd, lambda t: q[1](t) % 2 == 1)),
        quantities.map(lambda q: (q[0].isin({1, 3, 4}), lambda t: q[1](t) in (1, 3, 4))),
    ),
    lambda inner: st.one_of(
        st.builds(joined, st.sampled_from([operator.and_, operator.or_]), inner, inner),
        inner.map(lambda e: (~e[0], lambda t: not e[1](t))),
    ),
    max_leaves=3,
)


@settings(max_examples=120)
@given(beliefs(), events, events, quantities)
def test_random_questions_match_brute_force(belief, event, condition, quantity):
    weights = {t: w for t, w in brute_weights(belief.observation).items() if condition[1](t)}
    if not weights:
        with pytest.raises(tw.TilesError, match="probability 0"):
            belief.p(event[0], given=condition[0])
        return

    def average(function):
        return Fraction(sum(function(t) * w for t, w in weights.items()), sum(weights.values()))

    known, mean = belief.given(condition[0]), average(quantity[1])
    assert belief.p(event[0], given=condition[0]) == known.p(event[1]) == average(event[1])
    assert known.mean(quantity[0]) == mean
    assert known.variance(quantity[0]) == average(lambda t: (quantity[1](t) - mean) ** 2)
    assert known.count == len(weights)
    assert known["A"][1] == average(lambda t: t[0] == 1)
    value = quantity[1](next(iter(weights)))
    cell = known.table(event[0], quantity[0])[True, value]
    assert cell == average(lambda t: event[1](t) and quantity[1](t) == value)


@given(beliefs(), events, events)
def test_explanations_and_trees_count_what_brute_force_counts(belief, event, condition):
    seen = brute_weights(belief.observation)
    left = {t: event[1](t) for t in seen if condition[1](t)}
    assume(left)
    why = belief.explain(event[0], given=condition[0])
    assert why.census.total == len(set(permutations(belief.observation.rules.tiles)))
    assert (why.census.after_sightings, why.census.remaining) == (len(seen), left)
    assert why.census.equally_likely == (len({seen[t] for t in left}) == 1)
    counts = why.frequencies
    assert counts.rounded or Fraction(counts.hits, counts.hits + counts.misses) == why.answer
    try:
        paths = list(belief.tree(event[0], given=condition[0]).root.paths())
    except tw.TilesError as error:
        assert error.key == "ask.tree_too_large"
        return
    totals = Counter()
    for path in paths:
        totals[path[-1].value] += prod(branch.chance for branch in path)
    known = 1 - totals[None]
    assert (totals[True], totals[False]) == (why.answer * known, (1 - why.answer) * known)
    if belief.tree(event[0], given=condition[0]).shown:
        assert known == Fraction(sum(seen[t] for t in left), sum(seen.values()))
    else:
        assert known == 1


def test_explanation_in_words(belief):
    assert belief.explain(C > D, given=D <= 4).sentences == [
        "The tiles can lie in 720 different arrangements.",
        "Seeing B = 2, E = 6 rules out 696 and leaves 24.",
        "Knowing that D ≤ 4 rules out 6 of those and leaves 18.",
        "These 18 are equally likely, and “C > D” is true in 12 of them. So the probability is 12/18 = 2/3.",
        "Of 100 such games, expect 75 where D ≤ 4. Among those, expect “C > D” in 50.",
        "The chance of both, divided by the chance of the condition, is 1/2 ÷ 3/4 = 2/3.",
    ]


@pytest.mark.parametrize(
    ("ask", "steps"),
    [
        (lambda b: b.explain(move(1).yellow), ["1, 2, 3, 4 or 5, each with chance 1/5", "4 (to space 9)"]),
        (
            lambda b: b.explain(move(1).yellow, given=move(2).yellow),
            ["1/5 × 1/5 = 1/25", "1/25 + 7/25 = 8/25", "1/25 ÷ 8/25 = 1/8"],
        ),
        (lambda b: tw.Game().belief().explain(moves(4).total > 12), ["+ 12/4500 = 1033/1500"]),
        (lambda b: b.tree(C == 5, given=D > 3), ["D > 3 → C = 5", "D ≤ 3: 1/2 [ruled out]", "1/12 ÷ 1/2"]),
        (lambda b: b.tree(C + D == 8), ["1, 4: 1/2 [no]"]),
        (lambda b: b.tree(C + D, given=D > 3), ["already assume that D > 3"]),
        (lambda b: b.explain(C == 6), ["never happens"]),
        (lambda b: b.witness(C == 5, 1).explain(C == 5), ["all of the 25 games", "none of the other 75"]),
    ],
)
def test_each_step_of_a_reason_is_shown(belief, ask, steps):
    written = repr(ask(belief))
    assert [step for step in steps if step not in written] == []


def test_a_witness_and_a_host_follow_bayes_rule(belief):
    told = belief.witness(C == 5, right=0.8)
    assert told.p(C == 5) == Fraction(1 * 4, 1 * 4 + 3 * 1)
    assert told.witness(C == 5, right=0.8).p(C == 5) == Fraction(16, 16 + 3)
    assert belief.update(lambda t: 0.8 if t["C"] == 5 else 0.2)["C"] == told["C"]
    assert told.explain(C == 5).frequencies == (100, False, 20, 15, 25)
    doors = tw.position(rules=tw.Rules(tiles=(1, 1, 6))).belief()
    assert doors.host("B", picked="A", prize=6).p(C == 6) == Fraction(2, 3)
    assert doors.given(B != 6).p(C == 6) == Fraction(1, 2)
    # The host has four slots to choose from if C hides the prize, and three if A or F does.
    assert belief.host("D", 3, picked="C", prize=5).p(tile("F") == 5) == Fraction(4, 3 + 4 + 4)
    assert belief.host("D", picked="C", prize=5, among="CDF").p(C == 5) == Fraction(1, 4)


def test_independence(belief):
    assert not belief.independent(C.even, D.even)
    assert belief.independent(C > D, tile("A") == 1)
    assert belief.with_die().independent(C, D)
    assert "1/4 × 1/4 = 1/16, but the probability of both is 0" in repr(belief.independent(C.even, D.even))


def test_a_die_rolls_every_slot_afresh(belief):
    rolls = list(product(range(1, 7), repeat=2))
    expected = {total: Fraction(n, 36) for total, n in Counter(map(sum, rolls)).items()}
    assert belief.with_die().distribution(B + C) == expected


def test_ruled_out_cases_cannot_divide_by_zero(belief):
    assert belief.mean(1 / (C - 1), given=C != 1) == (Fraction(1, 2) + Fraction(1, 3) + Fraction(1, 4)) / 3


def test_an_answer_is_a_fraction(belief):
    answer = belief.p(C == 3)
    for twin in (copy.copy(answer), copy.deepcopy(answer), pickle.loads(pickle.dumps(answer))):
        assert type(twin) is Answer and repr(twin) == "1/4 = 0.25 = 25% (perfect memory)"
        assert twin.explain().sentences == answer.explain().sentences
    assert pickle.loads(pickle.dumps(belief.p(lambda t: t[2] == 3))) == answer
    assert pickle.loads(pickle.dumps(belief["C"])) == copy.deepcopy(belief)["C"]
    assert (answer * 2, 1 - answer, answer**2, -answer) == (0.5, 0.75, Fraction(1, 16), -0.25)
    assert answer == 0.25 and answer < 0.3 and hash(answer) == hash(0.25)
    assert statistics.mean([answer, answer]) == sum([answer, answer]) / 2 == answer
    assert (str(answer), f"{answer}", f"{answer:.1%}") == ("1/4", "1/4", "25.0%")


def test_an_answer_says_whose_it_is():
    game = tw.position(seen={"B": 2, "E": 6}, lang="pt-BR")
    assert repr(game.belief(0).p(C == 3)) == "1/5 = 0,2 = 20% (sem memória)"
    assert "tampas levantadas ao acaso" in repr(game.belief().p(move(1).yellow))
    assert repr(game.belief()["C"][3]) == "1/4 = 0,25 = 25% (memória perfeita)"


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        (B - (C - D), "B − (C − D)"),
        (B - C + D, "B − C + D"),
        ((B + C) * -2, "(B + C) × (-2)"),
        (B / (C * D), "B ÷ (C × D)"),
        ((-B) ** 2, "(−B)^2"),
        ((B.even | C.odd) & ~(D > 2), "(B is even or C is odd) and D ≤ 2"),
        (~((B == 1) & (C == 2)), "not (B = 1 and C = 2)"),
        ((B > 1) + (C > 1) == 1, "(B > 1) + (C > 1) = 1"),
        (sum(map(tile, "bcd")).named("the sum") > 9, "the sum > 9"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wording(expression, words):
    assert repr(expression) == words


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda b: (C == 1) and (D == 3), r"\(a\) & \(b\)"),
        (lambda b: 1 < C < 4, "between"),
        (lambda b: C in [1, 2], "isin"),
        (lambda b: C == 1 & D == 3, "brackets"),
        (lambda b: ~C == 1, "brackets"),
        (lambda b: C.isin(1, 3), "square brackets"),
        (lambda b: C.even(), r"takes no \(\)"),
        (lambda b: C ^ 2, r"\*\* 2"),
        (lambda b: (C == 1) & D, "own brackets"),
        (lambda b: moves(2).yellow, r"moves\(2\).all_yellow"),
        (lambda b: move(1) == 3, r"move\(1\).number"),
        (lambda b: max(C, D), "lambda tiles: max"),
        (lambda b: C == "3", "without quotes"),
        (lambda b: float("nan") > C, "not a number"),
        (lambda b: b.p(C), "C is not an event"),
        (lambda b: b.p(True), "not an event"),
        (lambda b: b.p(move(1)), "not an event"),
        (lambda b: b.p(lambda t: t[2]), "True or False"),
        (lambda b: b.p(lambda t: t["G"] == 1), "A, B, C, D, E, F"),
        (lambda b: b.p(tile("G") == 1), "The slots are A, B, C, D, E, F"),
        (lambda b: b.with_die().p(tile("Z") == 1), "no slot 'Z'"),
        (lambda b: tile(3), "letter"),
        (lambda b: b.given(C == 6), "cannot be that C = 6"),
        (lambda b: b.p(D == 1, given=B == 3), "probability 0"),
        (lambda b: b.update(C), "from 0 to 1"),
        (lambda b: b.witness(C == 1, right=80), "0.8 for 80%"),
        (lambda b: b.host("C", picked="C", prize=5), "cannot open C"),
        (lambda b: b.mean(1 / (C - 1)), "divide by zero"),
        (lambda b: b.tree(moves(4).total), "at most 36"),
        (lambda b: b.tree(lambda t: t[0] == 1), "inside a function"),
        (lambda b: sum([C] * 1000), "at most 250"),
        (lambda b: ((C**10) ** 10) ** 10, "at most 250"),
        (lambda b: move(0), "from 1 to 10"),
        (lambda b: b.p(moves(10).total > 30), "too many ways"),
        (lambda b: b.choosing("best"), "'random', 'new'"),
        (lambda b: b.choosing(["C"]).p(move(2).yellow), "only C"),
        (lambda b: b.choosing(["C", "C"]).p(move(2).yellow), "no cap at move 2"),
    ],
)
def test_traps_get_an_error_and_never_a_number(belief, trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap(belief)
