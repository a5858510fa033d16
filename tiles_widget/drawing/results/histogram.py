"""Upright bars on a number axis. The bins and the axis serve any chart that is drawn over a distribution."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, floor, gcd, lcm, log10
from typing import Any, NamedTuple

from tiles_widget.drawing import flowing
from tiles_widget.drawing.axes import Scale, grid, ticks
from tiles_widget.drawing.sheet import Sheet, lines_of
from tiles_widget.drawing.svg import ACCENT, BOLD, INK, MUTED, WARM, Node, el, text, text_width
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import MINUS, bar_caption, fraction_among

Value = int | Fraction
Chances = Mapping[Any, Fraction | float]  # by `Value`

MOST_BINS = 60
AXIS_HEIGHT = 28
_MOST_PLACES = 150  # for a few values far apart, each of which keeps a thin bar of its own
_FINEST_SPACING = Fraction(1, 10**6)  # as a share of the range; below it, values count as continuous
_FEW_VALUES, _LARGEST = 8, 10**12
_NEGLIGIBLE = 0.0001  # the most that is left off at each end
_HEIGHT, _SIZE = 220, 15
_MOST_ROWS = 25  # of bars on their sides, which a phone has in place of upright ones with no room for figures


class Bins(NamedTuple):
    """`size` equal bins from `first` on. Values lie `spacing` apart, or anywhere if that is 0."""

    first: Fraction
    width: Fraction
    size: int
    spacing: Fraction

    @property
    def are_grouped(self) -> bool:
        return self.width != self.spacing

    def place_of(self, value: Value | float) -> int:
        """The bin of a value. It is outside `range(size)` for a value that is off the chart."""
        return (Fraction(value) - self.edge(0)) // self.width

    def edge(self, place: int) -> Fraction:
        """Where a bin begins on the axis: half a spacing before its first value."""
        return self.first + place * self.width - self.spacing / 2

    def scale(self, left: float, right: float) -> Scale:
        return Scale(float(self.edge(0)), float(self.edge(self.size)), left, right)

    def label(self, place: int, lang: str | None) -> str:
        low = self.first + place * self.width
        if not self.are_grouped:
            return _written(low, lang)
        high = low + self.width - self.spacing
        key = "figures.range" if self.spacing else "figures.range_below"
        return say(key, lang, low=_written(low, lang), high=_written(high, lang))


def suits_a_histogram(values: Collection[Any]) -> bool:
    """More than a few numbers, of a size that an axis can show. A list is better than grouping only a few."""
    if len(values) <= _FEW_VALUES or not all(isinstance(value, int | Fraction) for value in values):
        return False
    low, high = min(values), max(values)
    size = max(abs(low), abs(high), 1)
    if size >= _LARGEST or (high - low) * _LARGEST < size:
        return False
    return len(values) > MOST_BINS or not bins_for(values).are_grouped


def bins_for(values: Iterable[Value | float], most: int = MOST_BINS) -> Bins:
    """Bins that cover the values. Each spans the same number of their steps, so that none is taller unfairly.

    >>> bins = bins_for(range(100, 601, 2), most=40)
    >>> bins.size, bins.label(0, "en"), bins.place_of(120)
    (26, '100 to 118', 1)
    """
    distinct = [Fraction(value) for value in set(values)]
    low, high = min(distinct), max(distinct)
    spacing = _spacing(distinct, low, high)
    if not spacing:
        width = _round_step((high - low) / (most - 1))
        first = low // width * width
        return Bins(first, width, (high - first) // width + 1, spacing)
    places = (high - low) // spacing + 1
    if places <= most or (len(distinct) <= most and places <= _MOST_PLACES):
        return Bins(low, spacing, places, spacing)
    per_bin = _round_step(Fraction(places, most - 1))
    # Bins that the values fill exactly come first: a bar at the end that is half empty would look too low.
    for exact in (per_bin, *range(ceil(places / most), min(3 * places // most, most) + 1)):
        if places % exact == 0:
            return Bins(low, spacing * exact, places // exact, spacing)
    width = spacing * per_bin
    first = low - low % width // spacing * spacing  # at a round number, where the values allow
    return Bins(first, width, (high - first) // width + 1, spacing)


def _spacing(values: list[Fraction], low: Fraction, high: Fraction) -> Fraction:
    """The longest step that reaches every value from the lowest, or 0 if it is too short to matter."""
    step = high - low or Fraction(1)
    finest = step * _FINEST_SPACING
    for value in values:
        if rest := (value - low) % step:
            step = Fraction(gcd(step.numerator, rest.numerator), lcm(step.denominator, rest.denominator))
            if step < finest:
                return Fraction(0)
    return step


def _round_step(least: Fraction) -> Fraction:
    power = Fraction(10) ** floor(log10(least))
    return next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= least)


def _written(value: Fraction, lang: str | None) -> str:
    """Exactly: as a decimal if that ends, and otherwise as a fraction."""
    places = next((places for places in range(16) if 10**places % value.denominator == 0), None)
    if places is None:
        return str(value).replace("-", MINUS)
    return number(value, lang, places, minus=MINUS)


def number_axis(bins: Bins, across: Scale, y: float, lang: str | None, size: float = _SIZE) -> list[Node]:
    """A line at height `y`, with as many numbers under it as fit. It takes up `AXIS_HEIGHT`."""
    nodes = [el("path", d=f"M{across.start:.1f} {y:.1f}H{across.end:.1f}", stroke=MUTED)]
    for value in _numbered(bins, across, lang, size):
        x, label = across.at(float(value)), _written(value, lang)
        nodes.append(el("path", d=f"M{x:.1f} {y:.1f}v5", stroke=MUTED))
        middle = min(x, across.end + 4 - text_width(label, size) / 2)
        nodes.append(text(middle, y + 8 + size / 2, label, size))
    return nodes


def _numbered(bins: Bins, across: Scale, lang: str | None, size: float) -> list[Fraction]:
    """Every bar's own value if there is room, and otherwise round numbers."""

    def fit(values: list[Fraction]) -> bool:
        widest = max((text_width(_written(value, lang), size) for value in values), default=0)
        return all(across.at(float(b)) - across.at(float(a)) >= widest + 10 for a, b in pairwise(values))

    values = [bins.first + place * bins.width for place in range(bins.size)]
    if not bins.are_grouped and fit(values):
        return values
    low, high = bins.edge(0), bins.edge(bins.size)
    step = _round_step(max(bins.width, (high - low) / 14))
    while not fit(values := [count * step for count in range(ceil(low / step), floor(high / step) + 1)]):
        step = _round_step(step * 2)
    return values


