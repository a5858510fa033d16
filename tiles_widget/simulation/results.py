"""What came of one series of games."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import CodeError
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import number, say
from tiles_widget.text.numbers import column_percent, percent_range

from . import measures
from .captions import bot_in_words, headings, plus_minus, rules_caption, seat_name, verdicts
from .compiler.writer import Place
from .landing_counts import Landings
from .loop import MOVES, SCORE, SHUFFLES, TURNS, WINNERS
from .measures import ENOUGH_GAMES, Measure
from .report import IntervalBar, Report, Reported, ReportRow, ReportTable, ResultsPlot, require_pandas
from .series import Played, Records, Series, record_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class RecordColumn(NamedTuple):
    place: int  # in a game's record
    decimals: int  # of its mean, in a table


LENGTHS = {
    "turns": RecordColumn(TURNS, 1),
    "moves": RecordColumn(MOVES, 1),
    "shuffles": RecordColumn(SHUFFLES, 2),
}


class Results(Reported):
    """The games of one simulation. You get it from `tw.simulate`, which fills in the arguments below.

    It shows as a table. Rates and means are over all the games, unfinished ones included. `games`, `players`,
    `rules` and `seed` say what was played, and `engine` whether it was "compiled" or "interpreted".

    Args:
        series: The bots, the rules and the seed.
        records: A row of figures for each game played.
        asked: How many games were asked for. An interrupt leaves fewer.
        cut_down: Whether the number of games was lowered because they could not be compiled.
        played: What else was counted in those games.

    Example:
        >>> results = tw.simulate(2, games=1000, seed=1)
        >>> results.games, results.win_rates
        (1000, (0.547, 0.453))
    """

    # For a pickle from before these were noted.
    _played: Played | None = None
    _has_compiler = True

    def __init__(
        self, series: Series, records: Records, asked: int, cut_down: bool, played: Played | None = None
    ) -> None:
        self._played = played
        self._series = series
        self._records = records
        self._asked = asked
        self._cut_down = cut_down
        self._seats = range(len(series.players))
        self.games = len(records)
        self.players: tuple[Bot, ...] = series.players
        self.rules: Rules = series.rules
        self.seed = series.seed
        self._has_compiler = series.has_compiler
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
        return measures.count_unfinished(self._records)

    @property
    def mean_turns(self) -> float:
        """The mean number of turns in a game, counting every player's."""
        return self._column(TURNS).estimate().mean

    @property
    def mean_moves(self) -> float:
        """The mean number of caps lifted in a game. A turn can have several moves."""
        return self._column(MOVES).estimate().mean

    @property
    def mean_shuffles(self) -> float:
        """The mean number of shuffles in a game, not counting the set-up of a round."""
        return self._column(SHUFFLES).estimate().mean

    @property
    def mean_numbers(self) -> tuple[float, ...]:
        """Each seat's mean final number, or its mean total where there are several rounds."""
        return tuple(self._column(SCORE + seat).estimate().mean for seat in self._seats)

    @cached_property
    def landings(self) -> Landings:
        """The share of the moves that ended on each space. It shows as a heat map of the ring."""
        played = self._played
        # After an interrupt, more games may have been counted than were kept.
        if played is None or played.landings.sum() != self._records[:, MOVES].sum():
            played = self._series.play(0, self.games)
            if (others := np.flatnonzero((played.records != self._records).any(axis=1))).size:
                raise CodeError("simulation.not_repeatable", index=int(others[0]))
        counts = played.landings.reshape(MAX_PLAYERS, -1)[: len(self.players), : self.rules.ring.length]
        return Landings(self.rules, counts.tolist(), self.games, self._series.lang, self._asked)

    def game(self, index: int) -> Game:
        """One of the games, played again. `tw.GameWidget(results.game(0))` shows it on a board.

        Args:
            index: Which game, counted from 0.

        Returns:
            The `Game`, at its last step.

        Example:
            >>> tw.simulate(2, games=100, seed=1).game(17).seed
            '1#17'
        """
        index = whole("index", index, 0, self.games - 1)
        game = self._series.game(index)
        if record_of(game) != self._records[index].tolist() or self._series.reads_other_values:
            raise CodeError("simulation.not_repeatable", index=index)
        return game

    def to_pandas(self) -> "DataFrame":
        """The figures of every game, for your own analysis.

        Returns:
            A pandas table with a row for each game. `winner` is a seat counted from 0, or -1 where the game
            is unfinished or the win is shared. Each seat has a `number_` and a `won_` column.

        Example:
            >>> list(tw.simulate(1, games=100, seed=1).to_pandas())
            ['winner', 'finished', 'turns', 'moves', 'shuffles', 'number_0', 'won_0']
        """
        require_pandas()
        from pandas import DataFrame

        records = self._records
        columns = {"winner": measures.sole_winners(records), "finished": records[:, WINNERS] != 0}
        columns |= {name: records[:, length.place] for name, length in LENGTHS.items()}
        columns |= {f"number_{seat}": records[:, SCORE + seat] for seat in self._seats}
        columns |= {f"won_{seat}": measures.has_won(records, seat) for seat in self._seats}
        return DataFrame(columns).rename_axis("game")

    def plot(self) -> "Figure":
        """Draw the win rates, the length of the games, their shuffles and the winning number.

        Returns:
            A matplotlib figure. Where there is no matplotlib, the table is shown instead.

        Example:
            >>> tw.simulate(2, games=100, seed=1).plot().savefig("results.png")
        """
        figure: Figure = self._figure()
        return figure

    def _wins(self, seat: int) -> Measure:
        return measures.wins([(self._records, seat)])

    def _column(self, place: int) -> Measure:
        return measures.column(self._records, place)

    def _title(self) -> str:
        lang, rounds = self._series.lang, self._series.rounds
        key = "simulation.games" if rounds == 1 else "simulation.long_games"
        games = say(key, lang, games=number(self.games, lang), rounds=rounds)
        return f"{games} · {rules_caption(self.rules, lang)}"

    def _interruption(self) -> str:
        if self.games == self._asked:
            return ""
        lang = self._series.lang
        played, asked = number(self.games, lang), number(self._asked, lang)
        return say("simulation.interrupted", lang, games=played, asked=asked)

    def _report(self) -> Report:
        lang = self._series.lang
        wins = {seat_name(seat, lang): self._wins(seat) for seat in self._seats}
        tables = [self._seats_table(), self._lengths_table()]
        return Report(self._title(), tables, verdicts(wins, lang), notes([self]))

    def _seats_table(self) -> ReportTable:
        lang = self._series.lang
        rows = [
            ReportRow.of_figures(
                f"{seat_name(seat, lang)}: {bot_in_words(bot, lang)}",
                column_percent(self.win_rates[seat], lang),
                percent_range(*self.win_intervals[seat], lang),
                plus_minus(self._column(SCORE + seat).estimate(), lang, 0),
            )
            for seat, bot in enumerate(self.players)
        ]
        score = "mean_number" if self._series.rounds == 1 else "mean_total"
        return ReportTable(headings(lang, "seat", "wins", "interval", score), rows)

    def _lengths_table(self) -> ReportTable:
        lang = self._series.lang
        rows = [
            ReportRow.of_figures(
                say(f"simulation.{name}", lang),
                plus_minus(self._column(length.place).estimate(), lang, length.decimals),
                number(int(self._records[:, length.place].min()), lang),
                number(int(self._records[:, length.place].max()), lang),
            )
            for name, length in LENGTHS.items()
        ]
        return ReportTable(headings(lang, "in_a_game", "mean", "fewest", "most"), rows)

    def _win_bar(self, seat: int) -> IntervalBar:
        rate = self.win_rates[seat]
        return IntervalBar(rate, self.win_intervals[seat], column_percent(rate, self._series.lang))

    def _plot_data(self) -> ResultsPlot:
        lang, records = self._series.lang, self._records
        winning_scores = np.zeros(self.games, np.int32)
        for seat in self._seats:
            np.copyto(winning_scores, records[:, SCORE + seat], where=measures.has_won(records, seat))
        return ResultsPlot(
            title=self._title(),
            lang=lang,
            names=[
                f"{seat_name(seat, lang)}\n{bot_in_words(bot, lang)}" for seat, bot in enumerate(self.players)
            ],
            wins=[self._win_bar(seat) for seat in self._seats],
            scores_are_totals=self._series.rounds > 1,
            turns=records[:, TURNS],
            shuffles=records[:, SHUFFLES],
            winning_scores=winning_scores[winning_scores > 0],
        )


