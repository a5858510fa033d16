"""What the marks have on view: every lesson or one, with perhaps a question or a student chosen."""

from collections.abc import Iterator

from tiles_widget.text import Phrase, say

from .collating import Collated, Move
from .lesson_drawing import MarksDrawing
from .matching import Name
from .scene import MarksDetail, MarksGrid, MarksMove, MarksStray
from .term import Term, lesson_name
from .term_drawing import TermDrawing


class Page:
    """With no `lesson`, it is the whole term. `chosen` is a kind, and a question's id or a student's name."""

    def __init__(
        self, term: Term, lesson: Collated | None, chosen: tuple[str, str], show_names: bool, lang: str
    ) -> None:
        self.term, self.lesson = term, lesson
        self._chosen, self._show_names, self._lang = chosen, show_names, lang
        self._lessons = [lesson] if lesson else list(term.lessons.values())
        self.drawing = (
            MarksDrawing(lesson.book, show_names, lang) if lesson else TermDrawing(term, show_names, lang)
        )

    def problems(self) -> list[str]:
        notes = [
            *self.term.unread,
            *self._other_lessons(),
            *(n for each in self._lessons for n in each.problems),
        ]
        texts = [note.text(self._lang) for note in notes]
        return texts if self.lesson else list(dict.fromkeys(texts))

    def _other_lessons(self) -> Iterator[Phrase]:
        """With no class, work for another lesson may have come by mistake."""
        for title, other in self.term.lessons.items():
            if self.lesson and other is not self.lesson and not self.term.class_name:
                whose = ", ".join(other.book.by_name)
                yield Phrase("marks.other_lesson", count=len(other.book.students), title=title, names=whose)

    def grid(self) -> MarksGrid:
        drawing, lang, named = self.drawing, self._lang, self._show_names
        problems, strays = self.problems(), self._strays()
        unmatched = {name.label for _title, name in strays if not name.matched}
        summary = drawing.summary()
        if problems:
            summary += " · " + say("marks.problems", lang, count=len(problems))
        heading = say("marks.problems" if named else "marks.problems_hidden", lang, count=len(problems))
        return {
            "lesson": self.lesson.book.title if self.lesson else None,
            "lessons": [{"title": title, "name": lesson_name(title, lang)} for title in self.term.lessons],
            "title": drawing.title(),
            "summary": summary,
            "columns": drawing.columns(),
            "rows": drawing.rows(unmatched),
            "legend": drawing.legend(),
            "detail": self._detail(),
            "missing": drawing.missing(bool(self.term.unread)),
            "problemsHeading": heading if problems else "",
            "problems": problems if named else [],
            "straysHeading": say("marks.strays", lang, count=len(unmatched)),
            "strays": [self._stray(title, name) for title, name in strays] if named else [],
            "matchChoices": self.choices() if named else [],
            "moves": [self._move(move) for move in self.lesson.moves] if named and self.lesson else [],
        }

    def choices(self) -> list[str]:
        """Those to whom work can be given. Whoever has handed nothing in is likelier, and comes first."""
        students = self.term.students
        names = students.listed if students.has_list else self.term.names
        return sorted(names, key=lambda name: bool(self.lesson and name in self.lesson.book.by_name))

    def _detail(self) -> MarksDetail | None:
        detail, term = self.drawing.detail(*self._chosen), self.term
        if detail and detail["kind"] == "student" and self._show_names:
            name = detail["id"]
            detail["comment"] = (self.lesson or term).comments.get(name, "")
            # A list that is in no class's record is the cell's, and is changed there.
            detail["canRename"] = (
                bool(term.class_name) if name in term.students.listed else not term.students.has_list
            )
        return detail

    def _strays(self) -> list[tuple[str, Name]]:
        """With their lessons. The term asks about each name once, and leaves out those that are settled."""
        names = [
            (each.book.title, name) for each in self._lessons for name in each.matching.names if name.is_stray
        ]
        if self.lesson:
            return names
        return list(
            {name.label: (title, name) for title, name in reversed(names) if not name.matched}.values()
        )[::-1]

    def _stray(self, title: str, name: Name) -> MarksStray:
        where = name.entry.where.text(self._lang)
        if name.entry.sent_as not in ("", name.entry.work.name):
            where = say("marks.sent_by", self._lang, where=where, name=name.entry.sent_as)
        return {
            "name": name.label,
            "lesson": title,
            "where": where if self.lesson else f"{lesson_name(title, self._lang)}: {where}",
            "matched": name.matched or "",
            "suggestion": name.suggested or "",
            "offer": say("marks.offer", self._lang, name=name.suggested) if name.suggested else "",
        }

    def _move(self, move: Move) -> MarksMove:
        labels = self.lesson.book.labels if self.lesson else {}
        what = say("marks.all_work", self._lang, name=move.student)
        if move.question:
            label = labels[move.question][0] if move.question in labels else "?"
            what = say("marks.one_answer", self._lang, name=move.student, label=label)
        key = "marks.was_moved" if move.to else "marks.was_taken_out"
        key = "marks.was_moved_over" if move.meets_work else key
        return {"id": move.id, "text": say(key, self._lang, what=what, to=move.to)}
