"""On a shared computer, one student closes the lesson and the next one opens it, on the same kernel."""

import uuid

from lab import NOTEBOOK
from playwright.sync_api import expect


def test_a_lesson_that_is_closed_and_opened_again_asks_for_the_name(lab):
    journal = lab.widget(f"tw.journal({uuid.uuid4().hex!r})")
    question = lab.widget("tw.predict(720, 'How many?', ask_why=False)")
    journal.get_by_label("Your name").fill("Carla")
    lab.page.keyboard.press("Enter")
    question.locator("[name=guess]").fill("4321")
    lab.page.keyboard.press("Enter")
    expect(question).to_contain_text("Your answer: 4321")

    lab.page.evaluate(f"async () => {{ await {NOTEBOOK}.context.save(); {NOTEBOOK}.dispose() }}")
    lab.page.evaluate("name => void jupyterapp.commands.execute('docmanager:open', { path: name })", lab.name)
    lab.wait_until_idle()
    for _ in ("as it was left", "after Run All"):
        expect(journal.get_by_label("Your name")).to_be_visible()
        expect(question).to_contain_text("Give your name")
        assert "4321" not in lab.page.locator(".jp-Notebook").inner_text()
        lab.command("notebook:run-all-cells")
    journal.get_by_role("button", name="Carla").click()
    expect(question).to_contain_text("Your answer: 4321")
