"""It is a server in a room full of teenagers."""

import http.client
import json
import queue
import re
import selectors
import socket
import subprocess
import sys
from collections import namedtuple
from contextlib import ExitStack, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from phones import HOST, PATIENCE, Phone, until
from viewing import stage_of, tell
from websockets.exceptions import ConnectionClosed, InvalidStatus

import tiles_widget as tw
from tiles_widget.classroom.rooms import guards
from tiles_widget.classroom.rooms.serving import addresses, page, phone_socket
from tiles_widget.hosting.session import session


def fetch(room, path, method="GET", **headers):
    connection = http.client.HTTPConnection(HOST, urlsplit(room.url).port, timeout=10)
    connection.request(method, path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read(), reply.headers


def close_code(phone):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            phone.receive()
    return closed.value.rcvd and closed.value.rcvd.code


def test_the_page_is_small_and_asks_for_nothing_from_outside(room):
    files = [fetch(room, path) for path in ("/", "/phone.js", "/phone.css")]
    assert [status for status, _body, _headers in files] == [200] * 3
    assert sum(len(body) for _status, body, _headers in files) < 150_000
    assert "default-src 'none'" in files[0][2]["Content-Security-Policy"]
    assert re.findall(rb'(?:src|href)="(.*?)"', files[0][1]) == [b"data:,", b"/phone.css", b"/phone.js"]
    assert room.code.encode() not in files[0][1]


@pytest.mark.parametrize(
    "path",
    [
        *("/board.js", "/static/phone.js", "/../pyproject.toml", "/%2e%2e/%2e%2e/etc/passwd", "//etc/passwd"),
        *("/class-rooms/room.sqlite", "/api/kernels", "/api/contents", "/lab", "/files/x", "/robots.txt"),
    ],
)
def test_nothing_else_is_served(room, path, capfd):
    assert fetch(room, path)[0] == 404
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "OPTIONS"])
def test_nothing_can_be_posted(room, method):
    assert fetch(room, "/", method)[0] == 405


@pytest.mark.parametrize("origin", ["http://games.example", f"http://{HOST}:1", "null", f"https://{HOST}"])
def test_another_page_cannot_connect(room, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Phone(room.url, origin=origin)


def test_a_name_that_was_pointed_at_this_computer_is_refused(room):
    name = f"games.example:{urlsplit(room.url).port}"
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Origin": f"http://{name}"}
    upgrade |= {"Sec-WebSocket-Key": "a" * 22 + "==", "Sec-WebSocket-Version": "13"}
    assert fetch(room, "/", Host=name)[0] == fetch(room, "/socket", Host=name, **upgrade)[0] == 403


def test_without_the_code_a_phone_learns_nothing_and_does_nothing():
    room = tw.room(["Zuleika"], host=HOST).ask(tw.predict(720, "How many arrangements?"))
    activity = Phone(room.url).join("Ana").scene["activity"]
    stranger = Phone(room.url)
    assert "code first" in stranger.say(type="join", name="Eve")
    assert "not this room's code" in stranger.hello(code="WRONG")
    assert "code first" in stranger.say(type="join", name="Eve")
    assert "not in the room" in stranger.answer("720", activity=activity, turn=1)
    room.reveal()
    stranger.sees()
    assert not re.search(f"Zuleika|Ana|arrangements|{room.code}", "".join(stranger.heard))


def test_guessing_is_slowed_across_connections_and_keeps_nobody_else_out(room, join):
    ana = join("Ana")
    errors = [Phone(room.url).hello(code=f"WRONG{number}") for number in range(guards.GUESSES_AT_ONCE + 3)]
    assert "not this room's code" in errors[0] and "Too many" in errors[-1]
    assert "Too many" in Phone(room.url).hello(code=room.code)
    assert (ana.again().scene["name"], join("Bia").scene["name"]) == ("Ana", "Bia")


def test_an_allowance_comes_back_with_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(guards, "time", namedtuple("Clock", "monotonic")(lambda: now[0]))
    allowance = guards.Allowance(2, 1 / 5)
    assert [allowance.spend() for _ in range(3)] == [True, True, False]
    now[0] = 5
    assert [allowance.spend() for _ in range(2)] == [True, False]
    now[0] = 1000
    assert sum(allowance.spend() for _ in range(10)) == 2


def test_a_student_acts_only_as_herself_and_never_as_the_teacher(room, join):
    ana, bia = join("Ana", "Bia")
    room.ask(tw.predict(720, "How many?"))
    assert "could not read" in ana.answer("1", student=2)
    assert "could not read" in ana.answer("1", name="Bia")
    assert "could not read" in ana.say(type="hello", secret=bia.secret, code="", lang="en")
    assert "could not read" in ana.respond("command", name="reveal", value="", count=0)
    for message in {"type": "delete"}, {"type": "lock", "locked": True}, {"type": "remove", "name": "Bia"}:
        assert "could not read" in ana.say(**message)
    assert (bia.sees()["result"], ana.sees()["name"], room.locked) == (None, "Ana", False)


@pytest.mark.parametrize("secret", ["", "short", "\ud800" * 32])
def test_an_empty_or_short_secret_is_nobodys(room, secret):
    assert "could not read" in Phone(room.url).say(type="hello", secret=secret, code=room.code, lang="en")


def test_a_message_that_is_too_large_ends_only_its_own_connection(room, join):
    ana, bia = join("Ana", "Bia")
    ana.socket.send("x" * (guards.MAX_MESSAGE_BYTES + 1))
    assert close_code(ana) in (1009, None)
    assert (bia.sees()["name"], ana.again().scene["name"]) == ("Bia", "Ana")


def test_the_longest_answer_fits_in_a_message(room, join):
    ana = join("Ana")
    room.ask(tw.predict("Rio", "Where?", ask_why=True))
    longest = ana.sees()["question"]["longest"]
    assert ana.answer("語" * longest["guess"], "語" * longest["reason"]) is None


def test_a_flood_ends_only_its_own_connection(room, join):
    ana, bia = join("Ana", "Bia")
    with suppress(ConnectionClosed):
        for _ in range(10 * guards.MESSAGES_AT_ONCE):
            ana.socket.send('{"type": "ping", "id": "a"}')
    assert close_code(ana) in (4001, None)
    assert len(ana.heard) < 2 * guards.MESSAGES_AT_ONCE
    assert bia.sees()["name"] == "Bia"


def test_a_students_oldest_tab_is_closed(room, join):
    first = join("Ana")
    tabs = [Phone(room.url, first.secret) for _ in range(guards.MAX_TABS)]
    for tab in tabs:
        tab.hello()
    assert close_code(first) == 4002
    assert [tab.sees()["name"] for tab in tabs] == ["Ana"] * guards.MAX_TABS


def test_idle_connections_cannot_crowd_anyone_out(room, join, monkeypatch):
    monkeypatch.setattr(guards, "MAX_STRANGERS", 10)
    ana = join("Ana")
    with ExitStack() as held:
        idle = [
            held.enter_context(socket.create_connection((HOST, urlsplit(room.url).port))) for _ in range(30)
        ]
        assert (join("Bia").scene["name"], ana.sees()["name"]) == ("Bia", "Ana")
        idle[0].settimeout(5)
        assert idle[0].recv(1) == b""


class WindowsSelector(selectors.DefaultSelector):
    """As select() is there."""

    most = 512

    def select(self, timeout=None):
        if len(self.get_map()) > self.most:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


@pytest.mark.slow
def test_a_full_class_that_is_still_loading_stays_within_the_sockets_of_windows(monkeypatch):
    monkeypatch.setattr(selectors, "DefaultSelector", WindowsSelector)
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as held:
        held.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))  # both ends are in this process
        room = tw.room(host=HOST, name="9B")
        phones = [Phone(room.url).join(f"Student {number}") for number in range(180)]
        for phone in phones:
            held.callback(phone.socket.close)
        for _ in range(360):
            held.enter_context(socket.create_connection((HOST, urlsplit(room.url).port)))
        assert Phone(room.url).join("Late") and all(phone.sees()["name"] for phone in phones)
        assert room.scene["warning"] == ""


