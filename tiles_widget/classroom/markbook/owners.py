"""Whose each entry is. The work may hold a name, and its folder, row or message may give another."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from tiles_widget.classroom.classes.names import Roster, are_alike, name_key, name_keys, told_apart
from tiles_widget.classroom.codes import code_in
from tiles_widget.classroom.experiments.game_trials import fingerprint
from tiles_widget.hosting.work import Piece
from tiles_widget.support.names import MAX_STUDENT_NAME, first_name_first, folded, tidy
from tiles_widget.text import Phrase

from .counting import have_other_tries
from .entries import Entry
from .reading.naming import could_be_a_name

_MOST_COMPARED = 20  # a long chat may have thousands of lines under one name


class Owner(NamedTuple):
    """One student's entries. `key` stays the same as other students' arrive, so a match is kept under it."""

    key: str
    name: str
    entries: list[Entry]

    @property
    def name_key(self) -> str:
        """What namesakes' keys have in common."""
        return self.key.partition("\n")[0]


def owners_of(entries: Sequence[Entry], roster: Roster, notes: list[Phrase]) -> list[Owner]:
    """Sort entries by student, in the order of arrival. Whatever had to be decided is added to `notes`."""
    entries = _named_by_folder(entries, roster, notes)
    names_sent: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        if entry.work.name:
            names_sent[folded(entry.sent_as)].add(folded(entry.work.name))
    names = [_name(entry, roster, len(names_sent[folded(entry.sent_as)]) > 1, notes) for entry in entries]
    keys = name_keys(names, roster)
    by_key: dict[str, Owner] = {}
    for entry, name in zip(entries, names, strict=True):
        key = keys[name] if name else f"\n{_first_piece(entry)}"
        by_key.setdefault(key, Owner(key, name, [])).entries.append(entry)
    return [each for owner in by_key.values() for each in _namesakes(owner, roster, notes)]


def hold_different_work(one: Owner, other: Owner) -> bool:
    """Whether one student could not have handed in the work of both."""
    pairs = product(one.entries[:_MOST_COMPARED], other.entries[:_MOST_COMPARED])
    return any(_have_other_answers(mine, theirs) for mine, theirs in pairs)


def _named_by_folder(entries: Sequence[Entry], roster: Roster, notes: list[Phrase]) -> list[Entry]:
    """A file's name only repeats the journal's. A folder that holds one student's work may know better."""
    names_in: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        names_in[entry.folder].add(folded(entry.work.name))
    named = []
    for entry in entries:
        is_one_students = entry.sender_is_guessed and entry.work.name and len(names_in[entry.folder]) == 1
        folders = entry.folder.replace("_", " ").split("/")[::-1] if is_one_students else []
        own = _tidied(entry.work.name)
        if known := next((name for name in folders if roster.places_for(name) or are_alike(own, name)), ""):
            is_a_name = roster.places_for(known) or _looks_like_a_name(known)
            entry = replace(entry, sent_as=known, sender_is_guessed=not is_a_name)
        elif folders and len(names_in) > 1 and _looks_like_a_name(folders[0]):
            notes.append(
                Phrase("marks.names_disagree", where=entry.where, own=own, sent_as=folders[0], name=own)
            )
        named.append(entry)
    return named


def _looks_like_a_name(folder: str) -> bool:
    is_marked = any(letter.isdigit() for letter in folder) or folder.lower().endswith(".zip")
    return folder[:1].isupper() and could_be_a_name(folder) and not is_marked


def _name(entry: Entry, roster: Roster, sent_several: bool, notes: list[Phrase]) -> str:
    """The name in the work, unless the source knows better. Its sender may have `sent_several` students'."""
    own, sent_as = _tidied(entry.work.name), _tidied(entry.sent_as)
    if not own:
        if not sent_as:
            notes.append(Phrase("marks.no_name", where=entry.where))
        elif entry.sender_is_guessed:
            notes.append(Phrase("marks.name_guessed", where=entry.where, name=sent_as))
        elif entry.is_journal:  # a class code often has no name, but a journal should
            notes.append(Phrase("marks.name_from_source", where=entry.where, name=sent_as))
        return sent_as
    if not sent_as or "@" in sent_as or name_key(own) == name_key(sent_as):
        return own
    own_is_listed, sender_is_listed = bool(roster.places_for(own)), bool(roster.places_for(sent_as))
    if are_alike(own, sent_as) and not (own_is_listed and sender_is_listed):
        is_fuller = len(sent_as) > len(own) and not entry.sender_is_guessed
        return sent_as if sender_is_listed or (is_fuller and not own_is_listed) else own
    if entry.sender_is_guessed and not sender_is_listed:
        return own
    # A school's site knows who filled a folder, though two who shared a computer may share one. In a chat or
    # a form anyone may pass on a classmate's code, so there the sender only stands in for a nickname.
    is_a_nickname = not any(are_alike(own, listed) for listed in roster.names)
    is_sure = sender_is_listed and not entry.sender_is_guessed and not sent_several
    name = sent_as if is_sure and (is_a_nickname or _is_in_own_folder(entry)) else own
    notes.append(Phrase("marks.names_disagree", where=entry.where, own=own, sent_as=sent_as, name=name))
    return name


