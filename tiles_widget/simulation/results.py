"""What came of one series of games."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import CodeError, code_name
from tiles_widget.text import number, say

from . import estimates, report
from .estimates import ENOUGH_GAMES, Measure
from .extras import or_its_table, require_pandas
from .loop import MOVES, SCORE, SHUFFLES, TURNS, WINNERS
from .report import Report
from .series import Records, Series, record_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

LENGTHS = {"turns": (TURNS, 1), "moves": (MOVES, 1), "shuffles": (SHUFFLES, 2)}  # place, decimals shown


class Answer:
    """Something that shows itself as a report."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


class Results(Answer):
    """The games of one simulation. Rates and means are over all of them, unfinished ones included."""

    def __init__(self, series: Series, records: Records, asked: int, cut_down: bool) -> None:
        self._series, self._records, self._asked, self._cut_down = series, records, asked, cut_down
        self._seats = range(len(series.players))
        self.games = len(records)
        self.players: tuple[Bot, ...] = series.players
        self.rules: Rules = series.rules
        self.seed = series.seed
        self.engine = "compiled" if series.compiled else "interpreted"

    @cached_property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's share of all the games. A shared win is split equally."""
        return tuple(self._wins(seat).estimate().mean for seat in self._seats)

    @cached_property
    def win_intervals(self) -> tuple[tuple[float, float], ...]:
        """A 95% confidence interval for each of `win_rates`."""
        return tuple(self._wins(seat).estimate().interval() for seat in self._seats)

    @cached_property
    def unfinished(self) -> int:
        """How many games reached the move limit."""
        return estimates.count(self._records, lambda winners: winners == 0)

    @property
    def mean_turns(self) -> float:
        return self._column(TURNS).estimate().mean

    @property
    def mean_moves(self) -> float:
        return self._column(MOVES).estimate().mean

    @property
    def mean_shuffles(self) -> float:
        """Not counting the set-up of a round."""
        return self._column(SHUFFLES).estimate().mean

    @property
    def mean_numbers(self) -> tuple[float, ...]:
        """Each seat's mean final number, or its mean total where there are several rounds."""
        return tuple(self._column(SCORE + seat).estimate().mean for seat in self._seats)

    def game(self, index: int) -> Game:
        """One of the games, counted from 0, played again to its last step. `tw.GameWidget` shows it."""
        index = whole("index", index, 0, self.games - 1)
        game = self._series.game(index)
        if record_of(game) != self._records[index].tolist():
            raise CodeError("simulation.not_repeatable", index=index)
        return game

    def to_pandas(self) -> "DataFrame":
        """One row a game. `winner` is a seat, or -1 where the game is unfinished or the win is shared."""
        require_pandas()
        from pandas import DataFrame

        winners, sole = self._records[:, WINNERS], np.full(16, -1, np.int8)
        sole[[1, 2, 4, 8]] = range(4)
        columns = {"winner": sole[winners], "finished": winners != 0}
        columns |= {name: self._records[:, place] for name, (place, _) in LENGTHS.items()}
        columns |= {f"number_{seat}": self._records[:, SCORE + seat] for seat in self._seats}
        columns |= {f"won_{seat}": winners >> seat & 1 == 1 for seat in self._seats}
        return DataFrame(columns).rename_axis("game")

    @or_its_table
    def plot(self) -> "Figure":
        """Win rates, game length, shuffles and the winning number, as a matplotlib figure."""
        from tiles_widget.drawing.results.plots import results_figure

        return results_figure(self)

    def _wins(self, seat: int) -> Measure:
        return estimates.wins([(self._records, seat)])

    def _column(self, place: int) -> Measure:
        return estimates.column(self._records, place)

    def _title(self) -> str:
        lang, rounds = self._series.lang, self._series.rounds
        games = say(
            "simulation.games" if rounds == 1 else "simulation.long_games",
            lang,
            games=number(self.games, lang),
            rounds=rounds,
        )
        return f"{games} · {rules_name(self.rules, lang)}"

    def _report(self) -> Report:
        lang = self._series.lang
        names = [report.seat_name(seat, lang) for seat in self._seats]
        score = "number" if self._series.rounds == 1 else "total"
        seats = [[say(f"simulation.{word}", lang) for word in ("seat", "wins", "interval", f"mean_{score}")]]
        for seat, bot in enumerate(self.players):
            wins = report.rate(self.win_rates[seat], lang), report.span(self.win_intervals[seat], lang)
            final = report.plus_minus(self._column(SCORE + seat).estimate(), lang, 0)
            seats.append([f"{names[seat]}: {report.bot_name(bot)}", *wins, final])
        lengths = [[say(f"simulation.{word}", lang) for word in ("in_a_game", "mean", "fewest", "most")]]
        for name, (place, decimals) in LENGTHS.items():
            mean = report.plus_minus(self._column(place).estimate(), lang, decimals)
            ends = (number(int(end(self._records[:, place])), lang) for end in (np.min, np.max))
            lengths.append([say(f"simulation.{name}", lang), mean, *ends])
        verdicts = report.verdicts(names, [self._wins(seat) for seat in self._seats], self.win_rates, lang)
        return Report(self._title(), [seats, lengths], verdicts, notes([self]))


def rules_name(rules: Rules, lang: str | None) -> str:
    return repr(rules) if rules.changes else say("simulation.default_rules", lang)


def notes(all_results: Sequence[Results]) -> list[str]:
    """All that a reader must know before trusting the figures of one call."""
    first = all_results[0]
    lang, said = first._series.lang, []

    def note(key: str, games: int = first.games, **fields: object) -> None:
        said.append(say(f"simulation.{key}", lang, games=number(games, lang), **fields))

    if first.games < first._asked:
        note("interrupted", asked=number(first._asked, lang))
    if first.games < ENOUGH_GAMES:
        note("too_few", ENOUGH_GAMES)
    if stuck := [results for results in all_results if results.unfinished]:
        limit = number(min(results._series.max_moves for results in stuck), lang)
        note("unfinished", sum(results.unfinished for results in stuck), limit=limit)
    if shared := sum(estimates.count(r._records, lambda won: won & won - 1 != 0) for r in all_results):
        note("shared", shared)
    if own := sorted({code_name(code) for results in all_results for code in results._series.own_code}):
        note("own_code", names=", ".join(own))
    elif first.engine != "compiled":
        note("no_compiler")
    if first._cut_down:
        note("cut_down", first._asked)
    return said
