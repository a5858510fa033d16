"""The gradebook as the teacher clicks through it: what is open, and what each click does."""

from collections.abc import Iterable
from typing import cast

from tiles_widget.classroom.classes.class_list import checked_student_name
from tiles_widget.classroom.classes.names import name_key, suggestion
from tiles_widget.classroom.markbook.inbox.scene import InboxMessage
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.messages import Download, binary_download
from tiles_widget.hosting.work import Piece
from tiles_widget.support.checks import one_of
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import json_entry
from tiles_widget.support.names import file_safe
from tiles_widget.text import Phrase, say, words

from .book import MAX_COMMENT_LENGTH
from .class_on_view import ClassOnView
from .collating import Collated
from .decisions import decision_key
from .lesson_drawing import MarksDrawing
from .markbook import Mark
from .page import Page
from .scene import MarksMessage, MarksScene, MarksStudentMessage, MarksWords
from .student_pages import student_pages
from .term import Term
from .workbook import lesson_csv, workbook_bytes

_NOTHING = ("nothing", "")
_OVERRIDES: dict[str, Mark] = {"right": "right", "wrong": "wrong"}


class MarksActivity(Activity[MarksMessage]):
    """`drawn` is the page that the view last got. `cell` says which marks of which cell these are."""

    drawn: Page
    cell = ""

    def __init__(self, on_view: ClassOnView, lang: str) -> None:
        self.on_view, self._lang = on_view, lang
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Another class may be watching, so nothing is left over from what was on view."""
        self._book, self.show_names, self._chosen = self.on_view.book, False, _NOTHING
        self._shows_term = self._book is not self.on_view.unfiled
        self._title: str | None = None

    def term(self, lang: str) -> Term:
        """The marks as the record has them now."""
        self.on_view.follow()
        if self.on_view.book is not self._book:
            self._start_afresh()
        return self._book.term(lang)

    def lesson(self, lang: str) -> Collated:
        term = self.term(lang)
        return term.usual if self._title is None else term.lessons.get(self._title, term.usual)

    def page(self, lang: str) -> Page:
        term = self.term(lang)
        if term.class_name and self._title not in term.lessons:  # its work was taken back
            self._shows_term = True
        return Page(
            term, None if self._shows_term else self.lesson(lang), self._chosen, self.show_names, lang
        )

    def open_lesson(self, title: str, lang: str) -> None:
        self._title, self._shows_term = one_of("lesson", title, list(self.term(lang).lessons)), False

    def switch_names(self, show: bool) -> None:
        if show != self.show_names and self._chosen[0] == "student":  # or the class would see whose row it is
            self._chosen = _NOTHING
        if self.show_names and not show:  # the list of classes may have a class's students open
            self.on_view.show_classes(False)
        self.show_names = show

    def match(self, stray_name: object, roster_name: object, title: str, lang: str) -> None:
        """If this lesson does not have the name, it is looked for in the others."""
        term = self.term(lang)
        lessons = sorted(term.lessons.items(), key=lambda each: each[0] == title)
        names = {name.label: (at, name) for at, lesson in lessons for name in lesson.matching.names}
        title, name = names[_one_name(stray_name, names, "marks.unknown_name")]
        if roster_name is None:
            student = None
        elif term.students.has_list:
            student = _one_name(roster_name, term.students.listed, "marks.unknown_student")
        else:
            student = checked_student_name(roster_name)
        self._book.match(term, title, name, student)

    def handle(self, message: MarksMessage, lang: str) -> Download | None:
        on_view, book = self.on_view, self._book
        self.term(lang)
        if self._book is not book:  # the click was meant for a class that has gone from view
            return None
        if message["type"] == "download":
            return self._file(message.get("what", "csv"), lang)
        if message["type"] == "class":
            return on_view.chooser.handle(message) if on_view.chooser else None
        if message["type"] == "choose":
            kind, which = message["kind"], message["which"]
            self._chosen = kind, self.drawn.drawing.names.get(which, "") if kind == "student" else which
        elif message["type"] == "lesson":
            student = self.drawn.drawing.names.get(message.get("student", ""))
            if message["title"] is not None:
                self.open_lesson(message["title"], lang)
            self._shows_term = message["title"] is None
            self._chosen = ("student", student) if student else _NOTHING
        elif message["type"] == "names":
            self.switch_names(message["show"])
        elif message["type"] == "classes":
            on_view.show_classes(message["show"])
        elif message["type"] == "put" or message["type"] == "open":
            on_view.take_offer(message["type"] == "put", lang)
        elif message["type"] == "take_back":
            on_view.take_back(lang)
        elif message["type"] == "addition":
            on_view.switch(message["addition"], message["isOut"])
        else:
            self._change_marks(message, self.lesson(lang).book.title, lang)
        return None

    def _change_marks(self, message: MarksMessage, title: str, lang: str) -> None:
        if message["type"] == "match":
            self.match(message["name"], message["to"] or None, message.get("lesson", title), lang)
        elif message["type"] == "counts":
            self._book.decide({decision_key("counts", title, message["question"]): message["counts"]})
        elif message["type"] == "undo":
            self._book.decide({decision_key("move", title, message["move"]): None})
        elif "student" in message:
            self._decide_about(cast(MarksStudentMessage, message), lang)
        else:
            self.on_view.take_in(cast(InboxMessage, message), lang)

    def _decide_about(self, message: MarksStudentMessage, lang: str) -> None:
        book, term, question, to = self._book, self.term(lang), message["question"], message["to"]
        student = _one_name(message["student"], term.names, "marks.unknown_name")
        title = message["lesson"]
        lesson = None if title is None else term.lessons[one_of("lesson", title, list(term.lessons))]
        if message["type"] == "comment":
            book.comment(term, lesson, student, to)
        elif message["type"] == "rename":
            book.rename(term, student, to)
            self._chosen = "student", self.term(lang).students.called(checked_student_name(to))
        elif lesson and message["type"] == "move":
            book.move(term, lesson, student, question, to or None)
        elif lesson:
            book.override(term, lesson, student, question, _OVERRIDES.get(to))

    def _file(self, what: str, lang: str) -> Download:
        term = self.term(lang)
        start = file_safe(term.class_name) or say("marks.file_name", lang)
        if what == "csv":
            return {"name": f"{start}.csv", "content": lesson_csv(term, self.lesson(lang), lang).decode()}
        if what == "excel":
            return binary_download(f"{start}.xlsx", workbook_bytes(term, lang))
        names = [self._chosen[1]] if what == "page" and self._chosen[1] in term.names else term.names
        pages = student_pages(term, self.page(lang).lesson, names, lang)
        return binary_download(say("marks.pages_name", lang, start=start), pages)

    def scene(self, lang: str) -> MarksScene:
        self.drawn, self._lang = self.page(lang), lang
        return {
            **self.drawn.grid(),
            **self.on_view.scene(self.show_names, lang),
            "longestComment": MAX_COMMENT_LENGTH,
            "showNames": self.show_names,
            "words": words(MarksWords, "marks.", lang),
        }

    def still(self, lang: str) -> Node:
        return MarksDrawing(self.lesson(lang).book, False, lang).still()

    def piece(self, piece_id: str, lang: str) -> Piece:
        title = self._title if self._book is self.on_view.unfiled else None
        return Piece("marks", piece_id, "", state={"cell": self.cell, "lesson": title} | self.on_view.state())

    def restore(self, piece: Piece | None) -> None:
        self.on_view.restore(piece.state if piece else {}, self._lang)
        if self._book is self.on_view.unfiled:
            self._start_afresh()
            self._title = json_entry(piece.state, "lesson", str, type(None)) if piece else None


def _one_name(typed: object, names: Iterable[str], unknown: str) -> str:
    """The one of these names that was typed, whatever its capitals and accents."""
    if not isinstance(typed, str):
        raise WrongType("print.name", value=shown(typed))
    known = list(names)
    fitting = [name for name in known if name == typed] or [
        name for name in known if name_key(name) == name_key(typed)
    ]
    if len(fitting) == 1:
        return fitting[0]
    if guess := suggestion(typed, known):
        raise BadArgument("errors.did_you_mean", cause=Phrase(unknown, value=shown(typed)), guess=repr(guess))
    raise BadArgument(unknown, value=shown(typed))
