"""Which class the marks show, and where work goes when it is read or pasted."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.folder import ClassFolder, open_record, opened
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.markbook.class_chooser.chooser import ClassChooser
from tiles_widget.classroom.markbook.inbox.inbox import Inbox
from tiles_widget.classroom.markbook.inbox.scene import InboxMessage
from tiles_widget.classroom.markbook.reading.found import Found
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.names import first_name_first
from tiles_widget.text import say

from .book import Addition, Gradebook
from .decisions import decision_key
from .scene import MarksAddition, MarksClass, MarksOffer
from .term import lesson_name


class _Added(NamedTuple):
    """The keys of the latest hand-ins to join a class. If they were in none, `before` is how they stood."""

    keys: list[str]
    before: dict[str, Any] | None = None


class ClassOnView:
    """`book` is a class's, or else `unfiled`, which has the work that is in no class.

    What is pasted for a class joins its record at once. What is pasted for none stays in an inbox, which a
    journal keeps. `room_class` gives the record of a room's class, which is then the only one shown.
    """

    _added: _Added | None
    _offered: Path | None  # a class that was chosen while there was work in none

    def __init__(self, classes: ClassFolder, room_class: Callable[[], Path | None] | None = None) -> None:
        self._classes, self._room_class = classes, room_class
        self.unfiled, self._unfiled_inbox = Gradebook(Record(None)), Inbox()
        self._from_cell: Sequence[Found] = ()
        self.chooser: ClassChooser | None = None
        self._turn_to(self.unfiled)

    def start(
        self, name: str | None, roster: Sequence[str] | None, found: Sequence[Found], lang: str
    ) -> None:
        """Take what a cell gives. If that is nothing, and there are classes, ask which one is wanted."""
        if name is not None:
            self.show_classes(True)  # which takes in an earlier release's record of this class
            self._turn_to(Gradebook(open_record(self._classes.path_for(name))))
            self.show_classes(bool(self.chooser and self.chooser.notices))
        if roster is not None:
            ClassList(self.book.record).follow_roster(roster)
        if name is None:
            self._from_cell = found
            self.unfiled.hold(found, lang)
            self.show_classes(not (found or roster) and bool(self._classes.every()))
        elif keys := self.book.add(found, lang):
            self._added = _Added(keys)

    def _turn_to(self, book: Gradebook) -> None:
        self.book, self._class_inbox = book, Inbox()
        self._added = self._offered = None

    def _path(self) -> Path | None:
        """On Windows, a class that was deleted keeps its emptied file while these marks have it open."""
        record = self.book.record
        record.catch_up()
        path = self._room_class() if self._room_class else record.path
        is_erased = path == record.path and record.settings.get("erased")
        return path if path and path.exists() and not is_erased else None

    @property
    def has_changed(self) -> bool:
        return self._path() != self.book.record.path

    def follow(self) -> None:
        """Leave a class that has been deleted, or that the room has left."""
        if (path := self._path()) != self.book.record.path:
            self._turn_to(Gradebook(open_record(path)) if path else self.unfiled)

    def show_classes(self, show: bool) -> None:
        self.chooser = ClassChooser(self._classes, self._choose, self._leave) if show else None
        self._offered = None

    def _choose(self, path: Path) -> None:
        if self.book is self.unfiled and (self.unfiled.loose or self._unfiled_inbox.is_waiting):
            self._offered = path
        elif path != self.book.record.path:
            book = Gradebook(open_record(path))
            if book.is_empty and self.book is self.unfiled:
                book.take_students_of(self.unfiled)  # the cell's roster
            self._turn_to(book)
            if not book.is_empty:  # a new class's students are added in the list of classes
                self.show_classes(False)

    def _leave(self, path: Path) -> None:
        if path in (self.book.record.path, self._offered):
            self._turn_to(self.unfiled)

    def take_offer(self, puts_work: bool, lang: str) -> None:
        """Open the class that was chosen, perhaps with the work that was in none."""
        if self._offered is None:  # it is a second press
            return
        if puts_work and self._unfiled_inbox.is_waiting:
            raise BadArgument("marks.settle_first")
        book, added = Gradebook(open_record(self._offered)), None
        if puts_work:
            added = _Added(book.take_over(self.unfiled, lang), self.state())
            # It is the class's now, so the next class's is not pasted onto it.
            self.unfiled.decide(dict.fromkeys(self.unfiled.decisions))
            self._hold(Inbox(aside=self._unfiled_inbox.aside), lang)
        self._turn_to(book)
        self._added, self.chooser = added, None

    def take_back(self, lang: str) -> None:
        """Take the latest hand-ins out of the class, and leave them where they were."""
        if added := self._added:
            self.book.forget(set(added.keys))
            self._added, self._class_inbox = None, Inbox()
            if added.before:
                self.restore(added.before, lang)
                self._turn_to(self.unfiled)

    def switch(self, addition_id: str, is_out: bool) -> None:
        self.book.switch(addition_id, is_out)
        self._added = None

    def take_in(self, message: InboxMessage, lang: str) -> None:
        if self.book is self.unfiled:
            if self._room_class:
                raise BadArgument("marks.no_class_yet")
            self._hold(self._unfiled_inbox.after(message), lang)
            return
        inbox = self._class_inbox.after(message)
        so_far = self._added.keys if self._added and self._class_inbox.found else []
        keys = self.book.add(inbox.found, lang)
        self._added = _Added([*so_far, *keys]) if inbox.found else None
        self._class_inbox = inbox if inbox.is_waiting else Inbox()

    def _hold(self, inbox: Inbox, lang: str) -> None:
        self.unfiled.hold([*self._from_cell, *inbox.found], lang)
        self._unfiled_inbox = inbox

    def state(self) -> dict[str, Any]:
        """The work that is in no class, and what was decided about it."""
        return {"decisions": self.unfiled.decisions} | self._unfiled_inbox.state()

    def restore(self, state: dict[str, Any], lang: str) -> None:
        book = self.unfiled
        book.decide(dict.fromkeys(book.decisions) | state.get("decisions", {}))
        self._hold(self._unfiled_inbox.restored(state) if state else Inbox(), lang)
        for key, student in state.get("matches", {}).items():  # as an earlier release kept them
            name, *rest = key.split("\n")
            key = "\n".join([first_name_first(name), *rest])
            titles = [None, *book.term(lang).lessons]
            book.decide({decision_key("match", title, key): student for title in titles})

    def scene(self, show_names: bool, lang: str) -> MarksClass:
        path, added = self.book.record.path, self._added
        inbox = self._class_inbox if path else self._unfiled_inbox
        box = inbox.scene(say("marks.paste", lang), show_names, lang)
        count = len(added.keys) if added else 0
        return {
            "className": self.book.record.name,
            "isLive": bool(path or self._room_class),
            "hasClasses": self._room_class is None,
            "classes": self.chooser.scene(self._offered or path, lang) if self.chooser else None,
            "offer": _offer(self._offered, lang) if self._offered else None,
            "added": self._about_added(added.keys, lang) if added else "",
            "additions": [
                _addition(key, each, show_names, lang) for key, each in reversed(self.book.additions.items())
            ],
            "canTakeBack": bool(count or (added and added.before)),
            "cameBack": not (inbox.earlier.is_empty or inbox.asks_which_class),
            "inbox": {**box, "text": None, "canPutAside": False} if path else box,
        }

    def _about_added(self, keys: Sequence[str], lang: str) -> str:
        words = say("marks.added" if keys else "marks.none_new", lang, count=len(keys))
        unlisted = self.book.unlisted_among(keys, lang)
        return f"{words} {say('marks.added_unlisted', lang, count=unlisted)}" if unlisted else words


def _addition(key: str, addition: Addition, show_names: bool, lang: str) -> MarksAddition:
    entry = "marks.addition_out" if addition["is_out"] else "marks.addition"
    lessons = ", ".join(lesson_name(title, lang) for title in addition["titles"])
    text = say(entry, lang, when=addition["when"], count=len(addition["keys"]), lessons=lessons)
    if show_names and (names := list(filter(None, addition["names"]))):
        text += f" ({', '.join(names[:3])}{'…' if names[3:] else ''})"
    return {"id": key, "text": text, "isOut": addition["is_out"]}


def _offer(path: Path, lang: str) -> MarksOffer:
    with opened(path) as record:
        name = record.name
    return {
        "question": say("marks.offer_question", lang, name=name),
        "put": say("marks.offer_put", lang, name=name),
        "open": say("marks.offer_open", lang, name=name),
    }
