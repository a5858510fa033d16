"""Tornado on a thread and a port of its own, so that phones are answered while a cell runs."""

import asyncio
import logging
import socket
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.support.errors import BadArgument, shown

from . import guards
from .addresses import EVERY_INTERFACE
from .guards import Allowance
from .page import Page
from .phone_socket import OPEN_ELSEWHERE, ROOM_CLOSED, TOO_FAST, PhoneSocket, Written

_THREAD_NAME = "tiles_widget room"
_GATHER_SECONDS = 0.05
_PING_SECONDS = 10
_MOST_ADDRESSES = 10_000
_WAIT_SECONDS = 5

# What Tornado logs about a bad request would land in the teacher's notebook, and so on the projector.
for _log in "tornado.general", "tornado.application", "tornado.access":
    logging.getLogger(_log).addFilter(lambda entry: entry.threadName != _THREAD_NAME)


def listening(host: str | None, ports: Iterable[int]) -> list[socket.socket]:
    """On the first of these ports that is free."""
    for port in ports:
        try:
            return bind_sockets(port, host or EVERY_INTERFACE, backlog=guards.MAX_STRANGERS)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
    raise BadArgument("room.cannot_listen", host=shown(host or EVERY_INTERFACE), port=port, cause=cause)


class _Listener(HTTPServer):
    """Past the limit on strangers, the address that has most of them loses its oldest."""

    strangers: dict[IOStream, str]

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.strangers[stream] = address[0]
        if len(self.strangers) > guards.MAX_STRANGERS:
            self.strangers = {each: at for each, at in self.strangers.items() if not each.closed()}
        if len(self.strangers) > guards.MAX_STRANGERS:
            [(busiest, _count)] = Counter(self.strangers.values()).most_common(1)
            next(each for each, at in self.strangers.items() if at == busiest).close()
        super().handle_stream(stream, address)


class RoomServer:
    """`update_soon`, `update_now` and `stop` are for any thread. The rest runs on its own."""

    def __init__(self, state: RoomState, lang: str, host: str | None, ports: Iterable[int]) -> None:
        self.state, self.lang, self.host = state, lang, host
        self.sockets: list[PhoneSocket] = []
        self._guesses: dict[str, Allowance] = {}
        self._messages: dict[int, Allowance] = defaultdict(
            lambda: Allowance(guards.MESSAGES_AT_ONCE, guards.MESSAGES_A_SECOND)
        )
        self._is_update_due = False
        bound = listening(host, ports)
        self.port: int = bound[0].getsockname()[1]
        started = threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=(bound, started), name=_THREAD_NAME, daemon=True
        )
        self._thread.start()
        started.wait()

    def _run(self, bound: list[socket.socket], started: threading.Event) -> None:
        # Windows' own kind of loop cannot watch a socket as Tornado needs.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve(bound, started))

    async def _serve(self, bound: list[socket.socket], started: threading.Event) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        application = Application(
            [("/socket", PhoneSocket), ("/(.*)", Page)],
            server=self,
            host=self.host,
            websocket_max_message_size=guards.MAX_MESSAGE_BYTES,
            websocket_ping_interval=_PING_SECONDS,
        )
        self._listener = _Listener(
            application,
            max_header_size=4 * guards.MAX_MESSAGE_BYTES,
            max_body_size=1,
            max_buffer_size=32 * guards.MAX_MESSAGE_BYTES,
            idle_connection_timeout=guards.SECONDS_TO_SPEAK,
            body_timeout=guards.SECONDS_TO_SPEAK,
        )
        self._listener.strangers = {}
        self._listener.add_sockets(bound)
        started.set()
        await self._stopping.wait()
        self._listener.stop()
        for phone in list(self.sockets):
            phone.end(ROOM_CLOSED)
            phone.stream.close()
        await self._listener.close_all_connections()

    def guesses_from(self, address: str) -> Allowance:
        if len(self._guesses) > _MOST_ADDRESSES:
            del self._guesses[next(iter(self._guesses))]
        return self._guesses.setdefault(address, Allowance(guards.GUESSES_AT_ONCE, guards.GUESSES_A_SECOND))

    def admit(self, phone: PhoneSocket, student: int) -> Allowance:
        """A student's connections share one allowance, so that a new one does not bring a fresh one."""
        self._listener.strangers.pop(phone.stream, None)
        own = [each for each in self.sockets if each.visit.student and each.visit.student.id == student]
        for oldest in own[: -guards.MAX_TABS]:
            oldest.end(OPEN_ELSEWHERE)
        if not self._messages[student].spend():
            phone.end(TOO_FAST)
        return self._messages[student]

    def update_soon(self) -> None:
        """Changes that come together, as a class's answers do, go out together."""
        if not self._is_update_due:
            self._is_update_due = True
            with suppress(RuntimeError):  # it has stopped
                self._loop.call_soon_threadsafe(self._loop.call_later, _GATHER_SECONDS, self._update)

    def update_now(self) -> None:
        """It returns once every phone's update is on its way. Do not hold the room's lock."""
        done = threading.Event()
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._update)
            self._loop.call_soon_threadsafe(done.set)
            done.wait(_WAIT_SECONDS)

    def _update(self) -> None:
        self._is_update_due = False
        written: Written = {}
        with self.state.lock:
            for phone in list(self.sockets):
                phone.update(written)

    def stop(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(_WAIT_SECONDS)
