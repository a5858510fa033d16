"""Asks a user's bots from the plain loop. Each observation is made from the one before, and is a `Game`'s."""

from collections.abc import Sequence
from functools import lru_cache
from inspect import getattr_static
from typing import Any, TypeAlias

from tiles_widget.engine.chips import chip_finder
from tiles_widget.engine.flat import FREE, MAY_STOP, NUMBER, PHASE, PLAYER, SHOWN, Ints
from tiles_widget.engine.observation import Clue, Observation, Sighting, Swap
from tiles_widget.engine.owing import as_kept
from tiles_widget.engine.rules import LARGEST_TILE, SLOTS, Rules
from tiles_widget.engine.state import ACTIONS, PublicState
from tiles_widget.engine.transitions import OWES_SHUFFLE, OWES_SWAPS, TAKE
from tiles_widget.game.seats import Bot, bot_failure, checked_action

Fields: TypeAlias = dict[str, Any]
Turn: TypeAlias = tuple[int, int, int, int]  # the phase, the player, the free slot and the right to stop
_SAME_IN_EQUAL_TURNS = ("phase", "player", "free", "_legal_actions", "_pawns")
_NUMBER_OF = {action: number for number, action in enumerate(ACTIONS)}
_NUMBERS = range(-LARGEST_TILE, LARGEST_TILE + 1)
# By slot and number. Making one takes longer than finding it.
_SIGHTINGS = [{number: Sighting(slot, number) for number in _NUMBERS} for slot in range(len(SLOTS))]
# Together these take a fraction of the time of a frozen class's constructor.
_new, _set_fields = object.__new__, getattr_static(Observation, "__dict__").__set__


class Observer:
    """It fills in an observation's cached properties too, which would take most of a bot's time.

    One that no bot will ask keeps no `evidence`, and has only the `state`.
    """

    def __init__(
        self, bots: Sequence[Bot], rules: Rules, rounds: int, lang: str | None, evidence: bool
    ) -> None:
        self._keeps_evidence = evidence
        self._bots, self._rules, self._rounds, self._lang = bots, rules, rounds, lang
        self._fields_by_turn = _table_for(id(rules), rules, len(bots), rounds, lang)
        self._find_chips = chip_finder(rules.ring, len(bots))
        self._numbers = slice(NUMBER, NUMBER + len(bots))
        self._lifting_takes = rules.collect == "forced"
        self._can_owe = rules.house_rule is not None
        self._step = 0
        self._scores: tuple[tuple[int, ...], ...] = ()
        self._flat_state: tuple[int, ...] = ()
        self._evidence: tuple[Clue, ...] = ()
        self._remembered: dict[str, int] = {}
        self._chips: tuple[dict[int, int], ...] = ()

    def begin_round(self, flat_state: Ints, step: int) -> None:
        self._scores = self.state().tally if step else ()
        self._step = step
        self._flat_state = as_kept(flat_state) if self._can_owe else tuple(flat_state)
        self._evidence, self._remembered = (), {}
        self._chips = self._find_chips(self._flat_state[self._numbers])

    def note(self, flat_state: Ints, action: int, flags: int) -> None:
        self._step += 1
        self._flat_state = as_kept(flat_state) if self._can_owe else tuple(flat_state)
        if not self._keeps_evidence:
            return
        if action == TAKE or self._lifting_takes:
            self._chips = self._find_chips(self._flat_state[self._numbers])
        if flags & OWES_SHUFFLE:
            self._evidence, self._remembered = (), {}
        elif action < TAKE:
            slot, number = SLOTS[action], flat_state[SHOWN]
            self._evidence += (_SIGHTINGS[action][number],)
            self._remembered = newest_first = {slot: number, **self._remembered}
            newest_first[slot] = number
        if flags & OWES_SWAPS:
            self._evidence += (Swap(flat_state[FREE]),) * self._rules.secret_swaps

    def bot_action(
        self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints, rounds: int, luck: int
    ) -> int:
        turn = flat_state[PHASE], flat_state[PLAYER], flat_state[FREE], flat_state[MAY_STOP]
        try:
            fields = {**self._fields_by_turn[turn]}
        except KeyError:
            fields = {**self._first_fields(turn)}
        fields["scores"] = self._scores
        fields["flat_state"] = self._flat_state
        fields["evidence"] = self._evidence
        fields["luck"] = luck
        fields["_remembered"] = self._remembered
        fields["_chips"] = self._chips
        seen = _new(Observation)
        _set_fields(seen, fields)

        bot = self._bots[flat_state[PLAYER]]
        try:
            action = bot(seen)
        except Exception as error:
            raise bot_failure(bot, seen, self._step, error) from error
        if type(action) is not str or action not in fields["_legal_actions"]:  # checking is slow
            action = checked_action(bot, seen, self._step, action)
        return _NUMBER_OF[action]

    def state(self) -> PublicState:
        return PublicState(self._rules, len(self._bots), self._rounds, self._scores, self._flat_state)

    def _first_fields(self, turn: Turn) -> Fields:
        """Those that `bot_action` does not replace are the same whenever the `Turn` is."""
        seen = Observation(self._rules, len(self._bots), self._rounds, (), self._flat_state, lang=self._lang)
        cached = {name: getattr(seen, name) for name in _SAME_IN_EQUAL_TURNS}
        self._fields_by_turn[turn] = {**vars(seen), **cached, "_remembered": {}, "_chips": ()}
        return self._fields_by_turn[turn]


@lru_cache(maxsize=64)
def _table_for(*_settings: object) -> dict[Turn, Fields]:
    """All the batches of a series share one. Equal rules can have different house rules, hence their `id`."""
    return {}
