"""What someone round the board has seen, and still remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tiles_widget.support.checks import whole

from . import flat
from . import transitions as t
from .chance import below
from .flat import Ints
from .rules import SLOTS
from .state import PublicState

if TYPE_CHECKING:
    from tiles_widget.probability.belief import Belief

Item = TypeVar("Item")
MAX_MEMORY = 1000


# Question ids spell out these two classes, so their names and fields cannot change.
class Sighting(NamedTuple):
    """The tile in the slot with this index was seen to be `number`."""

    slot: int
    number: int


class Swap(NamedTuple):
    """Two tiles changed places unseen, while the slot with this index was free."""

    free: int


Clue = Sighting | Swap
_sighting = cache(Sighting)  # making one takes longer than finding it


def clues_from(flat_rules: Ints, flat_state: Ints, flags: int, lifted: bool) -> tuple[Clue, ...]:
    """What an action adds to the evidence, given the state after it. A shuffle voids all earlier evidence."""
    free = flat_state[flat.FREE]
    swaps = (Swap(free),) * t.swaps_needed(flat_rules, flags) if flags & t.NEEDS_SWAPS else ()
    if lifted and not flags & t.NEEDS_SHUFFLE:
        return (_sighting(free, flat_state[flat.SHOWN]), *swaps)
    return swaps


def checked_memory(memory: Any) -> int | None:
    return None if memory is None else whole("memory", memory, 0, MAX_MEMORY)


@dataclass(frozen=True, repr=False)
class Observation(PublicState):
    """What a player knows: all that is in plain view, and what was seen since the shuffle.

    This is all that a bot is given. Get one from `game.observation()`.

    Args:
        rules: The rules of the game.
        players: How many play.
        rounds: How many rounds the game has.
        scores: For each earlier round, what each player scored.
        flat_state: All that lies in plain view, as whole numbers. Read it through `positions` and the rest.
        evidence: The sightings and secret swaps that are remembered, oldest first.
        memory: How many capped slots are remembered, or None for all.
        lang: The language of the game.
        luck: The random draw that `choice` uses. `Belief.choosing` refuses a bot that reads it directly.

    Example:
        >>> def first_cap(seen):
        ...     return seen.legal_actions()[0]
        >>> first_cap(tw.Game().observation())
        'B'
    """

    evidence: tuple[Clue, ...] = ()
    memory: int | None = None
    lang: str | None = field(default=None, compare=False)
    luck: int = field(default=0, compare=False)

    def with_memory(self, memory: int | None) -> "Observation":
        """The same moment for someone who remembers less.

        Args:
            memory: How many capped slots they remember, besides the tile on view. None is all of them.

        Returns:
            Their observation.

        Example:
            >>> tw.position(seen={"B": 2, "C": 5, "E": 6}).observation().with_memory(1).remembered
            {'E': 6, 'C': 5}
        """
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
        numbers: dict[str, int] = {}
        for clue in reversed(self.evidence):
            if isinstance(clue, Sighting):
                numbers.setdefault(SLOTS[clue.slot], clue.number)
        return numbers

    def belief(self, memory: int | None = None) -> "Belief":
        """The exact odds of the tiles for this observer.

        Args:
            memory: Give a count for an observer who remembers only that many capped slots.

        Returns:
            A `Belief`, which can be asked any question.

        Example:
            >>> tw.position(seen={"B": 2, "E": 6}).observation().belief()["C"]
            {1: 1/4, 3: 1/4, 4: 1/4, 5: 1/4}
        """
        from tiles_widget.probability.belief import Belief  # a layer above, offered where a bot looks for it

        return Belief(self.with_memory(memory))

    def choice(self, options: Sequence[Item]) -> Item:
        """Pick at random, in a way that the game's seed fixes. There is one draw for each action.

        Args:
            options: A list to pick from.

        Returns:
            One of them.

        Example:
            >>> seen = tw.Game(seed=1).observation()
            >>> seen.choice(seen.legal_actions()) in "BCDEF"
            True
        """
        return options[below(self.luck, len(options))]

    def _latest(self) -> dict[int, int]:
        """For each slot, newest first, where its latest sighting is in the evidence."""
        latest: dict[int, int] = {}
        for time in reversed(range(len(self.evidence))):
            if isinstance(clue := self.evidence[time], Sighting):
                latest.setdefault(clue.slot, time)
        return latest


def observe(
    state: PublicState, evidence: Sequence[Clue], lang: str | None = None, luck: int = 0
) -> Observation:
    """Built from a list of allowed fields, so that no hidden tile can come along."""
    visible = state.rules, state.players, state.rounds, state.scores, state.flat_state
    return Observation(*visible, tuple(evidence), None, lang, luck)
