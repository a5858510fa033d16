"""Python's own containers, floats and formats give the right value, or say what to write."""

import math
import random
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest

import tiles_widget as tw

A, B = tw.tile("A"), tw.tile("B")
TENTHS = tw.distribution(A / 10)
THIRD = tw.p(A <= 2)
LUCK = random.Random(1)


@pytest.mark.parametrize(
    ("built", "plain"),
    [
        (2**A, lambda a: 2**a),
        (A ** (A - 3), lambda a: F(a) ** (a - 3)),
        (pow(A, 2, 4), lambda a: a * a % 4),
        (+A, lambda a: a),
        (divmod(A, 4)[1] + divmod(7, A)[0], lambda a: a % 4 + 7 // a),
        (math.floor(A / 4), lambda a: a // 4),
        (math.ceil(A / 4), lambda a: -(-a // 4)),
        (math.trunc((A - 4) / 2), lambda a: int((a - 4) / 2)),
        (round((A - 4) / 2), {1: -2, 2: -1, 3: -1, 4: 0, 5: 1, 6: 1}.get),
        (round(A / 3, 1), lambda a: F(str(round(a / 3, 1)))),
    ],
    ids=lambda each: "" if not hasattr(each, "op") else each.text(),
)
def test_an_operator_gives_what_it_would_for_a_number(built, plain):
    assert tw.distribution(built) == {value: F(n, 6) for value, n in Counter(map(plain, range(1, 7))).items()}


def test_a_decimal_stands_for_the_fraction_that_was_meant():
    assert THIRD == 1 / 3 and THIRD <= 1 / 3 and not THIRD > 1 / 3 and THIRD != 0.33
    assert tw.p(tw.die(10).draw() == 1) >= 0.1
    assert tw.p(tw.die(6).draw(1000).count(6) == 1000) > 0.0
    assert 0.1 in TENTHS and TENTHS.get(0.3) == TENTHS[0.3] == F(1, 6) and "x" not in TENTHS
    assert (
        f"{THIRD} {THIRD:.2f} {THIRD:.0%} {THIRD:>5} {THIRD:.2} {tw.mean(2 * A):d}"
        == "1/3 0.33 33%   1/3 0.33 7"
    )


@pytest.mark.parametrize(
    "slip",
    [
        *(lambda: A in {1, 2}, lambda: {1: 10}.get(A, 0), lambda: len({A, B}), lambda: A in [1, 2]),
        *(lambda: A in range(3), lambda: [5, 6, 7][A], lambda: range(A), lambda: sorted([A, B])),
        *(lambda: int(A), lambda: float(A), lambda: math.sqrt(A), lambda: f"{A:.2f}", lambda: "%d" % A),  # noqa: UP031
        *(lambda: len(A), lambda: list(A), lambda: sum(A), lambda: A[0], lambda: 1 in A, lambda: A << 1),
        *(lambda: A**0.5, lambda: tw.mean(A ** (B / 2)), lambda: tw.mean(10 ** (10**A))),
        *(lambda: TENTHS * 2, lambda: TENTHS > 0.3, lambda: float(TENTHS), lambda: f"{TENTHS:.2f}"),
        *(lambda: round(TENTHS), lambda: TENTHS[1:2], lambda: f"{THIRD:d}"),
        *(
            lambda: tw.table(A, B)[1],
            lambda: tw.table(A, B) * 2,
            lambda: -tw.move(1),
            lambda: 2 / tw.moves(2),
        ),
    ],
)
def test_the_rest_is_refused_in_the_package_s_words(slip):
    with pytest.raises(tw.TilesError):
        slip()


def test_numpy_s_numbers_still_work_beside_a_quantity():
    assert tw.p(np.int64(3) + A == np.int64(4)) == tw.p(np.int64(1) == A) == F(1, 6)
    assert tw.mean(np.sum([A, B])) == 7


def test_an_event_can_still_be_a_key():
    event = A == 1
    assert {event: "one"}[event] == "one"


def test_limits_are_stated():
    with pytest.raises(tw.TilesError, match="at most 40000 cells"):
        wide = tw.Game(rules=tw.Rules(tiles=range(1, 9))).belief()
        wide.table(*(sum(10**k * tw.tile(s) for k, s in enumerate(slots)) for slots in ("ABCD", "EFGH")))
    event = A == 1
    with pytest.raises(tw.TilesError, match="nested at most 130"):
        for _ in range(247):
            event = ~event
    assert tw.p(event).explain()._repr_html_() and event.text() in ("A = 1", "A ≠ 1")


def test_the_deepest_expressions_can_be_explained():
    for start in (A, tw.die(6).draw()):
        deep = start
        for _ in range(128):
            deep = deep + 1
        assert tw.p(deep > 130).explain()._repr_html_() and tw.mean(deep).explain()._repr_html_()


@pytest.mark.parametrize("asker", [tw, tw.Game().belief()], ids=["tw", "belief"])
def test_a_condition_must_be_named(asker):
    calls = ["p", "mean", "variance", "distribution", "tree", "table", "independent"]
    for name in calls if asker is tw else [*calls, "explain", "beside_die"]:
        with pytest.raises(tw.TilesError, match="given=b"):
            getattr(asker, name)(*[A == 1] * (2 if name in ("table", "independent") else 1), B == 2)


def test_only_a_question_about_the_tiles_is_advised_to_be_a_function():
    days = tw.die(365).draw(23)
    for each, is_advised in ((days, False), ([tw.move(1).number] * 23, False), ([A] * 23, True)):
        with pytest.raises(tw.TilesError, match="250 parts") as refusal:
            sum(each[i] == each[j] for i in range(23) for j in range(i))
        assert ("function" in str(refusal.value)) == is_advised


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda: tw.experiment(lambda days: len(set(days)) < 23), "given the tiles"),
        (lambda: tw.p(tw.repeat(lambda dice: max(dice) == 6, 3).total > 1), "given the tiles"),
        (lambda: tw.experiment(lambda days: days[0] == days[22]), "6 tiles of the game"),
        (lambda: tw.experiment(lambda: True), "must take one thing"),
        (lambda: tw.experiment(lambda _, luck=LUCK: luck.random() < 0.5), "different results"),
    ],
)
def test_a_function_that_is_not_about_the_tiles_gets_no_figure(ask, said):
    with pytest.raises(tw.TilesError, match=said):
        ask()


def test_a_function_s_result_says_that_it_is_about_the_tiles():
    def seven(dice):
        return dice[0] + dice[1] == 7

    trying = tw.experiment(seven, trials=1)
    assert trying.exact == F(1, 5) and "6 tiles of the game" in repr(trying.exact)
    assert "6 tiles of the game" in str(trying.scene)
    assert tw.Game().belief().p(lambda tiles: sum(tiles) == 21) == 1
