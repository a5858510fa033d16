"""The folder that keeps one lesson's journals: a file for each student, shared by every open tab."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import decoded, is_json_of, write_whole
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase

from . import journal_file
from .journal_file import HandIn, NewerFile

_LOCK_SECONDS = 5
_LONGEST_PART = 60


class JournalFolder:
    """`notices` names the damaged files that were set aside."""

    def __init__(self, folder: Path, title: str) -> None:
        self.folder, self.title = folder, title
        self.notices: list[Phrase] = []
        self._stem = file_safe(title)
        self._last_name = folder / f".{self._stem}.name"

    def path(self, name: str) -> Path:
        """A name keeps its file however its capitals and accents are typed."""
        if not name:
            return self.folder / f"{self._stem}.json"
        wanted = self.folder / f"{self._stem} - {file_safe(name)}.json"
        return next((path for path in self.files() if folded(path.name) == folded(wanted.name)), wanted)

    def files(self) -> list[Path]:
        """This lesson's own files, and perhaps those of a lesson whose title starts the same."""
        with suppress(OSError):
            return sorted(
                path for path in self.folder.iterdir() if path.name.lstrip(".").startswith(self._stem)
            )
        return []

    def read(self, name: str) -> HandIn | None:
        """None if there is no file. A damaged one is set aside, and a newer one raises an error."""
        path = self.path(name)
        try:
            with path.open("rb") as file:
                content = file.read(journal_file.MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        try:
            return journal_file.from_bytes(content)
        except NewerFile:
            raise
        except BadFile as cause:
            kept = self.set_aside(name, "damaged")
            self.notices.append(Phrase("journal.damaged", name=kept.name, cause=cause))
            return None

    def write(self, work: HandIn) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(
            self.path(work.name),
            journal_file.to_bytes(work),
            replaces=partial(is_json_of, journal_file.FORMAT),
        )

    def set_aside(self, name: str, why: str) -> Path:
        """Give a student's file a new name, which no journal opens and no other file has."""
        path = self.path(name)
        free_names = (path.with_name(f"{path.name}.{why}-{number}") for number in count(1))
        return path.rename(next(free for free in free_names if not free.exists()))

    def students(self) -> list[str]:
        """Who has a journal of this lesson here."""
        names = []
        for path in self.files():
            with suppress(OSError, BadFile):  # that is told when its student signs in
                work = journal_file.from_bytes(path.read_bytes()) if path.suffix == ".json" else None
                if work and work.name and work.title == self.title:
                    names.append(work.name)
        return names

    def last_student(self) -> str:
        with suppress(OSError):
            return decoded(self._last_name.read_bytes()).strip()
        return ""

    def remember_student(self, name: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._last_name, name.encode(), replaces=lambda _: True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other kernels waiting. Where there can be no lock, the work is still worth writing."""
        with ExitStack() as held:
            if not IN_BROWSER:
                from filelock import FileLock  # a browser-only kernel does without

                with suppress(OSError, NotImplementedError):
                    held.enter_context(FileLock(self.folder / ".lock", timeout=_LOCK_SECONDS))
            yield


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its capitals, accents and extra spaces.

    >>> folded(" JOÃO  Lima") == folded("Joao Lima")
    True
    """
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def file_safe(words: str) -> str:
    """As part of a file's name on any system. If that changes it, a digest keeps it apart from its like."""
    safe = re.sub(r'[\\/:*?"<>|]|^\.', "_", words).encode()[:_LONGEST_PART].decode(errors="ignore")
    if safe == words:
        return safe
    return f"{safe} {hashlib.sha256(folded(words).encode()).hexdigest()[:6]}"
