"""Play the coming moves in every way at once, merging the ways that no later question can tell apart."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.observation import Clue, Sighting, Swap, observe
from tiles_widget.engine.state import PublicState
from tiles_widget.support.errors import BadArgument

from .expressions import Fact, last_move
from .landings import landing
from .patterns import Arrangement, patterns_with
from .setting import Setting
from .strategies import action_chances

MAX_WORK = 300_000
_BOT_WORK = 60
# NaN is equal to nothing and above or below nothing, and stays so through arithmetic.
_UNPLAYED = {"number": math.nan, "space": math.nan, "steps": 0}

Record = tuple[Any, ...]


class Way(NamedTuple):
    """One way that play may have gone. `record` holds the facts that the question needs."""

    flat_state: tuple[int, ...]
    pattern: Arrangement
    evidence: tuple[Clue, ...]
    this_turn: bool
    record: Record


class Lookahead:
    def __init__(self, setting: Setting) -> None:
        self._seen, self._die = setting.observation, setting.die
        self._rules = self._seen.rules
        self._caps = "random" if setting.die else setting.caps
        self._remembers = self._caps == "new" or callable(self._caps)
        # With random caps the next tile is any but the free one, wherever the others lie or are swapped to.
        self._symmetric = self._caps == "random" and not self._rules.house_rule
        self._blank = (0,) * len(self._rules.tiles)
        self._work = 0
        self._choices, self._after = cache(self._find_choices), cache(self._find_after)
        self._numbers, self._swapped = cache(self._find_numbers), cache(self._find_swapped)

    def records(
        self, starts: dict[tuple[Arrangement, Record], Any], facts: list[Fact]
    ) -> dict[Record, Fraction]:
        """Extend each starting record by `facts`, in order of moves. Each start has its free tile."""
        flat_state, evidence = self._seen.flat_state, self._seen.evidence if self._remembers else ()
        ways: dict[Way, Fraction] = defaultdict(Fraction)
        for (pattern, record), weight in starts.items():
            ways[Way(flat_state, self._kept(pattern, flat_state), evidence, True, record)] += weight
        branching = 1
        for nth in range(1, (last := last_move(facts)) + 1):
            names = [fact.name for fact in facts if fact.stage == nth]
            earlier, ways = ways, defaultdict(Fraction)
            # Refuse before the work is done: recorded numbers never merge, and ways seldom get fewer.
            numbered = {f.stage for f in facts if f.name in _UNPLAYED and int(f.stage) >= nth}
            growth = max((len(set(self._rules.tiles)) - 1) ** len(numbered), branching * (last - nth + 1))
            self._spend(0, expected=len(earlier) * growth)
            branches = 0
            for way, weight in earlier.items():
                for after, chance in self._moved(way, nth, names, nth == last):
                    self._spend(1)
                    branches += 1
                    ways[after] += weight * chance
            branching = min(branches // len(earlier), len(self._blank) ** 2)
        return {way.record: weight for way, weight in ways.items()}

    def _moved(self, way: Way, nth: int, names: list[str], last: bool) -> Iterator[tuple[Way, Fraction]]:
        """Every way on, up to and including the next uncovering."""
        if way.flat_state[flat.PHASE] == flat.ROUND_OVER:
            record = way.record + tuple(_UNPLAYED.get(name, False) for name in names)
            yield Way(() if last else way.flat_state, (), (), False, record), Fraction(1)
            return
        for action, chosen in self._choices(way.flat_state, way.evidence, nth).items():
            if action not in self._rules.slots:
                flat_state, flags, _ = self._after(way.flat_state, action, 0)
                for ready, swapped in self._settled(way._replace(flat_state=flat_state), flags):
                    for after, chance in self._moved(ready, nth, names, last):
                        yield after, chosen * swapped * chance
                continue
            slot = self._rules.slots.index(action)
            for number, drawn in self._numbers(way.pattern, slot, chosen):
                flat_state, flags, facts = self._after(way.flat_state, action, number)
                record = way.record + tuple(facts.get(name, way.this_turn) for name in names)
                if last:
                    yield Way((), (), (), False, record), drawn
                    continue
                pattern = self._kept((*way.pattern[:slot], number, *way.pattern[slot + 1 :]), flat_state)
                evidence = (*way.evidence, Sighting(slot, number)) if self._remembers else ()
                for after, swapped in self._settled(
                    Way(flat_state, pattern, evidence, way.this_turn, record), flags
                ):
                    yield after, drawn if swapped == 1 else drawn * swapped

    def _settled(self, way: Way, flags: int) -> list[tuple[Way, Fraction | int]]:
        """The ways on after any shuffle and secret swaps that an action owes."""
        if flags & t.OWES_SHUFFLE:
            way = way._replace(pattern=self._blank, evidence=())
        if flags & t.TURN_ENDED and way.this_turn:
            way = way._replace(this_turn=False)
        if not flags & t.OWES_SWAPS or self._symmetric:
            return [(way, 1)]
        swaps = (Swap(way.flat_state[flat.FREE]),) * self._rules.secret_swaps
        evidence = way.evidence + swaps if self._remembers else ()
        return [(way._replace(pattern=p, evidence=evidence), c) for p, c in self._swapped(way.pattern, swaps)]

    def _kept(self, pattern: Arrangement, flat_state: tuple[int, ...]) -> Arrangement:
        """As much of a pattern as can matter to later moves."""
        if self._die:
            return self._blank
        free = flat_state[flat.FREE]
        return (*self._blank[:free], pattern[free], *self._blank[free + 1 :]) if self._symmetric else pattern

    def _state(self, flat_state: tuple[int, ...]) -> PublicState:
        return PublicState(self._rules, self._seen.players, self._seen.rounds, self._seen.scores, flat_state)

    def _find_choices(
        self, flat_state: tuple[int, ...], evidence: tuple[Clue, ...], nth: int
    ) -> dict[str, Fraction]:
        self._spend(_BOT_WORK if callable(self._caps) else 1)
        seen = observe(self._state(flat_state), evidence, self._seen.lang, 0).with_memory(self._seen.memory)
        chances = action_chances(self._caps, seen, nth)
        return {min(chances): Fraction(1)} if self._symmetric else chances

    def _find_numbers(self, pattern: Arrangement, slot: int, chosen: Fraction) -> list[tuple[int, Fraction]]:
        left = Counter([pattern[slot]]) if pattern[slot] else Counter(self._rules.tiles) - Counter(pattern)
        return [(number, chosen * count / left.total()) for number, count in left.items()]

    def _find_after(
        self, flat_state: tuple[int, ...], action: str, number: int
    ) -> tuple[tuple[int, ...], int, dict[str, Any]]:
        self._spend(2)
        before = self._state(flat_state)
        after, flags = before.after(action, number)
        facts = {"number": number, "steps": number, "played": True, **landing(before, after)._asdict()}
        return after.flat_state, flags, facts

    def _find_swapped(
        self, pattern: Arrangement, swaps: tuple[Swap, ...]
    ) -> list[tuple[Arrangement, Fraction]]:
        patterns = {pattern: 1}
        for swap in swaps:
            self._spend(len(patterns))
            patterns = patterns_with(self._rules.tiles, patterns, swap)
        total = sum(patterns.values())
        return [(swapped, Fraction(weight, total)) for swapped, weight in patterns.items()]

    def _spend(self, work: int, expected: int = 0) -> None:
        self._work += work
        if self._work + expected > MAX_WORK:
            raise BadArgument("ask.too_many_ways")
