"""The student's view of a lesson: a screen at a time, with her work kept in a journal."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import os
import threading
from typing import cast

from tiles_widget.classroom.journals.keeper import Keeper
from tiles_widget.classroom.journals.open_journal import OpenJournal
from tiles_widget.classroom.journals.widget import Journal, journals_folder
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting import stills
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import static_file
from tiles_widget.hosting.work import Piece
from tiles_widget.support.languages import optional_language
from tiles_widget.text import say

from .answer_keys import remember_keys
from .guide import Guide, guide_of
from .lesson import Lesson
from .scene import LessonMessage, LessonScene
from .screens import open_lesson
from .walk import Walk


class _InJournal:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self.keep = keeper, keeper.keep

    def piece(self, piece_id: str) -> Piece | None:
        return self._keeper.work.piece(piece_id)


class LessonView(Journal):
    """A lesson, one screen at a time. `tw.lesson` makes one."""

    _esm = static_file("lesson.js")

    def __init__(self, lesson: Lesson) -> None:
        self.content, folder = lesson, journals_folder(lesson.name, lesson.journals)
        # Running the cell again keeps the student, and her place if the lesson is as it was.
        earlier = session.replaced_by((LessonView, folder.title, folder.folder), self._as_left)
        opened, left = earlier() if earlier else (OpenJournal(folder), None)
        self._walk: Walk | None = None
        self._walker = ("", 0)  # whose walk it is, and how often she had started afresh
        main = [each for each in lesson.questions if not each.is_extension]
        opened.keeper.questions = {each.piece_id: each.wording(lesson.lang) for each in main}
        super().__init__(opened, lesson.lang, threading.RLock())
        opened.widget = self
        if (walk := self._own_walk()) and left and left.lesson.source.cells == lesson.source.cells:
            walk.at, walk.furthest = left.at, left.furthest
        self._student.look_again()

    def _as_left(self) -> tuple[OpenJournal, Walk | None]:
        return self._opened, self._walk

    @property
    def title(self) -> str:
        """The notebook's first heading."""
        return self.content.title

    @property
    def questions(self) -> list[Prediction]:
        """Its predictions and exercises, in order, as `tw.predict` gave them."""
        return [each.prediction for each in self.content.questions if each.prediction]

    @property
    def guide(self) -> Guide:
        """The teacher's page, with every answer and her notes. Its `page` is the same as HTML to print."""
        return guide_of(self.content)

    def _own_walk(self) -> Walk | None:
        """It starts at the latest work of whoever is signed in."""
        work = self._keeper.work
        if (work.name, work.fresh_starts) != self._walker:
            if self._walk:
                self._walk.close()
            self._walker, self._walk = (work.name, work.fresh_starts), None
        if work.name and not self._walk:
            self._walk = walk = Walk(self.content, _InJournal(self._keeper), self.redraw, on_a_phone=False)
            begun = [
                (piece.saved, index)
                for index, screen in enumerate(self.content.screens)
                if (piece := work.piece(screen.piece_id))
                and (screen.kind != "verdict" or piece.state.get("revealed"))
            ]
            walk.at, walk.furthest = max(begun, default=("", 0))[1], max((at for _, at in begun), default=0)
        return self._walk

    def _handle(self, message: LessonMessage) -> None:
        if message["type"] != "go" and message["type"] != "work":
            super()._handle(message)
            return
        self._student.require_name()
        try:
            with self._keeper.in_step():
                self._download = cast(Walk, self._own_walk()).handle(message, self.lang)
        finally:
            self._opened.changed()

    def _progress(self) -> tuple[int, int]:
        pieces = [self._keeper.work.piece(piece_id) for piece_id in self._keeper.questions]
        return sum(bool(piece and piece.tries) for piece in pieces), len(pieces)

    def _draw(self) -> LessonScene:
        walk = self._own_walk()
        return {
            **super()._draw(),
            "lessonTitle": self.title,
            "screen": walk.screen(walk.at, self.lang) if walk else None,
            "steps": walk.steps(self.lang) if walk else None,
        }

    def _still(self) -> Node:
        return stills.note(self.title, say("lesson.still", self.lang))

    def __repr__(self) -> str:
        return f"Lesson({self.title!r})"


def lesson(which: int | str | os.PathLike[str], lang: str | None = None) -> LessonView:
    """Open a lesson, to work through a screen at a time or to teach with `room.teach`.

    Opening a lesson runs its notebook, as Run All would. So open only a notebook that you would run.

    Args:
        which: The number of a lesson that comes with tiles_widget, or the path of a notebook of your own.
        lang: "en" or "pt-BR". Left out, it is the one that the notebook or `tw.set_language` chooses.

    Returns:
        The lesson. As the last line of a cell it is the student's view, which keeps her work in a folder
        called "journals".

    Example:
        >>> lesson = tw.lesson(2)
        >>> lesson.title
        'Lesson 2: What is under the cap?'
        >>> print(lesson.questions[0].exact)
        720
    """
    opened = open_lesson(which, optional_language(lang))
    remember_keys(opened)
    return LessonView(opened)
