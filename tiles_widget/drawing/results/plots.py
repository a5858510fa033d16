"""Matplotlib figures. Each has a white page, for files and paper, which a dark notebook shows darkened."""

import base64
import io
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from textwrap import TextWrapper, fill
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from tiles_widget.drawing import flowing
from tiles_widget.drawing.frame import framed, sized
from tiles_widget.drawing.raster import zoom_for
from tiles_widget.drawing.sheet import Bar, Sheet
from tiles_widget.drawing.svg import ACCENT, Node, el, markup
from tiles_widget.simulation.captions import told_apart
from tiles_widget.simulation.report import ComparisonPlot, IntervalBar, PlotData, ResultsPlot, TournamentPlot
from tiles_widget.support.display import Result
from tiles_widget.text import number, percent, say

from .histogram import place_histogram, suits_a_histogram

_COLOURS = ("#2a9d94", "#e08a2e", "#6b8fd6", "#c477ac")
_GREY = "#a3adb5"
_STYLE: Any = [
    "default",
    {"font.size": 13, "axes.titlesize": 14, "axes.spines.top": False, "axes.spines.right": False},
    {"text.parse_math": False, "axes.titlelocation": "left"},
]
_MOST_BARS = 60
_LEAST_SCALE = 0.8  # at which the smallest type, of 12 points, has 13 pixels
_PAGE_INCHES, _TITLE_WIDTH = 9.6, 72  # at the least scale, it fits a notebook on a 1024x768 projector
_LABEL_WIDTH, _LABEL_LINES, _LINE_INCHES = 28, 8, 0.22
# Light and dark change places and the hues stay. One bitmap then serves both themes, whatever a user adds.
_DARK_STYLE = el(
    "style",
    "@media screen{:is([data-jp-theme-light=false],.vscode-dark) .tw-plot"
    "{filter:invert(.93) hue-rotate(180deg)}}",
)


class Plot(Result, Figure):
    """A figure that shows in a notebook even where pyplot was never imported."""

    plotted: PlotData

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", facecolor="white")
        return picture.getvalue()

    def _ipython_display_(self) -> None:
        """In a frame, since a notebook would shrink a bare image to any width."""
        from IPython.display import display

        display({"text/html": plot_html(self), "text/plain": repr(self)}, raw=True)


def _image(plot: Plot, style: str) -> Node:
    source = "data:image/png;base64," + base64.b64encode(plot._repr_png_()).decode()
    return el("img", src=source, alt=plot.get_suptitle(), style=style, class_="tw-plot")


def plot_html(plot: Plot) -> str:
    return framed(markup(_image(plot, sized(plot.bbox.width, plot.bbox.height, _LEAST_SCALE)))) + markup(
        _DARK_STYLE
    )


def flowing_plot(plot: Plot) -> Node:
    """A bitmap cannot reflow, so where it has no room the same figures are drawn one under another."""
    data, sheet = plot.plotted, Sheet()
    sheet.write(plot.get_suptitle(), 18, bold=True)
    wins = data.wins if isinstance(data, ComparisonPlot) else {"": data.wins}
    _list_bars(sheet, data, wins, "wins_interval")
    if isinstance(data, ComparisonPlot):
        _list_bars(sheet, data, {"": data.turns}, "mean_turns")
    elif isinstance(data, ResultsPlot):
        score = "winning_total" if data.scores_are_totals else "winning_number"
        for title, values in ("turns", data.turns), ("shuffles", data.shuffles), (score, data.winning_scores):
            _list_shares(sheet, values.tolist(), title, data.lang)
    wide = el("div", _image(plot, f"--tw-width:{plot.bbox.width / flowing.EM:.0f}em"), _DARK_STYLE)
    return flowing.column(flowing.either(wide, sheet.flowing(), _LEAST_SCALE * plot.bbox.width))


def _list_shares(sheet: Sheet, values: list[int], title: str, lang: str | None) -> None:
    shares = {int(value): count / len(values) for value, count in sorted(Counter(values).items())}
    sheet.write(say(f"simulation.{title}", lang) if shares else "", bold=True)
    if suits_a_histogram(shares):
        place_histogram(sheet, shares, lang)
    elif shares:
        bars = {value: Bar(Fraction(share), percent(share, lang), ACCENT) for value, share in shares.items()}
        sheet.bars([(str(value), [bar]) for value, bar in bars.items()])


def _list_bars(
    sheet: Sheet, data: PlotData, groups: Mapping[str, Sequence[IntervalBar | None]], title: str
) -> None:
    longest = max((bar.value for bars in groups.values() for bar in bars if bar), default=0) or 1
    sheet.write(say(f"simulation.{title}", data.lang), bold=True)

    def caption(group: str, bar: IntervalBar) -> str:
        low, high = (
            number(end, data.lang, 1) if title == "mean_turns" else percent(end, data.lang)
            for end in bar.interval
        )
        words = f"{bar.label} ({say('figures.range', data.lang, low=low, high=high)})"
        return f"{group}: {words}" if group else words

    rows = []
    for row, name in enumerate(data.names):
        bars = [
            flowing.Bar(bar.value / longest, caption(group, bar), colour)
            for (group, each), colour in zip(groups.items(), _COLOURS, strict=False)
            if (bar := each[row])
        ]
        rows += [(name, bars)] if bars else []
    sheet.add(flowing.bars(rows, has_track=False))


def file_of(figure: Figure, kind: str) -> bytes:
    """As "svg" or "png", whatever the user's settings of matplotlib. The page grows to hold all its text."""
    content = io.BytesIO()
    with style.context(_STYLE):
        drawn = figure.get_tightbbox()
        page = Bbox.union([figure.bbox_inches, drawn.padded(0.05)])
        dpi = math.ceil(100 * zoom_for(100 * figure.get_figwidth()))
        figure.savefig(content, format=kind, dpi=dpi, facecolor="white", bbox_inches=page)
    return content.getvalue()