def without_tails(chances: Chances) -> list[Value]:
    """The values in order. Of many, those at each end that are too unlikely to see are left off."""
    values = sorted(chances, key=float)
    if len(values) <= MOST_BINS:
        return values
    sizes = [float(chances[value]) for value in values]
    start, end = (sum(so_far < _NEGLIGIBLE for so_far in accumulate(run)) for run in (sizes, sizes[::-1]))
    kept = values[start : len(values) - end]
    return kept if 0 < len(kept) < 0.9 * len(values) or _is_far_narrower(kept, values) else values


def _is_far_narrower(kept: list[Value], values: list[Value]) -> bool:
    return bool(kept) and 2 * (kept[-1] - kept[0]) < values[-1] - values[0]


class _Columns(NamedTuple):
    """The chance in each bin, the part of it that is marked, and the chance that is off the chart."""

    totals: list[Any]
    marked: list[Any]
    left_off: list[float]


def _columns(bins: Bins, chances: Chances, marked: Collection[Any]) -> _Columns:
    columns = _Columns([0] * bins.size, [0] * bins.size, [])
    start = bins.edge(0)  # `place_of` would work this out again for each value
    for value, chance in chances.items():
        place = (Fraction(value) - start) // bins.width
        if not 0 <= place < bins.size:
            columns.left_off.append(float(chance))
            continue
        # Only a lone value's chance is written as a fraction, and long fractions are slow to add.
        share = float(chance) if bins.are_grouped else chance
        columns.totals[place] += share
        if value in marked:
            columns.marked[place] += share
    return columns


def place_histogram(
    sheet: Sheet,
    chances: Chances,
    lang: str | None,
    *,
    marked: Collection[Any] | None = None,
    pointer: tuple[Value | float, str] | None = None,
    axis: str = "",
) -> None:
    """`marked` values stand out, `pointer` is a labelled line at a value, and `axis` names the values."""
    shown = without_tails(chances)
    bins = bins_for(shown)
    if pointer and not 0 <= bins.place_of(pointer[0]) < bins.size:
        bins = _reaching(bins, shown, Fraction(pointer[0]))
    columns = _columns(bins, chances, chances if marked is None else set(marked))
    sheet.at_two_widths(lambda either: _place(either, bins, columns, lang, marked is not None, pointer, axis))


def _place(
    sheet: Sheet,
    bins: Bins,
    columns: _Columns,
    lang: str | None,
    has_marks: bool,
    pointer: tuple[Value | float, str] | None,
    axis: str,
) -> None:
    tallest = float(max(columns.totals))
    levels = {level: percent(round(level, 9), lang, 4) for level in ticks(0, tallest, 5)}
    left = max(text_width(label, _SIZE) for label in levels.values()) + 10
    top = 46 if pointer else 22
    across, up = bins.scale(left, sheet.width), Scale(0, max(levels), top + _HEIGHT, top)
    captions, caption_note = _captions(columns.totals, (sheet.width - left) / bins.size, lang)
    nodes = [
        *grid(levels, up, round(left), sheet.width, _SIZE),
        *_bars(bins, columns, captions, across, up),
        *number_axis(bins, across, up.start, lang),
    ]
    if pointer:
        nodes += _pointer(across.at(float(pointer[0])), pointer[1], up.start, sheet.width)
    height = up.start + AXIS_HEIGHT
    for line in lines_of(axis, _SIZE, sheet.width):
        nodes.append(text(sheet.width / 2, height + 10, line, _SIZE, MUTED))
        height += 20
    figures = _figures(columns, has_marks, lang)
    each = "; ".join(f"{bins.label(place, lang)}: {figure}" for place, figure in figures.items())
    if sheet.is_narrow and not pointer and not any(captions) and bins.size <= _MOST_ROWS:
        sheet.add(_on_their_sides(bins, columns, figures, lang))
    else:
        sheet.place(nodes, height, ". ".join(filter(None, [axis, each, pointer[1] if pointer else ""])))
    sheet.write(" ".join(filter(None, [caption_note, *_notes(bins, columns, lang)])), 15, MUTED)


