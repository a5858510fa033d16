"""The verdict on a held prediction, which the student reveals after the play that tests it."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

from tiles_widget.drawing.mathematics import spelt
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.askable import AskableWidget
from tiles_widget.hosting.widget import static_file

from .quiz_results import plain_lines
from .scene import VerdictMessage, VerdictScene, prediction_still


class Held(Protocol):
    """What a verdict asks of its prediction, which holds all the state."""

    _activity_id: str

    def _verdict_scene(self, lang: str) -> VerdictScene: ...

    def _reveal(self) -> None: ...


class Verdict(AskableWidget[VerdictMessage]):
    """A button that shows how a prediction was marked. `prediction.verdict` gives one."""

    _esm = static_file("verdict.js")

    def __init__(self, prediction: Held, lang: str, lock: AbstractContextManager[Any]) -> None:
        self._prediction, self._activity_id = prediction, prediction._activity_id
        super().__init__(lang, lock)

    def reveal(self) -> None:
        """Show the verdict, as the button does. The prediction must be locked in."""
        self._prediction._reveal()

    def _handle(self, message: VerdictMessage) -> None:
        if message["type"] == "reveal":
            self.reveal()

    def _draw(self) -> VerdictScene:
        return self._prediction._verdict_scene(self.lang)

    def _still(self) -> Node:
        scene = self._draw()
        lines = plain_lines(scene["result"]) if scene["result"] else [scene["note"]]
        return prediction_still(spelt(scene["title"]), lines)
