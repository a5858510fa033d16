"""The file of a room's record: one kernel has it at a time, and a damaged one is set aside."""

import sqlite3
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import Damaged, move, read_stored
from tiles_widget.text import Phrase

from .record import NotSaved, Record

Opened = TypeVar("Opened")
_HANDOVER_SECONDS = 8
_LONGEST_STEM = 24  # so that with a date it can still be a room's name
_COMPANIONS = ("-wal", "-shm")  # the endings of the files that SQLite keeps beside a database


class RecordFile:
    """Making one takes the room over from any other notebook that has it open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: Phrase | None = None
        self._request = path.with_name(f".{path.name}.wanted")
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
        except (sqlite3.OperationalError, TilesError) as error:
            cause = error if isinstance(error, TilesError) else str(error)
            raise BadFile("room.no_record", name=str(self.path), cause=cause) from None
        return load(self.path)

    def put_by(self) -> str:
        """Give a closed record another room's name, which is returned."""
        stem = f"{self.path.stem[:_LONGEST_STEM].strip()} {date.today()}"
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        return move(self.path, map(self.path.with_stem, names), _COMPANIONS).stem

    def delete(self) -> None:
        """The record, and any copies that were set aside. Close it first."""
        for file in self.path.parent.iterdir():
            ending = file.name.removeprefix(self.path.name)
            if ending != file.name and (ending in ("", *_COMPANIONS) or ending.startswith(".damaged-")):
                file.unlink()

    def release(self) -> None:
        self._lock.release()


def _read(read: Callable[[Record], Opened], path: Path) -> Opened:
    record = Record(path)
    try:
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
