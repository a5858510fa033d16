"""One connection from a phone: what it has proved, and what it may do."""

import hashlib
import re
import secrets

from tiles_widget.classroom.classes.record import Student
from tiles_widget.classroom.rooms.messages import PhoneHello, PhoneMessage
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError
from tiles_widget.text.catalogue import find_language

from .guards import Allowance

_SECRET = re.compile(r"[0-9a-f]{32}")


class TooSoon(TilesError):
    """It will be heard after a wait."""


class Visit:
    """Whose it is follows from its secret, so no message can name a student. Hold the room's lock."""

    def __init__(self, state: RoomState, lang: str, guesses: Allowance) -> None:
        self.state, self.lang = state, lang
        self.has_said_hello = self.has_code = False
        self._guesses = guesses  # shared with every visit from the same address
        self._phone = ""
        self._counted: int | None = None

    @property
    def student(self) -> Student | None:
        known = self._known
        return None if known is None or known.removed else known

    @property
    def was_removed(self) -> bool:
        return self._known is not None and self._known.removed

    @property
    def _known(self) -> Student | None:
        return self.state.members.with_phone(self._phone) if self._phone else None

    def hear(self, message_id: str, message: PhoneMessage) -> None:
        if message["type"] == "hello":
            self._hello(message)
        elif message["type"] == "join":
            self._join(message["name"])
        elif message["type"] != "ping":
            if not self.student:
                raise IllegalAction("phone.not_in")
            self.state.hear(self.student, message_id, message, self.lang)

    def _hello(self, message: PhoneHello) -> None:
        phone = hashlib.sha256(message["secret"].encode(errors="replace")).hexdigest()
        if not _SECRET.fullmatch(message["secret"]) or self._phone not in ("", phone):
            raise BadArgument("phone.malformed")
        self._phone, self.has_said_hello = phone, True
        self.lang = find_language(message["lang"]) or self.lang
        if self.student:
            self._come_in(self.student)
        elif message["code"] and not self.has_code:
            self._check_code(message["code"])

    def _check_code(self, typed: str) -> None:
        """The QR code's key always works, so that a guesser at a shared address keeps nobody out."""
        code = re.sub(r"[\s-]", "", typed).upper().encode(errors="replace")
        if not secrets.compare_digest(code, self.state.key.encode()):
            if self._guesses.is_spent:
                raise TooSoon("phone.too_many_guesses")
            if not secrets.compare_digest(code, self.state.code.encode()):
                self._guesses.spend()
                raise BadArgument("phone.wrong_code")
        self.has_code = True

    def _join(self, name: str) -> None:
        if not self.has_code and not self.student:
            raise IllegalAction("phone.no_code")
        self._come_in(self.state.members.join(name, self._phone))

    def _come_in(self, student: Student) -> None:
        self.has_code = False  # so that whoever is removed has to come in by the door again
        self.leave()
        self._counted = student.id
        self.state.members.connect(student.id)
        self.state.seat_arrivals()

    def leave(self) -> None:
        if self._counted is not None:
            self.state.members.disconnect(self._counted)
            self._counted = None
