"""A question about a sample: the same question for another size, and its confidence intervals."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.bags import MAX_DRAWS
from tiles_widget.probability.draws.moments import shrinkage
from tiles_widget.probability.draws.rewriting import with_sources
from tiles_widget.probability.questions.sources import Reading, Source
from tiles_widget.support.checks import is_number, whole
from tiles_widget.support.errors import BadArgument, shown

from .seeded import Trials


def sample_of(question: Question) -> Reading | None:
    """What a question reads, if that is just the count, the total or the mean of some draws."""
    setting, quantity, kind = question
    if kind != "mean" or setting.conditions or quantity.op != "drawn":
        return None
    reading: Reading = quantity.parts[0]
    return reading if reading.measure in ("count", "total", "mean") else None


def _sample(question: Question) -> Reading:
    reading = sample_of(question)
    if reading is None:
        raise BadArgument("experiment.no_sample", what=question.quantity)
    return reading


def largest_size(source: Source) -> int:
    return (
        min(MAX_DRAWS, source.contents.size) if source.contents and source.manner == "keeping" else MAX_DRAWS
    )


def resized(question: Question, size: Any) -> Question:
    checked = whole("sample_size", size, 1, largest_size(_sample(question).source))
    [quantity] = with_sources([question.quantity], lambda source: replace(source, size=checked))
    return question._replace(quantity=quantity)


def checked_level(level: Any) -> float:
    """95 is taken to mean 95%."""
    if not is_number(level) or not (0.5 <= level < 1 or 50 <= level < 100):
        raise BadArgument("experiment.level", value=shown(level))
    return float(level if level < 1 else level / 100)


class Interval(NamedTuple):
    low: float
    high: float


class Intervals:
    """The intervals that school teaches: the estimate, give or take so many standard errors.

    For a share, the error is estimated from the sample. For a mean, the population's spread is known.
    """

    def __init__(self, trials: Trials, level: float) -> None:
        source, measure, _ = _sample(trials.question)
        if trials.exact is None or trials.variance is None:
            raise BadArgument("experiment.no_truth")
        self.level = level
        self.is_of_a_share = measure == "count" or source.repeats_an_event
        self.errors = NormalDist().inv_cdf((1 + level) / 2)
        self._trials, self._size = trials, source.size
        self._divisor = 1 if measure == "mean" else source.size
        self.truth = Fraction(trials.exact) / self._divisor
        self._error_of_the_mean = sqrt(trials.variance) / self._divisor
        self._shrinkage = shrinkage(_sample(trials.question))

    def around(self, value: Any) -> Interval:
        """The confidence interval that one trial's value gives."""
        estimate = float(value / Fraction(self._divisor))
        error = self._error_of_the_mean
        if self.is_of_a_share:
            error = sqrt(estimate * (1 - estimate) / self._size * self._shrinkage)
        return Interval(estimate - self.errors * error, estimate + self.errors * error)

    def catches(self, interval: Interval) -> bool:
        return interval.low <= float(self.truth) <= interval.high

    @property
    def coverage(self) -> float | None:
        """How often such an interval really holds the truth. For small samples it is not the level."""
        chances = self._trials.distribution
        if chances is None:
            return None
        return min(
            1, sum(float(chance) for value, chance in chances.items() if self.catches(self.around(value)))
        )
