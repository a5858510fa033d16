"""The responses to a form: a row for each student, with a code or a plain answer in it."""

import re
from collections.abc import Iterator, Sequence

from tiles_widget.support.errors import BadFile
from tiles_widget.support.names import tidy
from tiles_widget.text import Phrase

from .chats import codes_in
from .found import Allowance, Found, Work, plain_answer
from .headings import Headings, Row
from .naming import name_in

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{1,2}[-/][^\W\d]{3}\.?")


class ResultsTable(BadFile):
    """A table that this package exported. Its rows are nobody's hand-in."""


def read_form(rows: Sequence[Row], headings: Headings | None, allowance: Allowance) -> Iterator[Found]:
    body = rows[headings.index + 1 :] if headings else rows
    body = [row for row in body if not headings or row.cells != headings.texts]
    coded = [_codes_by_column(row, allowance) for row in body]
    code_columns = sorted({column for by_column in coded for column in by_column})
    if headings and not code_columns and headings.columns("result"):
        raise ResultsTable("sources.results_table")
    if not body:
        raise BadFile("sources.no_rows")
    answer_columns = code_columns or _answer_columns(headings)
    for row, by_column in zip(body, coded, strict=True):
        name, is_guessed = _student(row, headings, [*by_column, *answer_columns])
        works = [work for in_cell in by_column.values() for work in in_cell]
        if not works:
            works = _plain_answers(row, headings, answer_columns or [len(row.cells) - 1])
            allowance.spend_found(len(works))
        for work in works:
            yield Found(name, is_guessed, Phrase("sources.row", row=row.number), work)


def _codes_by_column(row: Row, allowance: Allowance) -> dict[int, list[Work]]:
    in_cells = {column: codes_in(cell, allowance) for column, cell in enumerate(row.cells) if len(cell) > 4}
    return {column: [code.work for code in found] for column, found in in_cells.items() if found}


def _answer_columns(headings: Headings | None) -> list[int]:
    if not headings:
        return []
    unnamed = [column for column in headings.columns("") if not headings.texts[column]]
    others = [column for column in headings.columns("") if column not in unnamed]
    return headings.columns("answer") or others or unnamed or [len(headings.texts)]


def _student(row: Row, headings: Headings | None, taken: list[int]) -> tuple[str, bool]:
    if headings and (name := headings.name_in(row)):
        return name, False
    guess = ""
    if not headings or not headings.has_names:
        taken = taken or [len(row.cells) - 1]
        spare = headings.columns("") if headings else range(len(row.cells))
        guess = next(filter(None, (name_in(row.cell(at)) for at in spare if at not in taken)), "")
    guess = guess or (headings.email_in(row) if headings else "")
    return guess, bool(guess)


def _plain_answers(row: Row, headings: Headings | None, columns: list[int]) -> list[Work]:
    works: list[Work] = []
    for column in columns:
        text = row.cell(column)
        heading = tidy(headings.texts[column][:300]) if headings and column < len(headings.texts) else ""
        if headings and column == len(headings.texts) - 1 and any(row.cells[column + 1 :]):
            works.append(Phrase("sources.extra_cells"))  # such as 0,5 with no quotes, between commas
        elif _DATE.fullmatch(text):
            works.append(Phrase("sources.became_a_date", value=text))
        elif text:
            works.append(plain_answer(text, heading))
    return works or [Phrase("sources.blank")]
