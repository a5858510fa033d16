"""The lessons and the desk, in the JupyterLab that `tiles-widget` starts."""

import sys

import pytest
from lab import NOTEBOOK, SLOW_START, WINDOW, Lab, free_port, serving
from playwright.sync_api import expect

from tiles_widget.classroom.lessons.copies import stubs
from tiles_widget.classroom.lessons.source import find_source
from tiles_widget.classroom.lessons.students import sealed_notebook

LESSON, AULA = "lessons/2-what-is-under-the-cap.ipynb", "pt-BR/aulas/4-o-jogo-dos-copos.ipynb"


@pytest.fixture(scope="module")
def launched(browser, tmp_path_factory):
    """Its page is loaded as the command would open it, by a user who has not switched the news off."""
    home, port = tmp_path_factory.mktemp("launched"), free_port()
    command = [sys.executable, "-c", "from tiles_widget.cli import main; main()", "teach", "--host=127.0.0.1"]
    command += ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=test"]
    command += ["--LabApp.extension_manager=readonly", f"--LabApp.user_settings_dir={home / 'settings'}"]
    with serving(command, home, port) as url, browser.new_context(viewport=WINDOW) as context:
        lab = Lab(context.new_page(), url, home / "my-notebooks")
        lab.page.on("dialog", lambda leaving: leaving.accept())
        lab.page.goto(f"{url}/?token=test")
        lab.wait_until_idle()
        yield lab


def widgets(lab):
    return lab.page.locator(".jp-Notebook:visible .tw")


def runs(lab):
    """The count beside each code cell, once the kernel has answered all that it was sent."""
    lab.value("0")
    cells = lab.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    return [cell["execution_count"] for cell in cells if cell["cell_type"] == "code" and cell["source"]]


def test_the_desk_is_running_with_nothing_in_the_way_and_comes_back_by_itself(launched):
    lab, page = launched, launched.page
    start = widgets(lab).first.get_by_role("button", name="Start")
    expect(start).to_be_in_viewport(timeout=SLOW_START)
    expect(page.locator("#filebrowser")).to_be_hidden()
    expect(page.locator(".jp-Launcher, .Toastify__toast")).to_have_count(0)
    assert lab.value("__import__('os').environ['TILES_WIDGET_HOST']") == repr("127.0.0.1")

    # A desk that its kernel still has is not run again under a class.
    assert runs(lab) == [1, 2]
    lab.command("docmanager:save")
    page.reload()
    expect(start).to_be_in_viewport(timeout=SLOW_START)
    assert runs(lab) == [1, 2]

    lab.command("notebook:clear-all-cell-outputs")
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    expect(start).to_be_in_viewport(timeout=SLOW_START)
    assert not [path for path in (lab.folder.parent / "settings").rglob("*") if path.is_file()]


def test_a_lesson_starts_by_itself_and_holds_nothing_but_its_screen(launched):
    lab, page = launched, launched.page
    lab.open(AULA)
    widgets(lab).get_by_label("Seu nome").fill("Ana")
    page.keyboard.press("Enter")
    widgets(lab).get_by_role("button", name="Avançar").click()
    expect(page.locator(".tw-screen")).to_have_attribute("data-screen", "1")
    page.locator(".jp-InputPlaceholder .jp-Placeholder-content").click()
    expect(page.locator(".jp-CodeCell .cm-content")).to_contain_text('tw.lesson(4, lang="pt-BR")')
    assert "2/3" not in page.locator(".jp-Notebook").inner_text()
    assert lab.errors == []


@pytest.mark.parametrize("kind", ["edited", "elsewhere", "sealed"])
def test_any_other_notebook_waits_for_two_presses(launched, kind):
    lab, ours = launched, stubs()[LESSON]
    name, content = {
        "edited": (LESSON, ours.replace(b"as tw", b"as tw, os")),
        "elsewhere": ("handed in.ipynb", ours),
        "sealed": ("lessons/1-is-it-a-die.ipynb", sealed_notebook(find_source(1, "en"), "en", "en")),
    }[kind]
    (lab.folder / name).write_bytes(content)
    lab.open(name)
    assert runs(lab) == runs(lab) == [None]  # the first would be answered before a run was sent
    for _ in range(2):
        if kind == "sealed":
            lab.page.keyboard.press("Shift+Enter")
        else:
            lab.page.locator("[data-command='notebook:run-cell-and-select-next']:visible").click()
    expect(widgets(lab).get_by_label("Your name")).to_be_in_viewport()


def test_the_board_has_the_width_of_a_phone(launched, browser):
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as context:
        lab = Lab(context.new_page(), launched.url, launched.folder)
        lab.page.goto(f"{lab.url}/lab/workspaces/phone/tree/play.ipynb?token=test")
        lab.wait_until_idle()
        lab.page.locator(".jp-CodeCell .cm-content").first.tap()
        lab.page.keyboard.press("Shift+Enter")
        assert lab.page.locator(".tw-table").first.bounding_box()["width"] >= 300
