"""A record's file as a room holds it: one kernel has the room at a time, and a damaged file is set aside."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import Damaged, read_stored
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase

from .record import NotSaved, Record

Opened = TypeVar("Opened")
_HANDOVER_SECONDS = 8
_COMPANIONS = ("-wal", "-shm")  # the endings of the files that SQLite keeps beside a database


class RecordFile:
    """Making one takes the room over from any other notebook that has it open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: Phrase | None = None
        self._request = path.with_name(f".{path.name}.wanted")
        self._lock: Any = None
        if not IN_BROWSER:  # there, no other kernel can see the file
            self._lock_file()

    def _lock_file(self) -> None:
        from filelock import FileLock, Timeout

        path = self.path
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._take_over()
        except Timeout:
            raise BadFile("room.in_use", name=path.name) from None
        except OSError as error:
            raise BadFile("room.no_record", name=str(path), cause=error.strerror) from None

    def _take_over(self) -> None:
        self._request.touch()
        try:
            self._lock.acquire(timeout=_HANDOVER_SECONDS)
        finally:
            self._request.unlink(missing_ok=True)

    @property
    def is_wanted_elsewhere(self) -> bool:
        return self._request.exists()

    def open(self, read: Callable[[Record], Opened]) -> Opened:
        """What `read` makes of the record, or of a new one if this is damaged."""
        load = partial(_read, read)
        try:
            return read_stored(self.path, load, _is_damage, _COMPANIONS)
        except Damaged as damaged:
            self.notice = Phrase("room.damaged", name=damaged.path.name)
        except (sqlite3.OperationalError, TilesError, OSError) as error:
            cause = error if isinstance(error, TilesError) else str(error)
            raise BadFile("room.no_record", name=str(self.path), cause=cause) from None
        return load(self.path)

    def delete(self) -> None:
        """The record, and any copies that were set aside. Close it first."""
        emptied = None
        with suppress(sqlite3.Error, TilesError), closing(Record(self.path)) as record:
            record.erase()
            emptied = self.path
        for file in self.path.parent.iterdir():
            ending = file.name.removeprefix(self.path.name)
            if ending != file.name and (ending in ("", *_COMPANIONS) or ending.startswith(".damaged-")):
                try:
                    file.unlink()
                except PermissionError as error:
                    if file != emptied:  # that one goes when the classes are next listed
                        raise BadFile("room.no_record", name=str(file), cause=error.strerror) from None

    def release(self) -> None:
        if self._lock:
            self._lock.release()


def _read(read: Callable[[Record], Opened], path: Path) -> Opened:
    record = Record(path)
    try:
        record.check()
        return read(record)
    except BaseException:
        record.close()
        raise


def _is_damage(error: Exception) -> bool:
    """A missing table is damage. A full disk or a busy file is not."""
    if isinstance(error, sqlite3.OperationalError):
        return error.sqlite_errorcode == sqlite3.SQLITE_ERROR
    faults = sqlite3.DatabaseError | LookupError | TypeError | ValueError | AttributeError
    return isinstance(error, faults) and not isinstance(error, NotSaved)
