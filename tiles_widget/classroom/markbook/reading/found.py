"""What reading hand-ins gives, and how much may be read at once."""

import re
from dataclasses import dataclass
from pathlib import Path

from tiles_widget.classroom.codes import ClassCode
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.game.game import Game
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import Phrase, number

MEGABYTE = 1_000_000
MAX_FILES = 2000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_TOTAL_BYTES = 200 * MEGABYTE  # unpacked, for one zip and for all that is read together
MAX_CHARACTERS = 10_000_000
MAX_LINES = 100_000
MAX_FOUND = 20_000
MAX_ANSWER_LENGTH = 200
# What copying and exporting leave in a text: byte-order marks, padding, colours, code fences, Excel's hint.
_DEBRIS = re.compile(r"[\ufeff\u200e\0]|\x1b\[[\d;]{0,20}m|^```[a-z]{0,10}$|^\ufeff?sep=.$", re.MULTILINE)


@dataclass(frozen=True)
class Typed:
    """A plain answer, such as "1/2". In a form, `heading` is that of its column."""

    text: str
    heading: str = ""


Work = HandIn | ClassCode | Game | Typed | Phrase


@dataclass(frozen=True)
class Found:
    """One thing that was handed in, or a Phrase that says why it could not be read.

    `name` is what the source says: a form's column, a folder, a chat's sender. A journal or a code may hold
    a name of its own. `path` is the file on disk that it came from, if any.
    """

    name: str
    name_is_guessed: bool
    where: Phrase
    work: Work
    path: Path | None = None


class TooMuch(BadArgument):
    """The source as a whole is past a limit. Unlike one bad file, this stops the reading."""


class Allowance:
    """What is left of the limits, while one source is read."""

    def __init__(self) -> None:
        self._files = self._bytes = self._found = 0

    def spend_files(self, count: int) -> None:
        self._files += count
        if self._files > MAX_FILES:
            raise TooMuch("sources.too_many_files", most=number(MAX_FILES))

    def spend_bytes(self, count: int) -> None:
        self._bytes += count
        if self._bytes > MAX_TOTAL_BYTES:
            raise TooMuch("sources.too_many_bytes", megabytes=MAX_TOTAL_BYTES // MEGABYTE)

    def spend_found(self, count: int) -> None:
        self._found += count
        if self._found > MAX_FOUND:
            raise TooMuch("sources.too_many_answers", most=number(MAX_FOUND))


def checked_text(text: str) -> str:
    """A text within the limits, with one kind of line ending."""
    if len(text) <= MAX_CHARACTERS:
        text = _DEBRIS.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise BadArgument("sources.too_long", characters=number(MAX_CHARACTERS), lines=number(MAX_LINES))
    return text


def plain_answer(text: str, heading: str = "") -> Typed | Phrase:
    """What a text with no code in it is taken for."""
    text = " ".join(text.split())
    if not text:
        return Phrase("sources.blank")
    return Typed(text, heading) if len(text) <= MAX_ANSWER_LENGTH else Phrase("sources.no_code")
