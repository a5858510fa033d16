"""Importing the package changes nothing outside it."""

import nbformat
import pytest
from nbclient import NotebookClient

IN_A_KERNEL = """
import builtins, logging, os, signal, sys, threading, warnings

def surroundings():
    shell = get_ipython()
    return {
        "import hooks": (list(sys.meta_path), list(sys.path_hooks), list(sys.path)),
        "events": {name: list(callbacks) for name, callbacks in shell.events.callbacks.items()},
        "environment": dict(os.environ),
        "warnings": list(warnings.filters),
        "handlers": (sys.excepthook, signal.getsignal(signal.SIGINT), list(logging.root.handlers)),
        "builtins": set(vars(builtins)),
        "threads": threading.enumerate(),
    }

before = surroundings()
import tiles_widget
after = surroundings()
print([name for name in before if after[name] != before[name]])
"""


@pytest.mark.slow
def test_importing_leaves_the_kernel_as_it_was():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IN_A_KERNEL)])
    NotebookClient(notebook, kernel_name="python3").execute()
    assert [output.text for output in notebook.cells[0].outputs] == ["[]\n"]
