"""A whole journal as text for a chat or a form: class code format 2. See docs/internals/formats.md."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tiles_widget.classroom.codes import FILLER, code_starts, from_letters, to_letters
from tiles_widget.support.errors import BadFile, TilesError

from . import journal_file
from .journal_file import HandIn

PREFIX = "MOX2"
_GROUP = re.compile(rf"{FILLER}*+([0-9A-Za-z]+)")
_GROUPS = re.compile(rf"[^\s]*+(?:{FILLER}++(?=[0-9A-Z-]{{20}})[0-9A-Z-]++)*+")
_LENGTH_DIGITS, _GROUP_LENGTH = 6, 25


class FoundJournal(NamedTuple):
    """Something in a text that was meant as a journal's code: the work, or why there is none."""

    start: int
    end: int
    work: HandIn | TilesError


def encode(work: HandIn) -> str:
    packed = zlib.compress(journal_file.in_full(replace(work, earlier=())), 9)
    letters = to_letters(packed)
    groups = [letters[at : at + _GROUP_LENGTH] for at in range(0, len(letters), _GROUP_LENGTH)]
    return "-".join([PREFIX, f"{len(letters):0{_LENGTH_DIGITS}}", *groups])


def find_journals(text: str, on_unpack: Callable[[int], None] | None = None) -> Iterator[FoundJournal]:
    """Every journal's code in a text, however its lines were wrapped or quoted.

    `on_unpack` is told how many bytes each gave, and may raise to stop the search.
    """
    for start, limit in code_starts(text):
        if start[1] != PREFIX[-1]:
            continue
        letters, end = _letters(text, start.end(), limit)
        content, is_sound = _unpacked(letters)
        if on_unpack:
            on_unpack(len(content))
        work: HandIn | TilesError
        try:
            work = journal_file.from_bytes(content) if is_sound else BadFile("pool.damaged")
        except TilesError as fault:
            work = fault
        if not is_sound:  # its stated length cannot be trusted, so it ends where it stops looking like a code
            groups = _GROUPS.match(text, start.end(), limit)
            end = groups.end() if groups else start.end()
        yield FoundJournal(start.start(), end, work)


def _letters(text: str, at: int, limit: int) -> tuple[str, int]:
    """As many letters as the code says that it has, and where they end."""
    groups: list[str] = []
    count, wanted = 0, None
    while (wanted is None or count < wanted) and (group := _GROUP.match(text, at, limit)):
        groups.append(group[1].upper())
        count, at = count + len(group[1]), group.end()
        if wanted is None and count >= _LENGTH_DIGITS:
            length = "".join(groups)[:_LENGTH_DIGITS].translate(str.maketrans("OIL", "011"))
            wanted = _LENGTH_DIGITS + (int(length) if length.isdigit() else 0)
    return "".join(groups)[_LENGTH_DIGITS:wanted], at


def _unpacked(letters: str) -> tuple[bytes, bool]:
    """What the letters hold, and whether it is whole. zlib's own checksum catches a wrong letter."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(from_letters(letters), journal_file.MAX_BYTES + 1)
    except (ValueError, zlib.error):
        return b"", False
    return content, unpacker.eof or len(content) > journal_file.MAX_BYTES
