"""What the room's own widget shows, and what its view sends back."""

from typing import Literal, TypedDict

from tiles_widget.classroom.lessons.scene import ScreenScene
from tiles_widget.classroom.markbook.class_chooser.scene import ClassesScene, ClassMessage
from tiles_widget.drawing.svg import Node

from .deck_scene import DeckMessage, DeckScene, DeckWords, TeacherScene
from .messages import Command
from .scenes.scene_types import MenuChoice, StageScene

Tab = Literal["join", "now", "students", "class"]


class RoomWords(TypedDict):
    tab_join: str
    tab_now: str
    tab_lesson: str
    tab_students: str
    lock: str
    scan: str
    or_type: str
    code: str
    nobody_connects: str
    other_addresses: str
    nothing_yet: str
    nobody_yet: str
    student_name: str
    student_seat: str
    away: str
    not_joined: str
    remove: str
    remove_help: str
    removed: str
    undo: str
    add: str
    new_student: str
    requests_help: str
    allow: str
    refuse: str
    another_class: str
    class_name: str
    name_class: str
    not_now: str
    name_it: str
    name_it_help: str


class JoinPanel(TypedDict):
    """`others` are the computer's other addresses, and `advice` is what to try when nobody can connect."""

    className: str
    qr: Node
    address: str
    code: str
    others: list[str]
    advice: list[str]


class StudentRow(TypedDict):
    name: str
    isHere: bool
    hasJoined: bool
    isRemoved: bool
    seat: str


class RequestRow(TypedDict):
    """A phone that shows `number` asks to be let in as `name`. `caution` is a reason to look twice.

    If the phone is from `otherClass`, `move` is the button that takes the room there.
    """

    name: str
    number: int
    caution: str
    otherClass: str
    move: str


class StudentsPanel(TypedDict):
    """`seats` are those of the game on the phones, if there is one."""

    rows: list[StudentRow]
    seats: list[MenuChoice]
    requests: list[RequestRow]


class WhichClassPanel(TypedDict):
    """`same` is the button for the last class. It is empty once she has said that this is another."""

    question: str
    same: str
    note: str


class RoomScene(TypedDict):
    """Only the open tab's panel is sent, so no name is on the page until the teacher asks for them.

    While a lesson is taught, `deck` takes the place of the "now" tab, with its `screen` and any `stage`.
    """

    tab: Tab
    isOpen: bool
    isEmpty: bool
    isLocked: bool
    classTab: str
    needsName: bool
    which: WhichClassPanel | None
    count: str
    asking: str
    notices: list[str]
    joining: str
    join: JoinPanel | None
    stage: StageScene | None
    students: StudentsPanel | None
    classes: ClassesScene | None
    requests: list[RequestRow]
    deck: DeckScene | None
    screen: ScreenScene | None
    teacher: TeacherScene | None
    words: RoomWords
    deckWords: DeckWords


class TabMessage(TypedDict):
    type: Literal["tab"]
    tab: Tab


class LockMessage(TypedDict):
    type: Literal["lock"]
    locked: bool


class AddressMessage(TypedDict):
    type: Literal["address"]
    address: str


class StudentMessage(TypedDict):
    """`to` is the new name, or the new seat."""

    type: Literal["add", "rename", "remove", "seat"]
    name: str
    to: str


class DecisionMessage(TypedDict):
    type: Literal["decide"]
    number: int
    allow: bool


class MoveMessage(TypedDict):
    """To the class that a phone is from."""

    type: Literal["move"]
    name: str


class WhichClassMessage(TypedDict):
    """After "another" comes "name", or "unnamed" to leave the fresh class as it is."""

    type: Literal["which"]
    answer: Literal["same", "another", "name", "unnamed"]
    name: str


RoomMessage = (
    Command
    | TabMessage
    | LockMessage
    | AddressMessage
    | StudentMessage
    | DecisionMessage
    | MoveMessage
    | WhichClassMessage
    | ClassMessage
    | DeckMessage
)
