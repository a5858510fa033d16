"""The open room, as the notebook's predictions and experiments see it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.quizzes.verdict import Verdict
from tiles_widget.hosting.askable import AskableWidget
from tiles_widget.text import say

from .activities.experiment import ClassExperiment
from .activities.question import ClassQuestion
from .messages import Command
from .scenes.scene_types import ClassCorner
from .scenes.stage import stage_scene
from .venue import Venue
from .widget_drawing import joining


@dataclass(eq=False)
class RoomCorners:
    venue: Venue
    ask: Callable[[object], None]
    obey: Callable[[Command], None]

    def meet(self, widget: AskableWidget[Any]) -> None:
        """After a restart, an experiment on the phones needs its question back."""
        meeting = self.venue.meeting
        trying = meeting.activities.get(widget._activity_id)
        if isinstance(trying, ClassExperiment) and isinstance(widget, Experiment) and meeting.is_open:
            with meeting.changing():
                trying.attach(widget._trials)

    def corner_for(self, widget: AskableWidget[Any]) -> ClassCorner:
        meeting, lang = self.venue.meeting, widget.lang
        with meeting.lock:
            activity = meeting.activities.get(widget._activity_id)
            stage = stage_scene(meeting, activity, lang) if activity else None
            is_current = stage is not None and activity is meeting.current
        return {
            "ask": "" if isinstance(widget, Verdict) else say("room.ask", lang),
            "stage": stage,
            "joining": joining(self.venue, lang) if is_current else "",
        }

    def stamp_of(self, activity_id: str) -> object:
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
