"""An activity as a whole class does it: what a question, an experiment and a game on the phones share."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, TypeVar, cast

from tiles_widget.classroom.classes.record import KeptActivity, Record, Response
from tiles_widget.classroom.rooms.members import Members
from tiles_widget.classroom.rooms.messages import Command, PhoneResponse
from tiles_widget.support.errors import TilesError
from tiles_widget.support.files import json_entry

Drawn = TypeVar("Drawn")


class TooSoon(TilesError):
    """It will be heard after a wait."""


class ClassActivity:
    """Every change is written to the record first, and only then made in memory.

    A subclass gives `hear`, `obey`, `reveal`, `_clear` and `_take_in`. `turn` counts the times that the class
    was asked afresh. `revision` goes up with every change. `opened` has what the teacher has unfolded on the
    projector, such as "names", and is not kept.
    """

    kind: ClassVar[str]
    state_entries: ClassVar[dict[str, type]]

    def __init__(self, kept: KeptActivity, record: Record, members: Members) -> None:
        for name, kind in self.state_entries.items():
            json_entry(kept.state, name, kind)
        self.id, self.content, self.state = kept.id, kept.content, kept.state
        self.members, self._record = members, record
        self.revision = 0
        self.opened: set[str] = set()
        self._held: dict[tuple[int, int, str], Response] = {}  # by turn, student and topic
        self._drawn: dict[Hashable, object] = {}
        self._drawn_for_good: dict[Hashable, object] = {}

    @property
    def turn(self) -> int:
        return int(self.state["turn"])

    def hear(self, student: int, message_id: str, message: PhoneResponse, lang: str) -> None:
        """Take a phone's response. The same one twice counts once."""
        raise NotImplementedError

    def obey(self, command: Command, lang: str) -> None:
        raise NotImplementedError

    def reveal(self) -> None:
        raise NotImplementedError

    def _clear(self) -> None:
        """Hold no response in memory."""
        raise NotImplementedError

    def _take_in(self, response: Response) -> None:
        """Hold in memory a response that is in the record."""
        raise NotImplementedError

    def read_responses(self) -> None:
        """Take in the record's, if they are not the ones that are held: work may have changed hands."""
        if (responses := self._record.responses(self.id)) != list(self._held.values()):
            self._held = {response[:3]: response for response in responses}
            self._clear()
            for response in responses:
                self._take_in(response)
            self._draw_afresh()

    def drawn_once(self, key: Hashable, draw: Callable[[], Drawn], *, for_good: bool = False) -> Drawn:
        """A part of a scene. Unless it is `for_good`, it is drawn again after the state has changed."""
        drawn = self._drawn_for_good if for_good else self._drawn
        if (part := drawn.get(key)) is None:
            part = drawn[key] = draw()
        return cast(Drawn, part)

    def _keep(self, response: Response) -> None:
        self._record.put_response(self.id, response)
        self._held.pop(response[:3], None)
        self._held[response[:3]] = response
        self._take_in(response)
        self.revision += 1

    def _change(self, **entries: Any) -> None:
        if (state := self.state | entries) != self.state:
            self._record.put_state(self.id, state)
            self.state = state
            self._draw_afresh()

    def _draw_afresh(self) -> None:
        self._drawn.clear()
        self.revision += 1