def notes(all_results: Sequence[Results]) -> list[str]:
    """All that a reader must know before trusting the figures of one call."""
    first = all_results[0]
    lang = first._series.lang
    stuck = [results for results in all_results if results.unfinished]
    shared_wins = sum(measures.count_shared_wins(results._records) for results in all_results)

    said = []
    if interruption := first._interruption():
        said.append(interruption)
    if first.games < ENOUGH_GAMES:
        said.append(say("simulation.too_few", lang, games=number(ENOUGH_GAMES, lang)))
    if stuck:
        unfinished = number(sum(results.unfinished for results in stuck), lang)
        limit = number(min(results._series.max_moves for results in stuck), lang)
        said.append(say("simulation.unfinished", lang, games=unfinished, limit=limit))
    if shared_wins:
        said.append(say("simulation.shared", lang, games=number(shared_wins, lang)))
    said += _notes_on_the_engine(all_results, lang)
    if first._cut_down:
        said.append(say("simulation.cut_down", lang, games=number(first._asked, lang)))
    return said


def _notes_on_the_engine(all_results: Sequence[Results], lang: str | None) -> list[str]:
    """Why games were slower than they could be. A short run of the user's code needs no excuse."""
    all_series = [results._series for results in all_results]
    if not all(results._has_compiler for results in all_results):
        return [say("simulation.no_compiler_in_browser" if IN_BROWSER else "simulation.no_compiler", lang)]
    obstacles = dict.fromkeys(place for series in all_series for place in series.obstacles)
    given_up = sum((results._played.given_up for results in all_results if results._played), Counter[Place]())
    said = [say("simulation.own_luck", lang)] if any("random" in place.text for place in obstacles) else []
    for place in obstacles:
        said += place.as_an_obstacle(lang)
    for place, games in given_up.items():
        said.append(say("simulation.given_up", lang, games=number(games, lang), **place._asdict()))
    return said
