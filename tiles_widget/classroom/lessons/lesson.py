"""A lesson is a title and a list of screens. Every view of it is made from that list."""

import html
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.hosting.activity import Activity

from .source import Source

ScreenKind = Literal["text", "picture", "question", "verdict", "experiment", "board", "design", "ending"]
LABEL = re.compile(r"([A-Za-z]|[0-9]{1,2}[a-z]?)[.)] (.+)", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")


def own_label(wording: str) -> str:
    """The "A" or "1" that a question starts with, or ""."""
    return found[1] if (found := LABEL.fullmatch(wording)) else ""


def predictions_among(wordings: Mapping[str, str], held: Collection[str]) -> set[str]:
    """The questions that are asked before the teaching, and so do not count.

    A numbered one never is. Any other is if its mark is held back, or if it has a capital letter for a label
    in a lesson that also has numbered or held questions.

    >>> sorted(predictions_among({"a": "A. Guess?", "b": "1. Work it out.", "c": "Why?"}, []))
    ['a']
    >>> predictions_among({"a": "A. One?", "b": "B. Two?"}, [])
    set()
    """
    labels = {question: label for question, words in wordings.items() if (label := own_label(words))}
    numbered = {question for question, label in labels.items() if label[0].isdigit()}
    lettered = {question for question, label in labels.items() if label.isupper() and (numbered or held)}
    return lettered.union(held) - numbered


@dataclass(frozen=True, eq=False)
class Screen:
    """Some text, with an activity or a picture. `text`, `picture` and the teacher's `notes` are HTML.

    `activity` is as its cell left it, and each person gets a fresh one. Her work is kept under `piece_id`.
    A verdict has the `prediction` and the `piece_id` of its question.
    """

    kind: ScreenKind
    heading: str = ""
    text: str = ""
    picture: str = ""
    notes: str = ""
    activity: Activity[Any] | None = None
    piece_id: str = ""
    prediction: Prediction | None = None
    is_extension: bool = False

    @property
    def quiz(self) -> Quiz | None:
        return self.activity.quiz if isinstance(self.activity, QuestionActivity) else None

    @property
    def plain_text(self) -> str:
        return " ".join(html.unescape(_TAG.sub("", self.text)).split())

    def label(self, lang: str) -> str:
        return own_label(self.wording(lang))

    def wording(self, lang: str) -> str:
        """Its question as plain text, if it has one."""
        return plain_text(self.quiz.title(lang)) if self.quiz else ""


@dataclass(frozen=True, eq=False)
class Lesson:
    """Work is kept under `name`, which is the title of the notebook's journal if it opens one.

    `about` is the HTML of the notes under the title. `journals` is the folder that its journal names.

    A test has `version_for`, which gives a student's own screens by her id. They have the ids of the test's,
    which only name each question. So a test is never done at the teacher's pace.
    """

    title: str
    name: str
    lang: str
    screens: tuple[Screen, ...]
    about: str
    source: Source
    journals: Path | None = None
    version_for: Callable[[int], "Lesson"] | None = None

    @property
    def questions(self) -> list[Screen]:
        return [screen for screen in self.screens if screen.kind == "question"]

    @property
    def predictions(self) -> set[str]:
        """The ids of the questions that do not count in the marks."""
        wordings = {each.piece_id: each.wording(self.lang) for each in self.questions}
        return predictions_among(
            wordings, [each.piece_id for each in self.questions if each.quiz and each.quiz.hold]
        )

    def ending_from(self, index: int) -> int:
        """The first ending at or after a screen. The last screen is always one."""
        return next(at for at in range(index, len(self.screens)) if self.screens[at].kind == "ending")

    def has_verdict(self, question: Screen) -> bool:
        return any(each.kind == "verdict" and each.piece_id == question.piece_id for each in self.screens)

    def settled_by(self, index: int, question_id: str) -> list[Screen]:
        """The questions that the exact value of a screen's experiment may give away."""
        return [
            screen
            for at, screen in enumerate(self.screens)
            if screen.quiz and ((screen.quiz.hold and at < index) or screen.quiz.question_id == question_id)
        ]
