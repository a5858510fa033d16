"""A student's result as a short code that survives a chat. See docs/internals/formats.md."""

import base64
import re
import zlib
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument

KINDS = ("trials", "prediction", "game")
PREFIX = "MOX1"
# Crockford's alphabet leaves out the letters that are misread. With no O, the prefix is never inside a code.
_ALPHABET, _STANDARD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_TO_STANDARD = str.maketrans(_ALPHABET + "OIL", _STANDARD + "ABB")
_FINEST = 10**9
_CHECK_BYTES = 3
_LONGEST = 1000  # characters
_KIND, _IS_CHANCE, _CORRECT = 3, 4, 8  # bits of the first byte
FILLER = r"[\s>=\-\u00ad\u200b-\u200f\u2010-\u2015]"  # what chats and mail put between a code's letters
# M, 0 and X are in the alphabet, so with a zero it is a prefix only where a code's first group follows.
_WITH_A_ZERO = r"(?<![0-9A-Z-])M0X(?=[1IL]\W[0-9A-Z]{5}\W|2\W[0-9]{6}\W)"
START = re.compile(rf"(?:MOX|{_WITH_A_ZERO})([0-9]|[IL](?=[-\u2010-\u2015])){FILLER}", re.IGNORECASE)
_CHARACTER = re.compile(rf"{FILLER}*+([0-9A-Za-z])")
_GROUPS = re.compile(rf"(?:[^\s-]{{1,12}}-{FILLER}*+)*+[^\s-]{{0,12}}")
_LOOKS_LIKE_A_CODE = re.compile(r"[0-9A-Z]{5}(?:-[0-9A-Z]{5}){2,}+|(?:-[0-9A-Z]{25}){2,}+")


class ClassCode(NamedTuple):
    """One student's result. `total` is the hits, the sum of the values, or the guess; `trials` divides it.

    `question` tells what was asked, and `run` tells this piece of work from another with the same figures.
    """

    kind: str
    question: str
    run: str
    trials: int
    total: Fraction
    exact: Fraction
    is_chance: bool = True
    correct: bool = False
    name: str = ""

    @property
    def frequency(self) -> Fraction:
        return self.total / self.trials


class Found(NamedTuple):
    """Something in a text that was meant as a code. Without a `code`, `fault` says what is wrong."""

    start: int
    end: int
    code: ClassCode | None
    fault: str = "damaged"


def encode(code: ClassCode) -> str:
    flags = KINDS.index(code.kind) | (_IS_CHANCE if code.is_chance else 0) | (_CORRECT if code.correct else 0)
    ratios = (value.limit_denominator(_FINEST).as_integer_ratio() for value in (code.total, code.exact))
    numbers = b"".join(map(_varint, [code.trials, *(part for ratio in ratios for part in ratio)]))
    body = bytes([flags]) + bytes.fromhex(code.question + code.run) + numbers + code.name.encode()
    if len(body) > 250:
        raise BadArgument("pool.too_large_for_a_code")
    packet = bytes([len(body)]) + body
    return "-".join([PREFIX, *re.findall(".{1,5}", to_letters(packet + _check(packet)))])


def to_letters(content: bytes) -> str:
    return base64.b32encode(content).decode().rstrip("=").translate(str.maketrans(_STANDARD, _ALPHABET))


def from_letters(letters: str) -> bytes:
    """Capital letters as bytes. A `ValueError` says that they are no code."""
    if "U" in letters:
        raise ValueError("U is not in the alphabet")
    return base64.b32decode(letters.translate(_TO_STANDARD) + "=" * (-len(letters) % 8))


def code_starts(text: str) -> list[tuple[re.Match[str], int]]:
    """Where each code of any version starts, and where it must have ended: at the start of the next."""
    starts = list(START.finditer(text))
    limits = [start.start() for start in starts[1:]] + [len(text)]
    return list(zip(starts, limits, strict=False))


def find_codes(text: str) -> list[Found]:
    """Every code in a text, however its lines were wrapped or quoted."""
    found = [_read(text, start, limit) for start, limit in code_starts(text)]
    # What is left over and looks like a code has lost its beginning.
    edges = [0, *(edge for each in found for edge in (each.start, each.end)), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        found += [Found(*match.span(), None) for match in _LOOKS_LIKE_A_CODE.finditer(text, start, end)]
    return sorted(found, key=lambda each: each.start)


def code_in(letters: str) -> ClassCode | None:
    """The code that a piece of a journal carries, if it has one and that is sound."""
    return next((found.code for found in find_codes(letters[:_LONGEST])), None)


def _read(text: str, start: re.Match[str], limit: int) -> Found:
    version = int(start[1]) if start[1].isdigit() else 1  # I and L are misread 1s
    letters, end, wanted = "", start.end(), 2
    while len(letters) < wanted and (character := _CHARACTER.match(text, end, limit)):
        letters, end = letters + character[1].upper(), character.end()
        if len(letters) == 2 and "U" not in letters:
            wanted = ceil((from_letters(letters)[0] + 1 + _CHECK_BYTES) * 8 / 5)
    try:
        packet = from_letters(letters)
        if (
            version == 1
            and len(letters) == wanted
            and _check(packet[:-_CHECK_BYTES]) == packet[-_CHECK_BYTES:]
        ):
            return Found(start.start(), end, _unpacked(packet[1:-_CHECK_BYTES]))
    except (ValueError, ZeroDivisionError, LookupError):
        pass
    # Its stated length cannot be trusted, so it ends where it stops looking like a code.
    groups = _GROUPS.match(text, start.end(), limit)
    return Found(start.start(), groups.end() if groups else end, None, "newer" if version > 1 else "damaged")


def _unpacked(body: bytes) -> ClassCode:
    flags, rest = body[0], iter(body[8:])
    count, total, of, exact, out_of = (_next_varint(rest) for _ in range(5))
    name = "".join(c for c in bytes(rest).decode() if c.isprintable() or c == "\u200d")
    if count < 1:
        raise ValueError(count)
    figures = count, Fraction(total, of), Fraction(exact, out_of)
    return ClassCode(
        KINDS[flags & _KIND],
        body[1:4].hex(),
        body[4:8].hex(),
        *figures,
        bool(flags & _IS_CHANCE),
        bool(flags & _CORRECT),
        name,
    )


def _check(packet: bytes) -> bytes:
    return zlib.crc32(packet).to_bytes(4)[:_CHECK_BYTES]


def _varint(number: int) -> bytes:
    """Seven bits to a byte, lowest first, with the sign in the lowest bit."""
    left, written = abs(number) << 1 | (number < 0), bytearray()
    while left > 127:
        written.append(left & 127 | 128)
        left >>= 7
    return bytes([*written, left])


def _next_varint(stream: Iterator[int]) -> int:
    number = shift = 0
    for byte in stream:
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            return -(number >> 1) if number & 1 else number >> 1
    raise ValueError("the code ends inside a number")
