"""Seeded trials of a question. They are drawn from the observer's belief, never from the true deal."""

from array import array
from bisect import bisect_right
from fractions import Fraction
from typing import Any

from tiles_widget.engine import chance
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.margins import likely_hits, margin_of_mean

from .answers import Question
from .expressions import Fact
from .outcomes import outcomes

MAX_TRIALS = 1_000_000


class Trials:
    """Trial n depends on the seed and n alone, so ten runs of ten are one run of a hundred."""

    def __init__(self, question: Question, seed: int | str) -> None:
        self.question = question
        self.exact = question.answer()
        self.total: int | Fraction = 0
        self._outcomes = outcomes(question.setting, question.quantity).possible()
        self._values = question.quantity.values(self._outcomes.columns)
        # Each outcome has a stretch of the draws in proportion to its weight. These are where they end.
        self._cuts = chance.cuts_for(self._outcomes.weights)
        self._variance = float(question._replace(kind="variance").answer())
        self._key = chance.key_of(seed, "trials")
        self._drawn = 0  # before the last restart
        self._running_totals = array("d", [0])

    @property
    def count(self) -> int:
        return len(self._running_totals) - 1

    @property
    def origin(self) -> tuple[int, int]:
        """The seed's key, and how many trials were drawn before these. Equal origins give equal trials."""
        return self._key, self._drawn

    def run(self, count: int) -> None:
        count = whole("trials", count, 0, MAX_TRIALS)
        if self.count + count > MAX_TRIALS:
            raise BadArgument("experiment.too_many", most=MAX_TRIALS)
        for trial in range(self.count, self.count + count):
            self.total += self._values[self._outcome_of(trial)]
            self._running_totals.append(self.total)

    def restart(self) -> None:
        """Forget the trials. The next ones are new, and still follow from the seed."""
        self._drawn += self.count
        self.total = 0
        self._running_totals = array("d", [0])

    def resume(self, origin: tuple[int, int], count: int) -> None:
        """Become the trials that had this origin and this count."""
        self.restart()
        self._key, self._drawn = origin
        self.run(count)

    def _outcome_of(self, trial: int) -> int:
        return bisect_right(self._cuts, chance.draw(self._key, self._drawn + trial))

    def trial(self, index: int) -> tuple[dict[Fact, Any], Any]:
        """What came up in one trial, and the value that this gave."""
        outcome = self._outcome_of(index)
        facts = {fact: column[outcome] for fact, column in self._outcomes.columns.items()}
        return facts, self._values[outcome]

    def average(self, count: int) -> float:
        """The average of the first `count` trials."""
        return self._running_totals[count] / count

    def band(self, count: int) -> tuple[float, float]:
        """Where the average of this many trials falls 95 times in 100 (for a mean, roughly)."""
        if self.question.kind == "p":
            low, high = likely_hits(count, float(self.exact))
            return low / count, high / count
        mean = float(self.exact)
        margin = margin_of_mean(self._variance, count)
        lowest, highest = float(min(self._values)), float(max(self._values))
        return max(mean - margin, lowest), min(mean + margin, highest)


class SomeTrials(Trials):
    """Those trials of a shared run that one person asked for."""

    def __init__(self, shared: Trials) -> None:
        vars(self).update(vars(shared))
        self._shared = shared
        self._places = array("i")  # in the shared run
        self.total = 0
        self._running_totals = array("d", [0])

    def take(self, count: int) -> None:
        """Add trials to the shared run, and count them here too."""
        first = self._shared.count
        self._shared.run(count)
        self._places.extend(range(first, first + count))
        self.run(count)

    def _outcome_of(self, trial: int) -> int:
        return super()._outcome_of(self._places[trial])
