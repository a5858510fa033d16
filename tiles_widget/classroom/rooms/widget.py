"""The live room: the teacher's side of it, as a widget and as calls."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

from tiles_widget.board.widget import GameWidget
from tiles_widget.classroom.classes.folder import ClassFolder
from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.lessons.lesson import Lesson
from tiles_widget.classroom.lessons.widget import LessonView
from tiles_widget.classroom.markbook.class_chooser.chooser import ClassChooser
from tiles_widget.classroom.markbook.gradebook.widget import Marks, hide_names, marks_of_room
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.game import Game
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support import notebook
from tiles_widget.support.checks import is_list, listed, one_of, yes_or_no
from tiles_widget.support.errors import IllegalAction, WrongType, shown
from tiles_widget.text import Phrase, say

from . import deck, teaching
from .activities.game import FORECAST_SETTINGS, ClassGame, ForecastSetting
from .activities.question import ClassQuestion
from .deck_scene import DeckMessage
from .open_room import OpenRoom
from .service import RoomService
from .state import RoomState
from .teaching import Teaching
from .widget_drawing import room_scene
from .widget_scene import RoomMessage, RoomScene, Tab

_STEADY = ("words", "deckWords", "shell", "join", "screen")  # while the class's answers come in
# The desk shows a room's scene inside its own, and each calls the other. So they have one lock.
ROOMS_LOCK = threading.RLock()


class Room(Widget[RoomMessage]):
    """A class on its phones, with this notebook as the remote control. `tw.room` makes one."""

    _esm = static_file("room.js")
    _joins_journal = False

    def __init__(self, service: RoomService, classes: ClassFolder, lang: str) -> None:
        self._shown_in = ""  # the run of a cell
        self._stages: list[str] = []
        self._marks: Marks | None = None
        self._tab: Tab = "join"
        self._is_watched = False
        session.room = self._opened = OpenRoom(service, classes, self, self._moved)
        self._chooser = ClassChooser(classes, self._opened.choose, self._opened.leave_class)
        super().__init__(lang, ROOMS_LOCK)
        self._moved()

    @property
    def _service(self) -> RoomService:
        return self._opened.service

    def _moved(self) -> None:
        self._tab = "now" if self._service.state.current else "join"
        self._service.on_change = self._follow
        self._follow()

    @property
    def url(self) -> str | None:
        """The address in the QR code. It is None if the room is closed, or cannot serve phones."""
        return self._service.url

    @property
    def code(self) -> str:
        """What a student types to get in, in place of scanning."""
        return self._service.state.code

    @property
    def students(self) -> list[str]:
        """The names of those who have joined, in the order in which they did."""
        with self._service.state.lock:
            return [student.name for student in self._service.state.members.students]

    @property
    def locked(self) -> bool:
        """Set it to True to let nobody new in. Those who have joined can always come back."""
        return self._service.state.members.is_locked

    @locked.setter
    def locked(self, wanted: bool) -> None:
        self._opened.do(partial(self._lock_door, yes_or_no("locked", wanted)))

    def _lock_door(self, wanted: bool) -> None:
        with self._changing_room() as state:
            state.members.lock(wanted)

    @property
    def marks(self) -> Marks:
        """Who answered what, as `tw.marks` shows it. Each time that a question was asked is a try."""
        if self._marks is None or not self._marks.is_live:
            self._marks = marks_of_room(lambda: self._service.path, self.lang)
        self._marks.follow_room()
        return self._marks

    def teach(self, lesson: LessonView) -> Room:
        """Put a lesson on the projector and the phones. It starts on the QR code.

        Args:
            lesson: What `tw.lesson` gave. If this class was in the middle of it within the last two hours,
                it goes on from where it was.

        Returns:
            The room, which shows when it is the last line of a cell.

        Example:
            >>> tw.room(host="127.0.0.1", name="9C").teach(tw.lesson(2))
            Room(0 students)
        """
        if not isinstance(lesson, LessonView):
            raise WrongType("room.teach_what", value=shown(lesson))
        self._opened.do(partial(self._begin, lesson.content))
        return self

    def _begin(self, lesson: Lesson) -> None:
        with self._changing_room("now") as state:
            teaching.begin(state, lesson)
        hide_names()

    def next(self) -> None:
        """Do what the lesson's Next button does: show a question's tally, its answer, or the next screen.

        Example:
            >>> room = tw.room(host="127.0.0.1", name="9C").teach(tw.lesson(2))
            >>> room.next()
        """
        with self._changing_room("now") as state:
            Teaching(state).next()

    def back(self) -> None:
        """Go back a screen in the lesson. What has been shown stays shown.

        Example:
            >>> room = tw.room(host="127.0.0.1", name="9C").teach(tw.lesson(2))
            >>> room.next()
            >>> room.back()
        """
        with self._changing_room("now") as state:
            Teaching(state).back()

    @property
    def own_pace(self) -> bool:
        """Set it to True, and each phone gets Next and Back of its own. False calls everyone back.

        To open only some of the lesson's screens, set it to the first and the last, such as `(12, 17)`.
        """
        taught = self._service.state.taught
        return bool(taught and taught.stops)

    @own_pace.setter
    def own_pace(self, wanted: bool | tuple[int, int]) -> None:
        with self._changing_room("now") as state:
            taught = Teaching(state)
            if is_list(wanted):
                taught.leave_to_students(*listed("own_pace", wanted, 2, 2))
            elif yes_or_no("own_pace", wanted):
                taught.leave_to_students(1, len(taught.lesson.screens))
            elif taught.taught.stops:
                taught.go(taught.taught.index)

    def ask(self, question: Prediction | Experiment) -> Room:
        """Put a prediction or an experiment on the phones, as its "Ask the class" button does.

        Args:
            question: What `tw.predict` or `tw.experiment` gave. Give the same prediction after its tally to
                ask it again. If its cell has run again, it goes on from where it was.

        Returns:
            The room, which shows when it is the last line of a cell.

        Example:
            >>> room = tw.room(host="127.0.0.1")
            >>> room.ask(tw.predict("yes", "Should you switch?", choices=["yes", "no"]))
            Room(0 students)
        """
        if not isinstance(question, Prediction | Experiment):
            raise WrongType("room.ask_what", value=shown(question))
        self._tab = "now"
        self._opened.ask(question.activity, question.lesson_title)
        return self

    def tally(self) -> None:
        """Show how many gave each answer, with no names, and not yet which is right.

        Example:
            >>> room = tw.room(host="127.0.0.1").ask(tw.predict(720, "How many arrangements?"))
            >>> room.tally()
        """
        with self._changing_room("now") as state:
            if not isinstance(state.current, ClassQuestion):
                raise IllegalAction("room.no_question")
            state.current.show_tally()

    def reveal(self) -> None:
        """Show the answer, and tell each phone its verdict. In a game, show how good the forecasts are.

        Example:
            >>> room = tw.room(host="127.0.0.1").ask(tw.predict(720, "How many arrangements?"))
            >>> room.reveal()
        """
        with self._changing_room("now") as state:
            if state.current is None or state.current is state.taught:
                raise IllegalAction("room.no_question")
            state.current.reveal()

    def play(self, board: GameWidget | Game, forecast: ForecastSetting = "auto") -> Room:
        """Put a game on the phones. A student with a seat's name gets it, and the others make up teams.

        Args:
            board: What `tw.play` gave, or a `tw.Game`. If its cell has run again, the game goes on from where
                it was.
            forecast: What everybody gives a chance for before each lift: landing on "yellow", landing on a
                "chip", an "even" tile, or "none". With "auto" it is yellow, unless everybody has a seat to
                themselves. A menu on the projector changes it.

        Returns:
            The room, which shows when it is the last line of a cell.

        Example:
            >>> tw.room(host="127.0.0.1").play(tw.play(["Left", "Right"], show_odds=False))
            Room(0 students)
        """
        forecast = one_of("forecast", forecast, FORECAST_SETTINGS)
        if not isinstance(board, GameWidget | Game):
            raise WrongType("room.play_what", value=shown(board))
        if self._service.ending:
            raise IllegalAction("room.is_closed")
        self._opened.do(partial(self._play, board, forecast))
        return self

    def _play(self, board: GameWidget | Game, forecast: ForecastSetting) -> None:
        game, playing = (board, None) if isinstance(board, Game) else (board.game, board.activity)
        driver = self._service.play(game, playing)
        with self._changing_room("now"):
            if forecast != "auto":  # or running the cell again would undo a choice from the menu
                driver.activity.set_forecast(forecast)

    def rename(self, name: str, new_name: str) -> None:
        """Change a student's name. Their phone and their answers stay theirs.

        Args:
            name: The name that they joined with.
            new_name: One that nobody else has taken. It may be that of a listed student who has not joined.

        Example:
            >>> room = tw.room(host="127.0.0.1")
            >>> if "Bia" in room.students:
            ...     room.rename("Bia", "Beatriz Souza")
        """
        with self._changing_room() as state:
            state.rename(name, new_name)

    def remove(self, name: str) -> None:
        """Take a student off the list. Their work leaves the marks until they are added again.

        Args:
            name: The student's name.

        Example:
            >>> room = tw.room(host="127.0.0.1")
            >>> if "Batman" in room.students:
            ...     room.remove("Batman")
        """
        with self._changing_room() as state:
            state.members.remove(name)

    def close(self) -> None:
        """Stop serving phones. The record stays, and `tw.room` brings it all back."""
        self._service.close(Phrase("room.is_closed"))
        self._follow()

    def delete(self) -> None:
        """Close the room, and erase its record for good: the names, the answers and the games.

        Example:
            >>> room = tw.room(host="127.0.0.1")
            >>> room.delete()
        """
        self._service.delete()
        self._follow()

    @contextmanager
    def _changing_room(self, tab: Tab | None = None) -> Iterator[RoomState]:
        with self._opened.changing() as state:
            yield state
            self._tab = tab or self._tab

    def _follow(self) -> None:
        """Bring every widget up to date. The room's own thread calls this too."""
        state = self._service.state
        if not state.is_open and session.room is self._opened:
            session.room = None
        self.redraw()
        session.follow_room()
        with state.lock:
            stages = state.stages() if state.is_open else []
        if stages != self._stages:
            self._stages = stages
            if journal := session.journal:
                journal.changed()

    def _handle(self, message: RoomMessage) -> None:
        if message["type"] == "command":
            self._opened.obey(message)
        elif message["type"] == "my_view":
            self._is_watched = message["on"]
            self.redraw()
        elif message["type"] in deck.ORDERS:
            with self._changing_room("now") as state:
                self._download = deck.obey(Teaching(state), cast(DeckMessage, message), self.lang)
        elif message["type"] == "tab":
            self._tab = message["tab"]
            self.redraw()
        elif message["type"] == "lock":
            self.locked = message["locked"]
        elif message["type"] == "address":
            with self._changing_room() as state:
                state.record.put_setting("address", message["address"])
        elif message["type"] == "rename":
            self.rename(message["name"], message["to"])
        elif message["type"] == "remove":
            self.remove(message["name"])
        elif message["type"] == "seat":
            with self._changing_room() as state:
                if isinstance(state.current, ClassGame):
                    state.current.move_student(
                        state.members.class_list.named(message["name"]).id, int(message["to"])
                    )
        elif message["type"] == "add":
            with self._changing_room() as state:
                state.members.class_list.add([message["name"]])
        elif message["type"] == "decide":
            self._opened.decide(message["number"], message["allow"])
        elif self._service.ending:
            raise IllegalAction("room.is_closed")
        elif message["type"] == "move":
            self._opened.choose(self._opened.classes.named(message["name"]).path, keeps_code=True)
        elif message["type"] == "which":
            if message["answer"] == "another":
                self._tab = "class"
            self._opened.answer(message)
        elif message["type"] == "class" and message["action"] == "make" and not self._opened.name:
            self._opened.name_class(message["name"])  # whoever has joined meanwhile is of that class
        elif message["type"] == "class":
            is_an_answer = self._opened.which and message["action"] == "choose"
            self._download = self._chooser.handle(message)
            if not is_an_answer:
                self._tab = "class"  # even if the room has moved: she may have its students to add
            self._opened.follow_classes()
            self.redraw()

    def _draw(self) -> RoomScene:
        return room_scene(
            self._service, self._opened.which, self._chooser, self._tab, self._is_watched, self.lang
        )

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        return steady_parts(scene)

    def _warning(self) -> str:
        failure = self._service.failure or self._service.state.record.failure
        return failure.text(self.lang) if failure else ""

    def _ipython_display_(self) -> None:
        """Once in a cell, since `tw.room` shows it without waiting to be the last line."""
        run = notebook.running_cell().run
        if not run or run != self._shown_in:
            self._shown_in = run
            super()._ipython_display_()

    def _still(self) -> Node:
        """A notebook gets passed on, so it holds no name and no way in."""
        sheet = Sheet()
        sheet.write(self._opened.name or say("room.title", self.lang), 18, bold=True)
        sheet.write(say("room.still", self.lang))
        return sheet.card()

    def __repr__(self) -> str:
        count = len(self.students)
        return f"Room({count} {'student' if count == 1 else 'students'})"


def steady_parts(scene: Mapping[str, Any]) -> dict[str, Any]:
    return {name: scene[name] for name in _STEADY} if scene.get("deck") else {}
