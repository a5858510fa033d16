"""The list of classes, in which one is chosen, made, renamed, saved, archived or deleted."""

import base64
from collections.abc import Callable
from pathlib import Path

from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder, SchoolClass
from tiles_widget.hosting.messages import Download, binary_download
from tiles_widget.support.checks import MAX_NAME_LENGTH
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase, say, words

from .scene import ClassesScene, ClassesWords, ClassMessage
from .students_section import StudentsSection

_MOST_BYTES = 7_000_000  # so that it fits in one message to the kernel


class ClassChooser:
    """The room and the marks both show one. Making it takes in any records that lie beside the notebook.

    `choose` is given the record of the class that was picked, made or opened. `leave` is given one that is
    about to be deleted.
    """

    def __init__(
        self, classes: ClassFolder, choose: Callable[[Path], None], leave: Callable[[Path], None]
    ) -> None:
        self._classes, self._choose, self._leave = classes, choose, leave
        self._students: StudentsSection | None = None
        self.notices: list[Phrase] = []
        if classes.is_the_usual_one:
            self.notices = moving.take_in_old_records(classes, Path.cwd())

    def handle(self, message: ClassMessage) -> Download | None:
        classes, action, name = self._classes, message["action"], message["name"]
        if action == "save":
            return binary_download(*moving.as_one_file(classes.named(name).path))
        if action == "students":
            path = classes.named(name).path
            if self._students is None or self._students.path != path:
                self._students = StudentsSection(path)
            if "request" in message:
                self._students.handle(message["request"])
        elif action == "hide_students":
            self._students = None
        elif action == "choose":
            self._choose(classes.named(name).path)
        elif action == "make":
            self._choose(classes.path_for(name))  # a second press finds the class that the first made
        elif action == "open":
            name = moving.take_in_file(classes, base64.b64decode(message["to"]))
            self.notices = [Phrase("classes.opened", name=name)]
        elif action == "rename":
            classes.rename(name, message["to"])
        elif action == "delete" and (doomed := classes.find(name)):
            self._leave(doomed.path)
            classes.delete(name)
        elif action in ("archive", "bring_back"):
            classes.archive(name, action == "archive")
        return None

    def scene(self, chosen: Path | None, lang: str) -> ClassesScene:
        every = self._classes.every()
        is_readable = any(each.path == chosen and not each.fault for each in every)
        if self._students and not (is_readable and self._students.path == chosen):
            self._students = None
        return {
            "rows": [
                {
                    "name": each.name,
                    "about": _about(each, lang),
                    "isChosen": each.path == chosen,
                    "isArchived": each.is_archived,
                }
                for each in every
            ],
            "students": self._students.scene(lang) if self._students else None,
            "notices": [notice.text(lang) for notice in self.notices],
            "kept": say("classes.not_kept" if IN_BROWSER else "classes.kept", lang, path=self._classes.path),
            "longestName": MAX_NAME_LENGTH,
            "mostBytes": _MOST_BYTES,
            "words": words(ClassesWords, "classes.", lang),
        }


def _about(school_class: SchoolClass, lang: str) -> str:
    fault = school_class.fault
    return fault.text(lang) if fault else say("classes.students", lang, count=school_class.students)
