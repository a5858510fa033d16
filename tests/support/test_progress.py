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


def test_a_bar_leaves_no_output_and_takes_none_of_the_users_with_it():
    alone, twice, after_print, round_print = outputs(
        Watched, WORK, f"{WORK}{WORK}7", f"print('mine'){WORK}", f"{WORK}    print('mine')"
    )
    assert (alone, twice) == ([], [{"text/plain": "7"}])
    # Jupyter cannot remove one output among several. This one shows nothing, and nbconvert takes it.
    blank = {"text/plain": ""}
    assert (after_print, round_print) == (["mine\n", blank], [blank, "mine\n"])
