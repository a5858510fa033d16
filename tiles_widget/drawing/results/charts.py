"""Line charts: the running result of an experiment, and a probability along the timeline."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, log10
from typing import NamedTuple

from tiles_widget.drawing.axes import Point, Scale, grid, line, points_attribute, ticks
from tiles_widget.drawing.flowing import NARROW
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, WARM, Node, card, el, text, text_width, wrap
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, percent, say

# Two lines differ by dash as well as colour.
SOLID, DASHED = STROKES = ({"stroke": ACCENT}, {"stroke": WARM, "stroke_dasharray": "6 4"})
CHART_WIDTH, CHART_HEIGHT = 672, 320
_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 40, 630, 268
_KEY_INDENT, _KEY_ROW = 33, 22
_POINTS_A_DECADE = 40
_ENOUGH_TO_ZOOM = 100
_BESIDE_SCALE = "display:grid;grid-template-columns:2.5em minmax(0,1fr);gap:0.4em;padding-right:0.4em"


class Charts(NamedTuple):
    """One chart, for a notebook or a file and for a phone."""

    wide: Node
    narrow: Node


class Key(NamedTuple):
    """An entry of a legend. `mark` is drawn from x = 0, and `x` is its place on a wide chart."""

    x: float
    mark: Node
    words: str


def line_key(x: float, stroke: Mapping[str, str], words: str) -> Key:
    return Key(x, line([(0, 16), (26, 16)], stroke), words)


def at_both_widths(
    draw: Callable[[int], list[Node]], label: str, keys: Sequence[Key] = (), axis: tuple[float, str] = (0, "")
) -> Charts:
    """`draw` is given the width. `axis` is the title under a wide chart, after the x of its middle.

    A narrow chart's legend and title take as many rows as they need.
    """
    wide = [_key(key, key.x, 0) for key in keys]
    narrow, x, y = [], 0.0, 0
    for key in keys:
        width = _KEY_INDENT + text_width(key.words, 15)
        if x and x + width > NARROW:
            x, y = 0, y + _KEY_ROW
        narrow.append(_key(key, x, y))
        x += width + 12
    narrow.append(el("g", *draw(NARROW), transform=f"translate(0 {y})"))
    middle, title = axis
    wide += [text(middle, CHART_HEIGHT - 14, title, 15, MUTED)] if title else []
    for row, words in enumerate(wrap(title, 15, NARROW)):
        y += 19 if row else 0
        narrow.append(text(NARROW / 2, CHART_HEIGHT - 14 + y, words, 15, MUTED))
    return Charts(
        card(CHART_WIDTH, CHART_HEIGHT, label, [*draw(CHART_WIDTH), *wide]),
        card(NARROW, CHART_HEIGHT + y, label, narrow),
    )


def _key(key: Key, x: float, y: float) -> Node:
    words = text(_KEY_INDENT, 16, key.words, 15, INK, "start")
    return el("g", key.mark, words, transform=f"translate({x:.0f} {y})")


def trials_chart(
    trials: Trials,
    lang: str | None,
    label: str,
    *,
    show_exact: bool = True,
    real: Sequence[tuple[int, int]] = (),
) -> Charts:
    """The number of trials grows tenfold at each mark, so the first ten show beside a million.

    `real` has the successes and the trials so far after each set of real trials. Those come first, and each
    set is one square, since the order within it is not known.
    """
    hits, before = real[-1] if real else (0, 0)
    last = before + trials.count
    decades = max(2, ceil(log10(max(last, 1))))
    counts = sorted({round(10 ** (i / _POINTS_A_DECADE)) for i in range(_POINTS_A_DECADE * decades + 1)})
    run = [(count, so_far / count) for so_far, count in real]
    for count in (*counts, last):
        if before < count <= last:
            run.append((count, trials.average(count - before) * ((count - before) / count) + hits / count))
    band = {count: edges for count in counts if show_exact and (edges := trials.band(count))}
    levels = _levels(trials, run, band) if band else _levels_of_the_run(trials, run)
    is_chance = trials.question.kind == "p"
    labels = {level: percent(level, lang, 9) if is_chance else number(level, lang, 3) for level in levels}
    left = max(_LEFT, *(ceil(text_width(each, 15)) + 12 for each in labels.values()))
    marks, exact = [number(10**decade, lang) for decade in range(decades + 1)], float(trials.exact or 0)
    widest = text_width(marks[-1], 15)

    def draw(width: int) -> list[Node]:
        right = _RIGHT if width > NARROW else width - ceil(widest / 2)
        across, up = Scale(0, decades, left, right), Scale(levels[0], levels[-1], _BOTTOM, _TOP)

        def at(count: float, value: float) -> Point:
            return across.at(log10(count)), up.at(value)

        nodes = grid(labels, up, left, right, 15, width=0.7)
        step = 1 if width > NARROW else ceil(widest / (across.at(1) - left))
        for decade in range(decades % step, decades + 1, step):
            nodes.append(text(across.at(decade), _BOTTOM + 15, marks[decade], 15, MUTED))
        if step > 1:  # the marks that have no room for a number
            each = "".join(f"M{across.at(decade):.1f} {_BOTTOM}v5" for decade in range(decades + 1))
            nodes.append(el("path", d=each, stroke=MUTED))
        lower_edge = [at(count, low) for count, (low, _) in band.items()]
        upper_edge = [at(count, high) for count, (_, high) in band.items()]
        theory = [
            el("polygon", points=points_attribute(lower_edge + upper_edge[::-1]), fill=WARM, opacity=0.18),
            line([at(1, exact), at(10**decades, exact)], DASHED),
        ]
        path = el("g", line([at(*point) for point in run], SOLID), class_="tw-run")
        squares = [
            el("rect", x=x - 4, y=y - 4, width=8, height=8, fill=INK)
            for x, y in (at(*point) for point in run[: len(real)])
        ]
        nodes.append(_clipped(width, *(theory if show_exact else ()), path, *squares))
        if trials.count:
            x, y = at(*run[-1])
            nodes.append(el("circle", cx=x, cy=y, r=5, fill=ACCENT, class_="tw-run-end"))
        return nodes

    keys = _legend(trials.question.kind, lang) if show_exact else []
    return at_both_widths(draw, label, keys, ((_LEFT + _RIGHT) / 2, say("experiment.axis", lang)))


def _levels(
    trials: Trials, run: list[tuple[int, float]], band: dict[int, tuple[float, float]]
) -> list[float]:
    """The values that the grid marks."""
    exact = float(trials.exact or 0)
    values = [value for _, value in run] + [edge for edges in band.values() for edge in edges] + [exact]
    if trials.question.kind == "p" and exact:
        # Zoom in on a rare event, and let its wild first trials run off the top.
        last = run[-1][0]
        lately = [value for count, value in run if 3 * count >= last]
        _, likely_top = trials.band(max(last // 3, 30)) or (0, 1)
        values = [0, min(max(values), max(4 * exact, likely_top, *lately))]
    return ticks(min(values), max(values) if any(values) else 1, 5)


def _levels_of_the_run(trials: Trials, run: list[tuple[int, float]]) -> list[float]:
    """Choose the grid's levels from the trials alone, so that they say nothing of the exact value."""
    values, last = [value for _, value in run], run[-1][0]
    if trials.question.kind == "p" and last >= _ENOUGH_TO_ZOOM:
        lately = [value for count, value in run if 3 * count >= last]
        return ticks(0, min(1, max(3 * max(lately), 5 / last)), 5)
    return ticks(min([0, *values]), max([1, *values]), 5)


