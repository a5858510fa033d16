"""Finds the best candidates by elimination. Each stage, or heat, drops the worse half of them.

The heats alone decide the ranking. The winners then play fresh games, whose figures are unbiased.
"""

import time
from collections.abc import Hashable
from dataclasses import replace
from math import ceil
from typing import Any

from tiles_widget.bots import Expert, Planner
from tiles_widget.bots.levels import behind
from tiles_widget.engine import chance
from tiles_widget.support.errors import BadArgument, CodeError, TilesError, code_name
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.support.progress import Progress
from tiles_widget.text import Phrase, number

from .goals import Goal, Merit
from .run import Run
from .variants import EXPERTS_SHARE, WORTH_COMPILING, Play, Variant

# Fresh games for each winner, when none are asked for.
_GAMES_COMPILED, _GAMES_INTERPRETED = 100_000, 400
_HEAT_SIZE = 5  # a heat shares out so many times the fresh games of one winner
_FEWEST_IN_A_HEAT = 10
_FEWER_AFTER_INTERRUPT = 10  # the fresh games are then so many times fewer
# Stop never reaches a kernel that runs in a browser, so there the heats have to end by themselves.
_MOST_SECONDS = 30 if IN_BROWSER else None


class Candidate:
    def __init__(self, name: Hashable, given: Any, variant: Variant, cause: TilesError | None = None) -> None:
        self.name = name
        self.given = given
        self.variant = variant
        self.cause = cause  # why it cannot be played
        self.heats = 0  # how many it has played
        self.merit = Merit(0, 0)  # in the last of them


