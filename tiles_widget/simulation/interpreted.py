"""The loop as plain Python, for where there is no compiler or the user's code cannot be translated."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tiles_widget.engine import chance, flat, owing
from tiles_widget.engine.flat import Ints
from tiles_widget.support.errors import CodeError

from . import loop

_GAMES_DRAWN_TOGETHER = 256


def play_games(
    flat_rules: Ints,
    setup: Ints,
    plans: Ints,
    policy: Ints,
    start: int,
    records: list[list[int]],
    trace: Ints,
    landings: list[int],
    own: loop.OwnCode | None,
) -> None:
    """Play a game into each of `records`, from game `start` of the series on."""
    scratch = [[0] * loop.SCRATCH_SIZE for _ in range(loop.SCRATCH_RUNS)]
    scratch[0] = [0] * (owing.SIZE if setup[loop.HAS_HOUSE_RULE] else flat.STATE_SIZE)  # bots get all of it
    all_lucks = _first_lucks(setup[loop.BOT_KEY], range(start, start + len(records)))
    for index, (record, lucks) in enumerate(zip(records, all_lucks, strict=True), start):
        try:
            loop.play_game(
                flat_rules, setup, plans, policy, scratch, index, record, trace, landings, own, lucks
            )
        except CodeError as error:
            raise CodeError("simulation.in_game", index=index, cause=error) from error.__cause__


def _first_lucks(series_key: int, games: range) -> Iterator[memoryview]:
    """The luck of each game's first steps. Python draws one in the time that NumPy takes for ten."""
    draw: Any = chance.draw  # its arithmetic holds for arrays too
    steps = np.arange(loop.DRAWN_AHEAD, dtype=np.uint64)
    for first in games[::_GAMES_DRAWN_TOGETHER]:
        indices = np.arange(first, min(first + _GAMES_DRAWN_TOGETHER, games.stop), dtype=np.uint64)
        for lucks in draw(draw(series_key, indices)[:, np.newaxis], steps):
            yield lucks.data  # which gives Python's own whole numbers
