from fractions import Fraction

import pytest

from tiles_widget.classroom.quizzes.guesses import readings
from tiles_widget.support.errors import TilesError


def read_guess(typed, lang, probability):
    return readings(typed, lang, probability)[0]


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


QUARTERS = [
    *("1/4.", "0.25.", "25%.", "25%!", "1/4?", "0,25;", "1/4。", " ( 1/4 ) ", "+.25", ",25", "0.250"),
    *("25 percent", "25 Per Cent", "25 por cento", "25porcento", "25％", "25% chance", "25% de chance"),
    *("P = 1/4", "P(A) = 1/4", "P(C=3|B=2)=1/4", "P(não (A ou B)) = 0,25", "Answer: 1/4", "R: 25%", "p1 = ¼"),
    *("P(A∩B) = P(A)·P(B) = 1/4", "The answer is 1/4", "A chance é de 25%", "it’s 1/4", "= 1/4"),
    *("P(X = 3) is 1/4", "P(A ou B) é 25%", "0. 25", "0, 25"),
    *("0.25 = 25%", "6/24 = 1/4 = 0,25", "1/4 (25%)", "1/4 or 25%", "1/4 ou 0,25", "one quarter = 0.25"),
    *("≈0.25", "~ 25%", "P ≈ 0.25", "P ≅ 0,25", "about 0.25", "aprox. 0,25", "cerca de 25%"),
    *("１／４", "０．２５", "٠٫٢٥", "1⁄4", "1∕4", "¹⁄₄", "1÷4", "1⌟4", "\u200e1/4\u200b", "25\u00a0%"),
    *("2.5e-1", "2,5E-01", "2.5×10⁻¹", "2.5 x 10^-1", "2.5*10^(−1)", r"\frac{1}{4}", r"$\frac{1}{4}$"),
    *("one in four", "1 chance in 4", "uma chance em quatro", "um quarto", "a quarter", "1 over 4"),
    *("1/2 × 1/2 = 1/4", "(1/2)² = 25%", "1 - 3/4 = 0.25", "1/8 + 1/8 = 1/4", "0.24(9)"),
]


@pytest.mark.parametrize("typed", QUARTERS)
def test_a_quarter_however_it_is_written(typed):
    read = {read_guess(typed, lang, chance).value for lang in ("en", "pt-BR") for chance in (True, False)}
    assert Fraction(1, 4) in read and len(read) == 1


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("33 1/3%", Fraction(1, 3)),
        ("0,(3)", Fraction(1, 3)),
        ("-0.16\u0305", Fraction(-1, 6)),
        ("1/3 = 0.33 = 33.3%", Fraction(1, 3)),
        ("1/6 ≈ 0.2", Fraction(1, 6)),
        ("dois terços", Fraction(2, 3)),
        ("one and a half", Fraction(3, 2)),
        ("–1.96", Fraction(-49, 25)),
        ("R$ 3,50", Fraction(7, 2)),
        ("6! = 720 ways", 720),
        ("6 x 5 = 30", 30),
        ("7.2E2", 720),
        ("1.234.567", 1234567),
        ("1.234,5", Fraction(2469, 2)),
    ],
)
def test_other_ways_of_writing(typed, value):
    assert read_guess(typed, "en", probability=False).value == value


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "",
            ".",
            "=",
            "P =",
            "1/4 =",
            "lots",
            "1/0",
            "1 2",
            "3, 5",
            "1:4",
        ),
        *("P ≠ 1/4", "P != 1/4", "P < 1/4", "P <= 1/4", "not 1/4", "1/4 or less", "5 thousand", "1e999"),
        *("twenty five", "9" * 81, "p" + "[]" * 39),
    ],
)
def test_what_is_no_number_is_asked_again(typed):
    with pytest.raises(TilesError, match="cannot be read"):
        read_guess(typed, "en", probability=False)


@pytest.mark.parametrize(
    "typed", ["0.25 = 30%", "1/4 = 0.3", "0.25 = 25", "1/4 or 1/2", "1/2 × 1/3 = 1/4", "one half = 0.25"]
)
def test_sides_must_agree(typed):
    with pytest.raises(TilesError, match="not equal"):
        read_guess(typed, "en", probability=False)


@pytest.mark.parametrize(
    ("typed", "target", "is_right"),
    [
        ("1.00", "1.004", True),
        ("1", "1.004", False),
        ("1.00", "0.999", False),
        ("100%", "0.999", False),
        ("0.00", "0.001", False),
        ("1.7e-1", "1/6", True),
        ("2e-1", "1/6", False),
        ("4.03e4", "40320", False),
    ],
)
def test_rounding(typed, target, is_right):
    assert read_guess(typed, "en", probability=False).matches(Fraction(target)) == is_right