def _is_in_own_folder(entry: Entry) -> bool:
    sender = "" if entry.sender_is_guessed else folded(entry.sent_as)
    return bool(sender) and sender in folded(entry.folder.replace("_", " "))


def _namesakes(owner: Owner, roster: Roster, notes: list[Phrase]) -> list[Owner]:
    """Split what came under one name into the students that it may be from."""
    students = _by_student(owner, len(roster.places_for(owner.name)) > 1)
    if len(students) == 1:
        return [owner]
    firsts = [entries[0] for entries in students]
    if owner.name:
        notes += [
            Phrase("marks.namesakes", name=owner.name, first=firsts[0].where, second=other.where)
            for other in firsts[1:]
        ]
    in_folder = Counter(first.folder for first in firsts if first.folder)
    keys = [
        f"{owner.key}\n{first.folder if in_folder[first.folder] == 1 else _first_piece(first)}"
        for first in firsts
    ]
    if all(first.name_is_guessed for first in firsts[1:]):  # a guess must not undo the teacher's match
        keys[0] = owner.key
    return [Owner(key, owner.name, entries) for key, entries in zip(told_apart(keys), students, strict=True)]


def _by_student(owner: Owner, is_listed_twice: bool) -> list[list[Entry]]:
    """An entry goes with those that hold some of the same work, or else with the only ones that it fits."""
    students: list[list[Entry]] = []
    holder_of: dict[Hashable, list[Entry]] = {}
    for entry in owner.entries:
        stamps = _stamps(entry)
        fitting = [holder_of[stamp] for stamp in stamps if stamp in holder_of][:1] or [
            entries
            for entries in students[:_MOST_COMPARED]
            if owner.name
            and not any(_are_apart(entry, other, is_listed_twice) for other in entries[:_MOST_COMPARED])
        ]
        if len(fitting) != 1:
            fitting = [[]]
            students += fitting
        fitting[0].append(entry)
        holder_of |= dict.fromkeys(stamps, fitting[0])
    return students


def _are_apart(one: Entry, other: Entry, is_listed_twice: bool) -> bool:
    """Whether it would take more than a shared name to call two entries one student's."""
    if one.folder and other.folder and one.folder != other.folder:
        return True
    if one.name_is_guessed or other.name_is_guessed:  # a guess must not cost anyone their answer
        return one.is_typed or other.is_typed or not _questions(one).isdisjoint(_questions(other))
    if not (one.is_journal and other.is_journal) or (_is_in_own_folder(one) and _is_in_own_folder(other)):
        return False
    return is_listed_twice or _have_other_senders(one, other) or _have_other_answers(one, other)


def _have_other_senders(one: Entry, other: Entry) -> bool:
    are_known = all(entry.sent_as and not entry.sender_is_guessed for entry in (one, other))
    return (
        are_known
        and folded(one.sent_as) != folded(other.sent_as)
        and not are_alike(one.sent_as, other.sent_as)
    )


def _have_other_answers(one: Entry, other: Entry) -> bool:
    """A student who has not started afresh cannot take back an answer."""
    if (one.work.title, one.work.fresh_starts) != (other.work.title, other.work.fresh_starts):
        return False
    theirs = {piece.id: piece for piece in other.work.pieces}
    return any(_were_given_apart(piece, theirs.get(piece.id, piece)) for piece in one.work.pieces)


def _were_given_apart(one: Piece, other: Piece) -> bool:
    """Two who give the same answer still lock it in on runs of their own."""
    runs = one.state.get("run"), other.state.get("run")
    return have_other_tries(one, other) or (bool(one.tries and all(runs)) and runs[0] != runs[1])


def _questions(entry: Entry) -> set[str]:
    """The ids of what it answers, as journals and as codes spell them. No game takes another's place."""
    pieces = [piece for piece in entry.work.pieces if piece.tries or piece.kind == "experiment"]
    codes = (code_in(piece.code) for piece in pieces)
    return {piece.id for piece in pieces} | {code.question for code in codes if code}


def _stamps(entry: Entry) -> list[Hashable]:
    """What no two students share: a piece holds the millisecond at which it was saved, and a code its run."""
    pieces = () if entry.is_typed else entry.work.pieces
    return [_stamp(piece) for piece in pieces if piece.saved or piece.code or entry.game]


def _stamp(piece: Piece) -> Hashable:
    return piece.id, piece.saved, piece.tries, piece.code


def _first_piece(entry: Entry) -> str:
    return fingerprint([_stamp(piece) for piece in entry.work.pieces[:1]], 12)


def _tidied(name: str) -> str:
    return first_name_first(tidy(name))[:MAX_STUDENT_NAME]
