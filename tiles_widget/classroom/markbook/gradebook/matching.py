"""Which student each name on a lesson's hand-ins counts for: by the class list, or as the teacher said."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from tiles_widget.classroom.classes.names import are_alike, is_part_of, name_keys, suggestion, told_apart
from tiles_widget.classroom.markbook.entries import Entry
from tiles_widget.classroom.markbook.owners import Owner, hold_different_work
from tiles_widget.text import Phrase, say

from .decisions import Students, Who


class Name(NamedTuple):
    """A name under which work came. A stray is one that the teacher should look at."""

    key: str
    entry: Entry  # the first
    label: str
    is_stray: bool
    matched: str | None
    suggested: str | None


class Labels:
    """Gives a student who is on no list the same label in every lesson, and nobody else that one."""

    def __init__(self, lessons: Collection[Sequence[Owner]], students: Students, lang: str) -> None:
        owners = [owner for lesson in lessons for owner in lesson]
        self._students, self._nameless = students, say("marks.nameless", lang)
        keys = name_keys((owner.name for owner in owners if owner.name), students.roster)
        first: dict[str, str] = {}
        self.spellings = {name: first.setdefault(key, name) for name, key in keys.items()}
        self._numbered: dict[str, str] = {}  # by an owner's key
        self._given: dict[str, str] = {}  # to those who have a namesake, by sender
        self._namesakes: dict[str, set[str]] = defaultdict(set)  # by sender, those seen in the same lesson
        for lesson in lessons:
            by_name: dict[str, set[str]] = defaultdict(set)
            for owner in lesson:
                by_name[owner.name_key].add(_sender(owner))
            for senders in by_name.values():
                for sender in senders if len(senders) > 1 else ():
                    self._namesakes[sender] |= senders - {sender}

    def of(self, owners: Sequence[Owner], gone: Collection[str]) -> dict[str, str]:
        """By key, a place on the class list, or else a name that no one else has. The `gone` choose last."""
        places, taken = set(self._students.roster.places), set()
        labels: dict[str, str] = {}
        for owner in sorted(
            owners,
            key=lambda each: (each.key in gone, _sender(each) not in self._given, each.name not in places),
        ):
            newest = max(
                inf if each.newest_student is None else each.newest_student for each in owner.entries
            )
            fitting = self._students.places_for(owner.name, newest)
            if owner.name and not fitting and (spelt := self.spellings[owner.name]) not in places:
                fitting = [spelt]
            if (sender := _sender(owner)) in self._given:
                fitting = [self._given[sender]]
            elif sender in self._namesakes:
                theirs = {self._given.get(other) for other in self._namesakes[sender]}
                fitting = [label for label in fitting if label not in theirs]
            free = (
                label for label in fitting if label not in taken or _was_called(owner, label, labels, owners)
            )
            labels[owner.key] = next(free, None) or self._numbered_label(owner)
            taken.add(labels[owner.key])
            if sender in self._namesakes and sender != owner.name_key:
                self._given.setdefault(sender, labels[owner.key])
        return labels

    def _numbered_label(self, owner: Owner) -> str:
        if owner.key not in self._numbered:
            used = [*self._students.roster.places, *self.spellings.values(), *self._numbered.values()]
            [self._numbered[owner.key]] = told_apart([owner.name or self._nameless], used)
        return self._numbered[owner.key]


def _sender(owner: Owner) -> str:
    """The key that she would have beside a namesake. A school's site gives her the same folder each time."""
    folder = owner.entries[0].folder
    return f"{owner.key}\n{folder}" if folder and owner.key == owner.name_key else owner.key


def _was_called(owner: Owner, label: str, labels: Mapping[str, str], owners: Sequence[Owner]) -> bool:
    """Whether the label's holders only have another name of the same student's, as after a renaming."""
    holders = [other for other in owners if labels.get(other.key) == label]
    return not any(other.name_key == owner.name_key or hold_different_work(owner, other) for other in holders)


