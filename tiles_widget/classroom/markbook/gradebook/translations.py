"""One lesson that a class did in two languages, as "Lesson 1" and "Aula 1", counted as one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import count

from tiles_widget.classroom.classes.phone_work import PhoneLesson
from tiles_widget.classroom.codes import code_in
from tiles_widget.classroom.lessons.lesson import own_label
from tiles_widget.classroom.markbook.entries import Entry
from tiles_widget.hosting.work import Piece

from .decisions import OWN_ID, lesson_key

_CODES_PRECISION = Fraction(1, 10**8)


def join_translations(handed: dict[str, list[Entry]], phones: dict[str, PhoneLesson]) -> dict[str, str]:
    """Move a lesson's work under the title and questions that most students had.

    Returns the id that each of the other language's questions now has.
    """

    def students(title: str) -> int:
        return len(handed.get(title, ())) + (len(phones[title].pieces) if title in phones else 0)

    def questions(title: str) -> list[Piece]:
        asked = phones[title].questions.values() if title in phones else ()
        answered = (piece for entry in handed.get(title, ()) for piece in entry.work.pieces)
        return [piece for piece in (*answered, *asked) if piece.kind == "prediction"]

    commonest: dict[str, str] = {}
    ids: dict[str, str] = {}
    for title in sorted(handed.keys() | phones.keys(), key=lambda title: (-students(title), title)):
        main = commonest.setdefault(lesson_key(title), title)
        if main != title and (twins := _twins(questions(title), questions(main))) is not None:
            ids |= {own: twin.id for own, twin in twins.items()}
            handed.setdefault(main, []).extend(_entry_as(each, main, twins) for each in handed.pop(title, ()))
            if title in phones:
                phones[main] = _joined(phones.get(main), phones.pop(title), twins)
    return ids


def _twins(own: list[Piece], main: list[Piece]) -> dict[str, Piece] | None:
    """By id, the question that has the same label, or None if the right answers tell two lessons."""
    labelled = {label: piece for piece, label in reversed(_labels(main))}
    twins = {piece.id: labelled[label] for piece, label in _labels(own) if label in labelled}
    theirs = _right_answers(main)
    gaps = [
        abs(answer - theirs[twins[key].id])
        for key, answer in _right_answers(own).items()
        if key in twins and twins[key].id in theirs
    ]
    return twins if max(gaps, default=0) < _CODES_PRECISION else None


def _labels(pieces: list[Piece]) -> list[tuple[Piece, str]]:
    """Those with no label of their own go by their order, which is not known of extensions."""
    places = count()
    distinct = {piece.id: piece for piece in pieces}.values()
    known = (piece for piece in distinct if own_label(piece.question) or not piece.state.get("extension"))
    return [(piece, own_label(piece.question) or f"#{next(places)}") for piece in known]


def _right_answers(pieces: Iterable[Piece]) -> dict[str, Fraction]:
    answers = {}
    for piece in pieces:
        if "exact" in piece.state:
            answers[piece.id] = Fraction(piece.state["exact"])
        elif piece.id not in answers and (code := code_in(piece.code)):
            answers[piece.id] = code.exact
    return answers


def _piece_as(piece: Piece, twins: Mapping[str, Piece]) -> Piece:
    if (twin := twins.get(piece.id)) is None:
        return piece
    return replace(piece, id=twin.id, question=twin.question, state={**piece.state, OWN_ID: piece.id})


def _entry_as(entry: Entry, title: str, twins: Mapping[str, Piece]) -> Entry:
    pieces = tuple(_piece_as(piece, twins) for piece in entry.work.pieces)
    return replace(entry, work=replace(entry.work, title=entry.work.title and title, pieces=pieces))


def _joined(main: PhoneLesson | None, other: PhoneLesson, twins: Mapping[str, Piece]) -> PhoneLesson:
    """Whoever answered a question in both languages keeps her answer in the commoner."""
    main = main or other._replace(questions={}, pieces={})
    for question in (_piece_as(piece, twins) for piece in other.questions.values()):
        main.questions.setdefault(question.id, question)
    for student, pieces in other.pieces.items():
        main.pieces[student] = [*(_piece_as(each, twins) for each in pieces), *main.pieces.get(student, ())]
    return main
