import os
import tempfile

import pytest
from hypothesis import settings

import tiles_widget as tw

# They hold no doctests, and as modules their names would clash.
collect_ignore = ["conftest.py", "browser/conftest.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# For the notebooks' kernels too, so that no test reads or fills the user's own cache.
CACHE = tempfile.TemporaryDirectory(prefix="tiles-widget-")
os.environ["TILES_WIDGET_CACHE"] = CACHE.name


@pytest.fixture(autouse=True)
def english():
    yield
    tw.set_language("en")


@pytest.fixture
def example():
    """The worked example of docs/rules.md, before its first move."""
    return tw.Game(["Ana", "Bruno"], seed=1, deals=[(4, 2, 3, 6, 1, 5), (6, 5, 4, 3, 2, 1)])


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("TILES_WIDGET_NO_SKIPS"):
        print(f"\n{len(skipped)} skipped, and TILES_WIDGET_NO_SKIPS allows none")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
