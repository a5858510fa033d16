"""Who is in a room. A phone proves whose it is by a secret of its own, never by a name."""

import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tiles_widget.classroom.classes.class_list import ClassList, checked_student_name
from tiles_widget.classroom.classes.names import told_apart
from tiles_widget.classroom.classes.record import Record, Student
from tiles_widget.support.errors import BadArgument, IllegalAction

from .phone_owners import PhoneOwners

MAX_STUDENTS = 200
_RETURN_SECONDS = 10.0  # the longest that a phone takes to find the room again
_NUMBERS = range(100, 1000)


class Request(NamedTuple):
    """A phone asks to be let in as a student. It shows `number`, so that the teacher can tell who asks.

    `student` is None if nobody has that name yet.
    """

    student: int | None
    name: str
    number: int
    with_its_work: bool


class OtherClass(NamedTuple):
    """One that knows a phone. If it `stood_in` for this class, the phone's work there belongs here."""

    name: str
    path: Path
    stood_in: bool


class Members:
    """A phone is the digest of its secret. `requests` are by phone, oldest first.

    `elsewhere` has the phones that other classes know. Those in `on_hold` wait until the teacher says which
    class this is. `just_removed` are the students whose removal she is offered to undo.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self.class_list = ClassList(record)
        self.owners = PhoneOwners(record, self.class_list)
        self.requests: dict[str, Request] = {}
        self.refused: set[str] = set()
        self.elsewhere: dict[str, OtherClass] = {}
        self.on_hold: set[str] = set()
        self.just_removed: set[int] = set()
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

    def other_class_of(self, phone: str) -> OtherClass | None:
        """The class that a phone is from, if this one does not know it."""
        other = self.elsewhere.get(phone)
        return None if other is None or self.owners.owner_of(phone) else other

    def remove(self, name: str) -> None:
        student = self.class_list.named(name)
        self.class_list.remove(name)
        self.just_removed.add(student.id)

    def come_over(self, name: str, phone: str) -> None:
        """As `join`, for a phone that gave this name to a stand-in for the class."""
        with self._at_once():
            holder = self.class_list.find(name)
            if holder and holder.phone == phone and not holder.removed:
                return
            is_barred = self.is_locked or len(self.students) >= MAX_STUDENTS
            if is_barred or (holder and self.owners.is_taken(holder)):
                self._ask(phone, holder, holder.name if holder else name, with_its_work=False)
            else:
                self._let_in(phone, name, with_its_work=False)

    def join(self, typed: str, phone: str, *, with_its_work: bool) -> None:
        """Let a phone in under a free name, or else ask the teacher.

        She is also asked in a locked room, for another class's phone, and before the work of an earlier
        lesson changes hands.
        """
        name = checked_student_name(typed)
        with self._at_once():
            holder = self.class_list.find(name)
            if holder and holder.phone == phone and not holder.removed:
                return
            is_barred = self.is_locked and not with_its_work  # a phone that mends its name is nobody new
            if is_barred and (not holder or phone in self.refused):
                raise IllegalAction("phone.locked")
            self.refused.discard(phone)
            moves_old_work = with_its_work and not self.owners.came_lately(phone)
            is_taken = holder and self.owners.is_taken(holder)
            if is_barred or moves_old_work or is_taken or self.other_class_of(phone):
                self._ask(phone, holder, holder.name if holder else name, with_its_work)
            else:
                self._let_in(phone, name, with_its_work)

    def _ask(self, phone: str, holder: Student | None, name: str, with_its_work: bool) -> None:
        earlier = self.requests.get(phone)
        if earlier and earlier.name == name:
            return
        if not earlier and len(self.requests) >= MAX_STUDENTS:
            raise IllegalAction("phone.too_many_ask")
        shown = {request.number for request in self.requests.values()}
        number = secrets.choice([each for each in _NUMBERS if each not in shown])
        self.requests[phone] = Request(holder.id if holder else None, name, number, with_its_work)

    def name_in(self, request: Request) -> str:
        """The teacher may have changed it since."""
        return self.everyone[request.student].name if request.student else request.name

    def decide(self, number: int, is_allowed: bool) -> None:
        """Allow or refuse one request. To allow it is to refuse any other for the same student."""
        phone = next((phone for phone, request in self.requests.items() if request.number == number), None)
        if phone is None:
            return  # a second press, or the phone has taken it back
        name, refused = self.name_in(self.requests[phone]), {phone}
        if is_allowed:
            with self._at_once():
                self._let_in(phone, name, self.requests[phone].with_its_work)
            refused = {other for other, request in self.requests.items() if self.name_in(request) == name}
        self.refused |= refused
        for other in refused:
            del self.requests[other]

    def rename(self, name: str, new_name: str) -> None:
        """If the new name is on the list and free, it was that student's phone all along."""
        with self._at_once():
            phone = self.class_list.named(name).phone
            listed = self.class_list.find(checked_student_name(new_name))
            if phone and listed and not self.owners.is_taken(listed):
                self._let_in(phone, listed.name, with_its_work=True)
            else:
                self.class_list.rename(name, new_name)

    def _let_in(self, phone: str, name: str, with_its_work: bool) -> None:
        joined = self.students
        if len(joined) >= MAX_STUDENTS and not with_its_work and self.class_list.find(name) not in joined:
            raise IllegalAction("phone.full", most=MAX_STUDENTS)
        self.owners.give(phone, name, with_its_work=with_its_work)
        self.requests.pop(phone, None)

    @contextmanager
    def _at_once(self) -> Iterator[None]:
        """Decide by the list as it is on disk, and hold in memory only what got there."""
        try:
            with self._record.at_once():
                self.class_list.reload()
                yield
        except BaseException:
            self.class_list.reload()
            raise

    def connect(self, student: int) -> None:
        self._connections[student] += 1

    def disconnect(self, student: int, *, may_return: bool) -> None:
        self._connections[student] -= 1
        if may_return:
            self._dropped_at[student] = time.monotonic()
        else:
            self._dropped_at.pop(student, None)


def checked_roster(names: Sequence[str]) -> list[str]:
    """With a number after a name that is there twice."""
    if len(names) > MAX_STUDENTS:
        raise BadArgument("room.roster_too_long", count=len(names), most=MAX_STUDENTS)
    return told_apart(names)
