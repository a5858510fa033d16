"""Copies of the notebooks that come with the package."""

import json
import os
from pathlib import Path

from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import write_whole

PACKAGE = Path(__file__).parents[1]
_GUIDES = "guides"  # the folder with the answers
_BROWSER_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def copy_notebooks(folder: Path, source: Path | None = None, *, for_site: bool = False) -> tuple[int, int]:
    """Add the notebooks that `folder` lacks. Returns how many were copied, and how many were there."""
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
            kept += 1
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, path.read_bytes() if is_guide else _unrun(path, for_site))
        copied += 1
    return copied, kept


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
