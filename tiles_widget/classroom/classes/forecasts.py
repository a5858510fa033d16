"""Chances given before a lift: what they can be about, what they score, and how often they came true."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.game import Game
from tiles_widget.probability.tiles.landings import landing, landing_odds
from tiles_widget.text.numbers import rounded

EVENTS = ("yellow", "chip", "even")
MOST_POINTS = 100


class Lift(NamedTuple):
    """A lift that the class forecast. `exact` is the chance for someone who remembers every tile."""

    turn: int
    slot: str
    event: str
    exact: Fraction
    happened: bool


class Band(NamedTuple):
    """The `given` forecasts that round to `said` per cent. `came_true` of them did."""

    said: int
    given: int
    came_true: int


def settled(game: Game, turn: int, event: str) -> Lift:
    """The lift that led to the game's position."""
    step, seen = game.at(game.step), game.observation(step=game.step - 1)
    slot = str(step.action)
    numbers = seen.belief()[slot]
    if event == "even":
        exact = sum((chance for number, chance in numbers.items() if number % 2 == 0), Fraction(0))
        return Lift(turn, slot, event, Fraction(exact), (step.number or 0) % 2 == 0)
    odds, landed = landing_odds(seen, slot, numbers), landing(seen, step.state)
    if event == "yellow":
        return Lift(turn, slot, event, odds.yellow, landed.yellow)
    return Lift(turn, slot, event, odds.chip, landed.chip)


def points(percent: int, happened: bool) -> Fraction:
    """Brier's rule, turned so that more is better. On average, the chance that you believe scores most.

    >>> float(points(70, True)), float(points(70, False)), float(points(50, True))
    (91.0, 51.0, 75.0)
    """
    miss = int(happened) - Fraction(percent, 100)
    return MOST_POINTS * (1 - miss**2)


def calibration(lifts: Iterable[Lift], forecasts: Mapping[int, Mapping[int, int]]) -> list[Band]:
    """`forecasts` has the percentages by turn and student. They are grouped to the nearest ten."""
    bands: dict[int, Band] = {}
    for lift in lifts:
        for percent in forecasts.get(lift.turn, {}).values():
            said = 10 * int(rounded(Fraction(percent, 10), 0))
            _, given, came_true = bands.get(said, Band(said, 0, 0))
            bands[said] = Band(said, given + 1, came_true + lift.happened)
    return sorted(bands.values())