def _reaching(bins: Bins, values: list[Value], target: Fraction) -> Bins:
    """Bins that also cover `target`, and are still in step with the values."""
    if not bins.spacing:
        return bins_for([*values, target])
    return bins_for([*values, bins.first + round((target - bins.first) / bins.spacing) * bins.spacing])


def _captions(totals: Sequence[Any], room: float, lang: str | None) -> tuple[list[str], str]:
    """What is written over the bars, in the most exact form that fits, and a note on how to read it."""
    forms = []
    if all(isinstance(total, int | Fraction) for total in totals):
        fractions = [fraction_among(total, totals, lang) if total else "" for total in totals]
        forms.append((fractions, ""))
        denominators = {written.partition("/")[2] for written in fractions if written}
        if len(denominators) == 1 and all(denominators):
            note = say("figures.out_of", lang, total=number(int(denominators.pop()), lang))
            forms.append(([written.partition("/")[0] for written in fractions], note))
    forms.append(([percent(total, lang) if total else "" for total in totals], ""))
    for captions, note in forms:
        if max(text_width(caption, _SIZE) for caption in captions) <= room - 2:
            return captions, note
    return [""] * len(totals), ""


def _bars(bins: Bins, columns: _Columns, captions: list[str], across: Scale, up: Scale) -> list[Node]:
    room = (across.end - across.start) / bins.size
    width, nodes = min(room * 0.88, 80), []
    for place, (total, marked) in enumerate(zip(columns.totals, columns.marked, strict=True)):
        if not total:
            continue
        middle = across.start + room * (place + 0.5)
        height = max(up.start - up.at(float(total)), 1)  # what is possible never looks impossible
        lower = height * float(marked / total)
        shape = {"x": middle - width / 2, "width": width}
        if marked != total:
            nodes.append(
                el("rect", **shape, y=up.start - height, height=height - lower, fill=MUTED, opacity=0.45)
            )
        if marked:
            nodes.append(el("rect", **shape, y=up.start - lower, height=lower, fill=ACCENT))
        if captions[place]:
            nodes.append(text(middle, up.start - height - 10, captions[place], _SIZE, INK))
    return nodes


def _pointer(x: float, label: str, bottom: float, width: float) -> list[Node]:
    half = text_width(label, _SIZE * BOLD) / 2
    return [
        el("path", d=f"M{x:.1f} 20V{bottom}", stroke=WARM, stroke_width=2.5, stroke_dasharray="6 4"),
        text(max(half, min(x, width - half)), 8, label, _SIZE, WARM, font_weight=700),
    ]


def _notes(bins: Bins, columns: _Columns, lang: str | None) -> list[str]:
    notes = []
    if bins.are_grouped:
        tallest = columns.totals.index(max(columns.totals))
        notes.append(say("figures.grouped", lang, example=bins.label(tallest, lang)))
    if columns.left_off:
        # A chance too small for a float is still not 0.
        together = percent(max(sum(columns.left_off), 1e-300), lang, 2)
        notes.append(say("figures.tails", lang, count=number(len(columns.left_off), lang), chance=together))
    return notes


def _figures(columns: _Columns, has_marks: bool, lang: str | None) -> dict[int, str]:
    """The chance of each bin that has any, as it is written."""
    figures, exact = {}, [total for total in columns.totals if isinstance(total, Fraction)]
    for place, (total, marked) in enumerate(zip(columns.totals, columns.marked, strict=True)):
        if not total:
            continue
        chance = bar_caption(total, exact, lang) if isinstance(total, Fraction) else percent(total, lang)
        if has_marks and marked:
            chance += " ✓" if marked == total else f" (✓ {percent(marked, lang)})"
        figures[place] = chance
    return figures


def _on_their_sides(bins: Bins, columns: _Columns, figures: dict[int, str], lang: str | None) -> Node:
    rows, longest = [], max(columns.totals)
    for place, (total, marked) in enumerate(zip(columns.totals, columns.marked, strict=True)):
        bar = flowing.Bar(float(total / longest), figures.get(place, "0"), ACCENT if marked else MUTED)
        rows.append((bins.label(place, lang), [bar]))
    return flowing.bars(rows, has_track=False)
