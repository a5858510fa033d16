"""How a house rule is run: what it is given, and what it may change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from types import MappingProxyType

from tiles_widget.support.checks import is_list, listed, one_of, whole
from tiles_widget.support.errors import BadArgument, CodeError, WrongType, cause_of, closest, code_name, shown
from tiles_widget.text import Phrase

from . import flat, pending
from .chips import chip_finder
from .ring import Board
from .rules import SLOTS, Rules

_READ_ONLY = ("player", "slot", "number", "streak", "numbers", "starts", "board", "chips")
_read_only = attrgetter(*_READ_ONLY)
FURTHEST = 10**6
Chips = tuple[Mapping[int, int], ...]


@dataclass(slots=True)
class Move:
    """What a house rule is given, just after the pawn has walked.

    It may change `positions`, `again`, `skips` and `shuffle`. The same move must always be changed in the
    same way, because the odds try the rule on every number.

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
        chips: Each player's chips that are still on the board, from digit to space.
        skips: For each seat, whether it will miss its next turn. Set one to True to make it so.
        shuffle: Set it to True to have the tiles shuffled, once any chip has been taken or left.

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
    chips: Chips = ()
    skips: list[bool] = field(default_factory=list)
    shuffle: bool = False


def apply(rules: Rules, players: int, flat_state: list[int], where: Phrase) -> None:
    """Run the house rule on a pawn that has just walked. If it fails, the error says `where` that was."""
    try:
        referee_of(rules, players).run(flat_state)
    except Exception as error:
        raise failure(rules, flat_state, where, error) from error


def failure(rules: Rules, flat_state: list[int], where: Phrase, error: Exception) -> CodeError:
    return CodeError(
        "errors.house_rule",
        name=code_name(rules.house_rule),
        slot=SLOTS[flat_state[flat.FREE]],
        number=flat_state[flat.SHOWN],
        where=where,
        cause=_missing_field(error) or cause_of(error),
    )


def _missing_field(error: Exception) -> Phrase | None:
    """Word the error for a field that a move lacks. Python gives its name only in the message."""
    if not (found := re.match(r"'Move' object has no attribute '(\w+)'", str(error))):
        return None
    if guess := closest(found[1], Move.__slots__):
        return Phrase("errors.move_guess", name=found[1], guess=guess)
    return Phrase("errors.move_field", name=found[1], fields=", ".join(Move.__slots__))


class Referee:
    """Hands each move to a house rule, and checks what it did. It keeps what is the same for every move."""

    def __init__(self, rules: Rules, players: int) -> None:
        assert rules.house_rule
        self._house_rule = rules.house_rule
        self._players = players
        self._ring = rules.ring
        self._starts = rules.ring.starts(players)
        self._flat_rules = flat.flatten(rules, players)
        self._pawns = slice(flat.POSITION, flat.POSITION + players)
        self._numbers = slice(flat.NUMBER, flat.NUMBER + players)
        self._skips = [
            [pending.skips(effects, seat) for seat in range(players)]
            for effects in range(2 * pending.SHUFFLE)
        ]
        self._chips = lru_cache(maxsize=4096)(self._chips_left)

    def run(self, flat_state: list[int]) -> None:
        """`flat_state` must have its place for what is pending."""
        seat, numbers = flat_state[flat.PLAYER], tuple(flat_state[self._numbers])
        slot, number, streak = SLOTS[flat_state[flat.FREE]], flat_state[flat.SHOWN], flat_state[flat.STREAK]
        positions, skips = flat_state[self._pawns], self._skips[flat_state[pending.EFFECTS]]
        starts, ring, chips = self._starts, self._ring, self._chips(numbers)
        move = Move(seat, slot, number, streak, numbers, starts, ring, positions[:], None, chips, skips[:])

        if (returned := self._house_rule(move)) is not None and returned is not move:
            raise BadArgument("errors.move_returned", value=shown(returned))
        if _read_only(move) != (before := (seat, slot, number, streak, numbers, starts, ring, chips)):
            changed = zip(_READ_ONLY, _read_only(move), before, strict=True)
            name = next(name for name, now, was in changed if now is not was)
            raise BadArgument("errors.move_read_only", field=name)
        # Most moves are left alone, and checking is slower than the rest of a move.
        if type(move.positions) is not list or move.positions != positions:
            flat_state[self._pawns] = self._checked_spaces(move.positions)
            flat_state[flat.AGAIN] = self._flat_rules[flat.GOES_AGAIN + flat_state[flat.POSITION + seat]]
        if move.again is not None:
            flat_state[flat.AGAIN] = int(_checked_truth("move.again", move.again, (None, True, False)))
        if move.shuffle is not False or type(move.skips) is not list or move.skips != skips:
            flat_state[pending.EFFECTS] = self._checked_effects(move)

    def _chips_left(self, numbers: tuple[int, ...]) -> Chips:
        return tuple(map(MappingProxyType, chip_finder(self._ring, self._players)(numbers)))

    def _checked_spaces(self, positions: object) -> list[int]:
        spaces = self._by_seat("positions", positions)
        return [whole("move.positions", space, -FURTHEST, FURTHEST) % self._ring.length for space in spaces]

    def _checked_effects(self, move: Move) -> int:
        effects = pending.SHUFFLE if _checked_truth("move.shuffle", move.shuffle) else 0
        for seat, skips in enumerate(self._by_seat("skips", move.skips)):
            if _checked_truth("move.skips", skips):
                effects |= 1 << seat
        return effects

    def _by_seat(self, name: str, items: object) -> list[object]:
        if type(items) is list and len(items) == self._players:  # the usual case, kept quick
            return items
        if not is_list(items):
            raise WrongType("errors.move_by_seat", field=name, value=shown(items))
        return listed(f"move.{name}", items, self._players, self._players)


def referee_of(rules: Rules, players: int) -> Referee:
    return _referee(rules, players, id(rules.house_rule))


@lru_cache(maxsize=64)
def _referee(rules: Rules, players: int, _identity: int) -> Referee:
    """Two house rules may be equal as objects and yet be different ones, so its identity counts too."""
    return Referee(rules, players)


def _checked_truth(name: str, value: object, choices: tuple[bool | None, ...] = (True, False)) -> bool:
    return value if type(value) is bool else bool(one_of(name, value, choices))
