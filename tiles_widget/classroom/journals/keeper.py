"""Keeps the work of whoever is signed in, in step with its file."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import ReadOnly, write_whole
from tiles_widget.text import Phrase

from . import journal_file
from .journal_file import HandIn, Piece, merged
from .journal_folder import JournalFolder


class Keeper:
    """`work` is all that is known, written or not. While it cannot be written, `failure` says why."""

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
            if self.is_in_step:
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
            now = datetime.now(UTC).isoformat(timespec="milliseconds")
            piece = replace(piece, version=before.version + 1 if before else 1, saved=now)
            self.work = self.work.with_piece(piece)
            self._write()
            return piece

    def sign_in(self, name: str) -> None:
        """Change to this student's work, or to nobody's. What was done with no name becomes theirs."""
        with self.in_step():
            if self.failure and self.work.name and self.work.pieces and not self._write():
                raise BadFile("journal.unsaved", name=self.work.name)
            nameless = HandIn(self.folder.title) if self.work.name or not name else self.work
            self.work, self.failure = HandIn(self.folder.title, name), None
            with self._noting_failure():
                self._take_in_file()
                self.folder.remember_student(self.work.name)
            for piece in nameless.pieces:
                is_new = self.work.piece(piece.id) is None
                self.work = self.work.with_piece(piece) if is_new else self.work.with_earlier(piece)
            if name and self._write() and nameless.pieces:
                self.folder.path("").unlink(missing_ok=True)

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
                    here = journal_file.from_bytes(path.read_bytes())
                    content = journal_file.to_bytes(merged(journal_file.from_bytes(content), here))
                write_whole(path, content, replaces=lambda _: True)

    def _take_in_file(self) -> None:
        if on_disk := self.folder.read(self.work.name):
            # The file's own spelling of the name stands, unless the file is somebody else's renamed.
            is_own = self.folder.path(on_disk.name) == self.path
            self.work = replace(merged(on_disk, self.work), name=on_disk.name if is_own else self.work.name)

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
        except (BadFile, ReadOnly) as error:
            self.failure = Phrase("journal.not_saved", name=self.path.name, cause=error)
        except OSError as error:
            self.failure = Phrase(
                "journal.not_saved", name=self.path.name, cause=f"{error.strerror or error}."
            )
