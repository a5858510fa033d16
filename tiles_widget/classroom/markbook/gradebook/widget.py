"""`tw.marks`: the gradebook in a notebook, and what a cell can ask of it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tiles_widget.classroom.classes.class_list import checked_student_name
from tiles_widget.classroom.classes.folder import ClassFolder, checked_class_name
from tiles_widget.classroom.markbook.csv_files import write_csv
from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.classroom.markbook.reading.sources import read
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support import notebook
from tiles_widget.support.checks import yes_or_no
from tiles_widget.support.files import checked_path
from tiles_widget.support.languages import checked_language, optional_language

from .activity import MarksActivity
from .class_on_view import ClassOnView
from .collating import Collated
from .markbook import Row
from .scene import MarksMessage
from .term import Term, lesson_name
from .workbook import lesson_csv, write_workbook

if TYPE_CHECKING:
    import pandas as pd


class Marks(Widget[MarksMessage]):
    """A class's gradebook: students by lessons, and in each lesson by questions. `tw.marks` makes one."""

    activity: MarksActivity
    _esm = static_file("marks.js")
    _spoils = "nothing"

    def __init__(self, on_view: ClassOnView, lang: str, setup: str | None = None) -> None:
        """Marks that start in no class have a `setup`, which tells them from others that a journal keeps."""
        self.activity, self._joins_journal = MarksActivity(on_view, lang), setup is not None
        super().__init__(lang)
        if journal := self._journal:
            # The cell comes first, so that what was pasted outlasts a change of source.
            self.activity.cell = cell = journal.id_for(f"marks in {notebook.running_cell().id}")
            of_this_cell = (each.id for each in journal.pieces if each.state.get("cell") == cell)
            self._keep_as(next(of_this_cell, None) or journal.id_for(f"marks {setup}"))
        elif self._joins_journal and (earlier := session.replaced_by(Marks, self._piece)):
            self._restore(earlier())
            self.redraw()

    @property
    def show_names(self) -> bool:
        """Whether the screen tells whose the results are. It is False each time that the cell runs."""
        return self.activity.show_names

    @show_names.setter
    def show_names(self, show: bool) -> None:
        with self._changing():
            self.activity.switch_names(yes_or_no("show_names", show))

    @property
    def problems(self) -> tuple[str, ...]:
        """A sentence for each thing that was not counted, or that you should check."""
        with self._lock:
            return tuple(self.activity.page(self.lang).problems())

    @property
    def missing(self) -> tuple[str, ...]:
        """The students on the roster who have done nothing in this `lesson`."""
        return self._lesson().book.missing

    @property
    def lesson(self) -> str:
        """The title of the lesson that is open, or else of the latest. Set it to open another."""
        return self._lesson().book.title

    @lesson.setter
    def lesson(self, title: str) -> None:
        with self._changing():
            self.activity.open_lesson(title, self.lang)

    def match(self, stray_name: str, roster_name: str | None) -> None:
        """Count the work that came under one name for a student of the class, in later lessons too.

        Args:
            stray_name: The name as the marks show it, such as a nickname.
            roster_name: The student's name on the roster, or with no roster, as it should be spelt. None
                undoes the match.

        Example:
            >>> work = tw.journal("Lesson 2", name="Bia")
            >>> marks = tw.marks(work.code, roster=["Ana Lima", "Beatriz Souza"])
            >>> marks.match("Bia", "Beatriz Souza")
            >>> marks.missing
            ('Ana Lima',)
        """
        with self._changing():
            self.activity.match(stray_name, roster_name, self.lesson, self.lang)

    def totals(self) -> "pd.DataFrame":
        """How many exercises each student got right in each lesson. Predictions do not count.

        Returns:
            A table with a row for each student, by name, and a column for each lesson, in the order taught.
            A cell is empty where a student did nothing.

        Example:
            >>> work = tw.journal("Lesson 2", name="Ana")
            >>> tw.predict(720, "How many arrangements?", ask_why=False).commit("720")
            >>> tw.marks(work.code, name="9C").totals()
                 Lesson 2
            Ana         1
        """
        import pandas as pd

        term = self._term()
        scores = {
            lesson_name(book.title, self.lang): [book.scores.get(name) for name in term.names]
            for book in term.books
        }
        return pd.DataFrame(scores, index=term.names, dtype="Int64")

    def to_excel(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write a workbook, with the totals and then a sheet for each lesson.

        Args:
            path: The file to write, such as "9C.xlsx". Only an earlier workbook of this class is replaced,
                and never one that has been edited.
            lang: "en" or "pt-BR". Left out, it is that of the marks.

        Example:
            >>> work = tw.journal("Lesson 2", name="Ana")
            >>> tw.marks(work.code, name="9C").to_excel("9C.xlsx")
        """
        lang = optional_language(lang) or self.lang
        with self._lock:
            write_workbook(checked_path(path), self._term(), self.activity.on_view.book.record, lang)

    def to_pandas(self) -> "pd.DataFrame":
        """One `lesson` as a table, with a row for each student and question.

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

        table = pd.DataFrame(list(self._lesson().book.rows()), columns=list(Row._fields))
        return table.drop(columns=["mark", "typed"]).astype({"correct": bool, "tries": int})

    def to_csv(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write one `lesson` as a spreadsheet, with a row for each student and question.

        Args:
            path: The file to write, such as "marks.csv". Only an earlier CSV of these marks is replaced.
            lang: "en" for English Excel, or "pt-BR" for Brazilian Excel. Left out, it is that of the marks.

        Example:
            >>> work = tw.journal("Lesson 2", name="Ana")
            >>> tw.marks(work.code).to_csv("marks.csv")
        """
        lang = optional_language(lang) or self.lang
        table = partial(lesson_csv, self._term(), self._lesson())
        write_csv(checked_path(path), table, lang, subject=Row._fields.index("question"))

    def _term(self) -> Term:
        with self._lock:
            return self.activity.term(self.lang)

    def _lesson(self) -> Collated:
        with self._lock:
            return self.activity.lesson(self.lang)

    def _handle(self, message: MarksMessage) -> None:
        if message["type"] == "refresh":
            self._refresh()
        else:
            super()._handle(message)

    def _refresh(self) -> None:
        if self._term() is not self.activity.drawn.term:
            self.redraw()

    def follow_room(self) -> None:
        """Only a change of class is shown at once. Answers wait until the view asks, so no phone waits."""
        if self.activity.on_view.has_changed:
            self.redraw()

    def _ipython_display_(self) -> None:
        self._refresh()
        super()._ipython_display_()


def hide_names() -> None:
    """For when the page goes on the projector, or comes off it. The classes may have changed too."""
    for marks in [each for each in session.widgets if isinstance(each, Marks)]:
        marks.show_names = False
        marks.redraw()


def marks_of_room(room_class: Callable[[], Path | None], lang: str) -> Marks:
    """The marks of whichever class a room has. `room_class` gives its record's path, and takes no lock."""
    return Marks(ClassOnView(ClassFolder(), room_class), lang)


def marks(
    source: Any = None,
    roster: Any = None,
    *,
    name: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Marks:
    """See what a class has done: who got what right, the commonest wrong answers, and who is falling behind.

    Args:
        source: A folder, a zip, a form's CSV or .xlsx, a DataFrame, a text with codes in it, or a list of
            these. Left out, you paste the codes or choose the files on the page.
        roster: The names of the class: a list, a text with a name on each line, or a spreadsheet.
        name: The class, such as "9C". What is read or pasted then joins that class's record, with all that
            it has done in a room. Left out, the work goes into no class until you choose one.
        folder: Where the classes' records are. Left out, they are in your data folder.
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
    lang = checked_language(lang)
    name = None if name is None else checked_class_name(name)
    on_view = ClassOnView(ClassFolder(folder))
    names = None if roster is None else [checked_student_name(each) for each in read_roster(roster)]
    found = [] if source is None else list(read(source, takes_answers=False))
    on_view.start(name, names, found, lang)
    setup = str(source) if isinstance(source, str | os.PathLike) else type(source).__name__
    return Marks(on_view, lang, None if name else setup)
