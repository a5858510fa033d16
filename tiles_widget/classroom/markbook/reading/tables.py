"""A class list or a form: its cells, which of them count, and a first guess at that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tiles_widget.classroom.codes import START
from tiles_widget.support.errors import BadFile, shown
from tiles_widget.support.names import tidy
from tiles_widget.text import Phrase

from .headings import NAME_ROLES, Row, heading_row, role_of
from .naming import TIME, folded, given_name, is_wordy, known_words, without_numbering

Sheets = dict[str, list[Row]]
_MOST_CHOICES = 30


class Unclear(BadFile):
    """A table that cannot be read without asking. It is nobody's hand-in."""


class Layout(NamedTuple):
    """What the teacher can put right. Rows go by their numbers, and a `heading` of 0 is none.

    The columns of `names` are "apart", each with whole names, or are joined "forwards" or "backwards".
    """

    sheet: str
    heading: int = 0
    names: tuple[int, ...] = ()
    join: str = "apart"
    answers: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()


@dataclass(frozen=True)
class Table:
    """`doubt` says why the layout is no more than a guess."""

    sheets: Sheets
    is_form: bool
    layout: Layout
    doubt: Phrase | None = None
    is_confirmed: bool = False

    @cached_property
    def headings(self) -> Row:
        rows = self.sheets[self.layout.sheet]
        return next((row for row in rows if row.number == self.layout.heading), Row(0, []))

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sheets[self.layout.sheet] if row.number > self.layout.heading]

    @cached_property
    def columns(self) -> dict[int, list[str]]:
        """The cells of the body that are filled in, by column."""
        filled: dict[int, list[str]] = {}
        for row in self.body:
            for column, cell in enumerate(row.cells):
                if cell:
                    filled.setdefault(column, []).append(cell)
        return dict(sorted(filled.items()))

    @property
    def counted(self) -> list[Row]:
        skipped = set(self.layout.skipped)
        return [row for row in self.body if row.number not in skipped]

    def names_in(self, row: Row) -> list[str]:
        cells = (without_numbering(tidy(row.cell(column))) for column in sorted(self.layout.names))
        parts = [cell for cell in cells if given_name(cell) and not START.search(cell)]
        if self.layout.join == "apart" or not parts:
            return parts
        *first, last = parts[::-1] if self.layout.join == "backwards" else parts
        name = " ".join(first)
        return [name if f" {name}".casefold().endswith(f" {last}".casefold()) else f"{name} {last}".strip()]

    def without_asking(self) -> "Table":
        """The table as a cell reads it, where a doubt is a refusal."""
        if self.doubt:
            raise Unclear(f"sources.unclear_{'form' if self.is_form else 'list'}", cause=self.doubt)
        return self


def guess_table(sheets: Sheets, is_form: bool, usual_heading: int = 0) -> Table:
    """Guess the sheet and its headings, and then the rest. `usual_heading` serves if none are known."""
    if not any(sheets.values()):
        raise BadFile("files.empty")
    headings = {title: heading_row(rows) for title, rows in sheets.items()}

    def promise(title: str) -> tuple[bool, bool]:
        has_codes = is_form and any(START.search(cell) for row in sheets[title] for cell in row.cells)
        return has_codes, headings[title] is not None

    most = max(map(promise, sheets))
    best = [title for title in sheets if promise(title) == most]
    row = headings[best[0]]
    table = guess_columns(Table(sheets, is_form, Layout(best[0], row.number if row else usual_heading)))
    return replace(table, doubt=_which("which_sheet", best)) if len(best) > 1 else table


