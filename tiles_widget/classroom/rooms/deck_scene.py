"""A lesson on the projector and in the teacher's own window, and what their buttons send."""

from typing import Literal, TypedDict

from tiles_widget.classroom.lessons.scene import Mark, StepChoice, WorkMessage
from tiles_widget.drawing.svg import Node


class DeckWords(TypedDict):
    back: str
    screens: str
    pause: str
    paused: str
    own_pace: str
    own_pace_help: str
    first: str
    last: str
    whole_lesson: str
    open: str
    cancel: str
    quick: str
    quick_question: str
    quick_choices: str
    quick_answer: str
    quick_ask: str
    my_view: str
    my_view_help: str
    my_view_show: str
    my_view_blocked: str
    show_code: str
    notes: str
    up_next: str
    reasons: str
    quote: str
    unquote: str


class Quote(TypedDict):
    answer: str
    reason: str


class Spread(TypedDict):
    """How many students are on one screen."""

    label: str
    count: int


class DeckScene(TypedDict):
    """No name is in it. `stamp` goes back with a press of Next or Back. `next` is empty at the end."""

    title: str
    stamp: str
    at: int
    end: int
    places: list[StepChoice]
    next: str
    isAtTheDoor: bool
    isPaused: bool
    corner: list[str]
    spread: list[Spread]
    quotes: list[Quote]


class Whereabouts(TypedDict):
    """`marks` has one for each question. `trouble` says why she may be stuck."""

    name: str
    isHere: bool
    where: str
    marks: list[Mark]
    trouble: str


class Reason(Quote):
    key: str
    name: str
    question: str
    isQuoted: bool


class TeacherScene(TypedDict):
    """What the class must not see. It is sent only while her own window is open. `notes` is HTML."""

    now: str
    answer: list[Node | str]
    notes: str
    upNext: str
    questions: list[str]
    students: list[Whereabouts]
    reasons: list[Reason]


class TurnMessage(TypedDict):
    type: Literal["next", "back"]
    stamp: str


class JumpMessage(TypedDict):
    type: Literal["jump"]
    screen: int


class SwitchMessage(TypedDict):
    type: Literal["pause", "my_view"]
    on: bool


class PaceMessage(TypedDict):
    type: Literal["own_pace"]
    first: int
    last: int


class QuickMessage(TypedDict):
    """`choices` has one on each line."""

    type: Literal["quick"]
    question: str
    choices: str
    answer: str


class QuoteMessage(TypedDict):
    type: Literal["quote"]
    key: str
    on: bool


DeckMessage = (
    TurnMessage | JumpMessage | SwitchMessage | PaceMessage | QuickMessage | QuoteMessage | WorkMessage
)
