"""The notebook that this code runs in, if any, and the libraries at hand. Asking never loads IPython."""

import sys
from importlib.util import find_spec
from typing import Any, NamedTuple

IN_BROWSER = sys.platform == "emscripten"  # JupyterLite, and the students' site


def kernel() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "kernel", None)


class Cell(NamedTuple):
    """`id` is the same each time that a cell runs, and `run` is not. Outside a notebook both are empty.

    `deleted` has the ids of the cells that were deleted just before this run, where the host tells.
    """

    id: str
    run: str
    deleted: tuple[str, ...] = ()


def running_cell() -> Cell:
    request = kernel().get_parent() if hasattr(kernel(), "get_parent") else None
    if not request or "code" not in request.get("content", {}):
        return Cell("", "")
    about = request.get("metadata", {})
    # Not every host names its cells, and then a cell is known by its code.
    name = about.get("cellId") or about.get("colab", {}).get("cell_id") or request["content"]["code"]
    return Cell(name, request["header"]["msg_id"], tuple(about.get("deletedCells", ())))


def is_watched() -> bool:
    """False under nbconvert and its like, which tell the kernel that nobody is there to type."""
    return bool(getattr(kernel(), "_allow_stdin", True))


def installed(library: str) -> bool:
    """Whether a library could be imported, since a browser-only kernel lacks some. This does not load it."""
    if library in sys.modules:
        return sys.modules[library] is not None
    return find_spec(library) is not None
