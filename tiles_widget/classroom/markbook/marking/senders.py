"""Whose each hand-in is. A journal has a name of its own, and its folder, row or message may give another."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tiles_widget.classroom.experiments.game_trials import fingerprint
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.classroom.markbook.reading.naming import MAX_STUDENT_NAME, could_be_a_name, tidy
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase

from .name_matching import Roster, are_alike


class Copy(NamedTuple):
    """One hand-in. `sent_as` is the name that its source gives it, and `folder` is where its file lay."""

    work: HandIn
    where: Phrase
    sent_as: str = ""
    is_guessed: bool = False
    folder: str = ""


class Sender(NamedTuple):
    """One student's hand-ins. `key` stays the same as others arrive, so a match is kept under it."""

    key: str
    name: str
    copies: list[Copy]


def senders(copies: Sequence[Copy], roster: Roster, notes: list[Phrase]) -> list[Sender]:
    """In the order of arrival. Whatever was not plain is added to `notes`."""
    copies = _named_by_folder(copies, roster, notes)
    names_sent: dict[str, set[str]] = defaultdict(set)
    senders_of: dict[str, set[str]] = defaultdict(set)
    for copy in copies:
        if copy.work.name:
            names_sent[folded(copy.sent_as)].add(folded(copy.work.name))
            senders_of[folded(copy.work.name)].add(folded(copy.sent_as))
    by_key: dict[str, Sender] = {}
    for copy in copies:
        sent_several = len(names_sent[folded(copy.sent_as)]) > 1
        is_contested = len(senders_of[folded(copy.work.name)]) > 1
        name = _owner(copy, roster, sent_several, is_contested, notes)
        key = _key(name, roster) if name else f"\n{_first_piece(copy)}"
        is_a_guess = copy.is_guessed and not copy.work.name
        if is_a_guess and key in by_key and _would_displace(copy, by_key[key].copies):
            key += f"\n{_first_piece(copy)}"  # a guessed name must not cost anyone their answer
        by_key.setdefault(key, Sender(key, name, [])).copies.append(copy)
    return [each for sender in by_key.values() for each in _namesakes(sender, roster, notes)]


def _named_by_folder(copies: Sequence[Copy], roster: Roster, notes: list[Phrase]) -> list[Copy]:
    """A file's name only repeats the journal's. A folder that holds one student's work may know better."""
    names_in: dict[str, set[str]] = defaultdict(set)
    for copy in copies:
        names_in[copy.folder].add(folded(copy.work.name))
    named = []
    for copy in copies:
        is_one_students = copy.is_guessed and copy.work.name and len(names_in[copy.folder]) == 1
        folders = copy.folder.replace("_", " ").split("/")[::-1] if is_one_students else []
        own = _tidied(copy.work.name)
        if known := next((name for name in folders if roster.places_for(name) or are_alike(own, name)), ""):
            is_a_name = roster.places_for(known) or _looks_like_a_name(known)
            copy = copy._replace(sent_as=known, is_guessed=not is_a_name)
        elif folders and len(names_in) > 1 and _looks_like_a_name(folders[0]):
            notes.append(
                Phrase("marks.names_disagree", where=copy.where, own=own, sent_as=folders[0], name=own)
            )
        named.append(copy)
    return named


def _looks_like_a_name(folder: str) -> bool:
    is_marked = any(letter.isdigit() for letter in folder) or folder.lower().endswith(".zip")
    return folder[:1].isupper() and could_be_a_name(folder) and not is_marked


def _owner(copy: Copy, roster: Roster, sent_several: bool, is_contested: bool, notes: list[Phrase]) -> str:
    """Its sender may have `sent_several` students' work. Its name `is_contested` if others sent it too."""
    own, sent_as = _tidied(copy.work.name), _tidied(copy.sent_as)
    if not own:
        if not sent_as:
            notes.append(Phrase("marks.no_name", where=copy.where))
        elif copy.is_guessed:
            notes.append(Phrase("marks.name_guessed", where=copy.where, name=sent_as))
        elif copy.work.title:  # a class code often has no name, but a journal should
            notes.append(Phrase("marks.name_from_source", where=copy.where, name=sent_as))
        return sent_as
    if not sent_as or "@" in sent_as or folded(own) == folded(sent_as):
        return own
    own_is_listed, sender_is_listed = bool(roster.places_for(own)), bool(roster.places_for(sent_as))
    if are_alike(own, sent_as) and not (own_is_listed and sender_is_listed):
        is_fuller = len(sent_as) > len(own) and not copy.is_guessed
        return sent_as if sender_is_listed or (is_fuller and not own_is_listed) else own
    if copy.is_guessed and not sender_is_listed:
        return own
    # A school's site knows who sent a file, while a student can type anything. But one folder may hold the
    # work of two who shared a computer, and a chat may show a parent's name or a phone number.
    may_be_a_nickname = not sender_is_listed and (own_is_listed or not (copy.folder or is_contested))
    trusts_journal = copy.is_guessed or sent_several or may_be_a_nickname
    owner = own if trusts_journal else sent_as
    notes.append(Phrase("marks.names_disagree", where=copy.where, own=own, sent_as=sent_as, name=owner))
    return owner


def _key(name: str, roster: Roster) -> str:
    """Accents tell two students apart only if the roster has both spellings."""
    is_told_by_spelling = roster.names.count(name) == 1 and len(roster.places_for(name)) > 1
    return name if is_told_by_spelling else folded(name)


def _namesakes(sender: Sender, roster: Roster, notes: list[Phrase]) -> Iterator[Sender]:
    """Different work under one name is that of different students, if it lies in different folders.

    Outside any folder, that takes a roster which has the name twice.
    """
    is_listed_twice = len(roster.places_for(sender.name)) > 1 and roster.names.count(sender.name) != 1
    by_folder: dict[str, list[Copy]] = {}
    folder_of: dict[Hashable, str] = {}
    for copy in sorted(sender.copies, key=lambda copy: not copy.folder):
        folder = copy.folder
        if not folder and is_listed_twice and copy.work.title:
            folder = _first_piece(copy)
        elif not folder and len(by_folder) == 1:
            [folder] = by_folder
        folder = next((folder_of[stamp] for stamp in _stamps(copy) if stamp in folder_of), folder)
        folder_of |= dict.fromkeys(_stamps(copy), folder)
        by_folder.setdefault(folder, []).append(copy)
    if len(by_folder) == 1:
        yield sender
        return
    first, *others = (copies[0].where for copies in by_folder.values())
    notes += [Phrase("marks.namesakes", name=sender.name, first=first, second=other) for other in others]
    for folder, copies in by_folder.items():
        yield Sender(f"{sender.key}\n{folder}", sender.name, copies)


def _stamps(copy: Copy) -> list[Hashable]:
    """A piece holds the millisecond at which it was saved, so two students do not have the same one."""
    return [(piece.id, piece.saved, piece.tries, piece.code) for piece in copy.work.pieces]


def _first_piece(copy: Copy) -> str:
    return fingerprint(_stamps(copy)[:1], 12)


def _would_displace(copy: Copy, others: Sequence[Copy]) -> bool:
    """Whether it has other answers to the same questions."""
    theirs = [piece for other in others for piece in other.work.pieces if piece.tries]
    answered = {piece.id for piece in theirs}
    return any(piece.tries and piece.id in answered and piece not in theirs for piece in copy.work.pieces)


def _tidied(name: str) -> str:
    return tidy(name)[:MAX_STUDENT_NAME]
