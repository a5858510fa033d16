"""Line charts: the running result of an experiment, and a probability along the timeline."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10

from tiles_widget.drawing.svg import ACCENT, INK, LINE, MUTED, PANEL, WARM, Node, card, el, text
from tiles_widget.probability.trials import Trials
from tiles_widget.text import number, percent, say

# Two lines differ by dash as well as colour.
STROKES = ({"stroke": ACCENT}, {"stroke": WARM, "stroke_dasharray": "6 4"})
CHART_WIDTH, CHART_HEIGHT = 672, 320
_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 40, 630, 268
_BESIDE_SCALE = "display:grid;grid-template-columns:2.5em minmax(0,1fr);gap:0.4em;padding-right:0.4em"


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def line(points: Iterable[tuple[float, float]], stroke: dict[str, str]) -> Node:
    return el(
        "polyline", points=_points(points), fill="none", stroke_width=2.5, stroke_linejoin="round", **stroke
    )


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that span a range."""
    rough = (high - low or 1) / 5
    step = next(s for s in (m * 10 ** floor(log10(rough)) for m in (1, 2, 5, 10)) if s >= rough * 0.999)
    first = floor(low / step + 1e-9)
    return [n * step for n in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]


def trials_chart(trials: Trials, lang: str | None, label: str) -> Node:
    """The number of trials grows tenfold at each mark, so the first ten show beside a million."""
    decades = max(2, ceil(log10(max(trials.count, 1))))
    counts = sorted({round(10 ** (i / 40)) for i in range(40 * decades + 1)})
    run = [(n, trials.average(n)) for n in (*counts, trials.count) if 0 < n <= trials.count]
    band = [(n, *trials.band(n)) for n in counts]
    exact, is_chance = float(trials.exact), trials.question.kind == "p"
    levels = [value for _, value in run] + [edge for _, *edges in band for edge in edges] + [exact]
    if is_chance and exact:  # zoom in on a rare event, and let its wild first trials run off the top
        lately = [value for n, value in run if 3 * n >= trials.count]
        levels = [0, min(max(levels), max(4 * exact, trials.band(max(trials.count // 3, 30))[1], *lately))]
    ticks = _ticks(min(levels), max(levels) if any(levels) else 1)

    def at(count: float, value: float) -> tuple[float, float]:
        height = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return _LEFT + (_RIGHT - _LEFT) * log10(count) / decades, _BOTTOM - (_BOTTOM - _TOP) * height

    nodes = []
    for tick in ticks:
        y, words = at(1, tick)[1], percent(tick, lang, 5) if is_chance else number(tick, lang, 3)
        nodes.append(el("path", d=f"M{_LEFT} {y:.1f}H{_RIGHT}", stroke=LINE, stroke_width=0.7))
        nodes.append(text(_LEFT - 8, y, words, 15, MUTED, "end"))
    nodes += [text(at(10**d, 0)[0], _BOTTOM + 15, number(10**d, lang), 15, MUTED) for d in range(decades + 1)]
    nodes.append(text((_LEFT + _RIGHT) / 2, CHART_HEIGHT - 14, say("experiment.axis", lang), 15, MUTED))
    outline = [at(n, low) for n, low, _ in band] + [at(n, high) for n, _, high in reversed(band)]
    plot = [
        el("polygon", points=_points(outline), fill=WARM, opacity=0.18),
        line([at(1, exact), at(10**decades, exact)], STROKES[1]),
        line([at(*point) for point in run], STROKES[0]),
    ]
    window = {"x": 0, "y": _TOP - 2, "width": CHART_WIDTH, "height": _BOTTOM - _TOP + 4}
    nodes.append(el("svg", *plot, viewBox=" ".join(map(str, window.values())), **window))  # it clips
    if run:
        nodes.append(el("circle", cx=at(*run[-1])[0], cy=at(*run[-1])[1], r=5, fill=ACCENT))
    nodes += [line([(x, 16), (x + 26, 16)], stroke) for x, stroke in zip((_LEFT, 252), STROKES, strict=True)]
    nodes.append(el("rect", x=400, y=8, width=26, height=16, fill=WARM, opacity=0.18))
    keys = (f"legend_{trials.question.kind}", "legend_exact", "legend_band")
    for x, key in zip((_LEFT, 252, 400), keys, strict=True):
        nodes.append(text(x + 33, 16, say(f"experiment.{key}", lang), 15, INK, "start"))
    return card(CHART_WIDTH, CHART_HEIGHT, label, nodes)


def timeline_chart(series: Sequence[dict[int, float]], first: int, last: int, label: str) -> Node:
    """Probabilities from 0 to 1, by step. Each holds until the next step, so the line is a staircase.

    It stretches to the panel's width while its height and its words follow the font.
    """

    def at(step: int, chance: float) -> tuple[float, float]:
        return 400 * (step - first) / (last - first), 100 * (1 - chance)

    nodes = []
    for chances, stroke in zip(series, STROKES, strict=False):
        now, pen = max(chances), stroke | {"vector_effect": "non-scaling-stroke"}
        nodes.append(line([at(min(s + on, now), chances[s]) for s in sorted(chances) for on in (0, 1)], pen))
        dot = pen | {"stroke_dasharray": "none", "stroke_linecap": "round", "stroke_width": "0.55em"}
        nodes.append(el("path", d=f"M{_points([at(now, chances[now])])}h0.01", **dot))
    plot = el(
        "svg",
        *nodes,
        viewBox="0 0 400 100",
        preserveAspectRatio="none",
        role="img",
        aria_label=label,
        style=f"width:100%;height:2.3em;overflow:visible;background:{PANEL}",
    )
    small = f"color:{MUTED};font-size:0.8em;line-height:1;display:grid;align-content:space-between"
    scale = el("div", el("span", "100%"), el("span", "0%"), style=f"{small};text-align:right")
    return el("div", scale, plot, style=_BESIDE_SCALE)


def timeline_axis(first: int, last: int, label: str) -> Node:
    """The steps, once under a stack of timeline charts."""
    spans = [el("span", str(words)) for words in (first, label, last)]
    style = f"grid-column:2;display:flex;justify-content:space-between;color:{MUTED};font-size:0.8em"
    return el("div", el("div", *spans, style=style), style=_BESIDE_SCALE)
