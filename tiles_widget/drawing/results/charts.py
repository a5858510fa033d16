"""Line charts: the running result of an experiment, and a probability along the timeline."""

from collections.abc import Mapping, Sequence
from math import ceil, log10

from tiles_widget.drawing.axes import Point, Scale, grid, line, points_attribute, ticks
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, WARM, Node, card, el, text, text_width, wrap
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, percent, say

# Two lines differ by dash as well as colour.
SOLID, DASHED = STROKES = ({"stroke": ACCENT}, {"stroke": WARM, "stroke_dasharray": "6 4"})
CHART_WIDTH, CHART_HEIGHT = 672, 320
_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 40, 630, 268
_POINTS_A_DECADE = 40
_ENOUGH_TO_ZOOM = 100
_BESIDE_SCALE = "display:grid;grid-template-columns:2.5em minmax(0,1fr);gap:0.4em;padding-right:0.4em"


def trials_chart(trials: Trials, lang: str | None, label: str, *, show_exact: bool = True) -> Node:
    """The number of trials grows tenfold at each mark, so the first ten show beside a million."""
    decades = max(2, ceil(log10(max(trials.count, 1))))
    counts = sorted({round(10 ** (i / _POINTS_A_DECADE)) for i in range(_POINTS_A_DECADE * decades + 1)})
    run = [(count, trials.average(count)) for count in (*counts, trials.count) if 0 < count <= trials.count]
    band = {count: edges for count in counts if show_exact and (edges := trials.band(count))}
    levels = _levels(trials, run, band) if band else _levels_of_the_run(trials, run)
    is_chance = trials.question.kind == "p"
    labels = {level: percent(level, lang, 9) if is_chance else number(level, lang, 3) for level in levels}
    left = max(_LEFT, *(ceil(text_width(each, 15)) + 12 for each in labels.values()))
    across, up = Scale(0, decades, left, _RIGHT), Scale(levels[0], levels[-1], _BOTTOM, _TOP)

    def at(count: float, value: float) -> Point:
        return across.at(log10(count)), up.at(value)

    nodes = grid(labels, up, left, _RIGHT, 15, width=0.7)
    for decade in range(decades + 1):
        nodes.append(text(across.at(decade), _BOTTOM + 15, number(10**decade, lang), 15, MUTED))
    nodes.append(text((_LEFT + _RIGHT) / 2, CHART_HEIGHT - 14, say("experiment.axis", lang), 15, MUTED))
    lower_edge = [at(count, low) for count, (low, _) in band.items()]
    upper_edge = [at(count, high) for count, (_, high) in band.items()]
    exact = float(trials.exact or 0)
    theory = [
        el("polygon", points=points_attribute(lower_edge + upper_edge[::-1]), fill=WARM, opacity=0.18),
        line([at(1, exact), at(10**decades, exact)], DASHED),
    ]
    nodes.append(_clipped(*(theory if show_exact else ()), line([at(*point) for point in run], SOLID)))
    if run:
        x, y = at(*run[-1])
        nodes.append(el("circle", cx=x, cy=y, r=5, fill=ACCENT))
    if show_exact:
        nodes += _legend(trials.question.kind, lang)
    return card(CHART_WIDTH, CHART_HEIGHT, label, nodes)


def _levels(
    trials: Trials, run: list[tuple[int, float]], band: dict[int, tuple[float, float]]
) -> list[float]:
    """The values that the grid marks."""
    exact = float(trials.exact or 0)
    values = [value for _, value in run] + [edge for edges in band.values() for edge in edges] + [exact]
    if trials.question.kind == "p" and exact:
        # Zoom in on a rare event, and let its wild first trials run off the top.
        lately = [value for count, value in run if 3 * count >= trials.count]
        _, likely_top = trials.band(max(trials.count // 3, 30)) or (0, 1)
        values = [0, min(max(values), max(4 * exact, likely_top, *lately))]
    return ticks(min(values), max(values) if any(values) else 1, 5)


def _levels_of_the_run(trials: Trials, run: list[tuple[int, float]]) -> list[float]:
    """Choose the grid's levels from the trials alone, so that they say nothing of the exact value."""
    values = [value for _, value in run]
    if trials.question.kind == "p" and trials.count >= _ENOUGH_TO_ZOOM:
        lately = [value for count, value in run if 3 * count >= trials.count]
        return ticks(0, min(1, max(3 * max(lately), 5 / trials.count)), 5)
    return ticks(min([0, *values]), max([1, *values]), 5)


def _clipped(*nodes: Node) -> Node:
    window = {"x": 0, "y": _TOP - 2, "width": CHART_WIDTH, "height": _BOTTOM - _TOP + 4}
    return el("svg", *nodes, viewBox=" ".join(map(str, window.values())), **window)


def _legend(kind: str, lang: str | None) -> list[Node]:
    band = 400
    return [
        *legend_line(_LEFT, SOLID, say(f"experiment.legend_{kind}", lang)),
        *legend_line(252, DASHED, say("experiment.legend_exact", lang)),
        el("rect", x=band, y=8, width=26, height=16, fill=WARM, opacity=0.18),
        text(band + 33, 16, say("experiment.legend_band", lang), 15, INK, "start"),
    ]


def legend_line(x: float, stroke: Mapping[str, str], words: str) -> list[Node]:
    return [line([(x, 16), (x + 26, 16)], stroke), text(x + 33, 16, words, 15, INK, "start")]


def invitation(words: str) -> Node:
    """Draw a panel of words that holds the chart's place, so that nothing jumps at the first trial."""
    lines = wrap(words, 22, CHART_WIDTH - 120)
    middle = CHART_HEIGHT / 2 - 15 * (len(lines) - 1)
    panel = el("rect", x=8, y=8, width=CHART_WIDTH - 16, height=CHART_HEIGHT - 16, rx=12, fill=PANEL)
    said = [text(CHART_WIDTH / 2, middle + 30 * row, each, 22, MUTED) for row, each in enumerate(lines)]
    return card(CHART_WIDTH, CHART_HEIGHT, words, [panel, *said])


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
    return el("div", el("div", *spans, style=style), style=_BESIDE_SCALE)