class Elimination:
    """Plays the heats, and notes on each candidate how far it got."""

    def __init__(
        self, candidates: list[Candidate], goal: Goal, top: int, play: Play, seed: int | str, lang: str | None
    ) -> None:
        self.candidates = candidates
        self.goal = goal
        self.seed = seed
        self.lang = lang
        self.games_in_heats = 0
        self.stopped: Phrase | None = None  # what cut the heats short
        self._top = top
        line_ups = [each.variant.players for each in self._playable()]
        self._has_experts = any(type(behind(bot)) is Expert for bots in line_ups for bot in bots)
        # Whether planners stand in for experts until the last heat. Not if the bots are what is sought.
        is_one_line_up = all(bots == line_ups[0] for bots in line_ups)
        self.screens = self._has_experts and is_one_line_up and len(_heat_sizes(len(line_ups), top)) > 1
        self._play = play

    def winners(self, games: int | None) -> dict[Candidate, Run]:
        """Play it all, and give the winners, best first, each with its fresh games."""
        usual_games = self._usual_games()
        cut_down = games is None and usual_games < _GAMES_COMPILED
        usual_games //= EXPERTS_SHARE if self._has_experts else 1
        games = games or usual_games
        try:
            self._play_heats(games)
        except KeyboardInterrupt:
            if not self.ranking():
                raise
            self.stopped = Phrase("search.interrupted")
        else:
            try:
                return self._play_fresh(games, cut_down)
            except KeyboardInterrupt:  # before the first fresh game, so the ranking is whole
                pass
        return self._play_fresh(ceil(min(games, usual_games) / _FEWER_AFTER_INTERRUPT), cut_down=False)

    def ranking(self) -> list[Candidate]:
        """All that have played, best first. Whoever got further is ahead, and equals keep their order."""
        played = [candidate for candidate in self._playable() if candidate.heats]
        return sorted(played, key=lambda candidate: (candidate.heats, candidate.merit), reverse=True)

    def _playable(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.cause is None]

    def _usual_games(self) -> int:
        """Choose the number of games by the engine, found by one game for each set of bots and house rule."""
        compiles = {}
        for candidate in self._playable():
            code = (*map(code_name, candidate.variant.players), id(candidate.variant.rules.house_rule))
            if code not in compiles:
                try:
                    [run] = self._play([candidate.variant], 1, self.seed)
                    if not run.compiled and run.series.translated().compiled:
                        # Each heat alone is too short to wait for the compiler, but the search is not.
                        [run] = self._play([candidate.variant], WORTH_COMPILING, self.seed)
                    compiles[code] = run.compiled
                except TilesError as error:
                    candidate.cause = error
        return _GAMES_COMPILED if all(compiles.values()) else _GAMES_INTERPRETED

    def _play_heats(self, games: int) -> None:
        running = self._playable()
        sizes = _heat_sizes(len(running), self._top)
        began = time.monotonic()
        with Progress(self.lang) as progress:
            for heat, size in enumerate(sizes):
                running = running[:size]
                for place, candidate in enumerate(running, 1):
                    if self.screens and size != sizes[-1]:
                        cheap = candidate.variant._replace(
                            players=list(map(_cheaper, candidate.variant.players))
                        )
                        self._play_heat(candidate, cheap, heat, _games_each(games * EXPERTS_SHARE, size))
                    else:
                        self._play_heat(candidate, candidate.variant, heat, _games_each(games, size))
                    words = Phrase(
                        "search.progress",
                        heat=heat + 1,
                        heats=len(sizes),
                        done=number(place, self.lang),
                        total=number(len(running), self.lang),
                    )
                    progress.advance((heat + place / len(running)) / len(sizes), words)
                    if _MOST_SECONDS and time.monotonic() - began > _MOST_SECONDS and self.ranking():
                        self.stopped = Phrase("search.out_of_time", seconds=_MOST_SECONDS)
                        return
                running = self.ranking()

    def _play_heat(self, candidate: Candidate, variant: Variant, heat: int, games: int) -> None:
        """All in a heat get the same deals, and no two heats do."""
        try:
            [run] = self._play([variant], games, chance.key_of(self.seed, f"heat {heat}"))
            if run.games == games:
                candidate.merit, candidate.heats = self.goal.merit(run), heat + 1
        except TilesError as error:
            candidate.cause = error
            return
        self.games_in_heats += run.games
        # The runner takes an interrupt itself, and gives fewer games. In a browser that is its time limit.
        if run.games < games:
            if not self.ranking():  # a few games are better than nothing
                candidate.merit, candidate.heats = self.goal.merit(run), heat + 1
            raise KeyboardInterrupt

    def _play_fresh(self, games: int, cut_down: bool) -> dict[Candidate, Run]:
        while winners := self.ranking()[: self._top]:
            try:
                runs = self._play([winner.variant for winner in winners], games, self.seed)
                for run in runs:
                    self.goal.score(run)  # a user's own goal may fail
                runs = [replace(run, cut_down=cut_down) for run in runs]
                return dict(zip(winners, runs, strict=True))
            except CodeError:
                if not [winner for winner in winners if self._fails(winner, games)]:
                    raise
        raise self._why_none_played()

    def _fails(self, candidate: Candidate, games: int) -> bool:
        """Whether a user's function fails for this candidate, as it may in a game that no heat met."""
        try:
            [run] = self._play([candidate.variant], games, self.seed)
            self.goal.score(run)
        except CodeError as error:
            candidate.cause = error
        return candidate.cause is not None

    def _why_none_played(self) -> TilesError:
        causes = [candidate.cause for candidate in self.candidates if candidate.cause]
        if len(set(map(str, causes))) == 1:  # then the fault is most likely in an argument that all share
            return causes[0]
        return BadArgument("search.none_playable", cause=causes[0])


def _cheaper(bot: Any) -> Any:
    plays = behind(bot)
    return Planner(plays.memory) if type(plays) is Expert else bot


def _heat_sizes(candidates: int, top: int) -> list[int]:
    """How many candidates play in each heat.

    >>> _heat_sizes(100, 5), _heat_sizes(3, 5)
    ([100, 50, 25, 13, 7], [3])
    """
    sizes = [candidates]
    while (half := ceil(sizes[-1] / 2)) > top:
        sizes.append(half)
    return sizes


def _games_each(games: int, candidates: int) -> int:
    return min(max(_HEAT_SIZE * games // candidates, _FEWEST_IN_A_HEAT), games)
