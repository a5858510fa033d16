"""Remembering, or just lucky? One player's lifts, set against lifting at random.

A cap lifted at random shows any tile but the one on view, wherever the tiles lie. So the chance of each hit
follows from what was in plain view, and neither a hidden tile nor a belief is needed.
"""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum
from typing import Any, NamedTuple

from tiles_widget.engine.state import PublicState
from tiles_widget.engine.transitions import TURN_ENDED
from tiles_widget.game.game import Game, as_played
from tiles_widget.game.seats import names_of
from tiles_widget.support.checks import one_of, plain, whole
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.languages import optional_language
from tiles_widget.text import number, percent, say

RARE = 0.05  # a p-value up to this counts as evidence
MAX_LIFTS = 20_000
SMALLEST_P_VALUE = 1e-20
_NEGLIGIBLE = 1e-30  # all that is dropped for being less than this is far less than the smallest p-value


class _Try(NamedTuple):
    """A lift that could have hit and could have missed. `chance` is that of a hit with a random cap."""

    chance: float
    is_hit: bool


@dataclass(frozen=True, repr=False)
class SkillTest(Drawn):
    """How one player's lifts compare with lifting at random. `tw.skill_test` makes it.

    Attributes:
        name: What the player is called.
        lifts: How many caps they lifted.
        tries: How many of those lifts could have hit and could have missed.
        hits: How many tries reached their own chip or, with no chip in reach, earned another move.
        expected: How many hits lifting at random gives in those tries, on average.
        distribution: For each number of hits, its chance when lifting at random.
        is_over: Whether the game had ended.
        lang: The language that it is shown in.
    """

    name: str
    lifts: int
    tries: int
    hits: int
    expected: float
    distribution: dict[int, float]
    is_over: bool
    lang: str | None

    @property
    def p_value(self) -> float:
        """The chance of at least this many hits, if every cap were lifted at random. It is 1 with no try."""
        if not self.hits:
            return 1.0
        tail = fsum(chance for hits, chance in self.distribution.items() if hits >= self.hits)
        return min(max(tail, SMALLEST_P_VALUE), 1.0)

    def __repr__(self) -> str:
        return " ".join(findings(self))


def skill_test(game: Any, player: int | str = 0, *, lang: str | None = None) -> SkillTest:
    """Remembering, or just lucky? Compare one player's lifts with lifting at random.

    It looks at the game up to the step on view, and tells nothing of where any tile lies. From a variation,
    it looks at the game as it was played.

    Args:
        game: A `tw.Game`, or a board from `tw.play`. The player may have lifted up to 20,000 caps.
        player: A seat, counted from 0, or a name.
        lang: "en" or "pt-BR". Left out, it is the language of the board or the game.

    Returns:
        A `SkillTest`, which shows as a chart with its meaning in words. Its `p_value` is the chance that
        lifting at random would do at least as well.

    Example:
        >>> game = tw.Game([tw.bots.Greedy(), tw.bots.Random()], rounds=3, seed=1)
        >>> game.play_bots()
        >>> tw.skill_test(game, "Greedy").p_value < 0.05
        True
    """
    played = getattr(game, "game", game)
    if not isinstance(played, Game):
        raise WrongType("skill.not_a_game", value=shown(game))
    lang = optional_language(lang) or game.lang
    names = names_of(played.players, lang)
    seat = _seat_of(player, names)
    with played.lock:
        played = as_played(played)
        steps = [played.at(step) for step in range(played.step + 1)]
    lifts = [
        (before.state.public, step.action, step.number)
        for before, step in pairwise(steps)
        if step.player == seat and step.action and step.number
    ]
    if len(lifts) > MAX_LIFTS:
        raise BadArgument("skill.too_long", most=number(MAX_LIFTS, lang))
    tries = [each for lift in lifts if (each := _try_of(*lift))]
    return SkillTest(
        name=names[seat],
        lifts=len(lifts),
        tries=len(tries),
        hits=sum(each.is_hit for each in tries),
        expected=fsum(each.chance for each in tries),
        distribution=chances_of_hits([each.chance for each in tries]),
        is_over=steps[-1].state.phase == "game_over",
        lang=lang,
    )


def _seat_of(player: Any, names: tuple[str, ...]) -> int:
    if isinstance(plain(player), str):
        return names.index(one_of("player", player, names))
    return whole("player", player, 0, len(names) - 1)


def _try_of(before: PublicState, slot: str, showed: int) -> _Try | None:
    capped = list(before.rules.tiles)
    if before.shown:
        capped.remove(before.shown)
    wanted = _wanted(before, slot, dict.fromkeys(capped))
    chance = sum(tile in wanted for tile in capped) / len(capped)
    return _Try(chance, showed in wanted) if 0 < chance < 1 else None


def _wanted(before: PublicState, slot: str, tiles: Iterable[int]) -> set[int]:
    """The tiles that reach an own chip. If none does, those that earn another move."""
    reach_a_chip, go_again = set(), set()
    for tile in tiles:
        after, flags = before.after(slot, tile)
        if after.phase == "collect" or after.numbers != before.numbers:
            reach_a_chip.add(tile)
        elif not flags & TURN_ENDED:
            go_again.add(tile)
    return reach_a_chip or go_again


def chances_of_hits(chances: Sequence[float]) -> dict[int, float]:
    """The chance of each number of hits in independent tries: the Poisson binomial distribution.

    >>> chances_of_hits([0.5, 0.25])
    {0: 0.375, 1: 0.5, 2: 0.125}
    """
    fewest, run = 0, [1.0]
    for hit in chances:
        miss = 1 - hit
        run = [same * miss + one_fewer * hit for same, one_fewer in zip([*run, 0], [0, *run], strict=True)]
        # Dropping the far tails keeps a long game quick.
        while run[-1] < _NEGLIGIBLE:
            run.pop()
        while run[0] < _NEGLIGIBLE:
            run.pop(0)
            fewest += 1
    return dict.fromkeys(range(len(chances) + 1), 0.0) | dict(enumerate(run, fewest))


def findings(test: SkillTest) -> list[str]:
    """The score, the p-value and what follows from it. With no try, only why there is nothing to test."""
    lang, name = test.lang, test.name
    if not test.tries:
        return [say("skill.no_tries" if test.lifts else "skill.no_lifts", lang, name=name)]
    hits, tries = number(test.hits, lang), number(test.tries, lang)
    return [
        say("skill.score", lang, name=name, hits=hits, tries=tries),
        say("skill.chance", lang, hits=hits, chance=_written(test.p_value, lang)),
        say("skill.rare" if test.p_value <= RARE else "skill.not_rare", lang, name=name),
    ]


def _written(p_value: float, lang: str | None) -> str:
    """Write a p-value, with enough places that one just over the line does not seem to be on it."""
    written = percent(p_value, lang, 3 if RARE < p_value < RARE + 0.001 else 1)
    key = {"<": "skill.below", ">": "skill.above"}.get(written[0], "skill.about")
    return written if p_value == 1 else say(key, lang, chance=written.lstrip("<>"))
