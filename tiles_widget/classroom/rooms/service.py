"""What keeps a room running: its record's file, its server, and the thread that attends to it."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tiles_widget.board.activity import GameActivity
from tiles_widget.classroom.classes.folder import DOOMED, erase, note_as_opened
from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.classes.record_file import RecordFile
from tiles_widget.game import Game, saving
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase
from tiles_widget.text.catalogue import ENGLISH

from .activities.game import ClassGame
from .game_driver import GameDriver
from .serving import addresses
from .state import RoomState

if TYPE_CHECKING:
    from .serving.server import RoomServer

_USUAL_PORTS = range(8642, 8662)
_NEW_ADDRESS = Phrase("room.new_address")
_ANY_PORT = 0
_ROUND_SECONDS, _IDLE_ROUND_SECONDS = 0.1, 20


class RoomService:
    """`on_change` redraws the projector. It is called with no lock held, at most ten times a second.

    `ending` says why it is no longer open. `left_behind` is the file and the name of a stand-in that kept
    something. A browser-only kernel has no server and no thread.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_change: Callable[[], None] = lambda: None
        self.server: RoomServer | None = None
        self.driver: GameDriver | None = None
        self.ending: Phrase | None = None
        self.notices: list[Phrase] = []
        self.left_behind: tuple[Path, str] | None = None
        self._woken = threading.Event()
        self._closing = threading.Lock()
        self.state = self._open_record()
        self.state.on_change = self._changed
        self._drive_current_game()
        if not IN_BROWSER:
            threading.Thread(target=self._attend, name="tiles_widget room attendant", daemon=True).start()

    def _open_record(self) -> RoomState:
        self._file = RecordFile(self.path)
        try:
            state = self._file.open(RoomState)
        except BaseException:
            self._file.release()
            raise
        note_as_opened(state.record)
        self.notices += [self._file.notice] if self._file.notice else []
        return state

    def tell(self, notices: Iterable[Phrase]) -> None:
        """Show these too, once, however often the room's cell is run."""
        self.notices = list({notice.text(ENGLISH): notice for notice in (*self.notices, *notices)}.values())

    def serve(self, host: str | None, port: int | None, lang: str, usual: Mapping[str, Any]) -> None:
        """At the address and port in the `usual` settings, unless it is told others or those are taken."""
        if IN_BROWSER or (host is None and addresses.out_of_reach()):
            return
        from .serving.server import RoomServer

        server = self.server
        if not server or server.failure or server.host != host or port not in (None, _ANY_PORT, server.port):
            self._stop_serving()
            last, others = usual.get("port"), _USUAL_PORTS if port is None else ()
            ports = [port] if port else [*([last] if last else []), *others, _ANY_PORT]
            self.server = server = RoomServer(self.state, lang, host, ports)
        server.lang, found = lang, addresses.addresses(host)
        self._note_address(usual["address"] if usual.get("address") in found else found[0], server.port)

    def _note_address(self, address: str, port: int) -> None:
        """A browser keeps a phone's secret by address. At a new one, each student has to be let in."""
        state, settings = self.state, self.state.record.settings
        self.notices = [notice for notice in self.notices if notice is not _NEW_ADDRESS]
        with state.changing():
            before = settings.get("address", address), settings.get("port", port)
            if before != (address, port) and state.members.students:
                self.notices.append(_NEW_ADDRESS)
            state.record.put_setting("address", address)
            state.record.put_setting("port", port)

    @property
    def failure(self) -> Phrase | None:
        """That the server has died, if it has."""
        error = self.server and self.server.failure
        return Phrase("room.server_died", cause=cause_of(error)) if error else None

    @property
    def phones_on_hold(self) -> int:
        server = self.server
        visits = [socket.visit for socket in list(server.sockets)] if server else []
        return len({visit.phone for visit in visits if visit.is_on_hold})

    @property
    def alerts(self) -> tuple[bool, int, list[str]]:
        """Something that changes with whatever needs the teacher."""
        return bool(self.failure), self.phones_on_hold, list(self.state.members.requests)

    @property
    def _stamp(self) -> object:
        """Who is stuck changes with the time alone."""
        is_timed = self.state.taught and self.state.taught.stops
        return self.state.revision, self.alerts, is_timed and time.monotonic() // _IDLE_ROUND_SECONDS

    @property
    def addresses(self) -> list[str]:
        """The one that the QR code holds comes first."""
        found = addresses.addresses(self.server.host) if self.server else []
        return sorted(found, key=lambda address: address != self.state.record.settings.get("address"))

    @property
    def short_address(self) -> str | None:
        if not self.server:
            return None
        address = self.addresses[0]
        return f"[{address}]:{self.server.port}" if ":" in address else f"{address}:{self.server.port}"

    @property
    def url(self) -> str | None:
        return self.short_address and f"http://{self.short_address}/?{self.state.key}"

    def play(self, game: Game, playing: GameActivity | None) -> GameDriver:
        """A game that is set up like one of this room's takes up where that one was left.

        `playing` is the activity of its board, if it is on one.
        """
        with game.lock:
            activity = self._known_game(game)
            if activity is None:
                with self.state.changing():
                    number = len(self.state.activities) + 1
                    activity = self.state.add(ClassGame, ClassGame.new(f"game-{number}", game))
            driver = self._drive(activity, game, playing)
        with self.state.changing():
            self.state.put_on_phones(activity)
        return driver

    def _known_game(self, game: Game) -> ClassGame | None:
        if self.driver and self.driver.game is game:
            return self.driver.activity
        with self.state.lock:
            games = [each for each in self.state.activities.values() if isinstance(each, ClassGame)]
        document, setup = saving.as_read_back(game), saving.setup_of(game)
        for activity in reversed(games):
            if activity.state["game"] == document:  # a journal has brought it back already
                return activity
            if activity.content["setup"] == setup:
                with suppress(TilesError):  # its house rule has changed, so it is another game
                    saving.become(game, saving.with_code_of(game, activity.state["game"]))
                    return activity
        return None

    def _drive(self, activity: ClassGame, game: Game, playing: GameActivity | None = None) -> GameDriver:
        self._stop_driving()
        playing = playing or GameActivity.alone(game, **{"show_odds": False} | activity.state["view"])
        self.driver = driver = GameDriver(self.state, activity, playing)
        return driver

    def _stop_driving(self) -> None:
        if driver := self.driver:
            self.driver = None
            driver.stop()

    def _drive_current_game(self) -> None:
        """A game that came back from the record goes on with no board."""
        current = self.state.current
        if isinstance(current, ClassGame) and current.game and not self.driver:
            self._drive(current, saving.from_document(current.state["game"]))

    def settle(self) -> None:
        """After a change by the teacher: play what is due, and tell the phones."""
        if driver := self.driver:
            driver.play_what_is_due()
        if self.server:
            self.server.update_now()

    def _changed(self) -> None:
        if self.server:
            self.server.update_soon()
        if (driver := self.driver) and driver.activity.due:
            self._woken.set()

    def _attend(self) -> None:
        shown = self._stamp
        while self.state.is_open:
            self._woken.wait(_ROUND_SECONDS)
            self._woken.clear()
            # Nothing may end this thread, or another notebook could never have the room.
            with suppress(Exception):
                if self._file.is_wanted_elsewhere:
                    with suppress(Exception):
                        self.state.catch_up()
                    is_doomed = self.state.record.settings.get(DOOMED)
                    self.close(Phrase("room.class_deleted" if is_doomed else "room.moved"))
                    self.on_change()
                elif self.driver and self.state.is_open:
                    self.driver.play_what_is_due()
            with suppress(Exception):
                self.state.catch_up()
            with suppress(Exception):
                with self.state.lock:  # a change has its revision before it is finished
                    now = self._stamp
                if now != shown and self.state.is_open:
                    shown = now
                    self.on_change()

    def _stop_serving(self) -> None:
        if server := self.server:
            server.stop()
            self.server = None

    def close(self, why: Phrase) -> None:
        with self._closing:
            if self.ending:
                return
            self._stop_serving()
            self._stop_driving()
            with self.state.lock:
                self.ending, self.state.is_open = why, False
                if taught := self.state.taught:
                    taught.close_walks()
                self.state.record.close()
            self._file.release()

    def delete(self) -> None:
        self.close(Phrase("room.is_closed"))
        erase(self.path)  # another notebook may have opened it since
        self.ending = Phrase("room.deleted")
        self.state = RoomState(Record(None))
        self.state.is_open = False
