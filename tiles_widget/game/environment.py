"""The way in to the PettingZoo environment. PettingZoo is optional, so only a call loads it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.support.checks import one_of, whole
from tiles_widget.support.errors import TilesError
from tiles_widget.support.notebook import installed

from .game import MAX_STEPS

if TYPE_CHECKING:
    from .momox_env import MomoxEnv

_MOST_MOVES = MAX_STEPS // 4  # a move may bring a chip to take, and then a stop


class NoPettingZoo(TilesError, ImportError):
    """The optional library is not installed."""


def env(
    players: int = 2, rules: Rules | None = None, *, max_moves: int = 2000, render_mode: str | None = None
) -> MomoxEnv:
    """One round as a PettingZoo AEC environment, for training bots. It needs `pip install pettingzoo`.

    The agents are "player_0", "player_1" and so on. An action is a place in `env.actions`: the slots, then
    "take", "leave" and "stop". An observation has an "action_mask" and an "observation", which holds no
    hidden tile. The winner gets 1, and the others share -1. Alone, every turn gets -1.

    Args:
        players: How many play, from 1 to 4.
        rules: A `tw.Rules(...)`. Left out, the usual rules apply.
        max_moves: After this many moves, up to 25,000, the game is truncated and nobody wins.
        render_mode: With "ansi", `render()` gives the position as text. With "human", each step prints it.

    Returns:
        The environment. Its `game` is the `Game` being played, for `tw.play` or `to_pandas()`.

    Example:
        >>> env = tw.env(players=2)
        >>> env.reset(seed=1)
        >>> seen, reward, terminated, truncated, info = env.last()
        >>> env.actions, seen["action_mask"].tolist()
        (('A', 'B', 'C', 'D', 'E', 'F', 'take', 'leave', 'stop'), [0, 1, 1, 1, 1, 1, 0, 0, 0])
        >>> env.step(1)
    """
    players = whole("players", players, 1, MAX_PLAYERS)
    rules = checked_rules(rules, players)
    max_moves = whole("max_moves", max_moves, 1, _MOST_MOVES)
    render_mode = one_of("render_mode", render_mode, (None, "ansi", "human"))
    if not installed("pettingzoo"):
        raise NoPettingZoo("env.missing")
    from .momox_env import MomoxEnv

    return MomoxEnv(players, rules, max_moves, render_mode)
