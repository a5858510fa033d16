"""What a finished bar leaves in a real kernel's notebook."""

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow
WORK = """
with Progress("en") as progress:
    progress.announce(Phrase("simulation.compiling"))
    progress.announce(Phrase("solver.progress", share="1%"))
"""


class Watched(NotebookClient):
    """As JupyterLab does, it tells the kernel that someone is there."""

    async def async_execute_cell(self, *arguments, **more):
        self.kc.allow_stdin = True
        return await super().async_execute_cell(*arguments, **more)


def outputs(client, *cells):
    imports = "from tiles_widget.support.progress import Progress\nfrom tiles_widget.text import Phrase"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in (imports, *cells)])
    client(notebook, kernel_name="python3").execute()
    return [[output.get("text") or output["data"] for output in cell.outputs] for cell in notebook.cells[1:]]


def test_with_nobody_watching_there_is_no_bar():
    assert outputs(NotebookClient, WORK, f"print('mine'){WORK}") == [[], ["mine\n"]]


def test_a_finished_bar_shows_nothing_and_takes_none_of_the_users_output_with_it():
    blank = {"text/plain": ""}
    assert outputs(Watched, f"{WORK}7", f"print('mine'){WORK}", f"{WORK}    print('mine')") == [
        [blank, {"text/plain": "7"}],
        ["mine\n", blank],
        [blank, "mine\n"],
    ]
