"""Keeps a board and the game on the phones together."""

from typing import Any

from tiles_widget.board.widget import GameWidget
from tiles_widget.game import Game

from .game_driver import GameDriver
from .meeting import Meeting

# The phones follow these. They never get the X-ray or the coach.
_SHARED_SETTINGS = ["show_odds", "memory", "as_percent", "paused", "pace"]


class BoardLink:
    def __init__(self, board: GameWidget, driver: GameDriver, meeting: Meeting) -> None:
        self._board, self._driver, self._meeting = board, driver, meeting
        driver.start_again = self._start_again
        board.observe(self._game_replaced, "game")
        board.observe(self._share_settings, _SHARED_SETTINGS)
        self._share_settings()

    def end(self) -> None:
        self._board.unobserve(self._game_replaced, "game")
        self._board.unobserve(self._share_settings, _SHARED_SETTINGS)

    def _start_again(self, game: Game) -> None:
        self._board.game = game

    def _game_replaced(self, change: Any) -> None:
        self._driver.change_to(change.new)

    def _share_settings(self, _change: object = None) -> None:
        self._driver.pace = self._board.pace
        if self._meeting.is_open:
            with self._meeting.changing():
                self._driver.activity.set_view(
                    {name: getattr(self._board, name) for name in _SHARED_SETTINGS}
                )
