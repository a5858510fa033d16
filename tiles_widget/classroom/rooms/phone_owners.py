"""Which phone is whose, as the record keeps it. Work follows a phone only away from a wrong name."""

import json
import time
from typing import Any

from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.record import Record, Response, Student

# Kinds of item. The first says, by student, how things stood before her present phone came.
BEFORE, SECOND_ANSWER = "before this phone", "second answer"
GONE = "gone"  # in place of a phone's digest: the name has been taken, and no phone has it now
_LESSON_SECONDS = 2 * 60 * 60


class PhoneOwners:
    """Make its changes inside the record's `at_once`."""

    def __init__(self, record: Record, class_list: ClassList) -> None:
        self._record, self._list = record, class_list

    def owner_of(self, phone: str) -> Student | None:
        """A student who was removed is found too."""
        return next((student for student in self._list.everyone.values() if student.phone == phone), None)

    def is_taken(self, student: Student) -> bool:
        """The one removed name that is not taken is one that a phone made up and then gave back."""
        return bool(student.phone) or (student.removed and self._before(student)["listed"])

    def came_lately(self, phone: str) -> bool:
        """Whether it took its present name in this lesson."""
        owner = self.owner_of(phone)
        return owner is not None and time.time() - self._before(owner).get("since", 0) < _LESSON_SECONDS

    def give(self, phone: str, name: str, *, with_its_work: bool) -> None:
        """Make this the student's one phone. Her name is put on the list if it is not there."""
        record, former, holder = self._record, self.owner_of(phone), self._list.find(name)
        [student] = self._list.add([name])
        if student.phone == phone:
            return
        had = [place_of(*each) for each in self._record.responses_of(student.id)]
        is_listed = holder is not None and (self.is_taken(holder) or not holder.removed)
        before = {"phone": student.phone, "had": had, "listed": is_listed, "since": int(time.time())}
        record.put_item(BEFORE, str(student.id), before)
        if not student.phone:
            record.put_setting("joined", [*record.settings.get("joined", []), student.id])
        if former and with_its_work:
            self._undo_wrong_name(former, student)
        elif former:
            self._list.change(former, phone=GONE)
        self._list.change(student, phone=phone)

    def _undo_wrong_name(self, wrong: Student, right: Student) -> None:
        """The wrong name is left as it was before this phone came, with its owner's work and phone."""
        before = self._before(wrong)
        not_its_own = set(before["had"])
        answered = {place_of(*each) for each in self._record.responses_of(right.id)}
        for activity, response in self._record.responses_of(wrong.id):
            place = place_of(activity, response)
            if place in not_its_own:
                continue
            if place in answered:  # what she gave in her own name stands, and this is only kept
                self._record.put_item(SECOND_ANSWER, f"{right.id} {place}", response.content)
            self._record.move_response(activity, response, None if place in answered else right.id)
        phone = GONE if before["phone"] and self.owner_of(before["phone"]) else before["phone"]
        self._list.change(wrong, phone=phone, removed=not before["listed"])
        if phone:  # all that is left is the owner's, and none of it may be carried off in turn
            had = [place_of(*each) for each in self._record.responses_of(wrong.id)]
            self._record.put_item(BEFORE, str(wrong.id), {"phone": GONE, "had": had, "listed": True})

    def _before(self, student: Student) -> dict[str, Any]:
        return dict(self._record.items(BEFORE).get(str(student.id), {"phone": "", "had": [], "listed": True}))


def place_of(activity: str, response: Response) -> str:
    return json.dumps([activity, response.turn, response.topic])
