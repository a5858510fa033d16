"""What the marks send to their view, and what comes back."""

from typing import Literal, NotRequired, TypedDict

from tiles_widget.classroom.markbook.class_chooser.scene import ClassesScene, ClassMessage
from tiles_widget.classroom.markbook.inbox.scene import InboxMessage, InboxScene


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
    classes: str
    excel: str
    pages: str
    page: str
    all_lessons: str
    whole_term: str
    forecasts: str
    behind: str
    counts: str
    uncounted: str
    changed: str
    comment: str
    save: str
    saved: str
    new_name: str
    rename: str
    mark: str
    move_all: str
    move_one: str
    take_out: str
    undo: str
    cancel: str
    choose_class: str
    came_back: str
    additions: str
    take_addition_out: str
    put_back: str
    in_place_of: str
    has_work: str
    move_anyway: str


class MarksColumn(TypedDict):
    """`share` is the part of the class that got it right, from 0 to 1. In the term, it is a lesson."""

    id: str
    number: str
    question: str
    right: str
    share: float
    counts: bool


class MarksRow(TypedDict):
    """`marks` has a key of the scene's `legend` for each column. In the term, `texts` has each one's score.

    `changed` are the columns in which the teacher gave the mark.
    """

    name: str
    short: str
    marks: list[str]
    texts: list[str]
    changed: list[int]
    right: str
    forecast: str
    isStray: bool
    isBehind: bool


class MarksAnswer(TypedDict):
    """`own` is the mark that the answer earns, and `override` is the teacher's, or empty."""

    question: str
    own: str
    override: str
    canMove: bool


class MarksLine(TypedDict):
    """`mark` is a key of the scene's `legend`, or empty."""

    mark: str
    lead: str
    text: str
    notes: list[str]
    answer: NotRequired[MarksAnswer]


class MarksSection(TypedDict):
    heading: str
    lines: list[MarksLine]


class MarksDetail(TypedDict):
    """The question or the student that is chosen. Only a student whose name is shown has a `comment`."""

    kind: str
    id: str
    title: str
    summary: str
    sections: list[MarksSection]
    comment: NotRequired[str]
    canRename: NotRequired[bool]


class MarksStray(TypedDict):
    """A name that is not on the roster. `offer` words the `suggestion`, and is empty if there is none."""

    name: str
    lesson: str
    where: str
    matched: str
    suggestion: str
    offer: str


class MarksLesson(TypedDict):
    title: str
    name: str


class MarksMove(TypedDict):
    id: str
    text: str


class MarksGrid(TypedDict):
    """With no `lesson`, it shows the whole term."""

    lesson: str | None
    lessons: list[MarksLesson]
    title: str
    summary: str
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
    moves: list[MarksMove]


class MarksOffer(TypedDict):
    """Asks whether the work on view is to go into the class that was chosen."""

    question: str
    put: str
    open: str


class MarksAddition(TypedDict):
    id: str
    text: str
    isOut: bool


class MarksClass(TypedDict):
    """`added` tells of the latest hand-ins to join a class. `classes` is there while that list is open.

    `cameBack` says that work which was pasted in an earlier run is counted.
    """

    className: str
    isLive: bool
    hasClasses: bool
    classes: ClassesScene | None
    offer: MarksOffer | None
    added: str
    additions: list[MarksAddition]
    canTakeBack: bool
    cameBack: bool
    inbox: InboxScene


class MarksScene(MarksGrid, MarksClass):
    longestComment: int
    showNames: bool
    words: MarksWords


class MarksChooseMessage(TypedDict):
    type: Literal["choose"]
    kind: Literal["question", "student", "nothing"]
    which: str


class MarksLessonMessage(TypedDict):
    """With no `title`, the whole term. `student` is a row to choose there, by the name that it has here."""

    type: Literal["lesson"]
    title: str | None
    student: NotRequired[str]


class MarksMatchMessage(TypedDict):
    """An empty `to` undoes the match."""

    type: Literal["match"]
    name: str
    to: str
    lesson: NotRequired[str]


class MarksShowMessage(TypedDict):
    type: Literal["names", "classes"]
    show: bool


class MarksDownloadMessage(TypedDict):
    """Left out, it is a CSV. `pages` are everybody's, and `page` is the chosen student's."""

    type: Literal["download"]
    what: NotRequired[Literal["csv", "excel", "pages", "page"]]


class MarksStudentMessage(TypedDict):
    """`to` is her new mark, comment or name, or who gets her work. Empty, it is none, or nobody.

    With an empty `question`, a move is of all her work in the lesson.
    """

    type: Literal["mark", "comment", "rename", "move"]
    lesson: str | None
    student: str
    question: str
    to: str


class MarksCountsMessage(TypedDict):
    type: Literal["counts"]
    question: str
    counts: bool


class MarksUndoMessage(TypedDict):
    type: Literal["undo"]
    move: str


class MarksAdditionMessage(TypedDict):
    type: Literal["addition"]
    addition: str
    isOut: bool


class MarksPlainMessage(TypedDict):
    """`put` and `open` answer the offer. `take_back` is for what was `added`."""

    type: Literal["refresh", "put", "open", "take_back"]


MarksMessage = (
    InboxMessage
    | ClassMessage
    | MarksChooseMessage
    | MarksLessonMessage
    | MarksMatchMessage
    | MarksShowMessage
    | MarksDownloadMessage
    | MarksStudentMessage
    | MarksCountsMessage
    | MarksUndoMessage
    | MarksAdditionMessage
    | MarksPlainMessage
)
