"""A class list, from wherever a teacher keeps it."""

import io
import os
import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from tiles_widget.support.checks import is_list, plain
from tiles_widget.support.errors import BadArgument, BadFile, TilesError, WrongType, shown
from tiles_widget.support.files import checked_path, decoded
from tiles_widget.support.names import MAX_STUDENT_NAME, first_name_first, tidy

from . import containers
from .found import MAX_FILE_BYTES, MAX_LINES, checked_text
from .headings import role_of
from .naming import is_wordy
from .source_files import check_is_text
from .sources import has_file_ending, is_path, names_a_file
from .spreadsheets import frame_rows, is_blank, is_frame, numbered, text_rows, text_table, workbook_sheets
from .tables import Table, guess_table

MAX_STUDENTS = 1000


def read_roster(source: object) -> list[str]:
    """The names in a list, a column, a table, a file or pasted lines, in order. Namesakes both stay."""
    names = [name for name in map(_checked, _in_source(source)) if name]
    if not names:
        raise BadArgument("sources.roster_empty")
    if len(names) > MAX_STUDENTS:
        raise BadArgument("sources.roster_too_long", most=MAX_STUDENTS)
    return names


def list_table(content: str | bytes) -> Table:
    """A class list that was pasted, or a file's content, with a first guess at its layout."""
    if isinstance(content, bytes) and content.startswith(containers.ZIP_START + b"\3\4"):
        if not containers.is_workbook(containers.opened_zip(io.BytesIO(content))):
            raise BadFile("sources.other_office")
        return guess_table(workbook_sheets(content), is_form=False)
    if isinstance(content, bytes):
        check_is_text(content[:1000])
    text = checked_text(content if isinstance(content, str) else decoded(content))
    # Between words, a comma and a space are those of "Lima, Ana".
    is_split_at_commas = re.search(r",\S", text) or not all(map(is_wordy, re.findall(r".*, .*", text)))
    separator = next((mark for mark in "\t;" if mark in text), "," if is_split_at_commas else "\t")
    return guess_table({"": text_table(text) or text_rows(text, separator)}, is_form=False)


def listed_names(table: Table) -> list[str]:
    return [first_name_first(name) for row in table.counted for name in table.names_in(row)]


def _in_source(source: Any) -> list[str]:
    """One line is a file's name, unless it is several names such as "Ana, Bia"."""
    is_one_name = isinstance(source, str) and not re.search(r"[,;\t]", source)
    if is_path(source) or (is_one_name and names_a_file(source)):
        return _in_file(checked_path(source))
    if isinstance(source, str) and "\n" not in (text := checked_text(source)).strip():
        return re.split(r"[;\t]" if re.search(r"[;\t]", text) else ",", text)
    if isinstance(source, str | io.IOBase):
        table = list_table(source if isinstance(source, str) else cast(IO[Any], source).read(MAX_FILE_BYTES))
    elif is_frame(source):
        table = guess_table({"": frame_rows(source)}, is_form=False, usual_heading=1)
    elif is_list(source):
        return _in_list([plain(item) for item in islice(source, MAX_LINES)])
    else:
        raise WrongType("sources.roster_what", value=shown(source))
    return listed_names(table.without_asking())


def _is_a_list_itself(item: Any) -> bool:
    """Whether an item of a list is a file, a table or pasted lines, and so no student's name."""
    if isinstance(item, str):
        return has_file_ending(item) or "\n" in item.strip() or (is_path(item) and os.path.isfile(item))
    is_nested = isinstance(item, list | tuple) and bool(item) and all(map(is_path, item))
    return isinstance(item, os.PathLike | io.IOBase) or is_frame(item) or is_nested


def _checked(name: str) -> str:
    if len(name.strip()) > MAX_STUDENT_NAME:
        raise BadArgument("sources.roster_long_name", value=shown(name), most=MAX_STUDENT_NAME)
    return first_name_first(tidy(name))


def _in_file(path: Path) -> list[str]:
    if not os.path.isfile(path):
        raise BadArgument("sources.roster_no_file", value=shown(str(path)))
    try:
        with path.open("rb") as stream:
            return listed_names(list_table(containers.content_of(stream)).without_asking())
    except OSError as error:
        raise BadFile("files.cannot_open", name=path.name, cause=error.strerror) from None
    except TilesError as cause:
        raise BadFile("files.cannot_open", name=path.name, cause=cause) from None


def _in_list(items: list[Any]) -> list[str]:
    if any(map(_is_a_list_itself, items)):
        parts = (_in_source(item) if _is_a_list_itself(item) else _in_list([item]) for item in items)
        return [name for part in parts for name in part]
    if items and all(isinstance(item, Mapping) for item in items):
        items = [list(items[0]), *([item.get(key) for key in items[0]] for item in items)]
    if items and all(is_list(item) for item in items):
        return listed_names(guess_table({"": numbered(items)}, is_form=False).without_asking())
    for item in items:
        if not isinstance(item, str) and not is_blank(item):
            raise WrongType("print.name", value=shown(item))
    names = [item for item in items if not is_blank(item) and item.strip()]
    return names[1:] if names and role_of(names[0]) == "name" else names
