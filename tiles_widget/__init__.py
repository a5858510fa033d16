"""Play Momox in Jupyter, and teach exact probability with it.

Start with `tw.play()`. Type `tw.` and press Tab to see the rest, and Shift+Tab on a name to read about it.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import bots, house_rules
from .engine.observation import Observation
from .engine.ring import Board
from .engine.rules import Rules
from .engine.state import State
from .game import Game
from .game.positions import position
from .probability import move, moves, tile
from .probability.answers import Answer
from .probability.asking import distribution, independent, mean, p, table, tree, variance, venn, ways, where
from .probability.belief import Belief
from .probability.draws.bags import bag, coin, die
from .probability.draws.cards import deck
from .probability.draws.events import events
from .probability.runs import repeat, until
from .support.errors import TilesError
from .support.languages import set_language

# These are imported on first use, so that the model loads no widget library and no compiler.
if TYPE_CHECKING:
    from .board.widget import GameWidget, play
    from .classroom.desk.widget import teach
    from .classroom.experiments.widget import experiment
    from .classroom.journals.widget import journal
    from .classroom.lessons.widget import lesson
    from .classroom.markbook.gradebook.widget import marks
    from .classroom.markbook.pooling.widget import pool
    from .classroom.paper.cutouts import print_board
    from .classroom.paper.worksheets import worksheets
    from .classroom.quizzes.prediction import predict
    from .classroom.rooms.opening import room
    from .coach.skill import skill_test
    from .designer.widget import design
    from .drawing.exporting import export
    from .game.environment import env
    from .simulation import Results, compare, search, simulate, sweep, tournament
    from .solver import solve
    from .solver.solution import Solution

_ON_FIRST_USE = {
    "print_board": "classroom.paper.cutouts",
    "worksheets": "classroom.paper.worksheets",
    "skill_test": "coach.skill",
    "export": "drawing.exporting",
    "env": "game.environment",
    "Results": "simulation",
    "compare": "simulation",
    "search": "simulation",
    "simulate": "simulation",
    "sweep": "simulation",
    "tournament": "simulation",
    "solve": "solver",
    "Solution": "solver.solution",
    "design": "designer.widget",
    "experiment": "classroom.experiments.widget",
    "GameWidget": "board.widget",
    "play": "board.widget",
    "journal": "classroom.journals.widget",
    "lesson": "classroom.lessons.widget",
    "marks": "classroom.markbook.gradebook.widget",
    "pool": "classroom.markbook.pooling.widget",
    "predict": "classroom.quizzes.prediction",
    "room": "classroom.rooms.opening",
    "teach": "classroom.desk.widget",
}

__all__ = [
    "Answer",
    "Belief",
    "Board",
    "Game",
    "GameWidget",
    "Observation",
    "Results",
    "Rules",
    "Solution",
    "State",
    "TilesError",
    "bag",
    "bots",
    "coin",
    "compare",
    "deck",
    "design",
    "die",
    "distribution",
    "env",
    "events",
    "experiment",
    "export",
    "house_rules",
    "independent",
    "journal",
    "lesson",
    "marks",
    "mean",
    "move",
    "moves",
    "p",
    "play",
    "pool",
    "position",
    "predict",
    "print_board",
    "repeat",
    "room",
    "search",
    "set_language",
    "simulate",
    "skill_test",
    "solve",
    "sweep",
    "table",
    "teach",
    "tile",
    "tournament",
    "tree",
    "until",
    "variance",
    "venn",
    "ways",
    "where",
    "worksheets",
]


def _on_first_use(name: str) -> Any:
    if name in _ON_FIRST_USE:
        return getattr(import_module(f".{_ON_FIRST_USE[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:  # a type checker should still catch a wrong name
    __getattr__ = _on_first_use


def __dir__() -> list[str]:
    return list(__all__)
