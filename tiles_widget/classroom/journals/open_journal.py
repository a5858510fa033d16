"""The journal that is open in a kernel. It gives each widget its place, and keeps them all up to date."""

import threading
from collections import defaultdict
from typing import Any
from weakref import WeakKeyDictionary

from tiles_widget.classroom.classes.record import Record
from tiles_widget.game import Game
from tiles_widget.game.saving import setup_of
from tiles_widget.hosting.place import Place, Placed
from tiles_widget.hosting.session import Spoils, session
from tiles_widget.hosting.widget import Widget
from tiles_widget.hosting.work import Piece
from tiles_widget.support import notebook

from .cells import Cells
from .class_journal import ClassJournal
from .journal_folder import JournalFolder
from .keeper import Keeper
from .place import JournalPlace
from .signing_in import SigningIn

_RETRY_SECONDS = 2


class OpenJournal:
    """`widget` shows the name and the progress."""

    def __init__(self, folder: JournalFolder) -> None:
        self.folder, self.keeper = folder, Keeper(folder)
        self._class: Record | None = None
        self.class_name = ""
        self.student = SigningIn(self.keeper, self.changed)
        self.cells = Cells(self._note_questions)
        self.widget: Widget[Any] | None = None
        self._places: list[JournalPlace] = []
        self._games: WeakKeyDictionary[Game, str] = WeakKeyDictionary()
        self._boards: dict[str, list[Place]] = defaultdict(list)  # by the id of their game
        self._retry: threading.Timer | None = None

    @property
    def title(self) -> str:
        return self.keeper.folder.title

    def place_for(self, widget: Placed, spoils: Spoils) -> Place:
        place = JournalPlace(widget, spoils, self.student, self.cells, self.changed)
        self._places = [*(other for other in self._places if not other.has_left), place]
        return place

    def id_for(self, setup: str) -> str:
        return self.cells.id_for(setup)

    def id_for_game(self, game: Game, place: Place) -> str:
        """A game is the same work on every board that shows it, however far it has been played."""
        if game not in self._games:
            self._games[game] = self.id_for(setup_of(game))
            # The boards of this cell's earlier runs are gone, and redrawing them would slow each move.
            for replaced in self._boards.pop(self._games[game], []):
                replaced.leave()
        self._boards[self._games[game]].append(place)
        return self._games[game]

    def piece(self, piece_id: str) -> Piece | None:
        return self.keeper.work.piece(piece_id)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.keeper.work.pieces

    def follow_room(self) -> None:
        """Skips, reveals, trials and games belong to the class that is being taught, if there is one."""
        room = session.room
        record = room.record if room else None
        name = record.name if record else ""
        if record is self._class and name != self.class_name:
            self.class_name = name
            self._redraw()
        if record is self._class or not (self._class or self.keeper.try_again()):
            return
        self._class, self.class_name = record, name
        folder = ClassJournal(record, self.title) if record else self.folder
        self.student.move_to(folder, (record.name or self.title) if record else None)

    def changed(self) -> None:
        """Let every widget show what is new."""
        for place in self._places:
            if not place.has_left:
                place.widget.catch_up()
        self._redraw()
        if self.keeper.failure and not self._retry and not notebook.IN_BROWSER:
            self._retry = threading.Timer(_RETRY_SECONDS, self._write_again)
            self._retry.daemon = True
            self._retry.start()

    def close(self) -> None:
        if session.journal is not self:
            return
        session.journal = None
        if retry := self._retry:
            retry.cancel()
        if self.keeper.failure:
            self.keeper.try_again()
        if self.widget:
            self.widget.close()

    def _note_questions(self) -> None:
        self.keeper.questions = {each.question.id: each.wording for each in self.cells.asked()}
        self._redraw()

    def _redraw(self) -> None:
        if self.widget:
            self.widget.redraw()

    def _write_again(self) -> None:
        self.keeper.try_again()
        self._retry = None
        if self.widget and self.widget.is_live:
            self.changed()
