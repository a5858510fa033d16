"""Experiment beside theory: seeded trials of a question, against its exact answer."""

from fractions import Fraction

from tiles_widget.drawing.results.experiment_scene import ExperimentScene, experiment_scene, experiment_still
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.chance import checked_seed
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.expressions import Askable, Event, Quantity
from tiles_widget.probability.trials import Trials
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import optional_language

from .live import LiveWidget, static_file
from .messages import ExperimentMessage


class Experiment(LiveWidget[ExperimentMessage]):
    """Trials of a question, charted beside its exact answer. `tw.experiment` makes one."""

    _esm = static_file("experiment.js")
    _css = static_file("experiment.css")

    def __init__(self, trials: Trials, lang: str | None) -> None:
        self._trials = trials
        super().__init__(lang)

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
        with self._lock:
            self._trials.run(trials)
            self._redraw()

    def restart(self) -> None:
        """Forget the trials so far. The next ones are new.

        Example:
            >>> trying = tw.experiment(tw.tile("C") == 3, trials=10)
            >>> trying.restart()
            >>> trying.trials
            0
        """
        with self._lock:
            self._trials.restart()
            self._redraw()

    def _handle(self, message: ExperimentMessage) -> None:
        if message["type"] == "run":
            self.run(message["count"])
        elif message["type"] == "restart":
            self.restart()

    def _draw(self) -> ExperimentScene:
        return experiment_scene(self._trials, self.lang)

    def _still(self) -> Node:
        return experiment_still(self._draw())


def experiment(
    question: "Answer | Askable",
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
    return Experiment(first_trials, optional_language(lang) or asked.setting.lang)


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
