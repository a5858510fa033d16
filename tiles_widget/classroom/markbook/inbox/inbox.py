"""What the teacher pasted or chose on the page. It is kept whole, for a journal to bring back."""

import base64
import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple, Self

from tiles_widget.classroom.markbook.reading.containers import File
from tiles_widget.classroom.markbook.reading.found import Found, checked_text
from tiles_widget.classroom.markbook.reading.source_files import FileReader, NotConfirmed
from tiles_widget.classroom.markbook.reading.spreadsheets import text_table
from tiles_widget.classroom.markbook.reading.tables import Layout, Table
from tiles_widget.game.seats import Bot
from tiles_widget.hosting.work import digest
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.files import json_entry
from tiles_widget.text import say, words

from .preview import Preview
from .preview_scene import PreviewMessage
from .scene import EarlierMessage, InboxLine, InboxMessage, InboxScene, InboxWords

MAX_BYTES = 5_000_000  # so that it fits in one message to the kernel, and in a journal
_RULE = "-----"
_MOST_PASTES = 100
_BREAK_SECONDS = 20 * 60


class Batch(NamedTuple):
    """One class's pastes, and its files' names and contents. `when` is the time at which it was put aside."""

    text: str = ""
    files: tuple[tuple[str, bytes], ...] = ()
    when: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.text.strip() or self.files)

    @property
    def size(self) -> int:
        return len(self.text) + sum(len(content) for _name, content in self.files)

    @property
    def key(self) -> str:
        return digest(str((self.when, self.text, self.size, [name for name, _content in self.files])))

    def with_more(self, more: str) -> Self:
        """A table or a whole file cannot be read with its neighbours, so a rule keeps it apart from them."""
        if not self.text.strip():
            return self._replace(text=more)
        last = self.text.rpartition(f"\n{_RULE}\n")[2]
        stands_alone = any(
            each.lstrip().startswith("{") or text_table(checked_text(each)) for each in (last, more)
        )
        return self._replace(text="\n".join([self.text, _RULE, more] if stands_alone else [self.text, more]))

    def since(self, earlier: "Batch") -> "Batch":
        """What has been added to an earlier state of this batch."""
        text = self.text.removeprefix(earlier.text).lstrip("\n").removeprefix(f"{_RULE}\n")
        return Batch(text, self.files[len(earlier.files) :])

    def state(self) -> dict[str, Any]:
        files = [{"name": name, "base64": base64.b64encode(content).decode()} for name, content in self.files]
        return {"text": self.text, "files": files} | ({"when": self.when} if self.when else {})


class _Choice(NamedTuple):
    """What the teacher has said of a table."""

    layout: Layout
    verdict: str


class _Reading(NamedTuple):
    found: tuple[Found, ...] = ()
    previews: tuple[Preview, ...] = ()


