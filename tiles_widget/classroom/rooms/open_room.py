"""The room that is open in a kernel, as it goes from class to class and as the notebook's widgets see it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast
from weakref import WeakSet

from tiles_widget.classroom.classes.folder import ClassFolder, SchoolClass, checked_class_name
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget
from tiles_widget.text import Phrase, say

from .activities.experiment import ClassExperiment
from .activities.question import ClassQuestion
from .messages import Command
from .scenes.scene_types import ClassPanel
from .scenes.stage import stage_scene
from .service import RoomService
from .state import RoomState
from .which_class import (
    STANDS_IN,
    STOOD_IN_FOR,
    WhichClass,
    bring_work,
    drop_if_empty,
    fresh_class,
    hand_over,
    is_unnamed,
    is_untouched,
    phones_elsewhere,
    phones_of,
    unnamed_class,
)
from .widget_drawing import alert, class_label, joining
from .widget_scene import WhichClassMessage


class OpenRoom:
    """`widget` is the teacher's. `on_move` is called when the class is settled, or `service` is another's."""

    def __init__(
        self, service: RoomService, classes: ClassFolder, widget: Widget[Any], on_move: Callable[[], None]
    ) -> None:
        self.service, self.classes, self.widget, self._on_move = service, classes, widget, on_move
        self.which: WhichClass | None = None
        self._asked: WeakSet[QuestionActivity] = WeakSet()

    @property
    def record(self) -> Record:
        return self.service.state.record

    @property
    def name(self) -> str | None:
        """The one that the teacher gave the class."""
        return None if is_unnamed(self.record) else self.record.name

    def choose(self, path: Path, *, keeps_code: bool = False, stood_in: bool = False) -> None:
        """Move to this class at the same address. If it cannot be opened, the room stays as it is.

        If the class that it leaves only `stood_in` for this one, its students come along.
        """
        which, left = self.which, self.service.path
        stood_in = stood_in or which is not None
        if path == left:
            self._settle_class()
        else:
            left_name = self.record.name
            self._move_to(path, keeps_code or stood_in, left if stood_in else None)
            for call in which.calls if which else ():
                call()
            drop_if_empty(left)
            if stood_in and left.exists():
                self.service.left_behind = left, left_name
        self._on_move()

    def decide(self, number: int, is_allowed: bool) -> None:
        """Answer a request to be let in. Whoever joined a stand-in brings her work."""
        with self.changing() as state:
            members = state.members
            phone = next((key for key, each in members.requests.items() if each.number == number), "")
            other = members.elsewhere.get(phone)
            stand_in = other.path if is_allowed and other and other.stood_in and other.path.exists() else None
            state.decide(number, is_allowed)
            if stand_in:
                bring_work(stand_in, state)
        if stand_in:
            drop_if_empty(stand_in)
            self._hold_phones()

    def follow_lesson(self) -> None:
        """Start on the way in, unless this is the middle of a lesson."""
        state = self.service.state
        state.lesson = session.journal.title if session.journal else None
        if state.is_left_over:
            with self.changing():
                state.record.put_setting("current", {})
            self._on_move()

    def leave_class(self, doomed: Path) -> None:
        """Move to a fresh class, if it is this one that is about to be deleted."""
        if doomed == self.service.path:
            earlier = self.which.earlier if self.which else None
            self._move_to(unnamed_class(self.classes, self.widget.lang), self.which is not None)
            self.ask_which_class(earlier)

    def start_fresh(self, lang: str) -> None:
        """Move to an empty class, unless this is one. It is not served yet."""
        if not is_untouched(self.record):
            with self._moving():
                self.service = RoomService(fresh_class(self.classes, lang))

    def _move_to(self, path: Path, keeps_code: bool, stand_in: Path | None = None) -> None:
        service, server, usual = RoomService(path), self.service.server, self.record.settings
        if keeps_code:  # some have scanned the code already
            service.state.ways_in += self.service.state.ways_in
        with self._moving():
            self.service = service
            self.record.put_setting("lang", self.widget.lang)
            try:
                self.follow_lesson()
                if stand_in:
                    with service.state.changing():
                        hand_over(stand_in, service.state)
                        bring_work(stand_in, service.state)
                self._hold_phones()
            finally:
                if server:
                    service.serve(server.host, None, self.widget.lang, usual)

    @contextmanager
    def _moving(self) -> Iterator[None]:
        """Close this class's room. The block opens another's."""
        self.service.on_change = lambda: None
        self.service.close(Phrase("room.is_closed"))
        self.which = None
        self._asked.clear()
        try:
            yield
        finally:
            self._on_move()

    def ask_which_class(self, earlier: SchoolClass | None) -> None:
        """The calls that were noted stay, if the room has not moved since."""
        self.which = WhichClass(earlier, self.which.calls if self.which else []) if earlier else None
        self._hold_phones()

    def answer(self, message: WhichClassMessage) -> None:
        self.follow_classes()
        which, answer = self.which, message["answer"]
        if answer == "name" and not self.name:
            self.name_class(message["name"], stood_in=bool(self.record.settings.get(STANDS_IN)))
        elif which is None:
            return  # a second press
        elif answer == "another" and which.earlier:
            which.ruled_out, which.earlier = phones_of(which.earlier), None
            self._hold_phones()
        elif answer == "same" and which.earlier:
            self.choose(which.earlier.path)
        elif answer == "unnamed":
            self.choose(self.service.path)

    def name_class(self, name: str, *, stood_in: bool = False) -> None:
        """Give the unnamed class this name. If a class has it already, it is that class which is here."""
        known = self.classes.find(checked_class_name(name))
        if not known:
            self.classes.rename(self.record.name, name)
            self.service.state.catch_up()
        self.choose(known.path if known else self.service.path, stood_in=stood_in)

    def _settle_class(self) -> None:
        self.which = None
        self._hold_phones()

    def follow_classes(self) -> None:
        """After a change in the list. To name the fresh class there, or delete the last, is to answer."""
        self.service.state.catch_up()
        if self.which and self.name:
            self.which = None
        elif self.which and (earlier := self.which.earlier):
            self.which.earlier = next((c for c in self.classes.every() if c.path == earlier.path), None)
        self._hold_phones()

    def _hold_phones(self) -> None:
        """Another class's phone has to be let in. While the question is open, it waits for the answer."""
        which, phones = self.which, phones_elsewhere(self.classes, self.record)
        with self.changing() as state:
            state.members.elsewhere = phones
            state.members.on_hold = set(phones) - which.ruled_out if which else set()
            state.record.put_setting(STOOD_IN_FOR, None)  # it is being taught as a class of its own
            if which:
                state.record.put_setting(STANDS_IN, True)

    def do(self, call: Callable[[], object]) -> None:
        """Make a call now, and again if this turns out to be another class than the fresh one."""
        call()
        if self.which:
            self.which.calls.append(call)

    def follow_roster(self, names: Sequence[str]) -> None:
        earlier = self.which and self.which.earlier

        def follow() -> None:
            with self.changing() as state:
                # A class that is picked from the list has students of its own, whoever the cell lists.
                is_meant = self.service is service or (earlier and earlier.path == self.service.path)
                came_over = service.state.members.class_list.find
                if is_meant or all(came_over(each.name) for each in state.members.everyone.values()):
                    state.members.class_list.follow_roster(names)

        service = self.service
        self.do(follow)

    @contextmanager
    def changing(self) -> Iterator[RoomState]:
        """The phones are told first, since drawing the projector would keep them waiting."""
        with self.service.state.changing():
            yield self.service.state
        self.service.settle()
        self.service.on_change()

    def ask(self, activity: Activity[Any], lesson: str | None) -> None:
        """Put a question or an experiment on the phones. A question that was asked before is asked again."""
        is_again = activity in self._asked
        self.do(partial(self._put_on_phones, activity, lesson))
        if is_again:
            with self.changing() as state:
                cast(ClassQuestion, state.activities[activity.id]).ask_again()

    def _put_on_phones(self, activity: Activity[Any], lesson: str | None) -> None:
        if isinstance(activity, QuestionActivity):
            title = lesson or self.name or say("room.title", self.widget.lang)
            kept = ClassQuestion.new(activity.id, activity.quiz, title)
            with self.changing() as state:
                state.put_on_phones(state.add(ClassQuestion, kept))
                self._asked.add(activity)
        elif isinstance(activity, ExperimentActivity):
            kept = ClassExperiment.new(activity.id, activity.trials)
            with self.changing() as state:
                trying = state.add(ClassExperiment, kept)
                trying.attach(activity.trials)
                state.put_on_phones(trying)

    def obey(self, command: Command) -> None:
        with self.changing() as state:
            state.obey(command, self.widget.lang)

    def handle(self, message: Mapping[str, Any], activity: Activity[Any], lesson: str | None) -> None:
        """Carry out a click in an activity's own widget."""
        if message["type"] == "command":
            self.obey(cast(Command, message))
        elif not self.stage_of(activity.id):  # a second press must not ask again
            self.ask(activity, lesson)

    def meet(self, activity: Activity[Any]) -> None:
        """After a restart, an experiment on the phones needs its question back."""
        state = self.service.state
        trying = state.activities.get(activity.id)
        if not (isinstance(trying, ClassExperiment) and isinstance(activity, ExperimentActivity)):
            return
        if state.is_open and trying.trials is None:
            with state.changing():
                trying.attach(activity.trials)

    def panel(self, activity_id: str, lang: str, *, can_ask: bool) -> ClassPanel:
        state = self.service.state
        with state.lock:
            activity = state.activities.get(activity_id)
            stage = stage_scene(state, activity, lang) if activity else None
            is_current = stage is not None and activity is state.current
        return {
            "notice": alert(self.service, lang),
            "className": class_label(self.record, lang),
            "ask": say("room.ask", lang) if can_ask else "",
            "stage": stage,
            "joining": joining(self.service, lang) if is_current else "",
        }

    def stamp_of(self, activity_id: str) -> object:
        """Something that changes whenever that activity's panel may have."""
        state, room = self.service.state, (self.service, self.service.alerts, self.record.name)
        with state.lock:
            activity = state.activities.get(activity_id)
            if activity is None:
                return room
            if activity is state.current:
                return room, state.revision
            return room, activity.revision, state.stages(), len(state.members.students)

    def stage_of(self, activity_id: str) -> str | None:
        """To ask again takes nothing back: what the first tally uncovered stays uncovered."""
        asked = self.service.state.activities.get(activity_id)
        if not isinstance(asked, ClassQuestion):
            return None
        return "tally" if asked.stage == "open" and asked.turn > 1 else asked.stage

    def close(self) -> None:
        self.widget.close()
