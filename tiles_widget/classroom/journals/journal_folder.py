"""The folder that keeps one lesson's journals: a file for each student, shared by every open tab."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import Damaged, first_bytes, is_json_of, read_stored, set_aside, write_whole
from tiles_widget.support.names import file_safe, folded, spelling
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase

from . import journal_file
from .journal_file import HandIn

_LOCK_SECONDS = 5
# Windows takes a file's name for a device's if it is one of these up to its first dot.
_DEVICE = re.compile(r"(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[\d¹²³]) *\.", re.IGNORECASE)


class JournalFolder:
    """A file belongs to the lesson and the student named inside it. `notices` names files set aside."""

    def __init__(self, folder: Path, title: str) -> None:
        self.folder, self.title = folder, title
        self.notices: list[Phrase] = []
        self._stem = file_safe(title)
        self._paths: dict[str, Path] = {}

    def path(self, name: str) -> Path:
        """The student's own file, or else a name that nobody else's file has."""
        if spelling(name) not in self._paths:
            self._paths[spelling(name)] = self._find(name)
        return self._paths[spelling(name)]

    def _find(self, name: str) -> Path:
        start = f"{self._stem} - {file_safe(name)}" if name else self._stem
        start = f"_{start}" if _DEVICE.match(f"{start}.") else start
        journals = dict(self._journals())
        # The shortest name is the original's, where a file has been copied.
        if own := [path for path, work in journals.items() if work.belongs_to(self.title, name)]:
            return min(own, key=lambda path: len(path.name))
        # Some disks take no notice of capitals.
        taken = {spelling(path.name) for path in journals}
        names = (f"{start}.json" if number == 1 else f"{start} ({number}).json" for number in count(1))
        return self.folder / next(free for free in names if spelling(free) not in taken)

    def files(self) -> list[Path]:
        """This lesson's own files, and perhaps those of a lesson whose title starts the same."""
        start = spelling(self._stem).lstrip("_")
        with suppress(OSError):
            paths = self.folder.iterdir()
            return sorted(path for path in paths if spelling(path.name).lstrip("_").startswith(start))
        return []

    def _journals(self) -> Iterator[tuple[Path, HandIn]]:
        for path in self.files():
            with suppress(OSError, BadFile):  # that is told when its student signs in
                if path.suffix == ".json":
                    yield path, _read(path)

    def read(self, name: str) -> HandIn | None:
        """None if there is no file. A damaged one is set aside, and a newer one raises an error."""
        try:
            work = read_stored(self.path(name), _read)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except Damaged as damaged:
            self.notices.append(Phrase("journal.damaged", name=damaged.path.name, cause=damaged.cause))
            return None
        if work.belongs_to(self.title, name):
            return work
        del self._paths[spelling(name)]  # somebody else's file has taken its place
        return self.read(name)

    def write(self, work: HandIn) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        is_journal = partial(is_json_of, journal_file.FORMAT)
        write_whole(self.path(work.name), journal_file.to_bytes(work), replaces=is_journal)

    def set_aside(self, name: str, why: str) -> Path:
        """Give a student's file a new name, which no journal opens and no other file has."""
        return set_aside(self.path(name), why)

    def journals(self) -> list[HandIn]:
        """This lesson's journals here, one for each name, in the order of the names."""
        by_name = {spelling(work.name): work for _, work in self._journals() if work.title == self.title}
        return sorted(by_name.values(), key=lambda work: folded(work.name))

    def locked(self) -> AbstractContextManager[Any]:
        """Keep other kernels waiting. Where there can be no lock, the work is still worth writing."""
        held = ExitStack()
        if not IN_BROWSER:
            from filelock import FileLock  # a browser-only kernel does without

            with suppress(OSError, NotImplementedError):
                held.enter_context(FileLock(self.folder / ".lock", timeout=_LOCK_SECONDS))
        return held


def _read(path: Path) -> HandIn:
    return journal_file.from_bytes(first_bytes(path, journal_file.MAX_BYTES + 1))
