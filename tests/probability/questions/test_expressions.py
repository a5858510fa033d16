from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import tiles_widget as tw
from tiles_widget import tile
from tiles_widget.probability.questions.operations import exact

C = tile("C")
D = tile("D")


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda: (C == 1) and (D == 3), r"\(a\) & \(b\)"),
        (lambda: 1 < C < 4, "between"),
        (lambda: C in [1, 2], "isin"),
        (lambda: C == 1 & D == 3, "brackets"),
        (lambda: ~C == 1, "brackets"),
        (lambda: C.isin(1, 3), "square brackets"),
        (lambda: C.even(), r"takes no \(\)"),
        (lambda: C ^ 2, r"\*\* 2"),
        (lambda: (C == 1) & D, "own brackets"),
        (lambda: max(C, D), "lambda tiles: max"),
        (lambda: C == "3", "without quotes"),
        (lambda: float("nan") > C, "not a number"),
        (lambda: tile(3), "letter"),
        (lambda: sum([C] * 1000), "at most 250"),
        (lambda: ((C**10) ** 10) ** 10, "at most 250"),
    ],
)
def test_traps_get_an_error_and_never_a_number(trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap()


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.1, Fraction(1, 10)),
        (1 / 3, Fraction(1, 3)),
        (Decimal("0.1"), Fraction(1, 10)),
        (np.float64(0.1), Fraction(1, 10)),
        (np.uint8(200), 200),
        (np.array(3), 3),
        (np.True_, True),
    ],
)
def test_any_kind_of_number_is_made_exact(value, expected):
    assert exact(value) == expected
    assert type(exact(value)) is type(expected)


@pytest.mark.parametrize("value", [np.array([1, 2]), np.dtype(int), np.nan, Decimal("NaN"), 1e13, 1j, None])
def test_anything_else_is_refused(value):
    with pytest.raises(tw.TilesError, match="not a number"):
        exact(value)
