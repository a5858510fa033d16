"""A tree diagram."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tiles_widget.drawing.colours import colour_named
from tiles_widget.drawing.flowing import NARROW, Twig, outline
from tiles_widget.drawing.sheet import WIDTH, Sheet, box_height, boxed, highlight, lines_of
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, LINE, MUTED, PANEL, WARM, Node, el, text, text_width
from tiles_widget.probability.working.tree import Branch, Tree

from .blanks import MOST_USUAL, Figure, Name, blank

_SIZE = 15
_ROOT_X = 8
_NOTEBOOK_WIDTH = 660  # what a notebook can show on a small projector, with no scrolling
_PHONE_WIDTH = 1.08 * NARROW  # a phone can shrink this much and leave it readable
Path = tuple[Branch, ...]


class _Style(NamedTuple):
    """A stacked tree has each box under its branch, and each product under its factors."""

    label_width: float
    is_stacked: bool

    @property
    def slope_width(self) -> float:
        return 18 if self.is_stacked else 36


_STYLES = (_Style(170, False), _Style(170, True), _Style(90, True), _Style(60, True))  # ever narrower


class TreeLayout:
    """Levels run left to right, with a fraction on each branch and the product at each leaf.

    With `blanks`, even none, it is for a question: it has only the branches, and these texts on those named.
    """

    def __init__(
        self, tree: Tree, room: float = _NOTEBOOK_WIDTH, *, blanks: Mapping[Name, str] | None = None
    ) -> None:
        self._tree, self._blanks = tree, blanks
        self._is_event = tree.question.kind == "p" and blanks is None
        # Beside a red box, a green line would be read as a colour too.
        has_colours = any(colour_named(path[-1].label) for path in _starts(tree.root, ()))
        self._mark = INK if has_colours else ACCENT
        for style in _STYLES:
            self._style = style
            self._measure(list(tree.root.paths()))
            if self.drawn_width <= room:
                break
        self._nodes = [
            text(left + width / 2, 8, tree.headings[level], _SIZE, MUTED, font_weight=600)
            for level, (left, width) in self._columns.items()
        ]
        self._y = 22.0 if blanks is None else 26.0
        root_y = self._draw(tree.root, ())
        self._nodes.append(el("circle", cx=_ROOT_X, cy=root_y, r=5, fill=INK))

    def _measure(self, paths: list[Path]) -> None:
        self._columns: dict[int, tuple[float, float]] = {}  # the left edge and width of each level's boxes
        x = float(_ROOT_X)
        for level, heading in enumerate(self._tree.headings):
            starts = [path for path in _starts(self._tree.root, ()) if path[-1].level == level]
            if not starts:
                continue
            branches = [path[-1] for path in starts]
            chance_width = max(text_width(self._chance(path), _SIZE * BOLD) for path in starts)
            chance_width += 8 if self._blanks else 0
            width = 10 + max(text_width(line, _SIZE) for branch in branches for line in self._label(branch))
            x += self._style.slope_width
            if self._style.is_stacked:
                width = max(width, chance_width, text_width(heading, _SIZE * BOLD) - 12)
            else:
                x, width = x + 16 + chance_width, width + 4
            self._columns[level] = x, width
            x += width
        self._results_x = x + 18
        results = [line for path in paths for line in self._result_lines(path)]
        self.drawn_width = self._results_x + max(text_width(line, _SIZE * BOLD) for line in results)
        self.width = max(WIDTH, self.drawn_width)

    def figures(self) -> dict[Name, Figure]:
        """Level by level, as a student fills them in."""
        starts = sorted(_starts(self._tree.root, ()), key=len)
        return {_name(path): Figure(path[-1].chance, path[-1].written) for path in starts}

    def usual_blanks(self) -> list[Name]:
        """All but the first, which shows what is wanted. A large tree loses the last branch of some forks."""
        names = list(self.figures())
        if len(names) <= MOST_USUAL + 1:
            return names[1:] or names
        return list({name[:-1]: name for name in names}.values())[:MOST_USUAL]

    def _blank(self, path: Path) -> str:
        return (self._blanks or {}).get(_name(path), "")

    def _chance(self, path: Path) -> str:
        return self._blank(path) or path[-1].written

    def _label(self, branch: Branch) -> list[str]:
        """A narrow box still has room for its longest word."""
        longest = max((text_width(word, _SIZE) for word in branch.label.split()), default=0)
        room = min(max(self._style.label_width, longest + 1), _STYLES[0].label_width)
        return lines_of(branch.label, _SIZE, room)

    def _result_lines(self, path: Path) -> list[str]:
        result = self._result(path)
        factors, equals, product = result.partition(" ≈ " if " ≈ " in result else " = ")
        if not (self._style.is_stacked and equals):
            return [result]
        return [factors.replace(" × ", "×"), f"{equals.strip()} {product}"]

    def place_on(self, sheet: Sheet) -> None:
        sheet.at_two_widths(self._place)

    def _place(self, sheet: Sheet) -> None:
        """A tree that no phone has room for becomes an outline there."""
        layout = TreeLayout(self._tree, _PHONE_WIDTH, blanks=self._blanks) if sheet.is_narrow else self
        if sheet.is_narrow and layout.drawn_width > _PHONE_WIDTH:
            sheet.add(outline(self._twigs(self._tree.root, ())))
        else:
            layout.draw_on(sheet)

    def draw_on(self, sheet: Sheet) -> None:
        paths = self._tree.root.paths() if self._blanks is None else _starts(self._tree.root, ())
        spoken = (f"{', '.join(_name(path))}: {self._result(path) or self._chance(path)}" for path in paths)
        sheet.place(self._nodes, self._y, "; ".join(spoken), width=self.drawn_width)

    def _twigs(self, parent: Branch, path: Path) -> list[Twig]:
        twigs = []
        for branch in parent.branches:
            heading, onward = self._tree.headings[branch.level], (*path, branch)
            label = f"{heading}: {branch.label}" if heading else branch.label
            colour = self._mark if self._leads_to_the_event(branch) else None
            result = "" if branch.branches else self._result(onward)
            further, paint = self._twigs(branch, onward), self._paint(branch)
            twigs.append(
                Twig(self._chance(onward), label, further, colour, result, paint, bool(self._blank(onward)))
            )
        return twigs

    def _paint(self, branch: Branch) -> tuple[str, str]:
        """The fill and the ink of its box."""
        if self._mark == INK:
            return colour_named(branch.label) or (PANEL, INK)
        return highlight(self._leads_to_the_event(branch))

    def _result(self, path: Path) -> str:
        if self._blanks is not None:
            return ""
        product, value = self._tree.product_text(path), path[-1].value
        if self._is_event and value is not None:
            return f"{product}  ✓" if value else product
        return f"{product}  →  {self._tree.value_text(path)}"

    def _leads_to_the_event(self, branch: Branch) -> bool:
        return self._is_event and (bool(branch.value) or any(map(self._leads_to_the_event, branch.branches)))

    def _draw(self, branch: Branch, path: Path) -> float:
        """Draw what follows a branch, and return the height at which the branch itself belongs."""
        right_edge = sum(self._columns[branch.level]) if path else _ROOT_X
        if not branch.branches:
            return self._draw_leaf(path, right_edge)
        heights = [self._draw(child, (*path, child)) for child in branch.branches]
        y = (heights[0] + heights[-1]) / 2
        for child, child_y in zip(branch.branches, heights, strict=True):
            self._nodes += self._fork((*path, child), (right_edge, y), child_y)
        return y

    def _draw_leaf(self, path: Path, right_edge: float) -> float:
        # The row has room for any box on the path, since an only child is level with its parent.
        tallest = box_height(max(len(self._label(branch)) for branch in path), _SIZE)
        above, below = (22, tallest + 4) if self._style.is_stacked else (tallest / 2 + 5, tallest / 2 + 5)
        if self._blanks:
            above = max(above, 28)
        y = self._y + above
        self._y = y + below
        if self._blanks is not None:
            return y
        if self._leads_to_the_event(path[-1]):
            ink, weight = self._mark, 700
        else:
            ink, weight = WARM if path[-1].value is None else INK, None
        leader = f"M{right_edge + 4:.0f} {y:.0f}H{self._results_x - 6:.0f}"
        self._nodes.append(el("path", d=leader, stroke=LINE, stroke_dasharray="2 4"))
        for row, line in enumerate(self._result_lines(path)):
            self._nodes.append(
                text(self._results_x, y + 19 * row, line, _SIZE, ink, "start", font_weight=weight)
            )
        return y

    def _fork(self, path: Path, start: tuple[float, float], y: float) -> list[Node]:
        """The line to a branch, its chance, and its box."""
        branch = path[-1]
        (from_x, from_y), (left, width) = start, self._columns[branch.level]
        wanted = self._leads_to_the_event(branch)
        stroke, thickness, ink = (self._mark, 3, self._mark) if wanted else (MUTED, 1.2, INK)
        label, bend = self._label(branch), from_x + self._style.slope_width
        if self._style.is_stacked:
            end, chance_x, box_y = left + width, left + width / 2, y + 3 + box_height(len(label), _SIZE) / 2
        else:
            end, chance_x, box_y = left, (bend + 4 + left) / 2, y
        line = f"M{from_x:.0f} {from_y:.0f}L{bend:.0f} {y:.0f}H{end:.0f}"
        chance = [text(chance_x, y - 11, branch.written, _SIZE, ink, font_weight=600)]
        if self._blank(path):
            chance = blank(chance_x, y - 13, self._blank(path), _SIZE)
        box, *words = boxed(left, box_y, width, label, _SIZE, *self._paint(branch))
        if self._mark == INK:  # white and black need an edge, on one theme or the other
            box[1] |= {"stroke": stroke, "stroke-width": 2.5 if wanted else 0.8}
        return [el("path", d=line, fill="none", stroke=stroke, stroke_width=thickness), *chance, box, *words]


def _starts(branch: Branch, path: Path) -> Iterator[Path]:
    """The way to each branch that follows this one."""
    for child in branch.branches:
        yield (*path, child)
        yield from _starts(child, (*path, child))


def _name(path: Path) -> Name:
    return tuple(branch.label for branch in path)
