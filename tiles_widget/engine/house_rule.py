"""How a house rule is run: what it is given, and what it may change."""

from dataclasses import dataclass
from operator import attrgetter

from tiles_widget.support.checks import listed, one_of, whole
from tiles_widget.support.errors import BadArgument, CodeError, cause_of, code_name, shown
from tiles_widget.text import Phrase

from . import flat
from .ring import Board
from .rules import SLOTS, Rules

_READ_ONLY = ("player", "slot", "number", "streak", "numbers", "starts", "board")
_read_only = attrgetter(*_READ_ONLY)
_FURTHEST = 10**6


@dataclass(slots=True)
class Move:
    """What a house rule is given, just after the pawn has walked. It may change `positions` and `again`.

    The same move must always be changed in the same way, because the odds try the rule on every number.

    Args:
        player: The seat that moved, counted from 0.
        slot: The letter of the slot that was uncovered.
        number: The number that its tile showed.
        streak: How many yellows in a row came before this move.
        numbers: Each player's number so far.
        starts: Each player's start space.
        board: The `Board` that is played on.
        positions: The space of each pawn. Change these to move pawns.
        again: None lets the space decide. Set it to True to play it as yellow, or to False to end the turn.

    Example:
        >>> def six_goes_again(move):
        ...     if move.number == 6:
        ...         move.again = True
        >>> tw.Rules(house_rule=six_goes_again)
        Rules(house_rule=six_goes_again)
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


def apply(rules: Rules, players: int, flat_state: list[int], where: Phrase) -> None:
    """Run the house rule on a pawn that has just walked. If it fails, the error says `where` that was."""
    try:
        _apply(rules, players, flat_state)
    except Exception as error:
        raise CodeError(
            "errors.house_rule",
            name=code_name(rules.house_rule),
            slot=SLOTS[flat_state[flat.FREE]],
            number=flat_state[flat.SHOWN],
            where=where,
            cause=cause_of(error),
        ) from error


def _apply(rules: Rules, players: int, flat_state: list[int]) -> None:
    assert rules.house_rule
    seat, pawns = flat_state[flat.PLAYER], slice(flat.POSITION, flat.POSITION + players)
    move = Move(
        player=seat,
        slot=SLOTS[flat_state[flat.FREE]],
        number=flat_state[flat.SHOWN],
        streak=flat_state[flat.STREAK],
        numbers=tuple(flat_state[flat.NUMBER : flat.NUMBER + players]),
        starts=rules.ring.starts(players),
        board=rules.ring,
        positions=flat_state[pawns],
    )
    readings = _read_only(move)
    if (returned := rules.house_rule(move)) is not None and returned is not move:
        raise BadArgument("errors.move_returned", value=shown(returned))
    for name, before, after in zip(_READ_ONLY, readings, _read_only(move), strict=True):
        if after is not before:
            raise BadArgument("errors.move_read_only", field=name)
    again = one_of("move.again", move.again, (None, True, False))
    spaces = listed("move.positions", move.positions, players, players)
    flat_state[pawns] = [
        whole("move.positions", space, -_FURTHEST, _FURTHEST) % rules.ring.length for space in spaces
    ]
    by_the_space = flat.flatten(rules, players)[flat.GOES_AGAIN + flat_state[flat.POSITION + seat]]
    flat_state[flat.AGAIN] = by_the_space if again is None else int(again)
