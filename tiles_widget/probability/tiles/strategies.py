"""Ways of choosing caps, as the exact chance of each action."""

from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, cast

from tiles_widget.engine.chance import DRAW_RANGE, draw
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.rules import Rules
from tiles_widget.probability.setting import Caps
from tiles_widget.support.checks import listed, one_of
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, code_name

from .bot_luck import Lottery, OpenDraw
from .coming_moves import MAX_MOVES

NAMED = ("random", "new")
_CHECKS_PER_ACTION = 3
# How far inside a stretch real draws are taken, so that the rounding in `below` cannot cross its ends.
_INSET = 2**31


def checked_caps(caps: Any, rules: Rules) -> Caps:
    """A bot or a strategy's name as it is, and one slot or several as a tuple of letters."""
    if isinstance(caps, type):
        raise WrongType("errors.bot_class", name=caps.__name__)
    if callable(caps):
        return caps  # type: ignore[no-any-return]
    if isinstance(caps, str) and len(caps.strip()) != 1:
        return one_of("caps", caps, NAMED)
    slots = [caps] if isinstance(caps, str) else listed("caps", caps, 1, MAX_MOVES)
    return tuple(rules.slots[rules.slot_index(slot)] for slot in slots)


def action_chances(caps: str | tuple[str, ...], seen: Observation, nth: int) -> dict[str, Fraction]:
    """What is done next, on the way to move `nth`. With no bot, every chip is taken and no one stops."""
    if seen.phase == "collect":
        return {"take": Fraction(1)}
    capped = [slot for slot in seen.rules.slots if slot != seen.free]
    if isinstance(caps, tuple):
        options = [_listed_cap(caps, nth, capped)]
    elif caps == "new":
        remembered = seen.remembered
        options = [slot for slot in capped if slot not in remembered] or capped
    else:
        options = capped
    return dict.fromkeys(options, Fraction(1, len(options)))


def _listed_cap(caps: tuple[str, ...], nth: int, capped: list[str]) -> str:
    if nth > len(caps):
        raise BadArgument("ask.caps_run_out", nth=nth, slots=", ".join(caps))
    cap = caps[nth - 1]
    if cap not in capped:
        raise BadArgument("ask.cap_missing", nth=nth, slot=cap)
    return cap


class BotChances:
    """The chances of one bot's actions. `spend` hears of the work of each lottery, before it is done.

    A bot's only chance is one draw. It is given an `OpenDraw` in its place, which finds each stretch of draws
    that the bot cannot tell apart, and refuses any use of luck that it cannot count.
    """

    def __init__(self, bot: Callable[[Observation], str], spend: Callable[[int], None]) -> None:
        self._bot, self._spend = bot, spend
        self._lottery_chances = cache(self._find_lottery_chances)

    def __call__(self, seen: Observation) -> dict[str, Fraction]:
        chances: dict[str, Fraction] = defaultdict(Fraction)
        low = Fraction(0)
        while low < 1:
            high, actions = self._stretch_from(low, seen)
            self._check_on_real_draws(low, high, actions, seen)
            for action, chance in actions.items():
                chances[action] += (high - low) * chance
            low = high
        return chances

    def _stretch_from(self, low: Fraction, seen: Observation) -> tuple[Fraction, dict[str, Fraction]]:
        """Where the stretch of draws that starts at `low` ends, and the chance of each action within it."""
        actions: dict[str, Fraction] = defaultdict(Fraction)
        action, first = self._ask(low, 0, seen)
        high = first.high
        actions[action] += first.branch_chances[0]
        for branch, chance in enumerate(first.branch_chances[1:], start=1):
            action, luck = self._ask(low, branch, seen)
            if luck.branch_chances != first.branch_chances:
                raise self._refusal()
            high = min(high, luck.high)
            actions[action] += chance
        return high, actions

    def _ask(self, low: Fraction, branch: int, seen: Observation) -> tuple[str, OpenDraw]:
        luck = OpenDraw(low, self._lottery_chances, branch)
        try:
            action = seen.checked(self._bot(replace(seen, luck=cast(int, luck))))
        except Exception as error:
            if isinstance(error, TilesError) and not luck.was_misused:
                raise
            # A mistake in the bot shows on a real draw too, and is then reported as itself.
            self._bot(replace(seen, luck=_real_draw(low, luck.high, 0)))
            raise self._refusal() from None
        if luck.was_misused:
            raise self._refusal()
        return action, luck

    def _check_on_real_draws(
        self, low: Fraction, high: Fraction, actions: Container[str], seen: Observation
    ) -> None:
        """A bot with luck of its own, or one that counts its calls, does something else when asked again."""
        for nth in range(ceil((high - low) * _CHECKS_PER_ACTION * len(seen.legal_actions()))):
            if seen.checked(self._bot(replace(seen, luck=_real_draw(low, high, nth)))) not in actions:
                raise self._refusal()

    def _find_lottery_chances(self, lottery: Lottery) -> dict[int, Fraction]:
        self._spend(lottery.work)
        return lottery.chances()

    def _refusal(self) -> BadArgument:
        return BadArgument("ask.bot_chance", name=code_name(self._bot))


def _real_draw(low: Fraction, high: Fraction, nth: int) -> int:
    """One of a fixed series of draws in a stretch."""
    first = low.numerator * DRAW_RANGE // low.denominator + _INSET
    last = high.numerator * DRAW_RANGE // high.denominator - _INSET
    return first + draw(first, nth) % (last - first)
