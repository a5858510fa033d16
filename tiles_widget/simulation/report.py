"""Answers as tables with notes, written out as plain text and as HTML in the page's own colours."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, is_dataclass
from itertools import pairwise
from math import comb, isinf
from textwrap import fill

from tiles_widget.drawing.svg import Node, el, markup
from tiles_widget.support.errors import code_name
from tiles_widget.text import number, percent, say

from .estimates import Estimate, Measure

Table = list[list[str]]  # the first row is the heading
ASIDE = "  "  # starts a row that comments on the one above
_LEFT, _RIGHT = (f"padding:.3em .7em;max-width:none;text-align:{side};" for side in ("left", "right"))


@dataclass(frozen=True)
class Report:
    title: str
    tables: list[Table]
    verdicts: list[str]
    notes: list[str]

    def text(self) -> str:
        sentences = "\n".join(fill(sentence, 100) for sentence in self.verdicts + self.notes)
        return "\n\n".join(filter(None, [self.title, *map(_aligned, self.tables), sentences]))

    def html(self) -> str:
        parts = [
            el("p", el("strong", self.title), style="margin:.4em 0;font-size:1.1em"),
            *map(_table_node, self.tables),
            *(el("p", words, style="margin:.3em 0;font-weight:600") for words in self.verdicts),
            *(el("p", words, style="margin:.3em 0;opacity:.8;font-size:.9em") for words in self.notes),
        ]
        # The classes keep a dollar sign in a user's text from being typeset as mathematics.
        return markup(el("div", *parts, class_="tex2jax_ignore mathjax_ignore", style="font-size:1.15em"))


def _aligned(table: Table) -> str:
    first, *widths = (max(map(len, cells)) for cells in zip(*table, strict=True))
    return "\n".join(
        "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in table
    )


def _table_node(table: Table) -> Node:
    heading = el("tr", *(el("th", cell, style=_RIGHT if at else _LEFT) for at, cell in enumerate(table[0])))
    body = el("tbody", *map(_row_node, table[1:]))
    return el("table", el("thead", heading), body, style="margin:.5em 0 .8em;font-size:1em;table-layout:auto")


def _row_node(row: list[str]) -> Node:
    aside = row[0].startswith(ASIDE)
    cells = [el("th", row[0], style=_LEFT + "font-weight:400;padding-left:2em" * aside)]
    for figure, bracket, interval in (cell.partition(" (") for cell in row[1:]):
        below = el("div", f"({interval}", style="font-size:.8em") if bracket else None
        cells.append(el("td", figure, below, style=_RIGHT + "white-space:nowrap"))
    return el("tr", *cells, style="font-size:.85em;font-style:italic" if aside else None)


def bot_name(bot: object) -> str:
    """A bot as it would be typed, without the settings that are left alone."""
    if not is_dataclass(bot):
        return code_name(bot)
    changed = (f.name for f in fields(bot) if f.repr and getattr(bot, f.name) != f.default)
    return f"{code_name(bot)}({', '.join(f'{name}={getattr(bot, name)!r}' for name in changed)})"


def line_up(bots: Sequence[object]) -> str:
    return " × ".join(map(bot_name, bots))


def seat_name(seat: int, lang: str | None) -> str:
    return say("game.player", lang, number=seat + 1)


def rate(chance: float, lang: str | None) -> str:
    """A percentage that keeps its decimal, so that a column of them lines up."""
    return (
        f"{number(chance * 100, lang, 1, trim=False)}%" if 0.001 <= chance <= 0.999 else percent(chance, lang)
    )


def span(interval: tuple[float, float], lang: str | None) -> str:
    return f"{rate(interval[0], lang).rstrip('%')}–{rate(interval[1], lang)}"


def plus_minus(estimate: Estimate, lang: str | None, places: int, comparisons: int = 1) -> str:
    """A mean and its margin; a difference of rates comes in percentage points."""
    scale = 100 if estimate.is_rate else 1
    margin = estimate.margin(comparisons) * scale
    while 0 < margin < 10**-places / 2:
        places += 1
    mean = number(estimate.mean * scale, lang, places, trim=False).replace("-", "−")
    return mean if isinf(margin) else f"{mean} ± {number(margin, lang, places, trim=False)}"


def verdicts(
    names: Sequence[str], wins: Sequence[Measure], rates: Sequence[float], lang: str | None
) -> list[str]:
    """A sentence on each gap in the ranking. Any pair might have come side by side, so all count."""
    sentences, pairs = [], comb(len(names), 2)
    for ahead, behind in pairwise(sorted(range(len(names)), key=lambda one: -rates[one])):
        gap = (wins[ahead] - wins[behind]).estimate()
        key = "simulation.level" if gap.within_noise(pairs) else "simulation.ahead"
        sentences.append(
            say(key, lang, ahead=names[ahead], behind=names[behind], gap=plus_minus(gap, lang, 1, pairs))
        )
    return sentences
