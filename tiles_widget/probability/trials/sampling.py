"""One trial of a question, played out: things are really drawn from their bags, and moves really made.

It needs no exact answer. Only `random.random()` is used, since Python promises that it will never change.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil, log1p
from random import Random
from typing import Any, NamedTuple

from tiles_widget.probability.answers import Question, chance_of_conditions
from tiles_widget.probability.draws.rewriting import readings_in
from tiles_widget.probability.questions.contents import Contents, Value
from tiles_widget.probability.questions.expressions import Fact, last_move
from tiles_widget.probability.questions.operations import is_unplayed
from tiles_widget.probability.questions.sources import Source, read_from
from tiles_widget.support.errors import BadArgument, OutOfReach

from .game_sampling import GameSampler

MAX_COST = 2_000_000  # of one trial, in draws
_COST_OF_A_TRIAL = 40
_GUESSED_TRIES = 10  # for a condition or a wait whose chance is not known


class Trial(NamedTuple):
    """`drawn` is what each source gave, in order. A wait whose draws go back gives just its length."""

    value: Any
    facts: dict[Fact, Any]
    drawn: dict[Source, list[Value]]
    columns: dict[Any, Sequence[Any]]


class Sampler:
    """`cost` is about how many draws a trial takes."""

    def __init__(self, question: Question) -> None:
        setting, self._quantity = question.setting, question.quantity
        asked = (question.quantity, *setting.conditions)
        self._conditions = setting.conditions
        self._game = GameSampler(setting, asked) if any(each.facts for each in asked) else None
        self._readings = readings_in(asked)
        self._sources = list(dict.fromkeys(reading.source for reading in self._readings))
        self._inner = {source: Sampler(source.repeated) for source in self._sources if not source.contents}
        self._cost_of_a_try = _COST_OF_A_TRIAL + sum(map(self._cost_of, self._sources))
        self._cost_of_a_try += self._game.cost if self._game else 0
        self.cost: int = self._cost_of_a_try * _tries_to_fit(question)
        if self.cost > MAX_COST:
            raise BadArgument("experiment.too_rare" if self._conditions else "experiment.too_long")

    def _cost_of(self, source: Source) -> int:
        if source in self._inner:
            return self._inner[source].cost * source.size * (_GUESSED_TRIES if source.is_a_wait else 1)
        if source.manner == "keeping_until" and source.contents:
            return 3 * source.size * source.contents.size // source.contents.count_of(source.wanted)
        return source.size * (3 if source.manner == "keeping" else 1)

    def trial(self, luck: Random) -> Trial:
        """Whatever does not fit the conditions is thrown away, and tried again."""
        for _ in range(max(20 * self.cost, MAX_COST) // self._cost_of_a_try):
            facts = self._game.facts(luck) if self._game else {}
            drawn = {source: self._draw(source, luck) for source in self._sources}
            columns: dict[Any, Sequence[Any]] = {fact: [value] for fact, value in facts.items()}
            for reading in self._readings:
                columns[reading] = [read_from(reading, drawn[reading.source])]
            if all(luck.random() < condition.values(columns)[0] for condition in self._conditions):
                [value] = self._quantity.values(columns)
                if is_unplayed(value):
                    raise BadArgument(
                        "ask.unplayed", what=self._quantity, nth=last_move(self._quantity.facts)
                    )
                return Trial(value, facts, drawn, columns)
        raise BadArgument("experiment.too_rare")

    def _draw(self, source: Source, luck: Random) -> list[Value]:
        if source.contents is None:
            return self._repeat(source, luck)
        if source.manner == "until":
            chance = source.contents.chance_of(source.wanted)
            waits = (
                1 if chance == 1 else ceil(log1p(-luck.random()) / log1p(-chance)) for _ in range(source.size)
            )
            return [sum(max(1, wait) for wait in waits)]
        if source.manner == "keeping_until":
            drawn, needed = [], source.size
            for thing in _one_by_one(source.contents, luck):
                drawn.append(thing)
                if not (needed := needed - (thing in source.wanted)):
                    return drawn
        return _from_bag(source.contents, source.size, source.manner == "keeping", luck)

    def _repeat(self, source: Source, luck: Random) -> list[Value]:
        inner = self._inner[source]
        if source.manner != "until":
            return [inner.trial(luck).value for _ in range(source.size)]
        needed = source.size
        for tries in range(1, 10 * MAX_COST // inner.cost):
            if not (needed := needed - inner.trial(luck).value):
                return [tries]
        raise BadArgument("experiment.too_long")


def _tries_to_fit(question: Question) -> int:
    try:
        return ceil(1 / chance_of_conditions(question.setting))
    except OutOfReach:
        return _GUESSED_TRIES


def _from_bag(contents: Contents, count: int, keeps: bool, luck: Random) -> list[Value]:
    size, uniform = contents.size, luck.random
    if keeps:
        return list(islice(_one_by_one(contents, luck), count))
    if size > 2**53:  # the results of a question, whose weights are too large to multiply by a float
        places = [int(uniform() * 2**53) * size >> 53 for _ in range(count)]
    else:
        places = [int(uniform() * size) for _ in range(count)]
    things, ends = contents.things, contents.ends
    return [things[bisect_right(ends, place)] for place in places]


def _one_by_one(contents: Contents, luck: Random) -> Iterator[Value]:
    """Each gap is filled from the end of the row, and only the places that have changed are remembered."""
    things, ends, uniform = contents.things, contents.ends, luck.random
    moved: dict[int, int] = {}
    for left in range(contents.size, 0, -1):
        place = int(uniform() * left)
        yield things[bisect_right(ends, moved.get(place, place))]
        moved[place] = moved.get(left - 1, left - 1)
