"""A page to print for each student, with her work and the teacher's comments."""

from collections.abc import Iterable, Iterator

from tiles_widget.drawing import printing
from tiles_widget.drawing.svg import Node, el
from tiles_widget.text import say

from .collating import Collated
from .lesson_drawing import mark_in_words, misconception, other_work, tries_in_words
from .markbook import Student
from .term import Term, lesson_name
from .term_drawing import standing


def student_pages(term: Term, lesson: Collated | None, names: Iterable[str], lang: str) -> bytes:
    """With no `lesson`, the pages have the whole term."""
    title = term.class_name or say("marks.title", lang)
    return printing.document(title, (_page(term, lesson, name, lang) for name in names), lang)


def _page(term: Term, lesson: Collated | None, name: str, lang: str) -> Node:
    head = el("header", el("h1", name), el("small", term.class_name))
    if lesson:
        return el("section", head, *_lesson(lesson, name, lang))
    parts = [part for each in term.lessons.values() for part in _lesson(each, name, lang)]
    return el("section", head, el("p", standing(term, name, lang)), _comment(term.comments.get(name)), *parts)


def _lesson(lesson: Collated, name: str, lang: str) -> Iterator[Node | None]:
    book, student = lesson.book, lesson.book.by_name.get(name)
    result = say(f"marks.is_{book.absence(name)}", lang)
    if student:
        result = say("marks.right_of", lang, right=book.scores[name], total=len(book.counted))
    title = lesson_name(book.title, lang)
    yield el("h2", title if student and not book.counted else f"{title}: {result}")
    yield _comment(lesson.comments.get(name))
    if student:
        yield el("table", *(_row(lesson, student, question, lang) for question in book.questions))
        yield from (el("p", el("small", " ".join(work))) for work in other_work(student, lang))


def _row(lesson: Collated, student: Student, question: str, lang: str) -> Node:
    mark = mark_in_words(student, question, lang)
    if question not in lesson.book.counted:
        mark += f" ({say('marks.uncounted', lang)})"
    piece = student.answers.get(question)
    tries = [el("p", line) for line in tries_in_words(piece, lang)]
    if piece and piece.tries and not student.is_right(question):
        tries.append(el("small", misconception(piece.tries[-1], lang)))
    wording = ". ".join(lesson.book.labels[question])
    return el("tr", el("td", wording), el("td", *tries, width="33%"), el("td", mark, width="17%"))


def _comment(text: str | None) -> Node | None:
    return el("blockquote", text) if text else None
