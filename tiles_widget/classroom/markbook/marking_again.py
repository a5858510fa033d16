"""A hand-in carries its own marks, which anybody can edit. Where the teacher has the question, hers count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from tiles_widget.classroom.lessons.answer_keys import keys_of
from tiles_widget.classroom.quizzes.kept_quiz import Key
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.text import Phrase

from .entries import Entry


@dataclass(frozen=True)
class MarkedAgain(Piece):
    """A piece whose tries, `as_handed_in`, had other marks or were too many."""

    as_handed_in: tuple[Try, ...] = ()


def marked_again(
    entries: Sequence[Entry], other_keys: Callable[[str], list[Key]], notes: list[Phrase]
) -> list[Entry]:
    """`other_keys` is asked, by id, for a question that none of her lessons has.

    A class code does not hold what was typed, so it stays as it is.
    """

    @cache
    def lesson_keys(title: str) -> dict[str, list[Key]]:
        try:
            return keys_of(title)
        except (TilesError, OSError) as error:
            notes.append(Phrase("marks.no_keys", title=title, cause=cause_of(error)))
            return {}

    def marked(entry: Entry) -> Entry:
        keys = lesson_keys(entry.work.title)
        pieces = tuple(
            _marked_piece(piece, keys.get(piece.id) or other_keys(piece.id)) if piece.tries else piece
            for piece in entry.work.pieces
        )
        is_same = pieces == entry.work.pieces
        return entry if is_same else replace(entry, work=replace(entry.work, pieces=pieces))

    return [marked(entry) if entry.is_journal else entry for entry in entries]


def _marked_piece(piece: Piece, keys: Sequence[Key]) -> Piece:
    """A hand-in does not say which language or copy of its lesson it is from, so any one key will do."""
    if not keys or any(_marked_tries(piece.tries, key) == piece.tries for key in keys):
        return piece
    tries = _marked_tries(piece.tries, keys[0])
    return replace(MarkedAgain(**vars(piece)), tries=tries, as_handed_in=piece.tries)


def _marked_tries(handed_in: Sequence[Try], key: Key) -> tuple[Try, ...]:
    """A try whose mark stands keeps the feedback that the student was given."""
    tries = []
    for given in handed_in[: key.tries]:
        guess, correct = _mark(key, given.typed)
        tries.append(given if correct == given.correct else Try(given.typed, guess, given.reason, correct))
        if correct:
            break
    return tuple(tries)


@lru_cache(20_000)  # the marks are worked out afresh at every answer from a phone
def _mark(key: Key, typed: str) -> tuple[str, bool]:
    quiz = key.quiz()
    try:
        given = quiz.mark(typed, key.lang)
    except TilesError:  # no question would have taken it
        return typed, False
    return given.guess, given.correct
