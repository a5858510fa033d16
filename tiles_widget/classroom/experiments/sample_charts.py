"""An experiment's values, piling up over their exact distribution, and the intervals that they give."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tiles_widget.drawing.axes import Scale, grid, ticks
from tiles_widget.drawing.flowing import NARROW
from tiles_widget.drawing.results.charts import DASHED, SOLID, Charts, Key, at_both_widths, line_key
from tiles_widget.drawing.results.histogram import Bins, bins_for, number_axis, without_tails
from tiles_widget.drawing.svg import ACCENT, INK, WARM, Node, el, text_width
from tiles_widget.probability.trials.samples import Interval, Intervals
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, say

_LEFT, _TOP, _RIGHT, _BOTTOM = 76, 40, 650, 284  # the sides are a wide chart's
_MOST_DOTS = 30  # in one pile
_LEAST_ROOM = 10  # the first dots must not fill the chart


def values_chart(
    trials: Trials, lang: str | None, label: str, *, show_exact: bool, reach: float = 0
) -> Charts:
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
    up, as_dots = Scale(0, max(levels), _BOTTOM, _TOP), max(levels) <= _MOST_DOTS

    def draw(width: int) -> list[Node]:
        left, right = _sides(levels, width)
        across = Scale(0, bins.size, left, right)
        return [
            *grid(levels, up, left, right, 15, width=0.7),
            *(_dots if as_dots else _bars)(piles, across, up),
            *number_axis(bins, bins.scale(left, right), _BOTTOM, lang),
            *([_outline(expected, bins.size, across, up)] if chances else []),
        ]

    dot = el("circle", cx=13, cy=16, r=7, fill=ACCENT)
    keys = [Key(_LEFT, dot, say("experiment.legend_dots" if as_dots else "experiment.legend_bars", lang))]
    if chances:
        keys.append(line_key(340, {"stroke": WARM}, say("experiment.legend_expected", lang)))
    return at_both_widths(draw, label, keys)


def _sides(levels: Mapping[float, str], width: int) -> tuple[int, int]:
    if width > NARROW:
        return _LEFT, _RIGHT
    return round(max(text_width(label, 15) for label in levels.values())) + 10, width - 6


def _by_bin(bins: Bins, amounts: dict[Any, Any]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for value, amount in amounts.items():
        if 0 <= (place := bins.place_of(value)) < bins.size:
            totals[place] += amount
    return totals


def _dots(piles: Counter[int], across: Scale, up: Scale) -> list[Node]:
    radius = 0.46 * min(up.at(0) - up.at(1), across.at(1) - across.start)
    return [
        el("circle", cx=across.at(place + 0.5), cy=up.at(below + 0.5), r=radius, fill=ACCENT)
        for place, pile in piles.items()
        for below in range(pile)
    ]


def _bars(piles: Counter[int], across: Scale, up: Scale) -> list[Node]:
    width = 0.88 * (across.at(1) - across.start)
    heights = {place: max(1.0, _BOTTOM - up.at(pile)) for place, pile in piles.items()}
    return [
        el("rect", x=across.at(place + 0.06), y=_BOTTOM - height, width=width, height=height, fill=ACCENT)
        for place, height in heights.items()
    ]


def _outline(expected: Counter[int], size: int, across: Scale, up: Scale) -> Node:
    steps = "".join(f"V{up.at(expected[place]):.1f}H{across.at(place + 1):.1f}" for place in range(size))
    outline = f"M{across.start} {_BOTTOM}{steps}V{_BOTTOM}"
    return el("path", d=outline, fill="none", stroke=WARM, stroke_width=2.5, stroke_linejoin="round")


def intervals_chart(
    method: Intervals,
    intervals: Sequence[Interval],
    room: int,
    lang: str | None,
    label: str,
    reach: float = 0,
) -> Charts:
    """Side by side, with `room` for so many. One that misses differs in more than its colour."""
    truth = float(method.truth)
    reach = max(reach, *(abs(end - truth) for interval in intervals for end in interval)) or 1
    levels = {level: number(level, lang, 4) for level in ticks(truth - reach, truth + reach, 6)}
    up, truth_line = Scale(min(levels), max(levels), _BOTTOM, _TOP + 14), DASHED | {"stroke": INK}

    def draw(width: int) -> list[Node]:
        left, right = _sides(levels, width)
        across, thin = Scale(-1, room, left, right), 2 if width > NARROW else 1.3
        caught = missed = crosses = ""
        for place, interval in enumerate(intervals):
            x = across.at(place)
            span = f"M{x:.1f} {up.at(interval.low):.1f}V{up.at(interval.high):.1f}"
            if method.catches(interval):
                caught += span
            else:
                missed, crosses = missed + span, f"{crosses}M{x - 3:.1f} {_TOP}l6 6m0-6l-6 6"
        return [
            *grid(levels, up, left, right, 15, width=0.7),
            el("path", d=caught, stroke=ACCENT, stroke_width=thin, stroke_linecap="round"),
            el("path", d=missed, stroke=WARM, stroke_width=2 * thin, stroke_linecap="round"),
            el("path", d=crosses, stroke=WARM, stroke_width=2),
            el("path", d=f"M{left} {up.at(truth):.1f}H{right}", stroke_width=2, **truth_line),
        ]

    keys = [
        line_key(_LEFT, SOLID, say("experiment.legend_catches", lang)),
        line_key(252, {"stroke": WARM}, say("experiment.legend_misses", lang)),
        line_key(420, truth_line, say("experiment.legend_truth", lang)),
    ]
    return at_both_widths(draw, label, keys, ((_LEFT + _RIGHT) / 2, say("experiment.axis_intervals", lang)))
