"""The room that is open in a kernel, as the notebook's predictions and experiments see it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast
from weakref import WeakSet

from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.widget import Widget
from tiles_widget.text import say

from .activities.experiment import ClassExperiment
from .activities.question import ClassQuestion
from .messages import Command
from .scenes.scene_types import ClassPanel
from .scenes.stage import stage_scene
from .service import RoomService
from .state import RoomState
from .widget_drawing import joining


class OpenRoom:
    """`widget` is the teacher's, and `name` is the class's."""

    def __init__(self, service: RoomService, widget: Widget[Any], name: str | None) -> None:
        self.service, self.widget, self._name = service, widget, name
        self._asked: WeakSet[QuestionActivity] = WeakSet()

    @property
    def record(self) -> Record:
        return self.service.state.record

    @contextmanager
    def changing(self) -> Iterator[RoomState]:
        """The phones are told first, since drawing the projector would keep them waiting."""
        with self.service.state.changing():
            yield self.service.state
        self.service.settle()
        self.service.on_change()

    def ask(self, activity: Activity[Any], lesson: str | None) -> None:
        """Put a question or an experiment on the phones. A question that was asked before is asked again."""
        if isinstance(activity, QuestionActivity):
            title = lesson or self._name or say("room.title", self.widget.lang)
            kept = ClassQuestion.new(activity.id, activity.quiz, title)
            with self.changing() as state:
                asked = state.add(ClassQuestion, kept)
                state.put_on_phones(asked)
                if activity in self._asked:
                    asked.ask_again()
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
        is_waiting = state.is_open and isinstance(trying, ClassExperiment) and trying.trials is None
        if is_waiting and isinstance(trying, ClassExperiment) and isinstance(activity, ExperimentActivity):
            with state.changing():
                trying.attach(activity.trials)

    def panel(self, activity_id: str, lang: str, *, can_ask: bool) -> ClassPanel:
        state = self.service.state
        with state.lock:
            activity = state.activities.get(activity_id)
            stage = stage_scene(state, activity, lang) if activity else None
            is_current = stage is not None and activity is state.current
        return {
            "ask": say("room.ask", lang) if can_ask else "",
            "stage": stage,
            "joining": joining(self.service, lang) if is_current else "",
        }

    def stamp_of(self, activity_id: str) -> object:
        """Something that changes whenever that activity's panel may have."""
        state = self.service.state
        with state.lock:
            activity = state.activities.get(activity_id)
            if activity is None:
                return self
            if activity is state.current:
                return self, state.revision
            return self, activity.revision, state.stages(), len(state.members.students)

    def stage_of(self, activity_id: str) -> str | None:
        asked = self.service.state.activities.get(activity_id)
        return asked.stage if isinstance(asked, ClassQuestion) else None

    def close(self) -> None:
        self.widget.close()
