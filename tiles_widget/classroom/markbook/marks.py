"""The teacher's side of the journal: who answered what, on one screen."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.names import Roster, suggestion
from tiles_widget.classroom.classes.phone_work import phone_lessons
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.session import session
from tiles_widget.hosting.traits import switch
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.hosting.work import Piece
from tiles_widget.support.checks import one_of
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import checked_path, json_entry
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase, say, words

from .collating import Collated, collate
from .csv_files import csv_bytes, write_csv
from .inbox import Inbox
from .markbook import Row, guess_cell
from .marks_drawing import MARKS, MarksDrawing
from .marks_scene import MarksMessage, MarksScene, MarksStray, MarksWords
from .reading.rosters import read_roster
from .reading.sources import Found, read

if TYPE_CHECKING:
    import pandas as pd

_IN_THE_ROOM = Phrase("room.title")


class Marks(Widget[MarksMessage]):
    """A class's answers, as students by questions. `tw.marks` makes one.

    Set `show_names = False` to show the class its results without saying whose they are.
    """

    _esm = static_file("marks.js")
    _spoils = "nothing"

    show_names = switch("show_names", True)

    def __init__(
        self,
        found: list[Found],
        roster: Roster,
        setup: str,
        lang: str | None,
        room_class: Callable[[], Path | None] | None = None,
    ) -> None:
        """`setup` tells these marks from the others that a journal keeps."""
        self._found, self._roster = found, roster
        self._inbox, self._room_class = Inbox(), room_class
        self._matches: dict[str, str] = {}  # by an owner's key, the student that it is
        self._title: str | None = None
        self._chosen = ("nothing", "")
        self._collated = self._collate(self._inbox, self._matches, None, checked_language(lang))
        super().__init__(lang)
        if self._journal:
            self._keep_as(self._journal.id_for(f"marks {setup}"))
        elif earlier := session.replaced_by(Marks, self._piece):
            self._restore(earlier())

    @property
    def problems(self) -> tuple[str, ...]:
        """A sentence for each thing that was not counted, or that you should check."""
        return tuple(problem.text(self.lang) for problem in self._collated.problems)

    @property
    def missing(self) -> tuple[str, ...]:
        """The students on the roster who have no hand-in."""
        return self._collated.book.missing

    @property
    def lesson(self) -> str:
        """The title of the lesson that is shown and exported. If there are several, set it to another."""
        return self._collated.book.title

    @lesson.setter
    def lesson(self, title: str) -> None:
        with self._in_step():
            self._change(title=one_of("lesson", title, self._collated.lessons))

    def match(self, stray_name: str, roster_name: str | None) -> None:
        """Count the work that came under one name for a student of the class.

        Args:
            stray_name: The name as the marks show it, such as a nickname.
            roster_name: The student's name on the roster, or with no roster, on another hand-in. None undoes
                the match.

        Example:
            >>> work = tw.journal("Lesson 2", name="Bia")
            >>> marks = tw.marks(work.code, roster=["Ana Lima", "Beatriz Souza"])
            >>> marks.match("Bia", "Beatriz Souza")
            >>> marks.missing
            ('Ana Lima',)
        """
        with self._in_step():
            keys = {name.label: name.key for name in self._collated.names}
            stray = _one_name(stray_name, keys, "marks.unknown_name")
            matches = {key: student for key, student in self._matches.items() if key != keys[stray]}
            if roster_name is not None:
                others = [name for name in self._collated.choices if self._roster.places or name != stray]
                student = _one_name(roster_name, others, "marks.unknown_student")
                if not self._roster.places:  # whoever was matched to this name goes along with it
                    matches = {key: student if old == stray else old for key, old in matches.items()}
                matches[keys[stray]] = student
            self._change(matches=matches)

    def to_pandas(self) -> "pd.DataFrame":
        """The marks as a table, with a row for each student and question.

        Returns:
            The columns name, question, guess, reason, correct, slip and tries. The guess is the last try, as
            a text. Where there is no answer, as for a missing student, tries is 0 and correct is False.

        Example:
            >>> work = tw.journal("Lesson 2", name="Ana")
            >>> tw.predict(720, "How many arrangements?", ask_why=False).commit("720")
            >>> tw.marks(work.code).to_pandas()[["name", "guess", "correct"]]
              name guess  correct
            0  Ana   720     True
        """
        import pandas as pd

        table = pd.DataFrame(list(self._collated.book.rows()), columns=list(Row._fields))
        return table.drop(columns=["mark", "typed"]).astype({"correct": bool, "tries": int})

    def to_csv(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write the marks as a spreadsheet, with a row for each student and question.

        Args:
            path: The file to write, such as "marks.csv". Only an earlier CSV of these marks is replaced.
            lang: "en" for English Excel, or "pt-BR" for Brazilian Excel. Left out, it is that of the marks.

        Example:
            >>> work = tw.journal("Lesson 2", name="Ana")
            >>> tw.marks(work.code).to_csv("marks.csv")
        """
        lang = optional_language(lang) or self.lang
        write_csv(checked_path(path), self._spreadsheet, lang, subject=Row._fields.index("question"))

    def _spreadsheet(self, lang: str) -> bytes:
        heads = [say(f"marks.column_{name}", lang) for name in Row._fields]
        in_words = {mark: say(f"marks.is_{mark}", lang) for mark in (*MARKS, "missing")}
        if self._collated.some_are_unread:  # one of those may be a missing student's
            in_words["missing"] = say("marks.is_missing_or_unread", lang)
        rows = [
            (row._asdict() | {"guess": guess_cell(row, lang), "mark": in_words[row.mark]}).values()
            for row in self._collated.book.rows()
        ]
        return csv_bytes([heads, *map(list, rows)], lang)

    def _collate(self, inbox: Inbox, matches: dict[str, str], title: str | None, lang: str) -> Collated:
        return collate([*self._found, *inbox.found], self._roster, matches, title, lang)

    def _change(
        self, inbox: Inbox | None = None, matches: dict[str, str] | None = None, title: str | None = None
    ) -> None:
        """Whatever is left out stays as it is, and so does everything if the change is refused."""
        inbox = self._inbox if inbox is None else inbox
        matches = self._matches if matches is None else matches
        title = self._title if title is None else title
        self._collated = self._collate(inbox, matches, title, self.lang)
        self._inbox, self._matches, self._title = inbox, matches, title
        self._place.save()
        self.redraw()

    @traitlets.observe("show_names")
    def _names_switched(self, _change: object) -> None:
        if self._chosen[0] == "student":  # or the class would see whose row it is
            self._chosen = ("nothing", "")
        self._place.save()
        self.redraw()

    @traitlets.observe("lang")
    def _language_changed(self, _change: object) -> None:
        self._collated = self._collate(self._inbox, self._matches, self._title, self.lang)
        self.redraw()

    def _piece(self) -> Piece:
        state = {"matches": self._matches, "lesson": self._title, "show_names": self.show_names}
        return Piece("marks", self._piece_id, "", state=state | self._inbox.state())

    def _restore(self, piece: Piece | None) -> None:
        if piece is None:
            self._title = None
            self._change(Inbox(), {})
            return
        self.show_names = json_entry(piece.state, "show_names", bool)
        self._title = json_entry(piece.state, "lesson", str, type(None))
        self._change(self._inbox.restored(piece.state), json_entry(piece.state, "matches", dict))

    def _handle(self, message: MarksMessage) -> None:
        if message["type"] == "match":
            self.match(message["name"], message["to"] or None)
        elif message["type"] == "lesson":
            self.lesson = message["title"]
        elif message["type"] == "names":
            self.show_names = message["show"]
        elif message["type"] == "choose":
            self._chosen = message["kind"], message["which"]
            self.redraw()
        elif message["type"] == "download":
            content = self._spreadsheet(self.lang).decode()
            self._download = {"name": say("marks.csv_name", self.lang), "content": content}
        else:
            self._change(self._inbox.after(message))

    def _draw(self) -> MarksScene:
        collated, lang, named = self._collated, self.lang, self.show_names
        drawing = MarksDrawing(collated.book, named, lang)
        unmatched = {name.label for name in collated.names if name.is_stray and not name.matched}
        heading = "marks.problems" if named else "marks.problems_hidden"
        problems = say(heading, lang, count=len(collated.problems))
        strays = self._strays() if named else []
        return {
            "title": drawing.title(),
            "summary": drawing.summary(len(collated.problems)),
            "lessons": collated.lessons,
            "columns": drawing.columns(),
            "rows": drawing.rows(unmatched),
            "legend": drawing.legend(),
            "detail": drawing.detail(*self._chosen),
            "missing": drawing.missing(collated.some_are_unread),
            "problemsHeading": problems if collated.problems else "",
            "problems": list(self.problems) if named else [],
            "straysHeading": say("marks.strays", lang, count=len(unmatched)),
            "strays": strays,
            "matchChoices": collated.choices if strays else [],
            "inbox": self._inbox.scene(say("marks.paste", lang), named, lang) if named else None,
            "showNames": named,
            "words": words(MarksWords, "marks.", lang),
        }

    def _strays(self) -> list[MarksStray]:
        return [
            {
                "name": name.label,
                "matched": name.matched or "",
                "suggestion": name.suggested or "",
                "offer": say("marks.offer", self.lang, name=name.suggested) if name.suggested else "",
            }
            for name in self._collated.names
            if name.is_stray
        ]

    def _still(self) -> Node:
        return MarksDrawing(self._collated.book, False, self.lang).still()

    def follow_room(self) -> None:
        if not self._room_class:
            return
        path = self._room_class()
        with closing(Record(path if path and path.exists() else None)) as record:
            lessons, students = phone_lessons(record, self.lang), ClassList(record).students
        hand_ins = [
            HandIn(title, student.name, pieces=tuple(pieces.get(student.id, ())), questions=questions)
            for title, (questions, pieces) in lessons.items()
            for student in students
            if student.phone
        ]
        with self._lock:
            self._found = [Found("", False, _IN_THE_ROOM, work) for work in hand_ins]
            self._roster = Roster([student.name for student in students])
            self._change(title=hand_ins[-1].title if hand_ins else None)


