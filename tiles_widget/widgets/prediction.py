"""Predict, then reveal. Nothing that depends on the answer leaves the kernel until the student commits."""

from contextlib import suppress
from fractions import Fraction

from tiles_widget.classroom.journal_file import Piece, Try
from tiles_widget.drawing.results.prediction_scene import (
    MAX_WORDS_LENGTH,
    Commitment,
    CommitMessage,
    PredictionScene,
    asks_a_chance,
    prediction_result,
    prediction_scene,
    prediction_still,
)
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.probability.expressions import exact
from tiles_widget.probability.guesses import read_guess, slip_of
from tiles_widget.probability.wording import checked_label
from tiles_widget.support.checks import is_number, yes_or_no
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError, WrongType, shown
from tiles_widget.support.languages import optional_language
from tiles_widget.text import say

from .kept import KeptWidget
from .lesson import digest
from .live import static_file


class Prediction(KeptWidget[CommitMessage]):
    """A question that keeps its answer hidden until the student locks in a guess. `tw.predict` makes one."""

    _esm = static_file("prediction.js")
    _css = static_file("prediction.css")
    _can_spoil = False

    def __init__(self, answer: Fraction, wording: str | None, ask_why: bool, lang: str | None) -> None:
        self._answer = answer
        self._question = answer.question if isinstance(answer, Answer) else None
        self._wording = wording
        self._ask_why = ask_why
        self._given: Commitment | None = None
        self._is_skipped = False
        own_lang = self._question.setting.lang if self._question else None
        super().__init__(optional_language(lang) or own_lang)
        if self._lesson:
            self._keep_as(digest(str((self.question_id, wording))))
            self._lesson.ask(self._piece_id, self)

    @property
    def guess(self) -> Fraction | None:
        """The student's answer, or None until it is locked in."""
        return self._given.guess if self._given else None

    @property
    def reason(self) -> str | None:
        """The student's reason, or None until it is locked in."""
        return self._given.reason if self._given else None

    @property
    def correct(self) -> bool | None:
        """Whether the guess is right, or None until it is locked in."""
        return self._given.correct if self._given else None

    @property
    def slip(self) -> str | None:
        """The known slip that a wrong guess matches, such as "complement", if it matches one."""
        return self._given.slip if self._given else None

    @property
    def exact(self) -> Fraction:
        """The right answer."""
        return self._answer

    @property
    def question_id(self) -> str:
        """A text that is the same for everyone who is asked this question, in any language."""
        return question_id(self._answer, self._question)

    def commit(self, guess: str | float | Fraction, reason: str = "") -> None:
        """Lock in a guess, as the button does. There is one try.

        Args:
            guess: A number, or a text as a student would type it: "1/4", "0.25", "25%" or "1 in 4".
            reason: Why the student thinks so. It is needed unless `ask_why` was False.

        Example:
            >>> asking = tw.predict(tw.Game().belief().p(tw.tile("C") == 3))
            >>> asking.commit("5/6", "There are five other tiles.")
            >>> asking.correct, asking.slip
            (False, 'complement')
        """
        with self._in_step():
            if self._given:
                raise IllegalAction("predict.locked")
            read = read_guess(str(guess), self.lang, asks_a_chance(self._question))
            reason = _on_one_line(str(reason))
            if len(reason) > MAX_WORDS_LENGTH or (self._ask_why and not reason):
                raise BadArgument("predict.no_reason", most=MAX_WORDS_LENGTH)
            correct = read.matches(self._answer)
            slip = None if correct else slip_of(read, self._answer, self._question)
            self._given = Commitment(_on_one_line(str(guess)), read.value, reason, correct, slip)
            self._save()
            self._redraw()

    @property
    def _is_open(self) -> bool:
        return not self._given and not self._is_skipped

    def _skip(self) -> None:
        with self._in_step():
            self._is_skipped = self._is_skipped or not self._given
            self._save()

    def _piece(self) -> Piece:
        given = self._given
        tries = (
            (Try(given.typed, str(given.guess), given.reason, given.correct, given.slip),) if given else ()
        )
        asked = self._wording or (
            self._question.text(self.lang) if self._question else say("predict.untitled", self.lang)
        )
        return Piece("prediction", self._piece_id, asked, tries, self._is_skipped)

    def _restore(self, piece: Piece | None) -> None:
        self._given, self._is_skipped = None, bool(piece and piece.skipped)
        for given in piece.tries if piece else ():
            self._given = Commitment(
                given.typed, Fraction(given.guess), given.reason, given.correct, given.slip
            )

    def _handle(self, message: CommitMessage) -> None:
        if message["type"] == "commit":
            self.commit(message["guess"], message["reason"])

    def _draw(self) -> PredictionScene:
        result = None
        if self._given:
            result = prediction_result(self._given, self._answer, self._question, self.lang)
        return prediction_scene(self._question, self._wording, self._ask_why, result, self.lang)

    def _still(self) -> Node:
        return prediction_still(self._draw(), self.lang)


def _on_one_line(typed: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in typed)
    return " ".join(printable.split())


def predict(
    answer: Fraction | float, question: str | None = None, *, ask_why: bool = True, lang: str | None = None
) -> Prediction:
    """Ask a student for a prediction, then mark it and show why the answer is what it is.

    Args:
        answer: The right answer: the result of `p()` or `mean()`, or any number.
        question: Your own wording. Left out, an answer words its own question.
        ask_why: Whether the student must give a reason too.
        lang: "en" or "pt-BR". Left out, it is the answer's language.

    Returns:
        The prediction, which shows when it is the last line of a cell.

    Example:
        >>> asking = tw.predict(720, "In how many ways can six tiles be dealt?", ask_why=False)
        >>> asking.commit(720)
        >>> asking.correct
        True
    """
    checked_answer = _checked_answer(answer)
    wording = None if question is None else checked_label(question, MAX_WORDS_LENGTH)
    return Prediction(checked_answer, wording, yes_or_no("ask_why", ask_why or False), lang)


def _checked_answer(answer: object) -> Fraction:
    if isinstance(answer, Answer):
        return answer
    if is_number(answer):
        with suppress(TilesError):
            return Fraction(exact(answer))
    raise WrongType("predict.what", value=shown(answer))
