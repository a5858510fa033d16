"""A CSV that Excel opens safely, and that replaces only its own earlier form."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path

from tiles_widget.support.checks import is_number, plain
from tiles_widget.support.files import write_editable
from tiles_widget.support.languages import checked_language
from tiles_widget.text import LANGUAGES
from tiles_widget.text.numbers import separators, spreadsheet_number

from .reading.spreadsheets import is_blank

# Where a cell could start if the file is split at the other language's separator.
_FORMULA_INSIDE = re.compile(r"""([,;\t\r\n])(?=[\s"]*[=+\-@])""")


def csv_bytes(rows: Iterable[Iterable[object]], lang: str | None) -> bytes:
    """As Excel expects it in that language. Numbers stay numbers, and no text becomes a formula or a date."""
    lang = checked_language(lang)
    lines = (separators(lang).cell.join(_written(cell, lang) for cell in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig", errors="replace")  # without the mark, Excel garbles accents


def write_csv(path: Path, table: Callable[[str], bytes], lang: str, subject: int) -> None:
    """Write `table(lang)`. The only file that gives way is an unedited, earlier form of that table.

    The first column has the students, and the column `subject` tells one lesson or question from another.
    """

    def is_earlier(old: bytes) -> bool:
        return any(
            _is_earlier(_own_rows(old, each), _own_rows(table(each), each), subject) for each in LANGUAGES
        )

    write_editable(path, table(lang), is_earlier)


def _own_rows(content: bytes, lang: str) -> list[list[str]]:
    """The rows of a file that is written as `csv_bytes` writes, or else none."""
    if not content.startswith(codecs.BOM_UTF8):
        return []
    try:
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separators(lang).cell))
    except (UnicodeDecodeError, csv.Error):
        return []


def _is_earlier(old: list[list[str]], new: list[list[str]], subject: int) -> bool:
    if not old or old[:1] != new[:1] or any(len(row) != len(old[0]) for row in old):
        return False
    names, new_names = ({row[0] for row in rows[1:]} for rows in (old, new))
    is_same_class = 2 * len(names & new_names) >= len(names)  # a few may have been matched to other names
    return is_same_class and {row[subject] for row in old} <= {row[subject] for row in new}


def _written(cell: object, lang: str) -> str:
    cell = plain(cell)
    if is_blank(cell):
        return ""
    if isinstance(cell, bool) or is_number(cell):
        return spreadsheet_number(Fraction(cell), lang)
    text = _FORMULA_INSIDE.sub(r"\1'", str(cell).replace("\0", ""))
    # The apostrophe keeps "=1+1" from becoming a formula, and "007" or "1/2" from being converted.
    if text and not text[0].isalpha():
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text
