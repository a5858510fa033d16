"""Random beliefs, and random expressions that each come with a plain function of the same meaning."""

import operator
from fractions import Fraction

from hypothesis import strategies as st

import tiles_widget as tw
from tiles_widget import tile

TILES = [(1, 2, 3, 4, 5, 6), (1, 1, 2, 3), (-2, 1, 1, 3, 3), (1, 2, 4)]


@st.composite
def beliefs(draw):
    rules = tw.Rules(tiles=draw(st.sampled_from(TILES)), secret_swaps=draw(st.integers(0, 1)))
    game = tw.Game([tw.bots.Random()] * 2, rules, seed=draw(st.integers(0, 99)))
    for _ in range(draw(st.integers(0, 4))):
        game.play_bot()
    return game.belief(draw(st.sampled_from([None, 0, 1])))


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
