"""The students of one class, where the teacher adds, renames and removes them by clicking."""

import base64
from pathlib import Path

from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.folder import opened
from tiles_widget.classroom.markbook.inbox.preview import Preview
from tiles_widget.classroom.markbook.inbox.preview_scene import PreviewMessage
from tiles_widget.classroom.markbook.reading.rosters import list_table, listed_names
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase

from .scene import StudentsRequest, StudentsScene


class StudentsSection:
    """It exists only while it is open, so that no name reaches the page before the teacher asks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._preview: Preview | None = None
        self._notices: list[Phrase] = []

    def handle(self, request: StudentsRequest | PreviewMessage) -> None:
        self._notices = []
        if request["type"] == "preview":
            self._correct(request)
        elif request["type"] == "paste":
            self._preview = Preview(list_table(request["value"]))
        elif request["type"] == "file":
            self._preview = Preview(list_table(base64.b64decode(request["value"])), request["name"])
        elif request["type"] == "rename":
            with opened(self.path) as record:
                ClassList(record).rename(request["name"], request["value"])
        else:
            with opened(self.path) as record:
                ClassList(record).remove(request["name"])
            self._notices = [Phrase("classes.removed", name=request["name"])]

    def _correct(self, message: PreviewMessage) -> None:
        if self._preview is None or self._preview.key != message["key"]:
            raise BadArgument("preview.gone")
        preview = self._preview.after(message)
        if preview.verdict == "use":
            self._add(listed_names(preview.table))
        self._preview = None if preview.verdict else preview

    def _add(self, names: list[str]) -> None:
        with opened(self.path) as record:
            class_list = ClassList(record)
            before = {student.id for student in class_list.students}
            known = [student.name for student in class_list.add(names) if student.id in before]
        self._notices = [Phrase("classes.added", count=len(names) - len(known))]
        if known:
            self._notices.append(Phrase("classes.already_listed", names=", ".join(known)))

    def scene(self, lang: str) -> StudentsScene:
        with opened(self.path) as record:
            names = [student.name for student in ClassList(record).students]
        return {
            "names": sorted(names, key=folded),
            "preview": self._preview.scene(lang) if self._preview else None,
            "notice": " ".join(notice.text(lang) for notice in self._notices),
        }
