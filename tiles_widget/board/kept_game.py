"""A board's games, as a journal keeps them."""

import copy
from typing import Any

from tiles_widget.game import Game, saving, setups


class KeptGame:
    """The game on a board, and those that New game has replaced."""

    def __init__(self, game: Game) -> None:
        self._as_made = copy.copy(game)
        self._earlier: list[dict[str, Any]] = []

    def put_by(self, game: Game) -> None:
        if game.last_step:
            self._earlier = [*self._earlier, saving.as_read_back(game)]

    def state(self, game: Game) -> dict[str, Any]:
        return {"game": saving.as_read_back(game), "earlier": self._earlier}

    def restore(self, game: Game, state: dict[str, Any] | None) -> None:
        made, self._earlier = self._as_made, list(state["earlier"]) if state else []
        setups.become(game, saving.with_code_of(made, state["game"]) if state else made)
