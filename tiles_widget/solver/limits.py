"""Which games the solver takes, and why it refuses the others."""

from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.support.errors import TilesError, as_typed
from tiles_widget.support.notebook import installed
from tiles_widget.text import has_entry, number

# Any other option must be at its default, so that one added to `Rules` is never quietly ignored.
UNDERSTOOD = ("board", "tiles", "collect", "extra_move", "reshuffle_after", "after_reshuffle", "unfinished")
MOST_POSITIONS = {1: 3_000_000, 2: 125_000_000}  # by number of players
_LIBRARIES = {1: ["numpy"], 2: ["numba", "numpy"]}


class Unsolvable(TilesError):
    """The solver cannot do this game."""


def check_options(rules: Rules) -> None:
    for name in rules.changes:
        if name not in UNDERSTOOD:
            reason = f"solver.option_{name}" if has_entry(f"solver.option_{name}") else "solver.option"
            raise Unsolvable(reason, name=name, default=as_typed(OPTIONS[name].default))


def check_solvable(rules: Rules, players: int, target: int | None) -> None:
    if players > 2:
        raise Unsolvable("solver.players", players=players)
    check_options(rules)
    if target and players == 2:
        raise Unsolvable("solver.target_alone")
    for library in _LIBRARIES[players]:
        if not installed(library):
            raise Unsolvable(f"solver.no_{library}")


def check_size(positions: int, players: int) -> None:
    if positions > MOST_POSITIONS[players]:
        raise Unsolvable("solver.too_large", size=number(positions), most=number(MOST_POSITIONS[players]))


def for_one_round(rules: Rules) -> Rules:
    """The rules as far as best play depends on them. How a round goes on the tally is no part of that."""
    if "unfinished" not in rules.changes:
        return rules
    return rules.replace(unfinished=OPTIONS["unfinished"].default)
