"""Predict, then reveal. Nothing that depends on the answer leaves the kernel until the student commits."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from tiles_widget.drawing.results.workbench import context, picture
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.probability.explanation import Explanation
from tiles_widget.probability.expressions import exact
from tiles_widget.probability.guesses import MAX_GUESS_LENGTH, read_guess, slip_of
from tiles_widget.probability.wording import checked_label
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError, WrongType, shown
from tiles_widget.text import say
from tiles_widget.text.numbers import all_forms

from .live import LiveWidget

MAX_WORDS_LENGTH = 500


class Prediction(LiveWidget):
    """`guess`, `reason` and `correct` are None until the student has committed."""

    _bundle = "prediction"

    def __init__(self, answer: Fraction, wording: str | None, ask_why: bool, lang: str | None) -> None:
        self._answer, self._wording, self._ask_why = answer, wording, ask_why
        self._question = answer.question if isinstance(answer, Answer) else None
        self._is_chance = self._question is not None and self._question.kind == "p"
        self._given: dict[str, Any] = {}
        super().__init__(lang or (self._question.setting.lang if self._question else None))

    guess = property(lambda self: self._given.get("guess"), doc="The student's answer, as a `Fraction`.")
    reason = property(lambda self: self._given.get("reason"))
    correct = property(lambda self: self._given.get("correct"))
    slip = property(lambda self: self._given.get("slip"), doc="The known slip that a wrong guess matches.")
    exact = property(lambda self: self._answer)
    question_id = property(lambda self: question_id(self._answer, self._question))

    def commit(self, guess: str | float | Fraction, reason: str = "") -> None:
        """Do what the button does. There is one try."""
        with self._lock:
            if self._given:
                raise IllegalAction("predict.locked")
            read = read_guess(str(guess), self.lang, self._is_chance)
            reason = " ".join("".join(c if c.isprintable() else " " for c in str(reason)).split())
            if len(reason) > MAX_WORDS_LENGTH or (self._ask_why and not reason):
                raise BadArgument("predict.no_reason", most=MAX_WORDS_LENGTH)
            correct = read.matches(self._answer)
            slip = None if correct else slip_of(read, self._answer, self._question)
            self._given = {"guess": read.value, "reason": reason, "correct": correct, "slip": slip}
            self._typed = " ".join(str(guess).split())
            self._redraw()

    def _handle(self, message: dict[str, Any]) -> None:
        if message.get("type") == "commit":
            self.commit(message.get("guess", ""), message.get("reason", ""))

    def _draw(self) -> dict[str, Any]:
        lang, question = self.lang, self._question
        words = {name: say(f"predict.{name}", lang) for name in ("guess", "reason", "commit")}
        return {
            "title": self._wording or (question.text(lang) if question else say("predict.untitled", lang)),
            "context": context(question.setting, lang, question.quantity) if question else "",
            "words": words | {"forms": say(f"predict.forms_{'p' if self._is_chance else 'number'}", lang)},
            "askWhy": self._ask_why,
            "longest": {"guess": MAX_GUESS_LENGTH, "reason": MAX_WORDS_LENGTH},
            "result": self._result() if self._given else None,
        }

    def _result(self) -> dict[str, Any]:
        lang, why = self.lang, None
        if self._question:
            setting = self._question.setting
            translated = setting._replace(observation=replace(setting.observation, lang=lang))
            why = picture(Explanation(self._question._replace(setting=translated)))
        lines = [
            say("predict.your_guess", lang, guess=self._typed),
            self.reason and say("predict.your_reason", lang, reason=self.reason),
            self.slip and say(f"predict.slip_{self.slip}", lang),
            say("predict.exact", lang, value=all_forms(self._answer, lang, self._is_chance)),
        ]
        verdict = say("predict.right" if self.correct else "predict.wrong", lang)
        return {"correct": self.correct, "verdict": verdict, "lines": list(filter(None, lines)), "why": why}

    def _still(self) -> Node:
        sheet, scene = Sheet(), self._draw()
        sheet.write(scene["title"], 18, bold=True)
        result = scene["result"] or {"verdict": say("predict.waiting", self.lang), "lines": []}
        for words in (scene["context"], result["verdict"], *result["lines"]):
            sheet.write(words)
        return sheet.card()


def predict(
    answer: Fraction | float, question: str | None = None, *, ask_why: bool = True, lang: str | None = None
) -> Prediction:
    """Ask for a prediction, then mark it. `answer` is the result of `p()` or `mean()`, or any number.

    `question` is your own wording. With `ask_why=False` no reason is asked for.
    """
    try:
        value = answer if isinstance(answer, Answer) else exact(answer)
    except TilesError:
        value = False
    if isinstance(value, bool):
        raise WrongType("predict.what", value=shown(answer))
    wording = None if question is None else checked_label(question, MAX_WORDS_LENGTH)
    return Prediction(value if isinstance(value, Fraction) else Fraction(value), wording, bool(ask_why), lang)
