"""A probability as whole numbers: of arrangements, and of imagined games."""

from contextlib import suppress
from fractions import Fraction
from math import ceil, lcm
from typing import NamedTuple

from tiles_widget.probability.answers import Question, chance_of_conditions
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import Quantity, every_tile
from tiles_widget.probability.setting import Setting
from tiles_widget.probability.tiles.patterns import (
    Arrangement,
    arrangement_count,
    blank_pattern,
    patterns_after,
)

_ROUND_NUMBERS = (100, 120, 300, 360, 600, 720, 1000)
_FEWEST_GAMES = 100
_MOST_EXACT_GAMES = 100_000
_FEWEST_ROUNDED_GAMES = 1000
# A count that is rounded is above this, so that the rounding matters little.
_SMALLEST_ROUNDED_COUNT = 10


class Census(NamedTuple):
    """Counts of arrangements, and for each one that remains, whether it is favourable."""

    total: int
    after_sightings: int
    remaining: dict[Arrangement, bool]
    equally_likely: bool


class Frequencies(NamedTuple):
    """Imagined games. `hits` and `misses` are among those that fit the conditions.

    `happens` counts the event among all the games, and is there when the news is not just an event.
    """

    games: int
    rounded: bool
    hits: int
    misses: int
    happens: int | None = None


def census_of(setting: Setting, event: Quantity) -> Census:
    tiles = setting.observation.rules.tiles
    arrangement = every_tile()
    chances = outcomes(setting, arrangement, event).chances(arrangement, event)
    return Census(
        total=arrangement_count(tiles, {blank_pattern(tiles): 1}),
        after_sightings=arrangement_count(tiles, patterns_after(tiles, setting.observation.evidence)),
        remaining={tuple(numbers): favourable for numbers, favourable in chances},
        equally_likely=len(set(chances.values())) == 1,
    )


def frequencies_of(setting: Setting, event: Quantity) -> Frequencies:
    """Whole numbers of games in just the right proportions, or rounded ones where those would be huge."""
    chance = Fraction(Question(setting, event).answer())
    fitting = chance_of_conditions(setting)
    shares = {"hits": chance * fitting, "misses": (1 - chance) * fitting}
    if not all(condition.is_event for condition in setting.conditions):
        with suppress(Exception):  # the event may have no value in games that the news rules out
            shares["happens"] = Question(setting._replace(conditions=()), event).answer()
    denominator = lcm(*(share.denominator for share in shares.values()))
    rounded = denominator > _MOST_EXACT_GAMES
    if rounded:
        games = _games_to_round(min(share for share in shares.values() if share))
    else:
        games = _games_divisible_by(denominator)
    return Frequencies(games, rounded, **{name: round(share * games) for name, share in shares.items()})


def _games_divisible_by(denominator: int) -> int:
    for games in _ROUND_NUMBERS:
        if games % denominator == 0:
            return games
    return denominator * ceil(_FEWEST_GAMES / denominator)


def _games_to_round(smallest_share: Fraction) -> int:
    """A power of ten in which even the smallest share is a fair count."""
    games = _FEWEST_ROUNDED_GAMES
    while games <= ceil(_SMALLEST_ROUNDED_COUNT / smallest_share):
        games *= 10
    return games
