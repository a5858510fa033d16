"""Which row of a table holds its headings, and which of its columns hold names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tiles_widget.classroom.codes import START

from .naming import TIME, folded, given_name, known_words

ROWS_SEARCHED = 30
_NAME_ROLES = ("name", "first_name", "surname")
_LONGEST_HEADING = 300


class Row(NamedTuple):
    """`number` is the row's place in its sheet, or its first line in a text, from 1."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Headings:
    """`index` is their place among the rows. `roles` has a word for each column, as `role_of` gives it."""

    index: int
    texts: list[str]
    roles: list[str]

    def columns(self, *roles: str) -> list[int]:
        return [column for role in roles for column, own in enumerate(self.roles) if own == role]

    @property
    def has_names(self) -> bool:
        return bool(self.columns(*_NAME_ROLES, "about_a_name"))

    def name_in(self, row: Row) -> str:
        """Microsoft Forms has a Name column of its own, which may be blank beside the teacher's."""
        name, surname = self._first(row, "name", "first_name", "about_a_name"), self._first(row, "surname")
        is_whole = f" {name}".casefold().endswith(f" {surname}".casefold())
        return name if is_whole else f"{name} {surname}".strip()

    def email_in(self, row: Row) -> str:
        return self._first(row, "email")

    def _first(self, row: Row, *roles: str) -> str:
        names = (given_name(row.cell(column)) for column in self.columns(*roles))
        return next(filter(None, names), "")


def role_of(heading: str) -> str:
    """What a column holds, going by its heading. "" is for any other, such as a question."""
    heading = heading[:_LONGEST_HEADING]
    if TIME.search(heading) or "@" in heading:
        return ""
    text = folded(heading.split("(")[0]) or folded(heading)
    for role in (*_NAME_ROLES, "email", "aside", "result", "answer"):
        if text in known_words(role):
            return "" if role == "name" and re.search(r"\s\d", heading) else role  # "Student 1" is one
    words = text.split()
    if words and words[0] in known_words("aside_first"):
        return "aside"
    # "What is your name?" asks for one. "Name the likeliest tile" and "Name of school" do not.
    if len(words) <= 10 and known_words("not_the_student").isdisjoint(words):
        if any(f" {phrase} " in f" {text} " for phrase in known_words("your_surname")):
            return "surname"
        if any(f" {phrase} " in f" {text} " for phrase in known_words("your_name")):
            return "about_a_name"
    return ""


def find_headings(rows: Sequence[Row]) -> Headings | None:
    """The row that looks most like headings, whatever titles stand above it."""
    best, best_score = None, 0
    for index, row in enumerate(rows[:ROWS_SEARCHED]):
        if any(START.search(cell) for cell in row.cells):
            break
        headings = Headings(index, row.cells, [role_of(cell) for cell in row.cells])
        known = sum(map(bool, headings.roles))
        score = known + 2 if headings.has_names else known
        could_be_a_title = not headings.has_names and known < 2 and not _starts_a_form(headings)
        if score > best_score and not could_be_a_title:
            best, best_score = headings, score
    return best


def _starts_a_form(headings: Headings) -> bool:
    return headings.index == 0 and bool(headings.columns("aside", "email", "answer"))
