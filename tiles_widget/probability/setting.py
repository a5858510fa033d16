"""All that a probability assumes: whose memory, what else is known, and how the game goes on."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from tiles_widget.engine.observation import Observation, observe
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import opening
from tiles_widget.support.errors import code_name
from tiles_widget.text import Phrase, say

from .draws.assumptions import draws_assumed
from .questions.expressions import EVERY_TILE, Fact, Quantity, last_move

# A named way of choosing caps, the slots to lift in order, or a bot.
Caps: TypeAlias = str | tuple[str, ...] | Callable[[Observation], str]
# Python writes an address, which differs in each kernel, for a function or a plain object. One may lie deep
# inside a user's bot, where only the bot's repr reveals it.
_ADDRESS = " at 0x"


class Setting(NamedTuple):
    """`conditions` are likelihoods: each weighs every outcome, and an event weighs it by 1 or 0."""

    observation: Observation
    conditions: tuple[Quantity, ...] = ()
    caps: Caps = "random"
    die: bool = False

    @property
    def lang(self) -> str | None:
        return self.observation.lang

    def given(self, condition: Quantity) -> "Setting":
        return self._replace(conditions=(*self.conditions, condition))

    @property
    def of_the_game(self) -> "Setting":
        """The same setting without the conditions that are about draws."""
        return self._replace(conditions=tuple(each for each in self.conditions if not each.sources))

    def around(self, quantity: Quantity) -> "Setting":
        """Drop the conditions on the game, if they bear only on the tries of a run, which state them."""
        on_draws = tuple(each for each in self.conditions if each.sources)
        asked = (quantity, *on_draws)
        has_runs = any(source.as_written for each in asked for source in each.sources)
        is_within = has_runs and not any(each.facts for each in asked)
        return self._replace(conditions=on_draws) if is_within else self

    def is_about_the_game(self, quantities: Iterable[Quantity]) -> bool:
        """Whether tiles or moves come into it, and not draws alone."""
        asked = (*quantities, *self.conditions)
        return any(each.facts for each in asked) or not any(each.sources for each in asked)

    def looks_ahead(self, quantities: Iterable[Quantity]) -> bool:
        return any(last_move(quantity.facts) for quantity in (*quantities, *self.conditions))

    def known(self, lang: str | None) -> str:
        """The conditions in words."""
        if len(self.conditions) == 1:
            return self.conditions[0].text(lang)
        # Beside "and", an "or" needs brackets.
        first, *others = (
            f"({condition.text(lang)})" if condition.op == "|" else condition.text(lang)
            for condition in self.conditions
        )
        joined = first
        for other in others:
            joined = say("events.and", lang, first=joined, second=other)
        return joined

    def assumes(self, lang: str | None, *quantities: Quantity, with_memory: bool = False) -> str:
        """Whose probability this is: the memory, and where play matters, the strategy and who moves.

        Then how any draws are made. `with_memory` names the memory even where it changes nothing.
        """
        asked = (*quantities, *self.conditions)
        ways = draws_assumed(asked, lang)
        if any(EVERY_TILE in each.facts for each in asked):
            ways.insert(0, say("ask.function_of_tiles", lang, count=len(self.observation.rules.tiles)))
        has_unasked_runs = any(source.is_unasked for each in asked for source in each.sources)
        if self.is_about_the_game(quantities) or has_unasked_runs:
            ways.insert(0, self._of_play(lang, quantities, with_memory))
        return "; ".join(ways)

    def situation(self, lang: str | None, *quantities: Quantity) -> list[str]:
        """What has been seen and where the pawn is, in sentences, as far as they can matter."""
        seen, sentences = self.observation, []
        if not self.is_about_the_game(quantities):
            return []
        if (sightings := self.sightings()) and not self.die:
            sentences.append(
                say("ask.seen_swapped" if seen.rules.secret_swaps else "ask.seen", lang, sightings=sightings)
            )
        if _pawn_matters(seen, self.caps, (*quantities, *self.conditions)):
            sentences.append(say("ask.pawn", lang, space=seen.positions[seen.player]))
        return sentences

    def _of_play(self, lang: str | None, quantities: Sequence[Quantity], with_memory: bool) -> str:
        whose = self._whose(lang, quantities, with_memory)
        if self._turn_may_pass((*quantities, *self.conditions)):
            return say("ask.turns_pass", lang, whose=whose, players=self.observation.players)
        return whose

    def _turn_may_pass(self, asked: Sequence[Quantity]) -> bool:
        """Whether a move that is asked about might be another player's."""
        seen = self.observation
        last = max((last_move(quantity.facts) for quantity in asked), default=0)
        if seen.players == 1 or not last:
            return False
        if seen.phase == "collect":
            return True
        is_one_run = len(asked) == 1 and _is_a_run_of_yellows(asked[0]) and _yellow_keeps_the_turn(seen.rules)
        return last > 1 and not is_one_run

    def _whose(self, lang: str | None, quantities: Sequence[Quantity], with_memory: bool) -> str:
        if self.die:
            faces = sorted(self.observation.rules.tiles)
            return say("ask.die", lang, faces=", ".join(map(str, faces)))
        is_said = with_memory or self._memory_matters(quantities)
        whose = (memory_phrase(self.observation.memory) if is_said else Phrase("ask.fair_shuffle")).text(lang)
        if not self.looks_ahead(quantities):
            return whose
        if isinstance(self.caps, str):
            return say(f"ask.caps_{self.caps}", lang, whose=whose)
        if isinstance(self.caps, tuple):
            return say("ask.caps_listed", lang, whose=whose, slots=", ".join(self.caps))
        return say("ask.caps_bot", lang, whose=whose, name=self.caps_name)

    def _memory_matters(self, quantities: Sequence[Quantity]) -> bool:
        """Whether memory matters: there is something to forget, or later sightings choose caps."""
        seen = self.observation
        may_have_forgotten = seen.memory is not None and len(seen.remembered) > seen.memory
        is_blind = self.caps == "random" or isinstance(self.caps, tuple)
        has_capped_sightings = any(slot != seen.free for slot in seen.remembered)
        return may_have_forgotten or has_capped_sightings or (self.looks_ahead(quantities) and not is_blind)

    @property
    def caps_name(self) -> str:
        """How the caps are chosen, as question ids spell it. A bot's repr tells its settings."""
        written = repr(self.caps)
        return code_name(self.caps) if _ADDRESS in written else written

    def sightings(self) -> str:
        """What is remembered, oldest first."""
        oldest_first = reversed(self.observation.remembered.items())
        return ", ".join(f"{slot} = {number}" for slot, number in oldest_first)


