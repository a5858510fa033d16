"""A student completes a tree on a phone, by keyboard, and loses nothing at a reload."""

import pytest
from lab import AXE, write_notebook
from phones import HOST, open_page
from playwright.sync_api import expect

import tiles_widget as tw

CELL = """first, second = tw.bag({"red": 4, "blue": 3}).draw(2)
tw.predict(tw.tree(first == second), "Complete the tree.", tries=2)"""


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    """A phone at its own pace, on a lesson that is just that question."""
    monkeypatch.chdir(tmp_path)
    write_notebook(tmp_path / "trees.ipynb", ['import tiles_widget as tw\ntw.journal("Trees")', CELL])
    room = tw.room(host=HOST, port=0, name="9C")
    room.teach(tw.lesson("trees.ipynb"))
    room.own_pace = True
    page = open_page(browser, room.url, "Ana", bypass_csp=True)
    yield page
    page.context.close()


def test_right_answers_stay_for_the_second_try(page):
    def fill_in(*answers):
        for answer in answers:
            page.keyboard.type(answer)
            page.keyboard.press("Enter")

    boxes = page.locator("[name=guess]")
    page.get_by_label("(a)", exact=True).tap()
    fill_in("1 - 4/7", "3/7")
    page.reload()
    expect(boxes.nth(0)).to_have_value("1 - 4/7")
    boxes.nth(2).tap()
    fill_in("1/2", "4/6", "2/7")
    expect(page.locator(".tw-blanks [data-correct=false]")).to_have_count(2)
    expect(boxes.nth(1)).to_have_value("")
    expect(boxes.nth(2)).to_have_value("1/2")
    expect(boxes.nth(2)).not_to_be_editable()
    assert "2/6" not in page.content()
    page.evaluate(AXE.read_text())
    assert page.evaluate("axe.run('.tw-prediction').then(found => found.violations.map(v => v.id))") == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    boxes.nth(1).tap()
    fill_in("0.5", "1/3")
    expect(page.locator(".tw-outcome")).to_contain_text("That is right")
    expect(page.locator(".tw-blank-marks")).to_contain_text("(a) 1 - 4/7 = 3/7 ✓")
    assert page.errors == []
