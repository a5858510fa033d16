"""Play Momox in Jupyter, and teach exact probability with it. Start with `play()`."""

from importlib import import_module
from typing import Any

from . import bots, house_rules
from .board import Board
from .errors import TilesError
from .game import Game
from .positions import position
from .probability import move, moves, tile
from .rules import Rules
from .text import set_language

# Imported on first use, so that the model loads no widget library and no compiler.
_ON_FIRST_USE = {
    "GameWidget": "widgets.game_widget",
    "RulesForm": "widgets.rules_form",
    "play": "widgets.game_widget",
    "experiment": "widgets.experiment",
    "predict": "widgets.prediction",
    "simulate": "simulation",
    "compare": "simulation",
    "sweep": "simulation",
    "tournament": "simulation",
    "share": "widgets.share",
    "pool": "widgets.pool",
    "worksheets": "classroom.worksheets",
    "print_board": "classroom.cutouts",
    "solve": "solver",
}

__all__ = ["Board", "Game", "Rules", "TilesError", "bots", "house_rules", "position", "set_language"]
__all__ += ["move", "moves", "tile"]
__all__ += list(_ON_FIRST_USE)


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_ON_FIRST_USE[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
