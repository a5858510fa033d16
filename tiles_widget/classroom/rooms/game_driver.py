"""Between a real game and the class's copy of it: it plays what is due, and reports each change."""

import time
from collections.abc import Callable

from tiles_widget.game import Game
from tiles_widget.game.seats import is_ready
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.text import Phrase

from .activities.game import ClassGame
from .meeting import Meeting

_SHOWING_SECONDS = 2.0  # about as long as a view takes to show a move


class GameDriver:
    """It takes the game's lock before the meeting's, as a board does, and never the other way round.

    `start_again` is given the next game. Where there is a board, it hands that to the board.
    """

    def __init__(self, meeting: Meeting, activity: ClassGame, game: Game) -> None:
        self.activity, self.game = activity, game
        self.pace = 0.8
        self.start_again: Callable[[Game], None] = self.change_to
        self._meeting = meeting
        with game.lock:
            game.followers.add(self._game_moved)
            self._game_moved()

    def change_to(self, game: Game) -> None:
        self.stop()
        with game.lock:
            self.game = game
            game.followers.add(self._game_moved)
            self._game_moved(is_another=True)

    def stop(self) -> None:
        self.game.followers.remove(self._game_moved)

    def _game_moved(self, is_another: bool = False) -> None:
        self._moved_at = time.monotonic()
        if self._meeting.is_open:
            with self._meeting.changing():
                self.activity.follow(self.game, is_another)
                self._meeting.seat_arrivals()

    def play_what_is_due(self) -> None:
        self._stop_waiting_for_the_absent()
        if not self._due():
            return
        game = self.game
        with game.lock:
            try:
                self._play(game, self._due())  # the teacher's board may have moved meanwhile
            except Exception as error:  # from a bot or a house rule, and nobody is there to catch it
                cause = error if isinstance(error, TilesError) else cause_of(error)
                with self._meeting.changing():
                    self.activity.fail(Phrase("room.move_failed", cause=cause))

    def _stop_waiting_for_the_absent(self) -> None:
        with self._meeting.lock:
            if self.activity.has_waited_enough:
                with self._meeting.changing():
                    self.activity.go_on()

    def _due(self) -> str | None:
        activity = self.activity
        with self._meeting.lock:
            game = activity.game
            if activity.due or not game or self._meeting.current is not activity:
                return activity.due
            may_move = game.bot and game.step == game.last_step and not activity.view.paused
            has_waited = time.monotonic() > self._moved_at + _SHOWING_SECONDS + self.pace
            return "bot" if may_move and has_waited and not activity.trouble else None

    def _play(self, game: Game, action: str | None) -> None:
        if action == "new_game":
            self.start_again(game.rematch())
        elif action == "bot":
            if is_ready(game.bot, game.rules, len(game.players)):
                game.play_bot()
        elif action:
            game.act(action)
