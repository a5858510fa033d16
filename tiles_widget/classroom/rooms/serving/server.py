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

from tiles_widget.classroom.rooms import guards
from tiles_widget.classroom.rooms.guards import Allowance
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.support.errors import BadArgument, shown

from .addresses import EVERY_INTERFACE
from .page import Page
from .phone_socket import OPEN_ELSEWHERE, ROOM_CLOSED, TOO_FAST, PhoneSocket, Written

_THREAD_NAME = "tiles_widget room"
_GATHER_SECONDS = 0.05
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
    """Past either limit on connections, the address that has most strangers loses its oldest."""

    addresses: dict[IOStream, str]
    phones: list[PhoneSocket]

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.addresses[stream] = address[0]
        if len(self.addresses) > guards.MAX_STRANGERS:
            for closed in [each for each in self.addresses if each.closed()]:
                del self.addresses[closed]
            students = {phone.stream for phone in self.phones if phone.visit.counted}
            strangers = {each: at for each, at in self.addresses.items() if each not in students}
            if len(strangers) > guards.MAX_STRANGERS or len(self.addresses) > guards.MAX_CONNECTIONS:
                [(busiest, _count)] = Counter(strangers.values()).most_common(1)
                next(each for each, at in strangers.items() if at == busiest).close()
        super().handle_stream(stream, address)


class RoomServer:
    """`update_soon`, `update_now` and `stop` are for any thread. The rest runs on its own.

    `failure` is what ended its thread, if anything has.
    """

    def __init__(self, state: RoomState, lang: str, host: str | None, ports: Iterable[int]) -> None:
        self.state, self.lang, self.host = state, lang, host
        self.sockets: list[PhoneSocket] = []
        self._guesses: dict[str, Allowance] = {}
        self._messages: dict[int | None, Allowance] = defaultdict(
            lambda: Allowance(guards.MESSAGES_AT_ONCE, guards.MESSAGES_A_SECOND)
        )
        self._is_update_due = False
        self._connections: dict[IOStream, str] = {}
        self.failure: Exception | None = None
        bound = listening(host, ports)
        self.port: int = bound[0].getsockname()[1]
        started = threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=(bound, started), name=_THREAD_NAME, daemon=True
        )
        self._thread.start()
        started.wait()

    def _run(self, bound: list[socket.socket], started: threading.Event) -> None:
        try:
            # Windows' own kind of loop cannot watch a socket as Tornado needs.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                self._loop = runner.get_loop()
                runner.run(self._serve(bound, started))
        except BaseException as error:
            # With the port free and the lines cut, the phones come back as soon as the room does.
            for line in [*bound, *(stream.socket for stream in self._connections if stream.socket)]:
                line.close()
            for phone in list(self.sockets):
                phone.on_close()
            self.failure = error if isinstance(error, Exception) else RuntimeError(repr(error))
        finally:
            started.set()

    async def _serve(self, bound: list[socket.socket], started: threading.Event) -> None:
        self._stopping = asyncio.Event()
        application = Application(
            [("/socket", PhoneSocket), ("/(.*)", Page)],
            server=self,
            host=self.host,
            websocket_max_message_size=guards.MAX_MESSAGE_BYTES,
        )
        listener = _Listener(
            application,
            max_header_size=4 * guards.MAX_MESSAGE_BYTES,
            max_body_size=1,
            max_buffer_size=32 * guards.MAX_MESSAGE_BYTES,
            idle_connection_timeout=guards.SECONDS_TO_SPEAK,
            body_timeout=guards.SECONDS_TO_SPEAK,
        )
        listener.addresses, listener.phones = self._connections, self.sockets
        listener.add_sockets(bound)
        started.set()
        await self._stopping.wait()
        listener.stop()
        for phone in list(self.sockets):
            phone.end(ROOM_CLOSED)
            phone.stream.close()
        await listener.close_all_connections()

    def guesses_from(self, address: str) -> Allowance:
        if len(self._guesses) > _MOST_ADDRESSES:
            del self._guesses[next(iter(self._guesses))]
        return self._guesses.setdefault(address, Allowance(guards.GUESSES_AT_ONCE, guards.GUESSES_A_SECOND))

    def admit(self, phone: PhoneSocket) -> Allowance:
        """A student's connections share one allowance, so that a new one does not bring a fresh one."""
        student, admitted = phone.visit.counted, [each for each in self.sockets if each.visit.counted]
        own = [each for each in admitted if each.visit.counted == student]
        for oldest in own[: -guards.MAX_TABS if len(admitted) <= guards.CROWDED else -1]:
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
