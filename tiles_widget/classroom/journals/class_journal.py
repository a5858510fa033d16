"""While a room is open, what the teacher does in a lesson is kept in that class's record."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from tiles_widget.classroom.classes.record import Record

from . import journal_file
from .journal_file import HandIn
from .journal_folder import JournalFolder

LESSON_ITEM = "lesson"


class ClassJournal(JournalFolder):
    """A folder with one journal in it, the class's. Only the kernel that has the room writes to it."""

    def __init__(self, record: Record, title: str) -> None:
        super().__init__(record.path.parent if record.path else Path(), title)
        self._record = record
        kept = record.items(LESSON_ITEM).get(title)
        self._work = journal_file.from_bytes(kept.encode()) if kept else None

    def path(self, name: str) -> Path:
        return self._record.path or self.folder

    def files(self) -> list[Path]:
        return []

    def read(self, name: str) -> HandIn | None:
        return self._work and replace(self._work, name=name)

    def write(self, work: HandIn) -> None:
        if work.pieces or self._work:
            self._record.put_item(LESSON_ITEM, self.title, journal_file.in_full(work).decode())
            self._work = work

    def set_aside(self, name: str, why: str) -> Path:
        if self._work:
            self._record.put_item(
                f"{why} {LESSON_ITEM}", self._work.saved, journal_file.in_full(self._work).decode()
            )
        return self.path(name)

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()
