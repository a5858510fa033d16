"""What the pool sends to its view, and what comes back."""

from typing import Literal, TypedDict

from tiles_widget.drawing.svg import Node


class PoolWords(TypedDict):
    paste: str
    paste_unnamed: str
    download: str
    csv_name: str
    names: str
    show_exact: str
    show_right: str
    topic: str


class TopicChoice(TypedDict):
    label: str
    shown: bool


class PoolScene(TypedDict):
    """What is hidden is not sent: no `text` with names off, and no `csv` until it is asked for.

    `showRight` is None where nobody is right or wrong. `leftOut` counts the `problems` in words.
    """

    text: str
    topics: list[TopicChoice]
    showNames: bool
    showExact: bool
    showRight: bool | None
    picture: Node
    leftOut: str
    problems: list[str]
    doubts: list[str]
    canDownload: bool
    csv: str | None
    words: PoolWords


class TextMessage(TypedDict):
    """All that the paste box holds, or more to add to it."""

    type: Literal["text", "add"]
    text: str


class ShowMessage(TypedDict):
    """Show or hide the names, the exact value, or who is right."""

    type: Literal["names", "exact", "right"]


class DownloadMessage(TypedDict):
    """Ask for the CSV, or say that it has arrived."""

    type: Literal["download", "downloaded"]


class TopicMessage(TypedDict):
    type: Literal["topic"]
    index: int


PoolMessage = TextMessage | ShowMessage | DownloadMessage | TopicMessage
