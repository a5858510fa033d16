from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from arrangements import brute_weights
from hypothesis import assume, given
from random_questions import beliefs, events

import tiles_widget as tw
from tiles_widget import moves, tile

C = tile("C")
D = tile("D")


@pytest.mark.slow
@given(beliefs(), events, events)
def test_a_tree_counts_what_brute_force_counts(belief, event, condition):
    seen = brute_weights(belief.observation)
    left = [t for t in seen if condition[1](t)]
    assume(left)
    answer = belief.p(event[0], given=condition[0])
    try:
        paths = list(belief.tree(event[0], given=condition[0]).root.paths())
    except tw.TilesError as error:
        assert error.key == "ask.tree_too_large"
        return
    totals = Counter()
    for path in paths:
        totals[path[-1].value] += prod(branch.chance for branch in path)
    known = 1 - totals[None]
    assert (totals[True], totals[False]) == (answer * known, (1 - answer) * known)
    if belief.tree(event[0], given=condition[0]).shown:
        assert known == Fraction(sum(seen[t] for t in left), sum(seen.values()))
    else:
        assert known == 1


@pytest.mark.parametrize(
    ("ask", "steps"),
    [
        (
            lambda b: b.tree(C == 5, given=D > 3),
            ["D > 3 → C = 5", "D ≤ 3: 2/4 = 1/2 [ruled out]", "1/12 ÷ 1/2"],
        ),
        (lambda b: b.tree(C + D == 8), ["1, 4: 2/4 = 1/2 [no]"]),
        (lambda b: b.tree(C + D, given=D > 3), ["already assume that D > 3"]),
    ],
)
def test_each_step_of_a_tree_is_shown(belief, ask, steps):
    written = repr(ask(belief))
    assert [step for step in steps if step not in written] == []


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda belief: belief.tree(moves(4).total), "at most 36"),
        (lambda belief: belief.tree(lambda t: t[0] == 1), "inside a function"),
    ],
)
def test_traps_get_an_error_and_never_a_number(belief, trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap(belief)
