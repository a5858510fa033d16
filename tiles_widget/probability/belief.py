"""An observer's exact odds, and every question that can be put to them."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

from tiles_widget.engine.observation import Observation
from tiles_widget.engine.rules import SLOTS
from tiles_widget.support.checks import listed
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import Phrase

from .answers import Answer, Question
from .explanation import Explanation
from .expressions import EVERY_TILE, Askable, Event, Quantity, as_event, as_quantity, exact, tile
from .outcomes import outcomes
from .patterns import Weights, arrangement_count, arrangement_weights, patterns_after, slot_weights
from .setting import Caps, Setting, memory_phrase
from .strategies import checked_caps
from .tables import BesideDie, Distribution, Independence, TwoWayTable
from .tree import Tree

__all__ = ["Belief", "memory_phrase"]


class Belief(Mapping[str, Distribution], Drawn):
    """The odds that follow from what one observer remembers. It never looks at the true tiles.

    >>> from tiles_widget import position
    >>> belief = position(seen={"B": 2, "E": 6}).belief()
    >>> belief["C"]
    {1: 1/4, 3: 1/4, 4: 1/4, 5: 1/4}
    >>> belief.p(tile("C") > tile("D"), given=tile("D") >= 4)
    1/6 ≈ 0.167 ≈ 16.7% (perfect memory)
    """

    def __init__(self, observation: Observation, setting: Setting | None = None) -> None:
        self.observation = observation
        self.setting = setting or Setting(observation)
        self._tiles = observation.rules.tiles
        # With nothing but sightings to go on, the patterns give the odds without listing arrangements.
        self._plain = not (self.setting.conditions or self.setting.die)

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
        if self.setting.die and not self.setting.conditions:
            return int(len(set(self._tiles)) ** len(self._tiles))
        return arrangement_count(self._tiles, self._patterns) if self._plain else len(self.weights)

    @cached_property
    def weights(self) -> Weights:
        """Each possible arrangement, in slot order, with a whole number in proportion to its chance."""
        if self._plain:
            return arrangement_weights(self._tiles, self._patterns)
        every = Quantity("fact", EVERY_TILE)
        chances = outcomes(self.setting, every).chances(every)
        scale = lcm(*{chance.denominator for chance in chances.values()})
        return {tuple(tiles): int(chance * scale) for (tiles,), chance in chances.items()}

    def p(self, event: Askable, given: "Askable | None" = None) -> Answer:
        """The probability of an event, or of a plain function of the arrangement being true."""
        return Question(self._given(given), as_event(event)).answer()

    def mean(self, quantity: Askable, given: "Askable | None" = None) -> Answer:
        return Question(self._given(given), as_quantity(quantity), "mean").answer()

    def variance(self, quantity: Askable, given: "Askable | None" = None) -> Answer:
        return Question(self._given(given), as_quantity(quantity), "variance").answer()

    def distribution(self, quantity: Askable, given: "Askable | None" = None) -> Distribution:
        return Distribution(self._given(given), as_quantity(quantity))

    def table(self, rows: Askable, columns: Askable, given: "Askable | None" = None) -> TwoWayTable:
        """A two-way table of two events or quantities."""
        return TwoWayTable(self._given(given), as_quantity(rows), as_quantity(columns))

    def independent(self, first: Askable, second: Askable, given: "Askable | None" = None) -> Independence:
        return Independence(self.table(first, second, given))

    def explain(self, event: Askable, given: "Askable | None" = None) -> Explanation:
        """The same as `p(event, given).explain()`."""
        return self.p(event, given).explain()

    def tree(self, event: Askable, given: "Askable | None" = None) -> Tree:
        """A tree diagram, with a level for each tile or move that the event or quantity names."""
        return Tree(self._given(given), as_quantity(event))

    def beside_die(self, event: Askable, given: "Askable | None" = None) -> BesideDie:
        """The same event or quantity for the tiles and for a fair die."""
        asked = event if isinstance(event, Quantity) else as_event(event)
        return BesideDie(self._given(given), asked)

    def given(self, event: Askable) -> "Belief":
        """The odds for someone who also knows that an event is true."""
        return self.update(as_event(event))

    def update(self, likelihood: Askable) -> "Belief":
        """Bayes' rule. `likelihood` is the chance, for each arrangement, of the news that has just come."""
        setting = self.setting._replace(conditions=(*self.setting.conditions, _news(likelihood)))
        outcomes(setting)  # impossible news is refused here, not at the next question
        return Belief(self.observation, setting)

    def witness(self, says: Askable, right: float | Fraction) -> "Belief":
        """The odds after someone who is `right` that often, asked yes or no, says that an event is true."""
        event, chance = as_event(says), exact(right)
        if not 0 <= chance <= 1:
            raise BadArgument("ask.right", value=shown(right))
        likelihood = event * (2 * chance - 1) + (1 - chance)
        return self.update(likelihood.worded("witness", what=event, right=Fraction(chance)))

    def host(
        self,
        opens: str,
        shows: int | None = None,
        *,
        picked: str,
        prize: int,
        among: Iterable[str] | None = None,
    ) -> "Belief":
        """The odds after a host who knows the tiles opens a slot, and perhaps `shows` its number.

        The host picks at random `among` the face-down slots, never the one `picked` or the `prize`.
        """
        seen, rules = self.observation, self.observation.rules
        if among is None:
            among = [slot for slot in rules.slots if slot != seen.free or not seen.shown]
        named = listed("among", list(among) if isinstance(among, str) else among, 1, len(SLOTS))
        opens, picked, *named = (SLOTS[rules.slot_index(slot)] for slot in (opens, picked, *named))
        if opens not in (doors := sorted(set(named) - {picked})):
            raise BadArgument("ask.host_opens", slot=opens, slots=", ".join(doors))
        if exact(prize) not in rules.tiles:
            raise BadArgument("ask.prize", value=shown(prize), tiles=list(rules.tiles))
        allowed = tile(opens) != prize
        choices = sum((tile(door) != prize for door in doors if door != opens), start=1)
        likelihood = (allowed if shows is None else allowed & (tile(opens) == shows)) / choices
        slot = opens if shows is None else f"{opens} = {shows}"
        return self.update(likelihood.worded("host", slot=slot, slots=", ".join(doors), prize=prize))

    def choosing(self, caps: Caps | Iterable[str]) -> "Belief":
        """The odds when coming caps are chosen at "random", "new" ones first, from a list, or by a bot."""
        return self._rechecked(self.setting._replace(caps=checked_caps(caps, self.observation.rules)))

    def with_die(self) -> "Belief":
        """The odds if every tile and every move were a fresh roll of a fair die with the same numbers."""
        return self._rechecked(self.setting._replace(die=True))

    def _rechecked(self, setting: Setting) -> "Belief":
        if setting.conditions:
            outcomes(setting)
        return Belief(self.observation, setting)

    def _given(self, event: "Askable | None") -> Setting:
        if event is None:
            return self.setting
        return self.setting._replace(conditions=(*self.setting.conditions, as_event(event)))

    @cached_property
    def _patterns(self) -> Weights:
        return patterns_after(self._tiles, self.observation.evidence)

    @cached_property
    def _slots(self) -> list[dict[int, Fraction]]:
        slots = slot_weights(self._tiles, self._patterns)
        total = slots[0].total()
        return [{n: Fraction(weights[n], total) for n in sorted(weights)} for weights in slots]

    def __getitem__(self, slot: str) -> Distribution:
        index = self.observation.rules.slot_index(slot)
        return Distribution(self.setting, tile(SLOTS[index]), self._slots[index] if self._plain else None)

    def __contains__(self, slot: object) -> bool:
        return isinstance(slot, str) and slot.upper() in self.observation.rules.slots

    def __iter__(self) -> Iterator[str]:
        return iter(self.observation.rules.slots)

    def __len__(self) -> int:
        return len(self._tiles)

    def __repr__(self) -> str:
        return f"Belief(memory={self.memory}, arrangements={self.count})"


def _news(likelihood: Any) -> Quantity:
    """A likelihood with no name of its own is worded as news, since its formula is not a statement."""
    quantity = as_quantity(likelihood)
    if isinstance(quantity, Event) or (quantity is likelihood and quantity.label):
        return quantity
    return (quantity * 1).worded("news", what=quantity)