@dataclass(frozen=True)
class Inbox:
    """A batch of work, with what was found in it. A change gives a new inbox, or is refused whole.

    `earlier` is the part from another run, or from before a break. Anything new waits until the teacher says
    whether it is the same class's. A table waits until she confirms it, and `choices` has her word by
    its key. `bots` and `house_rule` serve saved games.
    """

    bots: Sequence[Bot] = ()
    house_rule: Callable[..., object] | None = None
    batch: Batch = field(default_factory=Batch)
    earlier: Batch = field(default_factory=Batch)
    aside: tuple[Batch, ...] = ()
    choices: Mapping[str, _Choice] = field(default_factory=dict)
    uncovered: str = ""  # the table that she asked to see, though names are hidden
    used_at: float = field(default_factory=time.time)
    in_text: _Reading = field(default_factory=_Reading)
    in_files: _Reading = field(default_factory=_Reading)

    @property
    def text(self) -> str:
        return self.batch.text

    @property
    def found(self) -> tuple[Found, ...]:
        """All that counts. Nothing that awaits the teacher is among it."""
        return self.in_files.found + self.in_text.found

    @property
    def is_waiting(self) -> bool:
        """Whether it holds something that awaits the teacher's word, and so must not be emptied."""
        return self.asks_which_class or any(not preview.verdict for preview in self.previews.values())

    @property
    def asks_which_class(self) -> bool:
        return not (self.earlier.is_empty or self.batch.since(self.earlier).is_empty)

    @property
    def previews(self) -> dict[str, Preview]:
        return {preview.key: preview for preview in self.in_files.previews + self.in_text.previews}

    @property
    def counted(self) -> Batch:
        return self.earlier if self.asks_which_class else self.batch

    def after(self, message: InboxMessage) -> Self:
        now = time.time()
        if now - self.used_at > _BREAK_SECONDS:
            return replace(self.closed(), used_at=now).after(message)
        return replace(self._after(message), used_at=now)

    def _after(self, message: InboxMessage) -> Self:
        batch, earlier = self.batch, self.earlier
        if message["type"] == "preview":
            return self._after_preview(message)
        if message["type"] == "earlier":
            return self._after_answer(message)
        if message["type"] == "files":
            files = tuple(dict.fromkeys([*batch.files, *map(_decoded, message["files"])]))
            return self.changed(batch=batch._replace(files=files))
        if message["type"] == "forget":
            if self.asks_which_class:  # she means those that she has just chosen
                return self.changed(batch=batch._replace(files=earlier.files))
            return self.changed(batch=batch._replace(files=()), earlier=earlier._replace(files=()))
        if message["type"] == "add":
            return self.changed(batch=batch.with_more(message["text"]))
        if not message["text"].startswith(earlier.text):  # to edit the earlier work is to go on with it
            if self.asks_which_class:
                raise BadArgument("inbox.answer_first")
            earlier = Batch()
        return self.changed(batch=batch._replace(text=message["text"]), earlier=earlier)

    def with_cells_text(self, more: str) -> Self:
        """Add a text that a cell gives. Nothing is asked, so a table that is not plain is refused."""
        counted, waiting = self.counted.with_more(more), self.batch.since(self.counted)
        batch = (counted.with_more(waiting.text) if waiting.text else counted)._replace(
            files=self.batch.files
        )
        added = self.changed(batch=batch, earlier=self.earlier if self.earlier.is_empty else counted)
        new = [preview for key, preview in added.previews.items() if key not in self.previews]
        choices = {preview.key: _Choice(preview.table.without_asking().layout, "plain") for preview in new}
        return added.changed(choices={**choices, **self.choices})

    def _after_preview(self, message: PreviewMessage) -> Self:
        key = message["key"]
        if key not in self.previews:
            raise BadArgument("preview.gone")
        preview = self.previews[key].after(message)
        choices = {**self.choices, key: _Choice(preview.table.layout, preview.verdict)}
        return self.changed(choices=choices, uncovered="" if preview.verdict else key)

    def _after_answer(self, message: EarlierMessage) -> Self:
        """A second press of any of these buttons finds nothing left to do."""
        if message["action"] == "same":
            return self.changed(earlier=Batch())
        if message["action"] == "another":
            return self._turned_to(self.batch.since(self.earlier)) if self.asks_which_class else self
        if self.asks_which_class:
            raise BadArgument("inbox.answer_first")
        if message["action"] == "aside":
            return self._turned_to(Batch())
        wanted = next((batch for batch in self.aside if batch.key == message["key"]), None)
        return self._turned_to(wanted) if wanted else self

    def closed(self) -> Self:
        """The inbox once its class may have left, so that any new work is asked about."""
        return self if self.asks_which_class else replace(self, earlier=self.batch)

    def _turned_to(self, batch: Batch) -> Self:
        """Put aside the work that counts, and count this in its place."""
        left = self.counted._replace(when=f"{datetime.now():%Y-%m-%d %H:%M}")
        aside = tuple(each for each in (*self.aside, left) if each is not batch and not each.is_empty)
        return self.changed(batch=batch._replace(when=""), earlier=Batch(), aside=aside)

    def changed(self, **changes: Any) -> Self:
        """The inbox with these fields changed, and with whatever that touches read again."""
        new = replace(self, **changes)
        if sum(batch.size for batch in (new.batch, *new.aside)) > MAX_BYTES:
            raise BadArgument("inbox.too_large")
        checked_text(new.text)
        (text, files, _), is_alike = new.counted, new.choices == self.choices
        if not is_alike or text != self.counted.text:
            new = replace(new, in_text=self._read(partial(_in_pastes, text), new.choices))
        if not is_alike or files != self.counted.files:
            chosen = [File((name,), partial(BytesIO, content), None) for name, content in files]
            new = replace(new, in_files=self._read(lambda reader: list(reader.many(chosen)), new.choices))
        return new

    def _read(self, reading: Callable[[FileReader], list[Found]], choices: Mapping[str, _Choice]) -> _Reading:
        previews = []

        def confirmed(table: Table, file_name: str) -> Table:
            preview = Preview(table, file_name)
            if choice := choices.get(preview.key):
                doubt = table.doubt if choice.layout == table.layout else None
                preview = Preview(
                    replace(table, layout=choice.layout, doubt=doubt), file_name, choice.verdict
                )
            previews.append(preview)
            if preview.verdict not in ("use", "plain"):
                raise NotConfirmed
            return replace(preview.table, is_confirmed=preview.verdict == "use")

        found = reading(FileReader(self.bots, self.house_rule, confirmed=confirmed))
        return _Reading(tuple(found), tuple(previews))

    def state(self) -> dict[str, Any]:
        return self.batch.state() | {
            "earlier": [len(self.earlier.text), len(self.earlier.files)] if self.asks_which_class else None,
            "aside": [batch.state() for batch in self.aside],
            "tables": {key: _choice_state(choice) for key, choice in self.choices.items()},
        }

    def restored(self, state: dict[str, Any], is_of_one_class: bool = False) -> Self:
        """The inbox that a journal kept. Where it `is_of_one_class`, nobody is asked which class it is."""
        batch = earlier = _batch_in(state)
        if lengths := state.get("earlier"):
            earlier = Batch(batch.text[: lengths[0]], batch.files[: lengths[1]])
        elif batch == self.batch:  # nothing has come back that was not here
            earlier = self.earlier
        inbox = self.changed(
            batch=batch,
            earlier=Batch() if is_of_one_class else earlier,
            aside=tuple(map(_batch_in, state.get("aside", []))),
            choices={key: _choice_in(kept) for key, kept in state.get("tables", {}).items()},
        )
        if "tables" in state:
            return inbox
        # An earlier release used tables without asking, and those that are plain still count.
        plain = {key: each.table.layout for key, each in inbox.previews.items() if not each.table.doubt}
        return inbox.changed(choices={key: _Choice(layout, "plain") for key, layout in plain.items()})

    def scene(self, label: str, show_names: bool, lang: str) -> InboxScene:
        names = [name for name, _content in self.batch.files]
        key = "inbox.files" if show_names else "inbox.files_unnamed"
        previews = [] if self.asks_which_class else list(self.previews.values())
        waiting = next((preview for preview in previews if not preview.verdict), None)
        is_on_view = waiting and (show_names or waiting.key == self.uncovered)
        return {
            "label": label,
            "text": self.text if show_names else None,
            "files": say(key, lang, count=len(names), names=", ".join(names)) if names else "",
            "asksWhichClass": self.asks_which_class,
            "canPutAside": not (self.batch.is_empty or self.asks_which_class),
            "preview": waiting.scene(lang) if waiting and is_on_view else None,
            "covered": waiting.key if waiting and not is_on_view else "",
            "tables": [_table_line(preview, show_names, lang) for preview in previews if preview.verdict],
            "aside": [] if self.asks_which_class else [_aside_line(batch, lang) for batch in self.aside],
            "mostBytes": MAX_BYTES,
            "words": words(InboxWords, "inbox.", lang),
        }


