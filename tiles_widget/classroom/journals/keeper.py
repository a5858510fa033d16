"""Keeps the work of whoever is signed in, in step with its file."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tiles_widget.hosting.work import Piece
from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import write_whole
from tiles_widget.text import Phrase

from . import journal_file
from .journal_file import HandIn, merged
from .journal_folder import JournalFolder


class Keeper:
    """`work` is all that is known, written or not. While it cannot be written, `failure` says why.

    Until a name is chosen it is empty, and nothing is read or written.
    """

    def __init__(self, folder: JournalFolder) -> None:
        self.folder = folder
        self.work = HandIn(folder.title)
        self.questions: dict[str, str] = {}  # those of the notebook as it stands
        self.failure: Phrase | None = None
        self._lock = threading.RLock()
        self.is_in_step = False

    @property
    def path(self) -> Path:
        return self.folder.path(self.work.name)

    @contextmanager
    def in_step(self) -> Iterator[None]:
        """Take in what other tabs have written, and keep them waiting until the block ends."""
        with self._lock:
            if self.is_in_step or not self.work.name:
                yield
                return
            with self.folder.locked():
                with self._noting_failure():
                    self._take_in_file()
                self.is_in_step = True
                try:
                    yield
                finally:
                    self.is_in_step = False

    def keep(self, piece: Piece, based_on: Piece | None) -> Piece:
        """Write a piece. If another tab has changed it since `based_on`, that version is kept too."""
        with self.in_step():
            before = self.work.piece(piece.id)
            if before and replace(before, version=0, saved="") == piece:
                return before  # another view of the same work has written it already
            if before and before != based_on:
                self.work = self.work.with_earlier(before)
            version = before.version + 1 if before else 1
            piece = replace(piece, version=version, saved=_time_after(self.work.saved))
            self.work = self.work.with_piece(piece)
            self._write()
            return piece

    def sign_in(self, name: str) -> None:
        """Change to this student's work, or to nobody's."""
        with self._lock:
            if self.work.pieces and not self.try_again():
                raise BadFile("journal.unsaved", name=self.work.name)
            if not self.work.belongs_to(self.folder.title, name):
                self.folder.notices.clear()
                self.work, self.failure = HandIn(self.folder.title, name), None
            if name:
                with self.in_step():
                    self._write()

    def move_to(self, folder: JournalFolder) -> None:
        """Change to nobody's work, in another folder."""
        with self._lock:
            self.folder, self.work, self.failure = folder, HandIn(folder.title), None

    def try_again(self) -> bool:
        """Write what could not be written before. Says whether all the work is now saved."""
        with self.in_step():
            return not self.failure or self._write()

    def claim_unnamed(self) -> None:
        """Add the work that an earlier release kept with no name. The student's own answers stand."""
        with self.in_step():
            if not (unnamed := self.folder.read("")):
                return
            for piece in unnamed.pieces:
                is_new = self.work.piece(piece.id) is None
                self.work = self.work.with_piece(piece) if is_new else self.work.with_earlier(piece)
            if self._write():
                self.folder.set_aside("", "claimed")

    def start_afresh(self) -> None:
        """The old file is kept under another name."""
        with self.in_step():
            if self.work.pieces:
                if not self._write():
                    raise BadFile("journal.unsaved", name=self.work.name)
                kept = self.folder.set_aside(self.work.name, "earlier")
                self.folder.notices.append(Phrase("journal.started_afresh", name=kept.name))
                self.work = HandIn(self.work.title, self.work.name, self.work.fresh_starts + 1)
                self._write()

    def files(self) -> dict[str, str]:
        """The lesson's files by name, for a browser to store."""
        return {path.name: path.read_text("utf-8", "replace") for path in self.folder.files()}

    def take_in_files(self, stored: Mapping[str, str]) -> None:
        """Add the files that a browser has stored. A journal that is here already is merged with its own."""
        self.folder.folder.mkdir(parents=True, exist_ok=True)
        with self._lock:
            for name, text in stored.items():
                path, content = self.folder.folder / Path(name).name, text.encode(errors="replace")
                with suppress(OSError, BadFile):
                    here, there = map(journal_file.from_bytes, (path.read_bytes(), content))
                    if here.belongs_to(there.title, there.name):
                        content = journal_file.to_bytes(merged(there, here))
                write_whole(path, content, replaces=lambda _: True)  # the folder only mirrors the storage

    def _take_in_file(self) -> None:
        if on_disk := self.folder.read(self.work.name):
            self.work = replace(merged(on_disk, self.work), name=on_disk.name)  # with its own capitals

    def _write(self) -> bool:
        self.failure = None
        with self._noting_failure():
            self._take_in_file()  # a file that cannot be read is never written over
            self.work = replace(self.work, questions=self.questions or self.work.questions)
            self.folder.write(self.work)
        return self.failure is None

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except TilesError as error:
            self.failure = Phrase("journal.not_saved", name=self.path.name, cause=error)
        except OSError as error:
            self.failure = Phrase(
                "journal.not_saved", name=self.path.name, cause=f"{error.strerror or error}."
            )


def _time_after(latest: str) -> str:
    """The time now, or just after `latest` if the clock has gone back: newer work must never look older."""
    now = datetime.now(UTC)
    with suppress(ValueError, TypeError, OverflowError):  # there is none yet, or it was edited
        now = max(now, datetime.fromisoformat(latest) + timedelta(milliseconds=1))
    return now.isoformat(timespec="milliseconds")
