"""Rows of text from a CSV, an .xlsx or a DataFrame."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from tiles_widget.support.checks import is_number, plain
from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.notebook import installed
from tiles_widget.text import number

from .found import MAX_CHARACTERS, MAX_LINES
from .headings import ROWS_SEARCHED, Row, heading_row, role_of

MAX_CELLS = 500_000
SEPARATORS = "\t;,|"


def is_blank(value: object) -> bool:
    """Whether it is None, or one of the ways in which pandas says so."""
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def cell_text(value: object) -> str:
    value = plain(value)
    if is_blank(value):
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value).strip()


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "itertuples")


def is_series(value: object) -> bool:
    return hasattr(value, "to_frame") and hasattr(value, "items") and not is_frame(value)


def frame_rows(frame: Any) -> list[Row]:
    """Its headings are row 1, as in the spreadsheet that it came from. An index of texts is a column."""
    _check_size(len(frame), frame.size)
    headings = [cell_text(heading) for heading in frame.columns]
    rows = [[cell_text(value) for value in values] for values in frame.itertuples(index=False, name=None)]
    if len(frame) and all(isinstance(label, str) for label in frame.index):
        headings.insert(0, cell_text(frame.index.name))
        rows = [[label, *cells] for label, cells in zip(frame.index, rows, strict=True)]
    return [Row(place, cells) for place, cells in enumerate([headings, *rows], 1) if any(cells)]


def text_rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """The rows that are not blank. A stray quote must not swallow those after it."""
    limit_before = csv.field_size_limit(MAX_CHARACTERS)
    try:
        return _split(text, separator, most, strict=True)
    except csv.Error:
        return _split(text, separator, most, quoting=csv.QUOTE_NONE)
    finally:
        csv.field_size_limit(limit_before)


def _split(text: str, separator: str, most: int | None, **dialect: Any) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, **dialect)
    rows: list[Row] = []
    line, count = 1, 0
    for cells in reader:
        if len(rows) == most:
            break
        count += len(cells)
        _check_size(len(rows), count)
        cells = [cell.strip().strip('"') if "quoting" in dialect else cell.strip() for cell in cells]
        if any(cells):
            rows.append(Row(line, cells))
        line = reader.line_num + 1
    return rows


def text_table(text: str) -> list[Row]:
    """The rows of a text that is a table and no chat: it has headings with rows that fit, or is a grid."""
    fits = {separator: _fit(text, separator) for separator in SEPARATORS if separator in text}
    best = max(fits, key=fits.__getitem__, default="")
    return text_rows(text, best) if best and any(fits[best]) else []


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many headings a separator gives, and how many rows under them."""
    rows = text_rows(text, separator, 2 * ROWS_SEARCHED)
    if (headings := heading_row(rows)) and len(headings.cells) > 1:
        below = [len(row.cells) for row in rows if row.number > headings.number]
        known = sum(role_of(cell) not in ("", "question") for cell in headings.cells)
        fitting = sum(width > 1 if known > 1 else width == len(headings.cells) for width in below)
        return (known, fitting) if 2 * fitting >= len(below) else (0, 0)
    widths = {len(row.cells) for row in rows}
    is_a_grid = len(rows) > 1 and len(widths) == 1 and min(widths) > (2 if separator == "," else 1)
    is_a_chat = any(re.search(r"\D:( |$)", cell) for row in rows for cell in row.cells)
    return 0, len(rows) if is_a_grid and not is_a_chat else 0


def workbook_sheets(content: bytes) -> dict[str, list[Row]]:
    """The sheets that hold anything, by title. Check what the file unpacks to first."""
    if not installed("openpyxl"):
        raise BadFile("sources.needs_openpyxl")
    import openpyxl

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return _sheets(book)
    except TilesError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise BadFile("sources.bad_workbook") from None


def _sheets(book: Any) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    lines = count = characters = 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        for place, cells in enumerate(sheet.iter_rows(), 1):
            texts = [_workbook_cell(cell) for cell in cells]
            # Cells can share one long text, so the file's size does not bound theirs.
            lines, count, characters = lines + 1, count + len(texts), characters + sum(map(len, texts))
            _check_size(lines, count, characters)
            if any(texts):
                sheets.setdefault(sheet.title, []).append(Row(place, texts))
    return sheets


def _workbook_cell(cell: Any) -> str:
    if is_number(cell.value) and "%" in cell.number_format:
        return f"{cell_text(cell.value * 100)}%"
    return cell_text(cell.value).replace("_x000D_", "")


def _check_size(rows: int, cells: int, characters: int = 0) -> None:
    if rows > MAX_LINES or cells > MAX_CELLS or characters > MAX_CHARACTERS:
        most = {"rows": MAX_LINES, "cells": MAX_CELLS, "characters": MAX_CHARACTERS}
        raise BadFile("sources.table_too_large", **{name: number(size) for name, size in most.items()})


def numbered(rows: Iterable[Sequence[object]]) -> list[Row]:
    """A list of lists as the rows of a table."""
    texts = ([cell_text(value) for value in row] for row in rows)
    return [Row(place, cells) for place, cells in enumerate(texts, 1) if any(cells)]
