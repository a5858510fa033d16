"""Play the coming moves in every way at once, merging the ways that no later question can tell apart.

The engine says what an action does and which clues it gives. Where a game follows one deal through a shuffle
or a swap, this follows every pattern that may result; its tests hold the two together, move for move.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from tiles_widget.engine import flat, transitions
from tiles_widget.engine.observation import Clue, Swap, clues_from, observe
from tiles_widget.engine.state import PublicState
from tiles_widget.probability.questions.expressions import Fact, last_move
from tiles_widget.probability.questions.operations import UNPLAYED
from tiles_widget.probability.setting import Setting
from tiles_widget.support.errors import OutOfReach

from .landings import landing
from .patterns import Arrangement, blank_pattern, patterns_with, with_number
from .strategies import BotChances, action_chances

# Work is counted in ways followed. Playing an action and asking a bot cost more.
MAX_WORK = 300_000
_ACTION_WORK = 2
_BOT_WORK = 60
# The facts of a move that are numbers, and their values if it is never played. The rest are then false.
_NUMBERS_IF_UNPLAYED = {"number": UNPLAYED, "space": UNPLAYED, "steps": 0}

FlatState = tuple[int, ...]
Record = tuple[Any, ...]


class Way(NamedTuple):
    """One way that play may have gone. `record` holds the facts that the question needs."""

    flat_state: FlatState
    pattern: Arrangement
    evidence: tuple[Clue, ...]
    this_turn: bool
    record: Record


class _Effect(NamedTuple):
    """What one action does. `flags` are the engine's. `facts` count only if a cap was `lifted`."""

    flat_state: FlatState
    flags: int
    lifted: bool
    facts: dict[str, Any]


def _finished(record: Record) -> Way:
    """A way whose moves are over. It keeps only the record, so all ways with one record merge."""
    return Way((), (), (), False, record)


