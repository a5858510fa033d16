"""A lesson's notebook, before it is run: one that ships, a teacher's file, or one sealed for students."""

import base64
import json
import mimetypes
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from tiles_widget.support.checks import as_whole, whole
from tiles_widget.support.errors import BadFile, WrongType, shown
from tiles_widget.support.files import check_version, checked_path, first_bytes, json_entry
from tiles_widget.support.languages import checked_language
from tiles_widget.support.sealing import sealed, unsealed
from tiles_widget.text import LANGUAGES, say

from .markdown import first_heading, picture_addresses
from .notebooks import own_notebooks

MAX_BYTES, MAX_CELLS = 20_000_000, 1000
NOTES, EXTENSION = "notes", "extension"  # tags
_PADLOCK = "🔒"  # it starts a note too, since JupyterLab does not show a cell's tags
_LABELS = ("notes_line", "how_to_edit")  # which her own copy has, and the guide does not need
_SEAL_VERSION = 1
_JOURNAL = re.compile(r"""journal\(\s*(["'])(.+?)\1""")
_SEAL = re.compile(r"\s*MOXLESSON(\d{1,3}):(.*)", re.S)


class Cell(NamedTuple):
    """`number` is its place in the notebook, from 1. `pictures` has data addresses for those in its text."""

    number: int
    is_code: bool
    text: str
    tags: tuple[str, ...]
    pictures: Mapping[str, str]


class Source(NamedTuple):
    """`name` is the file's, with no ending. `number` is that of a lesson that ships."""

    name: str
    cells: tuple[Cell, ...]
    path: Path | None = None
    number: int | None = None

    @property
    def title(self) -> str:
        texts = (cell.text for cell in self.cells if not cell.is_code and NOTES not in cell.tags)
        return next(filter(None, (first_heading(text, "h1") for text in texts)), "")

    @property
    def label(self) -> str:
        """What it will most likely be called once it is run."""
        journals = (_JOURNAL.search(cell.text) for cell in self.cells if cell.is_code)
        return self.title or next((found[2] for found in journals if found), self.name)

    def sealed(self) -> str:
        """A text for `tw.lesson` that has none of the teacher's notes, and that nobody can read."""
        cells = [cell._asdict() for cell in self.cells if NOTES not in cell.tags]
        content = json.dumps({"name": self.name, "cells": cells}).encode()
        return f"MOXLESSON{_SEAL_VERSION}:{sealed(content)}"


def shipped(lang: str | None) -> list[Path]:
    """The notebooks of the lessons that come with the package, in order."""
    paths = (own_notebooks() / say("lesson.folder", checked_language(lang))).glob("*.ipynb")
    return sorted(paths, key=lambda path: int(path.name.partition("-")[0]))


def find_source(which: object, lang: str | None) -> Source:
    if as_whole(which) is not None:
        paths = shipped(lang)
        number = whole("lesson", which, 1, len(paths))
        return read_source(paths[number - 1])._replace(number=number)
    if isinstance(which, str) and (seal := _SEAL.fullmatch(which)):
        check_version(int(seal[1]), _SEAL_VERSION)
        return _unsealed(unsealed({"sealed": seal[2]}, MAX_BYTES))
    if not isinstance(which, str | os.PathLike):
        raise WrongType("lesson.which", value=shown(which))
    return read_source(checked_path(which).absolute())


def read_source(path: Path) -> Source:
    """Nothing is run."""
    try:
        content = first_bytes(path, MAX_BYTES + 1)
    except OSError as error:
        raise BadFile("lesson.no_file", path=path, cause=error.strerror) from None
    try:
        cells = json.loads(content)["cells"] if len(content) <= MAX_BYTES else None
        if cells is not None and len(cells) <= MAX_CELLS:
            kept = [(at, cell) for at, cell in enumerate(cells, 1) if cell["cell_type"] != "raw"]
            return Source(path.stem, tuple(_cell(at, cell, path.parent) for at, cell in kept), path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadFile("command.not_a_notebook", path=path) from None
    raise BadFile("lesson.too_large", path=path, megabytes=MAX_BYTES // 1_000_000, cells=MAX_CELLS)


def _cell(number: int, cell: dict[str, Any], folder: Path) -> Cell:
    text, about, is_code = "".join(cell["source"]), cell.get("metadata", {}), cell["cell_type"] == "code"
    tags = {str(tag).casefold() for tag in about.get("tags", ())}
    if about.get("slideshow", {}).get("slide_type") == NOTES or text.lstrip().startswith(_PADLOCK):
        tags.add(NOTES)
        for label in (say(f"lesson.{key}", lang) for key in _LABELS for lang in LANGUAGES):
            text = text.removeprefix(label).lstrip()
    attached = {
        f"attachment:{quote(unquote(name))}": f"data:{kind};base64,{''.join(content)}"
        for name, forms in (cell.get("attachments") or {}).items()
        for kind, content in forms.items()
    }
    addresses = [] if is_code else picture_addresses(text)
    found = {address: attached.get(address) or _picture(folder / unquote(address)) for address in addresses}
    pictures = {address: data for address, data in found.items() if data}
    return Cell(number, is_code, text, tuple(sorted(tags & {NOTES, EXTENSION})), pictures)


def _picture(path: Path) -> str | None:
    """A phone cannot fetch a file from the teacher's folder, so it goes along with the text."""
    kind = mimetypes.guess_type(path.name)[0] or ""
    if not kind.startswith("image/") or not os.path.isfile(path):
        return None
    return f"data:{kind};base64,{base64.b64encode(first_bytes(path, MAX_BYTES)).decode()}"


def _unsealed(document: dict[str, Any]) -> Source:
    cells = tuple(
        Cell(
            json_entry(cell, "number", int),
            json_entry(cell, "is_code", bool),
            json_entry(cell, "text", str),
            tuple(json_entry(cell, "tags", list)),
            json_entry(cell, "pictures", dict),
        )
        for cell in json_entry(document, "cells", list)
    )
    return Source(json_entry(document, "name", str), cells)
