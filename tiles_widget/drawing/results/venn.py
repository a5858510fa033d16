"""A Venn diagram: two or three circles in a box, with a figure in each region."""

from collections.abc import Mapping
from itertools import compress
from math import atan2, cos, hypot, pi, sin, sqrt, tau

from tiles_widget.drawing.sheet import WIDTH, Sheet
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, LINE, PAPER, WARM, Node, el, text, text_width, wrap
from tiles_widget.probability.working.venn import Region, Venn
from tiles_widget.text import say

from .blanks import Figure, Name, blank

Point = tuple[float, float]
_WIDTH, _SIZE, _LINE_HEIGHT = 330, 17, 20
# By the number of circles: their radius and centres, the box's height, and where each region's figure goes.
_RADIUS = {2: 88, 3: 80}
_CENTRES = {2: [(115, 100), (215, 100)], 3: [(120, 90), (210, 90), (165, 168)]}
_HEIGHT = {2: 212, 3: 258}
_FIGURES = {
    2: [(165, 100), (76, 100), (254, 100), (294, 196)],
    3: [(165, 116), (165, 66), (120, 143), (84, 76), (210, 143), (246, 76), (165, 206), (290, 240)],
}


class VennWithBlanks:
    """A region is named by the circles that it is in."""

    width = WIDTH

    def __init__(self, venn: Venn, blanks: Mapping[Name, str], lang: str) -> None:
        self._venn, self._blanks, self._lang = venn, blanks, lang
        names, outside = venn.names(lang), (say("predict.neither", lang),)
        self._regions = {tuple(compress(names, region)) or outside: region for region in venn.regions}

    def figures(self) -> dict[Name, Figure]:
        """From the middle outwards, as a student fills them in."""
        venn, regions = self._venn, sorted(self._regions.items(), key=lambda each: -sum(each[1]))
        return {
            name: Figure(
                venn.regions[each] * (venn.total or 1), venn.written(each, self._lang), not venn.total
            )
            for name, each in regions
        }

    def usual_blanks(self) -> list[Name]:
        return list(self._regions)

    def place_on(self, sheet: Sheet) -> None:
        blanks = {self._regions[name]: words for name, words in self._blanks.items()}
        place_venn(sheet, self._venn, self._lang, blanks)


def place_venn(
    sheet: Sheet, venn: Venn, lang: str | None, blanks: Mapping[Region, str] | None = None
) -> None:
    """`blanks` are written in the place of those regions' own figures."""
    count, names = len(venn.events), [wrap(name, _SIZE * BOLD, _WIDTH / 2 - 16) for name in venn.names(lang)]
    figures = {region: venn.written(region, lang) for region in venn.regions} | dict(blanks or {})
    top = _LINE_HEIGHT * max(map(len, names[:2])) + 6
    height = _HEIGHT[count] + _LINE_HEIGHT * sum(map(len, names[2:]))
    nodes: list[Node] = []
    for region in venn.known | venn.wanted:
        fill, opacity = (ACCENT, 0.38) if region in venn.wanted else (WARM, 0.16)
        nodes.append(
            el("path", d=_outline(region, top, height), fill=fill, fill_opacity=opacity, fill_rule="evenodd")
        )
    nodes.sort(key=str)  # a set has no order
    nodes += [
        el("circle", cx=x, cy=y, r=_RADIUS[count], fill="none", stroke=INK, stroke_width=2)
        for x, y in _CENTRES[count]
    ]
    for (region, words), (x, y) in zip(figures.items(), _FIGURES[count], strict=True):
        room = 46 if count == 3 and sum(region) > 1 else 68
        size = max(13, min(_SIZE + 2, _SIZE * room / text_width(words, _SIZE * BOLD)))
        if blanks and region in blanks:
            nodes += blank(x, y, words, min(size, 15))
        else:
            nodes.append(text(x, y, words, size, font_weight=700 if region in venn.wanted else None))
    for lines, x, anchor in zip(names, (10, _WIDTH - 10), ("start", "end"), strict=False):
        nodes += _name(lines, x, 16 - top, anchor)
    nodes += _name(names[2], _WIDTH / 2, _HEIGHT[3] + 4, "middle") if count == 3 else []
    box = el("rect", width=_WIDTH, height=top + height, rx=6, fill=PAPER, stroke=LINE, stroke_width=2)
    spoken = "; ".join(f"{venn.name_of(region, lang)}: {words}" for region, words in figures.items())
    sheet.place([box, el("g", *nodes, transform=f"translate(0 {top})")], top + height, spoken, width=_WIDTH)


def _name(lines: list[str], x: float, y: float, anchor: str) -> list[Node]:
    return [
        text(x, y + _LINE_HEIGHT * row, line, _SIZE, anchor=anchor, font_weight=700)
        for row, line in enumerate(lines)
    ]


def _outline(region: Region, top: float, height: float) -> str:
    """Round a region, by the arcs between the points where circles cross. The outside also has the box."""
    centres, radius = _CENTRES[len(region)], _RADIUS[len(region)]
    arcs: dict[
        Point, tuple[Point, int, int]
    ] = {}  # by where it starts: where it ends, if it is long, its sweep
    for own, centre in enumerate(centres):
        points = [
            point for other in centres if other != centre for point in _crossings(centre, other, radius)
        ]
        points.sort(key=lambda point: atan2(point[1] - centre[1], point[0] - centre[0]))
        for start, end in zip(points, [*points[1:], points[0]], strict=True):
            first, last = (atan2(y - centre[1], x - centre[0]) for x, y in (start, end))
            turn = (last - first) % tau
            x, y = centre[0] + radius * cos(first + turn / 2), centre[1] + radius * sin(first + turn / 2)
            inside = [
                hypot(x - cx, y - cy) < radius if at != own else region[own]
                for at, (cx, cy) in enumerate(centres)
            ]
            if tuple(inside) == region:
                arcs[start if region[own] else end] = (
                    end if region[own] else start,
                    int(turn > pi),
                    int(region[own]),
                )
    at = min(arcs)
    path = f"M{at[0]} {at[1]}"
    while at in arcs:
        at, is_long, sweep = arcs.pop(at)
        path += f"A{radius} {radius} 0 {is_long} {sweep} {at[0]} {at[1]}"
    return f"{path}Z" if any(region) else f"{path}ZM1 {1 - top}H{_WIDTH - 1}V{height - 1}H1Z"


def _crossings(one: Point, other: Point, radius: float) -> list[Point]:
    dx, dy = other[0] - one[0], other[1] - one[1]
    reach = sqrt(radius**2 / (dx * dx + dy * dy) - 0.25)
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    return [(round(x + way * reach * dy, 1), round(y - way * reach * dx, 1)) for way in (1, -1)]
