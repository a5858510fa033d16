"""The counts behind an answer: a mark for each arrangement, or imagined games."""

from math import ceil
from textwrap import shorten
from typing import NamedTuple

from tiles_widget.drawing import flowing
from tiles_widget.drawing.flowing import Twig
from tiles_widget.drawing.sheet import WIDTH, Sheet, box_height, boxed, highlight, lines_of
from tiles_widget.drawing.svg import ACCENT, INK, LINE, MUTED, PANEL, PAPER, WARM, Node, el, text, text_width
from tiles_widget.probability.answers import Question
from tiles_widget.probability.questions.expressions import EVERY_TILE, Quantity
from tiles_widget.probability.tiles.patterns import Arrangement
from tiles_widget.probability.working.counts import Census, Frequencies
from tiles_widget.text import number, say

_MOST_MARKS, _MOST_LISTED = 720, 24
_BOX_SIZE, _LEVEL_GAP = 16, 34
_SQUARE, _CROSS, _DOT = "m0 0h9v9h-9z", "m1 1l7 7m0-7l-7 7", "m3 3h3v3h-3z"


class _Kind(NamedTuple):
    key: str
    arrangements: int
    mark: str
    paint: dict[str, str]


def place_census(sheet: Sheet, census: Census, question: Question) -> None:
    """A mark for each arrangement. The four kinds differ in shape as well as colour."""
    hits, left, lang = sum(census.remaining.values()), len(census.remaining), question.setting.lang
    if left <= _MOST_LISTED:
        _place_arrangements(sheet, census, question)
    kinds = [
        _Kind("favourable", hits, _SQUARE, {"fill": ACCENT, "stroke": ACCENT}),
        _Kind("unfavourable", left - hits, _SQUARE, {"fill": "none", "stroke": INK}),
        _Kind("out_known", census.after_sightings - left, _CROSS, {"stroke": WARM}),
        _Kind("out_seen", census.total - census.after_sightings, _DOT, {"fill": LINE, "stroke": LINE}),
    ]
    kinds = [kind for kind in kinds if kind.arrangements]
    each = ceil(census.total / _MOST_MARKS)
    nodes, height = _marks(kinds, each, across=24 if census.total <= 120 else 72)
    top = height + 16
    legend = [say(f"explain.{kind.key}", lang, count=number(kind.arrangements, lang)) for kind in kinds]
    columns = 2 if max(text_width(words, 16) for words in legend) <= WIDTH / 2 - 24 else 1
    for index, (kind, words) in enumerate(zip(kinds, legend, strict=True)):
        row, column = divmod(index, columns)
        x, y = column * WIDTH / 2, top + row * 24
        nodes.append(el("path", d=f"M{x + 1:g} {y - 5:.1f}{kind.mark}", **kind.paint))
        nodes.append(text(x + 18, y, words, 16, anchor="start"))
    live = _flowing_marks(kinds, each, legend, across=24 if census.total <= 120 else 48)
    sheet.place(nodes, top + ceil(len(legend) / columns) * 24 - 14, ", ".join(legend), live=live)
    if each > 1:
        sheet.write(say("explain.scale", lang, count=each), 15, MUTED)


def _flowing_marks(kinds: list[_Kind], each: int, legend: list[str], across: int) -> Node:
    """The marks shrink to any width, and the legend does not."""
    nodes, height = _marks(kinds, each, across)
    icons = (el("svg", el("path", d=f"M1 1{kind.mark}", **kind.paint), viewBox="0 0 11 11") for kind in kinds)
    scale = min(1, 34 / across)  # so that many rows of them leave room on a projector
    scaled = el("g", *nodes, transform=f"scale({scale:.3f})")
    marks = flowing.drawing([scaled], scale * across * WIDTH / 48, scale * height, ", ".join(legend))
    return flowing.column(marks, flowing.legend(zip(icons, legend, strict=True)))


def _marks(kinds: list[_Kind], each: int, across: int) -> tuple[list[Node], float]:
    """Rows of marks that stand for `each` arrangements apiece, and their height."""
    step, scale = WIDTH / 48, min(1, 48 / across)
    nodes, drawn = [], 0
    for kind in kinds:
        count = max(1, round(kind.arrangements / each))
        places = (divmod(index, across) for index in range(drawn, drawn + count))
        marks = "".join(f"M{1 + column * step:.1f} {row * step:.1f}{kind.mark}" for row, column in places)
        nodes.append(el("path", d=marks, stroke_width=1.3, transform=f"scale({scale:.3f})", **kind.paint))
        drawn += count
    return nodes, ceil(drawn / across) * step * scale


