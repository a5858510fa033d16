"""A room that is opened with no name starts on a fresh class, and asks whether it is the last one again.

Those who join that stand-in come over, with their answers, to the class that the teacher picks.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tiles_widget.classroom.classes.class_list import FORMER_NAME
from tiles_widget.classroom.classes.folder import (
    ClassFolder,
    SchoolClass,
    delete_record,
    name_for_today,
    opened,
)
from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.classes.record import KeptActivity, Record
from tiles_widget.classroom.classes.record_file import RecordFile
from tiles_widget.classroom.journals.class_journal import LESSON_ITEM
from tiles_widget.support.errors import BadFile

from .members import OtherClass
from .phone_owners import BEFORE, GONE, SECOND_ANSWER, place_of
from .state import RoomState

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
        delete_record(path)


def hand_over(path: Path, state: RoomState) -> None:
    """Let the stand-in's students into this class, or have them ask. `bring_work` does the rest."""
    members = state.members
    with opened(path) as stand_in:
        with stand_in.at_once():
            stand_in.put_setting(STOOD_IN_FOR, state.record.settings["id"])
            for asked in stand_in.activities():
                if asked.kind != "game" and stand_in.responses(asked.id):
                    _fit(asked, stand_in, state)
        _move(stand_in, TEACHER, state.record, TEACHER)
        for student in stand_in.students():
            if student.removed or student.phone in ("", GONE):
                continue
            if members.owners.owner_of(student.phone) in (None, members.class_list.find(student.name)):
                members.come_over(student.name, student.phone)
            else:  # this class knows the phone as somebody else's, who must not get the work
                stand_in.change_student(student.id, phone=GONE)
    state.read_again()


def _fit(asked: KeptActivity, stand_in: Record, state: RoomState) -> None:
    """Judge the responses by where the class is now, so that waiting to be let in makes none late."""
    own = state.activities.get(asked.id)
    if own is None:
        state.record.put_activity(asked)
        return
    responses = stand_in.responses(asked.id)
    if asked.kind == "experiment":
        for response in responses:
            stand_in.move_response(asked.id, response, None)
        for response in responses:
            if response.turn == asked.state["turn"]:  # the others were thrown away by Start again
                stand_in.put_response(asked.id, response._replace(turn=own.turn))
    elif revealed := own.state.get("revealed"):
        for response in responses:
            if response.student != TEACHER:
                late = {"late": True, "tallied": response.turn > revealed}
                stand_in.put_response(asked.id, response._replace(content=response.content | late))


def bring_work(path: Path, state: RoomState) -> None:
    """Move the work of everybody in the stand-in whose phone this class has let in."""
    with opened(path) as stand_in:
        for student in stand_in.students():
            owner = None if student.phone in ("", GONE) else state.members.owners.owner_of(student.phone)
            if owner and not (owner.removed or student.removed):
                _move(stand_in, student.id, state.record, owner.id)
                stand_in.change_student(student.id, phone="", removed=True)
    state.read_again()


def _move(source: Record, student: int, target: Record, owner: int) -> None:
    """What she gave in the class itself stands. A vote or a forecast stays with the game that it was for."""
    games = {each.id for each in source.activities() if each.kind == "game"}
    moving = [(key, response) for key, response in source.responses_of(student) if key not in games]
    answered = {place_of(*each) for each in target.responses_of(owner)}
    with source.at_once(), target.at_once():  # the target's is written first, so nothing can be lost
        for key, response in moving:
            if (place := place_of(key, response)) in answered:
                target.put_item(SECOND_ANSWER, f"{owner} {place}", response.content)
            else:
                target.put_response(key, response._replace(student=owner))
            source.move_response(key, response, None)
