"""What the list of classes shows, and what its view sends back."""

from typing import Literal, NotRequired, TypedDict

from tiles_widget.classroom.markbook.inbox.preview_scene import PreviewMessage, PreviewScene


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
    show_students: str
    paste_names: str
    read_names: str
    choose_list: str
    student_name: str
    remove: str
    list_too_large: str


class ClassRow(TypedDict):
    """`about` has the number of its students, or why it cannot be read."""

    name: str
    about: str
    isChosen: bool
    isArchived: bool


class StudentsScene(TypedDict):
    names: list[str]
    preview: PreviewScene | None
    notice: str


class ClassesScene(TypedDict):
    """`students` are the chosen class's, once they are asked for. `kept` says where the records are."""

    rows: list[ClassRow]
    students: StudentsScene | None
    notices: list[str]
    kept: str
    longestName: int
    mostBytes: int
    words: ClassesWords


class StudentsRequest(TypedDict):
    """`name` is a student's or a file's. `value` is the new name, the pasted text, or the file in base64."""

    type: Literal["paste", "file", "rename", "remove"]
    name: str
    value: str


class ClassMessage(TypedDict):
    """`to` is the new name, or the file to open in base64. "students" opens them, and does any `request`."""

    type: Literal["class"]
    action: Literal[
        "choose",
        "make",
        "rename",
        "archive",
        "bring_back",
        "delete",
        "save",
        "open",
        "students",
        "hide_students",
    ]
    name: str
    to: NotRequired[str]
    request: NotRequired[StudentsRequest | PreviewMessage]