def figure_of(data: PlotData, warning: str = "") -> Figure:
    """A warning goes under the title, where it is never cut off."""
    lines = [fill(data.title, _TITLE_WIDTH, max_lines=3, placeholder=" …"), fill(warning, _TITLE_WIDTH)]
    title = "\n".join(filter(None, lines))
    with style.context(_STYLE):
        if isinstance(data, ResultsPlot):
            figure = _results_figure(data, title)
        elif isinstance(data, ComparisonPlot):
            figure = _comparison_figure(data, title)
        else:
            figure = _tournament_figure(data, title)
    figure.plotted = data
    return figure


def _results_figure(data: ResultsPlot, title: str) -> Plot:
    figure = _page(title, height=max(7, 2 * (1 + _rows_height(data.names, 0))))
    rows: Any = figure.subfigures(2)
    wins, turns = rows[0].subplots(1, 2, width_ratios=(2, 3))
    shuffles, scores = rows[1].subplots(1, 2, width_ratios=(2, 3))
    _bars(wins, data.names, {"": data.wins}, "wins_interval", data.lang)
    _histogram(turns, data.turns, "turns", data.lang)
    _histogram(shuffles, data.shuffles, "shuffles", data.lang)
    if data.scores_are_totals:
        _histogram(scores, data.winning_scores, "winning_total", data.lang)
    else:
        _bar_for_each_value(scores, data.winning_scores, "winning_number", data.lang)
    return figure


def _comparison_figure(data: ComparisonPlot, title: str) -> Plot:
    seats = len(data.wins)
    figure = _page(title, height=2.1 + _rows_height(data.names, 0.2 + 0.27 * seats))
    wins, turns = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    _bars(wins, data.names, data.wins, "wins_interval", data.lang)
    figure.legend(loc="outside lower center", ncols=seats, frameon=False)
    _bars(turns, data.names, {"": data.turns}, "mean_turns", data.lang, colours=[_GREY])
    return figure


def _tournament_figure(data: TournamentPlot, title: str) -> Plot:
    figure = _page(title, height=1.5 + _rows_height(data.names, 0.55))
    _bars(figure.subplots(), data.names, {"": data.wins}, "wins_interval", data.lang)
    return figure


def _page(title: str, height: float) -> Plot:
    height += _LINE_INCHES * title.count("\n")
    figure = Plot(figsize=(_PAGE_INCHES, height), layout=ConstrainedLayoutEngine(h_pad=0.12, w_pad=0.12))
    figure.suptitle(title, fontweight="bold", fontsize=14)
    return figure


def _labels(names: Sequence[str]) -> list[str]:
    """Names in lines. If some are so long that they are cut to the same words, all are numbered."""
    wrapper = TextWrapper(_LABEL_WIDTH, max_lines=_LABEL_LINES, placeholder=" …")
    return told_apart(["\n".join(map(wrapper.fill, name.split("\n"))) for name in names])


def _rows_height(names: Sequence[str], least: float) -> float:
    """In inches, with room in every row for the tallest label."""
    lines = max(label.count("\n") + 1 for label in _labels(names))
    return len(names) * max(least, _LINE_INCHES * (lines + 0.5))


def _bars(
    axes: Axes,
    names: Sequence[str],
    groups: Mapping[str, Sequence[IntervalBar | None]],
    title: str,
    lang: str | None,
    colours: Sequence[str] = _COLOURS,
) -> None:
    """A row for each name, with a bar from each group. Its interval and its value are drawn beside it."""
    thickness = min(0.8 / len(groups), 0.6)
    for place, (group, bars) in enumerate(groups.items()):
        offset = (place - (len(groups) - 1) / 2) * thickness
        by_height = {row + offset: bar for row, bar in enumerate(bars) if bar}
        lengths = [bar.value for bar in by_height.values()]
        axes.barh(list(by_height), lengths, thickness, color=colours[place], label=group)
        for y, bar in by_height.items():
            low, high = bar.interval
            axes.plot([low, high], [y, y], color="black", marker="|", linewidth=1.5)
            axes.annotate(bar.label, (high, y), (6, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(names)), _labels(names))
    axes.set(title=say(f"simulation.{title}", lang), xticks=[], ylim=(len(names) - 0.5, -0.5))
    axes.set_xlim(0, axes.get_xlim()[1] * 1.25)  # room for the values
    axes.spines.bottom.set_visible(False)
    axes.tick_params(left=False)


def _bar_for_each_value(axes: Axes, values: Any, title: str, lang: str | None) -> None:
    distinct, counts = np.unique(values, return_counts=True)
    axes.bar(range(len(distinct)), counts / max(len(values), 1), color=_COLOURS[0])
    axes.set_xticks(range(len(distinct)), map(str, distinct), rotation=90, fontsize=12)
    _label_shares(axes, title, lang)


def _histogram(axes: Axes, values: Any, title: str, lang: str | None) -> None:
    if len(values):
        # Bars span whole numbers, or some would hold more values than their neighbours.
        low, high = int(values.min()), int(values.max())
        width = (high - low) // _MOST_BARS + 1
        counts = np.bincount((values - low) // width)
        middles = low + np.arange(len(counts)) * width + (width - 1) / 2
        axes.bar(middles, counts / len(values), width * 0.9, color=_COLOURS[0])
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda value, _: number(float(value), lang))
    _label_shares(axes, title, lang)


def _label_shares(axes: Axes, title: str, lang: str | None) -> None:
    axes.set(title=say(f"simulation.{title}", lang), ylabel=say("simulation.share_of_games", lang))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda value, _: percent(round(float(value), 6), lang))
