"""The user's folder of notebooks. Each lesson there is a student's notebook, which opens the package's."""

import json
import os
import stat
from functools import partial
from itertools import count
from pathlib import Path

from tiles_widget.support.files import write_whole
from tiles_widget.text import LANGUAGES, say

from .notebooks import fingerprint, is_one_of, is_unedited, known_versions, own_notebooks, unrun
from .source import shipped
from .students import language_of, stub_notebook


def copy_notebooks(folder: Path) -> tuple[int, int]:
    """Add the notebooks that `folder` lacks, and refresh the unedited copies of older ones.

    Returns how many were copied, and how many were left as they are.
    """
    copied, contents = 0, copies()
    for name, versions in known_versions().items():
        target, older = folder / name, set(versions) - {fingerprint(contents[name])}
        if os.path.lexists(target):
            # A link or a read-only file was made so on purpose.
            if target.is_symlink() or not is_unedited(target, older) or not _is_writable(target):
                continue
            if _may_hold_work(target):
                print(say("command.earlier_kept", name=name, kept=_keep_beside(target).name))
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, contents[name], replaces=partial(is_one_of, older))
        copied += 1
    return copied, len(contents) - copied


def copies() -> dict[str, bytes]:
    """What a new folder gets, by the path in it."""
    return {name: unrun(own_notebooks() / name) for name in known_versions()} | stubs()


def stubs() -> dict[str, bytes]:
    return {
        _name(path): stub_notebook(number, lang)
        for lang in LANGUAGES
        for number, path in enumerate(shipped(lang), 1)
        if lang == language_of(_name(path), None)  # a language with no lessons yet has the English ones
    }


def desks() -> list[str]:
    return [say("command.desk_notebook", lang) for lang in LANGUAGES]


def _name(path: Path) -> str:
    return path.relative_to(own_notebooks()).as_posix()


def _is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IWUSR)


def _may_hold_work(copy: Path) -> bool:
    """Notebooks are copied with no outputs."""
    return any(cell.get("outputs") for cell in json.loads(copy.read_bytes())["cells"])


def _keep_beside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} ({number})") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    write_whole(free, path.read_bytes())
    return free
