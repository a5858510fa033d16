"""Phones for a room on this computer: as bare WebSockets, and as pages in a browser."""

import json
import secrets
import time
from urllib.parse import urlsplit

from websockets.sync.client import connect

HOST = "127.0.0.1"
PATIENCE = 60  # seconds, enough for a busy machine
SIZE = {"width": 360, "height": 700}


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


class Phone:
    """It speaks as the page does. `heard` has all that the room has ever sent it."""

    def __init__(self, url, secret=None, **options):
        parts = urlsplit(url)
        assert parts.hostname == HOST
        self.url, self.key, self.secret = url, parts.query, secret or secrets.token_hex(16)
        self.scene, self.heard = {}, []
        options = {
            "origin": f"http://{parts.netloc}",
            "proxy": None,
            "close_timeout": 1,
            "max_queue": None,
        } | options
        self.socket = connect(f"ws://{parts.netloc}/socket", **options).__enter__()

    def hello(self, code=None, lang="en"):
        return self.say(type="hello", secret=self.secret, code=self.key if code is None else code, lang=lang)

    def join(self, name, lang="en"):
        assert self.hello(lang=lang) is None
        assert self.say(type="join", name=name) is None
        assert self.scene["name"]
        return self

    def ask_as(self, name):
        """Asks to be let in under a name that is taken, and gives the number that the phone shows."""
        assert self.hello() is None
        assert self.say(type="join", name=name) is None
        return int(self.scene["door"]["number"])

    def say(self, **message):
        """The error in the reply, if any."""
        return self.send(json.dumps({"id": secrets.token_hex(4)} | message))["error"]

    def send(self, text):
        self.socket.send(text)
        while not (reply := self.receive()):
            pass
        return reply

    def receive(self):
        self.heard.append(self.socket.recv(timeout=PATIENCE))
        update = json.loads(self.heard[-1])
        self.scene |= update["scene"]
        return update["reply"]

    def sees(self):
        """The scene as it is now."""
        assert self.say(type="ping") is None
        return self.scene

    def respond(self, kind, **fields):
        scene = self.sees()
        return self.say(**{"type": kind, "activity": scene["activity"], "turn": scene["turn"]} | fields)

    def answer(self, guess, reason="because", **fields):
        return self.respond("answer", guess=guess, reason=reason, **fields)

    def again(self, url=None):
        """The same phone after a reload. It does not give the code."""
        self.socket.close()
        phone = Phone(url or self.url, self.secret)
        assert phone.hello(code="") is None
        return phone


def open_page(browser, url, name=None, **options):
    """A phone-sized page with storage of its own. It keeps its errors and requests."""
    page = browser.new_context(viewport=SIZE, has_touch=True, is_mobile=True, **options).new_page()
    page.errors, page.requests = [], []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("request", lambda request: page.requests.append(request.url))
    page.goto(url)
    if name:
        page.locator("[name=name]").fill(name)
        page.keyboard.press("Enter")
        page.locator("header", has_text=name).wait_for()
    return page
