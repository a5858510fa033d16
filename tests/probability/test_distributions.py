from fractions import Fraction

import numpy as np

from tiles_widget import tile

C = tile("C")


def test_a_value_is_found_by_any_kind_of_number(belief):
    tenths = belief.distribution(C / 10)
    assert tenths[0.3] == tenths[Fraction(3, 10)] == belief["C"][np.int64(3)] == Fraction(1, 4)
    assert tenths[0.2] == 0