def _clipped(width: int, *nodes: Node) -> Node:
    window = {"x": 0, "y": _TOP - 2, "width": width, "height": _BOTTOM - _TOP + 4}
    return el("svg", *nodes, viewBox=" ".join(map(str, window.values())), **window)


def _legend(kind: str, lang: str | None) -> list[Key]:
    band = el("rect", y=8, width=26, height=16, fill=WARM, opacity=0.18)
    return [
        line_key(_LEFT, SOLID, say(f"experiment.legend_{kind}", lang)),
        line_key(252, DASHED, say("experiment.legend_exact", lang)),
        Key(400, band, say("experiment.legend_band", lang)),
    ]


def invitation(words: str) -> Charts:
    """Draw a panel of words that holds the chart's place, so that nothing jumps at the first trial."""

    def draw(width: int) -> list[Node]:
        lines = wrap(words, 22, 0.82 * width)
        middle = CHART_HEIGHT / 2 - 15 * (len(lines) - 1)
        panel = el("rect", x=8, y=8, width=width - 16, height=CHART_HEIGHT - 16, rx=12, fill=PANEL)
        return [
            panel,
            *(text(width / 2, middle + 30 * row, each, 22, MUTED) for row, each in enumerate(lines)),
        ]

    return at_both_widths(draw, words)


def timeline_chart(series: Sequence[dict[int, float]], first: int, last: int, label: str) -> Node:
    """Probabilities from 0 to 1, by step. Each holds until the next step, so the line is a staircase.

    It stretches to the panel's width while its height and its words follow the font.
    """
    across, up = Scale(first, last, 0, 400), Scale(0, 1, 100, 0)
    nodes = []
    for chances, stroke in zip(series, STROKES, strict=False):
        now, stairs = max(chances), []
        for step in sorted(chances):
            y = up.at(chances[step])
            stairs += [(across.at(step), y), (across.at(min(step + 1, now)), y)]
        pen = stroke | {"vector_effect": "non-scaling-stroke"}
        dot = pen | {"stroke_dasharray": "none", "stroke_linecap": "round", "stroke_width": "0.55em"}
        nodes += [line(stairs, pen), el("path", d=f"M{points_attribute(stairs[-1:])}h0.01", **dot)]
    plot = el(
        "svg",
        *nodes,
        viewBox="0 0 400 100",
        preserveAspectRatio="none",
        role="img",
        aria_label=label,
        style=f"width:100%;height:2.3em;min-height:100%;overflow:visible;background:{PANEL}",
    )
    small = f"color:{MUTED};font-size:0.8em;line-height:1;display:grid;align-content:space-between"
    scale = el("div", el("span", "100%"), el("span", "0%"), style=f"{small};text-align:right")
    return el("div", scale, plot, style=_BESIDE_SCALE)


def timeline_axis(first: int, last: int, label: str) -> Node:
    """The steps, once under a stack of timeline charts."""
    spans = [el("span", str(words)) for words in (first, label, last)]
    style = f"grid-column:2;display:flex;justify-content:space-between;color:{MUTED};font-size:0.8em"
    style += ";gap:0.6em;text-align:center"
    return el("div", el("div", *spans, style=style), style=_BESIDE_SCALE)
