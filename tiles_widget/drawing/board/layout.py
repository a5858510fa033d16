"""Where things lie on the table, which is a square of `SIZE` units."""

from collections import defaultdict
from functools import lru_cache
from math import ceil, cos, sin, tau
from typing import NamedTuple

from tiles_widget.engine.state import PublicState

SIZE = 880
RIM = 42
DEPTH = (SIZE - 2 * RIM) / 8  # of the track, so that the spaces of the standard ring are square
MIDDLE = SIZE / 2
SLOT_RADIUS = 74
_SMALLEST_PIECE = 38  # on a long ring, a piece overhangs its space sooner than become unreadable

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle by its centre."""

    x: float
    y: float
    width: float
    height: float


class Spot(NamedTuple):
    x: float
    y: float
    size: float


@lru_cache(maxsize=32)
def spaces(length: int) -> tuple[Box, ...]:
    """Clockwise from the top left. The corners keep their size; the spaces between them share the rest."""
    side = length // 4
    reach = MIDDLE - RIM - DEPTH / 2
    width = (2 * reach - DEPTH) / (side - 1)
    top = [Box(-reach, -reach, DEPTH, DEPTH)]
    top += [
        Box(-reach + DEPTH / 2 + width * (index + 0.5), -reach, width, DEPTH) for index in range(side - 1)
    ]
    boxes = []
    for _ in range(4):
        boxes += [box._replace(x=box.x + MIDDLE, y=box.y + MIDDLE) for box in top]
        top = [Box(-box.y, box.x, box.height, box.width) for box in top]
    return tuple(boxes)


def on_rim(length: int, space: int) -> Point:
    """Just outside a space, where its number goes."""
    box, side = spaces(length)[space], space * 4 // length
    return [(box.x, RIM / 2), (SIZE - RIM / 2, box.y), (box.x, SIZE - RIM / 2), (RIM / 2, box.y)][side]


def slots(count: int) -> list[Point]:
    """A in the middle, and the others clockwise round it from the top."""
    y, radius = MIDDLE - (8 if count % 2 == 0 else 22), 186
    angles = (tau * index / (count - 1) for index in range(count - 1))
    return [(MIDDLE, y), *((MIDDLE + radius * sin(angle), y - radius * cos(angle)) for angle in angles)]


def packed(box: Box, count: int) -> list[Spot]:
    """Room for `count` pieces in a space, each as large as it can be."""

    def size(columns: int) -> float:
        return min(box.width / columns, box.height / ceil(count / columns))

    columns = max(range(count, 0, -1), key=size)
    rows, step = ceil(count / columns), size(columns) * 0.94
    spots = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        x, y = box.x + (column - (in_row - 1) / 2) * step, box.y + (row - (rows - 1) / 2) * step
        spots.append(Spot(x, y, max(step * (0.9 if count == 1 else 1.1), _SMALLEST_PIECE)))
    return spots


def piece_spots(state: PublicState) -> dict[tuple[int, int], Spot]:
    """Where each piece stands, by seat and digit. A pawn has the digit 0."""
    sharing: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for seat, chips in enumerate(state.chips):
        for digit, space in chips.items():
            sharing[space].append((seat, digit))
    for seat, space in enumerate(state.positions):
        sharing[space].append((seat, 0))
    boxes = spaces(state.rules.ring.length)
    return {
        piece: spot
        for space, pieces in sharing.items()
        for piece, spot in zip(pieces, packed(boxes[space], len(pieces)), strict=True)
    }
