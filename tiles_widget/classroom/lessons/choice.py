"""Which notebooks students get. Nothing is given out just for being in the folder."""

import os
import posixpath
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument, BadFile
from tiles_widget.support.files import decoded

from .copies import desks
from .notebooks import is_unedited, known_versions, own_notebooks

LIST = "publish.txt"
# The package's own list.
_FOR_STUDENTS = ("lessons", "play.ipynb", "variants.ipynb", "pt-BR", "pt-BR/aulas")


class Choice(NamedTuple):
    """The notebooks of a folder, by their paths in it. `listed` is whether it has a list of its own."""

    folder: Path
    published: list[str]
    left_out: list[str]
    listed: bool


def choose(folder: Path | None, output: Path) -> Choice:
    """Choose the notebooks that a folder's list names, or with no list its unedited copies of the lessons."""
    own = own_notebooks()
    lessons = _named(own, _notebooks_in(own, output), _FOR_STUDENTS)
    if folder is None:
        return Choice(own, lessons, [], listed=False)
    found = _notebooks_in(folder, output)
    if not found:
        raise BadArgument("command.no_notebooks", folder=folder)
    listed = (folder / LIST).exists()
    if listed:
        chosen = _named(folder, found, decoded((folder / LIST).read_bytes()).splitlines())
    else:
        chosen = _unedited(folder, found, lessons)
    left_out = [name for name in found if name not in chosen and not _is_a_desk(folder / name)]
    return Choice(folder, chosen, left_out, listed)


def _notebooks_in(folder: Path, output: Path) -> list[str]:
    """List a folder's notebooks, less Jupyter's checkpoints and the copies in a site built inside it."""
    names = [path.relative_to(folder) for path in folder.rglob("*.ipynb") if path.is_file()]
    return sorted(
        name.as_posix()
        for name in names
        if ".ipynb_checkpoints" not in name.parts and output not in (folder / up for up in name.parents[:-1])
    )


def _named(folder: Path, found: list[str], lines: Iterable[str]) -> list[str]:
    """A line names a notebook, or a folder for the notebooks that lie in it, with no link or subfolder."""
    visible = [name for name in found if not _is_hidden(name)]
    chosen = set()
    for line in map(str.strip, lines):
        if not line or line.startswith("#"):
            continue
        wanted = _plain(line)
        names = [
            name
            for name in visible
            if _plain(name) == wanted
            or (_plain(posixpath.dirname(name)) == wanted and not (folder / name).is_symlink())
        ]
        if not names:
            raise BadFile("command.not_found", list=folder / LIST, line=line)
        if _plain(names[0]) == wanted and _is_a_desk(folder / names[0]):
            raise BadFile("command.desk_listed", list=folder / LIST, line=line)
        chosen.update(names)
    return sorted(name for name in chosen if not _is_a_desk(folder / name))


def _is_a_desk(path: Path) -> bool:
    """It is the teacher's alone, whatever she has added to it, and under any name."""
    if path.name in map(posixpath.basename, desks()):
        return True
    content = path.read_bytes() if os.access(path, os.R_OK) else b""
    return b"tw.teach(" in content and b"predict(" not in content


def _is_hidden(name: str) -> bool:
    """JupyterLab does not show it, and JupyterLite cannot serve it."""
    return any(part.startswith(".") for part in name.split("/"))


def _plain(name: str) -> str:
    """One spelling of a path, as Windows has its own slash and macOS its own accents."""
    return posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/"))


def _unedited(folder: Path, found: list[str], lessons: list[str]) -> list[str]:
    """The folder may be a part of the copy, such as its `lessons`."""
    versions = known_versions()
    return [
        name
        for name in found
        for lesson in lessons
        if f"/{lesson}".endswith(f"/{name}") and is_unedited(folder / name, versions[lesson])
    ]
