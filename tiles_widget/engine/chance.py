"""Seeded chance that is the same on every Python version, interpreted or compiled.

A draw is a pure function of a key and a counter (SplitMix, cut to 62 bits so that no sum overflows under
numba). So the third deal of a game is the same whatever was played, or undone, before it.
"""

import hashlib
import re
import secrets
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from tiles_widget.support.checks import as_whole
from tiles_widget.support.compiler import jitable
from tiles_widget.support.errors import BadArgument, WrongType, shown

from .flat import SLOT_COUNT, Ints

MAX_SEED_LENGTH = 200
DRAW_RANGE = 2**62  # every draw is below this
_MASK = DRAW_RANGE - 1


@jitable
def draw(key: int, counter: int) -> int:
    """62 random bits."""
    bits = (key + ((counter + 1) * 0x1E3779B97F4A7C15 & _MASK)) & _MASK
    bits = (bits ^ bits >> 30) * 0x3F58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x14D049BB133111EB & _MASK
    return bits ^ bits >> 31


@jitable
def below(bits: int, count: int) -> int:
    """A draw as a whole number from 0 up to `count`, which must be under 2**31."""
    return (bits >> 30) * count >> 32


def cuts_for(weights: Sequence[Any]) -> list[int]:
    """Where to cut the range of a draw, so that `bisect_right` picks indices in proportion to weight."""
    total = sum(weights)
    return [running * DRAW_RANGE // total for running in accumulate(weights)]


@jitable
def skipping(left_out: int, index: int) -> int:
    """The whole number with this index, where counting passes over `left_out`.

    >>> [skipping(2, index) for index in range(4)]
    [0, 1, 3, 4]
    """
    return index + int(index >= left_out)


@jitable
def shuffle(tiles: Ints, count: int, key: int, deal: int) -> None:
    """Put the first `count` of `tiles` in the order of the deal with this index."""
    for last in range(count - 1, 0, -1):
        other = below(draw(key, deal * SLOT_COUNT + last), last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]


@jitable
def swapped_pair(count: int, free: int, key: int, swap: int) -> tuple[int, int]:
    """The two capped slots that change places in the secret swap with this index."""
    first, second = divmod(below(draw(key, swap), (count - 1) * (count - 2)), count - 2)
    return skipping(free, first), skipping(free, skipping(first, second))


class Keys(NamedTuple):
    """A key for each stream. Hashing keeps them apart: a bot's luck says nothing about a deal."""

    deals: int
    swaps: int
    bots: int


def checked_seed(seed: Any) -> int | str:
    """The seed as given, or a fresh one for None."""
    if seed is None:
        return secrets.token_hex(8)
    if isinstance(seed, str):
        if len(seed) <= MAX_SEED_LENGTH:
            return str(seed)
    elif (number := as_whole(seed)) is None:
        raise WrongType("errors.seed", value=shown(seed), most=MAX_SEED_LENGTH)
    elif abs(number) < 10**MAX_SEED_LENGTH:
        return number
    raise BadArgument("errors.seed", value=shown(seed), most=MAX_SEED_LENGTH)


def key_of(seed: int | str, stream: str) -> int:
    digest = hashlib.sha256(f"{stream}:{seed}".encode(errors="surrogatepass")).digest()
    return int.from_bytes(digest[:8]) & _MASK


def series_keys(seed: int | str) -> Keys:
    """The keys of a series of games. Game i of it has `draw(key, i)` for each key."""
    return Keys(*(key_of(seed, stream) for stream in Keys._fields))


def game_keys(seed: int | str) -> Keys:
    """The keys of one game. The seed "7B#12" is game 12 of the series "7B", and "7B" alone is game 0."""
    numbered = re.fullmatch(r"(.*)#([0-9]{1,15})", str(seed), re.DOTALL)
    series, index = (numbered[1], int(numbered[2])) if numbered else (seed, 0)
    return Keys(*(draw(key, index) for key in series_keys(series)))
