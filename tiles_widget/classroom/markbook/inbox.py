"""What the teacher pasted or chose on the page. It is kept whole, for a journal to bring back."""

import base64
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any, Self

from tiles_widget.game.seats import Bot
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.files import json_entry
from tiles_widget.text import say, words

from .inbox_scene import InboxMessage, InboxScene, InboxWords
from .reading.containers import File
from .reading.found import Found, checked_text
from .reading.source_files import FileReader
from .reading.spreadsheets import text_table

MAX_BYTES = 5_000_000  # so that it fits in one message to the kernel, and in a journal
_RULE = "-----"
_MOST_PASTES = 100


@dataclass(frozen=True)
class Inbox:
    """A text and some files, with what was found in them. A change gives a new inbox, or is refused whole.

    `files` are names and contents. `bots` and `house_rule` serve saved games.
    """

    bots: Sequence[Bot] = ()
    house_rule: Callable[..., object] | None = None
    text: str = ""
    files: tuple[tuple[str, bytes], ...] = ()
    found_in_text: tuple[Found, ...] = ()
    found_in_files: tuple[Found, ...] = ()

    @property
    def found(self) -> tuple[Found, ...]:
        return self.found_in_files + self.found_in_text

    def after(self, message: InboxMessage) -> Self:
        if message["type"] == "files":
            return self.with_files([*self.files, *map(_decoded, message["files"])])
        if message["type"] == "forget":
            return self.with_files([])
        return (
            self.with_more(message["text"]) if message["type"] == "add" else self.with_text(message["text"])
        )

    def with_text(self, text: str) -> Self:
        """Each paste is read by itself, with its lines numbered as in the box."""
        _check_size(text, self.files)
        reader, lines_above = FileReader(self.bots, self.house_rule), 0
        found = []
        for paste in re.split(rf"(?m)^{_RULE}$", checked_text(text), maxsplit=_MOST_PASTES):
            found += reader.text("\n" * lines_above + paste)
            lines_above += paste.count("\n")
        return replace(self, text=text, found_in_text=tuple(found))

    def with_more(self, more: str) -> Self:
        """A table or a whole file cannot be read with its neighbours, so a rule keeps it apart from them."""
        if not self.text.strip():
            return self.with_text(more)
        last = self.text.rpartition(f"\n{_RULE}\n")[2]
        stands_alone = any(
            each.lstrip().startswith("{") or text_table(checked_text(each)) for each in (last, more)
        )
        return self.with_text("\n".join([self.text, _RULE, more] if stands_alone else [self.text, more]))

    def with_files(self, files: Iterable[tuple[str, bytes]]) -> Self:
        files = tuple(dict.fromkeys(files))
        _check_size(self.text, files)
        chosen = [File((name,), partial(BytesIO, content), None) for name, content in files]
        found = FileReader(self.bots, self.house_rule).many(chosen)
        return replace(self, files=files, found_in_files=tuple(found))

    def state(self) -> dict[str, Any]:
        files = [{"name": name, "base64": base64.b64encode(content).decode()} for name, content in self.files]
        return {"text": self.text, "files": files}

    def restored(self, state: dict[str, Any]) -> Self:
        """The inbox that a journal kept. A pool of an earlier release kept no files."""
        files = json_entry(state, "files", list) if "files" in state else []
        empty = type(self)(self.bots, self.house_rule)
        return empty.with_text(json_entry(state, "text", str)).with_files(map(_decoded, files))

    def scene(self, label: str, show_names: bool, lang: str) -> InboxScene:
        names = [name for name, _content in self.files]
        key = "inbox.files" if show_names else "inbox.files_unnamed"
        return {
            "label": label,
            "text": self.text if show_names else None,
            "files": say(key, lang, count=len(names), names=", ".join(names)) if names else "",
            "mostBytes": MAX_BYTES,
            "words": words(InboxWords, "inbox.", lang),
        }


def _check_size(text: str, files: Iterable[tuple[str, bytes]]) -> None:
    if len(text) + sum(len(content) for _name, content in files) > MAX_BYTES:
        raise BadArgument("inbox.too_large")


def _decoded(file: Any) -> tuple[str, bytes]:
    return json_entry(file, "name", str), base64.b64decode(json_entry(file, "base64", str))
