"""Which row of a table holds its headings, and what each heading says of its column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tiles_widget.classroom.codes import START

from .naming import TIME, folded, known_words

ROWS_SEARCHED = 30
NAME_ROLES = {"name", "first", "last"}
_LONGEST_HEADING = 300
_REMARKS = re.compile(r"\([^()]*\)|/[ao]s?\b")  # as in "Name (in full)" and "Aluno/a"


class Row(NamedTuple):
    """`number` is the row's place in its sheet, or its first line in a text, from 1."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def role_of(heading: str) -> str:
    """What a column holds, going by its heading, or "" if that does not tell.

    >>> [role_of(each) for each in ("Nome do(a) aluno(a)", "Your last name", "Name of school", "Student 1")]
    ['name', 'last', 'question', '']
    """
    heading = _REMARKS.sub("", heading[:_LONGEST_HEADING]).strip()
    if TIME.search(heading) or "@" in heading or not (words := folded(heading).split()):
        return ""
    own = set(words) - known_words("filler")
    first, last = own & known_words("first"), own & known_words("last")
    if own and own - first - last <= known_words("person") and not re.search(r"\s(\d+|\w)$", heading):
        is_whole = bool(first) == bool(last) or re.search(r"[,&]|\s(and|e)\s", heading)
        return "name" if is_whole else "first" if first else "last"
    for role in ("email", "id", "aside", "result", "answer", "question"):
        if " ".join(words) in known_words(role):
            return role
    if words[0] in known_words("aside_first"):
        return "aside"
    return "question" if "?" in heading or len(heading.split()) > 2 else ""


def heading_row(rows: Sequence[Row]) -> Row | None:
    """The row that looks most like headings, whatever titles stand above it."""
    candidates = []
    for row in rows[:ROWS_SEARCHED]:
        if any(map(START.search, row.cells)):
            break
        roles = [role for role in map(role_of, row.cells) if role not in ("", "question")]
        has_names = not NAME_ROLES.isdisjoint(roles)
        starts_a_form = row is rows[0] and not {"aside", "email", "answer"}.isdisjoint(roles)
        if has_names or len(roles) > 1 or starts_a_form:
            candidates.append(((has_names, len(roles), sum(bool(folded(cell)) for cell in row.cells)), row))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None
