"""A markbook in words: its grid, and what it says of one question or one student."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import get_args

from tiles_widget.classroom.codes import code_in
from tiles_widget.drawing.sheet import Bar, Sheet
from tiles_widget.drawing.svg import ACCENT, Node
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.text import has_entry, number, percent, say
from tiles_widget.text.numbers import all_forms

from .markbook import Mark, Markbook, Student, labelled, mark_of
from .marks_scene import MarksColumn, MarksDetail, MarksLine, MarksRow, MarksSection

MARKS: tuple[Mark, ...] = get_args(Mark)


class MarksDrawing:
    """With names hidden, students are numbered by result, since the roster's order would tell who is who."""

    def __init__(self, book: Markbook, show_names: bool, lang: str) -> None:
        self._labelled = labelled(book.questions)
        self._book, self._show_names, self._lang = book, show_names, lang
        self._students = {student.name: student for student in book.students}
        if not show_names:
            by_result = sorted(book.students, key=lambda student: (-student.right, self._marks(student)))
            self._students = {
                say("pool.student", lang, number=place): student for place, student in enumerate(by_result, 1)
            }

    def title(self) -> str:
        return self._book.title or say("marks.title", self._lang)

    def summary(self, problems: int = 0) -> str:
        book = self._book
        if not book.students:
            return say("marks.nothing_yet", self._lang)
        size = say("marks.summary", self._lang, students=len(book.students), questions=len(book.questions))
        return f"{size} · {say('marks.problems', self._lang, count=problems)}" if problems else size

    def missing(self, some_are_unread: bool = False) -> str:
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
        for question, (label, wording) in self._labelled.items():
            right = self._book.right(question)
            columns.append(
                {
                    "id": question,
                    "number": label,
                    "question": wording,
                    "right": number(right, self._lang),
                    "share": right / len(self._students),
                }
            )
        return columns

    def rows(self, strays: set[str]) -> list[MarksRow]:
        return [
            {
                "name": name,
                "marks": self._marks(student),
                "right": number(student.right, self._lang),
                "isStray": self._show_names and name in strays,
            }
            for name, student in self._students.items()
        ]

    def detail(self, kind: str, which: str) -> MarksDetail | None:
        if kind == "question" and which in self._book.questions:
            return self._question(which)
        if kind == "student" and which in self._students:
            return self._student(which)
        return None

    def still(self) -> Node:
        """It is saved in the notebook, so it names nobody."""
        sheet = Sheet()
        sheet.write(self.title(), 18, bold=True)
        sheet.write(self.summary())
        bars = []
        for question, (label, _wording) in self._labelled.items():
            right, students = self._book.right(question), len(self._students)
            caption = say("marks.right_of", self._lang, right=right, total=students)
            bars.append((label, [Bar(Fraction(right, students), caption, ACCENT)]))
        if bars:
            sheet.bars(bars)
        return sheet.card()

    def _marks(self, student: Student) -> list[str]:
        return [mark_of(student.answers.get(question)) for question in self._book.questions]

    def _question(self, question: str) -> MarksDetail:
        book, lang = self._book, self._lang
        counts, legend = book.marks(question), self.legend()
        wrong = []
        for example, students in book.wrong_answers(question, lang):
            names = ", ".join(student.name for student in students) if self._show_names else ""
            how_many = say("marks.given_by", lang, count=len(students))
            wrong.append(_line("wrong", example.typed, how_many, self._misconception(example), names))
        reasons = [
            _line(_verdict(given), given.typed, given.reason, name if self._show_names else "")
            for name, student in self._students.items()
            for given in _with_reasons(student.answers.get(question))
        ]
        reasons.sort(key=lambda line: (line["mark"] == "right", line["lead"]))
        return {
            "kind": "question",
            "id": question,
            "title": ". ".join(self._labelled[question]),
            "summary": " · ".join(f"{legend[mark]}: {counts[mark]}" for mark in MARKS if counts[mark]),
            "sections": self._sections(wrong_answers=wrong, reasons=reasons),
        }

    def _student(self, name: str) -> MarksDetail:
        student, lang = self._students[name], self._lang
        answers = []
        for question, (label, wording) in self._labelled.items():
            piece = student.answers.get(question)
            answers.append(_line(mark_of(piece), f"{label}.", wording, *self._tries(piece)))
        others = [self._other_work(piece) for piece in student.pieces if piece.kind != "prediction"]
        summary = say("marks.right_of", lang, right=student.right, total=len(self._book.questions))
        if student.fresh_starts:
            summary += " · " + say("marks.started_afresh", lang, count=student.fresh_starts)
        return {
            "kind": "student",
            "id": name,
            "title": name,
            "summary": summary,
            "sections": self._sections(answers=answers, other_work=others),
        }

    def _tries(self, piece: Piece | None) -> Iterator[str]:
        if piece and piece.tries:
            yield " → ".join(given.typed for given in piece.tries)
        for given in _with_reasons(piece):
            yield say("marks.reason", self._lang, reason=given.reason)

    def _other_work(self, piece: Piece) -> MarksLine:
        lang = self._lang
        code = code_in(piece.code)
        if piece.kind == "game":  # its wording is the players' names, which may have to stay hidden
            steps = _steps(piece)
            outcome = say("marks.steps", lang, count=steps) if steps is not None else ""
            if code:
                outcome = say("marks.moves", lang, count=code.trials)
            return _line("", say("marks.game", lang), outcome)
        outcome = say("marks.no_trials", lang) if piece.kind == "experiment" else ""
        if code:
            value = percent(code.frequency, lang) if code.is_chance else number(code.frequency, lang, 2)
            exact = all_forms(code.exact, lang, code.is_chance)
            key = "marks.frequency" if code.is_chance else "marks.mean"
            outcome = say(key, lang, trials=number(code.trials, lang), value=value, exact=exact)
        return _line("", piece.question, outcome)

    def _misconception(self, given: Try) -> str:
        """The teacher's own feedback, or else what the student was told of a known slip."""
        if given.feedback or not given.slip:
            return given.feedback
        key = f"predict.slip_{given.slip}"
        return say(key, self._lang) if has_entry(key) else given.slip

    def _sections(self, **lines: list[MarksLine]) -> list[MarksSection]:
        return [
            {"heading": say(f"marks.heading_{name}", self._lang), "lines": its_lines}
            for name, its_lines in lines.items()
            if its_lines
        ]


def _line(mark: str, lead: str, text: str, *notes: str) -> MarksLine:
    return {"mark": mark, "lead": lead, "text": text, "notes": [note for note in notes if note]}


def _with_reasons(piece: Piece | None) -> list[Try]:
    """A reason stays in its box for the next try, so each is told once, with the last try that gave it."""
    return list({given.reason: given for given in piece.tries if given.reason}.values()) if piece else []


def _verdict(given: Try) -> Mark:
    return "right" if given.correct else "wrong"


def _steps(piece: Piece) -> int | None:
    """The steps of all the games on one board. They are counted, not played again, so any bot will do."""
    with suppress(LookupError, TypeError):  # the file was edited
        return sum(len(game["steps"]) for game in [piece.state["game"], *piece.state.get("earlier", [])])
    return None
