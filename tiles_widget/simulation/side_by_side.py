"""The table and the plot of several runs on the same deals, for a comparison and for a search."""

from collections.abc import Iterable, Sequence
from math import isinf

from tiles_widget.text import number, say

from .captions import (
    bot_in_words,
    line_up_in_words,
    plus_minus,
    rate_cell,
    rules_caption,
    seat_name,
    varied_bot,
)
from .loop import SCORE, TURNS
from .measures import Difference, Measure
from .report import (
    ComparisonPlot,
    IntervalBar,
    Report,
    ReportCell,
    ReportRow,
    ReportTable,
)
from .run import FUN, LENGTHS, RecordColumn, Run, notes

# What is compared besides the win rates.
_MEANS = {
    "turns": LENGTHS["turns"],
    "shuffles": LENGTHS["shuffles"],
    "number_0": RecordColumn(SCORE, 0),
} | FUN


class SideBySide:
    """Runs with a label for each. The arguments are those of `Comparison`."""

    def __init__(self, runs: Sequence[Run], labels: Sequence[str], swept: str = "", shared: str = "") -> None:
        self.runs = runs
        self._labels, self._swept, self._shared = labels, swept, shared
        self._lang = runs[0].lang
        self._seats = max(len(run.seats) for run in runs)

    @property
    def comparisons(self) -> int:
        """How many changes a column has."""
        return len(self.runs) - 1

    def changes(self, variant: int) -> dict[str, Difference]:
        if variant == 0:
            return {}
        after = measures_of(self.runs[variant])
        before = measures_of(self.runs[variant - 1 if self._swept else 0])
        return {name: after[name].minus(before[name]) for name in after if name in before}

    def _title(self) -> str:
        games = say("simulation.games_each", self._lang, games=number(self.runs[0].games, self._lang))
        return " · ".join([games, *self.in_common()])

    def in_common(self) -> list[str]:
        """The bots and the rules that all the variants have, for a title."""
        lang = self._lang
        parts: list[str] = []
        line_ups = {line_up_in_words(run.series.players, lang) for run in self.runs}
        if len(line_ups) == 1:
            parts += line_ups
        elif self._swept and self._swept != "players":
            first, *others = self.runs[0].series.players
            varied = varied_bot(first, self._swept, lang)
            parts.append(" × ".join([varied, *(bot_in_words(bot, lang) for bot in others)]))
        rules = {rules_caption(run.series.rules, lang) for run in self.runs}
        if self._shared:
            parts.append(self._shared)
        elif len(rules) == 1:
            parts += rules
        return parts

    def columns(self, means: Iterable[str] = _MEANS) -> dict[str, str]:
        """The heading of each figure that the table shows."""
        lang = self._lang
        columns = {}
        if self._seats > 1:  # whoever plays alone always wins
            for seat in range(self._seats):
                columns[f"win_rate_{seat}"] = say("simulation.seat_wins", lang, seat=seat_name(seat, lang))
        columns |= {
            name: say(f"simulation.{name}", lang) for name in means if self._seats > 1 or name not in FUN
        }
        if any(run.unfinished for run in self.runs):
            columns["unfinished"] = say("simulation.unfinished_column", lang)
        return columns

    def figure_cells(self, run: Run) -> dict[str, ReportCell]:
        lang = self._lang
        cells = {"unfinished": ReportCell(number(run.unfinished, lang))}
        for name, measure in measures_of(run).items():
            estimate = measure.estimate()
            if estimate.is_rate:
                cells[name] = rate_cell(estimate, lang)
            else:
                cells[name] = ReportCell(plus_minus(estimate, lang, _MEANS[name].decimals))
        return cells

    def _change_cells(self, variant: int) -> dict[str, ReportCell]:
        cells = {}
        for name, change in self.changes(variant).items():
            if change.within_noise(self.comparisons):
                written = say("simulation.noise", self._lang)
            else:
                decimals = 1 if change.is_rate else _MEANS[name].decimals
                written = plus_minus(change, self._lang, decimals, self.comparisons, with_sign=True)
            cells[name] = ReportCell(written)
        return cells

    def report(self) -> Report:
        lang, columns = self._lang, self.columns()

        def in_columns(cells: dict[str, ReportCell]) -> list[ReportCell]:
            return [cells.get(name, ReportCell()) for name in columns]

        rows = []
        for variant, run in enumerate(self.runs):
            rows.append(ReportRow(self._labels[variant], in_columns(self.figure_cells(run))))
            if changes := self._change_cells(variant):
                rows.append(ReportRow(say("simulation.change", lang), in_columns(changes), is_aside=True))
        table = ReportTable([say("simulation.variant", lang), *columns.values()], rows)
        how_to_read = say("simulation.from_previous" if self._swept else "simulation.from_first", lang)
        return Report(self._title(), [table], [], [how_to_read, *notes(self.runs)])

    def plot_data(self) -> ComparisonPlot:
        wins = {}
        for seat in range(self._seats):
            bars = [run.win_bar(seat) if seat in run.seats else None for run in self.runs]
            wins[seat_name(seat, self._lang)] = bars
        turns = [self._turns_bar(run) for run in self.runs]
        return ComparisonPlot(self._title(), self._lang, self._labels, wins, turns)

    def _turns_bar(self, run: Run) -> IntervalBar:
        turns = run.column(TURNS).estimate()
        margin = 0 if isinf(turns.margin()) else turns.margin()
        interval = max(turns.mean - margin, 0), turns.mean + margin
        return IntervalBar(turns.mean, interval, number(turns.mean, self._lang, 1, trim=False))


def measures_of(run: Run) -> dict[str, Measure]:
    """What is compared, by the name of its column."""
    wins = {f"win_rate_{seat}": run.wins(seat) for seat in run.seats}
    means = {name: column for name, column in _MEANS.items() if len(run.seats) > 1 or name not in FUN}
    return wins | {name: run.column(column.place) for name, column in means.items()}
