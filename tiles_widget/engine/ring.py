"""The ring of spaces, where the chips lie on it, and its jumps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tiles_widget.support.checks import listed, whole
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.text import say

DIGITS = (1, 2, 3, 4)
MIN_LENGTH, MAX_LENGTH = 8, 120
_CORNERS_IN_USE = {1: (0,), 2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}
_YELLOW_IN_A_SIDE_OF_SEVEN = (2, 5)


@dataclass(frozen=True, init=False, repr=False)
class Board(Drawn):
    """A ring of spaces, numbered clockwise from 0. Play on it with `tw.Rules(board=...)`.

    Args:
        length: How many spaces: a multiple of 4, from 8 to 120.
        yellow: The numbers of the yellow spaces. Left out, every seven spaces repeat the usual pattern.
        chips: For each chip from 1 to 4, how far it lies from its owner's start. Negative is behind.
        jumps: As in snakes and ladders: `{4: 11}` sends a pawn that stops on 4 straight to 11. Only the
            end counts for yellow and chips. No jump may end where another starts.

    Example:
        >>> tw.Board(length=12, yellow=[2, 5], chips={1: 1, 2: 2, 3: -2, 4: -1}).corners
        (0, 3, 6, 9)
        >>> tw.Board(jumps={20: 8, 4: 11}).jumps
        {4: 11, 20: 8}
    """

    length: int
    yellow: tuple[int, ...]
    _distances: tuple[int, ...]
    _jumps: tuple[tuple[int, int], ...]

    def __init__(
        self,
        length: int = 28,
        yellow: Iterable[int] | None = None,
        chips: Mapping[int, int] | None = None,
        jumps: Mapping[int, int] | None = None,
    ) -> None:
        length = whole("length", length, MIN_LENGTH, MAX_LENGTH)
        if length % 4:
            raise BadArgument(
                "errors.corners", length=length, below=length // 4 * 4, above=length // 4 * 4 + 4
            )
        if yellow is None:
            yellow = [space for space in range(length) if space % 7 in _YELLOW_IN_A_SIDE_OF_SEVEN]
        spaces = {whole("yellow", space, 0, length - 1) for space in listed("yellow", yellow, 0, length)}
        chips = {1: 1, 2: 3, 3: -3, 4: -1} if chips is None else chips
        if not isinstance(chips, Mapping) or set(chips) != set(DIGITS):
            raise BadArgument("errors.chips", value=shown(chips))
        distances = tuple(whole(f"chips[{digit}]", chips[digit], -length, length) for digit in DIGITS)
        if len({distance % length for distance in distances}) < len(DIGITS):
            raise BadArgument("errors.chips_share", value=shown(chips))
        object.__setattr__(self, "length", length)
        object.__setattr__(self, "yellow", tuple(sorted(spaces)))
        object.__setattr__(self, "_distances", distances)
        object.__setattr__(self, "_jumps", () if jumps is None else _checked_jumps(jumps, length))

    @property
    def chips(self) -> dict[int, int]:
        """For each chip, how far it lies from its owner's start."""
        return dict(zip(DIGITS, self._distances, strict=True))

    @property
    def jumps(self) -> dict[int, int]:
        """For each space that a jump starts on, the space that it ends on."""
        return dict(self._jumps)

    @property
    def corners(self) -> tuple[int, ...]:
        """The four spaces that pawns may start on."""
        return tuple(range(0, self.length, self.length // 4))

    def starts(self, players: int) -> tuple[int, ...]:
        """Where the pawns start.

        Args:
            players: How many play.

        Returns:
            A space for each seat.

        Example:
            >>> tw.Board().starts(2)
            (0, 14)
        """
        players = whole("players", players, 1, len(_CORNERS_IN_USE))
        return tuple(self.corners[corner] for corner in _CORNERS_IN_USE[players])

    def chip_spaces(self, start: int) -> dict[int, int]:
        """Where one player's chips lie.

        Args:
            start: The space that the player starts on.

        Returns:
            For each chip, its space.

        Example:
            >>> tw.Board().chip_spaces(14)
            {1: 15, 2: 17, 3: 11, 4: 13}
        """
        return {digit: (start + distance) % self.length for digit, distance in self.chips.items()}

    def __repr__(self) -> str:
        jumps = f", jumps={self.jumps}" if self._jumps else ""
        return f"Board(length={self.length}, yellow={list(self.yellow)}, chips={self.chips}{jumps})"


def _checked_jumps(jumps: object, length: int) -> tuple[tuple[int, int], ...]:
    if not isinstance(jumps, Mapping):
        raise WrongType("errors.jumps", value=shown(jumps))
    ends = {}
    for key, value in jumps.items():
        start = whole("jumps", key, 0, length - 1)
        ends[start] = whole(f"jumps[{start}]", value, 0, length - 1)
        if ends[start] == start:
            raise BadArgument("errors.jump_to_itself", space=start)
    for start, end in ends.items():
        if end in ends:
            raise BadArgument("errors.jump_chain", start=start, end=end, further=ends[end])
    return tuple(sorted(ends.items()))


def board_parts(board: Board) -> dict[str, Any]:
    """The arguments that make this board again. Sweeps keep them, and labels tell boards apart by them."""
    return {
        "length": board.length,
        "yellow": list(board.yellow),
        "chips": board.chips,
        "jumps": board.jumps,
    }


def arrivals(board: Board) -> list[int]:
    """For each space, where a pawn that stops on it ends up."""
    jumps = board.jumps
    return [jumps.get(space, space) for space in range(board.length)]


class Jump(NamedTuple):
    start: int
    end: int


def jump_taken(board: Board, space: int, number: int) -> Jump | None:
    """The jump that a pawn on `space` takes with this number, if it takes one."""
    stop = (space + number) % board.length
    end = board.jumps.get(stop)
    return None if end is None else Jump(stop, end)


def jumps_in_words(board: Board, lang: str | None) -> str:
    """
    >>> jumps_in_words(Board(jumps={4: 11, 20: 8}), "en")
    'jumps from 4 to 11, from 20 to 8'
    """
    each = [say("rules.jump", lang, start=start, end=end) for start, end in board.jumps.items()]
    return say("rules.jumps", lang, count=len(each), jumps=", ".join(each))


BOARDS = {"home": Board(), "corners": Board(chips={1: 7, 2: 14, 3: 21, 4: 0})}
