"""Widgets under a journal. With no journal open, they behave as any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tiles_widget.classroom.journals.journal_file import Piece
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.support.errors import IllegalAction, TilesError
from tiles_widget.text import Phrase, say

from . import lesson
from .scenes import Cover, NameChoice
from .widget import LiveWidget, Message


class CoveredWidget(LiveWidget[Message]):
    """It shows nothing, and sends nothing, while a question before it is open."""

    _lesson: lesson.Lesson | None = None
    _joins_lessons = True
    _can_spoil = True
    _tells_answers = False  # as a worked picture does, where an experiment or a game only tests a guess

    def __init__(self, *arguments: Any, **traits: Any) -> None:
        self._lesson = lesson.current() if self._joins_lessons else None
        self._questions_before = self._lesson.join(self) if self._lesson else []
        self._last_overlay: object = None
        super().__init__(*arguments, **traits)

    def close(self) -> None:
        if self._lesson:
            self._lesson.leave(self)
        super().close()

    def _open_questions(self) -> list[lesson.Question]:
        if not self._lesson or not self._can_spoil:
            return []
        before = self._lesson.questions(self._questions_before)
        return [asked for asked in before if asked._is_open or (self._tells_answers and asked._class_awaits)]

    def _cover(self) -> Cover | None:
        questions = self._open_questions()
        waiting = [asked._piece().question for asked in questions]
        if not waiting:
            return None
        key = "room.covered" if all(asked._class_awaits for asked in questions) else "journal.covered"
        return {
            "words": say(key, self.lang, count=len(waiting)),
            "questions": waiting,
            "skip": say("journal.skip_and_show", self.lang, count=len(waiting)),
        }

    def _name_choice(self) -> NameChoice | None:
        return self._lesson.name_choice(self.lang) if self._lesson else None

    def _still_to_keep(self) -> Node:
        if self._lesson and self._lesson.is_private:
            sheet = Sheet()
            sheet.write(say("journal.private", self.lang))
            return sheet.card()
        return super()._still_to_keep()

    def _overlay(self) -> object:
        """What the lesson adds to the scene."""
        return self._cover(), self._warning(), self._name_choice()

    def _redraw(self) -> None:
        if self._is_live:
            self._last_overlay = self._overlay()
        super()._redraw()

    def _catch_up(self) -> None:
        if self._is_live and self._last_overlay != self._overlay():
            self._redraw()

    def _carry_out(self, message: dict[str, Any]) -> None:
        if self._lesson and message.get("type") == "sign_in":
            self._lesson.sign_in(lesson.checked_student(message["name"]), message.get("visit", ""))
        elif self._lesson and not self._lesson.name:
            raise IllegalAction("journal.no_name")
        else:
            self._carry_out_as_student(message)

    def _carry_out_as_student(self, message: dict[str, Any]) -> None:
        waiting = self._open_questions()
        if message.get("type") == "skip_before":
            for question in waiting:
                question._skip()
        elif not waiting:
            super()._carry_out(message)


class KeptWidget(CoveredWidget[Message]):
    """A piece of a student's work.

    A subclass gives `_piece` and `_restore`, and ends its `__init__` with `_keep_as`. It makes each change
    inside `with self._in_step():`, and calls `_save` after it.
    """

    _piece_id = ""
    _kept: Piece | None = None  # what the journal held when this widget last agreed with it
    _is_restoring = False
    _unrestored: Phrase | None = None

    def _piece(self) -> Piece:
        """The work as it stands, under `_piece_id`."""
        raise NotImplementedError

    def _restore(self, piece: Piece | None) -> None:
        """Show this work, or the widget as its cell made it for None."""
        raise NotImplementedError

    def _keep_as(self, piece_id: str) -> None:
        self._piece_id = piece_id
        with self._in_step():
            pass

    @contextmanager
    def _in_step(self) -> Iterator[None]:
        """Take up what another tab has done to this work, and keep that tab waiting meanwhile."""
        with self._lock:
            if not self._lesson:
                yield
                return
            before = self._lesson.keeper.work
            try:
                with self._lesson.keeper.in_step():
                    self._take_up_kept()
                    yield
            finally:
                if self._lesson.keeper.work != before and not self._lesson.keeper.is_in_step:
                    self._lesson.changed()

    def _save(self) -> None:
        if not self._lesson or not self._piece_id or self._is_restoring:
            return
        if self._lesson.name:
            self._kept, self._unrestored = self._lesson.keeper.keep(self._piece(), self._shown_piece()), None
            if not self._lesson.keeper.is_in_step:
                self._lesson.changed()
        elif self._piece().tries:  # a cell may set a widget up for whoever comes, but not answer for them
            self._restore(None)
            raise IllegalAction("journal.no_name")

    def _shown_piece(self) -> Piece | None:
        """A piece that could not be shown is not built on, so the journal keeps it apart."""
        return None if self._unrestored else self._kept

    def _take_up_kept(self) -> None:
        kept = self._lesson.keeper.work.piece(self._piece_id) if self._lesson else None
        if kept == self._kept or self._is_restoring:
            return
        with self._lock:
            self._kept, self._unrestored, self._is_restoring = kept, None, True
            try:
                self._restore(kept)
            except (TilesError, LookupError, TypeError, ValueError, ZeroDivisionError) as error:
                cause = error if isinstance(error, TilesError) else Phrase("journal.edited")
                self._unrestored = Phrase("journal.not_restored", cause=cause)
                self._restore(None)
            finally:
                self._is_restoring = False
            self._redraw()

    def _warning(self) -> str:
        trouble = (self._lesson.keeper.failure if self._lesson else None) or self._unrestored
        return trouble.text(self.lang) if trouble else ""

    def _catch_up(self) -> None:
        self._take_up_kept()
        super()._catch_up()

    def _carry_out_as_student(self, message: dict[str, Any]) -> None:
        with self._in_step():
            super()._carry_out_as_student(message)