class Lookahead:
    """The count for one question. It refuses to do more than `MAX_WORK`."""

    def __init__(self, setting: Setting) -> None:
        self._seen = setting.observation
        self._rules = self._seen.rules
        self._flat_rules = self._seen.flat_rules
        self._slots = self._rules.slots
        self._die = setting.die
        caps = "random" if setting.die else setting.caps
        self._caps = BotChances(caps, self._spend) if callable(caps) else caps
        self._needs_evidence = self._caps == "new" or callable(self._caps)
        # With random caps the next tile is any but the free one, wherever the others lie or are swapped to.
        self._caps_are_alike = self._caps == "random" and not self._rules.house_rule
        self._blank = blank_pattern(self._rules.tiles)
        self._work = 0
        # Many ways meet the same position, so each of these is worked out once.
        self._actions = cache(self._find_actions)
        self._numbers = cache(self._find_numbers)
        self._effect = cache(self._find_effect)
        self._swapped = cache(self._find_swapped)

    def records(
        self, starts: dict[tuple[Arrangement, Record], Any], facts: list[Fact]
    ) -> dict[Record, Fraction]:
        """Extend each starting record by `facts`, in order of moves. Each start has its free tile."""
        ways = self.first_ways(starts)
        last = last_move(facts)
        branching = 1
        for nth in range(1, last + 1):
            self._spend(0, expected=len(ways) * self._expected_growth(facts, nth, branching))
            self._spend(0, expected=self._bot_work(ways))
            names = [fact.name for fact in facts if fact.stage == nth]
            later: dict[Way, Fraction] = {}
            branches = 0
            for way, weight in ways.items():
                for after, chance in self.ways_on(way, nth, names, is_last=nth == last):
                    self._spend(1)
                    branches += 1
                    share = weight * chance
                    # Most ways are new, and even adding a fraction to 0 is slow.
                    later[after] = later[after] + share if after in later else share
            branching = min(branches // len(ways), len(self._rules.tiles) ** 2)
            ways = later
        return {way.record: weight for way, weight in ways.items()}

    def ways_on(
        self, way: Way, nth: int, names: Sequence[str], is_last: bool
    ) -> Iterator[tuple[Way, Fraction]]:
        """Every way on, with its chance, up to and including move `nth`, whose `names` are recorded."""
        if way.flat_state[flat.PHASE] == flat.ROUND_OVER:
            record = way.record + tuple(_NUMBERS_IF_UNPLAYED.get(name, False) for name in names)
            ended = _finished(record)
            yield ended if is_last else ended._replace(flat_state=way.flat_state), Fraction(1)
            return
        for action, chosen in self._actions(way.flat_state, way.evidence, nth).items():
            if action in self._slots:
                yield from self._lifting(way, action, chosen, names, is_last)
                continue
            effect = self._effect(way.flat_state, action, 0)
            for ready, settled in self._settled(way, effect, way.pattern, way.record):
                for after, chance in self.ways_on(ready, nth, names, is_last):
                    yield after, chosen * settled * chance

    def first_ways(self, starts: dict[tuple[Arrangement, Record], Any]) -> dict[Way, Fraction]:
        flat_state = self._seen.flat_state
        evidence = self._seen.evidence if self._needs_evidence else ()
        ways: dict[Way, Fraction] = defaultdict(Fraction)
        for (pattern, record), weight in starts.items():
            ways[Way(flat_state, self._kept(pattern, flat_state), evidence, True, record)] += weight
        return ways

    def _lifting(
        self, way: Way, cap: str, chosen: Fraction, names: Sequence[str], is_last: bool
    ) -> Iterator[tuple[Way, Fraction]]:
        """The ways on from lifting a cap, which is `chosen` with that chance."""
        slot = self._slots.index(cap)
        for number, chance in self._numbers(way.pattern, slot, chosen):
            effect = self._effect(way.flat_state, cap, number)
            facts = [way.this_turn if name == "this_turn" else effect.facts[name] for name in names]
            record = (*way.record, *facts)
            if is_last:
                yield _finished(record), chance
                continue
            pattern = self._kept(with_number(way.pattern, slot, number), effect.flat_state)
            for after, settled in self._settled(way, effect, pattern, record):
                yield after, chance if settled == 1 else chance * settled  # multiplying fractions is slow

    def _settled(
        self, way: Way, effect: _Effect, pattern: Arrangement, record: Record
    ) -> list[tuple[Way, Fraction | int]]:
        """The ways on after an action, and after any shuffle and secret swaps that it brings."""
        clues = clues_from(self._flat_rules, effect.flat_state, effect.flags, effect.lifted)
        evidence = way.evidence
        if effect.flags & transitions.NEEDS_SHUFFLE:
            pattern = self._blank
            evidence = ()
        if self._needs_evidence:
            evidence += clues
        this_turn = way.this_turn and not effect.flags & transitions.TURN_ENDED
        after = Way(effect.flat_state, pattern, evidence, this_turn, record)
        if self._caps_are_alike or not transitions.swaps_needed(self._flat_rules, effect.flags):
            return [(after, 1)]
        swapped = self._swapped(pattern, tuple(clue for clue in clues if isinstance(clue, Swap)))
        return [(after._replace(pattern=each), chance) for each, chance in swapped.items()]

    def _kept(self, pattern: Arrangement, flat_state: FlatState) -> Arrangement:
        """As much of a pattern as can matter to later moves."""
        if self._die:
            return self._blank
        if self._caps_are_alike:
            free = flat_state[flat.FREE]
            return with_number(self._blank, free, pattern[free])
        return pattern

    def _state(self, flat_state: FlatState) -> PublicState:
        return PublicState(self._rules, self._seen.players, self._seen.rounds, self._seen.scores, flat_state)

    def _find_actions(
        self, flat_state: FlatState, evidence: tuple[Clue, ...], nth: int
    ) -> dict[str, Fraction]:
        self._spend(_BOT_WORK if callable(self._caps) else 1)
        seen = observe(self._state(flat_state), evidence, self._seen.lang).with_memory(self._seen.memory)
        if callable(self._caps):
            return self._caps(seen)
        chances = action_chances(self._caps, seen, nth)
        if self._caps_are_alike:  # one stands for them all
            return {min(chances): Fraction(1)}
        return chances

    def _find_numbers(self, pattern: Arrangement, slot: int, chosen: Fraction) -> list[tuple[int, Fraction]]:
        """Each number that a slot may show, with the chance that the slot is chosen and shows it."""
        if pattern[slot]:
            return [(pattern[slot], chosen)]
        unseen = Counter(self._rules.tiles) - Counter(pattern)
        return [(number, chosen * count / unseen.total()) for number, count in unseen.items()]

    def _find_effect(self, flat_state: FlatState, action: str, number: int) -> _Effect:
        self._spend(_ACTION_WORK)
        before = self._state(flat_state)
        after, flags = before.after(action, number)
        space, yellow, chip = landing(before, after)
        facts = {
            "number": number,
            "steps": number,
            "space": space,
            "yellow": yellow,
            "chip": chip,
            "played": True,
        }
        return _Effect(after.flat_state, flags, action in self._slots, facts)

    def _find_swapped(self, pattern: Arrangement, swaps: tuple[Swap, ...]) -> dict[Arrangement, Fraction]:
        patterns = {pattern: 1}
        for swap in swaps:
            self._spend(len(patterns))
            patterns = patterns_with(self._rules.tiles, patterns, swap)
        total = sum(patterns.values())
        return {swapped: Fraction(weight, total) for swapped, weight in patterns.items()}

    def _expected_growth(self, facts: list[Fact], nth: int, branching: int) -> int:
        """The work still to come for each way: recorded numbers never merge, and ways seldom get fewer."""
        numbered_moves = {int(fact.stage) for fact in facts if fact.name in _NUMBERS_IF_UNPLAYED}
        numbered_left = len([move for move in numbered_moves if move >= nth])
        numbers_per_move = len(set(self._rules.tiles)) - 1
        moves_left = last_move(facts) - nth + 1
        return max(int(numbers_per_move**numbered_left), branching * moves_left)

    def _bot_work(self, ways: Iterable[Way]) -> int:
        """The least work of asking a bot for the next move of each way."""
        if not callable(self._caps):
            return 0
        in_play = (way for way in ways if way.flat_state[flat.PHASE] != flat.ROUND_OVER)
        return _BOT_WORK * len({(way.flat_state, way.evidence) for way in in_play})

    def _spend(self, work: int, expected: int = 0) -> None:
        """Count work that is done. Refuse as soon as it and the work `expected` later are too much."""
        self._work += work
        if self._work + expected > MAX_WORK:
            raise OutOfReach("ask.too_many_ways")
