"""A tree diagram."""

from tiles_widget.drawing.sheet import WIDTH, Sheet, boxed, highlight, lines_of
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, LINE, MUTED, WARM, Node, el, text, text_width
from tiles_widget.probability.tree import Branch, Tree

_SIZE, _LABEL_WIDTH = 15, 170
_ROOT_X = 8
Path = tuple[Branch, ...]


class TreeLayout:
    """Levels run left to right, with a fraction on each branch and the product at each leaf."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._is_event = tree.question.kind == "p"
        paths = list(tree.root.paths())
        self._columns: list[tuple[float, float]] = []  # the left edge and the width of each level's boxes
        self._row_height = 36.0
        x = float(_ROOT_X)
        for depth in range(max(map(len, paths))):
            branches = [path[depth] for path in paths if len(path) > depth]
            labels = [lines_of(branch.label, _SIZE, _LABEL_WIDTH) for branch in branches]
            x += 52 + max(text_width(str(branch.chance), _SIZE * BOLD) for branch in branches)
            width = 14 + max(text_width(line, _SIZE) for label in labels for line in label)
            self._columns.append((x, width))
            self._row_height = max(self._row_height, 18 + 18 * max(map(len, labels)))
            x += width
        self._results_x = x + 18
        self.width = max(
            WIDTH, self._results_x + max(text_width(self._result(path), _SIZE * BOLD) for path in paths)
        )
        self._nodes = [
            text(left + width / 2, 8, heading, _SIZE, MUTED, font_weight=600)
            for (left, width), heading in zip(self._columns, tree.headings, strict=False)
        ]
        self._y = 22.0
        root_y = self._draw(tree.root, ())
        self._nodes.append(el("circle", cx=_ROOT_X, cy=root_y, r=5, fill=INK))

    def place_on(self, sheet: Sheet) -> None:
        paths = self._tree.root.paths()
        spoken = (f"{', '.join(branch.label for branch in path)}: {self._result(path)}" for path in paths)
        sheet.place(self._nodes, self._y, "; ".join(spoken))

    def _result(self, path: Path) -> str:
        product, value = self._tree.product_text(path), path[-1].value
        if self._is_event and value is not None:
            return f"{product}  ✓" if value else product
        return f"{product}  →  {self._tree.value_text(path)}"

    def _leads_to_the_event(self, branch: Branch) -> bool:
        return self._is_event and (bool(branch.value) or any(map(self._leads_to_the_event, branch.branches)))

    def _draw(self, branch: Branch, path: Path) -> float:
        """Draw what follows a branch, and return the height at which the branch itself belongs."""
        right_edge = sum(self._columns[len(path) - 1]) if path else _ROOT_X
        if not branch.branches:
            return self._draw_leaf(path, right_edge)
        heights = [self._draw(child, (*path, child)) for child in branch.branches]
        y = (heights[0] + heights[-1]) / 2
        for child, child_y in zip(branch.branches, heights, strict=True):
            self._nodes += self._fork(child, len(path), (right_edge, y), child_y)
        return y

    def _draw_leaf(self, path: Path, right_edge: float) -> float:
        y = self._y + self._row_height / 2
        self._y += self._row_height
        if self._leads_to_the_event(path[-1]):
            ink, weight = ACCENT, 700
        else:
            ink, weight = WARM if path[-1].value is None else INK, None
        leader = f"M{right_edge + 4:.0f} {y:.0f}H{self._results_x - 6:.0f}"
        self._nodes += [
            el("path", d=leader, stroke=LINE, stroke_dasharray="2 4"),
            text(self._results_x, y, self._result(path), _SIZE, ink, "start", font_weight=weight),
        ]
        return y

    def _fork(self, branch: Branch, depth: int, start: tuple[float, float], y: float) -> list[Node]:
        """The line to a branch, its chance, and its box."""
        (from_x, from_y), (left, width) = start, self._columns[depth]
        wanted = self._leads_to_the_event(branch)
        stroke, thickness, ink = (ACCENT, 3, ACCENT) if wanted else (MUTED, 1.2, INK)
        line = f"M{from_x:.0f} {from_y:.0f}L{from_x + 36:.0f} {y:.0f}H{left:.0f}"
        return [
            el("path", d=line, fill="none", stroke=stroke, stroke_width=thickness),
            text((from_x + 40 + left) / 2, y - 11, branch.chance, _SIZE, ink, font_weight=600),
            *boxed(left, y, width, lines_of(branch.label, _SIZE, _LABEL_WIDTH), _SIZE, *highlight(wanted)),
        ]
