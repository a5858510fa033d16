"""A class's record as the marks use it: hand-ins and the teacher's decisions go in, and a term comes out."""

import json
import secrets
import weakref
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, TypedDict

from tiles_widget.classroom.classes.class_list import ClassList, checked_student_name
from tiles_widget.classroom.classes.names import name_key
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.journals import journal_file
from tiles_widget.classroom.lessons.answer_keys import keys_stamp
from tiles_widget.classroom.markbook.entries import Entry, entries_of
from tiles_widget.classroom.markbook.reading.found import Found, Typed
from tiles_widget.hosting.work import digest
from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import Phrase

from .collating import Collated, first_guess
from .decisions import DECISION, Topic, Verdict, Who, decision_key
from .markbook import Mark
from .matching import Name
from .term import Term, term_of

HAND_IN, ADDITION = "hand-in", "addition"  # kinds of item
MAX_COMMENT_LENGTH = 2000


class Addition(TypedDict):
    """The keys of the hand-ins that joined the record together. While it `is_out`, they do not count."""

    when: str
    keys: list[str]
    titles: list[str]
    names: list[str]
    is_out: bool


class Gradebook:
    """It has a connection of its own, so it never waits for a room, and outlasts one.

    `loose` is work that is shown with the record's and is not in it.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.loose: tuple[Found, ...] = ()
        self._kept: dict[str, Entry] = {}
        self._latest: tuple[object, Term] | None = None
        weakref.finalize(self, record.close)

    def term(self, lang: str) -> Term:
        """The marks as they stand. It is the same object until something changes."""
        stamp = self._stamp(lang)
        if not self._latest or self._latest[0] != stamp:
            self._latest = stamp, self._term_with(_entries(self.loose, lang), lang)
        return self._latest[1]

    def _stamp(self, lang: str) -> object:
        return self.record.stamp, keys_stamp(), lang

    def _term_with(self, entries: Sequence[Entry], lang: str) -> Term:
        self.record.catch_up()
        keys = self._counted_keys()
        if not self._kept.keys() >= set(keys):
            kept = self.record.items(HAND_IN)
            self._kept |= {key: _entry_from(kept[key]) for key in kept.keys() - self._kept.keys()}
            keys = [key for key in keys if key in kept]
        both = enumerate([*(self._kept[key] for key in keys), *entries], 1)
        return term_of(self.record, [replace(entry, place=place) for place, entry in both], lang)

    def _counted_keys(self) -> list[str]:
        out = {key for each in self.additions.values() if each["is_out"] for key in each["keys"]}
        return [key for key in self.record.keys(HAND_IN) if key not in out]

    @property
    def additions(self) -> dict[str, Addition]:
        """By id, oldest first."""
        return self.record.items(ADDITION)

    def hold(self, found: Iterable[Found], lang: str) -> None:
        """Make this the loose work, unless it is refused."""
        found, stamp = tuple(found), self._stamp(lang)
        self._latest = stamp, self._term_with(_entries(found, lang), lang)
        self.loose = found

    def add(self, found: Sequence[Found], lang: str) -> list[str]:
        """Put hand-ins into the record, and return the keys of the new ones. What is unread stays loose."""
        known, when = set(self._counted_keys()), f"{datetime.now():%Y-%m-%d %H:%M}"
        new: dict[str, Entry] = {}
        for entry in _entries(found, lang):
            if entry.was_read and (key := _key_of(entry)) not in known:
                new.setdefault(key, entry)
        if new:
            term_of(self.record, list(new.values()), lang)  # which refuses too many students
            with self.record.at_once():
                newest = max((student.id for student in self.record.students()), default=0)
                self.forget(new)  # they may be in an addition that was taken out
                for key, entry in new.items():
                    where = Phrase("marks.added_on", where=entry.where, when=when)
                    self._kept[key] = entry = replace(entry, where=where, newest_student=newest)
                    self.record.put_item(HAND_IN, key, _document_of(entry, lang))
                addition = Addition(
                    when=when,
                    keys=list(new),
                    titles=sorted({entry.work.title for entry in new.values()}),
                    names=[entry.work.name or entry.sent_as for entry in new.values()],
                    is_out=False,
                )
                self.record.put_item(ADDITION, secrets.token_hex(6), addition)
        unread = (*self.loose, *(each for each in found if isinstance(each.work, Phrase | Typed)))
        self.loose = tuple({repr(each): each for each in unread}.values())
        self._latest = None
        return list(new)

    def forget(self, keys: Collection[str]) -> None:
        """Erase these hand-ins, as if they had never been added."""
        with self.record.at_once():
            for key in keys:
                self.record.put_item(HAND_IN, key, None)
            for addition_id, addition in self.additions.items():
                if (left := [key for key in addition["keys"] if key not in keys]) != addition["keys"]:
                    self.record.put_item(ADDITION, addition_id, addition | {"keys": left} if left else None)

    def switch(self, addition_id: str, is_out: bool) -> None:
        if addition := self.additions.get(addition_id):
            self.record.put_item(ADDITION, addition_id, addition | {"is_out": is_out})

    def unlisted_among(self, keys: Iterable[str], lang: str) -> int:
        """How many of these hand-ins came under a name that is still to be matched."""
        term, places = self.term(lang), {self._kept[key].where for key in keys if key in self._kept}
        names = (name for lesson in term.lessons.values() for name in lesson.matching.names)
        strays = (name for name in names if name.is_stray and not name.matched)
        return sum(name.entry.where in places for name in strays) if term.students.has_list else 0

    @property
    def is_empty(self) -> bool:
        return not (self.record.students() or self.record.keys(HAND_IN))

    @property
    def decisions(self) -> dict[str, Any]:
        return self.record.items(DECISION)

    def take_students_of(self, other: "Gradebook") -> None:
        """Unless this class has a list of its own."""
        if not (class_list := ClassList(self.record)).students:
            class_list.add(each.name for each in other.record.students())

    def take_over(self, other: "Gradebook", lang: str) -> list[str]:
        """Add another's loose work, as `add` does, with its students and what was decided about it."""
        with self.record.at_once():
            self.take_students_of(other)
            own = self.decisions
            self.decide({key: value for key, value in other.decisions.items() if key not in own})
            return self.add(other.loose, lang)

    def decide(self, decisions: Mapping[str, Any]) -> None:
        """Keep these, by key. None takes one back."""
        with self.record.at_once():
            for key, value in decisions.items():
                self.record.put_item(DECISION, key, value)

    def match(self, term: Term, title: str, name: Name, student: str | None) -> None:
        """Count a name's work for a student. It is remembered, unless that name is another student's."""
        students, changes = term.students, dict[str, Who | None]()
        if student is None or not students.has_list:  # then the earlier match was wrong in every lesson
            earlier = self._matches_of(name.key).items()
            changes = {key: None for key, who in earlier if students.called(who) == name.matched}
        who = None if student is None else students.who(student)
        if student is not None:
            changes |= dict.fromkeys(self._matches_of(name_key(student)))  # or the two would go in a circle
        changes[decision_key("match", title, name.key)] = who
        if student is None or name.label not in students.roster.places:
            changes[decision_key("match", None, name.key)] = who
        self.decide(changes)

    def _matches_of(self, owner_key: str) -> dict[str, Who]:
        decisions = ((key, json.loads(key), value) for key, value in self.decisions.items())
        return {
            key: who for key, (topic, _, *about), who in decisions if [topic, *about] == ["match", owner_key]
        }

    def rename(self, term: Term, student: str, new_name: str) -> None:
        """Mend a name in every lesson."""
        new_name = checked_student_name(new_name)
        if student in term.students.listed:
            ClassList(self.record).rename(student, new_name)
            return
        with self.record.at_once():
            for title, lesson in term.lessons.items():
                for name in lesson.matching.names:
                    if (name.matched or name.label) == student:
                        self.match(term, title, name, new_name)

    def move(self, term: Term, lesson: Collated, student: str, question: str, to: str | None) -> None:
        """Give a student's work on a question, or on the whole lesson, to another student or to nobody."""
        if to is not None and to not in term.names:
            raise BadArgument("marks.unknown_student", value=shown(to))
        if work := _work_of(lesson, student, question):  # or it is a second press
            move = {"from": student, "to": to and term.students.who(to), "question": question, "work": work}
            self.decide({decision_key("move", lesson.book.title, secrets.token_hex(6)): move})

    def override(self, term: Term, lesson: Collated, student: str, question: str, mark: Mark | None) -> None:
        self._replace(term, lesson, "mark", student, question, mark)

    def comment(self, term: Term, lesson: Collated | None, student: str, text: str) -> None:
        """On her work in one lesson, or in the whole term."""
        if len(text) > MAX_COMMENT_LENGTH:
            raise BadArgument("marks.long_comment", most=MAX_COMMENT_LENGTH)
        if lesson:
            self._replace(term, lesson, "comment", student, "", text.strip() or None)
            return
        # An earlier comment may have been made under another of her names.
        earlier = [
            who for (who,) in term.decisions.on("comment", None) if term.students.called(who) == student
        ]
        changes: dict[str, str | None] = {decision_key("comment", None, who): None for who in earlier}
        self.decide(
            changes | {decision_key("comment", None, term.students.who(student)): text.strip() or None}
        )

    def _replace(
        self, term: Term, lesson: Collated, topic: Topic, student: str, question: str, value: str | None
    ) -> None:
        title, earlier = lesson.book.title, lesson.verdicts.get((topic, student, question), [])
        changes: dict[str, Verdict | None] = {decision_key(topic, title, key): None for key in earlier}
        if value:
            changes[decision_key(topic, title, secrets.token_hex(6))] = Verdict(
                who=term.students.who(student),
                value=value,
                work=_work_of(lesson, student, question) or _work_of(lesson, student, ""),
                question=question,
                guess=first_guess(lesson.book.by_name.get(student), question),
            )
        self.decide(changes)


