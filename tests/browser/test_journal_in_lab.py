"""A student answers, and then does everything that might lose the answer."""

import os
import signal
import uuid

import pytest
from lab import NOTEBOOK, write_notebook
from playwright.sync_api import expect

from tiles_widget.classroom.journals import journal_file

CELLS = [
    "import tiles_widget as tw\nwork = tw.journal({title!r})\nwork",
    "start = tw.Game().belief()\nchance = start.p(tw.tile('C') == 3)\ntw.predict(chance, 'A 3 in C?')",
    "tw.experiment(chance)",
    "start['C']",
    "tw.play(show_odds=False)",
    "tw.play(show_odds=False)",
]
JOURNAL, QUESTION, EXPERIMENT, PICTURE, BOARD, SECOND_BOARD = range(len(CELLS))


class Student:
    """One tab on a lesson."""

    def __init__(self, lab, title):
        self.lab, self.page, self.title = lab, lab.page, title

    def open(self):
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        write_notebook(
            self.lab.folder / name, [cell.replace("{title!r}", repr(self.title)) for cell in CELLS]
        )
        self.lab.open(name)
        self.run_all()
        return self

    def run_all(self):
        self.lab.wait_until_idle()
        self.lab.command("notebook:run-all-cells")
        self.cell(SECOND_BOARD).wait_for()

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".tw").first

    def sign_in(self, name):
        self.cell(JOURNAL).get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.cell(JOURNAL).get_by_role("heading")).to_contain_text(name)

    def come_back(self, name="Ana"):
        """Until she picks her name, the page has none of her work."""
        button = self.cell(JOURNAL).get_by_role("button", name=name)
        expect(button).to_be_visible()
        expect(self.cell(QUESTION)).to_contain_text("Give your name")
        assert "5/6" not in self.page.locator(".jp-Notebook").inner_text()
        button.click()

    def answer(self, guess):
        self.cell(QUESTION).locator("[name=guess]").fill(guess)
        self.cell(QUESTION).locator("[name=reason]").fill("because")
        self.page.keyboard.press("Enter")

    def on_disk(self, name="Ana"):
        path = self.lab.folder / "journals" / f"{self.title} - {name}.json"
        return journal_file.from_bytes(path.read_bytes())

    def expect_all_her_work(self):
        expect(self.cell(JOURNAL)).to_contain_text("1 of 1 answered")
        expect(self.cell(QUESTION)).to_contain_text("5/6")
        expect(self.cell(QUESTION).locator("[name=guess]")).to_have_count(0)
        expect(self.cell(EXPERIMENT)).to_contain_text("of 100")
        expect(self.cell(PICTURE).locator(".tw-sheet")).to_contain_text("16.7")
        expect(self.cell(BOARD).locator(".tw-board")).to_have_attribute("data-step", "1")
        expect(self.cell(SECOND_BOARD).locator(".tw-board")).to_have_attribute("data-step", "0")


@pytest.fixture
def new_tab(lab, new_lab):
    title, tabs = f"Lesson {uuid.uuid4().hex[:8]}", []

    def opened():
        tabs.append(Student(new_lab().load() if tabs else lab, title).open())
        return tabs[-1]

    yield opened
    for tab in tabs:
        assert tab.lab.errors == []


def test_work_survives_shift_enter_a_reload_a_restart_and_a_killed_kernel(new_tab):
    ana = new_tab()
    for covered in EXPERIMENT, PICTURE, BOARD:
        expect(ana.cell(covered)).to_contain_text("covered until you answer")
    assert "16.7" not in ana.page.evaluate(f"JSON.stringify({NOTEBOOK}.content.model.toJSON())")
    ana.sign_in("Ana")
    ana.answer("5/6")
    ana.cell(EXPERIMENT).get_by_role("button").nth(2).filter(has_text="100").click()
    ana.cell(BOARD).locator("[data-slot=B]").click()
    ana.expect_all_her_work()
    assert ana.lab.serious_violations(ana.cell(JOURNAL)) == []

    ana.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 0")
    for _ in CELLS:
        ana.lab.command("notebook:run-cell-and-select-next")
    ana.expect_all_her_work()

    ana.lab.command("docmanager:save")
    saved = (ana.lab.folder / ana.lab.name).read_text("utf-8")
    assert [word for word in ("Ana", "5/6", "because") if f" {word}" in saved or f'"{word}' in saved] == []
    ana.page.reload()
    ana.come_back()
    ana.expect_all_her_work()
    ana.cell(EXPERIMENT).get_by_role("button").first.click()
    expect(ana.cell(EXPERIMENT)).to_contain_text("of 101")
    assert ana.on_disk().pieces[1].state["trials"] == 101
    ana.cell(EXPERIMENT).get_by_role("button").nth(4).click()
    ana.cell(EXPERIMENT).get_by_role("button").nth(2).click()
    expect(ana.cell(EXPERIMENT)).to_contain_text("of 100")

    ana.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    ana.run_all()
    ana.come_back()
    ana.expect_all_her_work()

    os.kill(int(ana.lab.value("__import__('os').getpid()")), signal.SIGKILL)
    ana.page.locator(".jp-Dialog").get_by_role("button").last.click(timeout=60_000)
    ana.run_all()
    ana.come_back()
    ana.expect_all_her_work()
    work = ana.on_disk()
    assert [piece.kind for piece in work.pieces] == ["prediction", "experiment", "game"]
    assert (work.pieces[0].tries[0].typed, work.pieces[0].tries[0].reason, work.earlier) == (
        "5/6",
        "because",
        (),
    )


