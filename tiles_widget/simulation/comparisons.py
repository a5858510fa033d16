"""What came of several series that were played side by side."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tiles_widget.support.errors import BadArgument, code_name, shown
from tiles_widget.text import number, say

from . import estimates, report
from .estimates import Measure
from .extras import or_its_table, require_pandas
from .loop import SCORE, SHUFFLES, TURNS
from .report import ASIDE, Report
from .results import Answer, Results, notes, rules_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Comparison(Answer):
    """Variants side by side. `comparison[name]` gives the `Results` of one, and iterating gives the names."""

    def __init__(self, results: Mapping[Hashable, Results], labels: Sequence[str], swept: str = "") -> None:
        self._by_name, self._rows, self._labels = dict(results), list(results.values()), labels
        self._swept, self._lang = swept, self._rows[0]._series.lang
        self._seats = max(len(row.players) for row in self._rows)
        self.games = self._rows[0].games

    def __getitem__(self, name: Any) -> Results:
        if (name := tuple(name) if isinstance(name, list) else name) not in list(self):
            raise BadArgument("simulation.no_variant", value=shown(name), choices=", ".join(map(repr, self)))
        return self._by_name[name]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def win_rates(self) -> dict[Hashable, tuple[float, ...]]:
        return {name: results.win_rates for name, results in self._by_name.items()}

    def to_pandas(self) -> "DataFrame":
        """One row a variant: each figure of the table, its change, and whether that is within the noise."""
        require_pandas()
        from pandas import DataFrame, Index

        rows: list[dict[str, Any]] = []
        for row, results in enumerate(self._rows):
            rows.append({"games": results.games, "unfinished": results.unfinished})
            changes = self._changes(row)
            for name, measure in _measures(results).items():
                rows[-1][name] = measure.estimate().mean
                if change := changes.get(name):
                    rows[-1][f"{name}_change"] = change.mean
                    rows[-1][f"{name}_within_noise"] = change.within_noise(len(self) - 1)
        return DataFrame(rows, index=Index(list(self), name="variant", tupleize_cols=False))

    @or_its_table
    def plot(self) -> "Figure":
        """Win rates and game length for each variant, as a matplotlib figure."""
        from tiles_widget.drawing.results.plots import comparison_figure

        return comparison_figure(self)

    def _changes(self, row: int) -> dict[str, estimates.Estimate]:
        now, before = _measures(self._rows[row]), _measures(self._rows[row - 1 if self._swept else 0])
        return {name: (now[name] - before[name]).estimate() for name in now if row and name in before}

    def _title(self) -> str:
        parts = [say("simulation.games_each", self._lang, games=number(self.games, self._lang))]
        if len(line_ups := {report.line_up(row.players) for row in self._rows}) == 1:
            parts += line_ups
        elif self._swept not in ("", "players"):
            first, *others = self._rows[0].players
            parts.append(" × ".join([f"{code_name(first)}({self._swept}=…)", *map(report.bot_name, others)]))
        if len(rules := {rules_name(row.rules, self._lang) for row in self._rows}) == 1:
            parts += rules
        return " · ".join(parts)

    def _report(self) -> Report:
        lang, pairs = self._lang, len(self) - 1
        seats = {f"win_rate_{seat}": seat for seat in range(self._seats)}
        decimals = dict.fromkeys(seats, 1) | {"turns": 1, "shuffles": 2, "number_0": 0}
        heading = [
            say("simulation.seat_wins", lang, seat=report.seat_name(seat, lang)) for seat in seats.values()
        ]
        table = [
            [
                say("simulation.variant", lang),
                *heading,
                *(say(f"simulation.{w}", lang) for w in list(decimals)[-3:]),
            ]
        ]
        for row, results in enumerate(self._rows):
            values, changes = {}, {}
            for name, measure in _measures(results).items():
                value = measure.estimate()
                rate = (
                    f"{report.rate(value.mean, lang)} ({report.span(value.interval(), lang)})"
                    if name in seats
                    else ""
                )
                values[name] = rate or report.plus_minus(value, lang, decimals[name])
            for name, change in self._changes(row).items():
                written = "+" * (change.mean > 0) + report.plus_minus(change, lang, decimals[name], pairs)
                changes[name] = say("simulation.noise", lang) if change.within_noise(pairs) else written
            table.append([self._labels[row], *(values.get(name, "") for name in decimals)])
            if row:
                table.append(
                    [ASIDE + say("simulation.change", lang), *(changes.get(name, "") for name in decimals)]
                )
        if any(results.unfinished for results in self._rows):
            counts = iter(number(results.unfinished, lang) for results in self._rows)
            table[0].append(say("simulation.unfinished_column", lang))
            for at, cells in enumerate(table[1:]):
                cells.append(next(counts) if at == 0 or at % 2 else "")
        if self._seats == 1:  # whoever plays alone always wins
            table = [[label, *figures] for label, _, *figures in table]
        against = say("simulation.from_previous" if self._swept else "simulation.from_first", lang)
        return Report(self._title(), [table], [], [against, *notes(self._rows)])


def _measures(results: Results) -> dict[str, Measure]:
    wins = {f"win_rate_{seat}": results._wins(seat) for seat in results._seats}
    places = {"turns": TURNS, "shuffles": SHUFFLES, "number_0": SCORE}
    return wins | {name: results._column(place) for name, place in places.items()}


class Tournament(Answer):
    """Bots ranked by their share of wins. `results` has the `Results` of each seating, by its names."""

    def __init__(self, names: Sequence[str], results: Mapping[tuple[str, ...], Results]) -> None:
        self._names, self.results = names, dict(results)
        self._first = next(iter(results.values()))
        self._lang = self._first._series.lang
        self.games = self._first.games

    @cached_property
    def win_rates(self) -> dict[str, float]:
        """Each bot's share of the games that it played, best first."""
        rates = {name: self._wins(name).estimate().mean for name in self._names}
        return dict(sorted(rates.items(), key=lambda entry: -entry[1]))

    @cached_property
    def win_intervals(self) -> dict[str, tuple[float, float]]:
        """A 95% confidence interval for each of `win_rates`."""
        seatings = sum(self._names[0] in seating for seating in self.results)
        return {name: self._wins(name).estimate().interval(seatings) for name in self.win_rates}

    def to_pandas(self) -> "DataFrame":
        """One row a bot, best first: its win rate, the interval, and its rate against each other bot."""
        require_pandas()
        from pandas import DataFrame

        rows = {
            name: {"win_rate": rate, "low": self.win_intervals[name][0], "high": self.win_intervals[name][1]}
            | {f"against {other}": self._against(name, other) for other in self.win_rates}
            for name, rate in self.win_rates.items()
        }
        return DataFrame.from_dict(rows, orient="index").rename_axis("bot")

    @or_its_table
    def plot(self) -> "Figure":
        """The ranking, as a matplotlib figure."""
        from tiles_widget.drawing.results.plots import tournament_figure

        return tournament_figure(self)

    def _wins(self, name: str, *others: str) -> Measure:
        met = (seating for seating in self.results if {name, *others} <= set(seating))
        return estimates.wins([(self.results[seating]._records, seating.index(name)) for seating in met])

    def _against(self, name: str, other: str) -> float | None:
        return None if name == other else self._wins(name, other).estimate().mean

    def _title(self) -> str:
        return say("simulation.tournament", self._lang, seatings=len(self.results), each=self._first._title())

    def _report(self) -> Report:
        lang, ranking = self._lang, list(self.win_rates)
        rivals = ranking if len(ranking) > len(self._first.players) else []
        heading = [say(f"simulation.{word}", lang) for word in ("bot", "wins", "interval")]
        table = [heading + [say("simulation.against", lang, rank=rank + 1) for rank in range(len(rivals))]]
        for rank, name in enumerate(ranking):
            wins = report.rate(self.win_rates[name], lang), report.span(self.win_intervals[name], lang)
            duels = (self._against(name, other) for other in rivals)
            table.append(
                [f"{rank + 1}. {name}", *wins, *("" if d is None else report.rate(d, lang) for d in duels)]
            )
        verdicts = report.verdicts(
            ranking, list(map(self._wins, ranking)), list(self.win_rates.values()), lang
        )
        return Report(self._title(), [table], verdicts, notes(list(self.results.values())))
