"""A card that is written from the top down, like a worksheet."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from . import flowing
from .flowing import FORMULA, NARROW
from .svg import ACCENT, BOLD, INK, PANEL, PAPER, UNBROKEN_SPACE, Node, card, el, text, text_width, wrap

WIDTH = 640
_MARGIN = 16
_BOX_LEADING = 1.2


def lines_of(words: str, size: float, width: float) -> list[str]:
    """Like `wrap`, but a short formula stays whole. No-break spaces would not do: `wrap` splits at those."""
    glued = FORMULA.sub(lambda formula: formula[0].replace(" ", UNBROKEN_SPACE), words)
    return [line.replace(UNBROKEN_SPACE, " ") for line in wrap(glued, size, width)]


class Bar(NamedTuple):
    chance: Fraction
    caption: str
    colour: str


class Sheet:
    def __init__(self, width: float = WIDTH, line_width: float | None = None) -> None:
        """Sentences keep within `line_width`, so that they can be read while a wide drawing scrolls."""
        self.width = width
        self._line_width = line_width or width
        self._nodes: list[Node] = []
        self._flowing: list[Node] = []
        self._spoken: list[str] = []
        self._y = 0.0
        self._least_width = 0.0  # at which the latest drawing can be read

    @property
    def is_narrow(self) -> bool:
        return self.width <= NARROW

    def write(self, words: str, size: float = 17, fill: str = INK, bold: bool = False) -> None:
        if not words:
            return
        lines = lines_of(words, size * (BOLD if bold else 1), self._line_width)
        weight = 700 if bold else None
        step = size * 1.35
        nodes = [
            text(0, step * (i + 0.5), s, size, fill, "start", font_weight=weight) for i, s in enumerate(lines)
        ]
        self._stack(nodes, step * len(lines), words, gap=5)
        self.add(flowing.paragraph(words, size, fill, bold))

    def place(
        self,
        nodes: Iterable[Node],
        height: float,
        spoken: str,
        gap: float = 12,
        *,
        width: float | None = None,
        live: Node | None = None,
    ) -> None:
        """Add a block drawn from (0, 0). `spoken` says the same for someone who cannot see it.

        A live view shows `live` in its place, or else the block's own `width` of it.
        """
        nodes, width = list(nodes), width or self.width
        self._stack(nodes, height, spoken, gap)
        self._least_width = flowing.least_width(nodes, width)
        self.add(live or flowing.drawing(nodes, width, height, spoken))

    def add(self, part: Node) -> None:
        """Add what only a live view shows."""
        self._flowing.append(part)

    def at_two_widths(self, draw: Callable[["Sheet"], None]) -> None:
        """`draw` places one drawing here. It does so again on a narrow sheet, for a phone."""
        start, narrow = len(self._flowing), Sheet(NARROW)
        draw(self)
        draw(narrow)
        wide = flowing.column(*self._flowing[start:])
        self._flowing[start:] = [flowing.either(wide, narrow.flowing(), self._least_width)]

    def _stack(self, nodes: list[Node], height: float, spoken: str, gap: float) -> None:
        self._y += gap if self._nodes else 0
        self._nodes.append(el("g", *nodes, transform=f"translate({_MARGIN} {self._y + _MARGIN:g})"))
        if spoken:
            self._spoken.append(spoken if spoken.endswith((".", ":", "?")) else f"{spoken}.")
        self._y += height + (gap - 5)

    def bars(self, rows: Sequence[tuple[str, Sequence[Bar]]]) -> None:
        """For each label, one or more bars, all on one scale."""
        labels = {label: wrap(label, 17 * BOLD, self.width / 2) or [""] for label, _ in rows}
        left = max(text_width(line, 17 * BOLD) for lines in labels.values() for line in lines) + 14
        bars = [bar for _, group in rows for bar in group]
        room = self.width - left - max(text_width(bar.caption, 15) for bar in bars) - 10
        # A full track is certainty. Chances too small to compare on one are enlarged, and have no track.
        longest = max(bar.chance for bar in bars) or 1
        full = 1 if longest >= Fraction(1, 10) else 3 * longest
        nodes, y = [], 0.0
        for label, group in rows:
            lines = labels[label]
            overhang = max(10 * len(lines) - 12 * len(group), 0)  # of a long label, above and below its bars
            y += overhang
            for row, line in enumerate(lines):
                middle = y + 12 * len(group) - 1 + 20 * row - 10 * (len(lines) - 1)
                nodes.append(text(left - 12, middle, line, 17, anchor="end", font_weight=700))
            for chance, caption, colour in group:
                length = room * float(chance / full)
                if full == 1:
                    nodes.append(el("rect", x=left, y=y, width=room, height=22, rx=4, fill=PANEL))
                nodes += [
                    el("rect", x=left, y=y, width=length, height=22, rx=4, fill=colour),
                    text(left + (room if full == 1 else length) + 8, y + 11, caption, 15, anchor="start"),
                ]
                y += 24
            y += 3 * len(group) + overhang
        shares = [
            (label, [flowing.Bar(float(chance / full), caption, colour) for chance, caption, colour in group])
            for label, group in rows
        ]
        spoken = "; ".join(f"{label}: {', '.join(bar.caption for bar in group)}" for label, group in rows)
        self.place(nodes, y, spoken, live=flowing.bars(shares, has_track=full == 1))

    def card(self) -> Node:
        return card(self.width + 2 * _MARGIN, self._y + 2 * _MARGIN, " ".join(self._spoken), self._nodes)

    def flowing(self) -> Node:
        """The same for a live view, where it fits any width."""
        return flowing.column(*self._flowing)


def highlight(is_wanted: bool) -> tuple[str, str]:
    """The fill and the ink of a box."""
    return (ACCENT, PAPER) if is_wanted else (PANEL, INK)


def box_height(lines: int, size: float) -> float:
    return size * _BOX_LEADING * lines + 8


def boxed(x: float, y: float, width: float, lines: list[str], size: float, fill: str, ink: str) -> list[Node]:
    """Lines of text in a rounded box whose left edge is `x` and whose middle is at height `y`."""
    step = size * _BOX_LEADING
    height = box_height(len(lines), size)
    return [
        el("rect", x=x, y=y - height / 2, width=width, height=height, rx=6, fill=fill),
        *(
            text(x + width / 2, y + step * (i - (len(lines) - 1) / 2), s, size, ink)
            for i, s in enumerate(lines)
        ),
    ]
