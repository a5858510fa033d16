from fractions import Fraction

import numpy as np

from tiles_widget import tile

C = tile("C")
D = tile("D")


def test_independence(belief):
    assert not belief.independent(C.even, D.even)
    assert belief.independent(C > D, tile("A") == 1)
    assert belief.with_die().independent(C, D)
    assert "1/4 × 1/4 = 1/16, but the probability of both is 0" in repr(belief.independent(C.even, D.even))


def test_a_cell_is_found_by_a_typed_decimal(belief):
    assert belief.table(C / 10, D.even)[0.3, np.True_] == Fraction(1, 12)
