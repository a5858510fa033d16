from fractions import Fraction
from itertools import permutations

import pytest
from arrangements import brute_weights
from hypothesis import assume, given
from random_questions import beliefs, events
from viewing import words_of

import tiles_widget as tw
from tiles_widget import move, moves, tile

C = tile("C")
D = tile("D")


@pytest.mark.slow
@given(beliefs(), events, events)
def test_an_explanation_counts_what_brute_force_counts(belief, event, condition):
    seen = brute_weights(belief.observation)
    left = {t: event[1](t) for t in seen if condition[1](t)}
    assume(left)
    why = belief.explain(event[0], given=condition[0])
    assert why.census.total == len(set(permutations(belief.observation.rules.tiles)))
    assert (why.census.after_sightings, why.census.remaining) == (len(seen), left)
    assert why.census.equally_likely == (len({seen[t] for t in left}) == 1)
    counts = why.frequencies
    assert counts.rounded or Fraction(counts.hits, counts.hits + counts.misses) == why.answer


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
        pytest.param(
            lambda b: tw.Game().belief().explain(moves(4).total > 12),
            ["+ 12/4500 = 1033/1500"],
            marks=pytest.mark.slow,
        ),
        (lambda b: b.explain(C == 6), ["never happens"]),
        (lambda b: b.witness(C == 5, 1).explain(C == 5), ["all of the 25 games", "none of the other 75"]),
    ],
)
def test_each_step_of_a_reason_is_shown(belief, ask, steps):
    written = repr(ask(belief))
    assert [step for step in steps if step not in written] == []


def test_a_mean_under_secret_swaps_is_explained_briefly_however_long_the_game():
    game = tw.Game(1, tw.Rules(secret_swaps=2, reshuffle_after=None), seed=1)
    while game.step < 1500:
        actions = game.observation().legal_actions()
        game.act("leave" if "leave" in actions else actions[game.step % 3])
    sentences = game.belief().mean(tw.tile("A") + tw.tile("B")).explain().sentences
    assert "every possible swap" in sentences[0] and "×" in " ".join(sentences)
    assert max(map(len, sentences)) < 300


@pytest.mark.parametrize(
    ("tiles", "event", "named", "ratio"),
    [
        ((1, 2, 3, 4, 5, 6), move(1).number == 6, "is 6", "1/6"),
        ((1, 2, 3, 4, 5, 6), move(1).number.even, "is 2, 4 or 6", "3/6 = 1/2"),
        ((1, 2, 3, 5), move(1).number > 1, "is 2, 3 or 5", "3/4"),
    ],
)
def test_one_roll_of_a_die_is_explained_by_its_faces(tiles, event, named, ratio):
    why = tw.Game(rules=tw.Rules(tiles=tiles)).belief().with_die().p(event).explain()
    words = words_of(why)
    assert f"the next roll {named}" in words and f"its chance is {ratio}." in words
    assert not any(word in words.lower() for word in ("move", "space", "game"))
