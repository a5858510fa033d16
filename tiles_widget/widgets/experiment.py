"""Experiment beside theory: seeded trials of a question, against its exact answer."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from fractions import Fraction

from tiles_widget.classroom.codes import encode
from tiles_widget.classroom.journals.journal_file import Piece
from tiles_widget.classroom.tally import trials_entry
from tiles_widget.drawing.results.experiment_scene import ExperimentScene, experiment_scene, experiment_still
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.expressions import Askable, Event, Quantity
from tiles_widget.probability.trials import Trials
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import optional_language

from .askable import AskableWidget
from .kept import KeptWidget
from .live import static_file
from .messages import ExperimentMessage


class Experiment(AskableWidget[ExperimentMessage], KeptWidget[ExperimentMessage]):
    """Trials of a question, charted beside its exact answer. `tw.experiment` makes one."""

    _esm = static_file("experiment.js")

    def __init__(self, trials: Trials, lang: str | None, seed: int | str | None = None) -> None:
        self._trials = trials
        self._activity_id = f"experiment-{self.question_id}"
        self._hides_exact = False
        self._first_count = trials.count
        self._first_origin = None if seed is None else trials.origin
        super().__init__(lang)
        if self._lesson:
            self._keep_as(self._lesson.id_for(str((self.question_id, self._first_origin, trials.count))))
            if trials.count and not self._kept:
                self._save()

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
    def exact(self) -> Answer:
        """The exact answer, which the frequency should approach."""
        return self._trials.exact

    @property
    def question_id(self) -> str:
        """A text that is the same for everyone who asks this question, in any language."""
        return question_id(self.exact, self._trials.question)

    def run(self, trials: int) -> None:
        """Run more trials, as the buttons do.

        Args:
            trials: How many to add. An experiment holds up to a million.

        Example:
            >>> trying = tw.experiment(tw.tile("C") == 3, trials=10)
            >>> trying.run(100)
            >>> trying.trials
            110
        """
        with self._in_step():
            self._trials.run(trials)
            self._save()
            self._redraw()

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
            self._save()
            self._redraw()

    def _handle(self, message: ExperimentMessage) -> None:
        if message["type"] == "run":
            self.run(message["count"])
        elif message["type"] == "restart":
            self.restart()

    def _piece(self) -> Piece:
        key, drawn = self._trials.origin
        # JSON tools round long whole numbers, so the key is a text.
        state = {"trials": self.trials, "hits": str(self.hits), "key": str(key), "drawn": drawn}
        code = encode(trials_entry(self._trials)) if self.trials else ""
        return Piece(
            "experiment", self._piece_id, self._trials.question.text(self.lang), code=code, state=state
        )

    def _restore(self, piece: Piece | None) -> None:
        if piece:
            self._trials.resume((int(piece.state["key"]), int(piece.state["drawn"])), piece.state["trials"])
        else:  # the next student gets trials of their own, unless the cell fixed them
            origin = self._first_origin or (key_of(checked_seed(None), "trials"), 0)
            self._trials.resume(origin, self._first_count)

    def _draw(self) -> ExperimentScene:
        self._hides_exact = self._awaits_a_verdict()
        return experiment_scene(self._trials, self.lang, show_exact=not self._hides_exact)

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
        question: An event such as `tw.tile("C") == 3`, a quantity to average such as `tw.tile("C")`, or an
            answer from `p()` or `mean()`.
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
    answer = _answer(question, game)
    asked = answer.question if isinstance(answer, Answer) else None
    if asked is None or asked.kind == "variance":
        raise WrongType("experiment.what", value=shown(question))
    first_trials = Trials(asked, checked_seed(seed))
    first_trials.run(trials)
    return Experiment(first_trials, optional_language(lang) or asked.setting.lang, seed)


def _answer(question: object, game: Game | Belief | None) -> object:
    """An event or a quantity is asked of the game. Anything else should be an answer already."""
    if not (callable(question) or isinstance(question, Quantity)):
        if game is not None:
            raise WrongType("experiment.what", value=shown(game))
        return question
    game = Game() if game is None else game
    belief = game.belief() if isinstance(game, Game) else game
    if not isinstance(belief, Belief):
        raise WrongType("experiment.what", value=shown(game))
    if isinstance(question, Quantity) and not isinstance(question, Event):
        return belief.mean(question)
    return belief.p(question)
