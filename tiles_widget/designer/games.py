"""The games behind the designer's figures. They are played a little at a time, from a seed."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tiles_widget.bots import Greedy
from tiles_widget.bots.levels import SKILLS
from tiles_widget.engine.rules import Rules
from tiles_widget.simulation import measures
from tiles_widget.simulation.loop import COMEBACK, MOVES, TURNS, WINNERS
from tiles_widget.simulation.series import Inputs, Records, Series
from tiles_widget.simulation.variants import Variant, series_of
from tiles_widget.support.margins import Figure, margin_of_rate

from .drawing import SHORT_MEMORY, Figures


class Effort(NamedTuple):
    """So many games, or fewer if they are so long that they take up all the moves."""

    games: int
    moves: int


COMPILED, INTERPRETED, OF_EXPERTS = Effort(24_000, 6_000_000), Effort(1_200, 200_000), Effort(2_000, 80_000)
_FEWEST_SHOWN = 100
_SECONDS_A_BATCH, _FASTEST_GROWTH = 0.04, 8


class Sample:
    """The games of one line-up so far."""

    def __init__(self, series: Series, effort: Effort) -> None:
        self.series, self._effort = series, effort
        self.is_slow = series.has_expert
        self.records = series.blank_records(0)
        self._wanted, self._batch = effort.games, 1
        self._inputs: Inputs | None = None

    @property
    def share_done(self) -> float:
        return len(self.records) / self._wanted

    @property
    def is_done(self) -> bool:
        return self.share_done >= 1

    @property
    def has_enough(self) -> bool:
        return self.is_done or len(self.records) >= _FEWEST_SHOWN

    def prepare(self) -> None:
        if self.series.compiled:
            self.series.compile(on_wait=lambda _what: None)
        self._inputs = self.series.inputs()

    def advance(self) -> None:
        self._inputs = self._inputs or self.series.inputs()
        began, done = time.perf_counter(), len(self.records)
        played = self.series.play(done, min(self._batch, self._wanted - done), self._inputs)
        growth = min(_SECONDS_A_BATCH / max(time.perf_counter() - began, 1e-9), _FASTEST_GROWTH)
        self._batch = int(self._batch * growth) + 1
        records = np.concatenate([self.records, played.records])
        fitting = int(np.searchsorted(records[:, MOVES].cumsum(), self._effort.moves))
        if fitting < len(records):
            self._wanted = min(self._wanted, max(fitting, measures.ENOUGH_GAMES))
        self.records = records[: self._wanted]

    def make_do(self) -> None:
        self._wanted = min(self._wanted, max(len(self.records), measures.ENOUGH_GAMES))

    def repeats(self) -> bool:
        """Whether the first games go the same way again."""
        first = self.records[: measures.ENOUGH_GAMES]
        return bool((self.series.play(0, len(first), self._inputs).records == first).all())

    def figures(self) -> Figures | None:
        if not self.has_enough:
            return None
        turns, finished = measures.column(self.records, TURNS).estimate(), _finished(self.records)
        return Figures(
            turns=Figure(turns.mean, turns.margin()),
            first_player=_share([measures.has_won(finished, 0)]),
            comebacks=_share([finished[:, COMEBACK]]),
            games=len(self.records),
            unfinished=len(self.records) - len(finished),
        )


class Games:
    """A sample for each level of skill, and those that show what memory is worth."""

    def __init__(self, rules: Rules, players: int, seed: str) -> None:
        # One translation serves all, so that all have a house rule as it stands now.
        series = series_of(Variant([Greedy()] * players, rules, rounds=1), seed=seed).translated()
        self.is_compiled, self.obstacles = series.compiled, series.obstacles
        effort = COMPILED if series.compiled else INTERPRETED
        self.by_level = {
            level: Sample(
                replace(series, players=(bot,) * players), OF_EXPERTS if level == "experts" else effort
            )
            for level, bot in SKILLS.items()
            if series.compiled or level != "experts"
        }
        # The long memory takes every seat, so that going first is not taken for memory.
        self._by_seat = []
        for seat in range(players):
            bots = tuple(Greedy(None if other == seat else SHORT_MEMORY) for other in range(players))
            shared = Effort(effort.games // players, effort.moves // players)
            self._by_seat.append(Sample(replace(series, players=bots, seed=f"{seed} {seat}"), shared))
        self.samples = [*self.by_level.values(), *self._by_seat]

    def long_memory(self) -> Figure | None:
        """The wins of a bot that forgets nothing. Each seat has as many games."""
        games = min(len(sample.records) for sample in self._by_seat)
        by_seat = enumerate(_finished(sample.records[:games]) for sample in self._by_seat)
        return _share([measures.has_won(records, seat) for seat, records in by_seat])

    @property
    def has_long_memory(self) -> bool:
        return all(sample.has_enough for sample in self._by_seat)


def _finished(records: Records) -> Records:
    return records.compress(records[:, WINNERS] != 0, axis=0)


def _share(hits: Sequence[Records]) -> Figure | None:
    """Of the games that came to an end, if any did."""
    count, games = sum(int(each.sum()) for each in hits), sum(map(len, hits))
    return Figure(count / games, margin_of_rate(count, games)) if games else None
