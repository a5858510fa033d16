import pytest

from tiles_widget import tile

B = tile("B")
C = tile("C")
D = tile("D")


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
