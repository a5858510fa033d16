"""What each widget sends to its view. `js/generate_types.py` writes these out as TypeScript.

The scenes of an experiment and of a prediction are declared where they are drawn, in `drawing/results/`.
"""

from typing import TypedDict

from tiles_widget.drawing.board.reasons import About
from tiles_widget.drawing.board.scene_types import GameScene, GuidePage
from tiles_widget.drawing.svg import Node
from tiles_widget.rooms.scenes.scene_types import ClassCorner

from .messages import SetupSeat


class ShellWords(TypedDict):
    busy: str
    dead: str
    offline: str
    unheard: str
    no_reply: str
    projector: str


class Cover(TypedDict):
    """What stands in for a widget while the questions before it are open."""

    words: str
    questions: list[str]
    skip: str


class NameWords(TypedDict):
    name: str
    start: str
    ask_name: str
    pick_name: str
    or_type_name: str
    give_name: str


class NameChoice(TypedDict):
    """Under a journal, a page shows and takes the work of `name` only if it is one of `visits`."""

    name: str
    visits: list[str]
    students: list[str]
    longestName: int
    words: NameWords


class LiveScene(TypedDict):
    """What is added to every widget's scene. With a `cover`, this is all that is sent."""

    lang: str
    shell: ShellWords
    warning: str
    cover: Cover | None
    nameChoice: NameChoice | None
    room: ClassCorner | None


class BoardWords(TypedDict):
    show_odds: str
    xray: str
    coach: str
    watch: str
    memory: str
    as_percent: str
    pin: str
    fair_game: str
    unfair_game: str
    back: str
    forward: str
    timeline: str
    moves: str
    pause: str
    resume: str
    pace: str
    new_game: str
    last_game: str
    save: str
    guide: str
    close: str
    why: str
    pick_a_question: str


class BoardSettings(TypedDict):
    show_odds: bool
    memory: int | None
    as_percent: bool
    xray: bool
    coach: bool
    paused: bool
    pace: float
    locked: bool


class BoardPanel(TypedDict):
    """Something pinned beside the tabletop, under a tab of its own."""

    key: str
    title: str
    content: Node


class MemoryChoice(TypedDict):
    value: int | None
    label: str


class PaceChoice(TypedDict):
    value: float
    label: str


class SetupWords(TypedDict):
    title: str
    name: str
    add: str
    remove: str
    rounds: str
    with_odds: str
    fair: str
    start: str
    open: str
    cancel: str
    too_large: str


class SeatChoice(TypedDict):
    value: str
    label: str


class SetupScene(TypedDict):
    """`seatNames` are what people are called if they give no name."""

    seats: list[SetupSeat]
    choices: list[SeatChoice]
    seatNames: list[str]
    longestName: int
    rounds: int
    mostRounds: int
    isFair: bool
    mayChooseOdds: bool
    mostBytes: int
    words: SetupWords


class BoardReason(TypedDict):
    slot: str
    about: About
    value: int
    words: str


class ReadyQuestion(TypedDict):
    key: str
    label: str
    pinned: bool


class SkillPlayer(TypedDict):
    seat: int
    name: str


class SkillScene(TypedDict):
    """The test of skill for one `seat`. The `players` are those who lifted a cap."""

    players: list[SkillPlayer]
    seat: int
    words: Node
    chart: Node


class BoardScene(GameScene):
    """`revision` goes up whenever the game changes. A click carries the one that it was made on."""

    revision: int
    panels: list[BoardPanel]
    ready: list[ReadyQuestion]
    hiddenNote: str
    reason: BoardReason | None
    guide: GuidePage | None
    skill: SkillScene | None
    skillTitle: str
    setup: SetupScene
    hasLastGame: bool
    wasPlayed: bool
    settings: BoardSettings
    memories: list[MemoryChoice]
    paces: list[PaceChoice]
    words: BoardWords


class ShareWords(TypedDict):
    name: str
    make: str
    code: str
    copy: str
    copied: str


class ShareScene(TypedDict):
    """`code` and `holds`, which says what is in it, are empty until the student asks for a code."""

    name: str
    code: str
    holds: str
    longestName: int
    words: ShareWords


class PoolWords(TypedDict):
    paste: str
    paste_unnamed: str
    download: str
    csv_name: str
    names: str
    show_exact: str
    show_right: str
    topic: str


class TopicChoice(TypedDict):
    label: str
    shown: bool


class PoolScene(TypedDict):
    """What is hidden is not sent: no `text` with names off, and no `csv` until it is asked for.

    `showRight` is None where nobody is right or wrong. `leftOut` counts the `problems` in words.
    """

    text: str
    topics: list[TopicChoice]
    showNames: bool
    showExact: bool
    showRight: bool | None
    picture: Node
    leftOut: str
    problems: list[str]
    doubts: list[str]
    canDownload: bool
    csv: str | None
    words: PoolWords
