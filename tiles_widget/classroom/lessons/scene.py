"""What one screen of a lesson shows, in any host, and what its view sends back."""

from typing import Any, Literal, TypedDict

from tiles_widget.classroom.journals.scene import JournalMessage, JournalScene
from tiles_widget.drawing.svg import Node

from .lesson import ScreenKind

Mark = Literal["right", "mended", "wrong", "skipped", "waiting", "open"]


class EndingRow(TypedDict):
    screen: int
    question: Node | str
    mark: Mark
    said: str


class LessonEnding(TypedDict):
    summary: str
    rows: list[EndingRow]


class ScreenScene(TypedDict):
    """`text` and `picture` are HTML from the lesson. `activity` is the scene of a view of this `kind`."""

    index: int
    kind: ScreenKind
    heading: str
    text: str
    picture: str
    note: str
    activity: Any
    ending: LessonEnding | None


class StepChoice(TypedDict):
    screen: int
    label: str


class Steps(TypedDict):
    """`back` and `next` are screens. `reached` are those that can be gone to at once."""

    at: int
    back: int | None
    next: int | None
    backLabel: str
    nextLabel: str
    skips: bool
    unlocked: str
    share: float
    screens: str
    reached: list[StepChoice]


class GoMessage(TypedDict):
    type: Literal["go"]
    screen: int


class WorkMessage(TypedDict):
    """`message` is for the activity on that screen."""

    type: Literal["work"]
    screen: int
    message: dict[str, Any]


WalkMessage = GoMessage | WorkMessage
LessonMessage = WalkMessage | JournalMessage


class LessonScene(JournalScene):
    """There is no screen until a name is chosen."""

    lessonTitle: str
    screen: ScreenScene | None
    steps: Steps | None
