"""The notebooks that come with the package, and how an unedited copy of one is known."""

import hashlib
import json
import os
from collections.abc import Collection
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
# By notebook, the fingerprint of each version that has been shipped. .ci/refresh_notebooks.py adds to it.
SHIPPED = Path(__file__).with_name("shipped_notebooks.json")


def known_versions() -> dict[str, list[str]]:
    """By notebook, the fingerprints of the package's own and of every copy that has been made of it."""
    shipped = json.loads(SHIPPED.read_bytes())
    versions = {}
    for path in sorted(own_notebooks().rglob("*.ipynb")):
        if path.parent.name != ".ipynb_checkpoints":
            name = path.relative_to(own_notebooks()).as_posix()
            versions[name] = [fingerprint(path.read_bytes()), *shipped.get(name, [])]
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
    return copy.is_file() and os.access(copy, os.R_OK) and is_one_of(versions, copy.read_bytes())


def is_one_of(versions: Collection[str], content: bytes) -> bool:
    try:
        return fingerprint(content) in versions
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def own_notebooks() -> Path:
    """A wheel carries them inside the package; a checkout has them beside it."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def unrun(path: Path) -> bytes:
    """Stored outputs would give the answers away in class."""
    notebook = json.loads(path.read_bytes())
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode() + b"\n"
