"""The coach: a panel beside the board, and a figure on every cap. Slow work stays in the background."""

import threading
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator

from tiles_widget.coach.analysis import Analysis
from tiles_widget.drawing.board.coach import badges, panel
from tiles_widget.drawing.board.tabletop import Badge
from tiles_widget.drawing.svg import Node
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.support import background

_BETWEEN_REDRAWS = 0.4


class Coach:
    """`refresh` redraws the board. It is called from another thread when there is more to show."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh = refresh
        self._rounds: dict[int, Analysis] = {}
        self._current: Analysis | None = None
        self._lock, self._working, self._closed = threading.Lock(), False, False

    def draw(self, game: Game, memory: int | None, lang: str) -> Node | None:
        with game.lock:
            return panel(self._follow(game), names_of(game.players, lang), memory, lang)

    def badges(self, game: Game, memory: int | None, lang: str) -> dict[str, Badge]:
        with game.lock:
            return badges(self._follow(game), lang)

    def close(self) -> None:
        self._closed = True

    def _follow(self, game: Game) -> Analysis:
        played = game.state.round
        first = bisect_left(range(game.step), played, key=lambda step: game.at(step).state.round)
        analysis = self._rounds.get(played)
        if not analysis or analysis.game is not game or analysis.steps[0] is not game.at(first):
            analysis = self._rounds[played] = Analysis(game, first)
        analysis.follow()
        with self._lock:
            self._current = analysis
            if not self._working and not self._closed and analysis.missing() is not None:
                self._working = background.start(self._work())
        return analysis

    def _work(self) -> Iterator[None]:
        due, news = time.monotonic() + _BETWEEN_REDRAWS / 4, False
        try:
            while analysis := self._next():
                for _ in analysis.work():
                    if self._closed or self._current is not analysis:
                        break
                    if (news or analysis.job) and time.monotonic() > due:
                        self._refresh()
                        due, news = time.monotonic() + _BETWEEN_REDRAWS, False
                    yield
                news = True
                yield
        except BaseException:  # the board could not be redrawn; the next move starts afresh
            self._working = False
            raise
        if not self._closed:
            self._refresh()

    def _next(self) -> Analysis | None:
        """The analysis to work on. If there is none, the next `_follow` has to start the work again."""
        analysis = self._current
        assert analysis
        with analysis.game.lock, self._lock:
            self._working = not self._closed and (
                analysis is not self._current or analysis.missing() is not None
            )
            return self._current if self._working else None
