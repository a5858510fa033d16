"""What the list of classes shows, and what its view sends back."""

from typing import Literal, NotRequired, TypedDict


class ClassesWords(TypedDict):
    class_name: str
    new_class: str
    make: str
    more: str
    rename: str
    save: str
    archive: str
    bring_back: str
    archived: str
    delete: str
    confirm_delete: str
    yes_delete: str
    cancel: str
    open_file: str
    too_large: str


class ClassRow(TypedDict):
    """`about` has the number of its students, or why it cannot be read."""

    name: str
    about: str
    isChosen: bool
    isArchived: bool


class ClassesScene(TypedDict):
    """`kept` says where the records are."""

    rows: list[ClassRow]
    notices: list[str]
    kept: str
    longestName: int
    mostBytes: int
    words: ClassesWords


class ClassMessage(TypedDict):
    """`to` is the new name, or the file to open in base64."""

    type: Literal["class"]
    action: Literal["choose", "make", "rename", "archive", "bring_back", "delete", "save", "open"]
    name: str
    to: NotRequired[str]
