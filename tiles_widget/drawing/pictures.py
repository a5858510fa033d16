"""Which picture each of the model's objects shows as."""

from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import PublicState
from tiles_widget.game import Game

from .board import stills
from .results import workbench


def html(thing: object) -> str | None:
    """None for a result with too many numbers to draw, which then shows as text."""
    match thing:
        case Board():
            return stills.board_image(thing)
        case Rules():
            return stills.rules_image(thing)
        case PublicState():
            return stills.state_image(thing.public)
        case Game():
            return stills.game_image(thing, thing.lang)
    return workbench.html(thing)
