"""An experiment's values, piling up over their exact distribution, and the intervals that they give."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tiles_widget.drawing.axes import Scale, grid, ticks
from tiles_widget.drawing.results.charts import CHART_HEIGHT, CHART_WIDTH, DASHED, SOLID, legend_line
from tiles_widget.drawing.results.histogram import Bins, bins_for, number_axis, without_tails
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, WARM, Node, card, el, text
from tiles_widget.probability.trials.samples import Interval, Intervals
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, say

_LEFT, _TOP, _RIGHT, _BOTTOM = 76, 40, 650, 284
_MOST_DOTS = 30  # in one pile
_LEAST_ROOM = 10  # the first dots must not fill the chart


def values_chart(trials: Trials, lang: str | None, label: str, *, show_exact: bool, reach: float = 0) -> Node:
    """A dot for each trial while there is room, and then bars. `reach` is from the mean to each end."""
    chances = trials.distribution if show_exact else None
    if reach and trials.distribution:  # the scale holds even while the exact chances are kept back
        mean = float(trials.exact or 0)
        shown = [value for value in trials.distribution if abs(float(value) - mean) <= reach]
    else:
        shown = without_tails(chances) if chances else []
    bins = bins_for([*trials.tally, *shown])
    piles = _by_bin(bins, trials.tally)
    expected = _by_bin(
        bins, {value: float(chance) * trials.count for value, chance in (chances or {}).items()}
    )
    tallest = max(*piles.values(), *expected.values(), _LEAST_ROOM)
    levels = {level: number(level, lang) for level in ticks(0, tallest, 5, least_step=1)}
    across, up = bins.scale(_LEFT, _RIGHT), Scale(0, max(levels), _BOTTOM, _TOP)
    as_dots = max(levels) <= _MOST_DOTS
    nodes = [
        *grid(levels, up, _LEFT, _RIGHT, 15, width=0.7),
        *(_dots if as_dots else _bars)(piles, bins, up),
        *number_axis(bins, across, _BOTTOM, lang),
        el("circle", cx=_LEFT + 13, cy=16, r=7, fill=ACCENT),
        text(
            _LEFT + 33,
            16,
            say("experiment.legend_dots" if as_dots else "experiment.legend_bars", lang),
            15,
            INK,
            "start",
        ),
    ]
    if chances:
        nodes.append(_outline(expected, bins, up))
        nodes += legend_line(340, {"stroke": WARM}, say("experiment.legend_expected", lang))
    return card(CHART_WIDTH, CHART_HEIGHT, label, nodes)


def _by_bin(bins: Bins, amounts: dict[Any, Any]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for value, amount in amounts.items():
        if 0 <= (place := bins.place_of(value)) < bins.size:
            totals[place] += amount
    return totals


def _edge(bins: Bins, place: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * place / bins.size


def _dots(piles: Counter[int], bins: Bins, up: Scale) -> list[Node]:
    radius = 0.46 * min(up.at(0) - up.at(1), (_RIGHT - _LEFT) / bins.size)
    return [
        el("circle", cx=_edge(bins, place + 0.5), cy=up.at(below + 0.5), r=radius, fill=ACCENT)
        for place, pile in piles.items()
        for below in range(pile)
    ]


def _bars(piles: Counter[int], bins: Bins, up: Scale) -> list[Node]:
    width = 0.88 * (_RIGHT - _LEFT) / bins.size
    heights = {place: max(1.0, _BOTTOM - up.at(pile)) for place, pile in piles.items()}
    return [
        el("rect", x=_edge(bins, place + 0.06), y=_BOTTOM - height, width=width, height=height, fill=ACCENT)
        for place, height in heights.items()
    ]


def _outline(expected: Counter[int], bins: Bins, up: Scale) -> Node:
    steps = "".join(
        f"V{up.at(expected[place]):.1f}H{_edge(bins, place + 1):.1f}" for place in range(bins.size)
    )
    outline = f"M{_LEFT} {_BOTTOM}{steps}V{_BOTTOM}"
    return el("path", d=outline, fill="none", stroke=WARM, stroke_width=2.5, stroke_linejoin="round")


def intervals_chart(
    method: Intervals,
    intervals: Sequence[Interval],
    room: int,
    lang: str | None,
    label: str,
    reach: float = 0,
) -> Node:
    """Side by side, with `room` for so many. One that misses differs in more than its colour."""
    truth = float(method.truth)
    reach = max(reach, *(abs(end - truth) for interval in intervals for end in interval)) or 1
    levels = {level: number(level, lang, 4) for level in ticks(truth - reach, truth + reach, 6)}
    up, across = Scale(min(levels), max(levels), _BOTTOM, _TOP + 14), Scale(-1, room, _LEFT, _RIGHT)
    nodes = grid(levels, up, _LEFT, _RIGHT, 15, width=0.7)
    for place, interval in enumerate(intervals):
        x, catches = across.at(place), method.catches(interval)
        stroke = {"stroke": ACCENT, "stroke_width": 2} if catches else {"stroke": WARM, "stroke_width": 4}
        span = f"M{x:.1f} {up.at(interval.low):.1f}V{up.at(interval.high):.1f}"
        nodes.append(el("path", d=span, stroke_linecap="round", **stroke))
        if not catches:
            nodes.append(el("path", d=f"M{x - 3:.1f} {_TOP}l6 6m0-6l-6 6", stroke=WARM, stroke_width=2))
    nodes += [
        el("path", d=f"M{_LEFT} {up.at(truth):.1f}H{_RIGHT}", stroke_width=2, **(DASHED | {"stroke": INK})),
        text((_LEFT + _RIGHT) / 2, CHART_HEIGHT - 16, say("experiment.axis_intervals", lang), 15, MUTED),
        *legend_line(_LEFT, SOLID, say("experiment.legend_catches", lang)),
        *legend_line(252, {"stroke": WARM}, say("experiment.legend_misses", lang)),
        *legend_line(420, DASHED | {"stroke": INK}, say("experiment.legend_truth", lang)),
    ]
    return card(CHART_WIDTH, CHART_HEIGHT, label, nodes)
