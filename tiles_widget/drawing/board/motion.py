"""How the pieces got to where they are, for the view to animate."""

from tiles_widget.engine.ring import jump_taken
from tiles_widget.engine.state import PublicState
from tiles_widget.game.game import Game

from . import jumps, layout
from .scene_types import Motion, Offset


def motion(game: Game) -> Motion:
    """How the pieces moved from the step before to the current one."""
    record = game.at(game.step)
    before = game.at(game.step - 1).state
    slots = game.rules.slots
    centres = dict(zip(slots, layout.slots(len(slots)), strict=True))
    moved: Motion = {}
    if record.dealt:
        middle = centres["A"]
        moved["shuffle"] = {slot: _offset(middle, centre) for slot, centre in centres.items()}
    if record.action and record.number:
        moved["cap"] = {"slot": before.free, "offset": _offset(centres[record.action], centres[before.free])}
        moved["tile"] = record.action
        moved |= _walk(before, record.state, record.player, record.number)
    return moved


def _walk(before: PublicState, after: PublicState, seat: int, number: int) -> Motion:
    boxes = layout.spaces(before.rules.ring.length)
    pawn = layout.Piece(seat, digit=None)
    start = layout.piece_spots(before)[pawn]
    end = layout.piece_spots(after)[pawn]
    way = 1 if number > 0 else -1
    passed = [boxes[(before.positions[seat] + gone) % len(boxes)] for gone in range(way, number, way)]
    jump = jump_taken(before.rules.ring, before.positions[seat], number)
    stop = boxes[jump.start] if jump else end
    moved: Motion = {
        "pawn": {"seat": seat, "path": [_offset(point, end) for point in (start, *passed, stop)]}
    }
    if jump:
        moved["jump"] = [_offset(point, end) for point in (*jumps.points_along(len(boxes), jump), end)]
    return moved


def _offset(point: tuple[float, ...], origin: tuple[float, ...]) -> Offset:
    return round(point[0] - origin[0]), round(point[1] - origin[1])
