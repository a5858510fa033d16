"""A phone's WebSocket. It is sent the parts of its scene that have changed, and a reply to each message."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from tornado.iostream import IOStream, StreamBufferFullError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tiles_widget.classroom.classes.record import NotSaved
from tiles_widget.classroom.rooms import guards
from tiles_widget.classroom.rooms.activities.base import TooSoon
from tiles_widget.classroom.rooms.guards import Allowance
from tiles_widget.classroom.rooms.messages import PhoneMessage, read_message
from tiles_widget.classroom.rooms.scenes.phone import phone_scene
from tiles_widget.classroom.rooms.scenes.scene_types import PhoneReply
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.classroom.rooms.visit import Visit
from tiles_widget.support.errors import TilesError
from tiles_widget.text import say

# Why a connection was closed. js/src/phone/link.ts has the same numbers.
TOO_FAST, OPEN_ELSEWHERE, ROOM_CLOSED = 4001, 4002, 4003
# After so many pings with no reply, which take SECONDS_TO_SPEAK, a student is away. Later the line is cut.
_PINGS_UNTIL_AWAY, _PINGS_UNTIL_CUT = 5, 15
_encode = json.JSONEncoder(separators=(",", ":")).encode
# Each part that has been written out, by its id. The part is kept too, so that its id stays its own.
Written = dict[int, tuple[object, str]]


class Server(Protocol):
    """What a socket asks of the server."""

    state: RoomState
    lang: str
    sockets: list["PhoneSocket"]

    def guesses_from(self, address: str) -> Allowance: ...

    def admit(self, socket: "PhoneSocket") -> Allowance: ...


class PhoneSocket(WebSocketHandler):
    def prepare(self) -> None:
        self._server: Server = self.settings["server"]
        self.stream: IOStream = self.request.connection.stream  # type: ignore[union-attr]
        if not guards.is_our_name(self.request.host_name, self.settings["host"]):
            self.send_error(403)

    def check_origin(self, origin: str) -> bool:
        """Only the room's own page. A browser always says which page is calling."""
        return origin.lower() == f"http://{self.request.host}".lower()

    def open(self, *_path: str, **_named: str) -> None:
        server = self._server
        self.visit = Visit(server.state, server.lang, server.guesses_from(str(self.request.remote_ip)))
        self._allowance = Allowance(guards.MESSAGES_AT_ONCE, guards.MESSAGES_A_SECOND)
        self._sent: Mapping[str, object] = {}
        self._unanswered = 0
        self._is_ending = False
        self.stream.max_write_buffer_size = guards.MAX_UNREAD_BYTES
        self.set_nodelay(True)
        server.sockets.append(self)
        self._ping_later()

    def _ping_later(self) -> None:
        asyncio.get_running_loop().call_later(guards.SECONDS_TO_SPEAK / _PINGS_UNTIL_AWAY, self._check_line)

    def _check_line(self) -> None:
        """Pings are counted, and not seconds, so that a pause on this computer is held against no phone."""
        self._unanswered += 1
        if self._unanswered >= (_PINGS_UNTIL_CUT if self.visit.has_said_hello else _PINGS_UNTIL_AWAY):
            self.stream.close()
        elif not self._is_ending:
            self._note_silence()
            with suppress(WebSocketClosedError, StreamBufferFullError):
                self.ping()
            self._ping_later()

    def _note_silence(self) -> None:
        if self.visit.is_silent != (self._unanswered >= _PINGS_UNTIL_AWAY):
            with self._server.state.lock:
                self.visit.is_silent = not self.visit.is_silent
                self.update({})

    def _note_life(self) -> None:
        if self.visit.has_said_hello:
            self._unanswered = 0
            self._note_silence()

    def end(self, why: int) -> None:
        self._is_ending = True
        self.close(why)

    def on_close(self) -> None:
        self._is_ending = True
        if self in self._server.sockets:
            self._server.sockets.remove(self)
            if self.visit.counted is not None and self._server.state.is_open:
                with self._server.state.changing():
                    self.visit.leave(may_return=True)

    def on_ping(self, data: bytes) -> None:
        if not self._allowance.spend():
            self.stream.close()
        self._note_life()

    on_pong = on_ping

    def on_message(self, text: str | bytes) -> None:
        if self._is_ending:
            self.stream.close()  # it was told to go, and talks on
            return
        if not self._allowance.spend():
            self.end(TOO_FAST)
            return
        self._note_life()
        reply: PhoneReply = {"id": "", "error": None, "retry": False}
        try:
            reply["id"], message = read_message(text)
            self._hear(reply["id"], message)
        except TilesError as error:
            reply["error"] = error.text(self.visit.lang)
            reply["retry"] = isinstance(error, NotSaved | TooSoon) or not self._server.state.is_open
        except Exception:  # what went wrong could tell a secret, and must not end the connection
            reply["error"] = say("phone.failed", self.visit.lang)
        with self._server.state.lock:
            self.update({}, reply)

    def _hear(self, message_id: str, message: PhoneMessage) -> None:
        state = self._server.state
        # A stranger's messages change nothing, so they must not have every phone redrawn.
        changes_nothing = message["type"] in ("ping", "hello") or not (
            self.visit.student or self.visit.has_code or self.visit.request
        )
        with state.lock if changes_nothing else state.changing():
            self.visit.hear(message_id, message)

    def update(self, written: Written, reply: PhoneReply | None = None) -> None:
        """The caller holds the room's lock."""
        visit = self.visit
        if self._is_ending or not (visit.has_said_hello or reply):
            return
        if visit.count_student():
            self._allowance = self._server.admit(self)
        scene: Mapping[str, object] = phone_scene(visit)
        sent, self._sent = self._sent, scene
        changed = [
            f'"{name}":{_written(part, written)}'
            for name, part in scene.items()
            if name not in sent or (part is not sent[name] and part != sent[name])
        ]
        if changed or reply:
            self._write(f'{{"scene":{{{",".join(changed)}}},"reply":{_encode(reply)}}}')

    def _write(self, text: str) -> None:
        try:
            # A phone may go at any moment, and an error that nobody collects is logged.
            self.write_message(text).add_done_callback(lambda done: done.cancelled() or done.exception())
        except (WebSocketClosedError, StreamBufferFullError):
            self.stream.close()

    def log_exception(self, *_error: Any) -> None:
        """A log line would land in the teacher's notebook, and so on the projector."""


def _written(part: object, written: Written) -> str:
    if id(part) not in written:
        written[id(part)] = part, _encode(part)
    return written[id(part)][1]
