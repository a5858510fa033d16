"""A whole journal as text for a chat or a form: class code format 2. See docs/internals/formats.md."""

import base64
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tiles_widget.support.errors import BadFile, TilesError

from . import journal_file
from .journal_file import HandIn

PREFIX = "MOX2"
_ALPHABET, _STANDARD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_TO_STANDARD = str.maketrans(_ALPHABET + "OIL", _STANDARD + "ABB")
_FILLER = r"[\s>=\-\u00ad\u200b-\u200f\u2010-\u2015]"
_START = re.compile(rf"M[O0]X2{_FILLER}", re.IGNORECASE)
_GROUP = re.compile(rf"{_FILLER}*([0-9A-Za-z]+)")
_LENGTH_DIGITS, _GROUP_LENGTH = 6, 25


class FoundJournal(NamedTuple):
    """Something in a text that was meant as a journal's code: the work, or why there is none."""

    start: int
    end: int
    work: HandIn | TilesError


def encode(work: HandIn) -> str:
    packed = zlib.compress(journal_file.to_bytes(replace(work, earlier=())), 9)
    letters = base64.b32encode(packed).decode().rstrip("=").translate(str.maketrans(_STANDARD, _ALPHABET))
    groups = [letters[at : at + _GROUP_LENGTH] for at in range(0, len(letters), _GROUP_LENGTH)]
    return "-".join([PREFIX, f"{len(letters):0{_LENGTH_DIGITS}}", *groups])


def find_journals(text: str) -> Iterator[FoundJournal]:
    """Every journal's code in a text, however its lines were wrapped or quoted."""
    starts = list(_START.finditer(text))
    limits = [start.start() for start in starts[1:]] + [len(text)]
    for start, limit in zip(starts, limits, strict=False):
        letters, end = _letters(text, start.end(), limit)
        try:
            yield FoundJournal(start.start(), end, _unpacked(letters))
        except TilesError as fault:
            # Its stated length cannot be trusted, so it is taken to end with its line.
            line_end = text.find("\n", start.end(), limit)
            yield FoundJournal(start.start(), limit if line_end < 0 else line_end, fault)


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


def _unpacked(letters: str) -> HandIn:
    """zlib's own checksum catches a wrong letter."""
    unpacker = zlib.decompressobj()
    try:
        packed = base64.b32decode(letters.translate(_TO_STANDARD) + "=" * (-len(letters) % 8))
        content = unpacker.decompress(packed, journal_file.MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise BadFile("pool.damaged") from None
    if "U" in letters or (not unpacker.eof and len(content) <= journal_file.MAX_BYTES):
        raise BadFile("pool.damaged")
    return journal_file.from_bytes(content)
