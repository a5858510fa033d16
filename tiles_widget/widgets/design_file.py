"""With no journal, a cell's design is kept in a hidden file beside its notebook, to outlast the kernel."""

import hashlib
import json
from functools import partial
from pathlib import Path

from tiles_widget.support import notebook
from tiles_widget.support.errors import BadFile, TilesError, cause_of
from tiles_widget.support.files import is_json_of, json_document, json_entry, write_whole
from tiles_widget.text import Phrase

from .design_draft import Draft

_FOLDER, _FORMAT, _VERSION = ".designs", "tiles_widget.design", 1
_MOST_BYTES = 100_000


class DesignFile:
    """`trouble` says what went wrong with the latest reading or writing."""

    def __init__(self, cell_id: str, as_made: Draft) -> None:
        digest = hashlib.sha256(json.dumps([cell_id, as_made.code()]).encode()).hexdigest()
        self.path = Path(_FOLDER, f"{digest[:16]}.json").absolute()
        self.trouble: Phrase | None = None
        self._as_made = as_made
        self._is_unreadable = False

    def read(self) -> Draft:
        """The design as it was left, or else as the cell makes it."""
        try:
            return self._as_made.with_state(self._state()) if self.path.is_file() else self._as_made
        except (OSError, LookupError, TypeError, ValueError) as error:
            cause = error if isinstance(error, TilesError) else cause_of(error)
            self.trouble = Phrase("design.not_restored", name=f"{_FOLDER}/{self.path.name}", cause=cause)
            self._is_unreadable = True
            return self._as_made

    def write(self, draft: Draft) -> None:
        document = {"format": _FORMAT, "version": _VERSION, "design": draft.state()}
        try:
            self.path.parent.mkdir(exist_ok=True)
            if self._is_unreadable and self.path.is_file():  # someone may yet mend it
                self.path.replace(self.path.with_suffix(".unread"))
            write_whole(
                self.path, json.dumps(document).encode(), replaces=partial(is_json_of, _FORMAT), durable=False
            )
            self.trouble, self._is_unreadable = None, False
        except OSError as error:
            self.trouble = Phrase("design.not_kept", cause=error.strerror or error)

    def _state(self) -> dict[str, object]:
        with self.path.open("rb") as file:
            document = json_document(file.read(_MOST_BYTES), _FORMAT, foreign="design.foreign")
        if (version := json_entry(document, "version", int)) > _VERSION:
            raise BadFile("files.newer", version=version, known=_VERSION)
        return dict(json_entry(document, "design", dict))


def file_of_this_cell(as_made: Draft) -> DesignFile | None:
    """A notebook that is run with nobody watching starts from its code, to give the same anywhere."""
    cell = notebook.running_cell()
    if not cell.id or not notebook.is_watched() or notebook.IN_BROWSER:
        return None
    return DesignFile(cell.id, as_made)
