"""From what a class did in one lesson to its markbook, with a note of all that had to be decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tiles_widget.hosting.work import Piece
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase

from .counting import Version, oldest_first, what_changed, which_count
from .decisions import Decisions, Students, Who
from .entries import Entry
from .markbook import Mark, Markbook, Student, mark_of
from .matching import Matching


class Move(NamedTuple):
    """Work that the teacher gave to another student, or to nobody. With no `question`, it is a lesson's."""

    id: str
    student: str
    to: str | None
    question: str


class Collated(NamedTuple):
    """One lesson's marks. `work` has, by student, the key of each of her pieces, with that piece's id."""

    book: Markbook
    matching: Matching
    comments: dict[str, str]
    work: dict[str, dict[str, str]]
    moves: list[Move]
    problems: list[Phrase]


def collate(
    title: str,
    matching: Matching,
    by_phone: Mapping[int, Entry],
    asked: Sequence[Piece],
    students: Students,
    decisions: Decisions,
    lang: str,
) -> Collated:
    """`by_phone` is by a student's id, and `asked` has a blank piece for each question put to the phones."""
    notes = list(matching.notes)
    moves = decisions.on("move", title)
    moved = {key: move["to"] for move in moves.values() for key in move["work"]}
    signed = [(name, folded(entry.work.name), entry) for name, entry in matching.entries()]
    phones = [(students.names[key], str(key), entry) for key, entry in by_phone.items()]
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
    overrides: dict[str, dict[str, Mark]] = defaultdict(dict)
    for (who, question), mark in decisions.on("mark", title).items():
        overrides[matching.whose(who)][question] = mark
    present = [
        _student(name, layers[name], overrides[name], notes) for name in students.in_order(layers.keys())
    ]
    book = Markbook.of(title, present, [name for name in students.listed if name not in layers], asked)
    book = replace(book, lang=lang).counting(
        {question: counts for (question,), counts in decisions.on("counts", title).items()}
    )
    return Collated(
        book,
        matching,
        comments_by_student(
            (matching.whose(who), text) for (who,), text in decisions.on("comment", title).items()
        ),
        work,
        [
            Move(
                key, matching.whose(move["from"]), move["to"] and matching.whose(move["to"]), move["question"]
            )
            for (key,), move in moves.items()
        ],
        [*notes, *book.changed_questions()],
    )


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
        key = f"{holder}\n{piece.kind} {piece.id}\n{piece.state.get('run') or piece.saved or piece.code}"
        if (to := moved.get(key, "") if _is_begun(piece) else "") is not None:
            parts.setdefault(to, {})[key] = piece
    if len(parts[""]) < len(entry.work.pieces) and not any(map(_is_begun, parts[""].values())):
        del parts[""]
    return parts


def _is_begun(piece: Piece) -> bool:
    return bool(piece.tries or piece.skipped or piece.kind != "prediction")


def _student(
    name: str, layers: Sequence[Sequence[Entry]], overrides: Mapping[str, Mark], notes: list[Phrase]
) -> Student:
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
    fresh_starts = max((entry.work.fresh_starts for entry in layers[0]), default=0)
    return Student(name, tuple(pieces.values()), fresh_starts, overrides)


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
        yield Phrase(f"marks.twice_{what}", name=name, earlier=earlier.where, later=later.where)


def _are_identical(one: Entry, other: Entry) -> bool:
    return (one.work.pieces, one.work.fresh_starts) == (other.work.pieces, other.work.fresh_starts)
