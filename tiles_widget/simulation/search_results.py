"""What a search found."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from math import floor, log10
from typing import TYPE_CHECKING, Any

from tiles_widget.engine.rules import Rules
from tiles_widget.text import number, say
from tiles_widget.text.numbers import MINUS, percent

from .compiler import check_up_to_date
from .elimination import Candidate, Elimination
from .goals import MOST_UNFINISHED
from .labels import Contrast, as_given
from .loop import TURNS
from .report import ComparisonPlot, Report, ReportCell, ReportRow, ReportTable, require_pandas
from .results import Results
from .run import FUN, Run, notes
from .side_by_side import SideBySide
from .skill_levels import AtEveryLevel, SkillLevels

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_MOST_CAUSES, _MOST_NAMES = 8, 3  # shown under the table; `unplayable` has them all
_MOST_PLACES = 6


class Search(AtEveryLevel):
    """The best of many candidates. You get it from `tw.search`, which fills in the arguments below.

    It shows as a table. `best` is the first candidate in it, just as you gave it; `best_name` is its name.
    `results` has the fresh `Results` of each winner by name, best first, and `games` is how many games each
    played. A candidate's name is its key in your dict, or else its place in your list, counted from 0.

    Args:
        elimination: The candidates, and how far each one got.
        winners: The fresh games of the best.
        named: Whether the candidates came with names.

    Example:
        >>> found = tw.search({"two": {"players": 2}, "four": {"players": 4}}, 2, "short", 100, seed=1)
        >>> found.best_name, found.best, found.results["two"].games
        ('two', {'players': 2}, 100)
    """

    def __init__(self, elimination: Elimination, winners: Mapping[Candidate, Run], named: bool) -> None:
        self._lang = lang = elimination.lang
        self._named = named
        self._stopped = elimination.stopped
        self._games_in_heats = elimination.games_in_heats
        self._ranked = elimination.ranking()
        self._unplayable = [each for each in elimination.candidates if each.cause]
        self._untried = [each for each in elimination.candidates if not (each.cause or each.heats)]
        self._runs = {winner.name: run for winner, run in winners.items()}
        self.results = {name: Results(run) for name, run in self._runs.items()}
        self.best: Any = self._ranked[0].given
        self.best_name = self._ranked[0].name
        self.games = self.results[self.best_name].games
        self.seed = elimination.seed

        # The goal is not kept, since a lambda could not be pickled.
        goal = elimination.goal
        self._goal = goal.in_words(lang)
        self._means = ["turns", *(FUN if goal.kind in FUN else ())]
        self._was_screened, self._seeks_fairness = elimination.screens, goal.kind == "fair"
        self._scores: dict[Hashable, tuple[float, float | None]] = {}
        if goal.function:
            self._scores = {name: (goal.score(each), goal.margin(each)) for name, each in self._runs.items()}
        self._poor_finishers = sum(each.merit.finishing < 0 for each in self._ranked)

        contrast = Contrast([each.variant for each in self._ranked], lang)
        labels = (
            [str(name) for name in self.results] if named else contrast.labels(w.variant for w in winners)
        )
        self._labels = [f"{rank}. {label}" for rank, label in enumerate(labels, 1)]
        self.skills = SkillLevels(self._runs, self._labels)
        self._side_by_side = SideBySide(
            list(winners.values()), self._labels, shared="" if named else contrast.shared_rules()
        )

    @property
    def best_rules(self) -> Rules:
        """The winner's whole `Rules`, ready to play. If their house rule was rewritten, an error says so."""
        rules = self.results[self.best_name].rules
        check_up_to_date(rules.house_rule)
        return rules

    @cached_property
    def unplayable(self) -> dict[Hashable, str]:
        """By name, why each candidate that was left out could not be played."""
        return {each.name: each.cause.text(self._lang) for each in self._unplayable if each.cause}

    def to_pandas(self) -> "DataFrame":
        """Every candidate, for your own analysis.

        Returns:
            A pandas table with a row for each candidate, best first. It has its `rank`, how many `heats` it
            played, and the `cause` if it could not be played. Only the winners have figures, which are from
            their fresh games: win rates with the ends of their intervals, `turns` and your own `score` with
            their margins, `comebacks`, `lead_changes` and `unfinished`.

        Example:
            >>> found = tw.search([{"length": 8}, {"length": 9}, {"length": 40}], 2, "short", 100, seed=1)
            >>> found.to_pandas().heats.to_dict()
            {0: 1, 2: 1, 1: 0}
        """
        require_pandas()
        from pandas import DataFrame, Index

        everyone = [*self._ranked, *self._untried, *self._unplayable]
        rows = [
            {
                "candidate": each.given,
                "rank": rank if rank <= len(self._ranked) else None,
                "heats": each.heats,
                **self._figures(each.name),
                "cause": self.unplayable.get(each.name),
            }
            for rank, each in enumerate(everyone, 1)
        ]
        index = Index([each.name for each in everyone], name="name", tupleize_cols=False)
        return DataFrame(rows, index=index).astype({"rank": "Int64"})

    def plot(self) -> "Figure":
        """Draw the winners' win rates and the length of their games.

        Returns:
            A matplotlib figure. Where there is no matplotlib, the table is shown instead.

        Example:
            >>> tw.search([tw.Board(12), tw.Board(16)], games=100, seed=1).plot().savefig("boards.png")
        """
        figure: Figure = self._figure()
        return figure

    def _figures(self, name: Hashable) -> dict[str, Any]:
        if name not in self.results:
            return {}
        results = self.results[name]
        figures: dict[str, Any] = {"games": results.games, "unfinished": results.unfinished}
        for seat, (low, high) in enumerate(results.win_intervals):
            figures |= {f"win_rate_{seat}": results.win_rates[seat], f"low_{seat}": low, f"high_{seat}": high}
        turns = self._runs[name].column(TURNS).estimate()
        figures |= {"turns": turns.mean, "turns_margin": turns.margin()}
        if len(results.players) > 1:
            figures |= {"comebacks": results.comebacks, "lead_changes": results.mean_lead_changes}
        if self._scores:
            figures["score"], figures["score_margin"] = self._scores[name]
        return figures

    def _title(self) -> str:
        count = len(self._ranked) + len(self._untried) + len(self._unplayable)
        sought = say("search.title", self._lang, count=number(count, self._lang), goal=self._goal)
        games = say("search.games_each", self._lang, games=number(self.games, self._lang))
        return " · ".join([sought, games, *self._side_by_side.in_common()])

    def _interruption(self) -> str:
        said = []
        if self._stopped:
            said.append(self._stopped.text(self._lang))
        if self._untried:
            said.append(say("search.untried", self._lang, count=number(len(self._untried), self._lang)))
        return " ".join(filter(None, [*said, self._side_by_side.runs[0].interruption()]))

    def _report(self) -> Report:
        lang = self._lang
        verdicts = [say("search.fresh", lang)]
        if self._stopped:
            verdicts.insert(0, self._interruption())
        said = [say("search.how", lang, games=number(self._games_in_heats, lang))]
        if self._was_screened:
            said.append(say("search.screened", lang))
        if self._poor_finishers:
            count = number(self._poor_finishers, lang)
            said.append(say("search.poor_finishers", lang, count=count, share=percent(MOST_UNFINISHED, lang)))
        said += [note for note in notes(self._side_by_side.runs) if note not in verdicts[0]]
        report = Report(self._title(), [self._table()], verdicts, [*said, *self._causes()])
        return self.skills.added_to(report, seeks_fairness=self._seeks_fairness)

    def _table(self) -> ReportTable:
        columns = self._side_by_side.columns(self._means)
        heading = [say("search.candidate", self._lang), *columns.values()]
        if self._scores:
            heading.append(say("search.score", self._lang))
        rows = []
        for label, (name, run) in zip(self._labels, self._runs.items(), strict=True):
            figures = self._side_by_side.figure_cells(run)
            cells = [figures.get(column, ReportCell()) for column in columns]
            if self._scores:
                cells.append(ReportCell(self._written_score(*self._scores[name])))
            rows.append(ReportRow(label, cells))
        return ReportTable(heading, rows)

    def _written_score(self, score: float, margin: float | None) -> str:
        if not margin:
            return number(score, self._lang, _MOST_PLACES, minus=MINUS)
        places = min(max(1 - floor(log10(margin)), 0), _MOST_PLACES)  # two digits of the margin
        return " ± ".join(
            number(each, self._lang, places, trim=False, minus=MINUS) for each in (score, margin)
        )

    def _causes(self) -> list[str]:
        """The unplayable candidates, with one line for all that have the same cause."""
        if not self._unplayable:
            return []
        by_cause: dict[str, list[Candidate]] = {}
        for each in self._unplayable:
            by_cause.setdefault(self.unplayable[each.name], []).append(each)
        lines = [say("search.unplayable", self._lang, count=number(len(self._unplayable), self._lang))]
        for cause, group in list(by_cause.items())[:_MOST_CAUSES]:
            lines.append(f"• {self._names_of(group)}: {cause}")
        if rest := sum(map(len, list(by_cause.values())[_MOST_CAUSES:])):
            lines.append("• " + say("search.other_causes", self._lang, count=number(rest, self._lang)))
        return lines

    def _names_of(self, group: list[Candidate]) -> str:
        first = group[:_MOST_NAMES]
        names = " | ".join(
            str(each.name) if self._named else as_given(each.given, self._lang) for each in first
        )
        if more := len(group) - len(first):
            return say("search.and_more", self._lang, names=names, count=number(more, self._lang))
        return names

    def _plot_data(self) -> ComparisonPlot:
        return replace(self._side_by_side.plot_data(), title=self._title())