@cache
def at_the_start() -> Setting:
    """Of the usual game, where nothing has been seen."""
    return Setting(observe(opening(Rules(), players=2), ()))


def _pawn_matters(seen: Observation, caps: Caps, asked: Iterable[Quantity]) -> bool:
    """A move's number depends on the pawn only through a bot, a shuffle or the end of the round."""
    of_moves = {fact for quantity in asked for fact in quantity.facts if isinstance(fact.stage, int)}
    if not of_moves:
        return False
    if (
        callable(caps)
        or seen.rules.house_rule
        or any(fact.name not in ("number", "steps") for fact in of_moves)
    ):
        return True
    earlier_moves = last_move(of_moves) - 1
    may_shuffle = seen.streak + earlier_moves >= (seen.rules.reshuffle_after or inf)
    return earlier_moves > 0 and (may_shuffle or earlier_moves >= min(map(len, seen.chips)))


def _is_a_run_of_yellows(event: Quantity) -> bool:
    """Whether it says just that the next few moves all land on yellow."""
    run = {Fact(nth, "yellow") for nth in range(1, last_move(event.facts) + 1)}
    return event.facts == run and _only_joins_facts(event)


def _only_joins_facts(event: object) -> bool:
    if not isinstance(event, Quantity):
        return False
    return event.op == "fact" or (event.op == "&" and all(map(_only_joins_facts, event.parts)))


def _yellow_keeps_the_turn(rules: Rules) -> bool:
    return not rules.changes.keys() & {"extra_move", "after_reshuffle", "finishers", "house_rule"}


def memory_kind(memory: int | None) -> Literal["perfect", "last", "none"]:
    """Whether an observer remembers every reveal, the last few, or none."""
    if memory is None:
        return "perfect"
    return "last" if memory else "none"


def memory_phrase(memory: int | None) -> Phrase:
    return Phrase(f"game.memory_{memory_kind(memory)}", count=memory)
