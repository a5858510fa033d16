"""One connection from a phone: what it has proved, and what it may do."""

import hashlib
import re
import secrets
from contextlib import suppress

from tiles_widget.classroom.classes.record import NotSaved, Student
from tiles_widget.support.errors import BadArgument, IllegalAction
from tiles_widget.text.catalogue import find_language

from .activities.base import TooSoon
from .guards import Allowance
from .members import Request
from .messages import PhoneHello, PhoneMessage
from .state import RoomState

_SECRET = re.compile(r"[0-9a-f]{32}")


class Visit:
    """Whose it is follows from its secret, so no message can name a student. Hold the room's lock.

    `is_leaving` is true from "This is not me" until it gives another name. `counted` is the student who is
    here through it.
    """

    def __init__(self, state: RoomState, lang: str, guesses: Allowance) -> None:
        self.state, self.lang = state, lang
        self.has_said_hello = self.has_code = self.is_leaving = self.is_silent = False
        self.counted: int | None = None
        self._guesses = guesses  # shared with every visit from the same address
        self.phone = ""
        self._is_borrowed = False

    @property
    def student(self) -> Student | None:
        known = self._known
        return None if known is None or known.removed else known

    @property
    def was_removed(self) -> bool:
        return self._known is not None and self._known.removed

    @property
    def was_refused(self) -> bool:
        return self.phone in self.state.members.refused

    @property
    def is_on_hold(self) -> bool:
        return self.phone in self.state.members.on_hold

    @property
    def is_of_another_class(self) -> bool:
        return self.state.members.other_class_of(self.phone) is not None

    @property
    def request(self) -> Request | None:
        return self.state.members.requests.get(self.phone)

    @property
    def _known(self) -> Student | None:
        return self.state.members.owners.owner_of(self.phone) if self.phone else None

    def hear(self, message_id: str, message: PhoneMessage) -> None:
        if message["type"] == "hello":
            self._hello(message)
        elif message["type"] == "ping":
            return
        elif self.is_on_hold:
            raise TooSoon("phone.wait")
        elif message["type"] == "join":
            self._join(message["name"])
        elif message["type"] == "back":
            if not self.state.members.requests.pop(self.phone, None):
                self.is_leaving = False
        elif not (student := self.student):
            raise IllegalAction("phone.not_in")
        elif message["type"] == "not_me":
            self.is_leaving, self._is_borrowed = True, message["borrowed"]
        else:
            self.state.hear(student, message_id, message, self.lang)

    def _hello(self, message: PhoneHello) -> None:
        phone = hashlib.sha256(message["secret"].encode(errors="replace")).hexdigest()
        if not _SECRET.fullmatch(message["secret"]) or self.phone not in ("", phone):
            raise BadArgument("phone.malformed")
        self.phone, self.has_said_hello = phone, True
        self.lang = find_language(message["lang"]) or self.lang
        if message["code"] and not (self.student or self.has_code or self.is_on_hold):
            self._check_code(message["code"])

    def _check_code(self, typed: str) -> None:
        """The QR code's key always works, so that a guesser at a shared address keeps nobody out."""
        code = re.sub(r"[\s-]", "", typed).upper().encode(errors="replace")
        codes, keys = zip(*self.state.ways_in, strict=True)
        if not any(secrets.compare_digest(code, each.encode()) for each in keys):
            if self._guesses.is_spent:
                raise TooSoon("phone.too_many_guesses")
            if not any(secrets.compare_digest(code, each.encode()) for each in codes):
                self._guesses.spend()
                raise BadArgument("phone.wrong_code")
        self.has_code = True

    def _join(self, name: str) -> None:
        student = self.student
        if student and not self.is_leaving:
            return  # a second press
        if not (self.has_code or self.is_leaving):
            raise IllegalAction("phone.no_code")
        self.state.join(name, self.phone, with_its_work=student is not None and not self._is_borrowed)
        if not self.request:
            self.is_leaving = False

    def count_student(self) -> bool:
        """Follow whose phone it is, which the teacher can change too. Says whether a student came in."""
        student = None if self.is_silent else self.student
        if (student and student.id) == self.counted or not self.state.is_open:
            return False
        with self.state.changing():
            self.leave(may_return=False)
            self.is_leaving = False
            if student:
                # Whoever is removed has to come in by the door again.
                self.counted, self.has_code = student.id, False
                self.state.members.connect(student.id)
                with suppress(NotSaved):  # the projector says so, and the student is in all the same
                    self.state.seat_arrivals()
        return student is not None

    def leave(self, *, may_return: bool) -> None:
        if self.counted is not None:
            self.state.members.disconnect(self.counted, may_return=may_return)
            self.counted = None