def _work_of(lesson: Collated, student: str, question: str) -> list[str]:
    """The keys of her work on a question, or with none on the whole lesson."""
    return [key for key, piece in lesson.work.get(student, {}).items() if question in ("", piece)]


def _entries(found: Iterable[Found], lang: str) -> list[Entry]:
    # The marks have no question of their own, so nothing tells what a typed answer is for.
    return entries_of(found, lambda _typed, _has_name: Phrase("marks.plain_text"), lang)


def _key_of(entry: Entry) -> str:
    """The same for the same hand-in from the same sender, whichever line or language it is read in."""
    work = entry.work
    pieces = [
        (each.id, each.version, each.saved, each.code, each.skipped, each.tries) for each in work.pieces
    ]
    return digest(repr((work.title, work.name, work.fresh_starts, pieces, entry.sent_as, entry.folder)))


def _document_of(entry: Entry, lang: str) -> dict[str, Any]:
    return {
        "where": entry.where.text(lang),
        "work": asdict(replace(entry.work, earlier=(), questions={})),
        "sent_as": entry.sent_as,
        "sender_is_guessed": entry.sender_is_guessed,
        "folder": entry.folder,
        "newest_student": entry.newest_student,
    }


def _entry_from(document: dict[str, Any]) -> Entry:
    where = Phrase("marks.as_kept", where=document["where"])
    fields: dict[str, Any] = document | {"where": where, "work": journal_file.from_document(document["work"])}
    return Entry(0, **fields)
