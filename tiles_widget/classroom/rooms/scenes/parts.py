"""What every activity's stage is made of."""

from collections.abc import Iterable

from tiles_widget.classroom.rooms.activities.base import ClassActivity
from tiles_widget.drawing.svg import Node, el
from tiles_widget.support.names import folded
from tiles_widget.text import say

from .scene_types import StageButton, StageScene


def empty_stage(activity: ClassActivity) -> StageScene:
    return {
        "activity": activity.id,
        "turn": activity.turn,
        "title": "",
        "context": "",
        "count": "",
        "share": None,
        "content": [],
        "board": None,
        "hands": None,
        "real": None,
        "forecast": None,
        "buttons": [],
    }


def button(name: str, label: str, *, primary: bool = False, count: int = 0) -> StageButton:
    return {"label": label, "name": name, "value": "", "count": count, "primary": primary, "pressed": None}


def switch(activity: ClassActivity, what: str, lang: str) -> StageButton:
    is_open = what in activity.opened
    plain = button("fold" if is_open else "open", say(f"room.show_{what}", lang))
    return {**plain, "value": what, "pressed": is_open}


def note(words: str | Node) -> Node:
    return el("p", words, class_="tw-muted")


def names(activity: ClassActivity, students: Iterable[int]) -> str:
    return ", ".join(sorted((activity.members.everyone[student].name for student in students), key=folded))


def awaited(activity: ClassActivity, students: set[int], lang: str) -> list[Node]:
    """Who has yet to respond, if the teacher has asked for names."""
    if "names" not in activity.opened or not students:
        return []
    return [note(say("room.waiting_for", lang, names=names(activity, students)))]
