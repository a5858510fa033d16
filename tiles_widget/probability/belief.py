"""An observer's exact odds, and every question that can be put to them."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any

from tiles_widget.engine.observation import Clue, Observation
from tiles_widget.engine.rules import SLOTS
from tiles_widget.support.checks import listed
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import Phrase

from .answers import Answer, Question
from .beside_die import BesideDie
from .distributions import Distribution
from .outcomes import outcomes
from .questions.expressions import Askable, Quantity, as_event, as_quantity, every_tile, tile
from .questions.operations import exact
from .questions.refusals import given_by_name
from .runs import asked_in
from .setting import Caps, Setting, memory_phrase
from .tiles.patterns import Weights, arrangement_count, arrangement_weights, patterns_after, slot_weights
from .tiles.strategies import checked_caps
from .working.explanation import Explanation
from .working.tables import Independence, TwoWayTable
from .working.tree import Tree


class Belief(Mapping[str, Distribution], Drawn):
    """The exact odds that follow from what one observer remembers. Get one from `game.belief()`.

    It never looks at the true tiles. `belief["C"]` is the distribution of one slot. Wherever a method takes
    an event or a quantity, a function will do too: it is given the tiles, as `tiles["C"]` or `tiles[2]`.
    News, such as `given` and `witness`, gives a new belief; separate pieces of news are taken as
    independent, given the tiles.

    Args:
        observation: What the observer knows, from `game.observation()`.
        setting: Anything else that is assumed. Leave it out: `given`, `choosing` and the rest fill it in.

    Example:
        >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
        >>> belief["C"]
        {1: 1/4, 3: 1/4, 4: 1/4, 5: 1/4}
        >>> belief.p(tw.tile("C") > tw.tile("D"), given=tw.tile("D") >= 4)
        1/6 ≈ 0.167 ≈ 16.7% (perfect memory)
    """

    def __init__(self, observation: Observation, setting: Setting | None = None) -> None:
        self.observation = observation
        self.setting = setting or Setting(observation)
        self._tiles = observation.rules.tiles
        self._plain = _is_plain(self.setting)

    @property
    def memory(self) -> int | None:
        """How many capped slots the observer remembers, or None for all."""
        return self.observation.memory

    @property
    def whose(self) -> Phrase:
        """The memory that these odds assume, in words."""
        return memory_phrase(self.memory)

    @cached_property
    def count(self) -> int:
        """How many arrangements are still possible."""
        if self._plain:
            return arrangement_count(self._tiles, self._patterns)
        if self.setting.conditions:
            return len(self.weights)
        faces = len(set(self._tiles))
        return int(faces ** len(self._tiles))

    @cached_property
    def weights(self) -> Weights:
        """Each possible arrangement, in slot order, with a whole number in proportion to its chance."""
        if self._plain:
            return arrangement_weights(self._tiles, self._patterns)
        arrangement = every_tile()
        chances = outcomes(self.setting, arrangement).chances_of(arrangement)
        scale = lcm(*{chance.denominator for chance in chances.values()})
        return {tuple(tiles): int(chance * scale) for tiles, chance in chances.items()}

    @given_by_name
    def p(self, event: Askable, *, given: Askable | None = None) -> Answer:
        """The probability of an event.

        Args:
            event: Such as `tw.tile("C") == 3`, or a function of the tiles that gives True or False.
            given: An event that is known to be true.

        Returns:
            An exact fraction, which can `explain()` itself.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.p(tw.tile("C") > tw.tile("D"), given=tw.tile("D") <= 4)
            2/3 ≈ 0.667 ≈ 66.7% (perfect memory)
            >>> belief.p(lambda tiles: max(tiles["C"], tiles["D"]) == 5)
            1/2 = 0.5 = 50% (perfect memory; the function is given the 6 tiles of the game)
        """
        return Question(*self._asked(given, as_event(event))).answer()

    @given_by_name
    def mean(self, quantity: Askable, *, given: Askable | None = None) -> Answer:
        """The mean, or expected value, of a quantity.

        Args:
            quantity: Such as `tw.tile("C") + tw.tile("D")`, or a function of the tiles.
            given: An event that is known to be true.

        Returns:
            An exact fraction, which can `explain()` itself.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.mean(tw.tile("C") + tw.tile("D"))
            13/2 = 6.5 (perfect memory)
        """
        return Question(*self._asked(given, as_quantity(quantity)), "mean").answer()

    @given_by_name
    def variance(self, quantity: Askable, *, given: Askable | None = None) -> Answer:
        """The variance of a quantity.

        Args:
            quantity: Such as `tw.tile("C") + tw.tile("D")`, or a function of the tiles.
            given: An event that is known to be true.

        Returns:
            An exact fraction, which can `explain()` itself.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.variance(tw.tile("C"))
            35/16 = 2.1875 (perfect memory)
        """
        return Question(*self._asked(given, as_quantity(quantity)), "variance").answer()

    @given_by_name
    def distribution(self, quantity: Askable, *, given: Askable | None = None) -> Distribution:
        """The chance of each value that a quantity can take.

        Args:
            quantity: Such as `tw.tile("C") + tw.tile("D")`, or a function of the tiles.
            given: An event that is known to be true.

        Returns:
            A dict from value to probability, with `.mean` and `.variance`. It shows as a bar chart.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.distribution(tw.tile("B") + tw.tile("C"))
            {3: 1/4, 5: 1/4, 6: 1/4, 7: 1/4}
        """
        return Distribution(*self._asked(given, as_quantity(quantity)))

    @given_by_name
    def table(self, rows: Askable, columns: Askable, *, given: Askable | None = None) -> TwoWayTable:
        """A two-way table of two events or quantities.

        Args:
            rows: The event or quantity down the side.
            columns: The one along the top.
            given: An event that is known to be true.

        Returns:
            The table. `table[row, column]` is one cell, and `.rows` and `.columns` are the margins.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> table = belief.table(tw.tile("C"), tw.tile("D").even)
            >>> table[3, True]
            1/12 ≈ 0.0833 ≈ 8.33% (perfect memory)
        """
        setting, (first, second) = self._all_asked(given, as_quantity(rows), as_quantity(columns))
        return TwoWayTable(setting, first, second)

    @given_by_name
    def independent(self, first: Askable, second: Askable, *, given: Askable | None = None) -> Independence:
        """Whether two events or quantities are independent.

        Args:
            first: One event or quantity.
            second: The other.
            given: An event that is known to be true.

        Returns:
            A verdict that is true or false in an `if`, and shows the products that decide it.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> bool(belief.independent(tw.tile("C").even, tw.tile("D").even))
            False
        """
        return Independence(self.table(first, second, given=given))

    @given_by_name
    def explain(self, event: Askable, *, given: Askable | None = None) -> Explanation:
        """The working behind a probability. It is the same as `p(...).explain()`.

        Args:
            event: Such as `tw.tile("C") == 3`.
            given: An event that is known to be true.

        Returns:
            An explanation, in words and as a picture.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.explain(tw.tile("C") == 3).sentences[1]
            'Seeing B = 2, E = 6 rules out 696 and leaves 24.'
        """
        return self.p(event, given=given).explain()

    @given_by_name
    def tree(self, event: Askable, *, given: Askable | None = None) -> Tree:
        """A tree diagram, with a level for each tile or move that is asked about.

        It branches only on what is asked, stops where the result is settled, and joins branches that go on
        alike. It may have up to 36 ends.

        Args:
            event: An event or a quantity, but not a function.
            given: An event that is known to be true. An event's tree marks the paths that it rules out.
                Where it cannot, the chances on the branches assume it, and the tree says so.

        Returns:
            The tree.

        Example:
            >>> tw.Game().belief().tree(tw.moves(2).all_yellow)
            yellow → yellow: 2/6 × 1/5 = 1/15 [yes]
            yellow → not yellow: 2/6 × 4/5 = 4/15 [no]
            not yellow: 4/6 = 2/3 [no]
            1/15 ≈ 0.0667 ≈ 6.67% (a fair shuffle, caps lifted at random)
        """
        return Tree(*self._asked(given, as_quantity(event)))

    @given_by_name
    def beside_die(self, event: Askable, *, given: Askable | None = None) -> BesideDie:
        """The same question for the tiles and for a fair die with the same numbers.

        Args:
            event: An event or a quantity.
            given: An event that is known to be true.

        Returns:
            Both results, as `.tiles` and `.die`: probabilities for an event, or else distributions.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.beside_die(tw.move(1).number == 6)
            Tiles: 0 = 0% (perfect memory, caps lifted at random)
            Die: 1/6 ≈ 0.167 ≈ 16.7% (a fair die with the faces 1, 2, 3, 4, 5, 6)
        """
        asked = event if isinstance(event, Quantity) else as_event(event)
        return BesideDie(*self._asked(given, asked))

    def given(self, event: Askable) -> Belief:
        """The odds for someone who also knows that an event is true.

        Args:
            event: What they know. It must be possible.

        Returns:
            A new belief.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.given(tw.tile("C").odd)["D"]
            {1: 2/9, 3: 2/9, 4: 1/3, 5: 2/9}
        """
        return self.update(as_event(event))

    def update(self, likelihood: Askable) -> Belief:
        """The odds after any news, by Bayes' rule.

        Args:
            likelihood: A quantity or a function that gives the chance of the news for each arrangement.

        Returns:
            A new belief.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.update(lambda tiles: 0.8 if tiles["C"] == 5 else 0.2)["C"]
            {1: 1/7, 3: 1/7, 4: 1/7, 5: 4/7}
        """
        return self._with_setting(self.setting.given(_news(likelihood)))

    def witness(self, says: Askable, right: float | Fraction) -> Belief:
        """The odds after a witness, asked yes or no, says that an event is true.

        Args:
            says: The event.
            right: How often the witness is right, from 0 to 1.

        Returns:
            A new belief.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.witness(tw.tile("C") == 5, right=0.8).p(tw.tile("C") == 5)
            4/7 ≈ 0.571 ≈ 57.1% (perfect memory)
        """
        event = as_event(says)
        chance = exact(right)
        if not 0 <= chance <= 1:
            raise BadArgument("ask.right", value=shown(right))
        # This is `chance` where the event is true, and `1 - chance` where it is not.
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
    ) -> Belief:
        """The odds after a host who knows the tiles opens a slot, as in the Monty Hall problem.

        The host chooses at random, but never opens the slot that was picked or one with the prize.

        Args:
            opens: The slot that the host opens.
            shows: The number in it, if that is seen.
            picked: The slot that the player picked.
            prize: The number that wins.
            among: The slots that the host chooses from. Left out, they are all the face-down ones.

        Returns:
            A new belief.

        Example:
            >>> doors = tw.position(rules=tw.Rules(tiles=(1, 1, 6))).belief()
            >>> doors.host("B", picked="A", prize=6).p(tw.tile("C") == 6)
            2/3 ≈ 0.667 ≈ 66.7% (a fair shuffle)
        """
        opens = self._letter(opens)
        doors = sorted(self._doors(among) - {self._letter(picked)})
        if opens not in doors:
            raise BadArgument("ask.host_opens", slot=opens, slots=", ".join(doors))
        winning = exact(prize)
        if winning not in self._tiles:
            raise BadArgument("ask.prize", value=shown(prize), tiles=list(self._tiles))
        could_happen = tile(opens) != winning
        opened = opens
        if shows is not None:
            could_happen &= tile(opens) == shows
            opened = f"{opens} = {exact(shows)}"
        choices = sum((tile(door) != winning for door in doors if door != opens), start=1)
        likelihood = could_happen / choices
        return self.update(likelihood.worded("host", slot=opened, slots=", ".join(doors), prize=winning))

    def choosing(self, caps: Caps | Iterable[str]) -> Belief:
        """The odds when the coming caps are chosen in a certain way. Otherwise they are chosen at random.

        All but a bot take every chip and never stop early.

        Args:
            caps: "random"; "new", for slots that the observer does not remember while there are any; a list
                of slots, to lift in that order; or a bot. A bot knows what the observer remembers and what it
                goes on to see, but no `given`. It must take any luck from `observation.choice`.

        Returns:
            A new belief.

        Example:
            >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
            >>> belief.choosing(["C", "D"]).p(tw.move(2).number > tw.move(1).number)
            1/2 = 0.5 = 50% (perfect memory, caps lifted in the order C, D)
        """
        return self._with_setting(self.setting._replace(caps=checked_caps(caps, self.observation.rules)))

    def with_die(self) -> Belief:
        """The odds if every tile and every move were a fresh roll of a fair die with the same numbers.

        Returns:
            A new belief.

        Example:
            >>> tw.Game().belief().with_die().p(tw.tile("C") == tw.tile("D"))
            1/6 ≈ 0.167 ≈ 16.7% (a fair die with the faces 1, 2, 3, 4, 5, 6)
        """
        return self._with_setting(self.setting._replace(die=True))

    def _with_setting(self, setting: Setting) -> Belief:
        if setting.conditions:
            setting, _ = asked_in(setting)
            outcomes(setting)  # impossible news is refused here, not at the next question
        return Belief(self.observation, setting)

    def _asked(self, given: Askable | None, quantity: Quantity) -> tuple[Setting, Quantity]:
        setting, [quantity] = self._all_asked(given, quantity)
        return setting, quantity

    def _all_asked(self, given: Askable | None, *quantities: Quantity) -> tuple[Setting, Sequence[Quantity]]:
        setting = self.setting if given is None else self.setting.given(as_event(given))
        return asked_in(setting, *quantities)

    def _letter(self, slot: str) -> str:
        return SLOTS[self.observation.rules.slot_index(slot)]

    def _doors(self, among: Iterable[str] | None) -> set[str]:
        """The slots that a host chooses from."""
        if among is None:
            on_view = {self.observation.free} if self.observation.shown else set()
            return set(self.observation.rules.slots) - on_view
        slots = list(among) if isinstance(among, str) else among
        return {self._letter(slot) for slot in listed("among", slots, 1, len(SLOTS))}

    @cached_property
    def _patterns(self) -> Weights:
        return patterns_after(self._tiles, self.observation.evidence)

    def __getitem__(self, slot: str) -> Distribution:
        index = self.observation.rules.slot_index(slot)
        chances = _slots_after(self._tiles, self.observation.evidence)[index] if self._plain else None
        return Distribution(self.setting, tile(SLOTS[index]), chances)

    def __contains__(self, slot: object) -> bool:
        return isinstance(slot, str) and slot.upper() in self.observation.rules.slots

    def __iter__(self) -> Iterator[str]:
        return iter(self.observation.rules.slots)

    def __len__(self) -> int:
        return len(self._tiles)

    def __repr__(self) -> str:
        return f"Belief(memory={self.memory}, arrangements={self.count})"


def _is_plain(setting: Setting) -> bool:
    """Whether there are only sightings to go on. Then the odds need no list of arrangements."""
    return not (setting.conditions or setting.die)


@lru_cache(maxsize=16)
def _slots_after(tiles: tuple[int, ...], evidence: tuple[Clue, ...]) -> list[dict[int, Fraction]]:
    """The chances of each slot's numbers, from the sightings alone."""
    slots = slot_weights(tiles, patterns_after(tiles, evidence))
    total = slots[0].total()
    return [{number: Fraction(slot[number], total) for number in sorted(slot)} for slot in slots]


def slot_chances(belief: Belief, slot: str) -> Mapping[int, Fraction]:
    """`belief[slot]` as bare fractions, which carry no question and so cost a click almost nothing."""
    if not _is_plain(belief.setting):
        return dict(belief[slot].items())
    return _slots_after(belief.observation.rules.tiles, belief.observation.evidence)[SLOTS.index(slot)]


def _news(likelihood: Any) -> Quantity:
    """A likelihood with no name of its own is worded as news, since its formula is not a statement."""
    quantity = as_quantity(likelihood)
    is_named = isinstance(likelihood, Quantity) and likelihood.label
    if quantity.is_event or is_named:
        return quantity
    copy = quantity * 1  # `worded` would change the user's own
    return copy.worded("news", what=quantity)
