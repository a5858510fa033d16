"""The live room: the teacher's side of it, as a widget and as calls."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast

from IPython.display import display

from tiles_widget.board.widget import GameWidget
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder, checked_class_name
from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.markbook.class_chooser.chooser import ClassChooser
from tiles_widget.classroom.markbook.gradebook.widget import Marks, marks_of_room
from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.game import Game
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support import notebook
from tiles_widget.support.checks import one_of, whole, yes_or_no
from tiles_widget.support.errors import IllegalAction, WrongType, shown
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.text import Phrase, say
from tiles_widget.text.catalogue import ENGLISH, find_language

from . import which_class
from .activities.game import FORECAST_SETTINGS, ClassGame, ForecastSetting
from .activities.question import ClassQuestion
from .members import checked_roster
from .open_room import OpenRoom
from .service import RoomService
from .state import RoomState
from .widget_drawing import room_scene
from .widget_scene import RoomMessage, RoomScene, Tab

_LARGEST_PORT = 65535


class Room(Widget[RoomMessage]):
    """A class on its phones, with this notebook as the remote control. `tw.room` makes one."""

    _esm = static_file("room.js")
    _joins_journal = False

    def __init__(self, service: RoomService, classes: ClassFolder, lang: str) -> None:
        self._shown_in = ""  # the run of a cell
        self._stages: list[str] = []
        self._marks: Marks | None = None
        self._tab: Tab = "join"
        session.room = self._opened = OpenRoom(service, classes, self, self._moved)
        self._chooser = ClassChooser(classes, self._opened.choose, self._opened.leave_class)
        super().__init__(lang)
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
            if state.current is None:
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
        return room_scene(self._service, self._opened.which, self._chooser, self._tab, self.lang)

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


def room(
    roster: Any = None,
    host: str | None = None,
    port: int | None = None,
    *,
    name: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Room:
    """Open a room that the class joins from their phones, on your own network and with no internet.

    While it is open, every prediction and experiment has an "Ask the class" button. Running this again, even
    next week, brings a class back with everything in it. With no name, the room asks whether it is the same
    class as last time, and is empty until you say.

    Args:
        roster: The names of the class, to pick from: a list, a text with a name on each line, or a
            spreadsheet. Left out, students type their names.
        host: The one address of this computer to listen on. Left out, it is all of them. With "127.0.0.1",
            only this computer can join.
        port: The number after the colon in the address. Left out, it is the last one used, or a free one.
        name: The class, such as "9C". Each has its own students and record.
        folder: Where the classes are kept. Left out, it is your own data folder, which the Class tab names.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`, or else the one that
            the room had last. A phone can switch for itself.

    Returns:
        The room. Its QR code shows under the cell at once.

    Example:
        >>> room = tw.room(["Ana", "Bruno"], host="127.0.0.1", name="9C")
        >>> room.url.startswith("http://127.0.0.1:"), room.students
        (True, [])
    """
    lang = optional_language(lang)
    names = None if roster is None else checked_roster(read_roster(roster))
    if host is not None and not (isinstance(host, str) and host.strip()):
        raise WrongType("room.host", value=shown(host))
    port = None if port is None else whole("port", port, 0, _LARGEST_PORT)
    name = None if name is None else checked_class_name(name)
    opened = _open(ClassFolder(folder), name, host, port, lang)
    if names is not None:
        opened.follow_roster(names)
    if notebook.kernel():
        display(opened.widget)
    return cast(Room, opened.widget)


def _language(given: str | None, settings: Mapping[str, Any]) -> str:
    """After a restart the room's cell may be run alone, before the one that sets the language."""
    chosen = checked_language(None)
    return given or (chosen == ENGLISH and find_language(settings.get("lang"))) or chosen


def _open(
    classes: ClassFolder, name: str | None, host: str | None, port: int | None, lang: str | None
) -> OpenRoom:
    notices = moving.take_in_old_records(classes, Path.cwd()) if classes.is_the_usual_one else []
    before = session.room if isinstance(session.room, OpenRoom) else None
    in_use = before.record.settings if before and before.service.server else None
    if not (before and before.classes.path == classes.path) and (name is None or port is None):
        which_class.free_the_port(classes)
    last = which_class.last_settings(classes)
    if name is None:
        lang = _language(lang, last)
        notices += [each.fault for each in classes.every() if each.fault]  # it may have been the last one
    earlier = which_class.last_class(classes) if name is None else None
    opened = _room_for(before, classes, name, lang)
    service = opened.service
    try:
        service.tell(notices)
        opened.widget.lang = lang = _language(lang, opened.record.settings)
        opened.record.put_setting("lang", lang)
        opened.ask_which_class(earlier)
        opened.follow_lesson()
        service.serve(host, port, lang, in_use or {**last, **opened.record.settings})
    except BaseException:
        service.close(Phrase("room.is_closed"))
        raise
    finally:
        service.on_change()
    return opened


def _room_for(before: OpenRoom | None, classes: ClassFolder, name: str | None, lang: str | None) -> OpenRoom:
    """The room that is open goes on, unless another class or folder is named."""
    path, lang = None if name is None else classes.path_for(name), checked_language(lang)
    if before and before.classes.path == classes.path and path in (None, before.service.path):
        if path is None:
            before.start_fresh(lang)
        return before
    if before:
        before.close()
        which_class.drop_if_empty(before.service.path)
    Room(RoomService(path or which_class.fresh_class(classes, lang)), classes, lang)
    return cast(OpenRoom, session.room)
