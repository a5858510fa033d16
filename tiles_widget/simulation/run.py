"""The games that were played of one series. `Results`, comparisons and searches are all views of these."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import number, say
from tiles_widget.text.numbers import column_percent

from . import measures
from .captions import blind_spots_in_words, rules_caption
from .compiler import Place
from .loop import COMEBACK, LEAD_CHANGES, MOVES, SHUFFLES, TURNS
from .measures import ENOUGH_GAMES, Measure
from .report import IntervalBar
from .series import Played, Records, Series


class RecordColumn(NamedTuple):
    place: int  # in a game's record
    decimals: int  # of its mean, in a table


LENGTHS = {
    "turns": RecordColumn(TURNS, 1),
    "moves": RecordColumn(MOVES, 1),
    "shuffles": RecordColumn(SHUFFLES, 2),
}
# Only rivals have these.
FUN = {"comebacks": RecordColumn(COMEBACK, 1), "lead_changes": RecordColumn(LEAD_CHANGES, 2)}


@dataclass(frozen=True, eq=False)
class Run:
    """What was played, and what came of it. The engine is noted here, since another process may lack it."""

    series: Series
    played: Played
    asked: int  # how many games; an interrupt leaves fewer
    cut_down: bool  # whether that number was lowered because they could not be compiled
    compiled: bool
    has_compiler: bool

    @property
    def records(self) -> Records:
        return self.played.records

    @property
    def games(self) -> int:
        return len(self.records)

    @property
    def seats(self) -> range:
        return range(len(self.series.players))

    @property
    def lang(self) -> str | None:
        return self.series.lang

    @cached_property
    def unfinished(self) -> int:
        return measures.count_unfinished(self.records)

    def with_records(self, records: Records) -> "Run":
        """The same run with only some of its games."""
        return replace(self, played=self.played._replace(records=records))

    def wins(self, seat: int) -> Measure:
        return measures.wins([(self.records, seat)])

    def column(self, place: int) -> Measure:
        return measures.column(self.records, place)

    def win_bar(self, seat: int) -> IntervalBar:
        wins = self.wins(seat).estimate()
        return IntervalBar(wins.mean, wins.interval(), column_percent(wins.mean, self.lang))

    def title(self) -> str:
        lang, rounds = self.lang, self.series.rounds
        key = "simulation.games" if rounds == 1 else "simulation.long_games"
        games = say(key, lang, games=number(self.games, lang), rounds=rounds)
        return f"{games} · {rules_caption(self.series.rules, lang)}"

    def interruption(self) -> str:
        """A sentence if the run was cut short."""
        if self.games == self.asked:
            return ""
        played, asked = number(self.games, self.lang), number(self.asked, self.lang)
        return say("simulation.interrupted", self.lang, games=played, asked=asked)


def notes(runs: Sequence[Run]) -> list[str]:
    """List all that a reader must know before trusting the figures of one call."""
    first = runs[0]
    lang = first.lang
    stuck = [run for run in runs if run.unfinished]
    shared_wins = sum(measures.count_shared_wins(run.records) for run in runs)

    said = []
    if interruption := first.interruption():
        said.append(interruption)
    if first.games < ENOUGH_GAMES:
        said.append(say("simulation.too_few", lang, games=number(ENOUGH_GAMES, lang)))
    if stuck:
        unfinished = number(sum(run.unfinished for run in stuck), lang)
        limit = number(min(run.series.max_moves for run in stuck), lang)
        said.append(say("simulation.unfinished", lang, games=unfinished, limit=limit))
    if shared_wins:
        said.append(say("simulation.shared", lang, games=number(shared_wins, lang)))
    said += blind_spots_in_words((run.series for run in runs), lang)
    said += _notes_on_the_engine(runs, lang)
    if first.cut_down:
        said.append(say("simulation.cut_down", lang, games=number(first.asked, lang)))
    return said


def _notes_on_the_engine(runs: Sequence[Run], lang: str | None) -> list[str]:
    """Say why games were slower than they could be. A short run of the user's code needs no excuse."""
    if not all(run.has_compiler for run in runs):
        return [say("simulation.no_compiler_in_browser" if IN_BROWSER else "simulation.no_compiler", lang)]
    obstacles = dict.fromkeys(place for run in runs for place in run.series.obstacles)
    given_up = sum((run.played.given_up for run in runs), Counter[Place]())
    said = [say("simulation.own_luck", lang)] if any("random" in place.text for place in obstacles) else []
    for place in obstacles:
        said += place.as_an_obstacle(lang)
    for place, games in given_up.items():
        said.append(say("simulation.given_up", lang, games=number(games, lang), **place._asdict()))
    return said
