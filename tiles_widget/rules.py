"""The options of the game, checked once and then frozen."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from math import gcd
from typing import Any, Self

from .board import BOARDS, Board
from .errors import BadArgument, WrongType, closest, listed, one_of, shown, whole

SLOTS = "ABCDEFGH"
MAX_PLAYERS = 4
LARGEST_TILE = 20
MAX_STREAK = 100
MAX_SWAPS = 10
CHOICES = {
    "collect": ("optional", "forced"),
    "extra_move": ("forced", "optional", "none"),
    "after_reshuffle": ("continue", "end_turn"),
    "unfinished": ("count", "zero"),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of a game. Each option is described in docs/rules.md.

    >>> Rules(tiles=[1, 1, 2, 3, 5, 8]).replace(reshuffle_after=2)
    Rules(tiles=(1, 1, 2, 3, 5, 8), reshuffle_after=2)
    """

    board: str | Board = "home"
    tiles: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    collect: str = "optional"
    extra_move: str = "forced"
    reshuffle_after: int | None = 3
    after_reshuffle: str = "continue"
    finishers: int = 1
    unfinished: str = "count"
    secret_swaps: int = 0
    house_rule: Callable[..., object] | None = None

    def __new__(cls, *unnamed: Any, **options: Any) -> Self:
        known = [option.name for option in fields(cls)]
        if unnamed:
            raise WrongType("errors.unnamed_option", value=shown(unnamed[0]))
        for name in options:
            if name not in known:
                key = "errors.option_guess" if (guess := closest(name, known)) else "errors.option"
                raise WrongType(key, name=shown(name), guess=guess, choices=", ".join(known))
        return super().__new__(cls)

    def __post_init__(self) -> None:
        tiles = [
            whole("tiles", n, -LARGEST_TILE, LARGEST_TILE) for n in listed("tiles", self.tiles, 2, len(SLOTS))
        ]
        checked: dict[str, Any] = {name: one_of(name, getattr(self, name), CHOICES[name]) for name in CHOICES}
        checked["tiles"] = tuple(tiles)
        checked["finishers"] = whole("finishers", self.finishers, 1, MAX_PLAYERS)
        checked["secret_swaps"] = whole("secret_swaps", self.secret_swaps, 0, MAX_SWAPS)
        if self.reshuffle_after is not None:
            checked["reshuffle_after"] = whole("reshuffle_after", self.reshuffle_after, 1, MAX_STREAK)
        if isinstance(self.board, str):
            one_of("board", self.board, list(BOARDS))
        elif not isinstance(self.board, Board):
            raise WrongType("errors.board_kind", value=shown(self.board))
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if 0 in tiles:
            raise BadArgument("errors.zero_tile")
        if self.secret_swaps and len(tiles) < 3:
            raise BadArgument("errors.swaps_need_tiles")
        if self.house_rule is not None and not callable(self.house_rule):
            raise WrongType("errors.function", name="house_rule", value=shown(self.house_rule))
        self.check_playable_from(0)

    @property
    def ring(self) -> Board:
        """The board as a `Board`, even where it was chosen by name."""
        return self.board if isinstance(self.board, Board) else BOARDS[self.board]

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(SLOTS[: len(self.tiles)])

    @property
    def changes(self) -> dict[str, Any]:
        """The options that differ from the default."""
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}

    def replace(self, **options: Any) -> "Rules":
        """These rules with some options changed."""
        return replace(self, **options)

    def slot_index(self, slot: Any) -> int:
        """Where a slot's letter, in either case, comes in slot order."""
        if isinstance(slot, str) and slot.strip().upper() in self.slots:
            return SLOTS.index(slot.strip().upper())
        raise BadArgument("errors.slot", value=shown(slot), slots=", ".join(self.slots))

    def check_playable_from(self, start: int) -> None:
        """Refuse a chip that no move reaches and a turn that never ends, for a pawn from `start`."""
        if self.house_rule:  # it may move pawns anywhere, and end any turn
            return
        stride = gcd(self.ring.length, *self.tiles)
        for digit, distance in self.ring.chips.items():
            if distance % stride:
                raise BadArgument("errors.unreachable", digit=digit, distance=distance, stride=stride)
        if trapped := [space for space in self._endless_spaces() if (space - start) % stride == 0]:
            raise BadArgument("errors.endless", space=min(trapped))

    def _endless_spaces(self) -> set[int]:
        """The yellow spaces from which every run of moves stays on yellow for ever."""
        shuffles = self.reshuffle_after is not None
        if self.extra_move != "forced" or (shuffles and self.after_reshuffle == "end_turn"):
            return set()
        tiles, length = list(enumerate(self.tiles)), self.ring.length
        trap = {(space, last) for space in self.ring.yellow for last, _ in tiles}
        while ways_out := {
            (space, last)
            for space, last in trap
            # Only a shuffle lets the same tile be used twice running.
            if any(((space + n) % length, tile) not in trap for tile, n in tiles if shuffles or tile != last)
        }:
            trap -= ways_out
        return {space for space, _ in trap}

    def __repr__(self) -> str:
        written = {name: code_name(v) if callable(v) else repr(v) for name, v in self.changes.items()}
        return f"Rules({', '.join(f'{name}={value}' for name, value in written.items())})"

    def _repr_html_(self) -> str:
        from .drawing.stills import rules_image

        return rules_image(self)


def code_name(code: object) -> str:
    """What a bot or a house rule is called in messages and in saved games."""
    return str(getattr(code, "__name__", type(code).__name__))
