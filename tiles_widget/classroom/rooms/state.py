"""A room's whole state: who is in, and what the class has done and is doing. It has no server and no view."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from tiles_widget.classroom.classes.record import KeptActivity, Record, Student
from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.support.errors import BadArgument, IllegalAction

from .activities.base import ClassActivity
from .activities.experiment import ClassExperiment
from .activities.game import ClassGame
from .activities.lesson import ClassLesson
from .activities.question import ClassQuestion
from .members import Members
from .messages import Command, PhoneResponse

Kind = TypeVar("Kind", bound=ClassActivity)

_KINDS: dict[str, type[ClassActivity]] = {
    kind.kind: kind for kind in (ClassQuestion, ClassExperiment, ClassGame, ClassLesson)
}
# No vowels, so that a code spells no word, and nothing that looks like another sign from the back of a room.
_CODE_LETTERS = "34679CDFHJKMNPRTWX"
_CODE_LENGTH, _KEY_LENGTH = 6, 20
PAUSE_SECONDS = 2 * 60 * 60  # after which it is another lesson
_NOTING_SECONDS = 60
# These mean the same whenever they arrive. Any other command is for the turn on which it was given.
_TIMELESS = ("open", "fold", "resume", "forecast", "hide_scores")


class RoomState:
    """Whoever reads or changes it holds `lock`, and takes no other lock meanwhile.

    `on_change` is called after each change, from any thread, and must not wait. `ways_in` has each code that
    lets a phone in, with its key. `lesson` is the title of the notebook's journal, if it has one.
    """

    def __init__(self, record: Record) -> None:
        self.lock = threading.RLock()
        self.record, self.members = record, Members(record)
        self.revision = 0
        self.is_open = True
        self.lesson: str | None = None
        self.on_change: Callable[[], None] = lambda: None
        for name, length in ("id", _KEY_LENGTH), ("code", _CODE_LENGTH), ("key", _KEY_LENGTH):
            if name not in record.settings:
                record.put_setting(name, "".join(secrets.choice(_CODE_LETTERS) for _ in range(length)))
        self.ways_in = [(self.code, self.key)]
        self._others_writes = record.stamp[0]
        self.activities = {kept.id: self._activity(_KINDS[kept.kind], kept) for kept in record.activities()}
        # A question's id is a digest of its answer, so a phone knows an activity only by its place in order.
        self.numbers = {key: str(number) for number, key in enumerate(self.activities, 1)}

    def _activity(self, kind: type[Kind], kept: KeptActivity) -> Kind:
        activity = kind(kept, self.record, self.members)
        activity.read_responses()
        return activity

    def catch_up(self) -> None:
        """Follow what other connections have written, such as a new name or a student who was added."""
        if (others_writes := self.record.stamp[0]) != self._others_writes:
            with self.changing():
                self.record.catch_up()
                self.read_again()
                self._others_writes = others_writes

    def read_again(self) -> None:
        self.members.class_list.reload()
        for kept in self.record.activities():
            if kept.id in self.activities:
                self.activities[kept.id].read_responses()
            else:
                self.activities[kept.id] = self._activity(_KINDS[kept.kind], kept)
                self.numbers[kept.id] = str(len(self.activities))

    def join(self, name: str, phone: str, *, with_its_work: bool) -> None:
        self.members.join(name, phone, with_its_work=with_its_work)
        if with_its_work:
            self.read_again()

    def rename(self, name: str, new_name: str) -> None:
        self.members.rename(name, new_name)
        self.read_again()

    def decide(self, number: int, is_allowed: bool) -> None:
        moves_work = any(request.with_its_work for request in self.members.requests.values())
        self.members.decide(number, is_allowed)
        if moves_work:
            self.read_again()

    @property
    def code(self) -> str:
        """Short enough to type, so guessing it has to be slowed."""
        return str(self.record.settings["code"])

    @property
    def key(self) -> str:
        """What the QR code holds in place of the code. It is too long to guess."""
        return str(self.record.settings["key"])

    @property
    def current(self) -> ClassActivity | None:
        """What is on the phones."""
        return self.activities.get(self.record.settings.get("current", {}).get("id"))

    @property
    def taught(self) -> ClassLesson | None:
        """The lesson that the teacher is going through, whatever is on the phones just now."""
        taught = self.activities.get(self.record.settings.get("current", {}).get("taught"))
        return taught if isinstance(taught, ClassLesson) else None

    @property
    def is_left_over(self) -> bool:
        """Whether what is on the phones is from another lesson, or from hours ago."""
        noted = self.record.settings.get("current")
        if not noted:
            return False
        lessons = {self.lesson, noted.get("lesson")} - {None}
        return len(lessons) > 1 or time.time() - noted.get("since", 0) > PAUSE_SECONDS

    @contextmanager
    def changing(self) -> Iterator[None]:
        try:
            with self.lock:
                if not self.is_open:
                    raise IllegalAction("room.is_closed")
                self.revision += 1
                yield
        finally:
            self.on_change()

    def note_change(self) -> None:
        """For one that was made with no lock."""
        self.revision += 1
        self.on_change()

    def add(self, kind: type[Kind], kept: KeptActivity) -> Kind:
        """One with the same id is brought up to date, and keeps its responses."""
        if isinstance(earlier := self.activities.get(kept.id), kind):
            kept = kept._replace(state=earlier.state)
            if kept.content == earlier.content:
                return earlier
        self.record.put_activity(kept)
        self.activities[kept.id] = added = self._activity(kind, kept)
        self.numbers.setdefault(kept.id, str(len(self.activities)))
        return added

    def put_on_phones(self, activity: ClassActivity, taught: ClassLesson | None = None) -> None:
        noted, now = self.record.settings.get("current", {}), int(time.time())
        if taught or activity is not self.current or now - noted.get("since", 0) > _NOTING_SECONDS:
            lesson = self.lesson or noted.get("lesson")  # after a restart, the room's cell may be run alone
            current = {"id": activity.id, "since": now, "lesson": lesson}
            if taught := taught or self.taught:
                current["taught"] = taught.id
            self.record.put_setting("current", current)
        self.seat_arrivals()

    def seat_arrivals(self) -> None:
        if isinstance(self.current, ClassGame):
            self.current.seat_arrivals()

    def hear(self, student: Student, message_id: str, message: PhoneResponse, lang: str) -> None:
        activity_id = next(
            (key for key, number in self.numbers.items() if number == message["activity"]), None
        )
        if activity_id is None:
            raise BadArgument("phone.malformed")
        activity = self.activities[activity_id]
        activity.hear(student.id, message_id, message, lang)
        if isinstance(activity, ClassLesson) and message["type"] == "work":
            trying = activity.screens[message["screen"]].activity
            if isinstance(trying, ExperimentActivity) and message["message"]["type"] == "real":
                self._add_to_the_class(student.id, trying, message["message"])
        if taught := self.taught:
            if message["type"] == "real" and message["turn"] == activity.turn:
                self._add_to_her_screens(student.id, taught, activity.id, dict(message), lang)
            taught.draw_again(student.id)

    def _add_to_the_class(self, student: int, trying: ExperimentActivity, real: dict[str, Any]) -> None:
        """Real trials count for the class even at her own pace, since they take long to make."""
        shared = self.add(ClassExperiment, ClassExperiment.new(trying.id, trying.trials))
        shared.attach(trying.trials)
        shared.put_real(student, real["entry"], real["hits"], real["trials"])

    def _add_to_her_screens(
        self, student: int, taught: ClassLesson, activity_id: str, real: dict[str, Any], lang: str
    ) -> None:
        """She finds them there at her own pace, and so does not type them again."""
        for index, screen in enumerate(taught.screens):
            if screen.activity and screen.activity.id == activity_id:
                with suppress(BadArgument):  # it may be full of those that the teacher has since cleared
                    taught.work(student, index, real, lang)

    def obey(self, command: Command, lang: str) -> None:
        name, activity = command["name"], self.activities[command["activity"]]
        if name not in _TIMELESS and command["turn"] != activity.turn:
            return  # a second click, or one from a second view
        if name == "open":
            activity.opened.add(command["value"])
        elif name == "fold":
            activity.opened.discard(command["value"])
        else:
            self.put_on_phones(activity)
            if name == "reveal":
                activity.reveal()
            else:
                activity.obey(command, lang)
        activity.revision += 1

    def questions(self) -> list[ClassQuestion]:
        return [each for each in self.activities.values() if isinstance(each, ClassQuestion)]

    def stages(self) -> list[str]:
        return [asked.stage for asked in self.questions()]
