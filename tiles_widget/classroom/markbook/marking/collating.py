"""From what a class handed in to its markbook, with a note of all that had to be decided on the way."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cmp_to_key
from typing import NamedTuple

from tiles_widget.classroom.codes import Entry, encode, find_codes
from tiles_widget.classroom.experiments.game_trials import fingerprint
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.classroom.markbook.reading.naming import tidy
from tiles_widget.classroom.markbook.reading.recency import have_other_tries, is_newer, newer_piece
from tiles_widget.classroom.markbook.reading.sources import Found
from tiles_widget.game import Game, saving
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase, say
from tiles_widget.text.numbers import all_forms

from .markbook import Markbook, Student
from .name_matching import Roster, is_part_of, suggestion, told_apart
from .senders import Copy, Sender, senders

MAX_STUDENTS, MAX_QUESTIONS = 1000, 200
_LONGEST_TITLE = 100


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
    """`matches` goes from a sender's key to a student. With no such `lesson`, it is the commonest."""
    notes: list[Phrase] = []
    lessons, loose = _by_lesson(found, notes)
    title = lesson if lesson in lessons else next(iter(lessons), "")
    for other, copies in lessons.items():
        if other != title:
            whose = ", ".join(dict.fromkeys(copy.work.name or copy.sent_as or "?" for copy in copies))
            notes.append(Phrase("marks.other_lesson", count=len(copies), title=other, names=whose))
    journals = lessons.get(title, [])
    asked = _questions_by_code(journals) if loose else {}
    copies = _within_limit([*journals, *(_as_copy(each, asked, lang) for each in loose)], notes)
    everyone = senders(copies, roster, notes)
    if len(everyone) > MAX_STUDENTS:
        raise BadArgument("marks.too_many_students", count=len(everyone), most=MAX_STUDENTS)
    names = _names(everyone, roster, matches, lang)

    by_student: dict[str, list[Copy]] = defaultdict(list)
    for sender, name in zip(everyone, names, strict=True):
        by_student[name.matched or name.label] += sender.copies
        if name.is_stray and not name.matched and sender.name:
            notes += _about_stray(name, roster)
    listed = [place for place in roster.places if place in by_student]
    in_order = [*listed, *sorted(set(by_student) - set(listed), key=lambda name: (folded(name), name))]
    students = [_student(name, by_student[name], notes) for name in in_order]
    book = Markbook.of(title, students, [place for place in roster.places if place not in by_student])
    choices = [*book.missing, *listed] if roster.places else in_order
    return Collated(book, list(lessons), names, choices, [*notes, *book.changed_questions()])


def _by_lesson(found: Iterable[Found], notes: list[Phrase]) -> tuple[dict[str, list[Copy]], list[Found]]:
    """The journals by their title, and the codes and games, which name no lesson."""
    journals: dict[str, list[Copy]] = defaultdict(list)
    loose = []
    for each in found:
        if isinstance(each.work, HandIn):
            title = tidy(each.work.title)[:_LONGEST_TITLE] or "?"
            journals[folded(title)].append(_copy(each, replace(each.work.with_every_question(), title=title)))
        elif isinstance(each.work, Entry | Game):
            loose.append(each)
        else:
            cause = each.work if isinstance(each.work, Phrase) else Phrase("marks.plain_text")
            key = "marks.left_out_named" if each.name else "marks.left_out"
            notes.append(Phrase(key, name=each.name, where=each.where, cause=cause))
    commonest_first = sorted(journals.values(), key=len, reverse=True)
    return {copies[0].work.title: copies for copies in commonest_first}, loose


def _copy(found: Found, work: HandIn) -> Copy:
    return Copy(work, found.where, found.name, found.name_is_guessed, _folder(found.where))


def _folder(where: Phrase) -> str:
    """The folder of the file that a place is in. Moodle may have several for a student, under one number."""
    while "outer" in where.fields:
        where = where.fields["outer"]
    path: str = where.fields["name"] if where.key == "pool.file" else ""
    student, is_moodle, _rest = path.partition("_assignsubmission_")
    return student if is_moodle else path.rpartition("/")[0]


def _questions_by_code(journals: Sequence[Copy]) -> dict[str, Piece]:
    """The journals' questions, by the short id under which a class code answers them."""
    coded = {piece.id: piece for copy in journals for piece in copy.work.pieces if piece.tries and piece.code}
    return {
        code.entry.question: piece
        for piece in coded.values()
        for code in find_codes(piece.code)
        if code.entry
    }


def _as_copy(found: Found, asked: Mapping[str, Piece], lang: str) -> Copy:
    """A class code or a saved game, as a journal with one piece."""
    work = found.work
    if isinstance(work, Game):
        document = saving.to_document(work)
        piece = Piece("game", fingerprint(document, 12), "", state={"game": document})
        return _copy(found, HandIn("", pieces=(piece,)))
    assert isinstance(work, Entry)
    exact = all_forms(work.exact, lang, work.is_chance)
    wording = say(f"marks.code_{work.kind}", lang, id=work.question, exact=exact)
    code = encode(work._replace(name=""))
    if work.kind == "prediction":
        given = Try(str(work.total), str(work.total), correct=work.correct)
        piece = Piece("prediction", work.question, wording, (given,), code=code)
        if known := asked.get(work.question):
            piece = replace(piece, id=known.id, question=known.question)
    else:
        kind = "game" if work.kind == "game" else "experiment"
        piece = Piece(kind, f"{work.question}-{work.run}", wording, code=code, version=work.trials)
    return _copy(found, HandIn("", work.name, pieces=(piece,)))


