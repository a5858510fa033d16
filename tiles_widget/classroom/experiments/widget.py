"""Experiment beside theory: seeded trials of a question, against its exact answer."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from tiles_widget.classroom.codes import encode
from tiles_widget.classroom.journals.journal_file import Piece
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.game.game import Game
from tiles_widget.hosting.askable import AskableWidget
from tiles_widget.hosting.kept import KeptWidget
from tiles_widget.hosting.widget import static_file
from tiles_widget.probability.answers import Answer, Question
from tiles_widget.probability.asking import fresh_belief
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.distributions import Distribution
from tiles_widget.probability.questions.expressions import Askable, Quantity, as_event
from tiles_widget.probability.questions.refusals import HasParts
from tiles_widget.probability.runs import asked_in
from tiles_widget.probability.trials.samples import Interval, Intervals, checked_level, resized, sample_of
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.support.checks import one_of
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import optional_language

from .game_trials import trials_entry
from .scene import (
    INTERVALS_SHOWN,
    ExperimentMessage,
    ExperimentScene,
    Look,
    experiment_scene,
    experiment_still,
)


class Experiment(AskableWidget[ExperimentMessage], KeptWidget[ExperimentMessage]):
    """Trials of a question, charted beside its exact answer. `tw.experiment` makes one."""

    _esm = static_file("experiment.js")

    def __init__(self, trials: Trials, lang: str | None, seed: int | str | None = None) -> None:
        self._trials = self._first_trials = trials
        self._by_size: dict[int, Trials] = {}  # of the other sample sizes that have been tried
        self._look = Look()
        self._hides_exact = False
        self._first_count = trials.count
        self._first_origin = None if seed is None else trials.origin
        super().__init__(lang)
        if self._lesson:
            self._keep_as(self._lesson.id_for(str((self.question_id, self._first_origin, trials.count))))
            if trials.count and not self._kept:
                self._save()

    @property
    def _activity_id(self) -> str:  # type: ignore[override]
        return f"experiment-{self.question_id}"

    @property
    def trials(self) -> int:
        """How many trials have been run."""
        return self._trials.count

    @property
    def hits(self) -> int | Fraction:
        """In how many trials the event happened. For a mean, the sum of the values that came up."""
        return self._trials.total

    @property
    def frequency(self) -> Fraction | None:
        """`hits` over `trials`, or None before the first trial."""
        return Fraction(self.hits, self.trials) if self.trials else None

    @property
    def values(self) -> list[Any]:
        """What each trial gave, in order: a number, or True or False for an event."""
        return list(self._trials.values)

    @property
    def exact(self) -> Answer | None:
        """The exact answer, which the frequency should approach. None if it is out of reach."""
        return self._trials.exact

    @property
    def question_id(self) -> str:
        """A text that is the same for everyone who asks this question, in any language."""
        return self._trials.question_id

    @property
    def sample_size(self) -> int | None:
        """How many draws are in a trial's sample. Set it to try another; each size keeps its own trials."""
        sample = sample_of(self._trials.question)
        return sample.source.size if sample else None

    @sample_size.setter
    def sample_size(self, size: int) -> None:
        with self._in_step():
            self._trials = self._trials_of_size(size)
            self._changed()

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
        with self._in_step():
            method = Intervals(self._trials, checked_level(level))
            self._trials.run(max(0, min(INTERVALS_SHOWN, self._trials.most) - self.trials))
            self._look = self._look._replace(chart="intervals", level=method.level)
            self._changed()
            return [method.around(value) for value in self._trials.values[-INTERVALS_SHOWN:]]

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
        with self._in_step():
            self._trials.run(trials)
            self._changed(watches_a_trial=trials == 1)

    def restart(self) -> None:
        """Forget the trials so far. The next ones are new.

        Example:
            >>> trying = tw.experiment(tw.tile("C") == 3, trials=10)
            >>> trying.restart()
            >>> trying.trials
            0
        """
        with self._in_step():
            self._trials.restart()
            self._changed()

    def _changed(self, *, watches_a_trial: bool = False) -> None:
        self._look = self._look._replace(watches_a_trial=watches_a_trial)
        self._save()
        self._redraw()

    def _trials_of_size(self, size: Any) -> Trials:
        first = self._first_trials
        question = resized(first.question, size)
        if question.identity() == first.question.identity():
            return first
        if int(size) not in self._by_size:
            self._by_size[int(size)] = Trials(question, f"{first.origin[0]} {int(size)}")
        return self._by_size[int(size)]

    def _handle(self, message: ExperimentMessage) -> None:
        if message["type"] == "run":
            self.run(message["count"])
        elif message["type"] == "restart":
            self.restart()
        elif message["name"] == "size":
            self.sample_size = int(message["value"])
            if self._look.chart == "intervals":
                self.intervals(self._look.level)
        elif message["name"] == "level" or message["value"] == "intervals":
            self.intervals(float(message["value"]) if message["name"] == "level" else self._look.level)
        else:
            self._look = self._look._replace(chart=one_of("chart", message["value"], ("values", "average")))
            self._changed()

    def _piece(self) -> Piece:
        """The figures and the code are of the question as the cell asked it. Other sizes are only kept."""
        first = self._first_trials
        state = _state_of(first)
        if self._by_size:
            state["sizes"] = {str(size): _state_of(trials) for size, trials in self._by_size.items()}
            state["size"] = self.sample_size
        code = encode(trials_entry(first)) if first.count and first.exact is not None else ""
        return Piece("experiment", self._piece_id, first.question.text(self.lang), code=code, state=state)

    def _restore(self, piece: Piece | None) -> None:
        self._trials, self._by_size = self._first_trials, {}
        if piece is None:  # the next student gets trials of their own, unless the cell fixed them
            origin = self._first_origin or (key_of(checked_seed(None), "trials"), 0)
            self._trials.resume(origin, self._first_count)
            return
        _resume(self._trials, piece.state)
        for size, state in piece.state.get("sizes", {}).items():
            _resume(self._trials_of_size(int(size)), state)
        if "size" in piece.state:
            self._trials = self._trials_of_size(piece.state["size"])

    def _draw(self) -> ExperimentScene:
        self._hides_exact = self._awaits_a_verdict()
        first = sample_of(self._first_trials.question)
        look = self._look._replace(sizes=frozenset([*self._by_size, first.source.size] if first else []))
        return experiment_scene(self._trials, self.lang, show_exact=not self._hides_exact, look=look)

    def _awaits_a_verdict(self) -> bool:
        """The trials are there to test a held prediction, and the exact value would settle it at once."""
        before = self._lesson.questions(self._questions_before) if self._lesson else []
        return any(question._holds_its_verdict for question in before)

    def _catch_up(self) -> None:
        super()._catch_up()
        if self._hides_exact != self._awaits_a_verdict():
            self._redraw()

    def _still(self) -> Node:
        return experiment_still(self._draw())


