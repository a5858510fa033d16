"""The open room, as the notebook's predictions and experiments see it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tiles_widget.rooms.activities.experiment import ClassExperiment
from tiles_widget.rooms.activities.question import ClassQuestion
from tiles_widget.rooms.messages import Command
from tiles_widget.rooms.scenes.scene_types import ClassCorner
from tiles_widget.rooms.scenes.stage import stage_scene
from tiles_widget.rooms.venue import Venue
from tiles_widget.text import say

from .askable import AskableWidget
from .experiment import Experiment
from .room_drawing import joining
from .verdict import Verdict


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
