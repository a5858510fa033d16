"""One student's work on one question. Nothing that depends on the answer is in a scene until it is due."""

import re
import secrets
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tiles_widget.classroom.codes import ClassCode, encode
from tiles_widget.drawing.mathematics import plain_text, spelt, typeset
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.work import Piece, Try, digest
from tiles_widget.support.errors import BadFile, IllegalAction
from tiles_widget.support.files import json_entry
from tiles_widget.text import say

from . import quiz_results
from .guesses import MAX_DIGITS
from .quiz import MAX_WORDS_LENGTH, Quiz
from .scene import Draft, PredictionMessage, PredictionResult, PredictionScene, VerdictScene, prediction_still

_RUN_LENGTH = 8  # hexadecimal digits, as a class code holds them
_RUN = re.compile(f"[0-9a-f]{{{_RUN_LENGTH}}}")
_FRACTION = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(/[1-9][0-9]{{0,{MAX_DIGITS}}})?")


class QuestionActivity(Activity[PredictionMessage]):
    """A `class_stage` says how far a class has got with the same question: "open", "tally" or "answer".

    The host sets `hides_working` while that would answer another question, and `is_for_class` while it is
    the teacher who works it. `offered` is earlier work that a button brings back.
    """

    kind = "question"

    def __init__(self, quiz: Quiz, activity_id: str, *, held_note: str = "predict.held_note") -> None:
        self.quiz, self.id, self._held_note = quiz, activity_id, held_note
        self.hides_working = self.is_for_class = False
        self.offered: Piece | None = None
        self.restore(None)

    def fresh(self, redraw: Callable[[], None], *, on_a_phone: bool) -> "QuestionActivity":
        return QuestionActivity(self.quiz, self.id)

    @property
    def guess(self) -> Fraction | bool | str | None:
        if not self.tries:
            return None
        guess, exact = self.tries[-1].guess, self.quiz.answer.value
        if isinstance(exact, Fraction) and _FRACTION.fullmatch(guess):
            return Fraction(guess)
        if isinstance(exact, bool) and not self.quiz.answer.words and guess in ("yes", "no"):
            return guess == "yes"
        return guess

    @property
    def is_over(self) -> bool:
        return self.quiz.is_over(self.tries)

    def is_open(self, class_stage: str | None) -> bool:
        if class_stage == "answer" or (class_stage == "tally" and self.quiz.hold):
            return False
        return not self.is_over and not self._is_skipped

    def holds_its_verdict(self, class_stage: str | None) -> bool:
        if class_stage:
            return class_stage != "answer"
        return self.quiz.hold and self.is_over and not self._is_revealed

    def class_awaits(self, class_stage: str | None) -> bool:
        """Whether phones can still answer it."""
        return class_stage in ("open", "tally") and not self._is_skipped

    def commit(self, guess: str, reason: str, lang: str) -> Try:
        if self.is_over:
            raise IllegalAction("predict.locked")
        given = self.quiz.mark(guess, lang, reason)
        if not given.correct and any(given.guess == earlier.guess for earlier in self.tries):
            raise IllegalAction("predict.repeated")
        self.quiz.check_reason(given)
        self.tries += (given,)
        self._draft = Draft(guess="", reason="" if self.is_over else given.reason)
        return given

    def skip(self, class_stage: str | None) -> None:
        if self.is_open(class_stage) or self.class_awaits(class_stage):
            self._is_skipped = True

    def reveal(self) -> None:
        if not self.is_over:
            raise IllegalAction("predict.verdict_waits")
        self._is_revealed = True

    def handle(self, message: PredictionMessage, lang: str) -> None:
        if message["type"] == "commit":
            self.commit(str(message["guess"]), str(message["reason"]), lang)
        elif message["type"] == "draft":
            self._keep_draft(str(message["guess"]), str(message["reason"]))
        elif message["type"] == "bring_back" and self.offered and not self.tries:
            self.restore(self.offered)
            self.offered = None
            guess, reason = str(message["guess"]), str(message["reason"])  # what was typed since stays
            self._keep_draft(guess or self._draft["guess"], reason or self._draft["reason"])

    def _keep_draft(self, guess: str, reason: str) -> None:
        if not self.is_over:
            self._draft = Draft(guess=guess[: self.quiz.longest_guess], reason=reason[:MAX_WORDS_LENGTH])

    def work_to_offer(self, lang: str) -> Piece | None:
        """What would be lost if another activity took this one's place."""
        return self.piece(self.id, lang) if self.tries or any(self._draft.values()) else self.offered

    def piece(self, piece_id: str, lang: str) -> Piece:
        state: dict[str, Any] = {"run": self._run} if self.tries else {}
        if any(self._draft.values()):
            state["draft"] = dict(self._draft)
        if self._is_revealed:
            state["revealed"] = True
        if self.quiz.hold:  # the marks do not count such a question
            state["held"] = True
        asked = plain_text(self.quiz.title(lang))
        return Piece("prediction", piece_id, asked, self.tries, self._is_skipped, self._code(), state)

    def _code(self) -> str:
        """The latest guess as a class code, with no name. A code has room only for numbers."""
        quiz, guess, exact = self.quiz, self.guess, self.quiz.answer.value
        if not isinstance(guess, Fraction) or not isinstance(exact, Fraction):
            return ""
        marks = Fraction(exact), quiz.is_chance, self.tries[-1].correct
        return encode(ClassCode("prediction", quiz.pool_ids[0], self._run, 1, guess, *marks))

    def restore(self, piece: Piece | None) -> None:
        state = piece.state if piece else {}
        self.tries: tuple[Try, ...] = piece.tries if piece else ()
        self._is_skipped = bool(piece and piece.skipped)
        self._is_revealed = state.get("revealed") is True
        draft = state.get("draft") or {"guess": "", "reason": ""}
        self._draft = Draft(guess=json_entry(draft, "guess", str), reason=json_entry(draft, "reason", str))
        # Many students make the same guess, so a class code needs a mark of its own.
        self._run = secrets.token_hex(_RUN_LENGTH // 2)
        if piece and piece.tries:
            self._run = state.get("run") or digest(piece.saved)[:_RUN_LENGTH]
            self._check_restored()

    def _check_restored(self) -> None:
        """A file that was edited is refused now, and not at every later save."""
        is_typed_number = isinstance(self.quiz.answer.value, Fraction) and not self.quiz.choices
        if not _RUN.fullmatch(self._run) or (is_typed_number and not isinstance(self.guess, Fraction)):
            raise BadFile("journal.edited")
        self._code()  # it fails for a guess that no class code can hold

    def scene(self, lang: str) -> PredictionScene:
        return {
            **quiz_results.question_scene(self.quiz, lang, self.tries),
            "draft": self._draft,
            "note": self._note(lang),
            "canBringBack": self.offered is not None and not self.tries,
            "retry": self._retry(lang),
            "result": self.result(lang),
        }

    def _note(self, lang: str) -> str:
        if self.is_over:
            return ""
        skipped = "predict.skipped_for_class" if self.is_for_class else "predict.skipped"
        notes = [say(skipped, lang)] if self._is_skipped else []
        if self.quiz.tries > 1:
            notes.append(say("predict.try", lang, count=len(self.tries) + 1, tries=self.quiz.tries))
        return " ".join(notes)

    def _retry(self, lang: str) -> PredictionResult | None:
        if not self.tries or self.is_over:
            return None
        return quiz_results.retry_result(self.quiz, self.tries, lang, with_working=not self.hides_working)

    def result(self, lang: str) -> PredictionResult | None:
        """What takes the form's place once no try is left."""
        if not self.is_over:
            return None
        if self.quiz.hold:
            return quiz_results.held_result(self.tries[-1], lang, self._held_note)
        return quiz_results.final_result(self.quiz, self.tries, lang, with_working=not self.hides_working)

    def verdict(self, lang: str) -> VerdictScene:
        note = say("predict.verdict_waits", lang)
        if self.is_over:
            note = say("predict.your_guess", lang, guess=self.tries[-1].typed)
        is_shown = self.is_over and self._is_revealed
        return {
            "title": typeset(self.quiz.title(lang)),
            "note": note,
            "reveal": say("predict.reveal", lang),
            "canReveal": self.is_over,
            "result": quiz_results.final_result(self.quiz, self.tries, lang) if is_shown else None,
        }

    def still(self, lang: str) -> Node:
        scene = self.scene(lang)
        if result := scene["result"] or scene["retry"]:
            lines = quiz_results.plain_lines(result)
        else:
            lines = [f"○ {choice['value']}" for choice in scene["choices"]]
            lines.append(say("predict.waiting", lang))
        card = self.quiz.picture.card if self.quiz.picture else None
        return prediction_still(spelt(scene["title"]), [scene["context"], *lines], card)
