"""What the box of the pool and the marks sends to its view, and what comes back."""

from typing import Literal, TypedDict


class InboxWords(TypedDict):
    choose_files: str
    forget_files: str
    too_large: str
    unreadable_file: str


class InboxScene(TypedDict):
    """While names are hidden `text` is None, and `files` only counts the files that were chosen."""

    label: str
    text: str | None
    files: str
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


InboxMessage = PasteMessage | FilesMessage | ForgetFilesMessage
