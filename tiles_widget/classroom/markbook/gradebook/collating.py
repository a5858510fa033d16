"""From what a class did in one lesson to its markbook, with a note of all that had to be decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tiles_widget.classroom.markbook.counting import Version, oldest_first, what_changed, which_count
from tiles_widget.classroom.markbook.entries import Entry
from tiles_widget.classroom.markbook.marking_again import MarkedAgain
from tiles_widget.hosting.work import Piece
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase

from .decisions import OWN_ID, Decisions, Students, Verdict, Who
from .markbook import Markbook, Student, mark_of
from .matching import Matching


class Move(NamedTuple):
    """Work that the teacher gave to another student, or to nobody. With no `question`, it is a lesson's."""

    id: str
    student: str
    to: str | None
    question: str
    meets_work: bool  # whether she had any of her own


class Collated(NamedTuple):
    """One lesson's marks. `work` has, by student, the key of each of her pieces, with that piece's id.

    `verdicts` has the ids of the marks and comments that stand, by topic, student and question.
    """

    book: Markbook
    matching: Matching
    comments: dict[str, str]
    work: dict[str, dict[str, str]]
    verdicts: dict[tuple[str, str, str], list[str]]
    moves: list[Move]
    problems: list[Phrase]


class Taught(NamedTuple):
    """What the record knows of a lesson, apart from its hand-ins.

    `by_phone` is by a student's id, and `asked` has a blank piece for each question put to the phones.
    `ids` has the id that a question is counted under, where that is its translation's. The `newcomers`
    joined the class afterwards.
    """

    title: str
    by_phone: Mapping[int, Entry]
    asked: Sequence[Piece]
    ids: Mapping[str, str]
    newcomers: set[str]


def collate(
    taught: Taught, matching: Matching, students: Students, decisions: Decisions, lang: str
) -> Collated:
    title, notes = taught.title, list(matching.notes)
    moved = moved_work(decisions, title)
    signed = [(name, folded(entry.work.name), entry) for name, entry in matching.entries()]
    phones = [(students.names[key], str(key), entry) for key, entry in taught.by_phone.items()]
    # Each layer outranks those before it: a hand-in has no sure date, and a phone answered before the reveal.
    layers: dict[str, tuple[list[Entry], list[Entry], list[Entry]]] = defaultdict(lambda: ([], [], []))
    work: dict[str, dict[str, str]] = defaultdict(dict)
    for layer, entries in enumerate((signed, phones)):
        for name, holder, entry in entries:
            for to, pieces in _by_destination(entry, holder, moved).items():
                student = matching.whose(to) if to else name
                work[student] |= {key: piece.id for key, piece in pieces.items() if _is_begun(piece)}
                part = replace(entry, work=replace(entry.work, pieces=tuple(pieces.values())))
                layers[student][2 if to else layer].append(part)

    gone = sorted(name for name in students.removed & layers.keys() if layers[name][0])
    notes += [Phrase("marks.was_removed", name=name) for name in gone]
    present = {name: _student(name, layers[name], notes) for name in students.in_order(layers.keys())}
    holders = {key: name for name, own in work.items() for key in own}
    holders |= {key: "" for key, to in moved.items() if to is None}
    verdicts: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    comments = []
    for topic in "mark", "comment":
        for (key,), verdict in decisions.on(topic, title).items():
            name = _whose(verdict, holders, matching)
            question = taught.ids.get(verdict["question"], verdict["question"])
            if topic == "comment":
                comments.append((name, verdict["value"]))
            elif name in present and verdict["guess"] in (None, first_guess(present[name], question)):
                overrides = {**present[name].overrides, question: verdict["value"]}
                present[name] = replace(present[name], overrides=overrides)
            verdicts[topic, name, question].append(key)

    missing = [name for name in students.listed if name not in layers]
    book = Markbook.of(title, list(present.values()), missing, taught.asked)
    switched = {taught.ids.get(key, key): counts for (key,), counts in decisions.on("counts", title).items()}
    book = replace(book, lang=lang, excused=frozenset(missing) & taught.newcomers).counting(switched)
    moves = []
    for (key,), move in decisions.on("move", title).items():
        question = taught.ids.get(move["question"], move["question"])
        to = move["to"] and matching.whose(move["to"])
        moves.append(Move(key, move["from"], to, question, to in layers and any(layers[to][:2])))
    problems = [*notes, *book.changed_questions()]
    return Collated(book, matching, comments_by_student(comments), work, verdicts, moves, problems)


def moved_work(decisions: Decisions, title: str) -> dict[str, Who | None]:
    """By its key, whom each piece was last moved to."""
    return {key: move["to"] for move in decisions.on("move", title).values() for key in move["work"]}


