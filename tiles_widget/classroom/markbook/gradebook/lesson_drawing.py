"""A markbook in words: its grid, and what it says of one question or one student."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, get_args

from tiles_widget.classroom.classes.names import shortened
from tiles_widget.classroom.codes import code_in
from tiles_widget.classroom.markbook.marking_again import MarkedAgain
from tiles_widget.drawing.sheet import Bar, Sheet
from tiles_widget.drawing.svg import ACCENT, Node
from tiles_widget.hosting.work import Piece, Try, digest
from tiles_widget.text import has_entry, number, percent, say
from tiles_widget.text.numbers import all_forms

from .markbook import Mark, Markbook, Student, mark_of
from .scene import MarksColumn, MarksDetail, MarksLine, MarksRow, MarksSection

MARKS: tuple[Mark, ...] = get_args(Mark)
_SECRET = secrets.token_hex(8)


class MarksDrawing:
    """`names` has each student by what she is shown as. Hidden, they are in the order of their results."""

    def __init__(self, book: Markbook, show_names: bool, lang: str) -> None:
        self._book, self._show_names, self._lang = book, show_names, lang
        self.names = {name: name for name in book.by_name}
        if not show_names:
            results = {name: (-book.scores[name], self._marks(each)) for name, each in book.by_name.items()}
            self.names = numbered(results, lang)

    def title(self) -> str:
        return self._book.title or say("marks.title", self._lang)

    def summary(self) -> str:
        book = self._book
        if not book.students:
            return say("marks.nothing_yet", self._lang)
        return say("marks.summary", self._lang, students=len(book.students), questions=len(book.questions))

    def missing(self, some_are_unread: bool) -> str:
        missing = self._book.missing
        if not missing:
            return ""
        key = "marks.missing" if self._show_names else "marks.missing_count"
        if some_are_unread:  # one of those may be theirs
            key += "_or_unread"
        return say(key, self._lang, count=len(missing), names=", ".join(missing))

    def legend(self) -> dict[str, str]:
        return {mark: say(f"marks.is_{mark}", self._lang) for mark in MARKS}

    def columns(self) -> list[MarksColumn]:
        columns: list[MarksColumn] = []
        for question, (label, wording) in self._book.labels.items():
            right = self._book.right(question)
            columns.append(
                {
                    "id": question,
                    "number": label,
                    "question": wording,
                    "right": number(right, self._lang),
                    "share": right / (len(self.names) or 1),
                    "counts": question in self._book.counted,
                }
            )
        return columns

    def rows(self, strays: set[str]) -> list[MarksRow]:
        book, short = self._book, shortened(self.names)
        return [
            {
                "name": label,
                "short": short[label],
                "marks": self._marks(book.by_name[name]),
                "texts": [],
                "changed": [
                    at for at, each in enumerate(book.questions) if each in book.by_name[name].overrides
                ],
                "right": number(book.scores[name], self._lang),
                "forecast": "",
                "isStray": self._show_names and name in strays,
                "isBehind": False,
            }
            for label, name in self.names.items()
        ]

    def detail(self, kind: str, which: str) -> MarksDetail | None:
        if kind == "question" and which in self._book.questions:
            return self._question(which)
        if kind == "student" and which in self._book.by_name:
            return self._student(self._book.by_name[which])
        return None

    def still(self) -> Node:
        """It is saved in the notebook, so it names nobody."""
        sheet = Sheet()
        sheet.write(self.title(), 18, bold=True)
        sheet.write(self.summary())
        bars = []
        for question, (label, _wording) in self._book.labels.items():
            right, students = self._book.right(question), len(self.names)
            caption = say("marks.right_of", self._lang, right=right, total=students)
            bars.append((label, [Bar(Fraction(right, students or 1), caption, ACCENT)]))
        if bars:
            sheet.bars(bars)
        return sheet.card()

    def _marks(self, student: Student) -> list[str]:
        return [student.mark(question) for question in self._book.questions]

    def _question(self, question: str) -> MarksDetail:
        book, lang = self._book, self._lang
        counts, legend = book.marks(question), self.legend()
        wrong = []
        for example, students in book.wrong_answers(question, lang):
            names = ", ".join(student.name for student in students) if self._show_names else ""
            how_many = say("marks.given_by", lang, count=len(students))
            wrong.append(line("wrong", example.typed, how_many, misconception(example, lang), names))
        reasons = [
            line(_verdict(given), given.typed, given.reason, name if self._show_names else "")
            for name, student in book.by_name.items()
            for given in reasons_of(student.answers.get(question))
        ]
        reasons.sort(key=lambda each: (each["mark"] == "right", each["lead"], each["text"]))
        summary = " · ".join(f"{legend[mark]}: {counts[mark]}" for mark in MARKS if counts[mark])
        if question in book.extensions:
            summary = f"{say('marks.extension', lang)} · {summary}"
        found = sections(lang, wrong_answers=wrong, reasons=reasons)
        return detail_of("question", question, ". ".join(book.labels[question]), summary, found)

    def _student(self, student: Student) -> MarksDetail:
        book, lang = self._book, self._lang
        answers = []
        for question, (label, wording) in book.labels.items():
            piece = student.answers.get(question)
            answer = line(student.mark(question), f"{label}.", wording, *tries_in_words(piece, lang))
            answer["answer"] = {
                "question": question,
                "own": mark_of(piece),
                "override": student.overrides.get(question, ""),
                "canMove": mark_of(piece) != "blank",
            }
            answers.append(answer)
        others = [line("", *work) for work in other_work(student, lang)]
        summary = say("marks.right_of", lang, right=book.scores[student.name], total=len(book.counted))
        if student.fresh_starts:
            summary += " · " + say("marks.started_afresh", lang, count=student.fresh_starts)
        label = next(label for label, name in self.names.items() if name == student.name)
        return detail_of("student", label, label, summary, sections(lang, answers=answers, other_work=others))


def numbered(results: Mapping[str, Any], lang: str) -> dict[str, str]:
    """Each name under a number, by result. Ties are in no order that a class could know."""
    names = sorted(results, key=lambda name: (results[name], digest(_SECRET + name)))
    return {say("pool.student", lang, number=place): name for place, name in enumerate(names, 1)}


def mark_in_words(student: Student | None, question: str, lang: str) -> str:
    words = say(f"marks.is_{student.mark(question) if student else 'missing'}", lang)
    return say("marks.by_teacher", lang, mark=words) if student and question in student.overrides else words


def tries_in_words(piece: Piece | None, lang: str) -> Iterator[str]:
    if piece and piece.tries:
        yield " → ".join(given.typed for given in piece.tries)
    for given in reasons_of(piece):
        yield say("marks.reason", lang, reason=given.reason)
    if isinstance(piece, MarkedAgain):
        mark = mark_of(replace(piece, tries=piece.as_handed_in))
        tries = " → ".join(given.typed for given in piece.as_handed_in)
        yield say("marks.marked_again", lang, mark=say(f"marks.is_{mark}", lang), tries=tries)


def other_work(student: Student, lang: str) -> list[tuple[str, str]]:
    """What each of her experiments and games was, and how it went."""
    return [_other_piece(piece, lang) for piece in student.pieces if piece.kind != "prediction"]


def _other_piece(piece: Piece, lang: str) -> tuple[str, str]:
    code = code_in(piece.code)
    if piece.kind == "game":  # its wording is the players' names, which may have to stay hidden
        steps = _steps(piece)
        outcome = say("marks.steps", lang, count=steps) if steps is not None else ""
        if code:
            outcome = say("marks.moves", lang, count=code.trials)
        return say("marks.game", lang), outcome
    outcome = say("marks.no_trials", lang) if piece.kind == "experiment" else ""
    if code:
        value = percent(code.frequency, lang) if code.is_chance else number(code.frequency, lang, 2)
        exact = all_forms(code.exact, lang, code.is_chance)
        key = "marks.frequency" if code.is_chance else "marks.mean"
        outcome = say(key, lang, trials=number(code.trials, lang), value=value, exact=exact)
    return piece.question, outcome


def misconception(given: Try, lang: str) -> str:
    """The teacher's own feedback, or else what the student was told of a known slip."""
    if given.feedback or not given.slip:
        return given.feedback
    key = f"predict.slip_{given.slip}"
    return say(key, lang) if has_entry(key) else given.slip


def detail_of(kind: str, which: str, title: str, summary: str, found: list[MarksSection]) -> MarksDetail:
    return {"kind": kind, "id": which, "title": title, "summary": summary, "sections": found}


def sections(lang: str, **lines: list[MarksLine]) -> list[MarksSection]:
    return [
        {"heading": say(f"marks.heading_{name}", lang), "lines": its_lines}
        for name, its_lines in lines.items()
        if its_lines
    ]


def line(mark: str, lead: str, text: str, *notes: str) -> MarksLine:
    return {"mark": mark, "lead": lead, "text": text, "notes": [note for note in notes if note]}


def reasons_of(piece: Piece | None) -> list[Try]:
    """A reason stays in its box for the next try, so each is told once, with the last try that gave it."""
    return list({given.reason: given for given in piece.tries if given.reason}.values()) if piece else []


def _verdict(given: Try) -> Mark:
    return "right" if given.correct else "wrong"


def _steps(piece: Piece) -> int | None:
    """The steps of all the games on one board. They are counted, not played again, so any bot will do."""
    with suppress(LookupError, TypeError):  # the file was edited
        return sum(len(game["steps"]) for game in [piece.state["game"], *piece.state.get("earlier", [])])
    return None
