"""A notebook's text cells as HTML. Tags that a cell holds stay text."""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from itertools import pairwise
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# "$5 or $6" is money: a formula has no space just inside its signs, and no digit after them.
_FORMULA = re.compile(r"\$\$(?P<block>.+?)\$\$|\$(?P<inline>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)", re.S)
_ACTIVE_ATTRIBUTES = ("href", "src", "style")


def to_html(source: str, link: Callable[[str], str | None], pictures: Mapping[str, str]) -> str:
    """`link` gives a link's address on the site, or None if it has none. `pictures` replaces addresses."""
    parser = _parser()
    blocks = parser.parse(source)
    for token in (token for block in blocks for token in block.children or []):
        if token.type == "link_open":
            address = link(str(token.attrs.pop("href")))
            if address is not None:
                token.attrs["href"] = address
        elif token.type == "image":
            token.attrs["src"] = pictures.get(str(token.attrs["src"]), token.attrs["src"])
    return str(parser.renderer.render(blocks, parser.options, {}))


def first_heading(source: str) -> str:
    """As plain text. It is empty if there is none."""
    blocks = _parser().parse(source)
    for opening, words in pairwise(blocks):
        if opening.type == "heading_open":
            return "".join(map(_plain, words.children or []))
    return ""


def _plain(token: Token) -> str:
    return str(token.meta.get("latex", token.content))


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _read_formula)
    return parser


def _read_formula(state: StateInline, only_looking: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not only_looking:
        latex = found["block"] or found["inline"]
        token = state.push("html_inline", "", 0)
        token.content = _mathml(latex, "block" if found["block"] else "inline")
        token.meta["latex"] = latex
    state.pos = found.end()
    return True


def _mathml(latex: str, display: str) -> str:
    try:
        formula = convert_to_element(latex, display=display)
    except Exception:  # the converter's errors have no common class
        return f"<code>{escape(latex)}</code>"
    # The converter's own way to text undoes all escapes, which would let a formula hold tags.
    for element in formula.iter():
        element.text = unescape(element.text or "")
        kept = {name: value for name, value in element.items() if name not in _ACTIVE_ATTRIBUTES}
        element.attrib = {name: unescape(value) for name, value in kept.items()}
    return ElementTree.tostring(formula, encoding="unicode")
