"""With no journal, a cell's design is kept in a hidden file beside its notebook, to outlast the kernel."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

from tiles_widget.support import notebook
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.support.files import (
    Damaged,
    NewerFile,
    first_bytes,
    is_json_of,
    json_document,
    json_entry,
    read_stored,
    write_whole,
)
from tiles_widget.text import Phrase

from .draft import Clicks, Draft

_FOLDER, _FORMAT, _VERSION = ".designs", "tiles_widget.design", 2
_MOST_BYTES = 100_000


class DesignFile:
    """The file of one designer in one cell of one notebook.

    `place` counts the designers of the cell. `trouble` says what went wrong in the latest read or write.
    """

    def __init__(self, cell_id: str, place: int, as_made: Draft) -> None:
        folder = Path(_FOLDER).absolute()
        self._notebook = folder.parent / _notebook_name()
        self._cell = _digest(cell_id, place)
        self.path = folder / f"{self._cell}-{_digest(self._notebook.name)}.json"
        self.trouble: Phrase | None = None
        self._by_rules = folder / f"{_digest(cell_id, as_made.setup())}.json"  # as the first files were named
        self._as_made = as_made
        self._left_unread: Phrase | str | None = None  # why a file that may be sound is not to be replaced

    def read(self) -> Clicks | None:
        """The design as it was left, if it was. A damaged file is set aside."""
        path = self.path
        try:
            if not path.is_file() and (renamed := next(self._under_an_earlier_name(), None)):
                renamed.replace(path)
            path = path if path.is_file() else self._by_rules
            return read_stored(path, self._clicks_in, _is_damage) if path.is_file() else None
        except Damaged as damaged:
            path, cause = damaged.path, cause_of(damaged.cause)
        except (OSError, NewerFile) as error:
            cause = self._left_unread = cause_of(error)
        self.trouble = Phrase("design.not_restored", name=f"{_FOLDER}/{path.name}", cause=cause)
        return None

    def _clicks_in(self, path: Path) -> Clicks:
        document, as_made = _document(path), self._as_made
        start = as_made.with_state(document["start"]) if "start" in document else as_made
        return Clicks(start, as_made.with_state(json_entry(document, "design", dict)))

    def write(self, draft: Draft) -> None:
        if self._left_unread and self.path.is_file():
            self.trouble = Phrase("design.not_kept", cause=self._left_unread)
            return
        self._left_unread = None
        document = {
            "format": _FORMAT,
            "version": _VERSION,
            "design": draft.state(),
            "start": self._as_made.state() | self._as_made.house_rule_state(),
            "notebook": self._notebook.name,
            "inode": _inode(self._notebook),
        }
        try:
            self.path.parent.mkdir(exist_ok=True)
            write_whole(
                self.path, json.dumps(document).encode(), replaces=partial(is_json_of, _FORMAT), durable=False
            )
            self.trouble = None
        except OSError as error:
            self.trouble = Phrase("design.not_kept", cause=error.strerror or error)

    def _under_an_earlier_name(self) -> Iterator[Path]:
        """This cell's files from before the notebook was renamed. A copy has another inode, and gets none."""
        for path in self.path.parent.glob(f"{self._cell}-*.json"):
            with suppress(OSError, TilesError):  # another notebook's trouble
                document = _document(path)
                inode, name = document.get("inode"), json_entry(document, "notebook", str)
                # With no inode, it had been renamed already, which a running kernel is not told.
                if inode is None or _inode(self._notebook) == inode != _inode(path.parents[1] / name):
                    yield path


def _document(path: Path) -> dict[str, Any]:
    return json_document(first_bytes(path, _MOST_BYTES), _FORMAT, "design.foreign", _VERSION)


def _is_damage(error: Exception) -> bool:
    return isinstance(error, LookupError | TypeError | ValueError)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _inode(path: Path) -> int | None:
    return path.stat().st_ino if path.is_file() else None


def _notebook_name() -> str:
    """The notebook's file name, as VS Code or a Jupyter server gives it."""
    variables = getattr(getattr(notebook.kernel(), "shell", None), "user_ns", {})
    path = variables.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME") or "notebook"
    return PureWindowsPath(path).name  # which takes either kind of slash


def file_of(cell_id: str, place: int, as_made: Draft) -> DesignFile | None:
    """A notebook that is run with nobody watching starts from its code, to give the same anywhere."""
    if not cell_id or not notebook.is_watched() or notebook.IN_BROWSER:
        return None
    return DesignFile(cell_id, place, as_made)
