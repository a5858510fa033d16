import re
import subprocess
import sys

import pytest

from tiles_widget.drawing.mathematics import plain_text, typeset, with_backslashes
from tiles_widget.drawing.svg import markup
from tiles_widget.support.errors import TilesError


@pytest.mark.parametrize(
    "words",
    [
        *("R$ 5 e R$ 10", "R$5 e R$10", "$5 or $10", "$5-$10", "$5, $10 or $20", "5$ or 10$", "US$ 5/US$ 6"),
        *(
            "Win $5, or R$ 10",
            "$ 5 or $ 10",
            "Is $2.50 fair (in $)?",
            "$5/$10",
            "Pay $1 to win +$5",
            "$",
            "$$",
        ),
    ],
)
def test_prices_stay_text(words):
    assert typeset(words) == words


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        (r"$\frac{1}{2}$", "1/2"),
        (r"$$\dfrac{1}{6} \times \frac15$$", "1/6 × 1/5"),
        (r"$3\frac{1}{4}$", "3 1/4"),
        (r"$\left(\frac{1}{2}\right)^{10}$", "(1/2)^10"),
        (r"$\frac{1}{2n}$", "1/(2n)"),
        (r"$P(A \cap B \mid C)$", "P(A ∩ B ∣ C)"),
        (r"$\binom{6}{2}$", "(6 C 2)"),
        (r"$\sqrt{n+1}$", "√(n + 1)"),
        (r"$P(\text{not red}) < 50%$", "P(not red) < 50%"),
        (r"$P(\bar{A})$", "P(A\u0305)"),
        (r"Pay $5 if $x$ is even, or \$6", "Pay $5 if x is even, or $6"),
        (r"$0,25$", "0,25"),
        (r"$2 + 3$", "2 + 3"),
    ],
)
def test_a_formula_is_set_and_has_a_plain_form(words, plain):
    assert "<math>" in markup(typeset(words))
    assert plain_text(words) == plain


def test_a_formula_typed_with_no_r_before_its_quotes_is_mended():
    assert with_backslashes("$\binom{4}{2} \times \frac12 \neq 1$") == r"$\binom{4}{2} \times \frac12 \neq 1$"
    assert with_backslashes("Pay $5\nor\nnot $6") == "Pay $5\nor\nnot $6"
    assert with_backslashes("Is $x$ even, or the\nother?") == "Is $x$ even, or the\nother?"


@pytest.mark.parametrize(
    "words",
    [
        r"$\text{<img src=x onerror=alert(1)>}$",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{position:fixed}{x} \class{jp-Cell}{y} \color{url(x)}{z}$",
        "<script>$x$</script>",
    ],
)
def test_only_known_tags_and_attributes_come_out(words):
    tags = re.findall(r"<(\w+)([^>]*)>", markup(typeset(words)))
    assert {tag for tag, _ in tags} <= {"span", "math", "mrow", "mi", "mtext", "mstyle"}
    assert {attributes for _, attributes in tags} == {""}


@pytest.mark.parametrize(
    "words", [r"$\frac{1}$", r"$\farc{1}{2}$", "$x^$", r"$\left(x$", "$" + "{" * 490 + "$"]
)
def test_a_broken_formula_is_named(words):
    with pytest.raises(TilesError, match="cannot be read as mathematics"):
        typeset(words)


@pytest.mark.slow
def test_the_converter_loads_only_for_a_formula():
    script = "import sys, tiles_widget as tw; tw.predict(5, '$5 or $6'); exit('latex2mathml' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
