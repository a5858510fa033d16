"""The responses to a form: a row for each student, with a code or a plain answer in it."""

import re
from collections.abc import Iterator

from tiles_widget.support.names import tidy
from tiles_widget.text import Phrase

from .chats import codes_in
from .found import Allowance, Found, Work, plain_answer
from .headings import Row
from .naming import given_name
from .tables import Table

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{1,2}[-/][^\W\d]{3}\.?")


def read_form(table: Table, allowance: Allowance) -> Iterator[Found]:
    """A name is a guess if it is an address, or if neither a heading nor the teacher says that it is one."""
    for row in table.counted:
        name = given_name(next(iter(table.names_in(row)), ""))
        is_guessed = bool(name) and ("@" in name or not (table.is_confirmed or table.layout.heading))
        works = [code.work for at in table.layout.answers for code in codes_in(row.cell(at), allowance)]
        if not works:
            works = list(_plain_answers(table, row)) or [Phrase("sources.blank")]
            allowance.spend_found(len(works))
        for work in works:
            yield Found(name, is_guessed, Phrase("sources.row", row=row.number), work)


def _plain_answers(table: Table, row: Row) -> Iterator[Work]:
    for column in table.layout.answers:
        text = row.cell(column)
        if column == len(table.headings.cells) - 1 and any(row.cells[column + 1 :]):
            yield Phrase("sources.extra_cells")  # such as 0,5 with no quotes, between commas
        elif _DATE.fullmatch(text):
            yield Phrase("sources.became_a_date", value=text)
        elif text:
            yield plain_answer(text, tidy(table.headings.cell(column)[:300]))
