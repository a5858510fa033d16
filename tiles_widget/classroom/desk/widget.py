"""The teacher's desk. It opens no room until she has said which class is here."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import os
import re
import secrets
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder, SchoolClass, checked_class_name, opened
from tiles_widget.classroom.lessons.handout import handout
from tiles_widget.classroom.lessons.source import Source
from tiles_widget.classroom.lessons.widget import LessonView, lesson
from tiles_widget.classroom.markbook.gradebook.widget import hide_names
from tiles_widget.classroom.paper import mixed_sheets
from tiles_widget.classroom.paper.mixed import MAX_PROBLEMS, MixedTest, checked_topics, topic_name
from tiles_widget.classroom.paper.mixed_screens import as_lesson
from tiles_widget.classroom.paper.topics import TOPICS
from tiles_widget.classroom.paper.worksheets import worksheets
from tiles_widget.classroom.rooms.opening import checked_address, open_room
from tiles_widget.classroom.rooms.state import PAUSE_SECONDS
from tiles_widget.classroom.rooms.widget import ROOMS_LOCK, Room, steady_parts
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting import stills
from tiles_widget.hosting.messages import Download, binary_download
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support.checks import MAX_NAME_LENGTH, whole
from tiles_widget.support.errors import IllegalAction
from tiles_widget.support.languages import optional_language
from tiles_widget.support.names import file_safe
from tiles_widget.text import LANGUAGES, say, words

from .scene import DeskHome, DeskMessage, DeskWords, Resumable, ToolMessage
from .shelf import own_copy, shelf

_HOST = "TILES_WIDGET_HOST"
_SHEETS_SEED = "sheets_seed"  # a setting of the class, so that its sheets and their key always fit
_USUAL_CLASS = 30
_TEST = re.compile(r"test:([a-z0-9,]*):([0-9]{0,3}):([0-9]{1,3})")
_MOST_PAPERS = 20


class Desk(Widget[DeskMessage]):
    """Where a class and a lesson are chosen, and then taught. `tw.teach` makes one."""

    _esm = static_file("desk.js")
    _joins_journal = False

    def __init__(
        self, classes: ClassFolder, address: tuple[str | None, int | None], lang: str | None
    ) -> None:
        self._classes, self._address, self._folder = classes, address, Path.cwd()
        self._notices = moving.take_in_old_records(classes, self._folder) if classes.is_the_usual_one else []
        self._room: Room | None = None
        self._is_at_home = True
        self._done = self._link = ""
        super().__init__(lang, ROOMS_LOCK)
        if earlier := session.replaced_by(Desk, self):
            earlier.close()

    @property
    def room(self) -> Room | None:
        """The room of the lesson that was started last, if one was."""
        return self._room

    def close(self) -> None:
        """Take the desk off the page. Its room stays open."""
        self._follow(None)
        super().close()

    def _follow(self, room: Room | None) -> None:
        if self._room:
            self._room.unobserve(self._room_changed, "scene")
        if room:
            room.observe(self._room_changed, "scene")
        self._room = room

    def _room_changed(self, _change: object) -> None:
        if not self._is_at_home:
            self.redraw()

    def _handle(self, message: DeskMessage) -> None:
        if message["type"] == "home":
            self._is_at_home, self._done, self._link = True, "", ""
            self.lang = message["lang"]
            hide_names()
        elif message["type"] == "tool":
            self._done = self._link = ""
            self._download = self._use(message)
        elif self._room:
            self._download = self._room.carry_out(cast(dict[str, Any], message))
            return
        self.redraw()

    def _use(self, message: ToolMessage) -> Download | None:
        if ticked := _TEST.fullmatch(message["lesson"]):
            return self._use_test(message, ticked)
        tool, offered = message["tool"], shelf(self._folder, self.lang)
        if (source := offered.get(message["lesson"])) is None:
            raise IllegalAction("desk.no_such_lesson", name=message["lesson"])
        if tool == "copy":
            self._link = own_copy(source, self._folder, self.lang)
            self._done = say("desk.copied", self.lang)
            return None
        if tool == "hand_out":
            return self._hand_out(source, offered)
        if tool == "guide":
            name, self._done = say("desk.guide_file", self.lang), say("desk.guide_done", self.lang)
            return {
                "name": f"{name}-{file_safe(source.name)}.html",
                "content": self._opened(source).guide.page,
            }
        class_name = _class_in(message)
        if tool == "start":
            self._start(class_name, self._opened(source))
            return None
        self._done = say(f"desk.{tool}_done", self.lang)
        return self._sheets(source, class_name, wants_key=tool == "key")

    def _use_test(self, message: ToolMessage, ticked: re.Match[str]) -> Download | None:
        """A student's version goes by her id, so it stays hers whoever else joins or leaves the class."""
        class_name, lang = _class_in(message), self.lang
        if not ticked[1]:
            raise IllegalAction("desk.no_topic")
        topics = checked_topics([int(each) if each.isdigit() else each for each in ticked[1].split(",")])
        paper = whole("paper", int(ticked[3]), 1, _MOST_PAPERS)
        length = MixedTest.checked_length(topics, int(ticked[2]) if ticked[2] else None)
        class_name, seed, names = self._class_for_sheets(class_name)
        test = MixedTest(sorted(topics, key=list(TOPICS).index), length, f"{seed} {paper}", lang)
        if message["tool"] == "start":
            for student in names:  # now, and not while the phones wait
                test.sheet(student)
            with session.off_the_page():
                view = LessonView(as_lesson(test, ticked[0]))
            self._start(class_name, view)
            return None
        self._done = say(f"desk.test_{'key_' if message['tool'] == 'key' else ''}done", lang)
        if not names:
            names = dict.fromkeys(range(1, _USUAL_CLASS + 1), "")
            self._done += f" {say('desk.test_unnamed', lang, count=_USUAL_CLASS)}"
        name = f"{file_safe(class_name)}-{say('tests.file', lang)}-{test.mark}"
        if message["tool"] != "key":
            return {"name": f"{name}.html", "content": mixed_sheets.sheets(test, names).decode()}
        key = mixed_sheets.key(test, names, say("desk.test_again", lang, count=length, paper=paper))
        return {"name": f"{name}{say('print.key_ending', lang)}.html", "content": key.decode()}

    def _hand_out(self, source: Source, offered: Mapping[str, Source]) -> Download:
        """The lessons that ship go together. One of her own goes alone, once it is known to run."""
        if source.number:
            sources, name = (
                [each for each in offered.values() if each.number],
                say("desk.lessons_file", self.lang),
            )
        else:
            sources, name = [self._opened(source).content.source], file_safe(source.name)
        inside = say("desk.all_lessons", self.lang, count=len(sources)) if source.number else source.label
        self._done = say("desk.hand_out_done", self.lang, lessons=inside)
        return binary_download(f"{name}.zip", handout(sources))

    def _opened(self, source: Source) -> LessonView:
        with session.off_the_page():
            return lesson(source.number or cast(Path, source.path), self.lang if source.number else None)

    def _start(self, class_name: str, chosen: LessonView) -> None:
        with session.off_the_page():
            room = cast(Room, open_room(self._classes, class_name, *self._address, self.lang).widget)
        self._follow(room.teach(chosen))
        self._is_at_home = False

    def _class_for_sheets(self, class_name: str) -> tuple[str, str, dict[int, str]]:
        """Its name as it is kept, its seed, and its students by id."""
        with opened(self._classes.path_for(class_name)) as record:
            record.put_setting(_SHEETS_SEED, record.settings.get(_SHEETS_SEED) or secrets.token_hex(4))
            names = {each.id: each.name for each in record.students() if not each.removed}
            return record.name, record.settings[_SHEETS_SEED], names

    def _sheets(self, source: Source, class_name: str, *, wants_key: bool) -> Download:
        class_name, seed, names = self._class_for_sheets(class_name)
        with tempfile.TemporaryDirectory() as folder:
            problems = source.number or self._opened(source).questions
            sheets = worksheets(
                problems, list(names.values()) or _USUAL_CLASS, seed=seed, path=folder, lang=self.lang
            )
            path = cast(Path, sheets.key_path if wants_key else sheets.path)
            return {"name": f"{file_safe(class_name)}-{path.name}", "content": path.read_text("utf-8")}

    def _draw(self) -> Mapping[str, object]:
        leave = say("desk.leave", self.lang)
        if self._room and not self._is_at_home:
            return {**self._room.scene, "home": None, "leave": leave}
        return {"home": self._home(), "leave": leave}

    def _home(self) -> DeskHome:
        lang, offered, every = self.lang, shelf(self._folder, self.lang), self._classes.every()
        return {
            "classes": [
                {
                    "value": each.name,
                    "label": each.name,
                    "about": say("classes.students", lang, count=each.students),
                }
                for each in every
                if not (each.is_archived or each.fault)
            ],
            "lessons": [
                {"value": key, "label": source.label, "about": "" if source.number else key}
                for key, source in offered.items()
            ],
            "topics": [{"value": key, "label": topic_name(key, lang), "about": ""} for key in TOPICS],
            "mostProblems": MAX_PROBLEMS,
            "mostPapers": _MOST_PAPERS,
            "resumable": self._resumable(offered, every),
            "languages": [{"code": code, "name": say("site.language", code)} for code in LANGUAGES],
            "longestName": MAX_NAME_LENGTH,
            "notices": [each.text(lang) for each in (*self._notices, *(one.fault for one in every)) if each],
            "done": self._done,
            "link": self._link,
            "words": words(DeskWords, "desk.", lang),
        }

    def _resumable(self, offered: Mapping[str, Source], every: list[SchoolClass]) -> Resumable | None:
        """The lesson that was under way when the kernel stopped, or when she came back to the desk."""
        readable = [each for each in every if not each.fault]
        if not (latest := max(readable, key=lambda each: each.opened, default=None)):
            return None
        with opened(latest.path) as record:
            current = record.settings.get("current", {})
            contents = {each.id: each.content for each in record.activities() if each.kind == "lesson"}
        is_recent = time.time() - current.get("since", 0) < PAUSE_SECONDS
        taught = contents.get(current.get("taught"), {}) if is_recent else {}
        if _TEST.fullmatch(str(taught.get("notebook"))) and taught["lang"] == self.lang:
            label = say("desk.go_on", self.lang, name=latest.name, lesson=taught["lesson"])
            return {"label": label, "className": latest.name, "lesson": taught["notebook"]}
        for key, source in offered.items():
            is_in_its_language = not source.number or taught.get("lang") == self.lang
            if taught.get("notebook") == (source.number or str(source.path)) and is_in_its_language:
                label = say("desk.go_on", self.lang, name=latest.name, lesson=source.label)
                return {"label": label, "className": latest.name, "lesson": key}
        return None

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        return steady_parts(scene)

    def _warning(self) -> str:
        return str(self._room.scene["warning"]) if self._room and not self._is_at_home else ""

    def _still(self) -> Node:
        """A notebook gets passed on, so it holds no name and no way in."""
        return stills.note(say("desk.title", self.lang), say("desk.still", self.lang))


def _class_in(message: ToolMessage) -> str:
    if not message["className"].strip():
        raise IllegalAction("desk.no_class")
    return checked_class_name(message["className"])


def teach(
    host: str | None = None,
    port: int | None = None,
    *,
    folder: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Desk:
    """Choose a class and a lesson by clicking, and teach it with a Next button. Or set a test.

    It offers the lessons that come with tiles_widget, and your own notebooks of questions that lie beside
    this one or in "my-lessons". Opening a lesson runs it, as any notebook is run.

    Args:
        host: The one address of this computer at which phones can join. Left out, it is all of them.
        port: The number after the colon in the address. Left out, it is the last one used, or a free one.
        folder: Where the classes are kept. Left out, it is your own data folder.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.

    Returns:
        The desk, which shows when it is the last line of a cell.

    Example:
        >>> tw.teach(host="127.0.0.1")
        Desk()
    """
    address = checked_address(os.environ.get(_HOST) or None if host is None else host, port)
    return Desk(ClassFolder(folder), address, optional_language(lang))
