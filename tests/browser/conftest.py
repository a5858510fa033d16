from contextlib import ExitStack

import pytest
from lab import PATIENCE, WINDOW, Lab, find_chromium, jupyterlab, launch
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE)


# Playwright's event loop runs from here on, which is why the top conftest.py puts these tests last.
@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            pytest.skip("no Chromium: install it, set CHROMIUM, or run `playwright install chromium`")
        yield launch(playwright)


@pytest.fixture(scope="session")
def lab_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="session")
def lab_url(browser, lab_folder):
    with jupyterlab(lab_folder) as url:
        yield url


@pytest.fixture(scope="session")
def shared_lab(browser, lab_url, lab_folder):
    with browser.new_context(viewport=WINDOW, has_touch=True) as context:
        yield Lab(context.new_page(), lab_url, lab_folder).load()


@pytest.fixture
def lab(shared_lab):
    """JupyterLab in a 1366x768 window with a touch screen. Each test has a notebook and a kernel of its own.

    The page is shared, so a test that changes more of it than `Lab.tidy` undoes takes `new_lab`.
    """
    yield shared_lab
    shared_lab.tidy()


@pytest.fixture
def new_lab(browser, lab_url, lab_folder):
    """Gives a Lab, yet to be loaded, in a window of its own with these options of Playwright's."""
    with ExitStack() as stack:

        def opened(**options):
            context = stack.enter_context(browser.new_context(**{"viewport": WINDOW} | options))
            lab = Lab(context.new_page(), lab_url, lab_folder)
            stack.callback(lab.close_notebooks)
            return lab

        yield opened
