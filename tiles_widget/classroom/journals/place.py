"""A widget's place under a journal: it waits for the questions before it, and its work is kept."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.place import Overlay, Place, Placed
from tiles_widget.hosting.scenes import Cover
from tiles_widget.hosting.session import Spoils
from tiles_widget.hosting.work import Piece
from tiles_widget.support.errors import IllegalAction, TilesError
from tiles_widget.text import Phrase, say

from .cells import Asked, Cells
from .signing_in import SigningIn


class _Work(NamedTuple):
    id: str
    piece: Callable[[], Piece]
    restore: Callable[[Piece | None], None]


class JournalPlace(Place):
    """`changed` tells every widget of the notebook that the work has changed."""

    def __init__(
        self,
        widget: Placed,
        spoils: Spoils,
        student: SigningIn,
        cells: Cells,
        changed: Callable[[], None],
    ) -> None:
        self.widget, self.has_left = widget, False
        self._spoils, self._student, self._cells, self._changed = spoils, student, cells, changed
        self._keeper = student.keeper
        self._before = cells.asked_so_far()
        self._question: QuestionActivity | None = None
        self._work: _Work | None = None
        self._kept: Piece | None = None  # what the journal held when the widget last agreed with it
        self._is_restoring = False
        self._unrestored: Phrase | None = None

    @property
    def is_private(self) -> bool:
        return self._student.is_private

    @property
    def is_behind(self) -> bool:
        return self._work is not None and self._keeper.work.piece(self._work.id) != self._kept

    def overlay(self, lang: str) -> Overlay:
        before = self._cells.asked(self._before)
        trouble = (self._keeper.failure or self._unrestored) if self._work else None
        # A held prediction marks a lesson whose questions build on one another, as a quiz's need not.
        builds_on = self._question is not None and any(each.question.quiz.hold for each in before)
        return Overlay(
            cover=_cover(self._awaited(), lang),
            name_choice=self._student.name_choice(lang),
            warning=trouble.text(lang) if trouble else "",
            is_for_class=self._student.is_a_class,
            hides_exact=self._spoils == "guesses" and any(each.holds_its_verdict for each in before),
            hides_working=builds_on and any(each.is_open for each in before),
        )

    def _awaited(self) -> list[Asked]:
        before = [] if self._spoils == "nothing" else self._cells.asked(self._before)
        return [each for each in before if each.is_open or (self._spoils == "answers" and each.class_awaits)]

    def takes(self, message: Mapping[str, Any]) -> bool:
        if message.get("type") == "sign_in":
            self._student.sign_in(message["name"], message.get("visit", ""))
            return True
        self._student.require_name()
        with self.in_step():
            awaited = self._awaited()
            if message.get("type") != "skip_before":
                return bool(awaited)
            for each in awaited:
                each.skip()
            return True

    def keep(
        self, piece_id: str, piece: Callable[[], Piece], restore: Callable[[Piece | None], None]
    ) -> None:
        self._work = _Work(piece_id, piece, restore)
        with self.in_step():
            pass
        self.widget.catch_up()

    def ask(self, question: Activity[Any], skip: Callable[[], None]) -> None:
        assert self._work and isinstance(question, QuestionActivity)
        self._question = question
        self._cells.add(Asked(question, self._work.piece().question, skip))
        self.widget.catch_up()

    @contextmanager
    def in_step(self) -> Iterator[None]:
        before = self._keeper.work
        try:
            with self._keeper.in_step():
                self.take_up()
                yield
        finally:
            if self._keeper.work != before and not self._keeper.is_in_step:
                self._changed()

    def take_up(self) -> None:
        if not self._work or not self.is_behind or self._is_restoring:
            return
        self._kept, self._unrestored, self._is_restoring = self._keeper.work.piece(self._work.id), None, True
        try:
            self._work.restore(self._kept)
        except (TilesError, LookupError, TypeError, ValueError, ZeroDivisionError) as error:
            cause = error if isinstance(error, TilesError) else Phrase("journal.edited")
            self._unrestored = Phrase("journal.not_restored", cause=cause)
            self._work.restore(None)
        finally:
            self._is_restoring = False
        self.widget.redraw()

    def save(self) -> None:
        if not self._work or self._is_restoring:
            return
        piece = self._work.piece()
        if self._student.name:
            # A piece that could not be shown is not built on, so the journal keeps it apart.
            self._kept = self._keeper.keep(piece, None if self._unrestored else self._kept)
            self._unrestored = None
            if not self._keeper.is_in_step:
                self._changed()
        elif piece.tries:  # a cell may set a widget up for whoever comes, but not answer for them
            self._work.restore(None)
            raise IllegalAction("journal.no_name")

    def leave(self) -> None:
        self.has_left = True


def _cover(awaited: list[Asked], lang: str) -> Cover | None:
    if not awaited:
        return None
    key = "room.covered" if all(each.class_awaits for each in awaited) else "journal.covered"
    return {
        "words": say(key, lang, count=len(awaited)),
        "questions": [each.wording for each in awaited],
        "skip": say("journal.skip_and_show", lang, count=len(awaited)),
    }
