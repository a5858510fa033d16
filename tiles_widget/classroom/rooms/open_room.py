"""The room that is open in a kernel, as the notebook's predictions and experiments see it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast
from weakref import WeakSet

from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.widget import Widget
from tiles_widget.text import say

from .activities.experiment import ClassExperiment
from .activities.question import ClassQuestion
from .meeting import Meeting
from .messages import Command
from .scenes.scene_types import ClassCorner
from .scenes.stage import stage_scene
from .venue import Venue
from .widget_drawing import joining


class OpenRoom:
    """`widget` is the teacher's, and `name` is the class's."""

    def __init__(self, venue: Venue, widget: Widget[Any], name: str | None) -> None:
        self.venue, self.widget, self._name = venue, widget, name
        self._asked: WeakSet[QuestionActivity] = WeakSet()

    @contextmanager
    def changing(self) -> Iterator[Meeting]:
        """The phones are told first, since drawing the projector would keep them waiting."""
        with self.venue.meeting.changing():
            yield self.venue.meeting
        self.venue.settle()
        self.venue.on_change()

    def ask(self, activity: Activity[Any], lesson: str | None) -> None:
        """Put a question or an experiment on the phones. A question that was asked before is asked again."""
        if isinstance(activity, QuestionActivity):
            title = lesson or self._name or say("room.title", self.widget.lang)
            kept = ClassQuestion.new(activity.id, activity.quiz, title)
            with self.changing() as meeting:
                asked = meeting.add(ClassQuestion, kept)
                meeting.put_on_phones(asked)
                if activity in self._asked:
                    asked.ask_again()
                self._asked.add(activity)
        elif isinstance(activity, ExperimentActivity):
            kept = ClassExperiment.new(activity.id, activity.trials)
            with self.changing() as meeting:
                trying = meeting.add(ClassExperiment, kept)
                trying.attach(activity.trials)
                meeting.put_on_phones(trying)

    def obey(self, command: Command) -> None:
        with self.changing() as meeting:
            meeting.obey(command, self.widget.lang)

    def handle(self, message: Mapping[str, Any], activity: Activity[Any], lesson: str | None) -> None:
        """Carry out a click in an activity's own widget."""
        if message["type"] == "command":
            self.obey(cast(Command, message))
        elif not self.stage_of(activity.id):  # a second press must not ask again
            self.ask(activity, lesson)

    def meet(self, activity: Activity[Any]) -> None:
        """After a restart, an experiment on the phones needs its question back."""
        meeting = self.venue.meeting
        trying = meeting.activities.get(activity.id)
        is_waiting = meeting.is_open and isinstance(trying, ClassExperiment) and trying.trials is None
        if is_waiting and isinstance(trying, ClassExperiment) and isinstance(activity, ExperimentActivity):
            with meeting.changing():
                trying.attach(activity.trials)

    def corner(self, activity_id: str, lang: str, *, can_ask: bool) -> ClassCorner:
        meeting = self.venue.meeting
        with meeting.lock:
            activity = meeting.activities.get(activity_id)
            stage = stage_scene(meeting, activity, lang) if activity else None
            is_current = stage is not None and activity is meeting.current
        return {
            "ask": say("room.ask", lang) if can_ask else "",
            "stage": stage,
            "joining": joining(self.venue, lang) if is_current else "",
        }

    def stamp_of(self, activity_id: str) -> object:
        """Something that changes whenever that activity's corner may have."""
        meeting = self.venue.meeting
        with meeting.lock:
            activity = meeting.activities.get(activity_id)
            if activity is None:
                return self
            if activity is meeting.current:
                return self, meeting.revision
            return self, activity.revision, meeting.stages(), len(meeting.members.students)

    def stage_of(self, activity_id: str) -> str | None:
        asked = self.venue.meeting.activities.get(activity_id)
        return asked.stage if isinstance(asked, ClassQuestion) else None

    def close(self) -> None:
        self.widget.close()
