"""What all the tests share: those in tests/, the examples in docstrings, and the notebooks."""

import gc
import os
import tempfile
import uuid
from pathlib import Path

import pytest
from hypothesis import settings

import tiles_widget as tw
from tiles_widget.hosting.session import session

ROOT = Path(__file__).parent
BROWSER = ROOT / "tests/browser"
# Whatever is under these needs a browser, a kernel, a server or the compiler.
SLOW_FOLDERS = (
    BROWSER,
    ROOT / "notebooks",
    ROOT / "tests/classroom/rooms",
    ROOT / "tests/classroom/desk",
    ROOT / "tiles_widget/simulation",
)
LONGEST = ("test_site", "test_board", "test_design", "test_install", "test_site_rebuilt", "test_room")
KERNEL_FOLDER = pytest.StashKey[tempfile.TemporaryDirectory]()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# For the notebooks' kernels too, so that no test reads or fills the user's own cache.
# The workers inherit it, so that a game is solved once for them all.
if "PYTEST_XDIST_WORKER" not in os.environ:
    CACHE = tempfile.TemporaryDirectory(prefix="tiles-widget-")
    os.environ["TILES_WIDGET_CACHE"] = CACHE.name

# Nor the user's own classes. A kernel that outlasts a test has this folder, and each test has one inside it.
DATA = tempfile.TemporaryDirectory(prefix="tiles-widget-", ignore_cleanup_errors=True)
os.environ["TILES_WIDGET_DATA"] = DATA.name


@pytest.fixture(autouse=True)
def as_at_the_start(monkeypatch):
    monkeypatch.setenv("TILES_WIDGET_DATA", f"{DATA.name}/{uuid.uuid4().hex}")
    yield
    session.end()
    tw.set_language("en")


@pytest.fixture(autouse=True)
def as_in_a_notebook(request, doctest_namespace):
    """A docstring's example has `tw`, and a folder of its own to write to."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace["tw"] = tw
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture
def example():
    """The worked example of docs/rules.md, before its first move."""
    return tw.Game(["Ana", "Bruno"], seed=1, deals=[(4, 2, 3, 6, 1, 5), (6, 5, 4, 3, 2, 1)])


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Tests that are named on the command line run with no workers, unless -n gives a number."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(item.path.is_relative_to(folder) for folder in SLOW_FOLDERS):
            item.add_marker(pytest.mark.slow)
    items.sort(key=place_in_the_run)
    gc.freeze()  # or every later search for garbage goes through all the tests and their libraries


def place_in_the_run(item):
    """The browser comes last, since Playwright leaves an event loop running that would get in nbval's way.

    Its longest files go first, so that the workers end together.
    """
    if not item.path.is_relative_to(BROWSER):
        return -1
    return LONGEST.index(item.path.stem) if item.path.stem in LONGEST else len(LONGEST)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """nbval starts a kernel beside its notebook, where a journal would be left. So move it elsewhere."""
    notebook = item.parent
    if item.path.suffix == ".ipynb" and KERNEL_FOLDER not in notebook.stash:
        folder = notebook.stash[KERNEL_FOLDER] = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        notebook.addfinalizer(folder.cleanup)
        request = notebook.kernel.execute_cell_input(f"__import__('os').chdir({folder.name!r})")
        notebook.kernel.await_reply(request, timeout=60)


def pytest_sessionfinish(session):
    if hasattr(session.config, "workerinput"):
        return  # the main process hears of every worker's skips
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("TILES_WIDGET_NO_SKIPS"):
        print(f"\n{len(skipped)} skipped, and TILES_WIDGET_NO_SKIPS allows none")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
