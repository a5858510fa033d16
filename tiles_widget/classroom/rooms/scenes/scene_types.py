"""The scenes of a phone and of the projector. `js/generate_types.py` writes them out for the views."""

from typing import Literal, TypedDict

from tiles_widget.classroom.experiments.scene import ExperimentScene, RealForm
from tiles_widget.classroom.lessons.scene import ScreenScene, Steps
from tiles_widget.classroom.quizzes.scene import PredictionResult, PredictionScene
from tiles_widget.drawing.board.scene_types import MovingFrame
from tiles_widget.drawing.svg import Node


class SharedBoard(MovingFrame):
    """The board with no timeline and no settings. `pin` is what a row of the odds does when it is tapped."""

    revision: int
    pin: str


class PhoneWords(TypedDict):
    code: str
    code_help: str
    enter: str
    name: str
    join: str
    pick: str
    connecting: str
    sending: str
    kept: str
    closed: str
    elsewhere: str
    use_here: str
    chance: str
    send: str
    never: str
    surely: str
    honesty: str
    pick_taken: str
    not_me: str
    wrong_name: str
    wrong_name_help: str
    borrowed: str
    borrowed_help: str
    back: str


class PhoneLanguage(TypedDict):
    code: str
    name: str


class Door(TypedDict):
    """What a phone is asked before it is in. `names` are free, and those in `taken` need the teacher's word.

    While that is awaited, the phone shows `number`.
    """

    asks: Literal["code", "name", "teacher"]
    names: list[str]
    taken: list[str]
    number: str
    canGoBack: bool


class SeatPanel(TypedDict):
    """`forecast` is the question to give a chance for, while one is wanted from this student."""

    team: str
    note: str
    forecast: str
    score: list[str]


class PhoneActivity(TypedDict, total=False):
    """`result` and `why` belong to the `question`. They are apart, since only what changes is sent."""

    note: str
    question: PredictionScene | None
    result: PredictionResult | None
    why: Node | None
    experiment: ExperimentScene | None
    board: SharedBoard | None
    seat: SeatPanel | None
    calibration: Node | None
    screen: ScreenScene | None
    steps: Steps | None


class PhoneScene(PhoneActivity):
    """`room` tells one room from another at the same address."""

    lang: str
    languages: list[PhoneLanguage]
    words: PhoneWords
    room: str
    door: Door | None
    name: str
    activity: str
    turn: int


class PhoneReply(TypedDict):
    """With no `error`, the message is on the teacher's disk. With `retry`, it should be sent again."""

    id: str
    error: str | None
    retry: bool


class StageButton(TypedDict):
    """It sends a `Command` with this name, value and count. `pressed` is null unless it is a switch."""

    label: str
    name: str
    value: str
    count: int
    primary: bool
    pressed: bool | None


class HandsRow(TypedDict):
    value: str
    label: Node | str
    count: int
    more: str
    fewer: str


class HandsPanel(TypedDict):
    """`other` and `add` are for one more answer, and are empty where there are choices."""

    help: str
    rows: list[HandsRow]
    other: str
    add: str


class MenuChoice(TypedDict):
    value: str
    label: str


class StageMenu(TypedDict):
    label: str
    value: str
    choices: list[MenuChoice]


class StageScene(TypedDict):
    """What the projector shows of an activity. `share` is the part of the class that `count` speaks of."""

    activity: str
    turn: int
    title: Node | str
    context: str
    count: str
    share: float | None
    content: list[Node]
    board: SharedBoard | None
    hands: HandsPanel | None
    real: RealForm | None
    forecast: StageMenu | None
    buttons: list[StageButton]


class ClassPanel(TypedDict):
    """What a prediction or an experiment gains while a room is open: a button, and then the class's stage.

    `notice` says what needs the teacher at the room's own widget, which may be far away.
    """

    notice: str
    className: str
    ask: str
    stage: StageScene | None
    joining: str


class InRoom(TypedDict):
    """What every widget adds to its scene for the room."""

    room: ClassPanel | None
