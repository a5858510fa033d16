"""Ways of choosing caps, as the exact chance of each action."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import pairwise
from typing import Any

from tiles_widget.engine.observation import Item, Observation
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import listed, one_of
from tiles_widget.support.errors import BadArgument, WrongType, code_name

from .moves import MAX_MOVES
from .setting import Caps

NAMED = ("random", "new")
_MOST_OPTIONS = 100


def checked_caps(caps: Any, rules: Rules) -> Caps:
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
    options = [slot for slot in seen.rules.slots if slot != seen.free]
    if isinstance(caps, tuple):
        if nth > len(caps):
            raise BadArgument("ask.caps_run_out", nth=nth, slots=", ".join(caps))
        if caps[nth - 1] not in options:
            raise BadArgument("ask.cap_missing", nth=nth, slot=caps[nth - 1])
        options = [caps[nth - 1]]
    elif caps == "new":
        remembered = seen.remembered
        options = [slot for slot in options if slot not in remembered] or options
    return dict.fromkeys(options, Fraction(1, len(options)))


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
    visible = {part.name: getattr(seen, part.name) for part in fields(Observation) if part.name != "luck"}
    sizes = set(range(1, len(seen.legal_actions()) + 1))
    while max(sizes) <= _MOST_OPTIONS:
        chances: dict[str, Fraction] = defaultdict(Fraction)
        known, steady = len(sizes), True
        for low, high in pairwise(sorted({Fraction(i, n) for n in sizes for i in range(n + 1)})):
            ends = int((float(low) + 1e-7) * 2**62), int((float(high) - 1e-7) * 2**62)
            first, last = (seen.checked(bot(_Probe(**visible, luck=luck, sizes=sizes))) for luck in ends)
            chances[first] += high - low
            steady &= first == last
        if len(sizes) == known:
            if steady:
                return chances
            break
    raise BadArgument("ask.bot_chance", name=code_name(bot))
