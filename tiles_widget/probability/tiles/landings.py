"""Where lifting a cap may lead. The board, the class's tallies and `move(1)` all take it from here."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.engine.state import PublicState
from tiles_widget.engine.transitions import chip_at


class Landing(NamedTuple):
    """A space is yellow whether or not the rules give a move for it. `chip` is one of the mover's own."""

    space: int
    yellow: bool
    chip: bool


class LandingOdds(NamedTuple):
    """The chance of landing on each space, on any yellow one, and on one of the mover's own chips."""

    spaces: dict[int, Fraction]
    yellow: Fraction
    chip: Fraction


def landing(before: PublicState, after: PublicState) -> Landing:
    """Where the move from one state to the next put its pawn."""
    space = after.positions[before.player]
    digit = chip_at(before.flat_rules, before.flat_state, before.player, space)
    return Landing(space, yellow=space in before.rules.ring.yellow, chip=bool(digit))


def landing_odds(state: PublicState, slot: str, numbers: Mapping[int, Fraction]) -> LandingOdds:
    """The odds of lifting a slot whose tile shows each of `numbers` with that chance."""
    spaces: dict[int, Fraction] = defaultdict(Fraction)
    yellow = Fraction(0)
    chip = Fraction(0)
    for number, chance in numbers.items():
        after, _ = state.after(slot, number)
        landed = landing(state, after)
        spaces[landed.space] += chance
        if landed.yellow:
            yellow += chance
        if landed.chip:
            chip += chance
    return LandingOdds(dict(spaces), yellow, chip)
