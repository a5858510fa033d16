"""Which of a student's hand-ins is the newer. A clock can go back, so what they hold counts first."""

from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.hosting.work import Piece


def is_newer(one: HandIn, other: HandIn) -> bool:
    """Whether `one` was handed in after `other`. One with no work in it is newer than nothing."""
    if one.saved and other.saved and one.fresh_starts != other.fresh_starts:
        return one.fresh_starts > other.fresh_starts
    if _holds_all_of(one, other) != _holds_all_of(other, one):
        return _holds_all_of(one, other)
    return one.saved > other.saved


def newer_piece(one: Piece, other: Piece) -> Piece:
    """The later of two versions of a piece, or `one` if nothing tells."""
    if have_other_tries(one, other):  # they are from two computers, whose versions are counted apart
        return max(one, other, key=lambda piece: piece.saved)
    return max(one, other, key=lambda piece: (len(piece.tries), piece.version, piece.saved))


def have_other_tries(one: Piece, other: Piece) -> bool:
    """Whether neither piece just goes on from the other's tries."""
    return any(mine != theirs for mine, theirs in zip(one.tries, other.tries, strict=False))


def _holds_all_of(one: HandIn, other: HandIn) -> bool:
    own = {piece.id: piece for piece in one.pieces}
    return all(
        piece.id in own and _goes_on_from(own[piece.id], piece) for piece in other.pieces if piece.version
    )


def _goes_on_from(one: Piece, other: Piece) -> bool:
    return one == other or (one.version > other.version and one.tries[: len(other.tries)] == other.tries)
