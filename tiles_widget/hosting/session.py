"""All that the widgets of one kernel share: the open journal, the open room, and what each cell has made."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar
from weakref import WeakSet

from tiles_widget.game import Game
from tiles_widget.support import notebook

from .activity import Activity
from .place import Place, Placed
from .work import Piece

Made = TypeVar("Made")
# What a widget could give away to someone who has not answered the questions before it.
Spoils = Literal["nothing", "guesses", "answers"]


class Hosted(Placed, Protocol):
    """What the session asks of a widget."""

    def follow_room(self) -> None: ...

    def update_still(self) -> None: ...


class Journal(Protocol):
    """What widgets ask of the open journal."""

    @property
    def title(self) -> str: ...

    def place_for(self, widget: Placed, spoils: Spoils) -> Place: ...

    def id_for(self, setup: str) -> str: ...

    def id_for_game(self, game: Game, place: Place) -> str: ...

    def piece(self, piece_id: str) -> Piece | None: ...

    @property
    def pieces(self) -> tuple[Piece, ...]: ...

    def changed(self) -> None: ...

    def follow_room(self) -> None: ...

    def close(self) -> None: ...


class Room(Protocol):
    """What widgets ask of the open room."""

    @property
    def record(self) -> Any: ...

    def follow_lesson(self) -> None: ...

    def meet(self, activity: Activity[Any]) -> None: ...

    def handle(self, message: Mapping[str, Any], activity: Activity[Any], lesson: str | None) -> None: ...

    def panel(self, activity_id: str, lang: str, *, can_ask: bool) -> Mapping[str, object]: ...

    def stamp_of(self, activity_id: str) -> object: ...

    def stage_of(self, activity_id: str) -> str | None: ...

    def close(self) -> None: ...


@dataclass
class _MadeInCell:
    run: str
    now: list[Any] = field(default_factory=list)
    earlier: list[Any] = field(default_factory=list)


class Session:
    def __init__(self) -> None:
        self.journal: Journal | None = None
        self.room: Room | None = None
        self.widgets: WeakSet[Hosted] = WeakSet()
        self._made: dict[tuple[Hashable, str], _MadeInCell] = {}  # by kind and cell
        self.is_off_the_page = False

    @contextmanager
    def off_the_page(self) -> Iterator[None]:
        """A widget that is made meanwhile sends nothing to the browser until it is displayed."""
        before, self.is_off_the_page = self.is_off_the_page, True
        try:
            yield
        finally:
            self.is_off_the_page = before

    def replaced_by(self, kind: Hashable, made: Made) -> Made | None:
        """Note what the running cell has made, and give what an earlier run made in its place."""
        cell = notebook.running_cell()
        if not cell.id or self.is_off_the_page:
            return None
        kept = self._made.setdefault((kind, cell.id), _MadeInCell(cell.run))
        if kept.run != cell.run:
            kept.run, kept.now, kept.earlier = cell.run, [], kept.now + kept.earlier[len(kept.now) :]
        kept.now.append(made)
        return kept.earlier[len(kept.now) - 1] if len(kept.now) <= len(kept.earlier) else None

    def count_in_cell(self, kind: Hashable) -> int:
        """How many of this kind the running cell has made."""
        kept = self._made.get((kind, notebook.running_cell().id))
        return len(kept.now) if kept else 0

    def class_stage(self, activity_id: str) -> str | None:
        """How far the class has got with a question, if it has been asked."""
        room = self.room
        return room.stage_of(activity_id) if room else None

    def follow_room(self) -> None:
        if journal := self.journal:
            journal.follow_room()
        for widget in list(self.widgets):
            widget.follow_room()

    def update_stills(self, _cell: object = None) -> None:
        for widget in list(self.widgets):
            widget.update_still()

    def end(self) -> None:
        """Close the room and the journal, and forget the rest, as a restart does."""
        for opened in (self.room, self.journal):
            if opened:
                opened.close()
        self.widgets.clear()
        self._made.clear()


session = Session()
