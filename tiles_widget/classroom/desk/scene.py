"""What the desk shows before a lesson, and what its buttons send."""

from typing import Literal, TypedDict

from tiles_widget.classroom.rooms.scenes.scene_types import PhoneLanguage
from tiles_widget.classroom.rooms.widget_scene import RoomMessage

DeskTool = Literal["start", "guide", "sheets", "key", "hand_out", "copy"]


class DeskWords(TypedDict):
    title: str
    which_class: str
    new_class: str
    which_lesson: str
    runs_it: str
    start: str
    opening: str
    guide: str
    sheets: str
    key: str
    hand_out: str
    copy: str
    test_title: str
    which_topics: str
    problems: str
    usual_length: str
    paper: str
    test_start: str
    test_sheets: str
    test_key: str
    test_busy: str
    test_help: str


class DeskChoice(TypedDict):
    value: str
    label: str
    about: str


class Resumable(TypedDict):
    label: str
    className: str
    lesson: str


class DeskHome(TypedDict):
    """`done` says what the last button did, and `link` is a notebook that it made."""

    classes: list[DeskChoice]
    lessons: list[DeskChoice]
    topics: list[DeskChoice]
    mostProblems: int
    mostPapers: int
    resumable: Resumable | None
    languages: list[PhoneLanguage]
    longestName: int
    notices: list[str]
    done: str
    link: str
    words: DeskWords


class DeskScene(TypedDict):
    """With no `home`, the room's scene is beside these."""

    home: DeskHome | None
    leave: str


class ToolMessage(TypedDict):
    """For a test, `lesson` has what is ticked, any length, and its paper: "test:1,venn:6:1"."""

    type: Literal["tool"]
    tool: DeskTool
    className: str
    lesson: str


class HomeMessage(TypedDict):
    """Back to the desk, in this language."""

    type: Literal["home"]
    lang: str


DeskMessage = ToolMessage | HomeMessage | RoomMessage