def is_all_moved(entry: Entry, moved: Mapping[str, Who | None]) -> bool:
    return bool(moved) and "" not in _by_destination(entry, folded(entry.work.name), moved)


def _whose(verdict: Verdict, holders: Mapping[str, str], matching: Matching) -> str:
    """Who has the work that it was given on, or "" if that was removed. If no one student does, it stays."""
    names = {holders[key] for key in verdict["work"] if key in holders}
    return names.pop() if len(names) == 1 else matching.whose(verdict["who"])


def first_guess(student: Student | None, question: str) -> str | None:
    """As it was handed in, so that the teacher's own mark stays whatever her computer makes of it."""
    piece = student.answers.get(question) if student else None
    if isinstance(piece, MarkedAgain):
        return piece.as_handed_in[0].guess
    return piece.tries[0].guess if piece and piece.tries else None


def comments_by_student(comments: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Two names that were matched may each have had a comment."""
    joined: dict[str, str] = {}
    for name, text in comments:
        joined[name] = f"{joined[name]}\n{text}" if name in joined else text
    return joined


def _by_destination(
    entry: Entry, holder: str, moved: Mapping[str, Who | None]
) -> dict[Who, dict[str, Piece]]:
    """An entry's pieces by key, under whom they were moved to, or under "" if they stay.

    A key is the same in every copy of the piece, so work that is handed in again stays moved.
    """
    parts: dict[Who, dict[str, Piece]] = {"": {}}
    for piece in entry.work.pieces:
        stamp = piece.state.get("run") or piece.saved or piece.code
        key = f"{holder}\n{piece.kind} {piece.state.get(OWN_ID, piece.id)}\n{stamp}"
        if (to := moved.get(key, "") if _is_begun(piece) else "") is not None:
            parts.setdefault(to, {})[key] = piece
    if len(parts[""]) < len(entry.work.pieces) and not any(map(_is_begun, parts[""].values())):
        del parts[""]
    return parts


def _is_begun(piece: Piece) -> bool:
    return bool(piece.tries or piece.skipped or piece.kind != "prediction")


def _student(name: str, layers: Sequence[Sequence[Entry]], notes: list[Phrase]) -> Student:
    """All of one student's work as one."""
    pieces: dict[tuple[str, str], Piece] = {}
    for entries in filter(None, layers):
        for version in _counted(name, entries, notes):
            new = version.piece
            old = pieces.setdefault((new.kind, new.id), new)
            if old is not new and _is_begun(new) and not (new.skipped and old.tries):
                pieces[new.kind, new.id] = new
                if old.tries and mark_of(old) != mark_of(new):
                    where = version.entry.where
                    notes.append(
                        Phrase("marks.answered_twice", name=name, question=new.question, where=where)
                    )
    notes += _about_copies(name, [entry for entry in oldest_first(layers[0]) if entry.is_journal])
    if count := sum(isinstance(piece, MarkedAgain) for piece in pieces.values()):
        notes.append(Phrase("marks.other_marks", name=name, count=count))
    fresh_starts = max((entry.work.fresh_starts for entry in layers[0]), default=0)
    return Student(name, tuple(pieces.values()), fresh_starts)


def _counted(name: str, entries: Sequence[Entry], notes: list[Phrase]) -> list[Version]:
    versions = [
        Version(entry, piece, (piece.kind, piece.id)) for entry in entries for piece in entry.work.pieces
    ]
    counted, others = which_count(versions) if len(entries) > 1 else (versions, [])
    for other, stands in others:
        if not other.entry.is_journal:
            what = "guess" if other.piece.tries and other.piece.code != stands.piece.code else "code"
            notes.append(Phrase(f"marks.second_{what}", name=name, where=other.entry.where))
    return counted


def _about_copies(name: str, journals: Sequence[Entry]) -> Iterator[Phrase]:
    """A note for each of a student's journals after the oldest."""
    for index, later in enumerate(journals[1:], 1):
        twin = next((entry for entry in journals[:index] if _are_identical(entry, later)), None)
        earlier = twin or journals[index - 1]
        what = "identical" if twin else what_changed(earlier.work, later.work)
        # In a class's record that is the usual way: students hand in after the predictions, and at the end.
        if later.newest_student is None or what not in ("later", "identical"):
            yield Phrase(f"marks.twice_{what}", name=name, earlier=earlier.where, later=later.where)


def _are_identical(one: Entry, other: Entry) -> bool:
    return (one.work.pieces, one.work.fresh_starts) == (other.work.pieces, other.work.fresh_starts)