def _state_of(trials: Trials) -> dict[str, Any]:
    key, drawn = trials.origin
    # JSON tools round long whole numbers, so the key is a text.
    return {"trials": trials.count, "hits": str(trials.total), "key": str(key), "drawn": drawn}


def _resume(trials: Trials, state: Mapping[str, Any]) -> None:
    trials.resume((int(state["key"]), int(state["drawn"])), state["trials"])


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
    return Experiment(first_trials, optional_language(lang) or asked.setting.lang, seed)


def _question(question: Any, game: Game | Belief | None) -> Question:
    """An event or a quantity is asked of the game. Anything else should know its question already."""
    if not (callable(question) or isinstance(question, HasParts)):
        if game is not None:
            raise WrongType("experiment.what", value=shown(game))
        if isinstance(question, Distribution):
            return Question.about(question.setting, question.quantity)
        if not isinstance(question, Answer) or not question.question or question.question.kind == "variance":
            raise WrongType("experiment.what", value=shown(question))
        return question.question
    quantity = question if isinstance(question, Quantity) else as_event(question)
    game = fresh_belief(quantity) if game is None else game
    belief = game.belief() if isinstance(game, Game) else game
    if not isinstance(belief, Belief):
        raise WrongType("experiment.what", value=shown(game))
    setting, [quantity] = asked_in(belief.setting, quantity)
    return Question.about(setting, quantity)