def guess_columns(table: Table) -> Table:
    """Guess the columns and the rows that count, under the table's headings."""
    roles = {column: _role(table, column) for column in table.columns}
    coded = [column for column, cells in table.columns.items() if any(map(START.search, cells))]
    open_ = [column for column, role in roles.items() if role in ("", "question", "answer")]
    # A form's last column is its answer, however like a name it looks.
    spare = [column for column in open_ if not table.is_form or column not in (coded or open_[-1:])]
    names, join, are_names_sure = _name_columns(table, roles, spare)
    rest = [column for column in open_ if column not in names]
    answers = coded or [column for column in rest if roles[column] == "answer"] or rest
    layout = Layout(*table.layout[:2], tuple(names), join, tuple(answers) if table.is_form else ())
    table = replace(table, layout=layout)
    skipped = tuple(row.number for row in table.body if _is_nobody(table, row))
    table = replace(table, layout=layout._replace(skipped=skipped))

    def which(key: str, columns: list[int]) -> Phrase:
        return _which(key, [table.headings.cell(column) or table.columns[column][0] for column in columns])

    doubt = None
    if not table.body:
        doubt = Phrase("sources.no_rows")
    elif not are_names_sure:
        doubt = which("which_names", list(roles))
    elif not table.is_form:
        doubt = _odd_row(table, [column for column, role in roles.items() if role == "id"])
    elif not coded and "result" in map(role_of, table.headings.cells):
        doubt = Phrase("sources.results_table")
    elif not answers:
        doubt = which("no_answers", list(roles))
    elif not coded and len(rest) > 1 and {roles[column] for column in rest} not in ({"answer"}, {"question"}):
        doubt = which("which_answers", rest)
    return replace(table, doubt=doubt)


def _role(table: Table, column: int) -> str:
    """With no heading, a column is aside if it holds times, or numbers the rows."""
    heading, cells = table.headings.cell(column), table.columns[column]
    is_numbering = column == 0 and all(map(str.isdigit, cells)) and len(table.columns) > 1
    return "aside" if not heading and (is_numbering or all(map(TIME.search, cells))) else role_of(heading)


def _name_columns(table: Table, roles: dict[int, str], spare: list[int]) -> tuple[list[int], str, bool]:
    """The columns, how they are joined, and whether that is sure."""

    def headed(role: str) -> list[int]:
        return [at for at in roles if roles[at] == role and any(map(given_name, table.columns[at]))]

    given, last = headed("name") or headed("first"), headed("last")
    if given and last:
        return [given[0], last[0]], "forwards" if given[0] < last[0] else "backwards", len(last) == 1
    # A student may send several responses, but a list has her once.
    each = set if table.layout.heading or not table.is_form else list
    wordy = {at: each(filter(is_wordy, table.columns[at])) for at in spare}
    like_names = [at for at in spare if 2 * len(wordy[at]) > len(table.columns[at])]
    if given := given or last:
        beside = [] if table.is_form else [at for at in like_names if not table.headings.cell(at)]
        return given + beside, "apart", table.is_form or len(given + beside) == 1
    if table.is_form and not like_names:
        return headed("email")[:1], "apart", True
    if not table.is_form and list(roles) == spare == spare[:1]:  # the only column that there is
        return spare, "apart", True
    return like_names[:1], "apart", len(like_names) == 1 and not table.layout.heading


def _is_nobody(table: Table, row: Row) -> bool:
    """Whether a row is the headings again or, in a list, a title or a total. A form's rows are work."""
    label = folded(" ".join(table.names_in(row))) or folded(next(filter(None, row.cells)))
    words = {word for word in label.split() if len(word) > 1} - known_words("filler") - known_words("person")
    is_a_total = bool(words) and words <= known_words("no_student")
    return row.cells == table.headings.cells or (is_a_total and not table.is_form)


def _odd_row(table: Table, id_columns: list[int]) -> Phrase | None:
    """The first row of a class list that lacks what the others have, or has more cells than headings."""
    has_words = any(is_wordy(name) for row in table.counted for name in table.names_in(row))
    for row in table.counted:
        names = table.names_in(row)
        is_odd = any(role_of(name) in NAME_ROLES or (has_words and len(folded(name)) < 2) for name in names)
        has_no_id = id_columns and not any(map(row.cell, id_columns))
        has_more = table.layout.heading and any(row.cells[len(table.headings.cells) :])
        if has_more or is_odd or (has_no_id if names else any(map(is_wordy, row.cells))):
            return Phrase("sources.odd_row", row=row.number, value=shown(", ".join(filter(None, row.cells))))
    return None


def _which(key: str, choices: list[str]) -> Phrase:
    return Phrase(f"sources.{key}", choices=", ".join(map(shown, choices[:_MOST_CHOICES])))
