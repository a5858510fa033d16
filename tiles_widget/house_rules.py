"""House rules: plain functions that change a move just after the pawn has walked."""

from dataclasses import dataclass
from operator import attrgetter

from . import transitions as t
from .board import Board
from .errors import BadArgument, listed, one_of, shown, whole
from .rules import SLOTS, Rules

__all__ = ["Move", "send_home"]
_READ_ONLY = ("player", "slot", "number", "streak", "numbers", "starts", "board")
_read_only = attrgetter(*_READ_ONLY)


@dataclass(slots=True)
class Move:
    """What a house rule is given. It may change `positions` and `again`; the rest is there to read.

    `again` is None to let the space decide, True to play it as yellow, or False to end the turn.
    The same move must always be changed in the same way, because the odds try the rule on every number.
    """

    player: int
    slot: str
    number: int
    streak: int
    numbers: tuple[int, ...]
    starts: tuple[int, ...]
    board: Board
    positions: list[int]
    again: bool | None = None


def send_home(move: Move) -> None:
    """Landing on another pawn sends it back to its start."""
    for other, space in enumerate(move.positions):
        if other != move.player and space == move.positions[move.player]:
            move.positions[other] = move.starts[other]


def apply(rules: Rules, players: int, table: list[int]) -> None:
    """Run the house rule on a table whose pawn has just walked."""
    assert rules.house_rule
    seat, pawns = table[t.PLAYER], slice(t.POSITION, t.POSITION + players)
    move = Move(
        player=seat,
        slot=SLOTS[table[t.FREE]],
        number=table[t.SHOWN],
        streak=table[t.STREAK],
        numbers=tuple(table[t.NUMBER : t.NUMBER + players]),
        starts=rules.ring.starts(players),
        board=rules.ring,
        positions=table[pawns],
    )
    readings = _read_only(move)
    if (returned := rules.house_rule(move)) is not None and returned is not move:
        raise BadArgument("errors.move_returned", value=shown(returned))
    for name, before, after in zip(_READ_ONLY, readings, _read_only(move), strict=True):
        if after is not before:
            raise BadArgument("errors.move_read_only", field=name)
    one_of("move.again", repr(move.again), ("None", "True", "False"))
    spaces = listed("move.positions", move.positions, players, players)
    table[pawns] = [whole("move.positions", space, -(10**6), 10**6) % rules.ring.length for space in spaces]
    yellow = t.encode(rules, players)[t.YELLOW + table[t.POSITION + seat]]
    table[t.AGAIN] = yellow if move.again is None else int(move.again)
