"""Ways of choosing caps, as the exact chance of each action."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import pairwise
from typing import Any

from tiles_widget.engine.chance import DRAW_RANGE
from tiles_widget.engine.observation import Item, Observation
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import listed, one_of
from tiles_widget.support.errors import BadArgument, WrongType, code_name

from .moves import MAX_MOVES
from .setting import Caps

NAMED = ("random", "new")
_MOST_OPTIONS = 100
# How far inside a stretch of luck its ends are tried, so that rounding cannot cross a cut.
_INSET = 1e-7
_VISIBLE = [part.name for part in fields(Observation) if part.name != "luck"]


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


def action_chances(caps: Caps, seen: Observation, nth: int) -> dict[str, Fraction]:
    """What is done next, on the way to move `nth`. All but a bot take every chip and never stop."""
    if callable(caps):
        return _bot_chances(caps, seen)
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


@dataclass(frozen=True, repr=False)
class _Probe(Observation):
    """An observation that notes how many options a bot draws from."""

    sizes: set[int] = field(default_factory=set, compare=False)

    def choice(self, options: Sequence[Item]) -> Item:
        self.sizes.add(len(options))
        return super().choice(options)


def _bot_chances(bot: Callable[[Observation], str], seen: Observation) -> dict[str, Fraction]:
    """A bot's only chance is one draw, which picks among n options by cutting [0, 1) in n equal parts.

    So its action is the same between any two cuts, and trying each stretch gives the exact chances.
    """
    sizes = set(range(1, len(seen.legal_actions()) + 1))
    while max(sizes) <= _MOST_OPTIONS:
        sizes_tried = set(sizes)
        cuts = {Fraction(part, size) for size in sizes for part in range(size + 1)}
        chances: dict[str, Fraction] = defaultdict(Fraction)
        is_steady = True
        for low, high in pairwise(sorted(cuts)):
            at_low = _action_at(float(low) + _INSET, bot, seen, sizes)
            at_high = _action_at(float(high) - _INSET, bot, seen, sizes)
            chances[at_low] += high - low
            if at_low != at_high:
                is_steady = False
        if sizes != sizes_tried:  # the bot drew from a list of another length, which brings more cuts
            continue
        if is_steady:
            return chances
        break
    raise BadArgument("ask.bot_chance", name=code_name(bot))


def _action_at(draw: float, bot: Callable[[Observation], str], seen: Observation, sizes: set[int]) -> str:
    """What a bot does with a draw from [0, 1). The lengths of the lists that it picks from join `sizes`."""
    visible = {name: getattr(seen, name) for name in _VISIBLE}
    return seen.checked(bot(_Probe(**visible, luck=int(draw * DRAW_RANGE), sizes=sizes)))
