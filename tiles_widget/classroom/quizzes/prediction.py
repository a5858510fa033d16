"""Predict, then reveal. Nothing that depends on the answer leaves the kernel until it is due."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from tiles_widget.classroom.codes import Entry, encode
from tiles_widget.classroom.journals.journal_file import Piece, Try
from tiles_widget.drawing.mathematics import plain_text, spelt, typeset
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.askable import AskableWidget
from tiles_widget.hosting.kept import KeptWidget
from tiles_widget.hosting.lesson import current, digest
from tiles_widget.hosting.widget import static_file
from tiles_widget.probability.answers import Answer
from tiles_widget.support.errors import BadFile, IllegalAction
from tiles_widget.support.files import json_entry
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.support.notebook import ByCell
from tiles_widget.text import say

from . import quiz_results
from .quiz import MAX_WORDS_LENGTH
from .quiz_checks import checked_quiz
from .scene import Draft, PredictionMessage, PredictionResult, PredictionScene, VerdictScene, prediction_still
from .verdict import Verdict

_RUN_LENGTH = 8  # hexadecimal digits, as a class code holds them
_RUN = re.compile(f"[0-9a-f]{{{_RUN_LENGTH}}}")
_FRACTION = re.compile(r"-?[0-9]{1,400}(/[1-9][0-9]{0,400})?")


class Prediction(AskableWidget[PredictionMessage], KeptWidget[PredictionMessage]):
    """A question that keeps its answer hidden until the student locks in a guess. `tw.predict` makes one."""

    _esm = static_file("prediction.js")
    _can_spoil = False

    def __init__(
        self, answer: object, wording: str | None, ask_why: object, lang: str | None, **options: Any
    ) -> None:
        question = answer.question if isinstance(answer, Answer) else None
        lang = checked_language(optional_language(lang) or (question.setting.lang if question else None))
        self.quiz = checked_quiz(answer, wording, lang, ask_why=ask_why, **options)
        self._pool_ids = self.quiz.pool_ids
        self._activity_id = self.answer_id = _answer_id(self.quiz.identity)
        self._earlier = self._work_of(_by_cell[self.answer_id].replaced_by(self))
        self._verdict: Verdict | None = None
        self._clear()
        super().__init__(lang)
        if self._lesson:
            self._keep_as(self._activity_id)
            self._lesson.ask(self._piece_id, self)

    @staticmethod
    def _work_of(earlier: "Prediction | None") -> Piece | None:
        """What a cell's last run held with no journal. It is only offered: this may be another student."""
        if earlier is None or earlier._lesson:
            return None
        return earlier._piece() if earlier._tries or any(earlier._draft.values()) else earlier._earlier

    def _clear(self) -> None:
        self._tries: tuple[Try, ...] = ()
        self._draft = Draft(guess="", reason="")
        self._is_skipped = self._is_revealed = self._keeps_working_back = False
        # Many students make the same guess, so a class code needs a mark of its own.
        self._run = secrets.token_hex(_RUN_LENGTH // 2)

    @property
    def guess(self) -> Fraction | bool | str | None:
        """The student's latest answer, or None until one is locked in."""
        if not self._tries:
            return None
        guess, exact = self._tries[-1].guess, self.exact
        if isinstance(exact, Fraction) and _FRACTION.fullmatch(guess):
            return Fraction(guess)
        if isinstance(exact, bool) and guess in ("yes", "no"):
            return guess == "yes"
        return guess

    @property
    def reason(self) -> str | None:
        """The student's reason, or None until it is locked in."""
        return self._tries[-1].reason if self._tries else None

    @property
    def correct(self) -> bool | None:
        """Whether the latest guess is right, or None until one is locked in."""
        return self._tries[-1].correct if self._tries else None

    @property
    def slip(self) -> str | None:
        """The known slip that a wrong guess matches, such as "complement", or "feedback" for one of yours."""
        return self._tries[-1].slip if self._tries else None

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
        if self._verdict is None or not self._verdict._is_live:
            self._verdict = Verdict(self, self.lang, self._lock)
        return self._verdict

    def commit(self, guess: str | float | Fraction | bool, reason: str = "") -> None:
        """Lock in a guess, as the button does. An unreadable or repeated guess is refused, and uses no try.

        Args:
            guess: A number, or a text as a student would type it: "1/4", "0.25", "25%", "1 in 4" or "yes".
            reason: Why the student thinks so. It is needed where the question asks for one.

        Example:
            >>> asking = tw.predict(tw.Game().belief().p(tw.tile("C") == 3))
            >>> asking.commit("5/6", "There are five other tiles.")
            >>> asking.correct, asking.slip
            (False, 'complement')
        """
        with self._in_step():
            if self._is_over:
                raise IllegalAction("predict.locked")
            given = self.quiz.mark(str(guess), self.lang, str(reason))
            if not given.correct and any(given.guess == earlier.guess for earlier in self._tries):
                raise IllegalAction("predict.repeated")
            self.quiz.check_reason(given)
            self._tries += (given,)
            self._draft = Draft(guess="", reason="" if self._is_over else given.reason)
            self._save()
            self._redraw()

    @property
    def _is_over(self) -> bool:
        return self.quiz.is_over(self._tries)

    @property
    def _is_open(self) -> bool:
        if self._class_stage == "answer" or (self._class_stage == "tally" and self.quiz.hold):
            return False
        return not self._is_over and not self._is_skipped

    @property
    def _holds_its_verdict(self) -> bool:
        if stage := self._class_stage:
            return stage != "answer"
        return self.quiz.hold and self._is_over and not self._is_revealed

    @property
    def _class_awaits(self) -> bool:
        """Whether phones can still answer it."""
        return self._class_stage in ("open", "tally") and not self._is_skipped

    def _skip(self) -> None:
        with self._in_step():
            if self._is_open or self._class_awaits:
                self._is_skipped = True
                self._save()
                self._redraw()

    def _reveal(self) -> None:
        with self._in_step():
            if not self._is_over:
                raise IllegalAction("predict.verdict_waits")
            self._is_revealed = True
            self._save()
            self._redraw()

    def _keep_draft(self, guess: str, reason: str) -> None:
        draft = Draft(guess=guess[: self.quiz.longest_guess], reason=reason[:MAX_WORDS_LENGTH])
        if not self._is_over and draft != self._draft:
            self._draft = draft
            self._save()
            self._redraw()

    def _handle(self, message: PredictionMessage) -> None:
        if message["type"] == "commit":
            self.commit(message["guess"], message["reason"])
        elif message["type"] == "draft":
            self._keep_draft(str(message["guess"]), str(message["reason"]))
        elif message["type"] == "skip" and self._lesson:
            self._skip()
        elif message["type"] == "bring_back" and self._can_bring_back:
            self._restore(self._earlier)
            self._earlier = None
            guess, reason = str(message["guess"]), str(message["reason"])  # what was typed since stays
            self._keep_draft(guess or self._draft["guess"], reason or self._draft["reason"])
            self._redraw()

    @property
    def _can_bring_back(self) -> bool:
        return self._earlier is not None and not self._lesson and not self._tries

    def _entry(self) -> Entry:
        """The latest guess as a class code holds it, with no name. A code has room only for numbers."""
        guess, exact = self.guess, self.exact
        if guess is None:
            raise IllegalAction("pool.no_guess")
        if not isinstance(guess, Fraction) or not isinstance(exact, Fraction):
            raise IllegalAction("predict.no_code")
        is_chance, correct = self.quiz.is_chance, bool(self.correct)
        return Entry(
            "prediction", self._pool_ids[0], self._run, 1, guess, Fraction(exact), is_chance, correct
        )

    def _piece(self) -> Piece:
        state: dict[str, Any] = {"run": self._run} if self._tries else {}
        if any(self._draft.values()):
            state["draft"] = dict(self._draft)
        if self._is_revealed:
            state["revealed"] = True
        code = encode(self._entry()) if isinstance(self.guess, Fraction) else ""
        asked = plain_text(self.quiz.title(self.lang))
        return Piece("prediction", self._piece_id, asked, self._tries, self._is_skipped, code, state)

    def _restore(self, piece: Piece | None) -> None:
        self._clear()
        if piece is None:
            return
        self._tries, self._is_skipped = piece.tries, piece.skipped
        self._is_revealed = piece.state.get("revealed") is True
        if draft := piece.state.get("draft"):
            self._draft = Draft(
                guess=json_entry(draft, "guess", str), reason=json_entry(draft, "reason", str)
            )
        if piece.tries:
            self._run = piece.state.get("run") or digest(piece.saved)[:_RUN_LENGTH]
            self._check_restored()

    def _check_restored(self) -> None:
        """A file that was edited is refused now, and not at every later save."""
        is_typed_number = isinstance(self.exact, Fraction) and not self.quiz.choices
        if not _RUN.fullmatch(self._run) or (is_typed_number and not isinstance(self.guess, Fraction)):
            raise BadFile("journal.edited")
        self._piece()  # it fails for a guess that no class code can hold

    def _redraw(self) -> None:
        super()._redraw()
        if self._verdict:
            self._verdict._redraw()

    def _warning(self) -> str:
        return super()._warning() or self.quiz.doubt(self.lang)

    def _draw(self) -> PredictionScene:
        quiz, lang = self.quiz, self.lang
        self._keeps_working_back = self._working_could_spoil()
        return {
            **quiz_results.question_scene(quiz, lang, self._tries),
            "draft": self._draft,
            "note": self._note(),
            "isKept": self._lesson is not None,
            "canSkip": self._lesson is not None and self._is_open,
            "canBringBack": self._can_bring_back,
            "retry": self._retry(),
            "result": self._result(),
        }

    def _note(self) -> str:
        if self._is_over:
            return ""
        notes = [say("predict.skipped", self.lang)] if self._is_skipped else []
        if self.quiz.tries > 1:
            notes.append(say("predict.try", self.lang, count=len(self._tries) + 1, tries=self.quiz.tries))
        return " ".join(notes)

    def _retry(self) -> PredictionResult | None:
        if not self._tries or self._is_over:
            return None
        return quiz_results.retry_result(
            self.quiz, self._tries, self.lang, with_working=not self._keeps_working_back
        )

    def _result(self) -> PredictionResult | None:
        if not self._is_over:
            return None
        if self.quiz.hold:
            return quiz_results.held_result(self._tries[-1], self.lang)
        return quiz_results.final_result(
            self.quiz, self._tries, self.lang, with_working=not self._keeps_working_back
        )

    def _working_could_spoil(self) -> bool:
        """A held prediction marks a lesson whose questions build on one another, as a quiz's need not."""
        if not self._lesson or not self._tries:
            return False
        before = self._lesson.questions(self._questions_before)
        return any(asked.quiz.hold for asked in before) and any(asked._is_open for asked in before)

    def _catch_up(self) -> None:
        super()._catch_up()
        if self._keeps_working_back != self._working_could_spoil():
            self._redraw()

    def _verdict_scene(self, lang: str) -> VerdictScene:
        is_shown = self._is_over and self._is_revealed
        note = say("predict.verdict_waits", lang)
        if self._is_over:
            note = say("predict.your_guess", lang, guess=self._tries[-1].typed)
        return {
            "title": typeset(self.quiz.title(lang)),
            "note": note,
            "reveal": say("predict.reveal", lang),
            "canReveal": self._is_over,
            "result": quiz_results.final_result(self.quiz, self._tries, lang) if is_shown else None,
        }

    def _still(self) -> Node:
        scene = self._draw()
        if result := scene["result"] or scene["retry"]:
            lines = quiz_results.plain_lines(result)
        else:
            lines = [f"○ {choice['value']}" for choice in scene["choices"]]
            lines.append(say("predict.waiting", self.lang))
        return prediction_still(spelt(scene["title"]), [scene["context"], *lines])


_by_cell: dict[str, ByCell[Prediction]] = defaultdict(ByCell)  # by the id of the answer


def _answer_id(identity: str) -> str:
    """Under a journal, a question that is just like an earlier one still has an answer of its own."""
    lesson = current()
    return lesson.id_for(identity).removesuffix("-1") if lesson else digest(identity)


def predict(
    answer: Fraction | float | str | bool,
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
    lang: str | None = None,
) -> Prediction:
    """Ask a student for a prediction, then mark it and show why the answer is what it is.

    In any of your texts, LaTeX between dollar signs is shown as mathematics.

    Args:
        answer: The right answer: the result of `p()` or `mean()`, any number, a text, or True or False.
        question: Your own wording. Left out, an answer words its own question.
        choices: From 2 to 12 answers to choose among, the right one included.
        tries: How many tries the student has, up to 20.
        hint: A text that shows after a wrong try, or a list with one for each try.
        within: How far a number may be from the answer. Left out, any sensible rounding is right.
        feedback: Your own sentence for each wrong answer that you expect, as `{36: "..."}`.
        working: Your own reason for the answer. It shows with the answer, in place of the built-in one.
        ask_why: Whether the student must give a reason too. With "auto", a typed number with one try asks.
        hold: Whether to keep the mark back, until the student reveals it at the prediction's `verdict`.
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
    )