def test_a_dead_server_is_said_on_every_screen_and_its_cell_brings_it_back(monkeypatch):
    monkeypatch.setattr(selectors, "DefaultSelector", WindowsSelector)
    room, asked = tw.room(host=HOST, name="9B"), tw.predict(720, "How many?")
    ana = Phone(room.url).join("Ana")
    room.ask(asked)
    with monkeypatch.context() as failing:
        failing.setattr(WindowsSelector, "most", 0)
        until(lambda: "too many file descriptors" in room.scene["warning"])
    until(lambda: "stopped serving" in asked.scene["room"]["notice"])
    tell(room, type="tab", tab="join")
    assert (room.scene["join"], room.scene["count"]) == (None, "0 students here, 1 away")
    assert tw.room(host=HOST, name="9B").scene["warning"] == asked.scene["room"]["notice"] == ""
    assert ana.again().answer("720") is None


def test_a_silent_phone_is_waited_for_ten_seconds_and_is_back_when_it_speaks(room, join, monkeypatch):
    waits, waited = queue.Queue(), 0  # the test lets each wait pass, and no ping gets through
    clock = SimpleNamespace(call_later=lambda *wait: waits.put(wait))
    monkeypatch.setattr(phone_socket, "asyncio", SimpleNamespace(get_running_loop=lambda: clock))
    monkeypatch.setattr(phone_socket.PhoneSocket, "ping", lambda _socket: None)
    ana, service = join("Ana"), session.room.service
    seconds, check_line = waits.get(timeout=PATIENCE)
    while service.state.members.expected:
        waited += seconds
        service.server._loop.call_soon_threadsafe(check_line)
        seconds, check_line = waits.get(timeout=PATIENCE)
    assert waited == 10
    until(lambda: room.scene["count"] == "0 students here, 1 away")
    assert ana.sees()["name"] == "Ana"
    until(lambda: room.scene["count"] == "1 student here")


