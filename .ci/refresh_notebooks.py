"""Run notebooks and store their outputs, which nbval then holds every later run to.

Usage: python .ci/refresh_notebooks.py [NOTEBOOK ...]

An output is stored only if nbval compares it.
nbval compares text and HTML, and so every figure in a table or a drawing. It skips plots, which are bitmaps.

The fingerprint of what `tiles-widget` copies is noted too, so that a later one can tell an unedited copy.
"""

import json
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tiles_widget.classroom.lessons.copies import copies
from tiles_widget.classroom.lessons.notebooks import SHIPPED, fingerprint
from tiles_widget.classroom.lessons.source import shipped
from tiles_widget.text import LANGUAGES

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
BITMAPS = ("image/png", "image/jpeg")
NOT_COMPARED = "nbval-ignore-output"


def every_notebook() -> list[Path]:
    return sorted(path for path in NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def is_a_lesson(path: Path) -> bool:
    """Lessons are stored unrun, for a teacher to copy. test_lessons.py checks what they show."""
    return any(path.resolve().parent == shipped(lang)[0].resolve().parent for lang in LANGUAGES)


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:  # a journal is neither left behind nor found
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, resources=resources, record_timing=False, store_widget_state=False).execute()
    drop_unused_outputs(notebook)
    nbformat.write(notebook, path)


def note_as_shipped(path: Path) -> None:
    noted = json.loads(SHIPPED.read_bytes())
    name = path.resolve().relative_to(NOTEBOOKS.resolve()).as_posix()
    versions = noted.setdefault(name, [])
    if (version := fingerprint(copies()[name])) not in versions:
        versions.append(version)
    SHIPPED.write_text(json.dumps(noted, indent=1, sort_keys=True) + "\n", encoding="utf-8")


def drop_unused_outputs(notebook: nbformat.NotebookNode) -> None:
    notebook.metadata.pop("language_info", None)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        tags = cell.metadata.get("tags", [])
        # Later cells redraw a widget's still, and its id is new on every run.
        if NOT_COMPARED in tags or _shows_a_widget(cell):
            cell.metadata.tags = sorted({*tags, NOT_COMPARED})
            cell.outputs = []
        _drop_bitmaps(cell)
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


def _shows_a_widget(cell: nbformat.NotebookNode) -> bool:
    return any(WIDGET in output.get("data", {}) for output in cell.outputs)


def _drop_bitmaps(cell: nbformat.NotebookNode) -> None:
    for output in cell.outputs:
        if "data:image/png" in output.get("data", {}).get("text/html", ""):  # a plot, in its frame
            del output["data"]["text/html"]
        for kind in BITMAPS:
            output.get("data", {}).pop(kind, None)
            output.get("metadata", {}).pop(kind, None)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or every_notebook()):
        if not is_a_lesson(path):
            refresh(path)
        note_as_shipped(path)
