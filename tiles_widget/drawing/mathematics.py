"""Mathematics between dollar signs in a teacher's words, as MathML nodes and as plain text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from tiles_widget.support.errors import BadArgument

from .svg import Node, el

_TOKENS = {"mi", "mn", "mo", "mtext"}
_TAGS = _TOKENS | {
    *("mrow", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "mover", "munder", "munderover"),
    *("mspace", "mstyle", "mpadded", "mphantom", "mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    *("accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "mathvariant"),
    *("maxsize", "minsize", "movablelimits", "scriptlevel", "stretchy", "width"),
}
_PLAIN_VALUE = re.compile(r"[\w .-]{1,30}")
# A dollar sign that touches a word or a figure on its outer side is money: R$ 5, US$5, $5-$10.
_BETWEEN_DOLLARS = re.compile(r"(?<![\w\\$])(\$\$?)((?:\\.|[^$\\])+)\1(?![\d$])", re.DOTALL)
_PRICE_AND_WORDS = re.compile(r"[\d.,]+\W*\s[^\W\d]{2}|.*\s(?:R|US)$")
# What Python makes of \frac, \binom, \times and their like, in a text with no r before its quotes.
_SWALLOWED = re.compile(r"[\a\b\f\v]|\t(?=imes|ext|heta|frac|o\b)|\r(?=ight|ho\b)|\n(?=eq?\b|eg\b|ot)")
_ESCAPES = {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\v": r"\v", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_DECIMAL_COMMA = re.compile(r"(?<=[0-9])(?:,|\{,\})(?=[0-9])")
_TIGHT_COMMA = "\N{SMALL COMMA}"  # it stands in while the converter works, which puts no space after it
_SPACED_SIGNS = set("=≠≈<>≤≥×÷·⋅∩∪+∣")


def with_backslashes(words: str) -> str:
    r"""Put back the backslashes that Python took out of a formula.

    >>> print(with_backslashes("Is it $\frac{1}{2} \times 3$?"))
    Is it $\frac{1}{2} \times 3$?
    """
    return "".join(f"{sign}{_mended(part)}{sign}" if sign else part for part, sign in _parts(words))


def typeset(words: str) -> Node | str:
    """The words with their formulas as nodes. Words with no formula stay a text."""
    parts = [_formula(part) if sign else part.replace(r"\$", "$") for part, sign in _parts(words)]
    return parts[0] if len(parts) == 1 else el("span", *parts)


def plain_text(words: str) -> str:
    r"""
    >>> plain_text(r"Is $\frac{n+1}{2} \le x^2$ for $5 or $10?")
    'Is (n + 1)/2 ≤ x^2 for $5 or $10?'
    """
    return " ".join(spelt(typeset(words)).split())


def _parts(words: str) -> list[tuple[str, str]]:
    """Each run of text or of LaTeX, with the dollar signs that enclose it, if any."""
    parts, done, start = [], 0, 0
    while found := _BETWEEN_DOLLARS.search(words, start):
        if _is_formula(_mended(found[2])):
            parts += [(words[done : found.start()], ""), (found[2], found[1])]
            done = start = found.end()
        else:
            start = found.start() + 1
    return [*parts, (words[done:], "")]


def _mended(latex: str) -> str:
    return _SWALLOWED.sub(lambda character: _ESCAPES[character[0]], latex)


def _is_formula(between: str) -> bool:
    if re.search(r"\\[A-Za-z]", between):
        return True
    return between == between.strip() and not _PRICE_AND_WORDS.match(between)


@lru_cache(maxsize=1000)
def _formula(latex: str) -> Node:
    from latex2mathml.converter import convert_to_element  # slow to load, and most questions have no formula

    try:
        # To LaTeX, a bare % would hide the rest of the formula, and the comma of 0,25 would start a list.
        latex_proper = _DECIMAL_COMMA.sub(_TIGHT_COMMA, re.sub(r"(?<!\\)%", r"\\%", latex))
        converted = convert_to_element(latex_proper)
        formula = el("math", *map(_node, converted))
        spelt(formula)  # it fails where a fraction or a power lacks a part
    except Exception:  # the converter's errors have no common base
        raise BadArgument("predict.formula", formula=f"${latex}$") from None
    return formula


def _node(element: Element) -> Node:
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = {
        name: value
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES and _PLAIN_VALUE.fullmatch(value)
    }
    if tag not in _TOKENS:
        return [tag, attributes, [_node(child) for child in element]]
    written = html.unescape(element.text or "").replace(_TIGHT_COMMA, ",")
    if re.match(r"\\[A-Za-z]", written):
        raise ValueError(f"unknown command {written}")
    return [tag, attributes, [written]]


def spelt(node: Node | str) -> str:
    """What `typeset` gave, as plain text."""
    if isinstance(node, str):
        return node
    tag, attributes, children = node
    parts = [spelt(child) for child in children]
    if tag == "mfrac":
        top, bottom = parts
        is_binomial = attributes.get("linethickness") == "0"
        return f"{top} C {bottom}" if is_binomial else f"{_grouped(top)}/{_grouped(bottom)}"
    if tag in ("msup", "msub", "munder"):
        base, script = parts
        return f"{base}{'^' if tag == 'msup' else '_'}{_grouped(script)}"
    if tag in ("msubsup", "munderover"):
        base, below, above = parts
        return f"{base}_{_grouped(below)}^{_grouped(above)} "
    if tag == "mover":
        base, accent = parts
        return _grouped(base) + ("\N{COMBINING OVERLINE}" if accent in "¯―‾" else accent)
    if tag == "msqrt":
        return f"√{_grouped(''.join(parts))}"
    if tag == "mroot":
        base, degree = parts
        return f"{_grouped(base)}^(1/{_grouped(degree)})"
    if tag in ("mtable", "mtr"):
        return ("; " if tag == "mtable" else ", ").join(parts)
    if tag == "mspace":
        return " "
    if tag == "mrow":
        return _joined(children, parts)
    written = "".join(parts)
    return f" {written} " if tag in ("mo", "mi") and written in _SPACED_SIGNS else written


def _joined(children: list[Node], parts: list[str]) -> str:
    """A gap keeps a fraction apart from a figure beside it: 3 1/4 is not 31/4."""
    written, follows_fraction = "", False
    for (tag, _, _), part in zip(children, parts, strict=True):
        would_touch = written[-1:].isalnum() and part[:1].isalnum()
        written += f" {part}" if would_touch and (follows_fraction or tag == "mfrac") else part
        follows_fraction = tag in ("mfrac", "msup", "msub")
    return written


def _grouped(written: str) -> str:
    written = written.strip()
    return written if re.fullmatch(r"[\d.,]+!?|[^\W\d]!?|\([^()]*\)!?", written) else f"({written})"
