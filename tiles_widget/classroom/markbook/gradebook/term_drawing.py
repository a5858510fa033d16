"""A term in words: students by lessons, who is falling behind, and which misconceptions last."""

from fractions import Fraction

from tiles_widget.classroom.classes.names import shortened
from tiles_widget.text import has_entry, number, percent, say

from .lesson_drawing import detail_of, line, misconception, numbered, sections
from .markbook import Markbook
from .scene import MarksColumn, MarksDetail, MarksLine, MarksRow
from .term import Misconception, Term, lesson_name

_LEVELS = ("most", "half", "few", "missing")
_MOST = Fraction(3, 4)


class TermDrawing:
    """`names` has each student by what she is shown as. Hidden, they are in the order of their results."""

    def __init__(self, term: Term, show_names: bool, lang: str) -> None:
        self._term, self._show_names, self._lang = term, show_names, lang
        self.names = {name: name for name in term.names}
        if not show_names:
            results = {name: (-term.total(name).right, self._texts(name)) for name in term.names}
            self.names = numbered(results, lang)

    def title(self) -> str:
        return say("marks.all_lessons", self._lang)

    def summary(self) -> str:
        term = self._term
        return say("marks.term_summary", self._lang, students=len(term.names), lessons=len(term.lessons))

    def missing(self, _some_are_unread: bool) -> str:
        return ""

    def legend(self) -> dict[str, str]:
        levels = (*_LEVELS, "excused") if any(book.excused for book in self._term.books) else _LEVELS
        return {level: say(f"marks.is_{level}", self._lang) for level in levels}

    def columns(self) -> list[MarksColumn]:
        columns: list[MarksColumn] = []
        for book in self._term.books:
            possible, name = len(book.counted) * len(book.students), lesson_name(book.title, self._lang)
            share = Fraction(sum(book.scores.values()), possible or 1)
            right = percent(share, self._lang, 0) if possible else ""
            columns.append(
                {
                    "id": book.title,
                    "number": name,
                    "question": name,
                    "right": right,
                    "share": float(share),
                    "counts": True,
                }
            )
        return columns

    def rows(self, strays: set[str]) -> list[MarksRow]:
        term, short = self._term, shortened(self.names)
        return [
            {
                "name": label,
                "short": short[label],
                "marks": [_level(book, name) for book in term.books],
                "texts": self._texts(name),
                "changed": [],
                "right": "{}/{}".format(*term.total(name)),
                "forecast": "" if (points := term.forecast(name)) is None else number(points, self._lang, 0),
                "isStray": self._show_names and name in strays,
                "isBehind": name in term.behind,
            }
            for label, name in self.names.items()
        ]

    def detail(self, kind: str, which: str) -> MarksDetail:
        if kind == "student" and which in self._term.names:
            return self._student(which)
        term, lang = self._term, self._lang
        behind = [self._behind(label, name) for label, name in self.names.items() if name in term.behind]
        lasting = [self._lasting(each) for each in term.misconceptions]
        kept = say("marks.removed_kept", lang, count=len(term.removed))
        found = sections(
            lang,
            behind=behind or [line("", "", say("marks.nobody_behind", lang))],
            lasting=lasting or [line("", "", say("marks.none_lasting", lang))],
            removed=[line("", "", kept, ", ".join(term.removed) if self._show_names else "")]
            if term.removed
            else [],
        )
        return detail_of("term", "", self.title(), say("marks.choose_in_term", lang), found)

    def _behind(self, label: str, name: str) -> MarksLine:
        (right, total), lang = self._term.behind[name], self._lang
        if not any(name in book.scores for book in self._term.latest):
            return line("", label, say("marks.none_lately", lang))
        books = (book for book in self._term.latest if _level(book, name) == "missing")
        missed = [lesson_name(book.title, lang) for book in books]
        absent = say("marks.absent_lately", lang, lessons=", ".join(missed)) if missed else ""
        return line("", label, say("marks.right_lately", lang, right=right, total=total), absent)

    def _texts(self, name: str) -> list[str]:
        return [
            ""
            if name not in book.scores
            else f"{book.scores[name]}/{len(book.counted)}"
            if book.counted
            else "•"
            for book in self._term.books
        ]

    def _lasting(self, slip: Misconception) -> MarksLine:
        lang, again = self._lang, slip.repeated_by
        places = [
            say(
                "marks.slip_in",
                lang,
                lesson=lesson_name(title, lang),
                labels=len(slip.labels[title]),
                questions=", ".join(slip.labels[title]),
                count=len(who),
            )
            for title, who in slip.lessons.items()
        ]
        key = "marks.repeated_by" if self._show_names else "marks.repeated_by_count"
        repeated = say(key, lang, count=len(again), names=", ".join(again)) if again else ""
        return line("", *_named(slip, lang), *places, repeated)

    def _student(self, name: str) -> MarksDetail:
        term, lang = self._term, self._lang
        label = next(label for label, each in self.names.items() if each == name)
        lessons = [
            line(
                "",
                f"{lesson_name(title, lang)}:",
                text or say(f"marks.is_{lesson.book.absence(name)}", lang),
                lesson.comments.get(name, "") if self._show_names else "",
            )
            for (title, lesson), text in zip(term.lessons.items(), self._texts(name), strict=True)
        ]
        lasting = [
            line(
                "",
                *_named(each, lang),
                " · ".join(lesson_name(title, lang) for title, who in each.lessons.items() if name in who),
            )
            for each in term.misconceptions
            if name in each.repeated_by
        ]
        found = sections(lang, lasting=lasting, lessons=lessons)
        return detail_of("student", label, label, standing(term, name, lang), found)


def _named(slip: Misconception, lang: str) -> tuple[str, str]:
    """A known slip goes by its name, and the teacher's own by its feedback."""
    key = f"marks.slip_{slip.example.slip}"
    return (say(key, lang), "") if has_entry(key) else ("", misconception(slip.example, lang))


def standing(term: Term, name: str, lang: str) -> str:
    """A student's total, and her forecasts if she has made any."""
    right, total = term.total(name)
    words = say("marks.right_of", lang, right=right, total=total)
    if (points := term.forecast(name)) is None:
        return words
    count = len(term.forecasts[name])
    return f"{words} · {say('marks.forecast_points', lang, points=number(points, lang, 0), count=count)}"


def _level(book: Markbook, name: str) -> str:
    if name not in book.scores:
        return book.absence(name)
    if not book.counted:
        return ""
    share = Fraction(book.scores[name], len(book.counted))
    return "most" if share >= _MOST else "half" if 2 * share >= 1 else "few"
