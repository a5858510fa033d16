"""What results show of themselves, as plain data. drawing/results/ turns it into HTML and into plots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import Any

from tiles_widget.support.display import Result
from tiles_widget.support.errors import TilesError
from tiles_widget.support.notebook import installed
from tiles_widget.text import say

_TEXT_WIDTH = 100


@dataclass(frozen=True)
class ReportCell:
    """A figure as it is written, and its interval if that shares the cell."""

    figure: str = ""
    interval: str = ""

    def text(self) -> str:
        return f"{self.figure} ({self.interval})" if self.interval else self.figure


@dataclass(frozen=True)
class ReportRow:
    label: str
    cells: Sequence[ReportCell]
    is_aside: bool = False  # it comments on the row above

    @classmethod
    def of_figures(cls, label: str, *figures: str) -> "ReportRow":
        return cls(label, [ReportCell(figure) for figure in figures])

    @property
    def indented_label(self) -> str:
        return f"  {self.label}" if self.is_aside else self.label


@dataclass(frozen=True)
class ReportTable:
    heading: Sequence[str]  # the first is that of the labels
    rows: Sequence[ReportRow]

    def text(self) -> str:
        lines = [list(self.heading)]
        lines += [[row.indented_label, *(cell.text() for cell in row.cells)] for row in self.rows]
        label_width, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        aligned = []
        for label, *figures in lines:
            padded = [figure.rjust(width) for figure, width in zip(figures, widths, strict=True)]
            aligned.append("  ".join([label.ljust(label_width), *padded]).rstrip())
        return "\n".join(aligned)


@dataclass(frozen=True)
class Report:
    title: str
    tables: Sequence[ReportTable]
    verdicts: Sequence[str]
    notes: Sequence[str]
    then: "Report | None" = None  # another that follows it

    @property
    def parts(self) -> list["Report"]:
        return [self, *(self.then.parts if self.then else ())]

    def text(self) -> str:
        paragraphs = [self.title, *(table.text() for table in self.tables)]
        if sentences := [*self.verdicts, *self.notes]:
            paragraphs.append("\n".join(fill(sentence, _TEXT_WIDTH) for sentence in sentences))
        return "\n\n".join([*paragraphs, self.then.text()] if self.then else paragraphs)


@dataclass(frozen=True)
class IntervalBar:
    value: float
    interval: tuple[float, float]
    label: str


@dataclass(frozen=True)
class ResultsPlot:
    """The last three are NumPy arrays by game. Unfinished games have no winning score."""

    title: str
    lang: str | None
    names: Sequence[str]  # by seat
    wins: Sequence[IntervalBar]
    scores_are_totals: bool
    turns: Any
    shuffles: Any
    winning_scores: Any


@dataclass(frozen=True)
class ComparisonPlot:
    title: str
    lang: str | None
    names: Sequence[str]  # by variant
    wins: Mapping[str, Sequence[IntervalBar | None]]  # by a seat's name; None where a variant lacks that seat
    turns: Sequence[IntervalBar]


@dataclass(frozen=True)
class TournamentPlot:
    title: str
    lang: str | None
    names: Sequence[str]  # by bot, best first
    wins: Sequence[IntervalBar]


PlotData = ResultsPlot | ComparisonPlot | TournamentPlot


class Reported(Result):
    """Something that shows itself as a report, and can be plotted."""

    def _report(self) -> Report:
        raise NotImplementedError

    def _plot_data(self) -> PlotData:
        raise NotImplementedError

    def _interruption(self) -> str:
        """A sentence if the run was cut short. A plot may be all that a reader sees, so it has it too."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        from tiles_widget.drawing.results.reports import report_html

        return report_html(self._report())

    def _figure(self) -> Any:
        """Draw the plot. With no matplotlib, as on the students' site, the report stands in for it."""
        if not installed("matplotlib"):
            print(say("simulation.no_matplotlib"))
            return self
        from tiles_widget.drawing.results.plots import figure_of

        return figure_of(self._plot_data(), self._interruption())


def require_pandas() -> None:
    if not installed("pandas"):
        raise TilesError("simulation.no_pandas")
