"""Experiment beside theory: seeded trials of a question, against its exact answer."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from fractions import Fraction
from typing import Any

from tiles_widget.engine.chance import checked_seed
from tiles_widget.game.game import Game
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.probability.answers import Answer, Question
from tiles_widget.probability.asking import fresh_belief
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.distributions import Distribution
from tiles_widget.probability.questions.expressions import Askable, Quantity, as_event
from tiles_widget.probability.questions.refusals import HasParts
from tiles_widget.probability.runs import asked_in
from tiles_widget.probability.trials.samples import Interval
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.support import notebook
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import optional_language

from .activity import ExperimentActivity
from .game_trials import fingerprint
from .scene import (
    ExperimentMessage,
    ExperimentScene,
)


class Experiment(Widget[ExperimentMessage]):
    """Trials of a question, charted beside its exact answer. `tw.experiment` makes one."""

    _esm = static_file("experiment.js")
    activity: ExperimentActivity

    def __init__(self, activity: ExperimentActivity, lang: str | None) -> None:
        self.activity = activity
        self._added: dict[str, int] = {}  # how often `add` was called, by the run of a cell
        super().__init__(lang)
        if self._journal:
            self._keep_as(self._journal.id_for(activity.setup))
            if self.trials and not self._journal.piece(self.piece_id):
                self._place.save()

    @property
    def trials(self) -> int:
        """How many trials there are, with the real ones."""
        return self.activity.trials.count + self.real_trials

    @property
    def real_trials(self) -> int:
        """How many of the trials were made by hand, and added with `add` or typed in."""
        return self.activity.real.count

    @property
    def hits(self) -> int | Fraction:
        """In how many trials the event happened. For a mean, the sum of the values that came up."""
        return self.activity.trials.total + self.activity.real.hits

    @property
    def frequency(self) -> Fraction | None:
        """`hits` over `trials`, or None before the first trial."""
        return Fraction(self.hits, self.trials) if self.trials else None

    @property
    def values(self) -> list[Any]:
        """What each of the computer's trials gave, in order: a number, or True or False for an event."""
        return list(self.activity.trials.values)

    @property
    def exact(self) -> Answer | None:
        """The exact answer, which the frequency should approach. None if it is out of reach."""
        return self.activity.trials.exact

    @property
    def question_id(self) -> str:
        """A text that is the same for everyone who asks this question, in any language."""
        return self.activity.trials.question_id

    @property
    def sample_size(self) -> int | None:
        """How many draws are in a trial's sample. Set it to try another; each size keeps its own trials."""
        return self.activity.sample_size

    @sample_size.setter
    def sample_size(self, size: int) -> None:
        with self._changing():
            self.activity.resize(size)

    def intervals(self, level: float = 0.95) -> list[Interval]:
        """Show the confidence intervals from the latest 100 samples, and run trials until there are 100.

        Args:
            level: The confidence level, from 0.5 to below 1.

        Returns:
            Each interval's `low` and `high`.

        Example:
            >>> trying = tw.experiment(tw.die(6).draw(30).mean, seed=1)
            >>> sum(low <= 3.5 <= high for low, high in trying.intervals(0.9))
            88
        """
        with self._changing():
            return self.activity.intervals(level)

    def run(self, trials: int) -> None:
        """Run more trials, as the buttons do.

        Args:
            trials: How many to add. An experiment holds up to a million, or fewer if each is long.

        Example:
            >>> trying = tw.experiment(tw.tile("C") == 3, trials=10)
            >>> trying.run(100)
            >>> trying.trials
            110
        """
        with self._changing():
            self.activity.run(trials)

    def add(self, successes: int, trials: int) -> None:
        """Add trials that were made with real dice, coins or cards. The experiment must be of an event.

        Running the same cell again corrects what it added, and `add(0, 0)` there takes it back.

        Args:
            successes: In how many of them the event happened.
            trials: How many were made. An experiment holds up to 100,000, in 100 sets.

        Example:
            >>> trying = tw.experiment(tw.coin().draw() == "heads")
            >>> trying.add(12, 20)
            >>> trying.hits, trying.trials, trying.real_trials
            (12, 20, 20)
        """
        cell = notebook.running_cell()
        nth, prefix = self._added.get(cell.run, 0), f"cell{fingerprint(cell.id, 8)}n"
        with self._changing():
            self.activity.put_real(f"{prefix}{nth}", successes, trials)
            if cell.id and not nth:  # its last run may have added more sets than this one will
                for entry in list(self.activity.real.entries):
                    if entry.startswith(prefix) and entry != f"{prefix}0":
                        self.activity.put_real(entry, 0, 0)
        self._added[cell.run] = nth + 1

    def restart(self) -> None:
        """Forget the computer's trials so far. The next ones are new, and real ones stay.

        Example:
            >>> trying = tw.experiment(tw.tile("C") == 3, trials=10)
            >>> trying.restart()
            >>> trying.trials
            0
        """
        with self._changing():
            self.activity.restart()

    def _draw(self) -> ExperimentScene:
        self.activity.hides_exact = self._overlay.hides_exact
        return self.activity.scene(self.lang)


def experiment(
    question: Answer | Askable,
    game: Game | Belief | None = None,
    *,
    trials: int = 0,
    seed: int | str | None = None,
    lang: str | None = None,
) -> Experiment:
    """Try a question again and again, and see the results settle towards its exact answer.

    Args:
        question: An event such as `tw.tile("C") == 3`, a quantity such as `tw.die(6).draw(10).mean`, or an
            answer from `p()` or `mean()`. It runs even where the exact answer is out of reach.
        game: The game or belief in which to try an event or a quantity. Left out, it is the start of a game.
            An answer has its own already.
        trials: How many trials to run at once. The buttons add more.
        seed: A whole number or a text, to get the same trials each time. Left out, everyone gets their own.
        lang: "en" or "pt-BR". Left out, it is the question's language.

    Returns:
        The experiment, which shows when it is the last line of a cell.

    Example:
        >>> trying = tw.experiment(tw.tile("C") == 3, trials=600, seed=1)
        >>> print(trying.exact)
        1/6
        >>> trying.trials
        600
    """
    asked = _question(question, game)
    first_trials = Trials(asked, checked_seed(seed))
    first_trials.run(trials)
    activity = ExperimentActivity(first_trials, is_seeded=seed is not None)
    return Experiment(activity, optional_language(lang) or asked.setting.lang)


def _question(question: Any, game: Game | Belief | None) -> Question:
    """An event or a quantity is asked of the game. Anything else should know its question already."""
    if not (callable(question) or isinstance(question, HasParts)):
        if game is not None:
            raise WrongType("experiment.what", value=shown(game))
        if isinstance(question, Distribution):
            return Question.about(question.setting, question.quantity)
        if (
            not isinstance(question, Answer)
            or not question.question
            or question.question.kind not in ("p", "mean")
        ):
            raise WrongType("experiment.what", value=shown(question))
        return question.question
    quantity = question if isinstance(question, Quantity) else as_event(question)
    game = fresh_belief(quantity) if game is None else game
    belief = game.belief() if isinstance(game, Game) else game
    if not isinstance(belief, Belief):
        raise WrongType("experiment.what", value=shown(game))
    setting, [quantity] = asked_in(belief.setting, quantity)
    return Question.about(setting, quantity)
