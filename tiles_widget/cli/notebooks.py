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
    # A wheel carries them inside the package; a checkout has them beside it.
    source = source or next(
        path for path in (PACKAGE / "notebooks", PACKAGE.parent / "notebooks") if path.is_dir()
    )
    names = [path.relative_to(source) for path in sorted(source.rglob("*.ipynb"))]
    names = [name for name in names if ".ipynb_checkpoints" not in name.parts]
    names = [name for name in names if not (for_site and _GUIDES in name.parts)]
    missing = [name for name in names if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        path, kernel = source / name, _BROWSER_KERNEL if for_site else None
        write_whole(folder / name, path.read_bytes() if _GUIDES in name.parts else _unrun(path, kernel))
    return len(missing), len(names) - len(missing)


def _unrun(path: Path, kernel: dict[str, str] | None) -> bytes:
    """Stored outputs would give the answers away in class."""
    try:
        notebook = json.loads(path.read_bytes())
        notebook["metadata"].pop("widgets", None)
        if kernel:  # or each student would be asked to choose one
            notebook["metadata"]["kernelspec"] = kernel
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except (ValueError, LookupError, TypeError):
        raise BadFile("command.not_a_notebook", path=path) from None
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode() + b"\n"
