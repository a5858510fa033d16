"""What came of one series of games."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import CodeError
from tiles_widget.text import number, say
from tiles_widget.text.numbers import column_percent, percent_range

from . import measures
from .captions import bot_in_words, headings, plus_minus, rate_cell, seat_name, verdicts
from .landing_counts import Landings
from .loop import COMEBACK, LEAD_CHANGES, MOVES, SCORE, SHUFFLES, TURNS, WINNERS
from .report import Report, ReportCell, Reported, ReportRow, ReportTable, ResultsPlot, require_pandas
from .run import FUN, LENGTHS, Run, notes
from .series import record_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Results(Reported):
    """The games of one simulation. You get it from `tw.simulate`, which fills in the argument below.

    It shows as a table. Rates and means are over all the games, unfinished ones included. `games`, `players`,
    `rules` and `seed` say what was played, and `engine` whether it was "compiled" or "interpreted".

    Args:
        run: The games that were played.

    Example:
        >>> results = tw.simulate(2, games=1000, seed=1)
        >>> results.games, results.win_rates
        (1000, (0.547, 0.453))
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self.games = run.games
        self.players: tuple[Bot, ...] = run.series.players
        self.rules: Rules = run.series.rules
        self.seed = run.series.seed
        self.engine = "compiled" if run.compiled else "interpreted"

    @cached_property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's share of all the games. A shared win is split equally."""
        return tuple(self._run.wins(seat).estimate().mean for seat in self._run.seats)

    @cached_property
    def win_intervals(self) -> tuple[tuple[float, float], ...]:
        """A 95% confidence interval for each of `win_rates`."""
        return tuple(self._run.wins(seat).estimate().interval() for seat in self._run.seats)

    @property
    def unfinished(self) -> int:
        """How many games reached the move limit."""
        return self._run.unfinished

    @property
    def mean_turns(self) -> float:
        """The mean number of turns in a game, counting every player's."""
        return self._run.column(TURNS).estimate().mean

    @property
    def mean_moves(self) -> float:
        """The mean number of caps lifted in a game. A turn can have several moves."""
        return self._run.column(MOVES).estimate().mean

    @property
    def mean_shuffles(self) -> float:
        """The mean number of shuffles in a game, not counting the set-up of a round."""
        return self._run.column(SHUFFLES).estimate().mean

    @property
    def comebacks(self) -> float:
        """The share of the games that were won by a player who was once two chips behind."""
        return self._run.column(COMEBACK).estimate().mean

    @property
    def mean_lead_changes(self) -> float:
        """How often in a game, on average, a player got more chips than the one who had been in the lead."""
        return self._run.column(LEAD_CHANGES).estimate().mean

    @property
    def mean_numbers(self) -> tuple[float, ...]:
        """Each seat's mean final number, or its mean total where there are several rounds."""
        return tuple(self._run.column(SCORE + seat).estimate().mean for seat in self._run.seats)

    @cached_property
    def landings(self) -> Landings:
        """The share of the moves that ended on each space. It shows as a heat map of the ring."""
        played = self._run.played
        # After an interrupt, more games may have been counted than were kept.
        if played.landings.sum() != self._run.records[:, MOVES].sum():
            played = self._run.series.play(0, self.games)
            if (others := np.flatnonzero((played.records != self._run.records).any(axis=1))).size:
                raise CodeError("simulation.not_repeatable", index=int(others[0]))
        counts = played.landings.reshape(MAX_PLAYERS, -1)[: len(self.players), : self.rules.ring.length]
        return Landings(self.rules, counts.tolist(), self.games, self._run.lang, self._run.asked)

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
        game = self._run.series.game(index)
        if record_of(game) != self._run.records[index].tolist() or self._run.series.reads_other_values:
            raise CodeError("simulation.not_repeatable", index=index)
        return game

    def to_pandas(self) -> "DataFrame":
        """The figures of every game, for your own analysis.

        Returns:
            A pandas table with a row for each game. `winner` is a seat counted from 0, or -1 where the game
            is unfinished or the win is shared. Each seat has a `number_` and a `won_` column. With rivals
            there are `comeback` and `lead_changes` too.

        Example:
            >>> list(tw.simulate(1, games=100, seed=1).to_pandas())
            ['winner', 'finished', 'turns', 'moves', 'shuffles', 'number_0', 'won_0']
        """
        require_pandas()
        from pandas import DataFrame

        records = self._run.records
        columns = {"winner": measures.sole_winners(records), "finished": records[:, WINNERS] != 0}
        columns |= {name: records[:, length.place] for name, length in LENGTHS.items()}
        if len(self.players) > 1:
            columns |= {"comeback": records[:, COMEBACK] != 0, "lead_changes": records[:, LEAD_CHANGES]}
        columns |= {f"number_{seat}": records[:, SCORE + seat] for seat in self._run.seats}
        columns |= {f"won_{seat}": measures.has_won(records, seat) for seat in self._run.seats}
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

    def _interruption(self) -> str:
        return self._run.interruption()

    def _report(self) -> Report:
        lang = self._run.lang
        wins = {seat_name(seat, lang): self._run.wins(seat) for seat in self._run.seats}
        tables = [self._seats_table(), self._lengths_table()]
        return Report(self._run.title(), tables, verdicts(wins, lang), notes([self._run]))

    def _seats_table(self) -> ReportTable:
        lang = self._run.lang
        rows = [
            ReportRow.of_figures(
                f"{seat_name(seat, lang)}: {bot_in_words(bot, lang)}",
                column_percent(self.win_rates[seat], lang),
                percent_range(*self.win_intervals[seat], lang),
                plus_minus(self._run.column(SCORE + seat).estimate(), lang, 0),
            )
            for seat, bot in enumerate(self.players)
        ]
        score = "mean_number" if self._run.series.rounds == 1 else "mean_total"
        return ReportTable(headings(lang, "seat", "wins", "interval", score), rows)

    def _lengths_table(self) -> ReportTable:
        lang, has_rivals = self._run.lang, len(self.players) > 1
        counts = LENGTHS | {"lead_changes": FUN["lead_changes"]} if has_rivals else LENGTHS
        rows = [
            ReportRow.of_figures(
                say(f"simulation.{name}", lang),
                plus_minus(self._run.column(length.place).estimate(), lang, length.decimals),
                number(int(self._run.records[:, length.place].min()), lang),
                number(int(self._run.records[:, length.place].max()), lang),
            )
            for name, length in counts.items()
        ]
        if has_rivals:
            comebacks = rate_cell(self._run.column(COMEBACK).estimate(), lang)
            rows.append(ReportRow(say("simulation.comebacks", lang), [comebacks, ReportCell(), ReportCell()]))
        return ReportTable(headings(lang, "in_a_game", "mean", "fewest", "most"), rows)

    def _plot_data(self) -> ResultsPlot:
        lang, records = self._run.lang, self._run.records
        winning_scores = np.zeros(self.games, np.int32)
        for seat in self._run.seats:
            np.copyto(winning_scores, records[:, SCORE + seat], where=measures.has_won(records, seat))
        return ResultsPlot(
            title=self._run.title(),
            lang=lang,
            names=[
                f"{seat_name(seat, lang)}\n{bot_in_words(bot, lang)}" for seat, bot in enumerate(self.players)
            ],
            wins=[self._run.win_bar(seat) for seat in self._run.seats],
            scores_are_totals=self._run.series.rounds > 1,
            turns=records[:, TURNS],
            shuffles=records[:, SHUFFLES],
            winning_scores=winning_scores[winning_scores > 0],
        )
