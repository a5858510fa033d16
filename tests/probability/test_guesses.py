from fractions import Fraction

import pytest

from tiles_widget.probability.guesses import read_guess


@pytest.mark.parametrize(
    ("typed", "lang", "value"),
    [
        ("1 in every 4", "pt-BR", Fraction(1, 4)),
        ("1 em cada 4", "en", Fraction(1, 4)),
        ("3 and 1/4", "pt-BR", Fraction(13, 4)),
        ("−3 e 1/4", "en", Fraction(-13, 4)),
        ("40,320", "en", 40320),
        ("40,320", "pt-BR", Fraction(4032, 100)),
        ("40.320,5", "pt-BR", Fraction(80641, 2)),
        ("40 320", "en", 40320),
    ],
)
def test_words_are_those_of_any_language_and_thousands_those_of_this_one(typed, lang, value):
    assert read_guess(typed, lang, probability=False).value == value
