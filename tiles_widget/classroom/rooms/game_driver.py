"""Between a real game and the class's copy of it: it plays what is due, and reports each change."""

import time
from typing import Any

from tiles_widget.board.activity import GameActivity
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.text import Phrase

from .activities.game import ClassGame
from .state import RoomState

# The phones follow these. They never get the X-ray or the coach.
_SHARED_SETTINGS = ["show_odds", "memory", "as_percent", "paused", "pace"]
_SHOWING_SECONDS = 2.0  # about as long as a view takes to show a move


class GameDriver:
    """It takes the game's lock before the room's, as a board does, and never the other way round.

    `playing` is the activity of the teacher's board, or one that stands alone.
    """

    def __init__(self, state: RoomState, activity: ClassGame, playing: GameActivity) -> None:
        self.activity, self.game = activity, playing.game
        self._state, self._playing = state, playing
        with self.game.lock:
            self.game.followers.add(self._game_moved)
            self._game_moved()
        playing.board.observe(self._game_replaced, "game")
        playing.board.observe(self._share_settings, _SHARED_SETTINGS)
        self._share_settings()

    def stop(self) -> None:
        self.game.followers.remove(self._game_moved)
        self._playing.board.unobserve(self._game_replaced, "game")
        self._playing.board.unobserve(self._share_settings, _SHARED_SETTINGS)

    def _game_replaced(self, change: Any) -> None:
        self.game.followers.remove(self._game_moved)
        with change.new.lock:
            self.game = change.new
            self.game.followers.add(self._game_moved)
            self._game_moved(is_another=True)

    def _share_settings(self, _change: object = None) -> None:
        if self._state.is_open:
            with self._state.changing():
                self.activity.set_view(
                    {name: getattr(self._playing.board, name) for name in _SHARED_SETTINGS}
                )

    def _game_moved(self, is_another: bool = False) -> None:
        self._moved_at = time.monotonic()
        if self._state.is_open:
            with self._state.changing():
                self.activity.follow(self.game, is_another)
                self._state.seat_arrivals()

    def play_what_is_due(self) -> None:
        self._stop_waiting_for_the_absent()
        if not self._due():
            return
        with self.game.lock:
            try:
                if action := self._due():  # the teacher's board may have moved meanwhile
                    self._playing.play(action)
            except Exception as error:  # from a bot or a house rule, and nobody is there to catch it
                cause = error if isinstance(error, TilesError) else cause_of(error)
                with self._state.changing():
                    self.activity.fail(Phrase("room.move_failed", cause=cause))

    def _stop_waiting_for_the_absent(self) -> None:
        with self._state.lock:
            if self.activity.has_waited_enough:
                with self._state.changing():
                    self.activity.go_on()

    def _due(self) -> str | None:
        activity = self.activity
        with self._state.lock:
            game = activity.game
            if activity.due or not game or self._state.current is not activity:
                return activity.due
            may_move = game.bot and game.step == game.last_step and not activity.view.paused
            has_waited = time.monotonic() > self._moved_at + _SHOWING_SECONDS + self._playing.board.pace
            return "bot" if may_move and has_waited and not activity.trouble else None
