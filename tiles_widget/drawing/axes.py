"""What every chart shares: a scale, its round numbers, its grid, and a line through points."""

from collections.abc import Iterable, Mapping
from math import ceil, floor, log10
from typing import NamedTuple

from .svg import LINE, MUTED, Node, el, text

Point = tuple[float, float]
_SLACK = 1e-9  # so that 0.3 / 0.1 is 3


class Scale(NamedTuple):
    """Values from `low` to `high` are drawn from `start` to `end`. For heights, `start` is the bottom."""

    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        return self.start + (self.end - self.start) * ((value - self.low) / (self.high - self.low))


def ticks(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    """Round numbers that reach from `low` or less to `high` or more, in about `most` steps or fewer.

    >>> ticks(7.6, 11.1, 6, least_step=1), ticks(0, 80, 3)
    ([7, 8, 9, 10, 11, 12], [0, 50, 100])
    """
    rough = max((high - low or 1) / most, least_step)
    steps = (multiple * 10 ** floor(log10(rough)) for multiple in (1, 2, 5, 10))
    step = next(step for step in steps if step >= rough * 0.999)
    first = floor(low / step + _SLACK)
    last = max(ceil(high / step - _SLACK), first + 1)
    return [count * step for count in range(first, last + 1)]


def grid(
    labels: Mapping[float, str], up: Scale, left: float, right: float, size: float, width: float | None = None
) -> list[Node]:
    """A line across the chart at each value, with its label on the left."""
    nodes = []
    for value, label in labels.items():
        y = up.at(value)
        nodes.append(el("path", d=f"M{left} {y:.1f}H{right}", stroke=LINE, stroke_width=width))
        nodes.append(text(left - 8, y, label, size, MUTED, "end"))
    return nodes


def points_attribute(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def line(points: Iterable[Point], stroke: Mapping[str, str]) -> Node:
    return el(
        "polyline",
        points=points_attribute(points),
        fill="none",
        stroke_width=2.5,
        stroke_linejoin="round",
        **stroke,
    )
