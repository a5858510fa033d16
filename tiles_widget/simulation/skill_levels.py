"""The same rules between beginners, between good players and between experts, and under best play."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from tiles_widget.bots import Random
from tiles_widget.bots.levels import SKILLS, behind
from tiles_widget.solver.jobs import job_for
from tiles_widget.solver.limits import Unsolvable
from tiles_widget.support.display import shown_meanwhile
from tiles_widget.support.errors import BadArgument, TilesError
from tiles_widget.support.margins import Figure
from tiles_widget.text import Phrase, number, say
from tiles_widget.text.numbers import column_percent

from .captions import blind_spots_in_words, plus_minus, rate_cell
from .fairness import fair_for_whom, who_played
from .loop import COMEBACK, MOVES, TURNS
from .measures import ENOUGH_GAMES
from .report import Report, ReportCell, Reported, ReportRow, ReportTable
from .results import Results
from .run import Run
from .variants import EXPERTS_SHARE, Play, Variant

_MOST_GAMES, _FEWEST_OF_EXPERTS = 1_000_000, 50
_MOVES_FOR_A_GAME = 150  # of experts, over all variants: many or long ones get fewer games


class SkillLevels:
    """The levels' games of some variants, whose `runs` by name are those of the bots that were asked for."""

    def __init__(self, runs: Mapping[Hashable, Run], labels: Sequence[str]) -> None:
        self._as_asked, self._row_labels = runs, labels
        self._lang = next(iter(runs.values())).lang
        self._by_level: dict[str, list[Run]] = {}
        self._exact: list[tuple[float, ...] | None] = []
        self._left_out: list[Phrase] = []

    def results(self) -> dict[str, dict[Hashable, Results]]:
        return {
            level: dict(zip(self._as_asked, map(Results, runs), strict=True))
            for level, runs in self._by_level.items()
        }

    def solve(self) -> None:
        exact: list[tuple[float, ...] | None] = []
        causes: dict[str, Phrase] = {}
        for label, run in zip(self._row_labels, self._as_asked.values(), strict=True):
            try:
                if run.series.rounds > 1:
                    raise Unsolvable("levels.one_round")
                exact.append(job_for(run.series.rules, len(run.seats)).finish(self._lang).opening_worth())
            except Unsolvable as error:
                exact.append(None)
                causes.setdefault(str(error), Phrase("levels.unsolved", variant=label, cause=error))
        if not any(exact):
            raise BadArgument("levels.none_solved", cause=next(iter(causes.values())))
        self._left_out += [] if self._exact else causes.values()
        self._exact = exact

    def play(self, play: Play, so_far: Reported) -> None:
        """The quick ones go first, and `so_far` is shown while the experts play."""
        runs = list(self._as_asked.values())
        try:
            for level, bot in SKILLS.items():
                if all(behind(each) == bot for run in runs for each in run.series.players):
                    self._by_level[level] = runs
                    continue
                variants = [
                    Variant([bot] * len(run.seats), run.series.rules, run.series.rounds) for run in runs
                ]
                if level != "experts":
                    played = play(variants, min(runs[0].games, _MOST_GAMES), runs[0].series.seed)
                elif all(run.series.translated().compiled for run in self._by_level["good"]):
                    with shown_meanwhile(so_far):
                        played = play(variants, self._games_of_experts(), runs[0].series.seed)
                else:
                    self._left_out.append(Phrase("levels.no_experts"))
                    return
                self._by_level[level] = played
                if played[0].interruption():
                    raise KeyboardInterrupt
        except KeyboardInterrupt:
            self._left_out.append(Phrase("levels.interrupted"))
        except TilesError as error:  # such as a house rule that fails only where better players get to
            self._left_out.append(Phrase("levels.failed", level=Phrase(f"levels.{level}"), cause=error))

    def _games_of_experts(self) -> int:
        asked = self._by_level["good"][0].games
        games = max(asked // EXPERTS_SHARE, _FEWEST_OF_EXPERTS)
        by_variant = zip(*self._by_level.values(), strict=True)
        moves = sum(min(run.column(MOVES).estimate().mean for run in runs) for runs in by_variant)
        return min(asked, games, max(int(games * _MOVES_FOR_A_GAME / moves), ENOUGH_GAMES))

    def added_to(self, report: Report, *, seeks_fairness: bool = False) -> Report:
        """The levels come after the bots that were asked for, but before random ones, which tell little."""
        lang, runs = self._lang, [run for runs in self._by_level.values() for run in runs]
        if not (runs or self._exact or self._left_out):
            return report
        said = blind_spots_in_words([run.series for run in runs], lang)
        said += [who_played({level: runs[0].games for level, runs in self._by_level.items()}, lang)] * bool(
            runs
        )
        for level, runs in self._by_level.items():
            if unfinished := sum(run.unfinished for run in runs):
                name = Phrase(f"levels.{level}")
                said.append(say("levels.unfinished", lang, level=name, games=number(unfinished, lang)))
        said += [each.text(lang) for each in self._left_out]
        tables = [self._fairness(), self._lengths(), self._comebacks()]
        tables = [table for table in tables if table.rows and table.heading[1:]]
        verdicts = [*(self._fairest() if seeks_fairness else ()), *self._verdicts()]
        levels = Report(say("levels.title", lang), tables, verdicts, said)
        if all(type(bot) is Random for run in self._as_asked.values() for bot in run.series.players):
            return replace(levels, notes=[*said, say("levels.at_random", lang)], then=report)
        return replace(report, then=levels)

    def _fairness(self) -> ReportTable:
        lang = self._lang
        exact = {
            row: column_percent(each[0], lang) for row, each in enumerate(self._exact) if each and each[1:]
        }
        return self._table_of(
            "first_wins", lambda run: rate_cell(run.wins(0).estimate(), lang), exact, fewest_seats=2
        )

    def _lengths(self) -> ReportTable:
        def cell(run: Run) -> ReportCell:
            return ReportCell(plus_minus(run.column(TURNS).estimate(), self._lang, 1))

        alone = {row: each[0] for row, each in enumerate(self._exact) if each and len(each) == 1}
        exact = {row: number(turns, self._lang, 2, trim=False) for row, turns in alone.items()}
        return self._table_of("turns", cell, exact, fewest_seats=1)

    def _comebacks(self) -> ReportTable:
        def cell(run: Run) -> ReportCell:
            return rate_cell(run.column(COMEBACK).estimate(), self._lang)

        return self._table_of("comebacks", cell, {}, fewest_seats=2)

    def _table_of(
        self, figure: str, cell: Callable[[Run], ReportCell], exact: Mapping[int, str], fewest_seats: int
    ) -> ReportTable:
        columns: list[Any] = [figure, *self._by_level, *["exact"] * bool(exact)]
        rows = []
        for row, run in enumerate(self._as_asked.values()):
            cells = [cell(runs[row]) for runs in self._by_level.values()]
            if len(run.seats) >= fewest_seats:
                rows.append(
                    ReportRow(self._row_labels[row], cells + [ReportCell(exact.get(row, "–"))] * bool(exact))
                )
        return ReportTable([say(f"levels.{name}", self._lang) for name in columns], rows)

    def _shares(self) -> dict[str, tuple[dict[str, Figure], int]]:
        """By the label of each variant with rivals: the first player's share at each level, and the seats."""
        by_label = {}
        for row, (label, run) in enumerate(zip(self._row_labels, self._as_asked.values(), strict=True)):
            wins = {level: runs[row].wins(0).estimate() for level, runs in self._by_level.items()}
            shares = {level: Figure(each.mean, each.margin(len(SKILLS))) for level, each in wins.items()}
            if self._exact and (exact := self._exact[row]):
                shares["exact"] = Figure(exact[0], 0)
            if shares and len(run.seats) > 1:
                by_label[label] = shares, len(run.seats)
        return by_label

    def _verdicts(self) -> list[str]:
        said = {label: fair_for_whom(*each, self._lang) for label, each in self._shares().items()}
        return [f"{label} – {words}" for label, words in said.items() if words]

    def _fairest(self) -> list[str]:
        """The variant whose worst level is nearest to even, as far as the margins show."""
        worst = {
            label: max(abs(share.value - 1 / seats) - share.margin for share in shares.values())
            for label, (shares, seats) in self._shares().items()
        }
        return (
            [say("levels.fairest", self._lang, variant=min(worst, key=worst.__getitem__))]
            if len(worst) > 1
            else []
        )


class AtEveryLevel(Reported):
    """A report on variants, which also has their figures at each level of skill."""

    skills: SkillLevels

    @property
    def levels(self) -> dict[str, dict[Hashable, Results]]:
        """For "beginners", "good" players and "experts", as far as they played: each variant's `Results`."""
        return self.skills.results()

    def solve(self) -> Self:
        """Add the exact figure under best play, for each variant that `tw.solve` can solve.

        Returns:
            The same results, with one more column. Each variant takes some seconds.

        Example:
            >>> rings = [tw.Board(8), tw.Board(12)]
            >>> "Best play" in repr(tw.compare(rings, 1, 100, levels=False).solve())
            True
        """
        self.skills.solve()
        return self
