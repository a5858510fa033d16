"""What the box of the pool and the marks sends to its view, and what comes back."""

from typing import Literal, TypedDict

from .preview_scene import PreviewMessage, PreviewScene


class InboxWords(TypedDict):
    choose_files: str
    forget_files: str
    too_large: str
    unreadable_file: str
    covered: str
    uncover: str
    change: str
    which_class: str
    same: str
    another: str
    go_back: str
    start_another: str


class InboxLine(TypedDict):
    """A table that has been dealt with, or work that was put aside."""

    key: str
    text: str


class InboxScene(TypedDict):
    """While names are hidden `text` is None, and `files` only counts the files that were chosen.

    `covered` is then the key of the table that awaits the teacher, until she asks for its `preview`.
    """

    label: str
    text: str | None
    files: str
    asksWhichClass: bool
    canPutAside: bool
    preview: PreviewScene | None
    covered: str
    tables: list[InboxLine]
    aside: list[InboxLine]
    mostBytes: int
    words: InboxWords


class PasteMessage(TypedDict):
    """All that the box holds, or more to add to it."""

    type: Literal["paste", "add"]
    text: str


class ChosenFile(TypedDict):
    name: str
    base64: str


class FilesMessage(TypedDict):
    type: Literal["files"]
    files: list[ChosenFile]


class ForgetFilesMessage(TypedDict):
    """Take out the files that were chosen."""

    type: Literal["forget"]


class EarlierMessage(TypedDict):
    """Whose class the new work is. Or all is put `aside`, or the work with this `key` is brought `back`."""

    type: Literal["earlier"]
    action: Literal["same", "another", "aside", "back"]
    key: str


InboxMessage = PasteMessage | FilesMessage | ForgetFilesMessage | PreviewMessage | EarlierMessage
