"""The text in a paste box, which may be several pastes."""

import re

from tiles_widget.classroom.markbook.reading.found import Found, checked_text
from tiles_widget.classroom.markbook.reading.source_files import FileReader
from tiles_widget.classroom.markbook.reading.spreadsheets import text_table
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import number

MAX_PASTED = 5_000_000  # a journal has to hold it
_RULE = "-----"
_MOST_PASTES = 100


def joined(text: str, more: str) -> str:
    """A table or a whole file is read by itself, so a rule keeps it apart from its neighbours."""
    if not text.strip():
        return more
    last = text.rpartition(f"\n{_RULE}\n")[2]
    stands_alone = any(
        each.lstrip().startswith("{") or text_table(checked_text(each)) for each in (last, more)
    )
    return f"{text}\n{_RULE}\n{more}" if stands_alone else f"{text}\n{more}"


def read_pasted(text: str, reader: FileReader) -> list[Found]:
    """Lines are numbered as in the box."""
    if len(text) > MAX_PASTED:
        raise BadArgument("pool.too_much_text", most=number(MAX_PASTED))
    found, lines_above = [], 0
    for paste in re.split(rf"(?m)^{_RULE}$", checked_text(text), maxsplit=_MOST_PASTES):
        found += reader.text("\n" * lines_above + paste)
        lines_above += paste.count("\n")
    return found
