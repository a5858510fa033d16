"""What a question, an experiment and a game have in common. The notebook, the site and the room host them."""

from collections.abc import Callable, Mapping
from typing import ClassVar, Generic, Literal, TypeVar

from tiles_widget.drawing.svg import Node

from .messages import Download
from .work import Piece

Message = TypeVar("Message")


class Activity(Generic[Message]):
    """One person's work on something, with no Jupyter in it. Its host does the locking, saving and sending.

    `id` is the same each time that its cell runs. It is empty if the class cannot be asked it.
    """

    id = ""
    kind: ClassVar[Literal["", "question", "experiment", "board", "design"]] = ""  # which view shows it

    def fresh(self, redraw: Callable[[], None], *, on_a_phone: bool) -> "Activity[Message] | None":
        """Another person's, as this one began. It calls `redraw` if it changes with no message.

        One for a phone gives no secret away and keeps no other phone waiting. None if there can be none.
        """
        raise NotImplementedError

    def stop(self) -> None:
        """Nobody will use it again."""

    def handle(self, message: Message, lang: str) -> Download | None:
        """Carry out a message from a view, or raise a `TilesError`. It may give a file to download."""
        raise NotImplementedError

    def scene(self, lang: str) -> Mapping[str, object]:
        """All that a view shows, as plain data."""
        raise NotImplementedError

    def still(self, lang: str) -> Node:
        """A picture that stands in for the view."""
        raise NotImplementedError

    def piece(self, piece_id: str, lang: str) -> Piece:
        """The work as it stands."""
        raise NotImplementedError

    def restore(self, piece: Piece | None) -> None:
        """Go on from this work, or from the start for None."""
        raise NotImplementedError
