"""A class's marks for every lesson, and what they say together."""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from statistics import median_low
from typing import NamedTuple

from tiles_widget.classroom.classes.phone_work import PhoneLesson, forecast_scores, phone_lessons
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.codes import code_in
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.classroom.markbook.entries import Entry, under_the_journals_ids
from tiles_widget.classroom.markbook.marking_again import marked_again
from tiles_widget.classroom.markbook.owners import Owner, owners_of
from tiles_widget.classroom.quizzes.kept_quiz import Key
from tiles_widget.classroom.quizzes.quiz_checks import MAX_TRIES
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.names import folded
from tiles_widget.text import LANGUAGES, Phrase, say

from .collating import Collated, Taught, collate, comments_by_student, is_all_moved, moved_work
from .decisions import DECISION, Decisions, Students, lesson_key
from .markbook import Markbook, in_lesson_order
from .matching import Labels, Matching
from .translations import join_translations

MAX_STUDENTS, MAX_QUESTIONS = 1000, 200
RECENT_LESSONS = 3
_BY_PHONE = Phrase("marks.by_phone")


class Score(NamedTuple):
    right: int
    out_of: int


class Misconception(NamedTuple):
    """One slip, with a try that shows it. By title, `lessons` has who made it, and `labels` in what."""

    example: Try
    lessons: dict[str, set[str]]
    labels: dict[str, dict[str, None]]

    @property
    def repeated_by(self) -> list[str]:
        """Those who made it in more than one lesson."""
        times = Counter(name for names in self.lessons.values() for name in names)
        return sorted((name for name, count in times.items() if count > 1), key=folded)


@dataclass(frozen=True)
class Term:
    """`lessons` are by title, in the order taught. `usual` is the one to show until another is chosen.

    `comments` and `forecasts` are by student. `unread` says what could not be read.
    """

    class_name: str
    students: Students
    decisions: Decisions
    lessons: dict[str, Collated]
    usual: Collated
    comments: dict[str, str]
    forecasts: dict[str, list[Fraction]]
    unread: list[Phrase]

    @property
    def books(self) -> list[Markbook]:
        return [lesson.book for lesson in self.lessons.values()]

    @cached_property
    def names(self) -> list[str]:
        """Everybody who is on the list or has done something."""
        done = {student.name for book in self.books for student in book.students}
        return self.students.in_order(done.union(self.students.listed))

    def total(self, name: str, books: Sequence[Markbook] | None = None) -> Score:
        """A lesson that she did not hand in counts as none right, unless she was not in the class yet."""
        books = [book for book in (self.books if books is None else books) if name not in book.excused]
        return Score(
            sum(book.scores.get(name, 0) for book in books), sum(len(book.counted) for book in books)
        )

    def forecast(self, name: str) -> Fraction | None:
        """Her mean points for a forecast."""
        points = self.forecasts.get(name)
        return sum(points, Fraction(0)) / len(points) if points else None

    @cached_property
    def latest(self) -> list[Markbook]:
        """The last lessons that tell who is behind. One tells nothing until half of the class has done it."""
        done = [book for book in self.books if book.counted and 2 * len(book.students) >= len(self.names)]
        return done[-RECENT_LESSONS:]

    @cached_property
    def behind(self) -> dict[str, Score]:
        """Those with under half right lately, and a smaller share than the class's, the lowest first."""
        # A name that is still to be matched is no student.
        names = self.students.listed if self.students.has_list else self.names
        scores = {name: self.total(name, self.latest) for name in names}
        right, out_of = (
            sum(each.right for each in scores.values()),
            sum(each.out_of for each in scores.values()),
        )
        return {
            name: score
            for name, score in sorted(scores.items(), key=lambda each: each[1].right)
            if 2 * score.right < score.out_of and score.right * out_of < right * score.out_of
        }

    @property
    def removed(self) -> list[str]:
        """Those who have left the class, and have work in its record."""
        return sorted(self.students.removed & {name for each in self.lessons.values() for name in each.work})

    @cached_property
    def misconceptions(self) -> list[Misconception]:
        """The slips that were made in more than one lesson, those that most students repeated first."""
        found: dict[str, Misconception] = {}
        for book in self.books:
            for question in book.questions:
                for student, given in book.tries(question):
                    if slip := given.feedback if given.slip == "feedback" else given.slip:
                        _example, lessons, labels = found.setdefault(slip, Misconception(given, {}, {}))
                        lessons.setdefault(book.title, set()).add(student.name)
                        labels.setdefault(book.title, {})[book.labels[question][0]] = None
        lasting = (each for each in found.values() if len(each.lessons) > 1)
        return sorted(lasting, key=lambda each: -len(each.repeated_by))


def lesson_name(title: str, lang: str) -> str:
    """Class codes and saved games do not say which lesson they are from."""
    return title or say("marks.no_lesson", lang)


