"""What the room's own widget shows, and what its view sends back."""

from typing import Literal, TypedDict

from tiles_widget.drawing.svg import Node

from .messages import Command
from .scenes.scene_types import MenuChoice, StageScene

Tab = Literal["join", "now", "students"]


class RoomWords(TypedDict):
    tab_join: str
    tab_now: str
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
    name_is_free: str
    remove: str
    remove_help: str
    release: str
    afresh: str
    confirm_afresh: str
    yes_afresh: str
    delete: str
    confirm_delete: str
    yes_delete: str
    cancel: str


class JoinPanel(TypedDict):
    """`others` are the computer's other addresses, and `advice` is what to try when nobody can connect."""

    qr: Node
    address: str
    code: str
    others: list[str]
    advice: list[str]


class StudentRow(TypedDict):
    name: str
    isHere: bool
    isFree: bool
    seat: str


class StudentsPanel(TypedDict):
    """`seats` are those of the game on the phones, if there is one. `kept` says where the record is."""

    rows: list[StudentRow]
    seats: list[MenuChoice]
    absent: str
    kept: str


class RoomScene(TypedDict):
    """Only the open tab's panel is sent, so no name is on the page until the teacher asks for them."""

    tab: Tab
    isOpen: bool
    isEmpty: bool
    isLocked: bool
    count: str
    notices: list[str]
    joining: str
    join: JoinPanel | None
    stage: StageScene | None
    students: StudentsPanel | None
    words: RoomWords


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

    type: Literal["rename", "remove", "seat"]
    name: str
    to: str


class WholeRoomMessage(TypedDict):
    """Start it afresh, delete it, or let those who are away pick their names again."""

    type: Literal["afresh", "delete", "release"]


RoomMessage = Command | TabMessage | LockMessage | AddressMessage | StudentMessage | WholeRoomMessage
