"""The uncompiled cases of `against_release.py`, in the Python that the students' site runs.

Needs the `test` extra, npm and Chromium. Exits with 1 if any case misses its target.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from against_release import RELEASE, ROOT, SET_UP, misses_a_target, package_at
from playwright.sync_api import sync_playwright

from tiles_widget.classroom.site import python as site_python

sys.path.insert(0, str(ROOT / "tests/helpers"))
from hosts import static_server
from lab import launch

START = """async ([archives, setUp]) => {
    const { loadPyodide } = await import("./loader.js");
    window.python = await loadPyodide();
    for (const name of archives) {
        const content = await (await fetch(name)).arrayBuffer();
        python.unpackArchive(content, name.endsWith(".whl") ? "wheel" : "tar");
    }
    python.runPython(setUp);
}"""
TIME = (
    "(call) => { const began = performance.now(); python.runPython(call); return performance.now() - began }"
)


def start_python(browser, url, archives):
    """Gives a function that times a call. Each version has a page, and so a process, of its own."""
    page = browser.new_page()
    page.goto(url)
    page.evaluate(START, [archives, SET_UP])
    return partial(page.evaluate, TIME)


def main():
    with tempfile.TemporaryDirectory() as name, static_server(name) as url, sync_playwright() as playwright:
        folder = Path(name)
        site_python.fetch_pyodide(folder)
        site_python.add_wheels(folder)
        site_python.suit_any_server(folder)
        (folder / "release.tar").write_bytes(package_at(RELEASE))
        [own_wheel] = folder.glob("tiles_widget-*.whl")
        libraries = [wheel.name for wheel in folder.glob("*.whl") if wheel != own_wheel]

        browser = launch(playwright)
        time_then = start_python(browser, url, [*libraries, "release.tar"])
        time_now = start_python(browser, url, [*libraries, own_wheel.name])
        return int(misses_a_target(time_then, time_now, RELEASE, "uncompiled"))


if __name__ == "__main__":
    sys.exit(main())
