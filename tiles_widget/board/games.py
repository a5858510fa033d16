"""How one game follows another on a board, and how a fair one stays fair."""

from collections.abc import Callable

from tiles_widget.game.game import Fairness, Game
from tiles_widget.game.seats import peoples_seats

from .settings import BoardTraits


class BoardGames:
    """`last` is the game that New game replaced, or that was on view when the cell was run again."""

    def __init__(self, board: BoardTraits, redraw: Callable[[], None], save: Callable[[], None]) -> None:
        self._board, self._redraw, self._save = board, redraw, save
        self.last: Game | None = None
        self._seeds_dealt: set[int | str] = set()
        self._lock_is_the_games = False  # as opposed to a cell's, which no button undoes
        self._before_study: Fairness | None = None

    def first_settings(self, game: Game, show_odds: bool, locked: bool) -> tuple[bool, bool]:
        """The `show_odds` and `locked` that a board opens with, given those that its cell asked for."""
        if not (game.is_from_a_save and game.fairness):
            return show_odds, locked
        self._lock_is_the_games = game.fairness == "locked" and not locked
        return False, locked or game.fairness == "locked"

    def follow_on(self, left: Game, last: Game | None) -> None:
        """Shift+Enter makes a new board. The game that was `left` on the old one must not be lost by that."""
        if left is not self._board.game:
            self.last = left if was_played(left) else last
            self._redraw()

    @property
    def is_locked_by_a_cell(self) -> bool:
        return bool(self._board.locked) and not self._lock_is_the_games

    @property
    def is_fair(self) -> bool:
        """Whether the next game would be."""
        return not self._board.show_odds or self._before_study is not None

    @property
    def can_study(self) -> bool:
        first = self._board.game.lines[0]
        return not self._board.show_odds and first.steps[-1].state.phase == "game_over"

    def study(self) -> None:
        """Show the odds of a finished fair game. A lock that a cell has set stays."""
        board = self._board
        self._before_study = "locked" if board.locked else "odds_hidden"
        self._take_fairness(None)
        board.show_odds = True
        self._save()

    def stop_studying(self) -> None:
        """The next game is as fair as that one was."""
        fairness, self._before_study = self._before_study, None
        if fairness:
            self._take_fairness(fairness)

    def setting_changed(self, name: str) -> None:
        if name == "locked":
            self._lock_is_the_games = False
        if name in ("show_odds", "locked"):
            self.note_fairness()

    def change_to(self, game: Game, fairness: Fairness | None) -> None:
        """Whichever of the two games is fair is never drawn with its odds."""
        board = self._board
        if fairness:
            as_it_was = board.game.fairness
            self._take_fairness(fairness)
            board.game.fairness = as_it_was
        board.game = game
        self._take_fairness(fairness)
        self._save()

    def replaced(self, old: Game) -> None:
        """The board has another game now, from a button or from a cell."""
        game = self._board.game
        self._seeds_dealt.add(old.seed)
        self.stop_studying()
        if was_played(old) or game is self.last:
            self.last = old if was_played(old) else None
        self.settle_fairness(game_binds=game.is_from_a_save)

    def settle_fairness(self, *, game_binds: bool) -> None:
        """A fair game that binds the board makes it fair. Then the game notes how the board stands."""
        if game_binds and self._board.game.fairness:
            self._take_fairness(self._board.game.fairness)
        self.note_fairness()

    def note_fairness(self) -> None:
        board = self._board
        board.game.fairness = None if board.show_odds else "locked" if board.locked else "odds_hidden"

    def rematch(self) -> Game:
        """After going back to the last game, the next one's tiles may have been seen already."""
        game: Game = self._board.game.rematch()
        while game.seed in self._seeds_dealt:
            game = game.rematch()
        return game

    def _take_fairness(self, fairness: Fairness | None) -> None:
        board = self._board
        if self.is_locked_by_a_cell:
            board.show_odds = board.show_odds and not fairness
            return
        board.xray = board.xray and not fairness
        board.show_odds = not fairness
        board.locked = fairness == "locked"
        self._lock_is_the_games = board.locked
        self._redraw()


def was_played(game: Game) -> bool:
    """A bot that starts moves by itself, and that alone makes no game worth going back to."""
    people = peoples_seats(game.players)
    return any(not people or game.at(step).player in people for step in range(1, game.last_step + 1))
