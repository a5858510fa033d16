import pytest
from lab import Lab, find_chromium, jupyterlab, launch
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


# Not for the whole session: Playwright keeps an event loop running, which would get in nbval's way.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            pytest.skip("no Chromium: install it, set CHROMIUM, or run `playwright install chromium`")
        yield launch(playwright)


@pytest.fixture(scope="session")
def lab_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab_url(browser, lab_folder):
    with jupyterlab(lab_folder) as url:
        yield url


@pytest.fixture
def lab(browser, lab_url, lab_folder):
    """A new notebook that has run `import tiles_widget as tw`, in a 1366x768 window with a touch screen."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True) as context:
        lab = Lab(context.new_page(), lab_url, lab_folder).open()
        yield lab
        lab.close()
