"""What the marks send to their view, and what comes back."""

from typing import Literal, TypedDict


class MarksWords(TypedDict):
    paste: str
    choose_files: str
    forget_files: str
    add: str
    names: str
    download: str
    lesson: str
    student: str
    total: str
    whole_class: str
    all_questions: str
    choose: str
    not_matched: str
    too_large: str
    unreadable_file: str
    csv_name: str


class MarksColumn(TypedDict):
    """`share` is the part of the class that got it right, from 0 to 1."""

    id: str
    number: str
    question: str
    right: str
    share: float


class MarksRow(TypedDict):
    """`marks` has a key of the scene's `legend` for each column."""

    name: str
    marks: list[str]
    right: str
    isStray: bool


class MarksLine(TypedDict):
    """`mark` is a key of the scene's `legend`, or empty."""

    mark: str
    lead: str
    text: str
    notes: list[str]


class MarksSection(TypedDict):
    heading: str
    lines: list[MarksLine]


class MarksDetail(TypedDict):
    """The question or the student that is chosen."""

    kind: str
    id: str
    title: str
    summary: str
    sections: list[MarksSection]


class MarksStray(TypedDict):
    """A name that is not on the roster. `offer` words the `suggestion`, and is empty if there is none."""

    name: str
    matched: str
    suggestion: str
    offer: str


class MarksInbox(TypedDict):
    """What was pasted or chosen in the view. While names are hidden there is none."""

    text: str
    files: str
    mostBytes: int


class MarksScene(TypedDict):
    """`csv` is there only in answer to a download."""

    title: str
    summary: str
    lessons: list[str]
    columns: list[MarksColumn]
    rows: list[MarksRow]
    legend: dict[str, str]
    detail: MarksDetail | None
    missing: str
    problemsHeading: str
    problems: list[str]
    straysHeading: str
    strays: list[MarksStray]
    matchChoices: list[str]
    inbox: MarksInbox | None
    showNames: bool
    csv: str | None
    words: MarksWords


class MarksPasteMessage(TypedDict):
    """All that the paste box holds, or more to add to it."""

    type: Literal["paste", "add"]
    text: str


class MarksFile(TypedDict):
    name: str
    base64: str


class MarksFilesMessage(TypedDict):
    type: Literal["files"]
    files: list[MarksFile]


class MarksForgetMessage(TypedDict):
    """Take out the files that were chosen."""

    type: Literal["forget"]


class MarksChooseMessage(TypedDict):
    type: Literal["choose"]
    kind: Literal["question", "student", "nothing"]
    which: str


class MarksLessonMessage(TypedDict):
    type: Literal["lesson"]
    title: str


class MarksMatchMessage(TypedDict):
    """An empty `to` undoes the match."""

    type: Literal["match"]
    name: str
    to: str


class MarksNamesMessage(TypedDict):
    type: Literal["names"]
    show: bool


class MarksDownloadMessage(TypedDict):
    type: Literal["download"]


MarksMessage = (
    MarksPasteMessage
    | MarksFilesMessage
    | MarksForgetMessage
    | MarksChooseMessage
    | MarksLessonMessage
    | MarksMatchMessage
    | MarksNamesMessage
    | MarksDownloadMessage
)
