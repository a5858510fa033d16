"""The marks as spreadsheets: a term's workbook, with the totals and a sheet for each lesson, or a CSV."""

import io
import re
import secrets
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.markbook.csv_files import csv_bytes
from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import write_editable
from tiles_widget.support.notebook import installed
from tiles_widget.text import say
from tiles_widget.text.numbers import rounded

from .collating import Collated
from .lesson_drawing import MARKS, mark_in_words, reasons_of
from .markbook import Row, guess_cell
from .term import Term, lesson_name

Cell = str | int | float | None
_LONGEST_SHEET_NAME = 31
_NARROWEST, _WIDEST = 12, 45
_NO_CLASS = "marks"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def workbook_bytes(term: Term, lang: str, identifier: str = "") -> bytes:
    if not installed("openpyxl"):
        raise BadFile("marks.needs_openpyxl")
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.identifier = "tiles_widget", identifier
    _fill(book.create_sheet(say("marks.totals", lang)), list(_totals(term, lang)))
    for title, lesson in term.lessons.items():
        name = sheet_name(lesson_name(title, lang), book.sheetnames)
        _fill(book.create_sheet(name), list(_lesson(term, lesson, lang)))
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def write_workbook(path: Path, term: Term, record: Record, lang: str) -> None:
    """The only file that gives way is an unedited, earlier workbook of the same class."""
    record.catch_up()
    if record.path and "workbook" not in record.settings:  # next year's class may have this one's name
        record.put_setting("workbook", secrets.token_hex(8))
    identifier = record.settings.get("workbook", _NO_CLASS)

    def is_earlier(old: bytes) -> bool:
        import openpyxl

        if not old.startswith(b"PK"):
            return False
        book = openpyxl.load_workbook(io.BytesIO(old), read_only=True)
        if book.properties.identifier != identifier or record.path:
            return bool(book.properties.identifier == identifier)
        names = {row[0] for row in book.worksheets[0].iter_rows(min_row=2, values_only=True) if row}
        has_the_students = 2 * len(names.intersection(term.names)) >= len(names - {None}) - 1
        titles = openpyxl.load_workbook(io.BytesIO(content), read_only=True).sheetnames
        return has_the_students and set(book.sheetnames[1:]) <= set(titles)

    content = workbook_bytes(term, lang, identifier)
    write_editable(path, content, is_earlier)


def lesson_csv(term: Term, lesson: Collated, lang: str) -> bytes:
    heads = [say(f"marks.column_{name}", lang) for name in Row._fields]
    in_words = {mark: say(f"marks.is_{mark}", lang) for mark in (*MARKS, "missing")}
    if term.unread:  # one of those may be a missing student's
        in_words["missing"] = say("marks.is_missing_or_unread", lang)
    rows = [
        (row._asdict() | {"guess": guess_cell(row, lang), "mark": in_words[row.mark]}).values()
        for row in lesson.book.rows()
    ]
    return csv_bytes([heads, *map(list, rows)], lang)


def sheet_name(title: str, taken: Sequence[str]) -> str:
    """As much of a title as Excel allows, and unlike the names that are taken.

    >>> sheet_name("Quiz 1/2: why?", ["Totals"]), sheet_name("totals", ["Totals"])
    ('Quiz 1 2 why', 'totals (2)')
    """
    words = " ".join(re.sub(r"[\\/?*:\[\]]", " ", _NOT_IN_XML.sub("", title)).split()).strip("' ") or "-"
    used = {"history", *(name.casefold() for name in taken)}  # Excel keeps that one for itself

    def ending_in(number: int) -> str:
        ending = f" ({number})" if number > 1 else ""
        start = words.encode("utf-16-le")[: 2 * (_LONGEST_SHEET_NAME - len(ending))]
        return start.decode("utf-16-le", "ignore").rstrip("' ") + ending

    return next(name for name in map(ending_in, count(1)) if name.casefold() not in used)


def _totals(term: Term, lang: str) -> Iterator[list[Cell]]:
    ends = ["term_total", "out_of", "per_cent", "forecasts", "comment"]
    titles = [lesson_name(title, lang) for title in term.lessons]
    yield [say("marks.student", lang), *titles, *(say(f"marks.{key}", lang) for key in ends)]
    for name in term.names:
        (right, out_of), forecast = term.total(name), term.forecast(name)
        yield [
            name,
            *(book.scores.get(name) for book in term.books),
            right,
            out_of,
            round(100 * right / out_of, 1) if out_of else None,
            None if forecast is None else float(rounded(forecast, 1)),
            term.comments.get(name),
        ]
    yield []
    yield [say("marks.out_of", lang), *(len(book.counted) for book in term.books)]


def _lesson(term: Term, lesson: Collated, lang: str) -> Iterator[list[Cell]]:
    book = lesson.book
    heads: list[Cell] = [say(f"marks.{key}", lang) for key in ("student", "total", "out_of", "comment")]
    for question, wording in book.questions.items():
        label = book.labels[question][0]
        mark = "marks.head_mark" if question in book.counted else "marks.head_uncounted"
        heads += [wording, say(mark, lang, label=label), say("marks.head_reason", lang, label=label)]
    yield heads
    for name in term.names:
        student = book.by_name.get(name)
        if not student and (name not in book.missing or name in book.excused):
            continue
        row: list[Cell] = [name, book.scores.get(name), len(book.counted), lesson.comments.get(name)]
        for question in book.questions:
            piece = student.answers.get(question) if student else None
            typed = " → ".join(given.typed for given in piece.tries) if piece else ""
            reasons = " / ".join(given.reason for given in reasons_of(piece))
            row += [typed, mark_in_words(student, question, lang), reasons]
        yield row


def _fill(sheet: Any, rows: Sequence[Sequence[Cell]]) -> None:
    from openpyxl.styles import Alignment, Font

    for row_number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str) and value:
                cell = sheet.cell(row_number, column, _NOT_IN_XML.sub("", value))
                # Left alone, "=1+1" would be written as a formula, and "1/4" become a date when edited.
                cell.data_type, cell.number_format = "s", "@"
            elif isinstance(value, int | float):
                sheet.cell(row_number, column, value)
    for head in sheet[1]:
        head.font, head.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        values = [row[head.column - 1] for row in rows[1:] if len(row) >= head.column]
        longest = max(len(head.value or "") // 3, *(len(str(each or "")) + 2 for each in values), _NARROWEST)
        sheet.column_dimensions[head.column_letter].width = min(longest, _WIDEST)
    sheet.freeze_panes = "B2"
