"""The board on which a design is tried. It shows inside the designer, which carries its messages."""

from typing import Any

from tiles_widget.board.widget import GameWidget
from tiles_widget.game.game import Game
from tiles_widget.hosting.widget import Widget


class TrialBoard(GameWidget):
    """Its replies go to the view of its `host`."""

    _joins_journal = False  # no cell makes it, so it has no place among a lesson's questions

    def __init__(self, game: Game, host: Widget[Any]) -> None:
        self._host = host
        super().__init__(game)

    def open(self) -> None:
        """It has no view of its own to open a channel to."""

    def send(self, content: Any, buffers: Any = None) -> None:
        self._host.send(content)
