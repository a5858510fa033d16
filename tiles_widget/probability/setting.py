"""All that a probability assumes: whose memory, what else is known, and how the game goes on."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias

from tiles_widget.engine.observation import Observation
from tiles_widget.support.errors import code_name
from tiles_widget.text import Phrase, say

from .expressions import Quantity, last_move

# A named way of choosing caps, the slots to lift in order, or a bot.
Caps: TypeAlias = str | tuple[str, ...] | Callable[[Observation], str]


class Setting(NamedTuple):
    """`conditions` are likelihoods: each weighs every outcome, and an event weighs it by 1 or 0."""

    observation: Observation
    conditions: tuple[Quantity, ...] = ()
    caps: Caps = "random"
    die: bool = False

    @property
    def lang(self) -> str | None:
        return self.observation.lang

    def looks_ahead(self, quantities: Iterable[Quantity]) -> bool:
        return any(last_move(quantity.facts) for quantity in (*quantities, *self.conditions))

    def known(self, lang: str | None) -> str:
        """The conditions in words."""
        words = [f"({c.text(lang)})" if c.op == "|" else c.text(lang) for c in self.conditions]
        if len(words) == 1:
            return self.conditions[0].text(lang)
        return reduce(lambda first, second: say("events.and", lang, first=first, second=second), words)

    def assumes(self, lang: str | None, *quantities: Quantity) -> str:
        """Whose probability this is: the memory, and the strategy where play matters."""
        if self.die:
            return say("ask.die", lang, faces=", ".join(map(str, sorted(self.observation.rules.tiles))))
        whose = memory_phrase(self.observation.memory).text(lang)
        if not self.looks_ahead(quantities):
            return whose
        if isinstance(self.caps, str):
            return say(f"ask.caps_{self.caps}", lang, whose=whose)
        if isinstance(self.caps, tuple):
            return say("ask.caps_listed", lang, whose=whose, slots=", ".join(self.caps))
        return say("ask.caps_bot", lang, whose=whose, name=self.caps_name)

    @property
    def caps_name(self) -> str:
        """A bot's repr tells its settings, unless it is the default one with an address in it."""
        return code_name(self.caps) if " at 0x" in repr(self.caps) else repr(self.caps)

    def sightings(self) -> str:
        return ", ".join(f"{slot} = {n}" for slot, n in reversed(self.observation.remembered.items()))


def memory_kind(memory: int | None) -> Literal["perfect", "last", "none"]:
    """Whether an observer remembers every reveal, the last few, or none."""
    if memory is None:
        return "perfect"
    return "last" if memory else "none"


def memory_phrase(memory: int | None) -> Phrase:
    return Phrase(f"game.memory_{memory_kind(memory)}", count=memory)
