"""What the designer sends to its view, and what comes back."""

from typing import Literal, TypedDict

from tiles_widget.board.scene import BoardScene
from tiles_widget.drawing.svg import Node


class DesignWords(TypedDict):
    tools: str
    ring: str
    tiles: str
    add_tile: str
    remove_tile: str
    undo: str
    redo: str
    reset: str
    again: str
    compare: str
    comparing: str
    play: str
    back: str
    copy: str
    copied: str
    figure: str
    usual: str
    solve: str


class DesignTool(TypedDict):
    """What a click on a space does. One with an `icon` shows only that."""

    key: str
    label: str
    icon: Node | None
    isChosen: bool


class DesignSpace(TypedDict):
    """Its box is given by the top left corner. It is marked while a jump from it waits for its end."""

    x: float
    y: float
    width: float
    height: float
    label: str
    isMarked: bool


class DesignMenu(TypedDict):
    name: str
    label: str
    choices: list[str]
    chosen: int
    isChanged: bool


class DesignCell(TypedDict):
    ours: str
    usual: str


class DesignRow(TypedDict):
    """It has a cell for each level of skill, or else only one."""

    name: str
    meaning: str
    cells: list[DesignCell]


class DesignFigures(TypedDict):
    """A snapshot of the design on view. `askInMs` is None once there is no more to measure."""

    levels: list[str]
    rows: list[DesignRow]
    verdict: str
    note: str
    measuredOn: str
    askInMs: int | None


class DesignComparison(TypedDict):
    """A snapshot too. Each of `rows` starts with the name of a figure."""

    title: str
    heading: list[str]
    rows: list[list[str]]
    notes: list[str]


class EditorScene(TypedDict):
    """`problem` says why the design cannot be played, if it cannot. Rules that are refused have no `code`."""

    size: int
    tabletop: Node
    spaces: list[DesignSpace]
    tools: list[DesignTool]
    hint: str
    menus: list[DesignMenu]
    tiles: list[DesignMenu]
    canAddTile: bool
    canRemoveTile: bool
    canUndo: bool
    canRedo: bool
    canReset: bool
    problem: str
    figures: DesignFigures
    comparison: DesignComparison | None
    code: str


class DesignScene(TypedDict):
    """It has either the `editor` or the `board` on which the design is being played."""

    editor: EditorScene | None
    board: BoardScene | None
    words: DesignWords


class DesignToolMessage(TypedDict):
    type: Literal["tool"]
    key: str


class DesignSpaceMessage(TypedDict):
    type: Literal["space"]
    space: int


class DesignMenuMessage(TypedDict):
    """`choice` is a place among the menu's choices."""

    type: Literal["menu"]
    name: str
    choice: int


class DesignButtonMessage(TypedDict):
    type: Literal[
        "add_tile", "remove_tile", "undo", "redo", "reset", "again", "compare", "solve", "play", "back"
    ]


class MeasureMessage(TypedDict):
    """The view has painted the design, and has time for more games."""

    type: Literal["measure"]


class ForTheBoard(TypedDict):
    """What the view adds to a message of the board's."""

    forBoard: bool


DesignMessage = (
    DesignToolMessage | DesignSpaceMessage | DesignMenuMessage | DesignButtonMessage | MeasureMessage
)
