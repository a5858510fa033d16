"""An observer's exact odds for the hidden tiles."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from ..observation import Observation
from ..text import Phrase
from .patterns import Weights, arrangement_count, arrangement_weights, patterns_after, slot_weights


class SlotOdds(dict[int, Fraction]):
    """The chance of each number that a slot may hold. Any other number has chance 0."""

    def __missing__(self, number: int) -> Fraction:
        return Fraction(0)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{number}: {chance}" for number, chance in self.items()) + "}"


class Belief(Mapping[str, SlotOdds]):
    """The odds that follow from what one observer remembers. It never looks at the true tiles.

    >>> from tiles_widget import position
    >>> position(seen={"B": 2, "E": 6}).belief()["C"]
    {1: 1/4, 3: 1/4, 4: 1/4, 5: 1/4}
    """

    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self._tiles = observation.rules.tiles
        self._patterns = patterns_after(self._tiles, observation.evidence)

    @property
    def memory(self) -> int | None:
        return self.observation.memory

    @property
    def whose(self) -> Phrase:
        """The memory that these odds assume, in words."""
        return memory_phrase(self.memory)

    @cached_property
    def count(self) -> int:
        """How many arrangements are still possible."""
        return arrangement_count(self._tiles, self._patterns)

    @cached_property
    def weights(self) -> Weights:
        """Each possible arrangement, in slot order, with a whole number in proportion to its chance."""
        return arrangement_weights(self._tiles, self._patterns)

    @cached_property
    def _slots(self) -> list[SlotOdds]:
        slots = slot_weights(self._tiles, self._patterns)
        total = slots[0].total()
        return [SlotOdds({n: Fraction(weights[n], total) for n in sorted(weights)}) for weights in slots]

    def __getitem__(self, slot: str) -> SlotOdds:
        return SlotOdds(self._slots[self.observation.rules.slot_index(slot)])

    def __contains__(self, slot: object) -> bool:
        return isinstance(slot, str) and slot.upper() in self.observation.rules.slots

    def __iter__(self) -> Iterator[str]:
        return iter(self.observation.rules.slots)

    def __len__(self) -> int:
        return len(self._tiles)

    def __repr__(self) -> str:
        return f"Belief(memory={self.memory}, arrangements={self.count})"

    def _repr_html_(self) -> str:
        from ..drawing.stills import belief_image

        return belief_image(self)


def memory_phrase(memory: int | None) -> Phrase:
    kind = {None: "perfect", 0: "none"}.get(memory, "last")
    return Phrase(f"game.memory_{kind}", count=memory)
