"""Matplotlib figures. Each has its own white page, so that it can be read in any theme and on paper."""

import io
from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from tiles_widget.simulation import report
from tiles_widget.simulation.comparisons import Comparison, Tournament
from tiles_widget.simulation.loop import SCORE, SHUFFLES, TURNS, WINNERS
from tiles_widget.simulation.results import Results
from tiles_widget.text import number, percent, say

_COLOURS = ("#2a9d94", "#e08a2e", "#6b8fd6", "#c477ac")
_STYLE: Any = [
    "default",
    {"font.size": 13, "axes.titlesize": 14, "axes.spines.top": False, "axes.spines.right": False},
    {"text.parse_math": False, "axes.titlelocation": "left"},
]
_MOST_BARS = 60
Bar = tuple[float, tuple[float, float], str]  # a value, its interval and its label


class Plot(Figure):
    """A figure that shows in a notebook even where pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png", facecolor="white")
        return picture.getvalue()


@style.context(_STYLE)
def results_figure(results: Results) -> Figure:
    lang, records = results._series.lang, results._records
    figure = _page(results._title(), 7)
    rows: Any = figure.subfigures(2)
    (wins, turns), (shuffles, numbers) = (row.subplots(1, 2, width_ratios=(2, 3)) for row in rows)
    names = [
        f"{report.seat_name(seat, lang)}\n{report.bot_name(bot)}" for seat, bot in enumerate(results.players)
    ]
    _bars(wins, names, {"": _win_bars(results)}, "wins_interval", lang)
    _histogram(turns, records[:, TURNS], "turns", lang)
    _histogram(shuffles, records[:, SHUFFLES], "shuffles", lang)
    best = np.zeros(len(records), np.int32)
    for seat in results._seats:
        np.copyto(best, records[:, SCORE + seat], where=records[:, WINNERS] >> seat & 1 == 1)
    if results._series.rounds > 1:
        _histogram(numbers, best[best > 0], "winning_total", lang)
    else:
        values, counts = np.unique(best[best > 0], return_counts=True)
        numbers.bar(range(len(values)), counts / max(counts.sum(), 1), color=_COLOURS[0])
        numbers.set_xticks(range(len(values)), map(str, values), rotation=90, fontsize=11)
        _label_shares(numbers, "winning_number", lang)
    return figure


@style.context(_STYLE)
def comparison_figure(comparison: Comparison) -> Figure:
    lang, rows, seats = comparison._lang, comparison._rows, comparison._seats
    figure = _page(comparison._title(), 2.1 + len(rows) * (0.2 + 0.27 * seats))
    wins, turns = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    by_row = [_win_bars(results) + [None] * seats for results in rows]
    by_seat = {report.seat_name(seat, lang): [bars[seat] for bars in by_row] for seat in range(seats)}
    _bars(wins, comparison._labels, by_seat, "wins_interval", lang)
    figure.legend(loc="outside lower center", ncols=seats, frameon=False)
    lengths: list[Bar | None] = []
    for mean in (results._column(TURNS).estimate() for results in rows):
        interval = max(mean.mean - mean.margin(), 0), mean.mean + mean.margin()
        known = interval if np.isfinite(interval[1]) else (mean.mean, mean.mean)
        lengths.append((mean.mean, known, number(mean.mean, lang, 1, trim=False)))
    _bars(turns, comparison._labels, {"": lengths}, "mean_turns", lang, colours=["#a3adb5"])
    return figure


@style.context(_STYLE)
def tournament_figure(tournament: Tournament) -> Figure:
    lang, rates = tournament._lang, tournament.win_rates
    figure = _page(tournament._title(), 1.5 + 0.55 * len(rates))
    bars = [(rate, tournament.win_intervals[name], report.rate(rate, lang)) for name, rate in rates.items()]
    _bars(figure.subplots(), list(rates), {"": bars}, "wins_interval", lang)
    return figure


def _page(title: str, height: float) -> Figure:
    figure = Plot(figsize=(10.5, height), layout=ConstrainedLayoutEngine(h_pad=0.12, w_pad=0.12))
    figure.suptitle(fill(title, 80, max_lines=3, placeholder=" …"), fontweight="bold", fontsize=14)
    return figure


def _win_bars(results: Results) -> list[Bar | None]:
    rates = zip(results.win_rates, results.win_intervals, strict=True)
    return [(rate, interval, report.rate(rate, results._series.lang)) for rate, interval in rates]


def _bars(
    axes: Axes,
    names: Sequence[str],
    groups: Mapping[str, Sequence[Bar | None]],
    title: str,
    lang: str | None,
    colours: Sequence[str] = _COLOURS,
) -> None:
    """Bars from zero, each with its interval and its value written beside it."""
    thickness = min(0.8 / len(groups), 0.6)
    for place, (group, bars) in enumerate(groups.items()):
        offset = (place - (len(groups) - 1) / 2) * thickness
        drawn = {row + offset: bar for row, bar in enumerate(bars) if bar}
        axes.barh(
            list(drawn), [bar[0] for bar in drawn.values()], thickness, color=colours[place], label=group
        )
        for y, (_, (low, high), label) in drawn.items():
            axes.plot([low, high], [y, y], color="black", marker="|", linewidth=1.5)
            axes.annotate(label, (high, y), (6, 0), textcoords="offset points", va="center")
    wrapped = [
        "\n".join(fill(line, 24, max_lines=3, placeholder=" …") for line in name.split("\n"))
        for name in names
    ]
    axes.set_yticks(range(len(names)), wrapped)
    axes.set(title=say(f"simulation.{title}", lang), xticks=[], ylim=(len(names) - 0.5, -0.5))
    axes.set_xlim(0, axes.get_xlim()[1] * 1.25)
    axes.spines.bottom.set_visible(False)
    axes.tick_params(left=False)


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
