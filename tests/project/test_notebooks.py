"""Notebooks store the outputs that nbval reads, and no others."""

import json
import runpy
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tiles_widget.classroom.lessons.copies import copies
from tiles_widget.classroom.lessons.notebooks import SHIPPED, fingerprint

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / ".ci/refresh_notebooks.py"))
NOTEBOOKS, drop_unused_outputs = SCRIPT["NOTEBOOKS"], SCRIPT["drop_unused_outputs"]
COMPARED = {"text/plain": "1/4", "text/html": "<b>1/4</b>"}
PLOT = {"image/png": "AAAA"}

for_every_notebook = pytest.mark.parametrize("path", SCRIPT["every_notebook"](), ids=lambda path: path.name)


def stored_cell(*shown):
    """What is kept of a cell that showed these things."""
    cell = new_code_cell(outputs=[new_output("display_data", dict(data)) for data in shown])
    drop_unused_outputs(new_notebook(cells=[cell]))
    return cell


def test_a_lesson_keeps_only_what_nbval_compares():
    cell = stored_cell({}, COMPARED | PLOT)
    assert [output.data for output in cell.outputs] == [COMPARED]
    assert "tags" not in cell.metadata


def test_a_widget_is_neither_stored_nor_compared():
    cell = stored_cell(COMPARED | {SCRIPT["WIDGET"]: {"model_id": "1"}})
    assert cell.outputs == []
    assert cell.metadata.tags == ["nbval-ignore-output"]


@for_every_notebook
def test_no_unused_output_is_stored(path):
    notebook = nbformat.read(path, as_version=4)
    drop_unused_outputs(notebook)
    assert notebook == nbformat.read(path, as_version=4), "run .ci/refresh_notebooks.py"


@for_every_notebook
def test_every_cell_was_run_except_in_a_lesson(path):
    """nbval compares nothing in a cell that was stored unrun."""
    cells = nbformat.read(path, as_version=4).cells
    assert all(
        bool(cell.execution_count) != SCRIPT["is_a_lesson"](path)
        for cell in cells
        if cell.cell_type == "code"
    )


def test_the_package_will_know_an_unedited_copy():
    noted = json.loads(SHIPPED.read_bytes())
    unknown = [name for name, copy in copies().items() if fingerprint(copy) not in noted.get(name, [])]
    assert unknown == [], "run .ci/refresh_notebooks.py"


def test_running_the_notebooks_has_left_no_journal():
    assert list(NOTEBOOKS.rglob("journals")) == []
