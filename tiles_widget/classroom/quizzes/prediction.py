"""A question in a notebook: predict, then reveal."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.hosting.work import digest
from tiles_widget.probability.answers import Answer
from tiles_widget.support.languages import checked_language, optional_language

from .activity import QuestionActivity
from .diagrams import Diagram
from .quiz_checks import checked_quiz
from .scene import PredictionMessage, PredictionScene
from .verdict import Verdict


class Prediction(Widget[PredictionMessage]):
    """A question that keeps its answer hidden until the student locks in a guess. `tw.predict` makes one."""

    _esm = static_file("prediction.js")
    _spoils = "nothing"
    activity: QuestionActivity

    def __init__(
        self, answer: object, wording: str | None, ask_why: object, lang: str | None, **options: Any
    ) -> None:
        question = answer.question if isinstance(answer, Answer) else None
        setting = answer.setting if isinstance(answer, Diagram) else question.setting if question else None
        lang = checked_language(optional_language(lang) or (setting.lang if setting else None))
        self.quiz = checked_quiz(answer, wording, lang, ask_why=ask_why, **options)
        self.answer_id = _answer_id(self.quiz.identity)
        self.activity = QuestionActivity(self.quiz, self.answer_id)
        self._verdict: Verdict | None = None
        # What the cell's last run held is only offered, since this may be another student.
        if not session.journal and (earlier := session.replaced_by(self.answer_id, self.activity)):
            self.activity.offered = earlier.work_to_offer(lang)
        super().__init__(lang)
        self._keep_as(self.answer_id)
        self._place.ask(self.activity, self._skip)

    @property
    def guess(self) -> Fraction | bool | str | None:
        """The student's latest answer, or None until one is locked in."""
        return self.activity.guess

    @property
    def reason(self) -> str | None:
        """The student's reason, or None until it is locked in."""
        return self.activity.tries[-1].reason if self.activity.tries else None

    @property
    def correct(self) -> bool | None:
        """Whether the latest guess is right, or None until one is locked in."""
        return self.activity.tries[-1].correct if self.activity.tries else None

    @property
    def slip(self) -> str | None:
        """The known slip that a wrong guess matches, such as "complement", or "feedback" for one of yours."""
        return self.activity.tries[-1].slip if self.activity.tries else None

    @property
    def exact(self) -> Fraction | bool | str:
        """The right answer."""
        answer = self.quiz.answer
        return answer.value if isinstance(answer.value, Fraction) else answer.words or answer.value

    @property
    def question_id(self) -> str:
        """A text that is the same for everyone who is asked this question, in any language."""
        return self.quiz.question_id

    @property
    def verdict(self) -> Verdict:
        """A button that reveals the mark of a prediction made with `hold=True`. Show it in a later cell."""
        if self._verdict is None or not self._verdict.is_live:
            self._verdict = Verdict(self.activity, self._changing, self.lang, self._lock)
        return self._verdict

    def commit(self, guess: str | float | Fraction | bool, reason: str = "") -> None:
        """Lock in a guess, as the button does. An unreadable or repeated guess is refused, and uses no try.

        Args:
            guess: A number, or a text as a student would type it: "1/4", "0.25", "25%", "1 in 4" or "yes".
                For blanks, put semicolons between the answers: "3/7; 1/2".
            reason: Why the student thinks so. It is needed where the question asks for one.

        Example:
            >>> asking = tw.predict(tw.Game().belief().p(tw.tile("C") == 3))
            >>> asking.commit("5/6", "There are five other tiles.")
            >>> asking.correct, asking.slip
            (False, 'complement')
        """
        with self._changing():
            self.activity.commit(str(guess), str(reason), self.lang)

    def _skip(self) -> None:
        with self._changing():
            self.activity.skip(session.class_stage(self.answer_id))

    def _handle(self, message: PredictionMessage) -> None:
        if message["type"] != "skip":
            super()._handle(message)
        elif self._journal:
            self._skip()

    def redraw(self) -> None:
        super().redraw()
        if self._verdict:
            self._verdict.redraw()

    def _warning(self) -> str:
        return super()._warning() or self.quiz.doubt(self.lang)

    def _draw(self) -> PredictionScene:
        self.activity.hides_working = self._overlay.hides_working
        self.activity.is_for_class = self._overlay.is_for_class
        is_kept, is_open = (
            self._journal is not None,
            self.activity.is_open(session.class_stage(self.answer_id)),
        )
        return {**self.activity.scene(self.lang), "isKept": is_kept, "canSkip": is_kept and is_open}


def _answer_id(identity: str) -> str:
    """Under a journal, a question that is just like an earlier one still has an answer of its own."""
    return session.journal.id_for(identity).removesuffix("-1") if session.journal else digest(identity)


def predict(
    answer: Fraction | float | str | bool | Diagram,
    question: str | None = None,
    *,
    choices: Iterable[Fraction | float | str | bool] | None = None,
    tries: int = 1,
    hint: str | Iterable[str] | None = None,
    within: Fraction | float | None = None,
    feedback: Mapping[Any, str] | None = None,
    working: str | None = None,
    ask_why: bool | Literal["auto"] = "auto",
    hold: bool = False,
    picture: object = None,
    blanks: str | Iterable[Any] | None = None,
    lang: str | None = None,
) -> Prediction:
    """Ask a student for a prediction, then mark it and show why the answer is what it is.

    In any of your texts, LaTeX between dollar signs is shown as mathematics.

    Args:
        answer: The right answer: the result of `p()` or `mean()`, any number, a text, or True or False.
            A tree, a Venn diagram or a two-way table is drawn with blanks to fill in.
        question: Your own wording. Left out, an answer words its own question.
        choices: From 2 to 12 answers to choose among, the right one included.
        tries: How many tries the student has, up to 20.
        hint: A text that shows after a wrong try, or a list with one for each try.
        within: How far a number may be from the answer. Left out, any sensible rounding is right.
        feedback: Your own sentence for each wrong answer that you expect, as `{36: "..."}`.
        working: Your own reason for the answer. It shows with the answer, in place of the built-in one.
        ask_why: Whether the student must give a reason too. With "auto", a typed number with one try asks.
        hold: Whether to keep the mark back, until the student reveals it at the prediction's `verdict`.
        picture: Something to show with the question: a bag, a table, a tree, a Venn diagram, a board or a
            distribution. A tree or a Venn diagram is drawn without its answer.
        blanks: Which figures to leave out, up to 16: "all", or a list of names such as "red, blue".
        lang: "en" or "pt-BR". Left out, it is the answer's language.

    Returns:
        The prediction, which shows when it is the last line of a cell.

    Example:
        >>> asking = tw.predict(720, "In how many ways can six tiles be dealt?", ask_why=False)
        >>> asking.commit(720)
        >>> asking.correct
        True
        >>> asking = tw.predict("yes", "Should you switch?", choices=["yes", "no"], tries=2)
        >>> asking.commit("no")
        >>> asking.commit("yes")
        >>> asking.correct
        True
    """
    return Prediction(
        answer,
        question,
        ask_why or False,
        lang,
        choices=choices,
        tries=tries,
        hint=hint,
        within=within,
        feedback=feedback,
        working=working,
        hold=hold,
        picture=picture,
        blanks=blanks,
    )
