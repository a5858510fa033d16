"""Run notebooks and store their outputs, which nbval then holds every later run to.

Usage: python .ci/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"
NOT_COMPARED = "nbval-ignore-output"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, resources=resources, record_timing=False, store_widget_state=False).execute()
    notebook.metadata.pop("language_info", None)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        # Later cells redraw a widget's still, and its id is new on every run.
        if NOT_COMPARED in tags or any(
            WIDGET in output.get("data", {}) for output in cell.get("outputs", [])
        ):
            cell.metadata.tags = sorted({*tags, NOT_COMPARED})
            cell.outputs = []
    nbformat.write(notebook, path)


if __name__ == "__main__":
    everything = (
        path for path in Path("notebooks").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
    )
    for name in sys.argv[1:] or sorted(everything):
        refresh(Path(name))
