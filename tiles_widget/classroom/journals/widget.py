"""The journal: a student's name, their progress, and the one thing that they hand in."""

import os
import tempfile
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.probability.questions.wording import checked_label
from tiles_widget.support.errors import IllegalAction
from tiles_widget.support.files import checked_path
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import say, words

from . import journal_code, journal_file
from .covered_result import cover_results
from .journal_folder import JournalFolder
from .open_journal import OpenJournal
from .scene import HandInPanel, JournalMessage, JournalScene, JournalWords
from .signing_in import checked_student

_FOLDER = "journals"
_LONGEST_TITLE = 100


class Journal(Widget[Any]):
    """A student's work on a lesson, kept on disk as it is done. `tw.journal` makes one."""

    _esm = static_file("journal.js")
    _joins_journal = False

    def __init__(self, opened: OpenJournal, lang: str | None, lock: AbstractContextManager[Any]) -> None:
        self._opened, self._keeper, self._student = opened, opened.keeper, opened.student
        self._handing_in: str | None = None  # the student who has pressed Hand in
        self._has_heard_from_storage = False
        super().__init__(lang, lock)

    @property
    def name(self) -> str:
        """Whose work is shown. It is empty until a name is given."""
        return self._opened.class_name or self._keeper.work.name

    @property
    def path(self) -> Path:
        """The file that holds the work. It is one way to hand it in."""
        return self._keeper.path

    @property
    def code(self) -> str:
        """All the work as a text, to paste in a chat or a form. It is the other way to hand it in."""
        self._student.require_name()
        with self._keeper.in_step():
            return journal_code.encode(self._keeper.work)

    def close(self) -> None:
        """Stop keeping new work. The file stays."""
        if session.journal is self._opened:
            self._opened.close()
        if session.journal is None:
            cover_results(False)
        super().close()

    def _handle(self, message: JournalMessage) -> None:
        if message["type"] == "sign_in":
            self._handing_in = None
            self._student.sign_in(message["name"], str(message.get("visit", "")))
            return
        if message["type"] == "stored":
            if IN_BROWSER:
                self._keeper.take_in_files(message["files"])
                self._has_heard_from_storage = True
        elif not self.name:
            raise IllegalAction("journal.no_name")
        elif message["type"] == "afresh":
            self._keeper.start_afresh()
            self._handing_in = None
        elif message["type"] == "claim":
            self._keeper.claim_unnamed()
        elif message["type"] == "hand_in":
            self._handing_in = self.name
        self._student.look_again()

    def _progress(self) -> tuple[int, int]:
        """How many questions have an answer, and how many there are."""
        questions = self._opened.cells.asked()
        return sum(bool(each.question.tries) for each in questions), len(questions)

    def _draw(self) -> JournalScene:
        keeper, (done, total) = self._keeper, self._progress()
        return {
            "title": keeper.folder.title,
            "name": self.name,
            "isForClass": self._student.is_a_class,
            "choice": self._student.name_choice(self.lang),
            "unnamed": self._unnamed(),
            "done": done,
            "total": total,
            "progress": say("journal.progress", self.lang, done=done, total=total),
            "notices": [notice.text(self.lang) for notice in keeper.folder.notices],
            "handIn": self._hand_in(total - done) if self._handing_in == self.name else None,
            "usesStorage": IN_BROWSER,
            # Until the storage has been read, writing to it could only lose what it holds.
            "stored": keeper.files() if self._has_heard_from_storage else {},
            "words": words(JournalWords, "journal.", self.lang),
        }

    def _unnamed(self) -> str:
        """An earlier release kept work with no name. It becomes a student's only if she says that it is."""
        found = [work for work in self._student.journals if not work.name and work.pieces]
        return say("journal.unnamed", self.lang, day=found[0].saved[:10]) if found and self.name else ""

    def _hand_in(self, unanswered: int) -> HandInPanel:
        work = self._keeper.work
        return {
            "code": journal_code.encode(work),
            "fileName": self.path.name,
            "content": journal_file.to_text(work),
            "unanswered": say("journal.unanswered", self.lang, count=unanswered) if unanswered else "",
        }

    def _warning(self) -> str:
        return self._keeper.failure.text(self.lang) if self._keeper.failure else ""

    def _still(self) -> Node:
        """It names nobody, since it is saved in the notebook."""
        sheet = Sheet()
        sheet.write(self._keeper.folder.title, 18, bold=True)
        sheet.write(say("journal.run_all", self.lang))
        return sheet.card()


def journal(
    title: str,
    name: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    *,
    lang: str | None = None,
) -> Journal:
    """Keep every answer, experiment and game in this notebook, and bring them back when its cells run again.

    Put it in the first cell. From there on, whatever follows an unanswered prediction is covered.

    Args:
        title: The name of the lesson. Work is kept under it, so give each lesson its own.
        name: The student's name. Left out, no work shows or is taken until the student types or picks hers.
        folder: Where the files go. Left out, it is a folder called "journals" beside the notebook.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.

    Returns:
        The journal, with the name, the progress and a Hand in button. It shows when it is the last line of
        a cell.

    Example:
        >>> work = tw.journal("Lesson 2", name="Ana")
        >>> tw.predict(720, "How many arrangements?", ask_why=False).commit("720")
        >>> tw.predict(720, "How many arrangements?", ask_why=False).correct  # the same cell, run again
        True
        >>> work.path.name
        'Lesson 2 - Ana.json'
    """
    title, lang = checked_label(title, _LONGEST_TITLE), optional_language(lang)
    student = None if name is None else checked_student(name)
    opened = _opened(journals_folder(title, folder))
    # Every widget redraws the journal while holding its own lock, so the journal takes none.
    widget = opened.widget if isinstance(opened.widget, Journal) else Journal(opened, lang, nullcontext())
    opened.widget, widget.lang = widget, checked_language(lang)
    cover_results(True)
    opened.follow_room()
    if room := session.room:
        room.follow_lesson()
    if student is None and opened.student.is_private:  # she has pressed Run All again
        opened.student.look_again()
    else:
        opened.student.sign_in(student or "")
    return widget


def journals_folder(title: str, folder: str | os.PathLike[str] | None) -> JournalFolder:
    if IN_BROWSER and folder is None:  # in memory: the view copies it to the browser's storage
        return JournalFolder(Path(tempfile.gettempdir(), _FOLDER), title)
    return JournalFolder(checked_path(_FOLDER if folder is None else folder).absolute(), title)


def _opened(folder: JournalFolder) -> OpenJournal:
    """The journal that is open stays so, if it is this one."""
    if isinstance(opened := session.journal, OpenJournal):
        if (opened.title, opened.folder.folder) == (folder.title, folder.folder):
            return opened
        opened.close()
    session.journal = opened = OpenJournal(folder)
    return opened
