"""What bots make of a design. The games are played in short batches, so that no edit has long to wait."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from statistics import NormalDist, fmean, variance
from typing import TYPE_CHECKING, NamedTuple

from tiles_widget.bots import Greedy
from tiles_widget.drawing.design import Figure, Figures
from tiles_widget.engine.rules import Rules
from tiles_widget.support import background
from tiles_widget.support.errors import TilesError
from tiles_widget.support.margins import margin_of_mean, margin_of_rate
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.support.outside_values import OutsideValues

if TYPE_CHECKING:
    from tiles_widget.simulation import Results
    from tiles_widget.simulation.own_code.writer import Place

SHORT_MEMORY = 2
_FEWEST_BATCHES = 10  # with fewer, their spread says too little about the margin
_STUDIES_KEPT = 64


class Effort(NamedTuple):
    """The games of a batch can be shared equally among 2, 3 or 4 seats."""

    batches: int
    games_a_batch: int


COMPILED, INTERPRETED = Effort(50, 480), Effort(100, 12)


class WarmUp:
    """Waits for the compiler in the background, so that no batch has to."""

    def __init__(self, house_rule: Callable[..., object] | None) -> None:
        self.effort = INTERPRETED
        self.obstacles: tuple[Place, ...] = ()
        self.done = threading.Event()
        steps = self._steps(Rules(house_rule=house_rule))
        if IN_BROWSER or not background.start(steps):
            list(steps)

    def _steps(self, rules: Rules) -> Iterator[None]:
        try:
            from tiles_widget.simulation.variants import Variant, compile_ahead  # loads NumPy

            series = compile_ahead(Variant([Greedy(), Greedy()], rules, rounds=1))
            self.effort = COMPILED if series.compiled else INTERPRETED
            self.obstacles = series.obstacles
        finally:
            self.done.set()
        yield


class _Wins(NamedTuple):
    """One seat's wins, among the games that came to an end."""

    won: float = 0
    finished: int = 0

    def plus(self, results: "Results", seat: int) -> "_Wins":
        won = results.win_rates[seat] * results.games
        return _Wins(self.won + won, self.finished + results.games - results.unfinished)

    def figure(self) -> Figure | None:
        if not self.finished:
            return None
        return Figure(self.won / self.finished, margin_of_rate(round(self.won), self.finished))


class Study:
    """The games so far under one set of rules. The same rules always get the same games."""

    def __init__(self, rules: Rules, players: int, effort: Effort) -> None:
        self._rules, self._players, self._effort = rules, players, effort
        self._mean_turns: list[float] = []
        self._first_player, self._long_memory = _Wins(), _Wins()

    @property
    def share_done(self) -> float:
        return len(self._mean_turns) / self._effort.batches

    def play_a_batch(self) -> None:
        games, seed = self._effort.games_a_batch, f"design {len(self._mean_turns)}"
        equals = _play([Greedy()] * self._players, games, self._rules, seed)
        long_memory = self._long_memory
        for seat in range(self._players):  # in every seat, so that going first is not taken for memory
            bots = [Greedy(None if other == seat else SHORT_MEMORY) for other in range(self._players)]
            results = _play(bots, games // self._players, self._rules, f"{seed} seat {seat}")
            long_memory = long_memory.plus(results, seat)
        self._first_player, self._long_memory = self._first_player.plus(equals, 0), long_memory
        self._mean_turns.append(equals.mean_turns)

    def figures(self) -> Figures | None:
        """None until there are enough games for a margin."""
        if len(self._mean_turns) < _FEWEST_BATCHES:
            return None
        games = len(self._mean_turns) * self._effort.games_a_batch
        return Figures(
            turns=mean_of_batches(self._mean_turns),
            first_player=self._first_player.figure(),
            long_memory=self._long_memory.figure(),
            games=games,
            unfinished_share=1 - (self._first_player.finished + self._long_memory.finished) / (2 * games),
        )


def mean_of_batches(means: list[float]) -> Figure:
    """Student's 95% interval, from the means of ten or more batches of one size."""
    z, freedom = NormalDist().inv_cdf(0.975), len(means) - 1
    # Student's quantile over the normal one, by the first terms of its series in 1/freedom.
    widening = 1 + (z**2 + 1) / (4 * freedom) + (5 * z**4 + 16 * z**2 + 3) / (96 * freedom**2)
    return Figure(fmean(means), widening * margin_of_mean(variance(means), len(means)))


def _play(bots: list[Greedy], games: int, rules: Rules, seed: str) -> "Results":
    from tiles_widget.simulation import simulate  # loads NumPy, which the first picture must not wait for

    return simulate(bots, games, rules, seed=seed, threads=1)


class _Family:
    """What is kept for all the designs that have one house rule, or none."""

    def __init__(self, house_rule: Callable[..., object] | None) -> None:
        self.outside_values = None if house_rule is None else OutsideValues(house_rule)
        self.warm_up = WarmUp(house_rule)
        self.study = lru_cache(maxsize=_STUDIES_KEPT)(Study)


class Studies:
    """A design beside the usual rules. Recent designs are remembered, so an undo has its figures at once."""

    def __init__(self) -> None:
        self._families: dict[object, _Family] = {}  # by house rule
        self._failures: dict[Rules, TilesError] = {}

    @property
    def may_be_stale(self) -> bool:
        """A house rule may read a global, so equal rules need not stay the same game."""
        return any(values.may_have_changed() for values in self._outside_values())

    def forget_house_rules(self) -> None:
        self._families = {rule: family for rule, family in self._families.items() if rule is None}
        self._failures.clear()

    @property
    def is_warming_up(self) -> bool:
        return any(not family.warm_up.done.is_set() for family in self._families.values())

    def of(self, rules: Rules, players: int) -> Study | None:
        """None until the simulator is ready."""
        family = self._families.get(rules.house_rule)
        if not family or not family.warm_up.done.is_set():
            return None
        return family.study(rules, players, family.warm_up.effort)

    def obstacles(self, rules: Rules) -> "tuple[Place, ...]":
        """The lines that keep the house rule from being compiled."""
        return self._families[rules.house_rule].warm_up.obstacles

    def has_a_tally(self, rules: Rules) -> bool:
        """Whether the house rule changes a value outside itself."""
        outside_values = self._families[rules.house_rule].outside_values
        return outside_values is not None and outside_values.has_a_tally()

    def failure(self, rules: Rules) -> TilesError | None:
        """What stopped the games, such as a fault in a house rule."""
        return self._failures.get(rules)

    def unfinished(self, wanted: list[Rules], players: int) -> list[Rules]:
        """Those that have more games to play, the furthest behind first."""
        studies = {rules: self.of(rules, players) for rules in wanted if rules not in self._failures}
        done = {rules: study.share_done if study else 0 for rules, study in studies.items()}
        return sorted((rules for rules in done if done[rules] < 1), key=done.__getitem__)

    def advance(self, wanted: list[Rules], players: int, seconds: float) -> None:
        """Play on for about this long, or until all are done."""
        deadline = time.monotonic() + seconds
        while behind := self.unfinished(wanted, players):
            rules = behind[0]
            if rules.house_rule not in self._families:
                self._families[rules.house_rule] = _Family(rules.house_rule)
            self._families[rules.house_rule].warm_up.done.wait(seconds)
            if study := self.of(rules, players):
                try:
                    study.play_a_batch()
                except TilesError as error:
                    self._failures[rules] = error
            if time.monotonic() >= deadline:
                break
        for values in self._outside_values():
            values.leave_out_its_tallies()

    def _outside_values(self) -> list[OutsideValues]:
        return [family.outside_values for family in self._families.values() if family.outside_values]