def _in_pastes(text: str, reader: FileReader) -> list[Found]:
    """Each paste is read by itself, with its lines numbered as in the box. A table has its own rows."""
    found, lines_above = [], 0
    for paste in re.split(rf"(?m)^{_RULE}$", checked_text(text), maxsplit=_MOST_PASTES):
        with suppress(NotConfirmed):
            found += reader.text(paste.lstrip("\n") if text_table(paste) else "\n" * lines_above + paste)
        lines_above += paste.count("\n")
    return found


def _table_line(preview: Preview, show_names: bool, lang: str) -> InboxLine:
    title = preview.title(lang) if show_names else say("inbox.a_table", lang)
    key = "inbox.table_left" if preview.verdict == "leave" else "inbox.table_used"
    return {"key": preview.key, "text": say(key, lang, title=title, count=preview.count)}


def _aside_line(batch: Batch, lang: str) -> InboxLine:
    sizes = {"lines": len(batch.text.strip().splitlines()), "files": len(batch.files)}
    return {"key": batch.key, "text": say("inbox.put_aside", lang, when=batch.when, **sizes)}


def _batch_in(state: dict[str, Any]) -> Batch:
    """A pool of an earlier release kept no files."""
    files = json_entry(state, "files", list) if "files" in state else []
    return Batch(json_entry(state, "text", str), tuple(map(_decoded, files)), str(state.get("when", "")))


def _choice_state(choice: _Choice) -> dict[str, Any]:
    parts = choice.layout._asdict() | {"verdict": choice.verdict}
    return {name: list(part) if isinstance(part, tuple) else part for name, part in parts.items()}


def _choice_in(state: Any) -> _Choice:
    sheet, join, verdict = (json_entry(state, name, str) for name in ("sheet", "join", "verdict"))
    names, answers, skipped = (
        tuple(json_entry(state, name, list)) for name in ("names", "answers", "skipped")
    )
    return _Choice(Layout(sheet, json_entry(state, "heading", int), names, join, answers, skipped), verdict)


def _decoded(file: Any) -> tuple[str, bytes]:
    return json_entry(file, "name", str), base64.b64decode(json_entry(file, "base64", str))
