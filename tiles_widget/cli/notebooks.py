"""Copies of the notebooks that come with the package."""

import hashlib
import json
import os
import stat
from itertools import count
from pathlib import Path
from typing import Any

from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import write_whole
from tiles_widget.text import say

PACKAGE = Path(__file__).parents[1]
# By notebook, the fingerprint of each version that has been shipped. .ci/refresh_notebooks.py adds to it.
SHIPPED = Path(__file__).with_name("shipped_notebooks.json")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_GUIDES = "guides"  # the folder with the answers
_BROWSER_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def copy_notebooks(folder: Path, source: Path | None = None, *, for_site: bool = False) -> tuple[int, int]:
    """Add the notebooks that `folder` lacks, and refresh the unedited copies of older ones.

    Returns how many were copied, and how many were left as they are.
    """
    shipped = {} if source else json.loads(SHIPPED.read_bytes())
    source = source or _own_notebooks()
    copied = 0
    kept = 0
    for path in sorted(source.rglob("*.ipynb")):
        name = path.relative_to(source)
        is_guide = _GUIDES in name.parts
        if ".ipynb_checkpoints" in name.parts or (is_guide and for_site):
            continue
        target = folder / name
        if os.path.lexists(target):
            if not _is_outdated(target, path, shipped.get(name.as_posix(), [])):
                kept += 1
                continue
            if _may_hold_work(target, is_guide):
                print(say("command.earlier_kept", name=name, kept=_keep_beside(target).name))
        target.parent.mkdir(parents=True, exist_ok=True)
        content = path.read_bytes() if is_guide else _unrun(path, for_site)
        write_whole(target, content, replaces=lambda _: True)  # an unedited copy, as was found above
        copied += 1
    return copied, kept


def fingerprint(content: bytes) -> str:
    """What only an edit changes. Running a notebook adds outputs, and may add an empty cell at the end."""
    written = []
    for cell in json.loads(content)["cells"]:
        source, metadata = "".join(cell["source"]), cell["metadata"]
        slide = metadata.get("slideshow", {}).get("slide_type", "")
        if source.strip():
            written.append([cell["cell_type"], source, metadata.get("tags", []), slide])
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def _is_outdated(copy: Path, original: Path, shipped: list[str]) -> bool:
    """A link or a read-only file was made so on purpose, and what cannot be read is not ours to replace."""
    if copy.is_symlink() or not copy.is_file() or not copy.stat().st_mode & stat.S_IWUSR:
        return False
    try:
        found = fingerprint(copy.read_bytes())
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False
    return found in shipped and found != fingerprint(original.read_bytes())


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


def _own_notebooks() -> Path:
    """A wheel carries them inside the package; a checkout has them beside it."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def _unrun(path: Path, for_site: bool) -> bytes:
    """Stored outputs would give the answers away in class."""
    try:
        notebook = json.loads(path.read_bytes())
        notebook["metadata"].pop("widgets", None)
        if for_site:  # or each student would be asked to choose a kernel
            notebook["metadata"]["kernelspec"] = _BROWSER_KERNEL
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except (ValueError, LookupError, TypeError):
        raise BadFile("command.not_a_notebook", path=path) from None
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode() + b"\n"
