"""What came of several series that were played side by side."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tiles_widget.support.checks import is_list
from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import say
from tiles_widget.text.numbers import column_percent, percent_range

from . import measures
from .captions import (
    headings,
    verdicts,
)
from .measures import Measure
from .report import (
    ComparisonPlot,
    IntervalBar,
    Report,
    Reported,
    ReportRow,
    ReportTable,
    TournamentPlot,
    require_pandas,
)
from .results import Results
from .run import Run, notes
from .side_by_side import SideBySide, measures_of
from .skill_levels import AtEveryLevel, SkillLevels
from .variants import BOARD_PARTS, as_key

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Comparison(AtEveryLevel):
    """Variants side by side. You get it from `tw.compare` or `tw.sweep`, which fill in the arguments below.

    It shows as a table. `comparison[name]` gives the `Results` of one variant, a `for` loop gives the names,
    and `games` is how many games each variant played.

    Args:
        runs: Each variant's games, by its name.
        labels: What the table calls each variant.
        swept: The option of a sweep. With one, each change is from the variant before, and not the first.
        shared: The rules that the labels leave out, in words for the title.

    Example:
        >>> comparison = tw.compare({"two": {"players": 2}, "three": {"players": 3}}, games=1000, seed=1)
        >>> list(comparison), comparison["two"].win_rates
        (['two', 'three'], (0.547, 0.453))
    """

    def __init__(
        self, runs: Mapping[Hashable, Run], labels: Sequence[str], swept: str = "", shared: str = ""
    ) -> None:
        self.skills = SkillLevels(runs, labels)
        self._by_name = {name: Results(run) for name, run in runs.items()}
        self._swept = swept
        self.side_by_side = SideBySide(list(runs.values()), labels, swept, shared)
        self.games = self.side_by_side.runs[0].games

    def __getitem__(self, name: Any) -> Results:
        if self._swept in BOARD_PARTS:
            with suppress(TypeError):  # what cannot be sorted is no variant either
                name = as_key(name)
        if is_list(name) and not isinstance(name, Hashable):  # such as the tiles of a sweep
            name = tuple(name)
        if name not in list(self):
            raise BadArgument("simulation.no_variant", value=shown(name), choices=", ".join(map(repr, self)))
        return self._by_name[name]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    @property
    def win_rates(self) -> dict[Hashable, tuple[float, ...]]:
        """By variant, each seat's share of the games."""
        return {name: results.win_rates for name, results in self._by_name.items()}

    def to_pandas(self) -> "DataFrame":
        """The figures of the table, for your own analysis.

        Returns:
            A pandas table with a row for each variant. Each figure, such as `turns`, comes with its change
            (`turns_change`) and with whether luck alone could explain that (`turns_within_noise`).

        Example:
            >>> frame = tw.sweep("players", [2, 3], games=1000, seed=1).to_pandas()
            >>> print(frame.win_rate_0[2])
            0.547
        """
        require_pandas()
        from pandas import DataFrame, Index

        rows = []
        for variant, run in enumerate(self.side_by_side.runs):
            row: dict[str, Any] = {"games": run.games, "unfinished": run.unfinished}
            changes = self.side_by_side.changes(variant)
            for name, measure in measures_of(run).items():
                row[name] = measure.estimate().mean
                if name in changes:
                    row[f"{name}_change"] = changes[name].mean
                    row[f"{name}_within_noise"] = changes[name].within_noise(self.side_by_side.comparisons)
            rows.append(row)
        return DataFrame(rows, index=Index(list(self), name="variant", tupleize_cols=False))

    def plot(self) -> "Figure":
        """Draw each variant's win rates and the length of its games.

        Returns:
            A matplotlib figure. Where there is no matplotlib, the table is shown instead.

        Example:
            >>> tw.sweep("players", [2, 3], games=100, seed=1).plot().savefig("players.png")
        """
        figure: Figure = self._figure()
        return figure

    def _interruption(self) -> str:
        return self.side_by_side.runs[0].interruption()

    def _report(self) -> Report:
        return self.skills.added_to(self.side_by_side.report())

    def _plot_data(self) -> ComparisonPlot:
        return self.side_by_side.plot_data()


