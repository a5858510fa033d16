"""The coach's notes on one round, kept in step with a game that moves, undoes and branches."""

import time
from collections.abc import Iterator
from contextlib import suppress

from tiles_widget.engine.observation import Observation, observe
from tiles_widget.game.dealer import Step, evidence_at
from tiles_widget.game.game import Game
from tiles_widget.game.seats import peoples_seats
from tiles_widget.solver.jobs import Job, job_for
from tiles_widget.solver.limits import Unsolvable
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.text import Phrase

from .advice import Advice, Review, exact, review
from .estimates import estimate

_WHILE_DRAWING = 0.004


class Analysis:
    """`steps` is the round as far as the game's line goes, from step `first`. `advice` is by index in it.

    The game's lock guards all of it, and is never held during slow work.
    """

    def __init__(self, game: Game, first: int) -> None:
        self.game, self.first = game, first
        self.steps: list[Step] = [game.at(first)]
        self._clues = [frozenset(self.steps[0].clues)]  # by step, the different ones since the last shuffle
        self.advice: dict[int, Advice] = {}
        self.now = 0  # the index that the game is at
        self.shown = 0  # the last index that may be told of
        self.failure: Phrase | None = None
        self._review: Review | None = None
        self.job: Job | None = None
        with suppress(Unsolvable):
            self.job = job_for(game.rules, len(game.players))

    def follow(self) -> None:
        """Catch up with the game. It costs no more than the number of steps that changed."""
        game, steps = self.game, self.steps
        while (last := self.first + len(steps) - 1) > game.last_step or game.at(last) is not steps[-1]:
            del steps[-1], self._clues[-1]
            self.advice.pop(len(steps), None)
            self._review = self.failure = None
        while steps[-1].state.round_winner is None and self.first + len(steps) <= game.last_step:
            step = game.at(self.first + len(steps))
            steps.append(step)
            self._clues.append(frozenset(step.clues).union(() if step.dealt else self._clues[-1]))
        self.now = game.step - self.first
        self.shown = len(steps) - 1 if steps[-1].state.round_winner is not None else self.now
        deadline = time.monotonic() + _WHILE_DRAWING
        while self.job and self.job.solution and (index := self.missing()) is not None:
            self._note(index, exact(self.job.solution, self._seen(index)))
            if time.monotonic() > deadline:
                break

    def missing(self) -> int | None:
        """The most urgent step with no advice: the one that the game is at, and then the latest."""
        if self.failure or len(self.advice) == len(self.steps):
            return None
        if self.now not in self.advice:
            return self.now
        return next((index for index in range(self.shown, -1, -1) if index not in self.advice), None)

    @property
    def is_solved(self) -> bool:
        return bool(self.job and self.job.solution)

    @property
    def over(self) -> bool:
        return self.steps[self.shown].state.round_winner is not None

    def review(self) -> Review | None:
        if self.over and not self._review and len(self.advice) == len(self.steps):
            people = peoples_seats(self.game.players)
            advice = [self.advice[index] for index in range(len(self.steps))]
            self._review = review(self.first, self.steps, advice, people)
        return self._review if self.over else None

    def work(self) -> Iterator[object]:
        """Solve the game, or advise on one more step."""
        try:
            if self.job and not self.job.solution:
                yield from self.job.steps()
                return
            with self.game.lock:
                if (index := self.missing()) is None:
                    return
                record, seen = self.steps[index], self._seen(index)
            solution = self.job.solution if self.job else None
            advice = exact(solution, seen) if solution else estimate(seen)
            with self.game.lock:
                if index < len(self.steps) and self.steps[index] is record:
                    self._note(index, advice)
        except (Unsolvable, ImportError) as error:  # no memory to spare, or a numba that will not load
            if self.job:
                self.job = None  # estimates may still work
            else:
                self.failure = Phrase("coach.failed", cause=error)
        except TilesError as error:
            self.failure = error
        except Exception as error:  # on a thread, it would be lost
            self.failure = Phrase("coach.failed", cause=cause_of(error))

    def _seen(self, index: int) -> Observation:
        """What a perfect observer knew then. It has none of the bots' luck, which comes from the seed."""
        evidence = sorted(self._clues[index])
        if self.game.rules.secret_swaps:  # only then do order and repeats matter
            evidence = evidence_at(self.steps, index)
        return observe(self.steps[index].state, evidence)

    def _note(self, index: int, advice: Advice) -> None:
        self.advice[index] = advice.after(self.steps[index].turns - self.steps[0].turns)
