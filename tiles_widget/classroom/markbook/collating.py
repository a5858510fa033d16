"""From what a class handed in to its markbook, with a note of all that had to be decided on the way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tiles_widget.classroom.classes.names import Roster, is_part_of, suggestion, told_apart
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase, say

from .counting import Version, oldest_first, what_changed, which_count
from .entries import Entry, entries_of, under_the_journals_ids
from .markbook import Markbook, Student
from .owners import Owner, owners_of
from .reading.found import Found, Typed

MAX_STUDENTS, MAX_QUESTIONS = 1000, 200


class Name(NamedTuple):
    """A name under which work came. A stray is one that the teacher should look at."""

    key: str
    label: str
    is_stray: bool
    matched: str | None
    suggested: str | None


class Collated(NamedTuple):
    """One lesson's marks. `lessons` has every title, the commonest first. A name can go to any `choices`."""

    book: Markbook
    lessons: list[str]
    names: list[Name]
    choices: list[str]
    problems: list[Phrase]

    @property
    def some_are_unread(self) -> bool:
        return any(problem.key in ("marks.left_out", "marks.left_out_named") for problem in self.problems)


def collate(
    found: Iterable[Found], roster: Roster, matches: Mapping[str, str], lesson: str | None, lang: str
) -> Collated:
    """`matches` goes from an owner's key to a student. With no such `lesson`, it is the commonest."""
    entries = entries_of(found, _no_typed_answers, lang)
    notes = [
        Phrase("marks.left_out_named" if name else "marks.left_out", name=name, where=where, cause=fault)
        for name, where, fault in ((entry.sent_as, entry.where, entry.fault) for entry in entries)
        if fault
    ]
    lessons = _by_lesson(entries)
    title = lesson if lesson in lessons else next(iter(lessons), "")
    for other, journals in lessons.items():
        if other != title:
            whose = ", ".join(dict.fromkeys(entry.work.name or entry.sent_as or "?" for entry in journals))
            notes.append(Phrase("marks.other_lesson", count=len(journals), title=other, names=whose))
    of_no_lesson = [entry for entry in entries if entry.was_read and not entry.is_journal]
    entries = under_the_journals_ids([*lessons.get(title, []), *of_no_lesson])
    everyone = owners_of(_within_limit(entries, notes), roster, notes)
    if len(everyone) > MAX_STUDENTS:
        raise BadArgument("marks.too_many_students", count=len(everyone), most=MAX_STUDENTS)
    names = _names(everyone, roster, matches, lang)

    by_student: dict[str, list[Entry]] = defaultdict(list)
    for owner, name in zip(everyone, names, strict=True):
        by_student[name.matched or name.label] += owner.entries
        if name.is_stray and not name.matched and owner.name:
            notes += _about_stray(name, roster)
    listed = [place for place in roster.places if place in by_student]
    in_order = [*listed, *sorted(set(by_student) - set(listed), key=lambda name: (folded(name), name))]
    students = [_student(name, by_student[name], notes) for name in in_order]
    book = Markbook.of(title, students, [place for place in roster.places if place not in by_student])
    choices = [*book.missing, *listed] if roster.places else in_order
    return Collated(book, list(lessons), names, choices, [*notes, *book.changed_questions()])


def _no_typed_answers(_typed: Typed, _has_name: bool) -> Phrase:
    """The marks have no question of their own, so nothing tells what a typed answer is for."""
    return Phrase("marks.plain_text")


def _by_lesson(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """The journals by their title, the commonest first."""
    by_title: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.is_journal:
            by_title[folded(entry.work.title)].append(entry)
    return {same[0].work.title: same for same in sorted(by_title.values(), key=len, reverse=True)}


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


def _names(everyone: Sequence[Owner], roster: Roster, matches: Mapping[str, str], lang: str) -> list[Name]:
    labels = _labels(everyone, roster, lang)
    students = set(roster.places or labels.values())
    matched = {
        labels[key]: student for key, student in matches.items() if key in labels and student in students
    }
    taken = {*labels.values(), *matched.values()}
    missing = [place for place in roster.places if place not in taken]
    names = []
    for owner in everyone:
        label = labels[owner.key]
        if roster.places:
            is_stray = label not in students
            suggested = suggestion(owner.name, missing) if is_stray and owner.name else None
            if is_stray and owner.name and not suggested:  # perhaps a second hand-in
                suggested = suggestion(owner.name, roster.places)
        else:
            suggested = _fuller_name(label, students - set(matched)) if owner.name else None
            is_stray = bool(suggested) or label != owner.name
        student = matched.get(label)
        names.append(
            Name(owner.key, label, is_stray or bool(student), student, None if student else suggested)
        )
    return names


def _labels(everyone: Sequence[Owner], roster: Roster, lang: str) -> dict[str, str]:
    """By key, a place on the roster, or else a name that no one else has."""
    labels: dict[str, str] = {}
    free = set(roster.places)
    for owner in sorted(everyone, key=lambda owner: owner.name not in free):
        if place := next((place for place in roster.places_for(owner.name) if place in free), None):
            labels[owner.key] = place
            free.remove(place)
    strays = [owner for owner in everyone if owner.key not in labels]
    names = told_apart((owner.name or say("marks.nameless", lang) for owner in strays), roster.places)
    return labels | {owner.key: name for owner, name in zip(strays, names, strict=True)}


def _fuller_name(name: str, others: Iterable[str]) -> str | None:
    fuller = [
        other
        for other in others
        if len(other) > len(name) and not other.endswith(")") and is_part_of(name, other)
    ]
    return fuller[0] if len(fuller) == 1 else None


def _about_stray(name: Name, roster: Roster) -> list[Phrase]:
    if not roster.places:
        return [Phrase("marks.perhaps_same", name=name.label, other=name.suggested)] if name.suggested else []
    key = "marks.stray_perhaps" if name.suggested else "marks.stray"
    return [Phrase(key, name=name.label, other=name.suggested)]


def _student(name: str, entries: Sequence[Entry], notes: list[Phrase]) -> Student:
    """All of one student's hand-ins as one."""
    counted, others = which_count(
        [Version(entry, piece, (piece.kind, piece.id)) for entry in entries for piece in entry.work.pieces]
    )
    notes += _about_copies(name, [entry for entry in oldest_first(entries) if entry.is_journal])
    for other, stands in others:
        if not other.entry.is_journal:
            what = "guess" if other.piece.tries and other.piece.code != stands.piece.code else "code"
            notes.append(Phrase(f"marks.second_{what}", name=name, where=other.entry.where))
    fresh_starts = max(entry.work.fresh_starts for entry in entries)
    return Student(name, tuple(version.piece for version in counted), fresh_starts)


def _about_copies(name: str, journals: Sequence[Entry]) -> Iterator[Phrase]:
    """A note for each of a student's journals after the oldest."""
    for index, later in enumerate(journals[1:], 1):
        twin = next((entry for entry in journals[:index] if _are_identical(entry, later)), None)
        earlier = twin or journals[index - 1]
        what = "identical" if twin else what_changed(earlier.work, later.work)
        yield Phrase(f"marks.twice_{what}", name=name, earlier=earlier.where, later=later.where)


def _are_identical(one: Entry, other: Entry) -> bool:
    return (one.work.pieces, one.work.fresh_starts) == (other.work.pieces, other.work.fresh_starts)
