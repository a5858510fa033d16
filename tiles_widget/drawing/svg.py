"""Pictures as plain data. A node is `[tag, attributes, children]`, and a child is a node or a text.

The same nodes are written out here as SVG or HTML, and painted live by `js/src/nodes.ts`. Both escape
every text, so nothing that a user typed can become markup.
"""

import base64
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any, TypeAlias

from .frame import framed, sized

Node: TypeAlias = list[Any]
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
UNBROKEN_SPACE = "\0"  # stands for a space in a formula, while lines are being broken
BOLD = 1.17  # how much wider bold text is
# In ems, for DejaVu Sans: the widest font that a system commonly gives. Other letters are in `_letter_width`.
_WIDTHS = {
    f" {UNBROKEN_SPACE}ijlIJ.,'·": 0.32,
    "ftr:;!|/()[]-": 0.42,
    "s“”": 0.53,
    "+<=>#&^~wM": 0.87,
    "mW%@…—‰": 1.0,
}

_PLAIN_TAGS = {
    *("div", "p", "span", "b", "i", "u", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"),
    *("svg", "g", "rect", "circle", "ellipse", "polygon", "path", "text", "tspan"),
}
_ACTIVE = re.compile(r"^(on|dangerously|inner|outer|[\w:]*href)|^(?!aria-label=).*(url\(|\\)", re.I | re.S)

# Colours that change with the theme, as (light, dark). `js/src/base.css` sets the same ones for widgets.
_THEME = {
    "paper": ("#ffffff", "#171b1f"),
    "panel": ("#f1f3f4", "#262c32"),
    "ink": ("#1b2227", "#eef1f3"),
    "muted": ("#56616a", "#aab4bc"),
    "line": ("#c9d0d5", "#47515a"),
    "accent": ("#0b6b66", "#5fd0c5"),
    "warm": ("#b4460a", "#ffab66"),
}
_LIGHT = {f"var(--tw-{name},{light})": light for name, (light, _dark) in _THEME.items()}
PAPER, PANEL, INK, MUTED, LINE, ACCENT, WARM = _LIGHT
_DARK = (
    "@media (prefers-color-scheme:dark){svg{" + ";".join(f"--tw-{n}:{c[1]}" for n, c in _THEME.items()) + "}}"
)

_LEAST_TYPE = 13  # in pixels: a picture scrolls sooner than shrink its type below this
_SMALL_TYPE = 15  # of a picture's notes and labels
# XML cannot hold these, and one in a user's text would blank the whole picture.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def el(tag: str, /, *children: Any, **attributes: Any) -> Node:
    """A node. `font_size=` becomes `font-size` and `class_=` becomes `class`; None is left out.

    >>> markup(el("text", "<b>", font_size=12.345, class_="name", fill=None))
    '<text font-size="12.3" class="name">&lt;b&gt;</text>'
    """
    written = {
        name.rstrip("_").replace("_", "-"): _short(value) if isinstance(value, float) else value
        for name, value in attributes.items()
        if value is not None
    }
    return [tag, written, [child for child in children if child is not None]]


def _short(value: float) -> float:
    rounded = round(value, 1 if abs(value) >= 10 else 3)
    return int(rounded) if rounded.is_integer() else rounded


def text(
    x: float, y: float, words: object, size: float, fill: str = INK, anchor: str = "middle", **more: Any
) -> Node:
    """One line of text, centred on `y`."""
    return el(
        "text", str(words), x=x, y=y + size * 0.35, font_size=size, fill=fill, text_anchor=anchor, **more
    )


def text_width(words: str, size: float) -> float:
    """A generous estimate, since the font is the reader's. For bold text, multiply the size by `BOLD`."""
    return size * sum(map(_letter_width, words))


@lru_cache(maxsize=1024)
def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    unaccented = unicodedata.normalize("NFD", letter)[0]
    for letters, width in _WIDTHS.items():
        if unaccented in letters:
            return width
    if unaccented.isupper():
        return 0.79
    return 0.64 if unaccented.isascii() else 0.86


def wrap(words: str, size: float, width: float) -> list[str]:
    """Lines that fit in `width`; SVG does not break text by itself."""
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, size, width)
    return lines


