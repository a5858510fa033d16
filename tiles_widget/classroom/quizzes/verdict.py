"""The verdict on a held prediction, which the student reveals after the play that tests it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from tiles_widget.drawing.mathematics import spelt
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.widget import Widget, static_file

from .activity import QuestionActivity
from .quiz_results import plain_lines
from .scene import VerdictMessage, VerdictScene, prediction_still


class Verdict(Widget[Any]):
    """A button that shows how a prediction was marked. `prediction.verdict` gives one."""

    _esm = static_file("verdict.js")
    _can_ask_class = False
    activity: QuestionActivity

    def __init__(
        self,
        question: QuestionActivity,
        changing: Callable[[], AbstractContextManager[None]],
        lang: str,
        lock: AbstractContextManager[Any],
    ) -> None:
        """The prediction's widget keeps the work, so each change is made inside its `changing`."""
        self.activity, self._changing_the_prediction = question, changing
        super().__init__(lang, lock)

    def reveal(self) -> None:
        """Show the verdict, as the button does. The prediction must be locked in."""
        with self._changing_the_prediction():
            self.activity.reveal()

    def _handle(self, message: VerdictMessage) -> None:
        if message["type"] == "reveal":
            self.reveal()

    def _draw(self) -> VerdictScene:
        return self.activity.verdict(self.lang)

    def _still(self) -> Node:
        scene = self._draw()
        lines = plain_lines(scene["result"]) if scene["result"] else [scene["note"]]
        return prediction_still(spelt(scene["title"]), lines)
