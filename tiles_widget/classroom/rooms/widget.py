"""The live room: the teacher's side of it, as a widget and as calls."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from IPython.display import display

from tiles_widget.board.widget import GameWidget
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder
from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.markbook.marks import Marks, marks_of_room
from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.game import Game
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.probability.questions.wording import checked_label
from tiles_widget.support import notebook
from tiles_widget.support.checks import MAX_NAME_LENGTH, one_of, whole, yes_or_no
from tiles_widget.support.errors import IllegalAction, WrongType, shown
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.text import Phrase, say
from tiles_widget.text.catalogue import ENGLISH, find_language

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

    def __init__(self, service: RoomService, name: str | None, lang: str) -> None:
        self._name = name
        self._shown_in = ""  # the run of a cell
        self._stages: list[str] = []
        self._marks: Marks | None = None
        self._move_into(service)
        super().__init__(lang)

    def _move_into(self, service: RoomService) -> None:
        self._service = service
        self._tab: Tab = "now" if service.state.is_under_way else "join"
        service.on_change = self._follow
        session.room = self._opened = OpenRoom(service, self, self._name)
        session.follow_room()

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
        with self._changing_room() as state:
            state.members.lock(yes_or_no("locked", wanted))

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
        game, playing = (board, None) if isinstance(board, Game) else (board.game, board.activity)
        driver = self._service.play(game, playing)
        with self._changing_room("now"):
            if forecast != "auto":  # or running the cell again would undo a choice from the menu
                driver.activity.set_forecast(forecast)
        return self

    def rename(self, name: str, new_name: str) -> None:
        """Change a student's name. Their phone and their answers stay theirs.

        Args:
            name: The name that they joined with.
            new_name: One that nobody else has.

        Example:
            >>> room = tw.room(host="127.0.0.1")
            >>> if "Bia" in room.students:
            ...     room.rename("Bia", "Beatriz Souza")
        """
        with self._changing_room() as state:
            state.members.class_list.rename(name, new_name)

    def remove(self, name: str) -> None:
        """Put a student's phone out. Their answers leave the tallies, and go to whoever next joins as them.

        Args:
            name: The student's name.

        Example:
            >>> room = tw.room(host="127.0.0.1")
            >>> if "Batman" in room.students:
            ...     room.remove("Batman")
        """
        with self._changing_room() as state:
            state.members.class_list.remove(name)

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

    def _start_afresh(self) -> None:
        state = self._service.state
        if state.is_open and (state.members.everyone or state.activities):  # or it is a second press
            self._service.on_change = lambda: None
            try:
                self._move_into(
                    self._service.afresh(ClassFolder(self._service.path.parent).make(), self.lang)
                )
            finally:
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
        elif message["type"] == "release":
            with self._changing_room() as state:
                state.members.release_names()
        elif message["type"] == "afresh":
            self._start_afresh()
        elif message["type"] == "delete":
            self.delete()

    def _draw(self) -> RoomScene:
        return room_scene(self._service, self._tab, self.lang)

    def _warning(self) -> str:
        failure = self._service.state.record.failure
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
        sheet.write(self._name or say("room.title", self.lang), 18, bold=True)
        sheet.write(say("room.still", self.lang))
        return sheet.card()

    def __repr__(self) -> str:
        count = len(self.students)
        return f"Room({count} {'student' if count == 1 else 'students'})"


def _record_path(name: str | None, folder: str | os.PathLike[str] | None) -> Path:
    classes = ClassFolder(folder)
    if classes.is_the_usual_one:
        moving.take_in_old_records(classes, Path.cwd())
    if name is not None:
        return classes.path_for(name)
    last = max(classes.every(), key=lambda each: each.opened, default=None)
    return last.path if last else classes.make()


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
    tomorrow, brings the same room back with everything in it.

    Args:
        roster: The names of the class, to pick from: a list, a text with a name on each line, or a
            spreadsheet. Left out, students type their names.
        host: The one address of this computer to listen on. Left out, it is all of them. With "127.0.0.1",
            only this computer can join.
        port: The number after the colon in the address. Left out, it is the last one used, or a free one.
        name: The class, such as "9C". Each name is a room of its own.
        folder: Where the record goes. Left out, it is a folder called "class-rooms" beside the notebook.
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
    name = None if name is None else checked_label(name, MAX_NAME_LENGTH)
    opened = _opened(_record_path(name, folder), name, host, port, lang)
    with opened.changing() as state:
        if names is not None:
            state.members.class_list.follow_roster(names)
    if notebook.kernel():
        display(opened.widget)
    return cast(Room, opened.widget)


def _language_of(service: RoomService, given: str | None) -> str:
    """After a restart the room's cell may be run alone, before the one that sets the language."""
    chosen = checked_language(None)
    with service.state.changing():
        record = service.state.record
        last = find_language(record.settings.get("lang")) or chosen
        lang = given or (last if chosen == ENGLISH else chosen)
        record.put_setting("lang", lang)
    return lang


def _opened(path: Path, name: str | None, host: str | None, port: int | None, lang: str | None) -> OpenRoom:
    """The room that is open stays so, if it is this one."""
    if isinstance(opened := session.room, OpenRoom):
        if opened.service.path == path:
            opened.widget.lang = lang = _language_of(opened.service, lang)
            opened.service.serve(host, port, lang)
            return opened
        opened.close()
    service = RoomService(path)
    try:
        lang = _language_of(service, lang)
        service.serve(host, port, lang)
    except BaseException:
        service.close(Phrase("room.is_closed"))
        raise
    Room(service, name, lang)
    return cast(OpenRoom, session.room)
