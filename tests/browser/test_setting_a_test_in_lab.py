"""A mixed test from the desk, with a phone that is a real page."""

import ast
import re
import uuid

from phones import HOST, open_page
from playwright.sync_api import expect


def test_ticks_make_a_key_and_the_same_test_goes_to_a_phone(new_lab, browser):
    lab = new_lab(viewport={"width": 1280, "height": 720}).load().open()
    desk = lab.run(f"desk = tw.teach({HOST!r}, 0, folder={uuid.uuid4().hex!r}); desk")
    page = lab.page
    desk.get_by_role("button", name="Set a test").click()
    desk.locator("[name=new_class]").fill("9C")
    desk.get_by_label("Mean and variance").check()
    page.keyboard.press("Enter")  # it starts nothing
    desk.get_by_label("Problems").select_option("1")
    with page.expect_download() as download:
        desk.get_by_role("button", name="Key with the working").click()
    first = re.search(r"1a </b>.*?(\d+/\d+)", download.value.path().read_text("utf-8"))[1]
    desk.get_by_role("button", name="Send to the phones").click()
    expect(page.locator(".tw-deck")).to_be_visible()
    phone = open_page(browser, ast.literal_eval(lab.value("desk.room.url")), "Ana")
    page.get_by_role("button", name="Begin").click()
    phone.get_by_role("button", name="Next").click()
    expect(phone.locator(".tw-text table")).to_contain_text("P(X = x)")
    phone.locator("[name=guess]").fill(first)
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Your teacher will give you the mark.")).to_be_visible()
    page.get_by_role("button", name="End the test").click()
    expect(phone.get_by_text("Right", exact=True)).to_be_visible()
    assert phone.errors == []
    phone.context.close()
