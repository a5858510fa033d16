"""A notebook's text cells as HTML. Tags that a cell holds stay text."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiles_widget.drawing.mathematics import typeset
from tiles_widget.drawing.svg import el, markup
from tiles_widget.support.errors import BadArgument

# "$5 or $6" is money: a formula has no space just inside its signs, and no digit after them.
_FORMULA = re.compile(r"\$\$(?P<block>.+?)\$\$|(?<!\w)\$(?P<inline>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)", re.S)


def to_html(source: str, pictures: Mapping[str, str], link: Callable[[str], str | None] | None = None) -> str:
    """`pictures` replaces addresses. `link` gives a link's address, or None if it has none.

    With no `link`, only those to the web lead anywhere, and they leave the lesson open.
    """
    parser = _parser()
    blocks = parser.parse(source)
    for token in _inline(blocks):
        if token.type == "link_open":
            address = str(token.attrs.pop("href"))
            if link is None and urlsplit(address).netloc:
                token.attrs |= {"href": address, "target": "_blank", "rel": "noreferrer"}
            elif link and (address_there := link(address)) is not None:
                token.attrs["href"] = address_there
        elif token.type == "image":
            token.attrs["src"] = pictures.get(str(token.attrs["src"]), token.attrs["src"])
    return str(parser.renderer.render(blocks, parser.options, {}))


def picture_addresses(source: str) -> list[str]:
    return [str(token.attrs["src"]) for token in _inline(_parser().parse(source)) if token.type == "image"]


def first_heading(source: str, level: str | None = None) -> str:
    """As plain text. It is empty if there is none."""
    blocks = _parser().parse(source)
    for opening, words in pairwise(blocks):
        if opening.type == "heading_open" and level in (None, opening.tag):
            return "".join(map(_plain, words.children or []))
    return ""


def split_heading(source: str) -> tuple[str, str, str]:
    """The level and the words of the heading that a text starts with, if it does, and then the rest."""
    blocks = _parser().parse(source)
    if not blocks or blocks[0].type != "heading_open" or not blocks[0].map:
        return "", "", source
    return blocks[0].tag, first_heading(source), "\n".join(source.split("\n")[blocks[0].map[1] :])


def _inline(blocks: list[Token]) -> list[Token]:
    return [token for block in blocks for token in block.children or []]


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
    except BadArgument:  # a slip in one formula should not keep a whole lesson from opening
        formula = el("code", latex)
    if isinstance(formula, str):
        return False
    if not only_looking:
        token = state.push("html_inline", "", 0)
        token.content = markup(["span", {"class": "formula"}, [formula]] if found["block"] else formula)
        token.meta["latex"] = latex
    state.pos = found.end()
    return True
