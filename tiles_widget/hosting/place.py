"""A widget's place in a notebook: what covers it, whose work it shows, and where that is kept."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol

from .activity import Activity
from .scenes import Cover, NameChoice
from .work import Piece


class Placed(Protocol):
    """What a place asks of its widget."""

    def redraw(self) -> None: ...

    def catch_up(self) -> None: ...


class Overlay(NamedTuple):
    """What the rest of the notebook changes in a widget's scene."""

    cover: Cover | None = None
    name_choice: NameChoice | None = None
    warning: str = ""
    hides_exact: bool = False  # it would settle a held prediction
    hides_working: bool = False  # it would answer an open question
    is_for_class: bool = False  # the teacher works it, and the class watches


class Place:
    """With no journal open, as here, nothing covers a widget and nothing keeps its work.

    A journal hands out places of its own, which do. `is_private` says whether the work on view is a
    student's, and `is_behind` whether the journal holds other work than the widget shows.
    """

    @property
    def is_private(self) -> bool:
        return False

    @property
    def is_behind(self) -> bool:
        return False

    def overlay(self, lang: str) -> Overlay:
        return Overlay()

    def takes(self, message: Mapping[str, Any]) -> bool:
        """Deal with a message that is for the place, or is not to reach the widget. Says whether it was."""
        return False

    def keep(
        self, piece_id: str, piece: Callable[[], Piece], restore: Callable[[Piece | None], None]
    ) -> None:
        """From now on, keep the work that `piece` gives, and bring it back through `restore`."""

    def ask(self, question: Activity[Any], skip: Callable[[], None]) -> None:
        """Cover what follows until this question is answered or skipped."""

    def in_step(self) -> AbstractContextManager[None]:
        """Take up what another tab has done to the work, and keep that tab waiting until the block ends."""
        return nullcontext()

    def take_up(self) -> None:
        """Show the work that the journal holds."""

    def save(self) -> None:
        """Write the work as it stands."""

    def leave(self) -> None:
        """The widget has gone."""
