from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tiles_widget.classroom.codes import ClassCode, encode


@pytest.mark.parametrize("call", ["tw.pool()", "tw.marks(folder='no classes')"])
def test_each_paste_adds_and_outlasts_the_cell(lab, call):
    names = ["Ana", "Bruno", "Carla"]
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shown = lab.widget(f"shown = {call}; shown.show_names = True; shown")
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


def test_a_form_is_put_right_by_clicks_and_the_next_class_is_kept_apart(lab):
    pool = lab.widget("tw.pool(hidden=True)")
    form = b"Name,Attempt,Guessed\nAna Lima,2,1/4\nBia Reis,1,1/4\nJust a try,1,1"
    pool.locator("[type=file]").set_input_files({"name": "9C.csv", "mimeType": "text/csv", "buffer": form})
    expect(pool).to_contain_text("not counted until you check it")
    expect(pool).not_to_contain_text("Ana Lima")
    pool.get_by_role("button", name="Show the table").click()
    pool.get_by_role("button", name="Answers: Attempt").click()
    pool.get_by_role("checkbox", name="Row 4").click()
    expect(pool.get_by_role("rowheader").first).to_have_text("Ana Lima: 1/4")
    assert lab.serious_violations(pool) == []
    pool.get_by_role("button", name="Use 2 rows").dblclick()
    expect(pool.get_by_role("img")).to_contain_text("2 answers")
    expect(pool).not_to_contain_text("Ana Lima")

    old = pool.element_handle()
    lab.command("notebook:run-cell")
    old.wait_for_element_state("hidden")
    pool.get_by_role("textbox").fill("Caio: 1/3")
    pool.get_by_role("button", name="Another class").click()
    expect(pool.get_by_role("img")).to_contain_text("1 answer.")
    pool.get_by_role("button", name="Go back to it").dblclick()
    expect(pool.get_by_role("img")).to_contain_text("2 answers")

    lab.page.set_viewport_size({"width": 390, "height": 800})
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    expect(pool.locator(".tw-chart-narrow")).to_contain_text("2 answers")
    assert pool.locator(".tw-chart-narrow").evaluate("e => e.scrollWidth <= e.clientWidth")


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
