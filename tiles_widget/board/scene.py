"""What the board sends to its view."""

from typing import TypedDict

from tiles_widget.drawing.board.scene_types import GameScene, GuidePage
from tiles_widget.drawing.svg import Node

from .messages import SetupSeat
from .reasons import About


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
    lines: str
    no_lines: str
    delete_line: str
    delete_sure: str
    what_if: str
    what_if_help: str
    study: str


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
    setup: SetupScene | None
    canStudy: bool
    supposed: bool
    hasLastGame: bool
    wasPlayed: bool
    settings: BoardSettings
    memories: list[MemoryChoice]
    paces: list[PaceChoice]
    words: BoardWords