def test_a_connection_that_never_says_hello_is_closed(room, monkeypatch):
    monkeypatch.setattr(guards, "SECONDS_TO_SPEAK", 0.05)
    assert close_code(Phone(room.url)) is None


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)
SOUND = {
    "hello": {"secret": "b" * 32, "code": "", "lang": "en"},
    "join": {"name": "Eve"},
    "ping": {},
    "answer": {"turn": 1, "guess": "1/2", "reason": "x"},
    "trials": {"turn": 1, "count": 1},
    "vote": {"turn": 1, "action": "B"},
    "forecast": {"turn": 1, "percent": 50},
}


@st.composite
def nearly_sound(draw, activities):
    kind = draw(st.sampled_from(sorted(SOUND)))
    message = {"type": kind, "id": "a", **SOUND[kind]}
    if "turn" in message:
        message["activity"] = draw(st.sampled_from(activities))
    return json.dumps(message | {draw(st.sampled_from(sorted(message))): draw(VALUES)})


def test_malformed_messages_get_a_reply_and_harm_nobody(monkeypatch, capfd):
    monkeypatch.setattr(guards, "MESSAGES_AT_ONCE", 10**6)
    room = tw.room(host=HOST)
    ana, eve = Phone(room.url).join("Ana"), Phone(room.url).join("Eve")
    board, activities = tw.play(["Ana", "Eve"]), []
    for begin in (
        lambda: room.play(board),
        lambda: room.ask(tw.experiment(tw.tile("C") == 3)),
        lambda: room.ask(tw.predict(tw.Game().belief().p(tw.tile("C") == 3))),
    ):
        begin()
        activities.append(ana.sees()["activity"])
    before = dict(ana.scene)
    junk = st.text(max_size=40) | st.binary(max_size=40) | VALUES.map(json.dumps) | st.just("[" * 8000)

    @settings(max_examples=400, suppress_health_check=list(HealthCheck))
    @given(junk | nearly_sound(activities) | nearly_sound(activities))
    def throw(text):
        assert "did not work" not in (eve.send(text)["error"] or "")

    throw()
    assert (ana.sees(), room.students, board.game.last_step) == (before, ["Ana", "Eve"], 0)
    assert capfd.readouterr() == ("", "")


@settings(suppress_health_check=list(HealthCheck))
@given(junk=st.binary(max_size=200), start=st.sampled_from([b"", b"GET / HTTP/1.1\r\n", b"GET /socket "]))
def test_bytes_that_are_no_request_harm_nobody(room, caplog, start, junk):
    with socket.create_connection((HOST, urlsplit(room.url).port)) as connection:
        connection.sendall(start + junk + b"\r\n\r\n")
    assert fetch(room, "/")[0] == 200
    assert caplog.records == []


@pytest.mark.slow
def test_only_opening_a_room_listens_and_it_connects_to_nothing():
    code = f"""
import sys
events = []
sys.addaudithook(lambda name, args: name in ("socket.bind", "socket.connect", "socket.sendto")
                 and events.append((name, args[1][0])))
import tiles_widget as tw
asked = tw.predict(720, "How many?")
tw.play(), tw.room, tw.marks()
assert [event for event in events if event[0] != "socket.bind"] == []
del events[:]
tw.room(host={HOST!r}, port=0).ask(asked).reveal()
print(events)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert done.stdout.strip() == str([("socket.bind", HOST)]), done.stderr


def test_the_wi_fis_address_comes_first(monkeypatch):
    Entry, Status = namedtuple("Entry", "family address"), namedtuple("Status", "isup")
    found = {
        "lo": HOST,
        "docker0": "172.17.0.1",
        "eth1": "10.0.0.9",
        "eth0": "10.0.0.8",
        "wlan0": "192.168.0.7",
    }
    entries = {name: [Entry(socket.AF_INET, at), Entry(socket.AF_INET6, "::1")] for name, at in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: Status(name != "eth1") for name in found})
    assert addresses.addresses(None) == ["192.168.0.7", "10.0.0.8", "172.17.0.1"]
    monkeypatch.setattr(psutil, "net_if_addrs", dict)
    assert addresses.addresses(None) == [HOST]


def test_the_teacher_can_put_another_address_in_the_qr_code(room, monkeypatch):
    monkeypatch.setattr(addresses, "addresses", lambda host: [HOST, "localhost"])
    tell(room, type="tab", tab="join")
    assert room.scene["join"]["others"] == ["localhost"]
    assert all(word in str(room.scene["join"]["advice"]) for word in ("firewall", "hotspot", "hands"))
    tell(room, type="address", address="localhost")
    assert room.url.startswith("http://localhost:")


def test_on_a_hub_the_room_says_why_phones_cannot_join_and_still_counts_hands(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/teacher/")
    room = tw.room(host=HOST)
    assert "remote server" in room.scene["notices"][0]
    room.ask(tw.predict(True, "Is it?"))
    addressed = {"activity": stage_of(room)["activity"], "turn": 1}
    tell(room, type="command", name="set_hands", value="yes", count=12, **addressed)
    until(lambda: stage_of(room)["count"] == "12 of 12 answered")


def test_the_page_comes_in_the_rooms_language():
    assert b'lang="pt-BR"' in fetch(tw.room(host=HOST, lang="pt-BR"), "/")[1] == page.content("", "pt-BR")
