"""Copies of the notebooks that come with the package."""

import hashlib
import json
import os
import stat
from collections.abc import Collection
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tiles_widget.support.files import write_whole
from tiles_widget.text import say

PACKAGE = Path(__file__).parents[2]
# By notebook, the fingerprint of each version that has been shipped. .ci/refresh_notebooks.py adds to it.
SHIPPED = Path(__file__).with_name("shipped_notebooks.json")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_GUIDES = "guides/"  # the folder with the answers


def copy_notebooks(folder: Path) -> tuple[int, int]:
    """Add the notebooks that `folder` lacks, and refresh the unedited copies of older ones.

    Returns how many were copied, and how many were left as they are.
    """
    copied = 0
    versions = known_versions()
    for name, (_, *older) in versions.items():
        original, target = own_notebooks() / name, folder / name
        is_guide = name.startswith(_GUIDES)
        if os.path.lexists(target):
            # A link or a read-only file was made so on purpose.
            if target.is_symlink() or not is_unedited(target, older) or not _is_writable(target):
                continue
            if _may_hold_work(target, is_guide):
                print(say("command.earlier_kept", name=name, kept=_keep_beside(target).name))
        target.parent.mkdir(parents=True, exist_ok=True)
        content = original.read_bytes() if is_guide else _unrun(original)
        write_whole(target, content, replaces=partial(_is_one_of, older))
        copied += 1
    return copied, len(versions) - copied


def known_versions() -> dict[str, list[str]]:
    """The fingerprints of each of the package's notebooks: that of today, and then the older ones."""
    shipped = json.loads(SHIPPED.read_bytes())
    versions = {}
    for path in sorted(own_notebooks().rglob("*.ipynb")):
        if path.parent.name != ".ipynb_checkpoints":
            name, today = path.relative_to(own_notebooks()).as_posix(), fingerprint(path.read_bytes())
            versions[name] = [today, *(older for older in shipped.get(name, []) if older != today)]
    return versions


def fingerprint(content: bytes) -> str:
    """What only an edit changes. Running a notebook adds outputs, and may add an empty cell at the end."""
    written = []
    for cell in json.loads(content)["cells"]:
        source, metadata = "".join(cell["source"]), cell["metadata"]
        slide = metadata.get("slideshow", {}).get("slide_type", "")
        if source.strip():
            written.append([cell["cell_type"], source, metadata.get("tags", []), slide])
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def is_unedited(copy: Path, versions: Collection[str]) -> bool:
    """Whether this file has one of these fingerprints. What cannot be read has none."""
    return copy.is_file() and os.access(copy, os.R_OK) and _is_one_of(versions, copy.read_bytes())


def _is_one_of(versions: Collection[str], content: bytes) -> bool:
    try:
        return fingerprint(content) in versions
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def _is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IWUSR)


def _may_hold_work(copy: Path, is_guide: bool) -> bool:
    """Lessons are copied with no outputs. Guides come with some, but with none from a widget."""
    cells = json.loads(copy.read_bytes())["cells"]
    outputs: list[Any] = [output for cell in cells for output in cell.get("outputs") or []]
    return _WIDGET in json.dumps(outputs) if is_guide else bool(outputs)


def _keep_beside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} ({number})") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    write_whole(free, path.read_bytes())
    return free


def own_notebooks() -> Path:
    """A wheel carries them inside the package; a checkout has them beside it."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def _unrun(path: Path) -> bytes:
    """Stored outputs would give the answers away in class."""
    notebook = json.loads(path.read_bytes())
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode() + b"\n"
