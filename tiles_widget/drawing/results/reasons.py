"""The pictures behind an answer: a tree, the sample space, and imagined games."""

from itertools import zip_longest
from math import ceil
from textwrap import shorten

from tiles_widget.drawing.sheet import WIDTH, Sheet, boxed, lines_of
from tiles_widget.drawing.svg import ACCENT, INK, LINE, MUTED, PANEL, PAPER, WARM, Node, el, text, text_width
from tiles_widget.probability.answers import Question
from tiles_widget.probability.explanation import Census, Frequencies
from tiles_widget.probability.expressions import Quantity
from tiles_widget.probability.tree import Branch, Tree
from tiles_widget.text import number, say

_SIZE, _LABEL_WIDTH = 15, 170
_SQUARES, _MOST_LISTED = 720, 24


class TreeLayout:
    """Levels run left to right, with a fraction on each branch and the product at each leaf."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._lang = tree, tree.question.setting.lang
        self._is_event = tree.question.kind == "p"
        paths = list(tree.root.paths())
        self._columns: list[tuple[float, float]] = []  # the left edge and the width of each level's boxes
        self._row, x = 36.0, 8.0
        for depth in range(max(map(len, paths))):
            branches = [path[depth] for path in paths if len(path) > depth]
            lines = [lines_of(branch.label, _SIZE, _LABEL_WIDTH) for branch in branches]
            x += 52 + max(text_width(str(branch.chance), _SIZE) for branch in branches)
            width = 14 + max(text_width(line, _SIZE) for label in lines for line in label)
            self._columns.append((x, width))
            self._row, x = max(self._row, 18 + 18 * max(map(len, lines))), x + width
        self._end = x + 18
        self.width = max(WIDTH, self._end + max(text_width(self._result(path), _SIZE) for path in paths))
        self._nodes = [
            text(left + width / 2, 8, heading, _SIZE, MUTED, font_weight=600)
            for (left, width), heading in zip(self._columns, tree.headings, strict=False)
        ]
        self._y = 22.0
        root = self._draw(tree.root, ())
        self._nodes.append(el("circle", cx=8, cy=root, r=5, fill=INK))

    def place_on(self, sheet: Sheet) -> None:
        paths = self._tree.root.paths()
        spoken = "; ".join(f"{', '.join(b.label for b in path)}: {self._result(path)}" for path in paths)
        sheet.place(self._nodes, self._y, spoken)

    def _result(self, path: tuple[Branch, ...]) -> str:
        product, value = self._tree.product_text(path), path[-1].value
        if self._is_event and value is not None:
            return f"{product}  ✓" if value else product
        return f"{product}  →  {self._tree.value_text(path)}"

    def _wanted(self, branch: Branch) -> bool:
        return self._is_event and (bool(branch.value) or any(map(self._wanted, branch.branches)))

    def _draw(self, branch: Branch, path: tuple[Branch, ...]) -> float:
        """Draw what follows a branch, and return the height at which the branch itself belongs."""
        right = sum(self._columns[len(path) - 1]) if path else 8
        if not branch.branches:
            y, wanted = self._y + self._row / 2, self._wanted(branch)
            self._y += self._row
            ink, weight = (ACCENT, 700) if wanted else (WARM if branch.value is None else INK, None)
            self._nodes += [
                el(
                    "path",
                    d=f"M{right + 4:.0f} {y:.0f}H{self._end - 6:.0f}",
                    stroke=LINE,
                    stroke_dasharray="2 4",
                ),
                text(self._end, y, self._result(path), _SIZE, ink, "start", font_weight=weight),
            ]
            return y
        heights = [self._draw(child, (*path, child)) for child in branch.branches]
        y, (left, width) = (heights[0] + heights[-1]) / 2, self._columns[len(path)]
        for child, to in zip(branch.branches, heights, strict=True):
            wanted = self._wanted(child)
            line = f"M{right:.0f} {y:.0f}L{right + 36:.0f} {to:.0f}H{left:.0f}"
            self._nodes += [
                el(
                    "path",
                    d=line,
                    fill="none",
                    stroke=ACCENT if wanted else MUTED,
                    stroke_width=3 if wanted else 1.2,
                ),
                text(
                    (right + 40 + left) / 2,
                    to - 11,
                    child.chance,
                    _SIZE,
                    ACCENT if wanted else INK,
                    font_weight=600,
                ),
                *boxed(left, to, width, lines_of(child.label, _SIZE, _LABEL_WIDTH), _SIZE, *_colours(wanted)),
            ]
        return y


def _colours(wanted: bool) -> tuple[str, str]:
    return (ACCENT, PAPER) if wanted else (PANEL, INK)


def place_census(sheet: Sheet, census: Census, question: Question) -> None:
    """A mark for each arrangement. The four kinds differ in shape as well as colour."""
    hits, left, lang = sum(census.remaining.values()), len(census.remaining), question.setting.lang
    if left <= _MOST_LISTED:
        _place_arrangements(sheet, census, question)
    kinds = [
        ("favourable", hits, "m0 0h9v9h-9z", {"fill": ACCENT, "stroke": ACCENT}),
        ("unfavourable", left - hits, "m0 0h9v9h-9z", {"fill": "none", "stroke": INK}),
        ("out_known", census.after_sightings - left, "m1 1l7 7m0-7l-7 7", {"stroke": WARM}),
        ("out_seen", census.total - census.after_sightings, "m3 3h3v3h-3z", {"fill": LINE, "stroke": LINE}),
    ]
    each = ceil(census.total / _SQUARES)
    across, nodes, drawn, legend = 24 if census.total <= 120 else 72, [], 0, []
    step, scale = WIDTH / 48, min(1, 48 / across)
    for key, count, mark, paint in kinds:
        if count:
            marks = range(drawn, drawn := drawn + max(1, round(count / each)))
            outline = "".join(f"M{1 + i % across * step:.1f} {i // across * step:.1f}{mark}" for i in marks)
            nodes.append(el("path", d=outline, stroke_width=1.3, transform=f"scale({scale:.3f})", **paint))
            legend.append((say(f"explain.{key}", lang, count=number(count, lang)), mark, paint))
    top = ceil(drawn / across) * step * scale + 16
    for index, (words, mark, paint) in enumerate(legend):
        x, y = index % 2 * WIDTH / 2, top + index // 2 * 24
        nodes += [
            el("path", d=f"M{x + 1:g} {y - 5:.1f}{mark}", **paint),
            text(x + 18, y, words, 16, anchor="start"),
        ]
    sheet.place(nodes, top + ceil(len(legend) / 2) * 24 - 14, ", ".join(words for words, _, _ in legend))
    if each > 1:
        sheet.write(say("explain.scale", lang, count=each), 15, MUTED)


def _place_arrangements(sheet: Sheet, census: Census, question: Question) -> None:
    setting, slots = question.setting, question.setting.observation.rules.slots
    named = {fact.stage for part in (question.quantity, *setting.conditions) for fact in part.facts}
    asked = [] if "*" in named else [slot for slot in slots if slot in named]
    key = "explain.remaining_marked" if asked else "explain.remaining"
    sheet.write(say(key, setting.lang, slots=" ".join(slots), asked=", ".join(asked)), 15, MUTED)
    rows = [(" ".join(map(str, tiles)) + " ✓" * fits, fits) for tiles, fits in census.remaining.items()]
    across = min(6, int(WIDTH // (max(text_width(words, 15) for words, _ in rows) * 0.8 + 12)))
    nodes: list[Node] = []
    for index, (words, fits) in enumerate(rows):
        x, y = index % across * WIDTH / across, 13 + index // across * 30
        box, (tag, style, _) = boxed(x, y, WIDTH / across - 4, [words], 15, *_colours(fits))
        spans: list[Node | str] = []
        for slot, word in zip_longest(slots, words.split()):
            marked = el("tspan", word, font_weight=800, text_decoration="underline")
            spans += [marked if slot in asked else word, " "]
        nodes += [box, [tag, style, spans]]
    sheet.place(nodes, ceil(len(rows) / across) * 30, "; ".join(words for words, _ in rows), gap=6)


def place_frequencies(sheet: Sheet, counts: Frequencies, event: Quantity, lang: str | None) -> None:
    """Bayes' rule as whole games: split by the event, then by whether the news comes."""
    happens = counts.happens or 0
    yes, no = (shorten(side.text(lang), 40, placeholder="…") for side in (event, ~event))
    others, news, quiet = counts.games - happens, say("explain.news", lang), say("explain.no_news", lang)
    boxes = [
        (
            320,
            18,
            180,
            None,
            [say("explain.all_games", lang, count=number(counts.games, lang))],
            (PANEL, INK),
        ),
        (160, 88, 300, 320, [number(happens, lang), yes], (PANEL, INK)),
        (480, 88, 300, 320, [number(others, lang), no], (PANEL, INK)),
        (82, 168, 144, 160, [number(counts.hits, lang), news], (ACCENT, PAPER)),
        (238, 168, 144, 160, [number(happens - counts.hits, lang), quiet], (PANEL, MUTED)),
        (402, 168, 144, 480, [number(counts.misses, lang), news], (WARM, PAPER)),
        (558, 168, 144, 480, [number(others - counts.misses, lang), quiet], (PANEL, MUTED)),
    ]
    nodes = [el("path", d=f"M{x} {y - 22}L{up} {y - 57}", stroke=MUTED) for x, y, _, up, _, _ in boxes if up]
    for x, y, width, _, lines, colours in boxes:
        nodes += boxed(x - width / 2, y, width, lines, 16, *colours)
    sheet.place(nodes, 194, "; ".join(": ".join(box[4]) for box in boxes))
