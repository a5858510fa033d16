"""What the pool sends to its view, and what comes back."""

from typing import Literal, TypedDict

from tiles_widget.classroom.markbook.inbox.scene import InboxMessage, InboxScene
from tiles_widget.drawing.svg import Node


class PoolWords(TypedDict):
    download: str
    names: str
    show_exact: str
    show_right: str
    topic: str


class TopicChoice(TypedDict):
    label: str
    shown: bool


class PoolScene(TypedDict):
    """What is hidden is not sent.

    `showRight` is None where nobody is right or wrong. `leftOut` counts the `problems` in words.
    """

    inbox: InboxScene
    topics: list[TopicChoice]
    showNames: bool
    showExact: bool
    showRight: bool | None
    picture: Node
    narrowPicture: Node
    leftOut: str
    problems: list[str]
    doubts: list[str]
    canDownload: bool
    words: PoolWords


class ShowMessage(TypedDict):
    """Show or hide the names, the exact value, or who is right."""

    type: Literal["names", "exact", "right"]


class DownloadMessage(TypedDict):
    type: Literal["download"]


class TopicMessage(TypedDict):
    type: Literal["topic"]
    index: int


PoolMessage = InboxMessage | ShowMessage | DownloadMessage | TopicMessage
