"""Who is in a room. A phone proves whose it is by a secret of its own, never by a name."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from tiles_widget.classroom.classes.class_list import ClassList, checked_student_name
from tiles_widget.classroom.classes.names import told_apart
from tiles_widget.classroom.classes.record import NotSaved, Record, Student
from tiles_widget.support.errors import BadArgument, IllegalAction

MAX_STUDENTS = 200
_RETURN_SECONDS = 10.0  # the longest that a phone takes to find the room again


class Members:
    def __init__(self, record: Record) -> None:
        self._record = record
        self.class_list = ClassList(record)
        self._connections: Counter[int] = Counter()
        self._dropped_at = dict.fromkeys(self.everyone, time.monotonic())  # a restart drops everybody

    @property
    def everyone(self) -> dict[int, Student]:
        return self.class_list.everyone

    @property
    def students(self) -> list[Student]:
        """Those who have joined, in the order in which they did."""
        order = {key: place for place, key in enumerate(self._record.settings.get("joined", []))}
        joined = [student for student in self.class_list.students if student.phone]
        return sorted(joined, key=lambda student: order.get(student.id, -1))

    @property
    def connected(self) -> set[int]:
        return {key for key, phones in self._connections.items() if phones and not self.everyone[key].removed}

    @property
    def expected(self) -> set[int]:
        """Those who are here, and those who dropped out so lately that they may be on their way back."""
        since = time.monotonic() - _RETURN_SECONDS
        returning = {key for key, when in self._dropped_at.items() if when > since}
        return self.connected | {key for key in returning if not self.everyone[key].removed}

    @property
    def is_locked(self) -> bool:
        return bool(self._record.settings.get("locked"))

    @property
    def roster(self) -> list[str]:
        return [student.name for student in self.class_list.students]

    def lock(self, wanted: bool) -> None:
        self._record.put_setting("locked", wanted)

    def free_names(self) -> list[str]:
        """Those that a phone may pick."""
        returning = [self.everyone[student].name for student in self._released]
        return returning if self.is_locked else [*returning, *self.absent()]

    def absent(self) -> list[str]:
        """Those on the roster who have not joined."""
        return [student.name for student in self.class_list.students if not student.phone]

    @property
    def _released(self) -> list[int]:
        return [
            student
            for student in self._record.settings.get("released", [])
            if not self.everyone[student].removed
        ]

    def release_names(self) -> None:
        """Let those who are away join as themselves from another phone, or at another address."""
        here = self.connected
        self._record.put_setting("released", [each.id for each in self.students if each.id not in here])

    def with_phone(self, phone: str) -> Student | None:
        """A student who was removed is found too, until somebody joins in their name."""
        return next((student for student in self.everyone.values() if student.phone == phone), None)

    def join(self, typed: str, phone: str) -> Student:
        """The name of a removed student brings their answers back: that is how to change phones."""
        if (known := self.with_phone(phone)) and not known.removed:
            return known
        name = checked_student_name(typed)
        holder = self.class_list.find(name)
        if self.is_locked and not (holder and holder.id in self._released):
            raise IllegalAction("phone.locked")
        if holder and holder.phone and not holder.removed:
            if holder.id not in self._released:
                raise BadArgument("phone.name_taken", name=name)
        elif len(self.students) >= MAX_STUDENTS:
            raise IllegalAction("phone.full", most=MAX_STUDENTS)
        with self._record.at_once():
            if known and known != holder:
                self.class_list.change(known, phone="")
            [student] = self.class_list.add([name])
            if not student.phone:
                self._record.put_setting("joined", [*self._record.settings.get("joined", []), student.id])
            return self.class_list.change(student, phone=phone)

    def connect(self, student: int) -> None:
        self._connections[student] += 1
        if student in self._record.settings.get("released", []):
            with suppress(NotSaved):  # the projector says so, and the student is in all the same
                self._record.put_setting("released", [other for other in self._released if other != student])

    def disconnect(self, student: int) -> None:
        self._connections[student] -= 1
        self._dropped_at[student] = time.monotonic()


def checked_roster(names: Sequence[str]) -> list[str]:
    """With a number after a name that is there twice."""
    if len(names) > MAX_STUDENTS:
        raise BadArgument("room.roster_too_long", count=len(names), most=MAX_STUDENTS)
    return told_apart(names)
