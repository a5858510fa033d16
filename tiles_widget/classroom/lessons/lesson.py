"""A lesson is a title and a list of screens. Every view of it is made from that list."""

import html
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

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
        return self.prediction.quiz if self.prediction else None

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
    """

    title: str
    name: str
    lang: str
    screens: tuple[Screen, ...]
    about: str
    source: Source
    journals: Path | None = None

    @property
    def questions(self) -> list[Screen]:
        return [screen for screen in self.screens if screen.kind == "question"]

    def settled_by(self, index: int, question_id: str) -> list[Screen]:
        """The questions that the exact value of a screen's experiment may give away."""
        return [
            screen
            for at, screen in enumerate(self.screens)
            if screen.quiz and ((screen.quiz.hold and at < index) or screen.quiz.question_id == question_id)
        ]
