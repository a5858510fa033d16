"""Who is in a room. A phone proves whose it is by a secret of its own, never by a name."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from tiles_widget.classroom.markbook.names import told_apart
from tiles_widget.classroom.markbook.reading.naming import MAX_STUDENT_NAME, tidy
from tiles_widget.support.errors import BadArgument, IllegalAction, WrongType, shown
from tiles_widget.support.names import folded

from .record import NotSaved, Record, Student

MAX_STUDENTS = 200
_MOST_EVER = 1000  # with those who were removed, whose answers stay
TEACHER = 0  # in place of a student's id
_RETURN_SECONDS = 10.0  # the longest that a phone takes to find the room again


class Members:
    def __init__(self, record: Record) -> None:
        self._record = record
        self.everyone = {student.id: student for student in record.students()}
        self._by_phone = {student.phone: student for student in self.everyone.values()}
        self._connections: Counter[int] = Counter()
        self._dropped_at = dict.fromkeys(self.everyone, time.monotonic())  # a restart drops everybody

    @property
    def students(self) -> list[Student]:
        """In the order in which they joined."""
        return [student for student in self.everyone.values() if not student.removed]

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
        return list(self._record.settings.get("roster", []))

    def set_roster(self, names: Sequence[str]) -> None:
        self._record.put_setting("roster", list(names))

    def lock(self, wanted: bool) -> None:
        self._record.put_setting("locked", wanted)

    def free_names(self) -> list[str]:
        """Those that a phone may pick."""
        returning = [self.everyone[student].name for student in self._released]
        return returning if self.is_locked else [*returning, *self.absent()]

    def absent(self) -> list[str]:
        """Those on the roster who have not joined."""
        joined = {self._on_the_roster(student.name) for student in self.students}
        return [name for name in self.roster if name not in joined]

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
        return self._by_phone.get(phone)

    def join(self, typed: str, phone: str) -> Student:
        """The name of a removed student brings their answers back: that is how to change phones."""
        if (known := self.with_phone(phone)) and not known.removed:
            return known
        name = self._on_the_roster(_checked_name(typed))
        holder = self._holder(name)
        if self.is_locked and not (holder and holder.id in self._released):
            raise IllegalAction("phone.locked")
        if holder and not holder.removed:
            if holder.id not in self._released:
                raise BadArgument("phone.name_taken", name=name)
            name = holder.name
        elif len(self.students) >= MAX_STUDENTS or (not holder and len(self.everyone) >= _MOST_EVER):
            raise IllegalAction("phone.full", most=MAX_STUDENTS)
        if known and known is not holder:
            self._put(known._replace(phone=""))
        return self._put(Student(holder.id if holder else max(self.everyone, default=0) + 1, name, phone))

    def rename(self, name: str, new_name: str) -> None:
        student, new_name = self.named(name), self._on_the_roster(_checked_name(new_name))
        if self._holder(new_name) not in (None, student):
            raise BadArgument("room.name_in_use", name=new_name)
        self._put(student._replace(name=new_name))

    def remove(self, name: str) -> None:
        self._put(self.named(name)._replace(removed=True))

    def named(self, name: object) -> Student:
        if not isinstance(name, str):
            raise WrongType("print.name", value=shown(name))
        student = self._holder(name)
        if student is None or student.removed:
            raise BadArgument("room.no_such_student", value=shown(name))
        return student

    def connect(self, student: int) -> None:
        self._connections[student] += 1
        if student in self._record.settings.get("released", []):
            with suppress(NotSaved):  # the projector says so, and the student is in all the same
                self._record.put_setting("released", [other for other in self._released if other != student])

    def disconnect(self, student: int) -> None:
        self._connections[student] -= 1
        self._dropped_at[student] = time.monotonic()

    def _holder(self, name: str) -> Student | None:
        """Two names on a roster may differ only by an accent. Otherwise accents do not count."""
        roster, wanted = self.roster, folded(name)
        alike = [each for each in self.everyone.values() if folded(each.name) == wanted]
        if name in roster:
            alike = [each for each in alike if each.name == name or each.name not in roster]
        return min(alike, key=lambda each: each.name != name, default=None)

    def _on_the_roster(self, name: str) -> str:
        roster, wanted = self.roster, folded(name)
        return name if name in roster else next((each for each in roster if folded(each) == wanted), name)

    def _put(self, student: Student) -> Student:
        self._record.put_student(student)
        if before := self.everyone.get(student.id):
            self._by_phone.pop(before.phone, None)
        self.everyone[student.id] = self._by_phone[student.phone] = student
        return student


def checked_roster(names: Sequence[str]) -> list[str]:
    """With a number after a name that is there twice."""
    if len(names) > MAX_STUDENTS:
        raise BadArgument("room.roster_too_long", count=len(names), most=MAX_STUDENTS)
    return told_apart(names)


def _checked_name(typed: object) -> str:
    if not isinstance(typed, str):
        raise WrongType("print.name", value=shown(typed))
    name = tidy(typed)
    if not any(letter.isalnum() for letter in name) or len(name) > MAX_STUDENT_NAME:
        raise BadArgument("phone.bad_name", most=MAX_STUDENT_NAME)
    return name
