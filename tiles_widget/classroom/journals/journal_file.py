"""A student's work on one lesson, as it is kept and handed in. See docs/internals/formats.md."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import json_document, json_entry
from tiles_widget.support.names import spelling
from tiles_widget.support.sealing import sealed, unsealed

FORMAT, VERSION = "tiles_widget.journal", 2
MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class HandIn:
    """All that a journal holds. `earlier` keeps the pieces that others replaced, so that none is lost.

    `questions` has the wording of each of the lesson's predictions by its id, in order, answered or not.
    """

    title: str
    name: str = ""
    fresh_starts: int = 0
    pieces: tuple[Piece, ...] = ()
    earlier: tuple[Piece, ...] = ()
    questions: dict[str, str] = field(default_factory=dict)

    @property
    def saved(self) -> str:
        """When it last changed, in UTC. Such texts sort by time."""
        return max((piece.saved for piece in self.pieces), default="")

    def belongs_to(self, title: str, name: str) -> bool:
        return (self.title, spelling(self.name)) == (title, spelling(name))

    def piece(self, piece_id: str) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    def with_piece(self, new: Piece) -> "HandIn":
        by_id = {piece.id: piece for piece in (*self.pieces, new)}
        return replace(self, pieces=tuple(by_id.values()))

    def with_every_question(self) -> "HandIn":
        """The predictions first, in the lesson's order, with a blank piece for each that was not begun."""
        begun = {piece.id: piece for piece in self.pieces}
        asked = [begun.get(key) or Piece("prediction", key, words) for key, words in self.questions.items()]
        others = [piece for piece in self.pieces if piece.id not in self.questions]
        return replace(self, pieces=(*asked, *others))

    def with_earlier(self, old: Piece) -> "HandIn":
        return self if old in self.earlier else replace(self, earlier=(*self.earlier, old))


def merged(theirs: HandIn, ours: HandIn) -> HandIn:
    """Two copies of one journal as one. Where they changed the same piece at once, theirs stands."""
    if theirs.fresh_starts != ours.fresh_starts:
        return max(theirs, ours, key=lambda copy: copy.fresh_starts)
    both = theirs
    for piece in ours.pieces:
        other = theirs.piece(piece.id)
        if other is None or other.version < piece.version:
            both = both.with_piece(piece)
        elif other.version == piece.version and other != piece:
            both = both.with_earlier(piece)
    for piece in ours.earlier:
        both = both.with_earlier(piece)
    return both


def to_text(work: HandIn) -> str:
    """The file: the typed answers can be read, and the whole work, with its marks and tiles, is sealed."""
    head = {"format": FORMAT, "version": VERSION, "title": work.title, "name": work.name}
    answers = [
        {"question": piece.question, "typed": given.typed, "reason": given.reason}
        for piece in work.pieces
        for given in piece.tries
    ]
    document = head | {"answers": answers, "sealed": sealed(in_full(work))}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def to_bytes(work: HandIn) -> bytes:
    return to_text(work).encode(errors="backslashreplace")


def in_full(work: HandIn) -> bytes:
    """The whole work as plain JSON, which is version 1. A file and a code both carry it packed."""
    document = {"format": FORMAT, "version": 1, **asdict(work)}
    return json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace")


def from_bytes(content: bytes) -> HandIn:
    """A journal in any of Notepad's encodings. A `BadFile` says why it is not one."""
    if len(content) > MAX_BYTES:
        raise BadFile("journal.oversized", megabytes=MAX_BYTES // 1_000_000)
    document = json_document(content, FORMAT, "journal.foreign", VERSION)
    if document["version"] == 2:  # a teacher may have mended the name or the title
        document = unsealed(document, MAX_BYTES) | {key: document.get(key) for key in ("title", "name")}
    return from_document(document)


def from_document(document: dict[str, Any]) -> HandIn:
    return HandIn(
        title=json_entry(document, "title", str),
        name=json_entry(document, "name", str),
        fresh_starts=json_entry(document, "fresh_starts", int),
        pieces=tuple(map(_piece, json_entry(document, "pieces", list))),
        earlier=tuple(map(_piece, json_entry(document, "earlier", list))),
        questions=_questions(json_entry(document, "questions", dict)),
    )


def _questions(document: dict[str, Any]) -> dict[str, str]:
    return {asked: json_entry(document, asked, str) for asked in document}


def _piece(document: Any) -> Piece:
    return Piece(
        kind=json_entry(document, "kind", str),
        id=json_entry(document, "id", str),
        question=json_entry(document, "question", str),
        tries=tuple(map(_try, json_entry(document, "tries", list))),
        skipped=json_entry(document, "skipped", bool),
        code=json_entry(document, "code", str),
        state=json_entry(document, "state", dict),
        version=json_entry(document, "version", int),
        saved=json_entry(document, "saved", str),
    )


def _try(document: Any) -> Try:
    return Try(
        typed=json_entry(document, "typed", str),
        guess=json_entry(document, "guess", str),
        reason=json_entry(document, "reason", str),
        correct=json_entry(document, "correct", bool),
        slip=None if document.get("slip") is None else json_entry(document, "slip", str),
        feedback=json_entry(document, "feedback", str),
    )
