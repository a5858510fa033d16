"""nbval starts a kernel beside its notebook, where a journal would be left, and found by the next run."""

from tempfile import TemporaryDirectory

import pytest

_FOLDER = pytest.StashKey[TemporaryDirectory]()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """Before its first cell, move the kernel to an empty folder."""
    notebook = item.parent
    if _FOLDER not in notebook.stash:
        folder = notebook.stash[_FOLDER] = TemporaryDirectory(ignore_cleanup_errors=True)
        notebook.addfinalizer(folder.cleanup)
        request = notebook.kernel.execute_cell_input(f"__import__('os').chdir({folder.name!r})")
        notebook.kernel.await_reply(request, timeout=60)
