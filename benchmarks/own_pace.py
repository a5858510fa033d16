"""1, 40 and 200 simulated students each play their own board in lesson 2, at a move every two seconds.

A move is timed from when its phone sends it until the reply has come, by which time it is on disk. The
phones are WebSockets in a second process, all on 127.0.0.1, and each starts at a seeded moment of its own.
For 40 students, 19 replies in 20 should take no more than 5 times the median of one student alone, and the
room should add under 200 MB.
"""

import asyncio
import json
import multiprocessing
import random
import secrets
import statistics
import sys
import tempfile
import time
from urllib.parse import urlsplit

import psutil
from tornado.websocket import websocket_connect

HOST = "127.0.0.1"
CLASS_SIZES, TARGET_SIZE = (1, 40, 200), 40
MOVES, SECONDS_APART = 15, 2.0
MOST_RATIO, MOST_MEGABYTES = 5, 200
LONGEST_SECONDS = 180


class SimulatedPhone:
    async def join(self, url, number):
        parts = urlsplit(url)
        self.luck, self.scene = random.Random(number), {}
        self.room = await websocket_connect(f"ws://{parts.netloc}/socket")
        await self.say(type="hello", secret=secrets.token_hex(16), code=parts.query, lang="en")
        await self.say(type="join", name=f"Student {number}")

    async def say(self, **message):
        """The seconds until the reply."""
        started, reply = time.perf_counter(), None
        self.room.write_message(json.dumps(message | {"id": secrets.token_hex(4)}))
        while not reply:
            text = await self.room.read_message()
            arrived, update = time.perf_counter(), json.loads(text)
            self.scene |= update["scene"]
            reply = update["reply"]
        assert reply["error"] is None, reply
        return arrived - started

    async def play(self):
        waits, due = [], time.monotonic()
        for move in range(MOVES):
            # People keep no beat, so each move falls anywhere in its two seconds.
            await asyncio.sleep(due + SECONDS_APART * (move + self.luck.random()) - time.monotonic())
            screen = self.scene["screen"]
            board = screen["activity"]
            action = self.luck.choice(
                [button["action"] for button in board["buttons"]] or [*board["landings"]]
            )
            click = {"type": "act", "action": action, "revision": board["revision"]}
            to = {"activity": self.scene["activity"], "turn": self.scene["turn"], "screen": screen["index"]}
            waits.append(await self.say(type="work", **to, message=click))
            assert self.scene["screen"]["activity"]["revision"] > board["revision"]
        return waits


async def be_a_class(url, size):
    phones = [SimulatedPhone() for _ in range(size)]
    for number, phone in enumerate(phones):
        await phone.join(url, number)
    return [wait for waits in await asyncio.gather(*(phone.play() for phone in phones)) for wait in waits]


def run_class(url, size, results):
    results.put(asyncio.run(asyncio.wait_for(be_a_class(url, size), LONGEST_SECONDS)))


def measure(size, results):
    import tiles_widget as tw

    lesson = tw.lesson(2)
    board = 1 + [screen.kind for screen in lesson.content.screens].index("board")
    before = psutil.Process().memory_info().rss
    with tempfile.TemporaryDirectory() as folder:
        room = tw.room(name="9C", host=HOST, port=0, folder=folder).teach(lesson)
        room.own_pace = board, board
        played = multiprocessing.Queue()
        phones = multiprocessing.Process(target=run_class, args=(room.url, size, played))
        phones.start()
        waits = played.get(timeout=LONGEST_SECONDS)
        results.put((waits, (psutil.Process().memory_info().rss - before) / 1e6))
        phones.join()
        room.close()


def main():
    multiprocessing.set_start_method("spawn")
    alone, has_missed = 0, False
    for size in CLASS_SIZES:
        results = multiprocessing.Queue()
        process = multiprocessing.Process(target=measure, args=(size, results))
        process.start()
        waits, megabytes = results.get(timeout=LONGEST_SECONDS)
        process.join()
        median, slow = statistics.median(waits), statistics.quantiles(waits, n=20, method="inclusive")[-1]
        alone = alone or median
        print(
            f"{size} students, {len(waits)} moves: median {1000 * median:.1f} ms, 19 in 20 within "
            f"{1000 * slow:.1f} ms, which is {slow / alone:.1f} times one alone; {megabytes:.0f} MB more"
        )
        has_missed |= size == TARGET_SIZE and (slow / alone > MOST_RATIO or megabytes >= MOST_MEGABYTES)
    sys.exit(has_missed)


if __name__ == "__main__":
    main()