class Tournament(Reported):
    """Bots ranked by their share of wins. You get it from `tw.tournament`, which fills in the arguments.

    It shows as a table. `games` is how many games each seating played, and `results` has the `Results` of
    each seating, by the names in its seats.

    Args:
        names: What the bots are called.
        runs: The games of each seating, by the names in its seats.
        labels: What the table calls each bot.

    Example:
        >>> ranking = tw.tournament({"luck": tw.bots.Random(), "greed": tw.bots.Greedy()}, 100, seed=1)
        >>> list(ranking.win_rates)
        ['greed', 'luck']
        >>> ranking.results["luck", "greed"].games
        100
    """

    def __init__(
        self, names: Sequence[str], runs: Mapping[tuple[str, ...], Run], labels: Sequence[str]
    ) -> None:
        self._names = names
        self._labels = labels
        self._runs = runs
        self._first = next(iter(runs.values()))
        self._lang = self._first.lang
        self.results = {seating: Results(run) for seating, run in runs.items()}
        self.games = self._first.games

    @cached_property
    def win_rates(self) -> dict[str, float]:
        """Each bot's share of the games that it played, best first."""
        rates = {name: self._wins(name).estimate().mean for name in self._names}
        return {name: rates[name] for name in sorted(rates, key=rates.__getitem__, reverse=True)}

    @cached_property
    def win_intervals(self) -> dict[str, tuple[float, float]]:
        """A 95% confidence interval for each of `win_rates`."""
        seatings_each = len(self._seatings_with(self._names[0]))
        return {name: self._wins(name).estimate().interval(seatings_each) for name in self.win_rates}

    def to_pandas(self) -> "DataFrame":
        """The ranking, for your own analysis.

        Returns:
            A pandas table with a row for each bot, best first: its win rate, the ends of the interval,
            and its rate in the games against each other bot.

        Example:
            >>> list(tw.tournament([tw.bots.Random(), tw.bots.Greedy()], 100, seed=1).to_pandas())
            ['win_rate', 'low', 'high', 'against Greedy()', 'against Random()']
        """
        require_pandas()
        from pandas import DataFrame

        rows = {}
        for name, rate in self.win_rates.items():
            low, high = self.win_intervals[name]
            against = {f"against {other}": self._against(name, other) for other in self.win_rates}
            rows[name] = {"win_rate": rate, "low": low, "high": high, **against}
        return DataFrame.from_dict(rows, orient="index").rename_axis("bot")

    def plot(self) -> "Figure":
        """Draw the ranking.

        Returns:
            A matplotlib figure. Where there is no matplotlib, the table is shown instead.

        Example:
            >>> tw.tournament([tw.bots.Random(), tw.bots.Greedy()], 100, seed=1).plot().savefig("bots.png")
        """
        figure: Figure = self._figure()
        return figure

    def _seatings_with(self, *names: str) -> list[tuple[str, ...]]:
        return [seating for seating in self.results if set(names) <= set(seating)]

    def _wins(self, name: str, *others: str) -> Measure:
        seatings = self._seatings_with(name, *others)
        return measures.wins([(self._runs[seating].records, seating.index(name)) for seating in seatings])

    def _against(self, name: str, other: str) -> float | None:
        return None if name == other else self._wins(name, other).estimate().mean

    def _label(self, name: str) -> str:
        return self._labels[self._names.index(name)]

    def _interruption(self) -> str:
        return self._first.interruption()

    def _title(self) -> str:
        return say("simulation.tournament", self._lang, seatings=len(self.results), each=self._first.title())

    def _report(self) -> Report:
        lang, ranking = self._lang, list(self.win_rates)
        # If every bot is in every game, its rate against any other is just its win rate.
        rivals = ranking if len(ranking) > len(self._first.seats) else []
        heading = headings(lang, "bot", "wins", "interval")
        heading += [say("simulation.against", lang, rank=rank) for rank in range(1, len(rivals) + 1)]
        rows = []
        for rank, name in enumerate(ranking, 1):
            figures = [
                column_percent(self.win_rates[name], lang),
                percent_range(*self.win_intervals[name], lang),
            ]
            for other in rivals:
                rate = self._against(name, other)
                figures.append("" if rate is None else column_percent(rate, lang))
            rows.append(ReportRow.of_figures(f"{rank}. {self._label(name)}", *figures))
        wins = {self._label(name): self._wins(name) for name in ranking}
        runs = list(self._runs.values())
        return Report(self._title(), [ReportTable(heading, rows)], verdicts(wins, lang), notes(runs))

    def _plot_data(self) -> TournamentPlot:
        wins = [
            IntervalBar(rate, self.win_intervals[name], column_percent(rate, self._lang))
            for name, rate in self.win_rates.items()
        ]
        return TournamentPlot(self._title(), self._lang, list(map(self._label, self.win_rates)), wins)
