"""The coach follows a game, and works on its advice in the background."""

import threading
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator

from tiles_widget.game import Game
from tiles_widget.support import background

from .analysis import Analysis

_BETWEEN_REDRAWS = 0.4


class Coach:
    """`refresh` redraws the board. It is called from another thread when there is more to show."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh = refresh
        self._by_round: dict[int, Analysis] = {}
        self._current: Analysis | None = None
        self._lock = threading.Lock()
        self._is_closed = False
        self.is_working = False

    def follow(self, game: Game) -> Analysis:
        """What is known so far of the round that the game is in. Hold the game's lock while reading it."""
        with game.lock:
            this_round = game.state.round
            first = bisect_left(range(game.step), this_round, key=lambda step: game.at(step).state.round)
            analysis = self._by_round.get(this_round)
            if not analysis or analysis.game is not game or analysis.steps[0] is not game.at(first):
                analysis = self._by_round[this_round] = Analysis(game, first)
            analysis.follow()
            with self._lock:
                self._current = analysis
                if not self.is_working and not self._is_closed and analysis.missing() is not None:
                    self.is_working = background.start(self._work())
            return analysis

    def close(self) -> None:
        self._is_closed = True

    def _work(self) -> Iterator[None]:
        due, has_news = time.monotonic() + _BETWEEN_REDRAWS / 4, False
        try:
            while analysis := self._next():
                for _ in analysis.work():
                    if self._is_closed or self._current is not analysis:
                        break
                    if (has_news or analysis.job) and time.monotonic() > due:
                        self._refresh()
                        due, has_news = time.monotonic() + _BETWEEN_REDRAWS, False
                    yield
                has_news = True
                yield
        except BaseException:  # the board could not be redrawn; the next move starts afresh
            self.is_working = False
            raise
        if not self._is_closed:
            self._refresh()

    def _next(self) -> Analysis | None:
        """The analysis to work on. If there is none, the next `follow` has to start the work again."""
        analysis = self._current
        assert analysis
        with analysis.game.lock, self._lock:
            has_more = analysis is not self._current or analysis.missing() is not None
            self.is_working = has_more and not self._is_closed
            return self._current if self.is_working else None