def marks_of_room(room_class: Callable[[], Path | None], lang: str) -> Marks:
    """The marks of whichever class a room has. `room_class` gives its record's path, and takes no lock."""
    return Marks([], Roster(), "room", lang, room_class)


def _one_name(typed: object, names: Iterable[str], unknown: str) -> str:
    """The one of these names that was typed, whatever its capitals and accents."""
    if not isinstance(typed, str):
        raise WrongType("print.name", value=shown(typed))
    known = list(names)
    fitting = [name for name in known if name == typed] or [
        name for name in known if folded(name) == folded(typed)
    ]
    if len(fitting) == 1:
        return fitting[0]
    if guess := suggestion(typed, known):
        raise BadArgument("errors.did_you_mean", cause=Phrase(unknown, value=shown(typed)), guess=repr(guess))
    raise BadArgument(unknown, value=shown(typed))


def marks(source: Any = None, roster: Any = None, *, lang: str | None = None) -> Marks:
    """See what a class handed in: who got what right, the commonest wrong answers, and who is missing.

    Args:
        source: A folder, a zip, a form's CSV or .xlsx, a DataFrame, a text with codes in it, or a list of
            these. Left out, you paste the codes or choose the files on the page.
        roster: The names of the class: a list, a text with a name on each line, or a spreadsheet.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.

    Returns:
        The marks, which show when they are the last line of a cell.

    Example:
        >>> work = tw.journal("Lesson 2", name="Ana")
        >>> tw.predict(720, "How many arrangements?", ask_why=False).commit("720")
        >>> marks = tw.marks("journals", roster=["Ana", "Bruno"])
        >>> marks.missing
        ('Bruno',)
    """
    lang = optional_language(lang)
    names = Roster(() if roster is None else read_roster(roster))
    found = [] if source is None else list(read(source, takes_answers=False))
    setup = str(source) if isinstance(source, str | os.PathLike) else type(source).__name__
    return Marks(found, names, setup, lang)