def test_what_is_typed_while_the_kernel_is_down_comes_back(new_tab):
    ana = new_tab()
    ana.sign_in("Ana")
    ana.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    ana.lab.wait_until_idle()
    ana.answer("5/6")
    expect(ana.cell(QUESTION)).to_contain_text("Run All Cells")
    ana.run_all()
    ana.sign_in("Bia")
    expect(ana.cell(QUESTION).locator("[name=guess]")).to_have_value("")
    ana.cell(JOURNAL).get_by_role("button", name="Change student").click()
    ana.come_back()
    expect(ana.cell(QUESTION)).not_to_contain_text("Run All Cells")
    expect(ana.cell(QUESTION).locator("[name=guess]")).to_have_value("5/6")
    expect(ana.cell(QUESTION).locator("[name=reason]")).to_have_value("because")


def test_a_name_can_be_given_at_any_question_and_nothing_works_before_it(new_tab):
    ana = new_tab()
    question = ana.cell(QUESTION)
    question.locator("[name=guess]").click(force=True)
    ana.page.keyboard.type("1")
    expect(question.locator("[name=guess]")).to_have_value("")
    question.get_by_role("button", name="Give your name").click()
    expect(question.get_by_label("Your name")).to_be_focused()
    assert ana.lab.serious_violations(question) == []
    ana.page.keyboard.type("Ana\n")
    expect(ana.cell(JOURNAL).get_by_role("heading")).to_contain_text("Ana")
    ana.answer("5/6")
    expect(ana.cell(JOURNAL)).to_contain_text("1 of 1 answered")


def test_two_tabs_two_students_and_starting_afresh(new_tab):
    one = new_tab()
    one.sign_in("Ana")
    two = new_tab()
    two.come_back()
    one.answer("5/6")
    expect(one.cell(QUESTION)).to_contain_text("because")
    # The first thing typed in the second tab makes it catch up, so its form goes.
    two.cell(QUESTION).locator("[name=guess]").fill("1/6")
    expect(two.cell(QUESTION)).to_contain_text("5/6")
    expect(two.cell(QUESTION).locator("[name=guess]")).to_have_count(0)
    assert [given.typed for given in one.on_disk().pieces[0].tries] == ["5/6"]

    two.cell(JOURNAL).get_by_role("button", name="Change student").click()
    two.sign_in("Bia")
    two.cell(PICTURE).get_by_role("button", name="Skip it and show this").click()
    expect(two.cell(PICTURE).locator(".tw-sheet")).to_contain_text("16.7")
    assert (two.on_disk("Bia").pieces[0].skipped, len(one.on_disk().pieces[0].tries)) == (True, 1)

    one.cell(JOURNAL).get_by_role("button", name="Hand in").click()
    with one.page.expect_download() as download:
        one.cell(JOURNAL).get_by_role("button", name="Download the file").click()
    assert journal_file.from_bytes(download.value.path().read_bytes()) == one.on_disk()

    one.cell(JOURNAL).get_by_role("button", name="Start afresh").dblclick()
    assert one.on_disk().pieces
    one.cell(JOURNAL).get_by_role("button", name="Yes, clear them").click()
    expect(one.cell(JOURNAL)).to_contain_text("0 of 1 answered")
    expect(one.cell(PICTURE)).to_contain_text("covered until you answer")
    assert (one.on_disk().pieces, one.on_disk().fresh_starts) == ((), 1)