class Matching:
    """One lesson's names. `matches` are those that the teacher made in this lesson, by an owner's key.

    `gone` are the keys of those whose work she has all moved or removed. Nothing more is asked about them.
    """

    def __init__(
        self,
        owners: Sequence[Owner],
        notes: Sequence[Phrase],
        matches: Mapping[str, Who],
        gone: Collection[str],
        labels: Labels,
        students: Students,
    ) -> None:
        self._owners, self._students, self._labels = owners, students, labels.of(owners, gone)
        present = [owner for owner in owners if owner.key not in gone]
        self._places = set(students.roster.places)
        self._matched: dict[str, str] = {}  # by key
        for owner in owners:
            if owner.key in matches:
                self._match(owner, students.called(matches[owner.key]))
        for owner in present:
            student = students.remembered(owner.key)
            if student and owner.key not in self._matched and self._can_only_be(owner, student, present):
                self._match(owner, student)
        self._unlisted = {
            label: self._matched.get(key, label)
            for key, label in self._labels.items()
            if label not in self._places
        }
        known = {*students.listed, *labels.spellings.values()}
        known -= {self._labels[key] for key in self._matched}
        taken = {self._student_of(owner) for owner in present}
        missing = [name for name in students.listed if name not in taken]
        self.names = [self._name(owner, missing, known) for owner in present]
        settled = {
            entry.where
            for owner in owners
            if owner.key in gone or owner.key in self._matched
            for entry in owner.entries
        }
        self.notes = [note for note in notes if not _is_about(note, settled)]
        self.notes += self._about_strays(present)

    def entries(self) -> Iterator[tuple[str, Entry]]:
        """Each hand-in, with the student that it counts for."""
        return ((self._student_of(owner), entry) for owner in self._owners for entry in owner.entries)

    def whose(self, who: Who) -> str:
        """The student that a decision is about, whose name may have been matched since."""
        if isinstance(who, str) and who in self._unlisted:
            return self._unlisted.get(self._unlisted[who], self._unlisted[who])
        return self._students.called(who)

    def _student_of(self, owner: Owner) -> str:
        student = self._matched.get(owner.key, self._labels[owner.key])
        return self._unlisted.get(student, student)

    def _match(self, owner: Owner, student: str) -> None:
        if student in self._places or not self._students.has_list:  # or the list has changed since
            self._matched[owner.key] = student

    def _can_only_be(self, owner: Owner, student: str, present: Sequence[Owner]) -> bool:
        """Whether a match from another lesson is safe here. Two students may well both sign "Ana"."""
        if self._labels[owner.key] in self._places:
            return False
        is_by_name_alone = owner.key == owner.name_key
        if is_by_name_alone and sum(are_alike(owner.name, name) for name in self._students.listed) > 1:
            return False
        return not any(
            self._matched.get(other.key, self._labels[other.key]) == student
            and hold_different_work(owner, other)
            for other in present
            if other is not owner
        )

    def _name(self, owner: Owner, missing: Sequence[str], known: Iterable[str]) -> Name:
        label, students = self._labels[owner.key], self._students
        named = partial(Name, owner.key, owner.entries[0], label)
        if owner.key in self._matched:
            return named(True, self._student_of(owner), None)
        if label in self._places:
            return named(False, None, None)
        suggested = students.remembered(owner.key)
        if owner.name and students.has_list:  # if not a missing student's, it may be a second hand-in
            suggested = (
                suggested or suggestion(owner.name, missing) or suggestion(owner.name, students.listed)
            )
        elif owner.name:
            suggested = suggested or _fuller_name(label, known)
        is_numbered = not owner.name or (label.endswith(")") and label != owner.name)
        return named(students.has_list or is_numbered or bool(suggested), None, suggested)

    def _about_strays(self, present: Sequence[Owner]) -> Iterator[Phrase]:
        for owner, name in zip(present, self.names, strict=True):
            if not name.is_stray or name.matched or not owner.name:
                continue
            if self._students.has_list:
                key = "marks.stray_perhaps" if name.suggested else "marks.stray"
                yield Phrase(key, name=name.label, other=name.suggested)
            elif name.suggested:
                yield Phrase("marks.perhaps_same", name=name.label, other=name.suggested)


def _is_about(note: Phrase, places: Collection[Phrase]) -> bool:
    """Whether it is a doubt about whose the work is that came from one of these places."""
    is_a_doubt = "cause" not in note.fields
    return is_a_doubt and any(isinstance(field, Phrase) and field in places for field in note.fields.values())


def _fuller_name(name: str, others: Iterable[str]) -> str | None:
    fuller = [
        other
        for other in others
        if len(other) > len(name) and not other.endswith(")") and is_part_of(name, other)
    ]
    return fuller[0] if len(fuller) == 1 else None
