"""The one form that work takes, whether it came as a file, a code, a typed line, a form's row or by phone."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tiles_widget.classroom.codes import ClassCode, code_in, encode
from tiles_widget.classroom.experiments.game_trials import fingerprint
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.game import Game, saving
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.names import tidy
from tiles_widget.text import Phrase, say
from tiles_widget.text.numbers import all_forms

from .reading.found import Found, Typed

_LONGEST_TITLE = 100
_CANVAS = re.compile(r"([a-z]+)_(?:LATE_|late_)?(\d+)_\d+_")
# Makes a piece of a typed answer, or says why it is none. It is told whether the answer came with a name.
ReadTyped = Callable[[Typed, bool], Piece | Phrase]


@dataclass(frozen=True, eq=False)
class Entry:
    """One hand-in. Whatever is not a journal is held as one with no title.

    `place` is its number in the order of arrival. `sent_as` is the name that its source gives it, and
    `folder` is where its file lay. `fault` says why it, or a part of it, could not be read.
    `newest_student` is the last id that the class had when it joined the record.
    """

    place: int
    where: Phrase
    work: HandIn
    sent_as: str = ""
    sender_is_guessed: bool = False
    folder: str = ""
    fault: Phrase | None = None
    is_typed: bool = False
    newest_student: int | None = None
    game: Game | None = None  # a saved game as it was opened, with any bots and house rule of its own

    @property
    def is_journal(self) -> bool:
        return bool(self.work.title)

    @property
    def was_read(self) -> bool:
        return self.is_journal or bool(self.work.pieces)

    @property
    def name_is_guessed(self) -> bool:
        return self.sender_is_guessed and not self.work.name


def entries_of(found: Iterable[Found], read_typed: ReadTyped, lang: str) -> list[Entry]:
    """An entry for each thing that was found. The answers in one row of a form make one entry."""
    rows = ([each for _, each in row] for _, row in groupby(enumerate(found), key=_row_of))
    return [_entry(place, row, read_typed, lang) for place, row in enumerate(rows, 1)]


def _row_of(numbered: tuple[int, Found]) -> object:
    place, found = numbered
    is_in_a_form = isinstance(found.work, Typed) and found.work.heading
    return (found.name, found.where.text()) if is_in_a_form else place


def _entry(place: int, row: Sequence[Found], read_typed: ReadTyped, lang: str) -> Entry:
    first, work = row[0], row[0].work
    empty = Entry(place, first.where, HandIn(""), first.name, first.name_is_guessed, _folder(first.where))
    if isinstance(work, HandIn):
        title = tidy(work.title)[:_LONGEST_TITLE] or "?"
        return replace(empty, work=replace(work.with_every_question(), title=title))
    if isinstance(work, ClassCode):
        return replace(empty, work=HandIn("", work.name, pieces=(_piece_of_code(work, lang),)))
    if isinstance(work, Game):
        document = saving.to_document(work)
        piece = Piece("game", fingerprint(document, 12), "", state={"game": document})
        return replace(empty, work=HandIn("", pieces=(piece,)), game=work)
    if isinstance(work, Typed):
        cells = [read_typed(each.work, bool(each.name)) for each in row if isinstance(each.work, Typed)]
        pieces = tuple(cell for cell in cells if isinstance(cell, Piece))
        fault = next((cell for cell in cells if isinstance(cell, Phrase)), None)
        return replace(empty, work=HandIn("", pieces=pieces), fault=fault, is_typed=True)
    return replace(empty, fault=work)


def _piece_of_code(code: ClassCode, lang: str) -> Piece:
    exact = all_forms(code.exact, lang, code.is_chance)
    wording = say(f"marks.code_{code.kind}", lang, id=code.question, exact=exact)
    letters = encode(code._replace(name=""))
    if code.kind == "prediction":
        given = Try(str(code.total), str(code.total), correct=code.correct)
        return Piece("prediction", code.question, wording, (given,), code=letters)
    kind = "game" if code.kind == "game" else "experiment"
    return Piece(kind, f"{code.question}-{code.run}", wording, code=letters, version=code.trials)


def _folder(where: Phrase) -> str:
    """The folder of the file that a place is in. Moodle may have several for a student, under one number."""
    while "outer" in where.fields:
        where = where.fields["outer"]
    path: str = where.fields["name"] if where.key == "pool.file" else ""
    student, is_moodle, _rest = path.partition("_assignsubmission_")
    folder, _slash, file = path.rpartition("/")
    if canvas := _CANVAS.match(file):  # it puts all in one folder, and starts each name with the sender's
        return f"{canvas[1]}_{canvas[2]}"
    return student if is_moodle else folder


def under_the_journals_ids(entries: Sequence[Entry]) -> list[Entry]:
    """Give each class code the id and wording of its question, where a journal among the entries has them."""
    journals = [entry.work for entry in entries if entry.is_journal]
    if len(journals) == len(entries):
        return list(entries)
    answered = {piece.id: piece for work in journals for piece in work.pieces if piece.tries and piece.code}
    known = {code.question: piece for piece in answered.values() if (code := code_in(piece.code))}

    def renamed(entry: Entry) -> Entry:
        pieces = tuple(
            replace(piece, id=asked.id, question=asked.question) if (asked := known.get(piece.id)) else piece
            for piece in entry.work.pieces
        )
        return replace(entry, work=replace(entry.work, pieces=pieces))

    return [entry if entry.is_journal else renamed(entry) for entry in entries]
