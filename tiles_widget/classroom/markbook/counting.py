"""Which of one student's versions of a piece of work counts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cmp_to_key, reduce
from typing import TypeVar

from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.hosting.work import Piece

from .entries import Entry


@dataclass(frozen=True, eq=False)
class Version:
    """A piece as one entry has it. Of a student's versions with the same `subject`, one counts."""

    entry: Entry
    piece: Piece
    subject: Hashable


V = TypeVar("V", bound=Version)


def which_count(versions: Sequence[V], *, as_predictions: bool = False) -> tuple[list[V], list[tuple[V, V]]]:
    """The versions that count, and each of the others with the one that counts in its place.

    A journal goes on from its earlier copies, so its latest counts, and a fresh start wipes out what came
    before. A code or a typed answer may be sent again once the right one is known, so its first counts.
    `as_predictions` holds journals to that too, since later tries come after a hint.
    """
    order = {entry: rank for rank, entry in enumerate(oldest_first({each.entry for each in versions}))}
    fresh_starts = max((entry.work.fresh_starts for entry in order if entry.work.saved), default=0)
    by_subject = defaultdict(list)
    for version in sorted(versions, key=lambda version: order[version.entry]):
        by_subject[version.subject].append(version)
    counted, others = [], []
    for rivals in by_subject.values():
        current = [
            each
            for each in rivals
            if not each.entry.is_journal or each.entry.work.fresh_starts >= fresh_starts
        ]
        if as_predictions or current:
            stands = rivals[0] if as_predictions else reduce(_the_one_that_stands, current)
            counted.append(stands)
            others += [(each, stands) for each in rivals if each is not stands]
    return counted, others


def _the_one_that_stands(old: V, new: V) -> V:
    if new.piece.id == old.piece.id and new.entry.is_journal:
        return new if _newer_piece(new.piece, old.piece) is new.piece else old
    if new.piece.kind == "prediction":
        return old if old.piece.tries or old.piece.skipped else new
    is_shorter_copy = new.piece.id == old.piece.id and new.piece.version < old.piece.version
    return old if is_shorter_copy else new


def oldest_first(entries: Iterable[Entry]) -> list[Entry]:
    """The journals by their age, and then the rest, which have no date, in the order of arrival."""
    arrived = sorted(entries, key=lambda entry: entry.place)
    by_age = cmp_to_key(_compare_ages)
    journals = sorted((entry for entry in arrived if entry.is_journal), key=lambda entry: by_age(entry.work))
    return [*journals, *(entry for entry in arrived if not entry.is_journal)]


def what_changed(earlier: HandIn, later: HandIn) -> str:
    """A word for how two unequal copies of a journal are made one: afresh, different, combined or later."""
    if later.fresh_starts > earlier.fresh_starts and later.saved:
        return "afresh"
    newest = {piece.id: piece for piece in later.pieces}
    if any(have_other_tries(piece, newest.get(piece.id, piece)) for piece in earlier.pieces):
        return "different"
    is_whole = all(
        old.id in newest and _newer_piece(newest[old.id], old) is newest[old.id] for old in earlier.pieces
    )
    return "later" if is_whole else "combined"


def have_other_tries(one: Piece, other: Piece) -> bool:
    """Whether neither piece just goes on from the other's tries."""
    return any(mine != theirs for mine, theirs in zip(one.tries, other.tries, strict=False))


def _compare_ages(one: HandIn, other: HandIn) -> int:
    """Positive if `one` is the newer. A clock can go back, so what they hold counts first."""
    if one.saved and other.saved and one.fresh_starts != other.fresh_starts:
        return one.fresh_starts - other.fresh_starts
    by_content = _holds_all_of(one, other) - _holds_all_of(other, one)
    return by_content or (one.saved > other.saved) - (one.saved < other.saved)


def _newer_piece(one: Piece, other: Piece) -> Piece:
    """The later of two versions of a piece, or `one` if nothing tells."""
    if have_other_tries(one, other):  # they are from two computers, whose versions are counted apart
        return max(one, other, key=lambda piece: piece.saved)
    return max(one, other, key=lambda piece: (len(piece.tries), piece.version, piece.saved))


def _holds_all_of(one: HandIn, other: HandIn) -> bool:
    own = {piece.id: piece for piece in one.pieces}
    return all(
        piece.id in own and _goes_on_from(own[piece.id], piece) for piece in other.pieces if piece.version
    )


def _goes_on_from(one: Piece, other: Piece) -> bool:
    return one == other or (one.version > other.version and one.tries[: len(other.tries)] == other.tries)
