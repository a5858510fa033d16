"""What trees, tables and Venn diagrams share when a question leaves some of their figures out."""

from fractions import Fraction
from typing import NamedTuple

from tiles_widget.drawing.svg import ACCENT, BOLD, PAPER, Node, el, text, text_width

Name = tuple[str, ...]  # the labels that lead to a figure, such as its row and its column
MOST_USUAL = 8  # blanks, unless the teacher chooses them


class Figure(NamedTuple):
    value: Fraction
    written: str
    is_chance: bool = True


def blank(x: float, y: float, words: str, size: float) -> list[Node]:
    """A box round a blank's letter, or round its answer, centred on a point."""
    width, height = text_width(words, size * BOLD) + 8, size + 5
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
    return [
        el("rect", **box, rx=4, fill=PAPER, stroke=ACCENT, stroke_width=1.5),
        text(x, y, words, size, ACCENT, font_weight=700),
    ]
