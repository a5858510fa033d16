"""The steps of a game as a pandas table. Each row is made from what lay in plain view."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tiles_widget.engine.ring import jump_taken
from tiles_widget.probability.tiles.landings import landing
from tiles_widget.support.errors import TilesError
from tiles_widget.support.notebook import installed

from .dealer import Step

if TYPE_CHECKING:
    from pandas import DataFrame

# "Int64" and "boolean" may be empty, so a mean over a column counts only the rows that it applies to.
_COLUMNS = {
    "step": "int64",
    "round": "int64",
    "turn": "Int64",
    "seat": "Int64",
    "name": "string",
    "action": "string",
    "number": "Int64",
    "from_space": "Int64",
    "to_space": "Int64",
    "jumped": "boolean",
    "yellow": "boolean",
    "chip": "Int64",
    "took": "bool",
    "score": "Int64",
    "shuffled": "bool",
}


def history_frame(steps: Sequence[Step], names: Sequence[str]) -> "DataFrame":
    """A row for each step after the first, which is the set-up."""
    if not installed("pandas"):
        raise TilesError("simulation.no_pandas")
    from pandas import DataFrame

    rows = [{"step": index, **_row(*pair, names)} for index, pair in enumerate(pairwise(steps), 1)]
    return DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)


def _row(last: Step, step: Step, names: Sequence[str]) -> dict[str, Any]:
    before, after, seat = last.state.public, step.state.public, step.player
    row: dict[str, Any] = {"round": after.round, "action": step.action, "shuffled": step.shuffled}
    if step.action == "next_round":  # which no player does
        return row | {"took": False}
    row |= {
        "turn": last.turns + 1,
        "seat": seat,
        "name": names[seat],
        "chip": before.chip_here,
        "took": after.numbers[seat] != before.numbers[seat],
        "score": after.numbers[seat],
    }
    if step.number is None:
        return row
    landed = landing(before, after)
    chip_on = {space: digit for digit, space in before.chips[seat].items()}
    return row | {
        "number": step.number,
        "from_space": before.positions[seat],
        "to_space": landed.space,
        "jumped": jump_taken(before.rules.ring, before.positions[seat], step.number) is not None,
        "yellow": landed.yellow,
        "chip": chip_on.get(landed.space),
    }
