"""A room that is opened with no name starts on a fresh class, and asks whether it is the last one again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tiles_widget.classroom.classes.class_list import FORMER_NAME
from tiles_widget.classroom.classes.folder import ClassFolder, SchoolClass, name_for_today, opened
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.classes.record_file import RecordFile
from tiles_widget.classroom.journals.class_journal import LESSON_ITEM
from tiles_widget.support.errors import BadFile

from .members import OtherClass
from .phone_owners import BEFORE, GONE

_UNNAMED = "unnamed"  # a setting: the name that a class was given for want of one
STANDS_IN = "stands_in"  # a setting: it was opened until the teacher should say which class this is
STOOD_IN_FOR = "stood_in_for"  # a setting: the id of the class that it turned out to be


@dataclass
class WhichClass:
    """The question, until it is settled. `earlier` is None once she has said that it is another class.

    `calls` are what was asked of the room meanwhile, to be done again for the class that she picks.
    `ruled_out` are the phones of the class that it is not.
    """

    earlier: SchoolClass | None
    calls: list[Callable[[], object]] = field(default_factory=list)
    ruled_out: set[str] = field(default_factory=set)


def is_unnamed(record: Record) -> bool:
    return record.settings.get(_UNNAMED) == record.name


def _has_work(record: Record) -> bool:
    """Whether it holds anything that running the cells again would not bring back."""
    from_a_cell, activities = record.settings.get("roster", []), record.activities()
    return (
        any(each.phone or not (each.removed or each.name in from_a_cell) for each in record.students())
        or any(record.responses(activity.id) for activity in activities)
        or any(activity.kind == "game" and activity.state["turn"] > 1 for activity in activities)
        or bool(record.item_kinds() - {LESSON_ITEM, BEFORE, FORMER_NAME})
    )


def is_untouched(record: Record) -> bool:
    return is_unnamed(record) and not (record.activities() or record.item_kinds() or _has_work(record))


def _is_empty(record: Record) -> bool:
    """Run All asks its questions of a stand-in too, and that does not make it a class."""
    stands_in = is_unnamed(record) and record.settings.get(STANDS_IN)
    return not _has_work(record) if stands_in else is_untouched(record)


def _latest_first(classes: ClassFolder) -> list[SchoolClass]:
    return sorted((each for each in classes.every() if each.opened), key=lambda each: -each.opened)


def _holds(test: Callable[[Record], bool], path: Path) -> bool:
    with suppress(BadFile), opened(path) as record:
        return test(record)
    return False


def last_class(classes: ClassFolder) -> SchoolClass | None:
    in_use = (each for each in _latest_first(classes) if not each.is_archived)
    return next((each for each in in_use if not _holds(_is_empty, each.path)), None)


def last_settings(classes: ClassFolder) -> dict[str, Any]:
    """Those of the latest room, for its address, its port and its language."""
    for latest in _latest_first(classes)[:1]:
        with opened(latest.path) as record:
            return record.settings
    return {}


def phones_elsewhere(classes: ClassFolder, own: Record) -> dict[str, OtherClass]:
    """Each phone that another class in use knows, with the latest class that does."""
    phones: dict[str, OtherClass] = {}
    for each in sorted(classes.every(), key=lambda each: each.opened):
        if each.path != own.path and not each.is_archived:
            with suppress(BadFile), opened(each.path) as record:
                stood_in = is_unnamed(record) and record.settings.get(STOOD_IN_FOR) == own.settings["id"]
                phones |= dict.fromkeys(_phones(record), OtherClass(each.name, each.path, stood_in))
    return phones


def phones_of(school_class: SchoolClass) -> set[str]:
    with suppress(BadFile), opened(school_class.path) as record:
        return _phones(record)
    return set()


def _phones(record: Record) -> set[str]:
    return {student.phone for student in record.students() if not student.removed} - {"", GONE}


def free_the_port(classes: ClassFolder) -> None:
    """Have any other notebook close the latest room. If it does not answer, another port will do."""
    for latest in _latest_first(classes)[:1]:
        with suppress(BadFile):
            RecordFile(latest.path).release()


def fresh_class(classes: ClassFolder, lang: str) -> Path:
    """An empty class that is called after today. One from before is used again, or else dropped."""
    known = _latest_first(classes)
    path = next((each.path for each in known if _holds(is_untouched, each.path)), None)
    for other in known:
        if other.path != path:
            drop_if_empty(other.path)
    if path is None:
        return unnamed_class(classes, lang)
    with opened(path) as record:
        if not record.name.startswith(today := name_for_today(lang)):
            record.put_setting("name", classes.free_name(today))
            record.put_setting(_UNNAMED, record.name)
    return path


def unnamed_class(classes: ClassFolder, lang: str) -> Path:
    path = classes.make(lang=lang)
    with opened(path) as record:
        record.put_setting(_UNNAMED, record.name)
    return path


def drop_if_empty(path: Path) -> None:
    """Close its room first."""
    if path.exists() and _holds(_is_empty, path):
        file = RecordFile(path)
        try:
            file.delete()
        finally:
            file.release()
