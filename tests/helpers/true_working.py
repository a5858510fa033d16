"""Checks that each line of some working is true, by working it out exactly as it is printed."""

import re
from fractions import Fraction as F
from itertools import pairwise
from math import comb, factorial

RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
FIGURES = rf"(?:[\dC()/!×÷−+ {RAISED}…-]|[.,](?=\d)|(?<=\d), (?=\d+\)))+"


def value_of(written):
    code = re.sub(r"(?<=\d),(?=\d)", "", written)
    code = re.sub(f"[{RAISED}]+", lambda power: f"^{power[0]}", code)
    code = code.translate(str.maketrans(f"{RAISED}×−", "-0123456789*-"))
    code = re.sub(r"[\d.]+(/\d+)?", r"F('\g<0>')", code)
    code = re.sub(r"(F\('\d+'\))!", r"F(factorial(int(\1)))", code).replace("^", "**").replace("÷", "/")
    return eval(code, {"F": F, "C": lambda n, k: F(comb(int(n), int(k))), "factorial": factorial})


def _number(written):
    """None for symbols, and for a sum whose middle is left out."""
    try:
        return None if "…" in written else F(value_of(written.strip()))
    except (SyntaxError, NameError, TypeError):
        return None


def chains_in(sentence):
    """Each run of figures that are joined by = or ≈, as a list of (sign before it, value)."""
    sentence = re.sub(r"“.*?”|\b[PnB]\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)", "x", sentence)
    for chain in re.findall(
        rf"(?:(?<=[:=≈] )|(?<= is )|(?<= are )|(?<= has )){FIGURES}(?:[=≈]{FIGURES})*", sentence
    ):
        signs, parts = ["=", *re.findall("[=≈]", chain)], re.split("[=≈]", chain)
        yield [
            (sign, value)
            for sign, part in zip(signs, parts, strict=True)
            if (value := _number(part)) is not None
        ]


def check_sums(sentences):
    """Gives how many steps were checked."""
    steps = [step for sentence in sentences for chain in chains_in(sentence) for step in pairwise(chain)]
    for (_, left), (sign, right) in steps:
        assert left == right if sign == "=" else abs(left - right) <= abs(right) / 50, sentences
    return len(steps)


def last_figure(sentences):
    chains = (chain for each in sentences if not each.startswith("Of ") for chain in chains_in(each))
    return [value for chain in chains for _, value in chain][-1]
