"""While a room is open, a prediction or an experiment can be put to the class from where it stands."""

import weakref
from typing import Any, Protocol, cast

from tiles_widget.classroom.rooms.messages import Command
from tiles_widget.classroom.rooms.scenes.scene_types import ClassCorner

from .kept import CoveredWidget
from .widget import Message


class OpenRoom(Protocol):
    """What a widget asks of the room."""

    def ask(self, question: object, /) -> None: ...

    def obey(self, command: Command, /) -> None: ...

    def meet(self, widget: "AskableWidget[Any]") -> None: ...

    def corner_for(self, widget: "AskableWidget[Any]") -> ClassCorner: ...

    def stamp_of(self, activity_id: str) -> object:
        """Something that changes whenever that activity's corner may have."""

    def stage_of(self, activity_id: str) -> str | None: ...


_room: OpenRoom | None = None
_widgets: "weakref.WeakSet[AskableWidget[Any]]" = weakref.WeakSet()


class AskableWidget(CoveredWidget[Message]):
    """A subclass first sets `_activity_id`, which is the same each time that its cell runs."""

    _activity_id: str
    _drawn_stamp: object = None

    def __init__(self, *arguments: Any, **traits: Any) -> None:
        _widgets.add(self)
        if _room:
            _room.meet(self)
        super().__init__(*arguments, **traits)

    @property
    def _class_stage(self) -> str | None:
        """How far the class has got with this question, if it has been asked."""
        room = _room
        return room.stage_of(self._activity_id) if room else None

    def _stamp(self) -> object:
        room = _room
        return room.stamp_of(self._activity_id) if room else None

    def _class_corner(self) -> ClassCorner | None:
        room, self._drawn_stamp = _room, self._stamp()
        return room.corner_for(self) if room else None

    def _carry_out(self, message: dict[str, Any]) -> None:
        if message.get("type") not in ("ask_class", "command"):
            super()._carry_out(message)
        elif _room and message["type"] == "command":
            _room.obey(cast(Command, message))
        elif _room and not self._class_stage:  # a second press must not ask again
            _room.ask(self)


def set_room(room: OpenRoom | None) -> None:
    global _room
    _room = room
    for widget in list(_widgets):
        if room and widget._is_live:
            room.meet(widget)
    follow_room()


def follow_room() -> None:
    """Redraw the widgets whose part in the room has changed."""
    for widget in list(_widgets):
        if widget._is_live and widget._drawn_stamp != widget._stamp():
            widget._redraw()
