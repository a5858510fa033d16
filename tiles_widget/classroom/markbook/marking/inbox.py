"""Hand-ins that the teacher pasted or chose on the page. They are kept whole, for a journal to bring back."""

import base64
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import Any

from tiles_widget.classroom.markbook.pooling.pasted import read_pasted
from tiles_widget.classroom.markbook.reading.containers import File
from tiles_widget.classroom.markbook.reading.source_files import FileReader
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.files import json_entry

MAX_BYTES = 4_000_000  # so that it fits in one message to the kernel, and in a journal


class Inbox:
    """It is read as it is made, so one that exists is within the limits. `files` are names and contents."""

    def __init__(self, text: str = "", files: Iterable[tuple[str, bytes]] = ()) -> None:
        self.text, self.files = text, tuple(dict.fromkeys(files))
        size = len(text.encode(errors="replace")) + sum(len(content) for _name, content in self.files)
        if size > MAX_BYTES:
            raise BadArgument("marks.too_large")
        reader = FileReader()
        chosen = [File((name,), partial(BytesIO, content), None) for name, content in self.files]
        self.found = [*reader.many(chosen), *(read_pasted(text, reader) if text.strip() else [])]

    def with_text(self, text: str) -> "Inbox":
        return Inbox(text, self.files)

    def with_files(self, files: Iterable[Any]) -> "Inbox":
        """Each has a "name", and its content under "base64"."""
        return Inbox(self.text, [*self.files, *map(_decoded, files)])

    def state(self) -> dict[str, Any]:
        files = [{"name": name, "base64": base64.b64encode(content).decode()} for name, content in self.files]
        return {"text": self.text, "files": files}

    @staticmethod
    def from_state(state: dict[str, Any]) -> "Inbox":
        return Inbox(json_entry(state, "text", str), map(_decoded, json_entry(state, "files", list)))


def _decoded(file: Any) -> tuple[str, bytes]:
    return json_entry(file, "name", str), base64.b64decode(json_entry(file, "base64", str))
