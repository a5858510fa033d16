"""What someone at the table has seen, and still remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .chance import below
from .errors import whole
from .rules import SLOTS
from .state import PublicState

if TYPE_CHECKING:
    from .probability.belief import Belief

Option = TypeVar("Option")
MAX_MEMORY = 1000


class Sighting(NamedTuple):
    """The tile in the slot with this index was seen to be `number`."""

    slot: int
    number: int


class Swap(NamedTuple):
    """Two tiles changed places unseen, while the slot with this index was free."""

    free: int


Clue = Sighting | Swap


def checked_memory(memory: Any) -> int | None:
    return None if memory is None else whole("memory", memory, 0, MAX_MEMORY)


@dataclass(frozen=True, repr=False)
class Observation(PublicState):
    """A `PublicState` and the clues since the last shuffle, oldest first. This is all that a bot gets."""

    evidence: tuple[Clue, ...] = ()
    memory: int | None = None
    lang: str | None = field(default=None, compare=False)
    luck: int = field(default=0, compare=False)

    @classmethod
    def of(cls, state: PublicState, evidence: Sequence[Clue], lang: str | None, luck: int) -> "Observation":
        visible = state.rules, state.players, state.rounds, state.scores, state.table
        return cls(*visible, tuple(evidence), None, lang, luck)

    def with_memory(self, memory: int | None) -> "Observation":
        """The same moment for someone who knows the tile on view and `memory` other slots."""
        memory = checked_memory(memory)
        if memory is None or (self.memory is not None and self.memory <= memory):
            return self
        # The tile on view, if there is one, is the latest sighting.
        kept = list(self._latest().values())[: memory + 1]
        evidence = tuple(
            clue
            for time, clue in enumerate(self.evidence)
            if time in kept or (kept and time > kept[-1] and isinstance(clue, Swap))
        )
        return replace(self, evidence=evidence, memory=memory)

    @property
    def remembered(self) -> dict[str, int]:
        """The number last seen in each remembered slot, newest first. A secret swap may have moved it."""
        return {SLOTS[slot]: self.evidence[time][-1] for slot, time in self._latest().items()}

    def belief(self, memory: int | None = None) -> "Belief":
        """The exact odds of the tiles for this observer, or for one who remembers less."""
        from .probability.belief import Belief  # a layer above; here so that a bot finds it where it looks

        return Belief(self.with_memory(memory))

    def choice(self, options: Sequence[Option]) -> Option:
        """One of `options` at random, fixed by the game's seed. There is one draw for each action."""
        return options[below(self.luck, len(options))]

    def _latest(self) -> dict[int, int]:
        """For each slot, newest first, where its latest sighting is in the evidence."""
        latest: dict[int, int] = {}
        for time in reversed(range(len(self.evidence))):
            if isinstance(clue := self.evidence[time], Sighting):
                latest.setdefault(clue.slot, time)
        return latest
