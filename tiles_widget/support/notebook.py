"""The notebook that this code runs in, if there is one. Asking never loads IPython."""

import sys
from typing import Any, NamedTuple

IN_BROWSER = sys.platform == "emscripten"  # JupyterLite, and the students' site
_messages_before_cell: int | None = None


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


class PassingOutput:
    """An output that is shown for a while, and then taken away.

    Jupyter can only clear a cell's outputs all together. So that is done when the kernel has sent nothing
    else since the cell began. Otherwise this output is blanked, and the others stay.
    """

    def __init__(self) -> None:
        self._handle: Any = None
        self._own_messages = 0

    def show(self, html: str) -> None:
        from IPython.display import display

        if self._handle:
            self._handle.update({"text/html": html}, raw=True)
        else:
            self._handle = display({"text/html": html}, raw=True, display_id=True)
        self._own_messages += 1

    def remove(self) -> None:
        from IPython.display import clear_output

        sent = _messages_sent()
        if sent is not None and _messages_before_cell == sent - self._own_messages:
            clear_output()
            _note_empty_cell()
        elif self._handle:
            self._handle.update({"text/plain": ""}, raw=True)


def _messages_sent() -> int | None:
    sys.stdout.flush()
    sys.stderr.flush()
    return getattr(getattr(kernel(), "session", None), "message_count", None)


def _note_empty_cell(_cell: object = None) -> None:
    global _messages_before_cell
    _messages_before_cell = _messages_sent()


def follow_cells() -> None:
    """From the next cell on, know whether a cell has shown anything yet."""
    if hasattr(kernel(), "session"):
        kernel().shell.events.register("pre_run_cell", _note_empty_cell)