def _place_arrangements(sheet: Sheet, census: Census, question: Question) -> None:
    setting, slots = question.setting, question.setting.observation.rules.slots
    named = {fact.stage for part in (question.quantity, *setting.conditions) for fact in part.facts}
    asked = [] if EVERY_TILE.stage in named else [slot for slot in slots if slot in named]
    key = "explain.remaining_marked" if asked else "explain.remaining"
    sheet.write(say(key, setting.lang, slots=" ".join(slots), asked=", ".join(asked)), 15, MUTED)
    spoken = [" ".join(_words(tiles, fits)) for tiles, fits in census.remaining.items()]
    least_width = max(text_width(words, 15) for words in spoken) + 7
    across = min(6, int(WIDTH // least_width))
    underlined = [slots.index(slot) for slot in asked]
    nodes: list[Node] = []
    live = []
    for index, (tiles, fits) in enumerate(census.remaining.items()):
        words = _words(tiles, fits)
        spans = _underlined(words, underlined, "tspan", font_weight=800, text_decoration="underline")
        live.append((_underlined(words, underlined, "u"), fits))
        row, column = divmod(index, across)
        box, line = boxed(
            column * WIDTH / across, 13 + row * 30, WIDTH / across - 4, [""], 15, *highlight(fits)
        )
        tag, attributes, _ = line
        nodes += [box, [tag, attributes, spans]]
    sheet.place(
        nodes, ceil(len(spoken) / across) * 30, "; ".join(spoken), 6, live=flowing.cards(live, least_width)
    )


def _underlined(words: list[str], places: list[int], tag: str, **style: object) -> list[Node | str]:
    marked = (el(tag, word, **style) if place in places else word for place, word in enumerate(words))
    return [part for word in marked for part in (word, " ")]


def _words(tiles: Arrangement, fits: bool) -> list[str]:
    numbers = [str(tile) for tile in tiles]
    return [*numbers, "✓"] if fits else numbers


class _Box(NamedTuple):
    x: int
    width: int
    parent_x: int | None
    texts: list[str]
    colours: tuple[str, str] = (PANEL, INK)

    @property
    def is_plain(self) -> bool:
        return self.colours[0] == PANEL

    @property
    def lines(self) -> list[str]:
        return [line for words in self.texts for line in lines_of(words, _BOX_SIZE, self.width - 10)]


def place_frequencies(sheet: Sheet, counts: Frequencies, event: Quantity, lang: str | None) -> None:
    """Bayes' rule as whole games: split by the event, then by whether the news comes."""
    happens = counts.happens or 0
    others = counts.games - happens
    yes, no = (shorten(side.text(lang), 100, placeholder="…") for side in (event, ~event))
    news, no_news = say("explain.news", lang), say("explain.no_news", lang)
    levels = [
        [_Box(320, 240, None, [say("explain.all_games", lang, count=number(counts.games, lang))])],
        [_Box(160, 300, 320, [number(happens, lang), yes]), _Box(480, 300, 320, [number(others, lang), no])],
        [
            _Box(82, 150, 160, [number(counts.hits, lang), news], (ACCENT, PAPER)),
            _Box(238, 150, 160, [number(happens - counts.hits, lang), no_news], (PANEL, MUTED)),
            _Box(402, 150, 480, [number(counts.misses, lang), news], (WARM, PAPER)),
            _Box(558, 150, 480, [number(others - counts.misses, lang), no_news], (PANEL, MUTED)),
        ],
    ]
    sheet.at_two_widths(lambda either: (_list_boxes if either.is_narrow else _place_boxes)(either, levels))


def _list_boxes(sheet: Sheet, levels: list[list[_Box]]) -> None:
    def twigs(level: int, parent: _Box) -> list[Twig]:
        boxes = [box for row in levels[level : level + 1] for box in row if box.parent_x == parent.x]
        return [
            Twig(box.texts[0], box.texts[1], twigs(level + 1, box), None if box.is_plain else box.colours[0])
            for box in boxes
        ]

    [root] = levels[0]
    sheet.write(root.texts[0], 16, bold=True)
    sheet.add(flowing.outline(twigs(1, root)))


def _place_boxes(sheet: Sheet, levels: list[list[_Box]]) -> None:
    nodes: list[Node] = []
    top = 0.0
    for level in levels:
        rows = max(len(box.lines) for box in level)
        height = box_height(rows, _BOX_SIZE)
        for box in level:
            if box.parent_x:
                link = f"M{box.x} {top:g}L{box.parent_x} {top - _LEVEL_GAP:g}"
                nodes.append(el("path", d=link, stroke=MUTED))
            lines = box.lines + [""] * (rows - len(box.lines))
            nodes += boxed(box.x - box.width / 2, top + height / 2, box.width, lines, _BOX_SIZE, *box.colours)
        top += height + _LEVEL_GAP
    spoken = "; ".join(": ".join(box.texts) for level in levels for box in level)
    sheet.place(nodes, top - _LEVEL_GAP, spoken)
