"""The folder that holds a teacher's classes, a file for each."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from tiles_widget.probability.questions.wording import checked_label
from tiles_widget.support.checks import MAX_NAME_LENGTH
from tiles_widget.support.errors import BadArgument, BadFile, TilesError, shown
from tiles_widget.support.files import checked_path
from tiles_widget.support.folders import data_folder
from tiles_widget.support.names import file_safe, folded
from tiles_widget.text import Phrase, say

from .record import Record, name_in
from .record_file import RecordFile

ENDING = ".sqlite"
DOOMED = "doomed"  # a setting: it tells a room in another notebook why it has to close


class SchoolClass(NamedTuple):
    """`opened` is when its room was last opened, in seconds, or 0. `fault` says why it cannot be read."""

    name: str
    path: Path
    students: int = 0
    is_archived: bool = False
    opened: float = 0
    fault: Phrase | None = None


class ClassFolder:
    """It is in the user's data folder, unless another is given. A class's file keeps its first name."""

    def __init__(self, folder: Any = None) -> None:
        self.is_the_usual_one = folder is None
        self.path = (data_folder() / "classes" if folder is None else checked_path(folder)).absolute()

    def every(self) -> list[SchoolClass]:
        """In the order of their names."""
        found = (_look_at(path) for path in self.path.glob(f"*{ENDING}"))
        return sorted(filter(None, found), key=lambda each: folded(each.name))

    def find(self, name: str) -> SchoolClass | None:
        """Capitals and accents make no difference. An old record is known by its file's name."""
        spellings = folded(name), folded(file_safe(folded(name)))
        return next((each for each in self.every() if folded(each.name) in spellings), None)

    def named(self, name: object) -> SchoolClass:
        if found := self.find(checked_class_name(name)):
            return found
        raise BadArgument("classes.no_such_class", value=shown(name))

    def path_for(self, name: object) -> Path:
        """The record of this class, which is made if there is none."""
        name = checked_class_name(name)
        if (found := self.find(name)) is None:
            return self.make(name)
        if not found.fault and found.name == file_safe(folded(name)):  # only its file's name was known
            with opened(found.path) as record:
                record.put_setting("name", name)
        return found.path

    def make(self, name: object = None, lang: str | None = None) -> Path:
        """Start a class. With no name, it is called after today."""
        name = self.free_name(name_for_today(lang)) if name is None else self._unused(name)
        path = self.free_path(name)
        with opened(path) as record:
            record.put_setting("name", name)
        return path

    def free_name(self, name: str) -> str:
        """This name, with a number after it if a class has it."""
        taken = {folded(each.name) for each in self.every()}
        numbered = (f"{name[: MAX_NAME_LENGTH - 6]} ({number})" for number in count(2))
        return name if folded(name) not in taken else next(n for n in numbered if folded(n) not in taken)

    def free_path(self, name: str) -> Path:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadFile("room.no_record", name=str(self.path), cause=error.strerror) from None
        # With no prefix, Windows would take a class called "con" for a device.
        paths = (self.path / f"class{number or ''}-{file_safe(folded(name))}{ENDING}" for number in count())
        return next(path for path in paths if not path.exists())

    def rename(self, name: str, new_name: object) -> None:
        renamed = self.named(name)
        new_name = self._unused(new_name, but_by=renamed)
        with opened(renamed.path) as record:
            record.put_setting("name", new_name)

    def archive(self, name: str, wanted: bool) -> None:
        with opened(self.named(name).path) as record:
            record.put_setting("archived", wanted)

    def delete(self, name: str) -> None:
        erase(self.named(name).path)

    def _unused(self, name: object, but_by: SchoolClass | None = None) -> str:
        name = checked_class_name(name)
        if (holder := self.find(name)) and holder != but_by:
            raise BadArgument("classes.name_in_use", name=holder.name)
        return name


def erase(path: Path) -> None:
    """Erase a class for good. Its room closes, in whichever notebook it is open."""
    if path.exists():
        with suppress(TilesError), opened(path) as record:
            record.put_setting(DOOMED, True)
    delete_record(path)


def delete_record(path: Path) -> None:
    file = RecordFile(path)
    try:
        file.delete()
    finally:
        file.release()


def checked_class_name(name: Any) -> str:
    return checked_label(name, MAX_NAME_LENGTH)


def name_for_today(lang: str | None) -> str:
    return say("classes.unnamed", lang, day=date.today().isoformat())


def note_as_opened(record: Record) -> None:
    """A class whose room is opened is in use, so it is no longer archived."""
    record.put_setting("opened", time.time())
    record.put_setting("archived", False)
    record.put_setting(DOOMED, None)


def open_record(path: Path) -> Record:
    """A connection to a class, or an error that says why there can be none."""
    try:
        return Record(path)
    except (sqlite3.Error, TilesError, ValueError, TypeError) as error:
        cause = error if isinstance(error, TilesError) else str(error)
        raise BadFile("room.no_record", name=str(path), cause=cause) from None


@contextmanager
def opened(path: Path) -> Iterator[Record]:
    with closing(open_record(path)) as record:
        yield record


def _look_at(path: Path) -> SchoolClass | None:
    try:
        with opened(path) as record:
            settings, name = record.settings, record.name
            students = sum(not student.removed for student in record.students())
    except (BadFile, sqlite3.Error) as error:
        fault = error if isinstance(error, BadFile) else Phrase("room.foreign_record")
        return SchoolClass(name_in(path), path, fault=fault)
    if settings.get("erased"):
        with suppress(OSError):
            path.unlink()
        return None
    since = settings.get("opened") or settings.get("current", {}).get("since") or int("key" in settings)
    return SchoolClass(name, path, students, bool(settings.get("archived")), since)
