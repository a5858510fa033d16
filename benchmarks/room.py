"""40 and 200 simulated students answer at once, and then the teacher reveals the answer.

The reveal is timed from `room.reveal()` until the last phone has its verdict. Beside it, a bare Tornado
server in the same process sends each phone the very same bytes. The phones are WebSockets in a second
process, all on 127.0.0.1. The targets are 3 times the bare time, no answer lost, and under 100 MB more.
"""

import asyncio
import itertools
import json
import multiprocessing
import secrets
import statistics
import sys
import tempfile
import threading
import time
from urllib.parse import urlsplit

import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketHandler, websocket_connect

HOST = "127.0.0.1"
CLASS_SIZES = (40, 200)
QUESTIONS = 15
GUESSES = ("2/3", "1/2", "50%", "0.67", "1/3", "3/4")
WORKINGS = ("12 of the 18 cases fit.", None)  # a sentence, and the built-in reason with its pictures
MOST_RATIO, MOST_MEGABYTES = 3, 100
PAUSE_SECONDS = 0.3
LONGEST_SECONDS = 120


class SimulatedPhone:
    """It has a connection to the room, and one to the bare server."""

    async def join(self, url, bare_port, number):
        parts = urlsplit(url)
        self.number, self.scene = number, {}
        self.room = await websocket_connect(f"ws://{parts.netloc}/socket")
        self.bare = await websocket_connect(f"ws://{HOST}:{bare_port}/{number}")
        await self.say(type="hello", secret=secrets.token_hex(16), code=parts.query, lang="en")
        await self.say(type="join", name=f"Student {number}")

    async def say(self, **message):
        self.room.write_message(json.dumps(message | {"id": secrets.token_hex(4)}))
        reply = None
        while not reply:
            update = json.loads(await self.room.read_message())
            self.scene |= update["scene"]
            reply = update["reply"]
        assert reply["error"] is None, reply

    async def answer(self):
        await self.say(type="ping")
        await self.say(
            type="answer",
            activity=self.scene["activity"],
            turn=self.scene["turn"],
            guess=GUESSES[self.number % len(GUESSES)],
            reason=f"My own reason, number {self.number}",
        )


async def last_arrival(connections):
    texts = await asyncio.gather(*(connection.read_message() for connection in connections))
    return time.monotonic(), texts


async def be_a_class(teacher, url, bare_port, size):
    phones = [SimulatedPhone() for _ in range(size)]
    await asyncio.gather(*(phone.join(url, bare_port, number) for number, phone in enumerate(phones)))
    teacher.send("joined")
    for _ in range(QUESTIONS):
        teacher.recv()
        started = time.monotonic()
        await asyncio.gather(*(phone.answer() for phone in phones))
        teacher.send(time.monotonic() - started)
        teacher.send(await last_arrival([phone.room for phone in phones]))
        teacher.send(await last_arrival([phone.bare for phone in phones]))


def run_class(*arguments):
    asyncio.run(asyncio.wait_for(be_a_class(*arguments), LONGEST_SECONDS))


class BareServer:
    """On a thread of its own, as the room's is."""

    def __init__(self):
        self.sockets = sockets = {}

        class Handler(WebSocketHandler):
            def open(self, number):
                self.set_nodelay(True)
                sockets[int(number)] = self

        bound = bind_sockets(0, HOST, backlog=400)
        self.port, self.loop = bound[0].getsockname()[1], asyncio.new_event_loop()
        self.loop.call_soon(lambda: HTTPServer(Application([(r"/(\d+)", Handler)])).add_sockets(bound))
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def send(self, texts):
        def write():
            for number, text in enumerate(texts):
                self.sockets[number].write_message(text)

        self.loop.call_soon_threadsafe(write)


def timed(action, students):
    """Both processes read one clock."""
    time.sleep(PAUSE_SECONDS)
    started = time.monotonic()
    action()
    arrived, texts = students.recv()
    return arrived - started, texts


def measure(size, working, results):
    import tiles_widget as tw

    first, second = tw.tile("C"), tw.tile("D")
    chance = tw.position({"B": 2, "E": 6}).belief().p(first > second, given=second <= 4)
    questions = [tw.predict(chance, f"Question {number}", working=working) for number in range(QUESTIONS)]
    before = psutil.Process().memory_info().rss
    folder = tempfile.TemporaryDirectory()
    room, bare = tw.room(name="9C", host=HOST, port=0, folder=folder.name), BareServer()
    students, teacher = multiprocessing.Pipe()
    phones = multiprocessing.Process(target=run_class, args=(teacher, room.url, bare.port, size))
    phones.start()
    teacher.close()
    students.recv()
    answering, reveals, broadcasts = [], [], []
    for question in questions:
        room.ask(question)
        students.send("answer")
        answering.append(students.recv())
        seconds, texts = timed(room.reveal, students)
        assert all("The answer is 2/3" in text for text in texts)
        reveals.append(seconds)
        broadcasts.append(timed(lambda texts=texts: bare.send(texts), students)[0])
    added = psutil.Process().memory_info().rss - before
    phones.join()
    room.close()
    room = tw.room(name="9C", host=HOST, port=0, folder=folder.name)
    kept = int(room.marks.to_pandas().tries.sum())
    room.close()
    medians = [1000 * statistics.median(times) for times in (answering, reveals, broadcasts)]
    results.put((*medians, size * QUESTIONS - kept, added / 1e6, len(texts[0])))


def main():
    multiprocessing.set_start_method("spawn")
    has_missed = False
    for size, working in itertools.product(CLASS_SIZES, WORKINGS):
        results = multiprocessing.Queue()
        process = multiprocessing.Process(target=measure, args=(size, working, results))
        process.start()
        answering, reveal, bare, lost, megabytes, length = results.get(timeout=LONGEST_SECONDS)
        process.join()
        print(
            f"{size} students: all answers on disk in {answering:.0f} ms, {lost} of {size * QUESTIONS} lost; "
            f"reveal {reveal:.1f} ms, bare {bare:.1f} ms, ratio {reveal / bare:.2f}; "
            f"{length} bytes a phone; {megabytes:.0f} MB more"
        )
        has_missed |= lost > 0 or reveal / bare > MOST_RATIO or megabytes >= MOST_MEGABYTES
    sys.exit(has_missed)


if __name__ == "__main__":
    main()