def _pieces(word: str, size: float, width: float) -> list[str]:
    """Cut a word that is longer than a whole line. A formula is never cut."""
    if UNBROKEN_SPACE in word:
        return [word]
    pieces, used = [""], 0.0
    for letter in word:
        needed = text_width(letter, size)
        if pieces[-1] and used + needed > width:
            pieces.append("")
            used = 0.0
        pieces[-1] += letter
        used += needed
    return pieces


def card(width: float, height: float, label: str, children: Iterable[Node | None]) -> Node:
    """A whole picture on its own background, so that it can be read on any page. `label` is its alt text."""
    return el(
        "svg",
        el("rect", width=width, height=height, rx=10, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family=FONT,
        role="img",
        aria_label=label,
    )


def checked_node(node: Any) -> Node | str:
    """A node from a file. It may only draw and write: anything that could run or fetch is a `ValueError`.

    >>> checked_node(["p", {"onclick": "run()"}, []])
    Traceback (most recent call last):
    ValueError: p is not a plain drawing
    """
    if isinstance(node, str):
        return node
    tag, attributes, children = node
    is_active = any(_ACTIVE.search(f"{name}={value}") for name, value in attributes.items())
    if tag not in _PLAIN_TAGS or is_active:
        raise ValueError(f"{tag} is not a plain drawing")
    return [tag, attributes, [checked_node(child) for child in children]]


def markup(node: Node | str) -> str:
    if isinstance(node, str):
        return _UNWRITABLE.sub(" ", escape(node, quote=False))
    tag, attributes, children = node
    written = "".join(
        f' {name}="{escape(str(value))}"' for name, value in attributes.items() if name != "key"
    )
    return f"<{tag}{_UNWRITABLE.sub(' ', written)}>{''.join(map(markup, children))}</{tag}>"


def in_light_colours(node: Node) -> Node:
    """Put plain colours in place of the theme's, which a word processor cannot read."""
    tag, attributes, children = node
    plain = {name: _LIGHT.get(value, value) for name, value in attributes.items()}
    return [tag, plain, [child if isinstance(child, str) else in_light_colours(child) for child in children]]


def document(picture: Node) -> str:
    """A `card` as an SVG file that follows the page's theme."""
    tag, attributes, children = picture
    return markup([tag, attributes, [el("style", _DARK), *children]])


class PictureHtml(str):
    """What a notebook shows of a result, with the same as a `card` for a file and as HTML for a live view."""

    picture: Node
    flowing: Node | None

    @classmethod
    def of(cls, html: str, picture: Node, flowing: Node | None) -> "PictureHtml":
        shown = cls(html)
        shown.picture, shown.flowing = picture, flowing
        return shown


def smallest_type(node: Node) -> float:
    _tag, attributes, children = node
    inside = (smallest_type(child) for child in children if not isinstance(child, str))
    return min([attributes.get("font-size", _SMALL_TYPE), *inside])


def image(
    picture: Node, css_class: str = "", lang: str | None = None, flowing: Node | None = None
) -> PictureHtml:
    """A `card` for `_repr_html_`. Unlike inline SVG, an <img> still shows in an untrusted notebook."""
    _tag, attributes, _children = picture
    source = "data:image/svg+xml;base64," + base64.b64encode(document(picture).encode()).decode()
    alt = escape(attributes["aria-label"])
    classes = f"tw-picture {css_class}".strip()
    style = sized(attributes["width"], attributes["height"], min(_LEAST_TYPE / smallest_type(picture), 1))
    tag = f'<img class="{classes}" style="{style}" alt="{alt}" src="{source}">'
    return PictureHtml.of(framed(tag, lang), picture, flowing)
