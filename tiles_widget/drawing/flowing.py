"""The parts of a picture in a live view, as HTML that fits any width. `js/src/result/` has its styles.

Every size is in ems of the font around it, so the same nodes serve a phone and a projector.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .svg import FONT, INK, PANEL, Node, el, smallest_type

NARROW = 352  # the width of a drawing for a phone
EM = 16  # the type size that is 1 em on a page
FORMULA = re.compile(r"“[^”]{1,24}”|C\(\S{1,9} \S{1,9}\)|(?<!\S)\S{1,12}(?: [=≠<>≤≥×÷+−] \S{1,12}){1,3}")
_LEAST_TYPE = 0.81 * EM  # just over 12 pixels in a widget
_HEADLINE = 24
_EDGE = 4  # around a drawing, for the strokes on its edges


def column(*parts: Node | None) -> Node:
    return el("div", *parts, class_="tw-sheet")


def paragraph(words: str, size: float = 17, fill: str = INK, bold: bool = False) -> Node:
    """A short formula stays on one line if it can."""
    parts = re.split(f"({FORMULA.pattern})", words)
    spans = [el("span", part, class_="tw-whole") if place % 2 else part for place, part in enumerate(parts)]
    ems = f"{size / EM:.2f}em"
    if size >= _HEADLINE:  # it shrinks a little to keep to one line
        ems = f"clamp(1.25em,{140 / (len(words) or 1):.1f}cqw,{ems})"
    style = f"color:{fill};font-size:{ems};font-weight:{700 if bold else 400}"
    return el("p", *spans, style=style)


def drawing(nodes: Iterable[Node], width: float, height: float, spoken: str) -> Node:
    """It shrinks to the width that it is given, so a wide one belongs in `either`."""
    return el(
        "svg",
        *nodes,
        viewBox=f"{-_EDGE} {-_EDGE} {width + 2 * _EDGE:g} {height + 2 * _EDGE:g}",
        font_family=FONT,
        role="img",
        aria_label=spoken,
        style=f"--tw-width:{(width + 2 * _EDGE) / EM:.1f}em",
    )


def least_width(nodes: Iterable[Node], width: float) -> float:
    """How far a `drawing` may shrink and still be read."""
    return (width + 2 * _EDGE) * _LEAST_TYPE / smallest_type(el("g", *nodes))


def either(wide: Node, narrow: Node, least: float) -> Node:
    """`wide` shows where the width is `least` or more, and `narrow` elsewhere."""
    return el(
        "div", el("div", wide), el("div", narrow), class_="tw-either", style=f"--least:{least / EM:.1f}"
    )


class Bar(NamedTuple):
    """`length` is a share of the whole track."""

    length: float
    caption: str
    colour: str


def bars(rows: Iterable[tuple[str, Sequence[Bar]]], *, has_track: bool = True) -> Node:
    parts = []
    for label, group in rows:
        parts.append(el("b", label, style=f"grid-row:span {len(group)}" if len(group) > 1 else None))
        for length, caption, colour in group:
            parts += [el("i", style=f"--length:{length:.2%};color:{colour}"), el("span", caption)]
    return el("div", *parts, class_="tw-sheet-bars", data_has_track=str(has_track).lower())


def table(heading: Sequence[str], rows: Sequence[tuple[str, Sequence[Node]]], letters: float) -> Node:
    """Each row has a label and its <td>s. The type shrinks a little, to fit a row of so many `letters`."""
    top = el("tr", *(el("th", words, scope="col") if words else el("td") for words in heading))
    body = [el("tr", el("th", label, scope="row"), *cells) for label, cells in rows]
    whole = el("table", el("thead", top), el("tbody", *body), style=f"--letters:{letters:.0f}")
    return el("div", whole, class_="tw-sheet-table tw-scrolls", tabindex=0)


def cards(each: Iterable[tuple[Sequence[Node | str], bool]], width: float) -> Node:
    """In as many columns as fit. Each has its words, and whether it stands out."""
    items = [el("li", *words, class_="tw-wanted" if is_wanted else None) for words, is_wanted in each]
    return el("ul", *items, class_="tw-sheet-cards", style=f"--card:{width / EM:.1f}em")


def legend(keys: Iterable[tuple[Node, str]]) -> Node:
    """Each key is a small <svg> and what it stands for."""
    return el("p", *(el("span", *key) for key in keys), class_="tw-sheet-legend", aria_hidden="true")


class Twig(NamedTuple):
    """A line of an `outline`: a figure, a label in a box with the fill and ink of `paint`, and a result."""

    figure: str
    label: str
    twigs: Sequence["Twig"] = ()
    colour: str | None = None
    result: str = ""
    paint: tuple[str, str] = (PANEL, INK)
    is_blank: bool = False


def outline(twigs: Sequence[Twig]) -> Node:
    """A tree that grows down the page, with each level set in from the last."""
    items = []
    for figure, label, further, colour, result, (fill, ink), is_blank in twigs:
        box = el("span", label, style=f"background:{fill};color:{ink}")
        chance = el("b", figure, class_="tw-blank" if is_blank else None)
        line = el("p", chance, box, el("i", result) if result else None)
        marked = {"class_": "tw-wanted", "style": f"--mark:{colour}"} if colour else {}
        items.append(el("li", line, outline(further) if further else None, **marked))
    return el("ul", *items, class_="tw-outline")
