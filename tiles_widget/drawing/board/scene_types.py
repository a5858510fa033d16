"""The parts of the live board's scene. `js/generate_types.py` writes them out for the view."""

from typing import Literal, TypedDict

from tiles_widget.drawing.svg import Node

# From where a piece ends up, in the tabletop's own units.
Offset = tuple[int, int]


class ActionButton(TypedDict):
    action: str
    label: str


class PlayerCard(TypedDict):
    """`columns` holds the chips by place value, from the thousands down. `label` is for a screen reader."""

    name: str
    label: str
    icon: Node
    mark: Node
    columns: list[Node | None]
    tally: str
    active: bool


class OddsCell(TypedDict):
    """`text` is the probability. `shade` only tints the cell. `change` is how the last reveal moved it."""

    text: str
    shade: float
    change: Literal[-1, 0, 1]


class OddsRow(TypedDict):
    slot: str
    cells: list[OddsCell]


class OddsTable(TypedDict):
    """`characters` is how long a row can be, which sets the size of its type."""

    title: str
    count: str
    evidence: str
    changed: str
    numbers: list[str]
    rows: list[OddsRow]
    characters: int


class SummaryPart(TypedDict):
    """A run of the summary. One with an `about` is a chance that has a reason."""

    words: str
    about: Literal["yellow", "chip"] | None


class LandingPreview(TypedDict):
    """Where a cap may lead, in brief and for a screen reader. `marks` is a place in `landingMarks`."""

    summary: str
    parts: list[SummaryPart]
    spoken: str
    marks: int


class Frame(TypedDict):
    """One moment of a game. `round` is empty unless it is a match."""

    tabletop: Node
    round: str
    said: str
    prompt: str
    buttons: list[ActionButton]
    players: list[PlayerCard]
    odds: OddsTable | None
    landings: dict[str, LandingPreview]
    landingMarks: list[Node]
    ending: Node | None


class GuidePage(TypedDict):
    """A page of how to play, with `marks` to lay on the tabletop."""

    page: int
    place: str
    words: str
    marks: Node
    next: str


class Fork(TypedDict):
    """Another action that was played in place of a move, and the oldest line that has it."""

    line: int
    short: str
    label: str


class ListedLine(TypedDict):
    label: str


class ListedMove(TypedDict):
    """`seat` is -1 for a step that nobody played."""

    step: int
    seat: int
    short: str
    label: str
    forks: list[Fork]


class TimelineStrip(TypedDict):
    line: int
    step: int
    last: int
    label: str
    moves: list[ListedMove]


class CapSlide(TypedDict):
    slot: str
    offset: Offset


class PawnWalk(TypedDict):
    seat: int
    path: list[Offset]


class Motion(TypedDict, total=False):
    """How a step came about. `tile` is the slot whose tile turns over; `shuffle` leads each slot inwards.

    `jump` is the pawn's way on from the end of its walk. With `suspense`, it was played and not stepped to.
    """

    suspense: bool
    cap: CapSlide
    tile: str
    pawn: PawnWalk
    jump: list[Offset]
    shuffle: dict[str, Offset]


class MovingFrame(Frame):
    """`motion` is set if the last scene was of the step before. `prelude` is the moment before a shuffle.

    `sound` is the label of the button for sounds.
    """

    sound: str
    motion: Motion | None
    prelude: Frame | None


class GameScene(MovingFrame):
    botDue: bool
    hasBots: bool
    timeline: TimelineStrip
    lines: list[ListedLine]
