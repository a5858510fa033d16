"""A class list, from wherever a teacher keeps it."""

import io
import os
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from tiles_widget.support.checks import is_list, plain
from tiles_widget.support.errors import BadArgument, BadFile, TilesError, WrongType, shown
from tiles_widget.support.files import checked_path, decoded
from tiles_widget.support.names import MAX_STUDENT_NAME, tidy

from . import containers
from .found import MAX_FILE_BYTES, MAX_LINES, checked_text
from .headings import Headings, Row, find_headings, role_of
from .naming import folded, known_words, without_numbering
from .source_files import check_is_text
from .sources import has_file_ending, is_path
from .spreadsheets import frame_rows, is_blank, is_frame, numbered, text_rows, text_table, workbook_sheets

MAX_STUDENTS = 1000
_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|\.\w{3,4}$")


def read_roster(source: object) -> list[str]:
    """The names in a list, a column, a table, a file or pasted lines, in order. Namesakes both stay."""
    names = [name for name in map(_checked, _in_source(source)) if name]
    if not names:
        raise BadArgument("sources.roster_empty")
    if len(names) > MAX_STUDENTS:
        raise BadArgument("sources.roster_too_long", most=MAX_STUDENTS)
    return names


def _in_source(source: Any) -> list[str]:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        return _in_file(checked_path(source))
    if isinstance(source, str):
        return _in_text(source, is_pasted=True)
    if isinstance(source, io.IOBase):
        content = cast(IO[Any], source).read(MAX_FILE_BYTES)
        return _in_text(content, is_pasted=False) if isinstance(content, str) else _in_bytes(content)
    if is_frame(source):
        return _in_frame(source)
    if is_list(source):
        return _in_list([plain(item) for item in islice(source, MAX_LINES)])
    raise WrongType("sources.roster_what", value=shown(source))


def _is_a_list_itself(item: Any) -> bool:
    """Whether an item of a list is a file, a table or pasted lines, and so no student's name."""
    if isinstance(item, str):
        return has_file_ending(item) or "\n" in item.strip() or (is_path(item) and os.path.isfile(item))
    is_nested = isinstance(item, list | tuple) and bool(item) and all(map(is_path, item))
    return isinstance(item, os.PathLike | io.IOBase) or is_frame(item) or is_nested


def _checked(name: str) -> str:
    if len(name.strip()) > MAX_STUDENT_NAME:
        raise BadArgument("sources.roster_long_name", value=shown(name), most=MAX_STUDENT_NAME)
    return tidy(name)


def _names_a_file(text: str) -> bool:
    """One line is a file's name, unless it is several names such as "Ana, Bia"."""
    if not text.strip() or re.search(r"[\r\n\0]", text):
        return False
    is_several = re.search(r"[,;\t]", text) and not _LOOKS_LIKE_A_PATH.search(text)
    return not is_several or os.path.exists(text)


def _in_file(path: Path) -> list[str]:
    if not os.path.isfile(path):
        raise BadArgument("sources.roster_no_file", value=shown(str(path)))
    try:
        with path.open("rb") as stream:
            return _in_bytes(containers.content_of(stream))
    except OSError as error:
        raise BadFile("files.cannot_open", name=path.name, cause=error.strerror) from None
    except TilesError as cause:
        raise BadFile("files.cannot_open", name=path.name, cause=cause) from None


def _in_bytes(content: bytes) -> list[str]:
    if not content.startswith(containers.ZIP_START + b"\3\4"):
        check_is_text(content[:1000])
        return _in_text(decoded(content), is_pasted=False)
    if not containers.is_workbook(containers.opened_zip(io.BytesIO(content))):
        raise BadFile("sources.other_office")
    sheets = workbook_sheets(content)
    headed = {title: rows for title, rows in sheets.items() if _name_headings(rows)}
    sheets = headed or sheets
    if len(sheets) > 1:
        raise BadFile("sources.roster_sheets", titles=", ".join(map(shown, sheets)))
    return [name for rows in sheets.values() for name in _in_rows(rows)]


def _in_list(items: list[Any]) -> list[str]:
    if any(map(_is_a_list_itself, items)):
        parts = (_in_source(item) if _is_a_list_itself(item) else _in_list([item]) for item in items)
        return [name for part in parts for name in part]
    if items and all(isinstance(item, Mapping) for item in items):
        return _in_rows(numbered([list(items[0]), *([item.get(key) for key in items[0]] for item in items)]))
    if items and all(is_list(item) for item in items):
        return _in_rows(numbered(list(item) for item in items))
    for item in items:
        if not isinstance(item, str) and not is_blank(item):
            raise WrongType("print.name", value=shown(item))
    names = [item for item in items if not is_blank(item) and item.strip()]
    return names[1:] if names and role_of(names[0]) == "name" else names


def _in_frame(frame: Any) -> list[str]:
    rows = frame_rows(frame)
    if _name_headings(rows) or not rows or rows[0].number != 1:
        return _in_rows(rows)
    return _in_rows(rows[1:])


def _in_text(text: str, is_pasted: bool) -> list[str]:
    text = checked_text(text)
    if is_pasted and "\n" not in text.strip():
        return re.split(r"[;\t]" if re.search(r"[;\t]", text) else ",", text)
    if (table := text_table(text)) and table[1].has_names:
        return _under_headings(*table)
    text = re.sub(r"\Asep=.\n", "", text)
    separator = next((mark for mark in "\t;" if mark in text), ",")
    rows = text_rows(text, separator)
    # With no headings to say otherwise, a comma between words is that of "Lima, Ana".
    if separator == "," and all(_is_wordy(cell) for row in rows for cell in row.cells if cell):
        rows = [Row(row.number, [", ".join(filter(None, row.cells))]) for row in rows]
    return [without_numbering(name) for name in _in_rows(rows)]


def _name_headings(rows: Sequence[Row]) -> Headings | None:
    headings = find_headings(rows)
    return headings if headings and headings.has_names else None


def _in_rows(rows: Sequence[Row]) -> list[str]:
    if headings := _name_headings(rows):
        return _under_headings(rows, headings)
    if headings := find_headings(rows):
        rows = rows[headings.index + 1 :]
    width = max((len(row.cells) for row in rows), default=0)
    columns = [column for column in range(width) if width == 1 or _holds_names(rows, column)]
    if rows and not 0 < len(columns) <= 2:
        raise BadArgument("sources.roster_column")
    return [" ".join(row.cell(column) for column in columns) for row in rows]


def _holds_names(rows: Sequence[Row], column: int) -> bool:
    """Most of its cells are words, and differ: "7B" and "present" are no names."""
    return 2 * len({row.cell(column) for row in rows if _is_wordy(row.cell(column))}) > len(rows)


def _is_wordy(cell: str) -> bool:
    return len(folded(cell)) > 1 and not re.search(r"[\d@]", without_numbering(cell))


def _under_headings(rows: Sequence[Row], headings: Headings) -> list[str]:
    names = []
    for row in rows[headings.index + 1 :]:
        if row.cells == headings.texts or folded(next(filter(None, row.cells))) in known_words("total"):
            continue
        for column in headings.columns("name", "first_name", "about_a_name", "surname"):
            _checked(row.cell(column))
        if any(row.cells[len(headings.texts) :]):
            raise BadArgument("sources.roster_extra_cells", row=row.number)
        name = headings.name_in(row) or headings.email_in(row)
        if not name and any(map(_is_wordy, row.cells)):
            raise BadArgument("sources.roster_no_name", row=row.number)
        names.append(name)
    return names