def term_of(record: Record, entries: Sequence[Entry], lang: str) -> Term:
    """The marks for these hand-ins and for the record's phone work, as the teacher has decided them."""
    # The students are read last, so that they include whoever has just joined and answered.
    phones, forecasts = phone_lessons(record, lang), forecast_scores(record)
    decisions = Decisions(record.items(DECISION))
    students = Students(record, decisions)
    key_faults: list[Phrase] = []
    entries = marked_again(entries, _asked_by_phone(record), key_faults)
    handed = _by_lesson(entries, is_a_class=record.path is not None)
    titles = {folded(title): title for title in (*handed, *phones)}
    handed = {titles[folded(title)]: own for title, own in handed.items()}
    ids = join_translations(handed, phones)
    notes: dict[str, list[Phrase]] = defaultdict(list)
    owners = {title: _owners(own, students, notes[title]) for title, own in handed.items()}
    labels = Labels(owners.values(), students, lang)

    def collated(title: str) -> Collated:
        matches = {key: who for (key,), who in decisions.on("match", title).items()}
        own, moved = owners.get(title, []), moved_work(decisions, title)
        gone = {owner.key for owner in own if all(is_all_moved(entry, moved) for entry in owner.entries)}
        matching = Matching(own, notes[title], matches, gone, labels, students)
        lesson = phones.get(title, PhoneLesson({}, {}))
        fullest = max((entry.work.pieces for entry in handed.get(title, [])), key=len, default=())
        asked = in_lesson_order(lesson.questions.values(), [piece.id for piece in fullest])
        by_phone = {}
        for student, pieces in lesson.pieces.items():
            with_blanks = {piece.id: piece for piece in (*asked, *pieces)}
            by_phone[student] = Entry(0, _BY_PHONE, HandIn(title, pieces=tuple(with_blanks.values())))
        newest = filter(
            None, [lesson.newest_student, *(each.newest_student for each in handed.get(title, []))]
        )
        newcomers = students.came_after(min(newest, default=sys.maxsize))
        return collate(Taught(title, by_phone, asked, ids, newcomers), matching, students, decisions, lang)

    times = {title: _time(handed.get(title, []), phones.get(title)) for title in (*handed, *phones)}
    in_order = sorted(times, key=lambda title: (times[title][:10], _numbered(title) if times[title] else []))
    lessons = {title: collated(title) for title in in_order}
    if record.path:
        usual = max(reversed(in_order), key=times.__getitem__, default=None)
    else:
        usual = next(iter(handed), None)
    comments = ((students.called(who), text) for (who,), text in decisions.on("comment", None).items())
    return Term(
        record.name,
        students,
        decisions,
        lessons,
        collated("") if usual is None else lessons[usual],
        comments_by_student(comments),
        {students.names[student]: points for student, points in forecasts.items()},
        [
            Phrase("marks.left_out_named" if name else "marks.left_out", name=name, where=where, cause=fault)
            for name, where, fault in ((entry.sent_as, entry.where, entry.fault) for entry in entries)
            if fault
        ]
        + key_faults,
    )


def _asked_by_phone(record: Record) -> Callable[[str], list[Key]]:
    """The record says neither the language nor the tries of a question's notebook."""
    activities = cache(lambda: {each.id: each for each in record.activities() if each.kind == "question"})

    @cache
    def keys(question: str) -> list[Key]:
        if (asked := activities().get(question)) is None:
            return []
        return [Key(json.dumps(asked.content["quiz"]), lang, MAX_TRIES) for lang in LANGUAGES]

    return keys


def _by_lesson(entries: Sequence[Entry], is_a_class: bool) -> dict[str, list[Entry]]:
    """By title, the commonest first. A class code goes with a lesson that has its question.

    If there is none, a class keeps it under no title, since its commonest lesson changes through the term.
    """
    by_title: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.is_journal:
            by_title[folded(entry.work.title)].append(entry)
    lessons = {same[0].work.title: same for same in sorted(by_title.values(), key=len, reverse=True)}
    if untitled := [entry for entry in entries if entry.was_read and not entry.is_journal]:
        otherwise = "" if is_a_class else next(iter(lessons), "")
        titles: dict[str | None, str] = {}
        for title, journals in reversed(lessons.items()):
            pieces = {piece.id: piece for entry in journals for piece in entry.work.pieces if piece.code}
            titles |= dict.fromkeys(map(_coded_question, pieces.values()), title)
        titles.pop(None, None)
        for entry in untitled:
            lessons.setdefault(titles.get(_coded_question(entry.work.pieces[0]), otherwise), []).append(entry)
    return lessons


def _coded_question(piece: Piece) -> str | None:
    code = code_in(piece.code)
    return code.question if code else None


def _owners(entries: Sequence[Entry], students: Students, notes: list[Phrase]) -> list[Owner]:
    owners = owners_of(_within_limit(under_the_journals_ids(entries), notes), students.roster, notes)
    if len(owners) > MAX_STUDENTS:
        raise BadArgument("marks.too_many_students", count=len(owners), most=MAX_STUDENTS)
    return owners


def _time(entries: Sequence[Entry], on_phones: PhoneLesson | None) -> str:
    """When a lesson was taught, as far as is known. One student's clock may be far out."""
    saved = [entry.work.saved for entry in entries if entry.work.saved]
    return (on_phones and on_phones.asked) or median_low(saved or [""])


def _numbered(title: str) -> list[str]:
    """So that "Lesson 2" sorts before "Lesson 10"."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", lesson_key(title))]


def _within_limit(entries: Sequence[Entry], notes: list[Phrase]) -> list[Entry]:
    """One hand-in with a flood of questions must not cost the others their marks."""
    asked = [{piece.id for piece in entry.work.pieces if piece.kind == "prediction"} for entry in entries]
    questions: set[str] = set()
    left_out = set()
    for index in sorted(range(len(entries)), key=lambda index: len(asked[index])):
        if len(questions | asked[index]) <= MAX_QUESTIONS:
            questions |= asked[index]
        else:
            left_out.add(index)
            cause = Phrase("marks.too_many_questions", most=MAX_QUESTIONS)
            notes.append(Phrase("marks.left_out", where=entries[index].where, cause=cause))
    return [entry for index, entry in enumerate(entries) if index not in left_out]
