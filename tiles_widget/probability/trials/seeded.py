"""Seeded trials of a question. They are drawn from the observer's belief, never from the true deal."""

from array import array
from bisect import bisect_right
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from tiles_widget.engine import chance
from tiles_widget.probability.answers import Answer, Question, question_id
from tiles_widget.probability.distributions import Distribution
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import Fact
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import BadArgument, OutOfReach, WrongType
from tiles_widget.support.margins import likely_hits, margin_of_mean
from tiles_widget.text import number

from .sampling import Sampler, Trial

MAX_TRIALS = 1_000_000
_MOST_DRAWS = 60_000_000  # in all the trials of one experiment
_MOST_DRAWS_A_PRESS = 3_000_000


class _Listed:
    """Trials of a question about the game, picked from the list of all its outcomes."""

    cost = 1

    def __init__(self, question: Question) -> None:
        self._outcomes = outcomes(question.setting, question.quantity).possible()
        self._values = question.quantity.values(self._outcomes.columns)
        # Each outcome has a stretch of the draws in proportion to its weight. These are where they end.
        self._cuts = chance.cuts_for(self._outcomes.weights)

    def value(self, luck: int) -> Any:
        return self._values[bisect_right(self._cuts, luck)]

    def trial(self, luck: int) -> Trial:
        outcome = bisect_right(self._cuts, luck)
        facts = {fact: column[outcome] for fact, column in self._outcomes.columns.items()}
        return Trial(self._values[outcome], facts, {}, {})


class _PlayedOut:
    def __init__(self, question: Question) -> None:
        self._sampler = Sampler(question)
        self.cost = self._sampler.cost

    def value(self, luck: int) -> Any:
        return self.trial(luck).value

    def trial(self, luck: int) -> Trial:
        return self._sampler.trial(Random(luck))


class Trials:
    """Trial n depends on the seed and n alone, so ten runs of ten are one run of a hundred.

    `exact` is None where the answer is out of reach. `most` is how many trials there is room for.
    """

    def __init__(self, question: Question, seed: int | str) -> None:
        if question.quantity.labelled:
            raise WrongType("bags.not_numbers", what=question.quantity)
        self.question = question
        self.exact: Answer | None = None
        with suppress(OutOfReach):
            self.exact = question.answer()
        has_draws = any(each.sources for each in (question.quantity, *question.setting.conditions))
        self._maker = _PlayedOut(question) if has_draws or self.exact is None else _Listed(question)
        self.most = min(MAX_TRIALS, _power_of_ten_within(_MOST_DRAWS // self._maker.cost))
        self.most_at_once = _power_of_ten_within(_MOST_DRAWS_A_PRESS // self._maker.cost)
        self._key = chance.key_of(seed, "trials")
        self._drawn = 0  # before the last restart
        self._clear()

    def _clear(self) -> None:
        self.total: int | Fraction = 0
        self.values: list[Any] = []
        self.tally: Counter[Any] = Counter()
        self._running_totals = array("d", [0])

    @property
    def count(self) -> int:
        return len(self.values)

    @property
    def question_id(self) -> str:
        return question_id(Fraction(0) if self.exact is None else self.exact, self.question)

    @property
    def origin(self) -> tuple[int, int]:
        """The seed's key, and how many trials were drawn before these. Equal origins give equal trials."""
        return self._key, self._drawn

    @cached_property
    def distribution(self) -> Distribution | None:
        with suppress(OutOfReach):
            return Distribution(self.question.setting, self.question.quantity)
        return None

    @cached_property
    def variance(self) -> float | None:
        with suppress(OutOfReach):
            return float(self.question._replace(kind="variance").answer())
        return None

    def run(self, count: int) -> None:
        count = whole("trials", count, 0, MAX_TRIALS)
        if self.count + count > self.most:
            raise BadArgument("experiment.too_many", most=number(self.most))
        # All or none, in case one of them fails.
        self._add(
            [self._maker.value(self._luck_of(trial)) for trial in range(self.count, self.count + count)]
        )

    def _add(self, values: list[Any]) -> None:
        self.values += values
        self.tally.update(values)
        for value in values:
            self.total += value
            self._running_totals.append(self.total)

    def restart(self) -> None:
        """Forget the trials. The next ones are new, and still follow from the seed."""
        self._drawn += self.count
        self._clear()

    def resume(self, origin: tuple[int, int], count: int) -> None:
        """Become the trials that had this origin and this count."""
        self._clear()
        self._key, self._drawn = origin
        self.run(count)

    def _luck_of(self, trial: int) -> int:
        return chance.draw(self._key, self._drawn + trial)

    def trial(self, index: int) -> tuple[dict[Fact, Any], Any]:
        """The tiles and moves that came up in one trial, and the value that it gave."""
        played = self.played(index)
        return played.facts, played.value

    def played(self, index: int) -> Trial:
        return self._maker.trial(self._luck_of(index))

    def average(self, count: int) -> float:
        """The average of the first `count` trials."""
        return self._running_totals[count] / count

    def band(self, count: int) -> tuple[float, float] | None:
        """Where the average of this many trials falls 95 times in 100 (for a mean, roughly)."""
        if self.exact is None:
            return None
        if self.question.kind == "p":
            low, high = likely_hits(count, float(self.exact))
            return low / count, high / count
        if self.variance is None:
            return None
        mean, margin = float(self.exact), margin_of_mean(self.variance, count)
        lowest, highest = self._reach
        return max(mean - margin, lowest), min(mean + margin, highest)

    @cached_property
    def _reach(self) -> tuple[float, float]:
        chances = self.distribution
        if chances is None:
            return -inf, inf
        return float(min(chances)), inf if chances.rest else float(max(chances))


def _power_of_ten_within(limit: int) -> int:
    return int(10 ** (len(str(limit)) - 1))


class SomeTrials(Trials):
    """Those trials of a shared run that one person asked for."""

    def __init__(self, shared: Trials) -> None:
        vars(self).update(vars(shared), distribution=shared.distribution, variance=shared.variance)
        self._shared = shared
        self._places = array("i")  # in the shared run
        self._clear()

    def run(self, count: int) -> None:
        """Add trials to the shared run, and count them here too."""
        first = self._shared.count
        self._shared.run(count)
        self._places.extend(range(first, first + count))
        self._add(self._shared.values[first:])

    def _luck_of(self, trial: int) -> int:
        return super()._luck_of(self._places[trial])
