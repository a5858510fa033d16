"""A notebook's text cells as HTML. Tags that a cell holds stay text."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiles_widget.drawing.mathematics import typeset
from tiles_widget.drawing.svg import el, markup
from tiles_widget.support.errors import BadArgument

# "$5 or $6" is money: a formula has no space just inside its signs, and no digit after them.
_FORMULA = re.compile(r"\$\$(?P<block>.+?)\$\$|(?<!\w)\$(?P<inline>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)", re.S)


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
    latex = (found["block"] or found["inline"]).strip()
    try:
        formula = typeset(f"${latex}$")
    except BadArgument:  # a slip in one formula should not keep a whole site from being built
        formula = el("code", latex)
    if isinstance(formula, str):
        return False
    if not only_looking:
        token = state.push("html_inline", "", 0)
        token.content = markup(["span", {"class": "formula"}, [formula]] if found["block"] else formula)
        token.meta["latex"] = latex
    state.pos = found.end()
    return True
