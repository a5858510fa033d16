from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tiles_widget.classroom.codes import ClassCode, encode


@pytest.mark.parametrize("call", ["tw.pool()", "tw.marks()"])
def test_each_paste_adds_and_outlasts_the_cell(lab, call):
    names = ["Ana", "Bruno", "Carla"]
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shown = lab.widget(call)
    for place, name in enumerate(names):
        code = ClassCode("prediction", "abcdef", str(place) * 8, 1, Fraction(1, 4), Fraction(1, 2), name=name)
        lab.page.evaluate("code => navigator.clipboard.writeText(code)", encode(code))
        shown.get_by_role("textbox").click(position={"x": 80, "y": 10})
        if name == "Carla":
            lab.page.keyboard.press("Control+A")
        lab.page.keyboard.press("Control+V")
        expect(shown).to_contain_text(name)
    old = shown.element_handle()
    lab.command("notebook:run-cell")
    old.wait_for_element_state("hidden")
    for name in names:
        expect(shown).to_contain_text(name)


def test_an_answer_with_no_journal_can_be_brought_back(lab):
    asked = lab.widget("tw.predict(0.5, 'What is the chance of heads?', ask_why=False)")
    for typed, reply in ("40/60", "can mean two things"), ("50/50", "That is right"):
        asked.locator("[name=guess]").fill(typed)
        lab.page.keyboard.press("Enter")
        expect(asked).to_contain_text(reply)
    lab.command("notebook:run-cell")
    expect(asked).not_to_contain_text("That is right")
    asked.get_by_role("button", name="Bring back my answer").click()
    expect(asked).to_contain_text("That is right")
