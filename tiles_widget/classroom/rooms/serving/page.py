"""The phones' page: three files, held in memory. No path ever leads to the disk."""

from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from tornado.web import RequestHandler

from tiles_widget.classroom.rooms.guards import is_our_name
from tiles_widget.text import say

_PAGE = """\
<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Momox</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/phone.css">
<script type="module" src="/phone.js"></script>
<main data-connecting="{connecting}" data-advice="{advice}"><p class="tw">{needs_script}</p></main>
</html>
"""
_TYPES = {"": "text/html", "phone.js": "text/javascript", "phone.css": "text/css"}


@cache
def content(name: str, lang: str) -> bytes:
    if name:
        return files("tiles_widget").joinpath("static", name).read_bytes()
    sentences = {key: escape(say(f"phone.{key}", lang)) for key in ("connecting", "advice", "needs_script")}
    return _PAGE.format(lang=lang, **sentences).encode()


class Page(RequestHandler):
    """It is the same for everyone, and holds nothing of the room. Any other path is not found."""

    SUPPORTED_METHODS = ("GET", "HEAD")

    def get(self, name: str) -> None:
        if not is_our_name(self.request.host_name, self.settings["host"]):
            return self.send_error(403)
        if name not in _TYPES:
            return self.send_error(404)
        host = self.request.host
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
            f"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src ws://{host}"
        )
        self.set_header("Content-Security-Policy", policy)
        self.set_header("Content-Type", f"{_TYPES[name]}; charset=utf-8")
        self.write(content(name, self.settings["server"].lang))

    head = get

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")

    def log_exception(self, *_error: Any) -> None:
        """A log line would land in the teacher's notebook, and so on the projector."""