def _within_limit(copies: Sequence[Copy], notes: list[Phrase]) -> list[Copy]:
    """One hand-in with a flood of questions must not cost the others their marks."""
    asked = [{piece.id for piece in copy.work.pieces if piece.kind == "prediction"} for copy in copies]
    questions: set[str] = set()
    left_out = set()
    for index in sorted(range(len(copies)), key=lambda index: len(asked[index])):
        if len(questions | asked[index]) <= MAX_QUESTIONS:
            questions |= asked[index]
        else:
            left_out.add(index)
            cause = Phrase("marks.too_many_questions", most=MAX_QUESTIONS)
            notes.append(Phrase("marks.left_out", where=copies[index].where, cause=cause))
    return [copy for index, copy in enumerate(copies) if index not in left_out]


def _names(everyone: Sequence[Sender], roster: Roster, matches: Mapping[str, str], lang: str) -> list[Name]:
    labels = _labels(everyone, roster, lang)
    students = set(roster.places or labels.values())
    matched = {
        labels[key]: student for key, student in matches.items() if key in labels and student in students
    }
    taken = {*labels.values(), *matched.values()}
    missing = [place for place in roster.places if place not in taken]
    names = []
    for sender in everyone:
        label = labels[sender.key]
        if roster.places:
            is_stray = label not in students
            suggested = suggestion(sender.name, missing) if is_stray and sender.name else None
            if is_stray and sender.name and not suggested:  # perhaps a second hand-in
                suggested = suggestion(sender.name, roster.places)
        else:
            suggested = _fuller_name(label, students - set(matched)) if sender.name else None
            is_stray = bool(suggested) or label != sender.name
        student = matched.get(label)
        names.append(
            Name(sender.key, label, is_stray or bool(student), student, None if student else suggested)
        )
    return names


def _labels(everyone: Sequence[Sender], roster: Roster, lang: str) -> dict[str, str]:
    """By key, a place on the roster, or else a name that no one else has."""
    labels: dict[str, str] = {}
    free = set(roster.places)
    for sender in sorted(everyone, key=lambda sender: sender.name not in free):
        if place := next((place for place in roster.places_for(sender.name) if place in free), None):
            labels[sender.key] = place
            free.remove(place)
    strays = [sender for sender in everyone if sender.key not in labels]
    names = told_apart((sender.name or say("marks.nameless", lang) for sender in strays), roster.places)
    return labels | {sender.key: name for sender, name in zip(strays, names, strict=True)}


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


def _student(name: str, copies: Sequence[Copy], notes: list[Phrase]) -> Student:
    """All of one student's hand-ins as one. Codes have no title, and only add to what a journal holds."""
    oldest_first = cmp_to_key(_by_age)
    journals = sorted((copy for copy in copies if copy.work.title), key=lambda copy: oldest_first(copy.work))
    work = journals[0].work if journals else HandIn("")
    for index, later in enumerate(journals[1:], 1):
        twin = next((copy for copy in journals[:index] if _is_identical(copy.work, later.work)), None)
        work, what = (work, "identical") if twin else _combined(work, later.work)
        earlier = twin or journals[index - 1]
        notes.append(Phrase(f"marks.twice_{what}", name=name, earlier=earlier.where, later=later.where))
    for copy in copies:
        if not copy.work.title:
            work = _with_loose(work, name, copy, notes)
    return Student(name, work.pieces, max(copy.work.fresh_starts for copy in copies))


def _by_age(one: HandIn, other: HandIn) -> int:
    return is_newer(one, other) - is_newer(other, one)


def _is_identical(one: HandIn, other: HandIn) -> bool:
    return (one.pieces, one.fresh_starts) == (other.pieces, other.fresh_starts)


def _combined(earlier: HandIn, later: HandIn) -> tuple[HandIn, str]:
    """The work that counts, and a word for how it was chosen."""
    if later.fresh_starts > earlier.fresh_starts and later.saved:
        return later, "afresh"
    pieces = {piece.id: piece for piece in earlier.pieces}
    how = "later"
    for piece in later.pieces:
        old = pieces.get(piece.id, piece)
        pieces[piece.id] = newer_piece(piece, old)
        if have_other_tries(piece, old):
            how = "different"
    if how == "later" and pieces != {piece.id: piece for piece in later.pieces}:
        how = "combined"
    return replace(later, pieces=tuple(pieces.values())), how


def _with_loose(work: HandIn, name: str, copy: Copy, notes: list[Phrase]) -> HandIn:
    """A second guess at a question may have been made after seeing its answer, so the first one stands."""
    for piece in copy.work.pieces:
        old = work.piece(piece.id)
        if old and (old.tries or old.kind != "prediction"):
            what = "guess" if old.tries and old.code != piece.code else "code"
            notes.append(Phrase(f"marks.second_{what}", name=name, where=copy.where))
            if old.tries or old.version >= piece.version:
                continue
        work = work.with_piece(piece)
    return work
