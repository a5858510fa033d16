"""A student's edits to a notebook that is published again."""

import shutil

import pytest
from hosts import offline_page, static_server
from lab import NOTEBOOK, SLOW_START, write_notebook
from playwright.sync_api import expect

from tiles_widget import cli

QUIZ = "9C/Untitled.ipynb"  # a name that JupyterLite leaves out unless it is told otherwise
pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="the test fetches Pyodide through npm")


def test_a_new_version_shows_and_the_students_edits_are_kept(browser, tmp_path, capsys):
    mine, site = tmp_path / "mine", tmp_path / "site"
    (mine / "9C").mkdir(parents=True)
    write_notebook(mine / "exam.ipynb", ["'the exam'"])

    def build(chosen, code):
        write_notebook(mine / QUIZ, [code])
        (mine / "publish.txt").write_text(chosen)
        cli.main(["site", str(site), "--folder", str(mine)])
        return capsys.readouterr().out

    def visit(path):
        page.goto(f"{url}/lab/index.html?path={path}")
        opened = "window.jupyterapp?.shell.currentWidget?.context"
        page.wait_for_function(f"{opened}?.isReady && {opened}.path === '{path}'", timeout=SLOW_START)

    assert f"Published:\n  {QUIZ}\n  exam.ipynb\n" in build("9C\nexam.ipynb", "'first version'")
    with static_server(site) as url, offline_page(browser, url) as (page, _):
        shown = page.locator(".jp-NotebookPanel:visible")
        visit(QUIZ)
        page.evaluate(f"{NOTEBOOK}.model.cells.get(0).sharedModel.setSource('my edit')")
        page.evaluate(f"{NOTEBOOK}.context.save()")
        visit(QUIZ)
        expect(shown).to_contain_text("my edit")

        said = build("9C", "'second version'")
        assert "Withdrawn from the site:\n  exam.ipynb\n\nLeft out:\n  exam.ipynb\n" in said
        assert not [
            path for path in site.rglob("*.*") if path.is_file() and b"exam.ipynb" in path.read_bytes()
        ]
        assert not list(site.rglob("exam.*"))

        visit(QUIZ)
        expect(page.locator("#renewed")).to_contain_text("9C/Untitled (1).ipynb", timeout=SLOW_START)
        expect(shown).to_contain_text("second version")
        visit(QUIZ)
        expect(shown).to_contain_text("second version")
        # As from the list of files: on a new page, the tab that is restored may come to the front instead.
        page.evaluate("jupyterapp.restored.then(() => true)")
        opening = "async path => { await jupyterapp.commands.execute('docmanager:open', { path }) }"
        page.evaluate(opening, "9C/Untitled (1).ipynb")
        expect(shown).to_contain_text("my edit")
        saved = page.evaluate("jupyterapp.serviceManager.contents.get('9C', {content: true})")["content"]
        assert sorted(file["name"] for file in saved) == ["Untitled (1).ipynb", "Untitled.ipynb"]
