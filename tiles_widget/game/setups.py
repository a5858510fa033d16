"""Telling that two games were set up alike, and putting one in the place of the other."""

from tiles_widget.support.errors import code_name

from . import positions
from .game import Game


def setup_of(game: Game) -> str:
    """The same text whenever a cell makes its game again. It has the seed only if the cell gave one."""
    players = [code_name(player) if callable(player) else player for player in game.players]
    actions = [game.at(step).action for step in range(1, game.last_step + 1)]
    seed = str(game.seed) if game._seed_was_given else None
    start = game._dealer.deals, positions.description(game)
    return str((players, game.rules, game.rounds, game.first, seed, start, actions))


def become(game: Game, other: Game) -> None:
    """Give a game another's line of play, so that a variable which holds it sees that too."""
    with game.lock:
        vars(game).update(other.__getstate__() | {"lang": game.lang, "_seed_was_given": game._seed_was_given})
        game.followers.notify()
