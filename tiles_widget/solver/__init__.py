"""Best play for one and for two players. docs/solver.md gives the method."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tiles_widget.bots.perfect import checked_target
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.support.checks import whole
from tiles_widget.support.languages import checked_language

from .jobs import job_for

if TYPE_CHECKING:
    from .solution import Solution

__all__ = ["solve"]


def solve(
    rules: Rules | None = None, players: int = 1, *, target: int | None = None, lang: str | None = None
) -> "Solution":
    """Find the best play for one round, with perfect memory.

    Alone, the aim is the fewest turns, to any number or to a `target` such as 4321. With two, it is to win.
    """
    players, lang = whole("players", players, 1, MAX_PLAYERS), lang and checked_language(lang)
    job = job_for(checked_rules(rules, players), players, checked_target(target))
    return replace(job.finish(lang), _lang=lang)
