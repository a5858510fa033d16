"""What the marks send to their view, and what comes back."""

from typing import Literal, TypedDict

from .inbox_scene import InboxMessage, InboxScene


class MarksWords(TypedDict):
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


class MarksScene(TypedDict):
    """While names are hidden there is no `inbox`."""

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
    inbox: InboxScene | None
    showNames: bool
    words: MarksWords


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
    InboxMessage
    | MarksChooseMessage
    | MarksLessonMessage
    | MarksMatchMessage
    | MarksNamesMessage
    | MarksDownloadMessage
)
