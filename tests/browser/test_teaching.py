"""A lesson from the desk, on a projector of 1280 by 720, with phones that are real pages."""

import ast
import re
import uuid

import pytest
from fitting import cut_off
from lessons import small_lesson
from phones import HOST, open_page
from playwright.sync_api import expect

PROJECTOR = {"width": 1280, "height": 720}
NAMES = "Ana", "Bruno", "Carla", "Davi"
SCROLLS = "box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth"
WEIGHT = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((bytes, each) => bytes + each.decodedBodySize, 0)"""


@pytest.fixture
def lab(new_lab):
    return new_lab(viewport=PROJECTOR).load().open()


@pytest.fixture
def phone(browser, lab):
    pages = []

    def joined(name):
        pages.append(open_page(browser, ast.literal_eval(lab.value("desk.room.url")), name))
        return pages[-1]

    yield joined
    for page in pages:
        assert page.errors == []
        page.context.close()


def desk_cell(lang="en"):
    return f"desk = tw.teach({HOST!r}, 0, folder={uuid.uuid4().hex!r}, lang={lang!r}); desk"


def press(page, key):
    deck = page.locator(".tw-deck")
    stamp = deck.get_attribute("data-stamp")
    page.keyboard.press(key)
    expect(deck).not_to_have_attribute("data-stamp", stamp)
    return deck.get_attribute("data-stamp").split()


def answer(phone, guess, reason="because"):
    form = phone.locator(".tw-prediction form")
    if form.locator("fieldset").count():
        form.locator(".tw-choice").first.click()
    else:
        form.locator("[name=guess]").fill(guess)
    if form.locator("[name=reason]").count():
        form.locator("[name=reason]").fill(reason)
    form.locator("[type=submit]").click()


@pytest.mark.parametrize(
    ("lang", "key", "told"), [("en", "ArrowRight", "The answer is"), ("pt-BR", "PageDown", "A resposta é")]
)
def test_lesson_2_is_taught_by_keyboard_alone_to_four_phones(lab, phone, lang, key, told):
    page = lab.page
    lab.widget(desk_cell(lang))
    expect(page.locator("[name=new_class]")).to_be_focused()
    page.keyboard.type("9C")  # the first of four actions
    for each in "Tab", "ArrowDown", "Enter":
        page.keyboard.press(each)
    expect(page.locator(".tw:fullscreen .tw-join svg")).to_be_visible()
    phones = [phone(name) for name in NAMES]
    assert phones[0].evaluate(WEIGHT) < 150_000
    screens = ast.literal_eval(
        lab.value(
            "[(each.kind, bool(each.quiz and each.quiz.hold)) for each in tw.lesson(2).content.screens]"
        )
    )

    presses, step, last = 0, "", None
    while step != "none":
        index, step, *_ = press(page, key)
        presses += 1
        kind, is_held = screens[int(index)]
        for each in phones:
            expect(each.locator(f".tw-screen[data-screen='{index}']")).to_be_attached()
        is_due = kind == "verdict" or (
            kind == "question" and not is_held and step != "tally" and step != "reveal"
        )
        if index != last and kind == "question":
            for number, each in enumerate(phones, 1):
                answer(each, f"1/{number}")
            expect(page.locator(".tw-responses")).to_contain_text(re.compile("4 (of|de) 4"))
        elif index != last and kind == "board":
            phones[0].locator("[data-slot=C]").last.click()
            expect(phones[0].locator(".tw-board")).to_have_attribute("data-step", "1")
            expect(phones[1].locator(".tw-board")).to_have_attribute("data-step", "0")
        elif index != last and kind == "experiment":
            phones[0].locator(".tw-batches button").last.click()
            expect(page.locator(".tw-class-trials")).to_contain_text("100")
        for shown in page.locator(".tw-deck"), phones[0].locator("main"):
            (expect(shown).to_contain_text if is_due else expect(shown).not_to_contain_text)(told)
        assert not page.locator(".tw-deck > .tw-fit").evaluate(SCROLLS), index
        assert not page.locator(".tw:fullscreen").evaluate(SCROLLS)
        assert not phones[0].locator("html").evaluate("page => page.scrollWidth > page.clientWidth"), index
        expect(page.locator(".tw-corner")).to_contain_text(HOST)
        last = index

    # One press for each screen, one for each tally, and one for each answer that has no screen of its own.
    asked = [is_held for kind, is_held in screens if kind == "question"]
    assert presses == len(screens) + len(asked) + asked.count(False)
    assert not re.search("|".join(NAMES[2:]), page.locator(".tw-deck").inner_text())
    assert lab.value("desk.room.marks.to_pandas().tries.sum().item()") == str(len(NAMES) * len(asked))
    assert (cut_off(page.locator(".tw-deck-top")), lab.errors) == ([], [])


def test_her_own_window_own_pace_and_a_killed_kernel(lab, phone):
    page, cell = lab.page, desk_cell()
    small_lesson(lab.folder / "small.ipynb")
    desk = lab.widget(cell)
    desk.locator("[name=new_class]").fill("9C")
    desk.get_by_text("small.ipynb").click()
    desk.get_by_role("button", name="Start").click()
    expect(page.locator(".tw-deck")).to_be_focused()
    ana, bia = phone("Ana"), phone("Bia")
    press(page, "ArrowRight"), press(page, "ArrowRight")
    with page.expect_popup() as opening:
        desk.get_by_role("button", name="My view").click()
    mine = opening.value
    expect(mine.locator(".tw-cover")).to_be_visible()
    assert "Ana" not in mine.content()
    mine.get_by_role("button", name="Only I can see it").click()
    answer(ana, "36", "<b>six</b> by six")
    expect(mine.locator(".tw-my-columns")).to_contain_text("Let them argue.")
    mine.get_by_role("button", name="Show the class").click()
    expect(desk.locator("blockquote")).to_have_text("36: “<b>six</b> by six”")
    assert not re.search("Ana|argue|720", desk.locator(".tw-fit").inner_text())
    assert lab.serious_violations(desk) == []

    mine.get_by_role("button", name="Own pace").click()
    mine.get_by_role("button", name="Open these screens").click()
    ana.get_by_role("button", name="Next").click()
    ana.locator("[data-slot=E]").last.click()
    expect(ana.locator(".tw-board")).to_have_attribute("data-step", "1")
    expect(mine.locator(".tw-who tr", has_text="Ana")).to_contain_text("3. Board")
    bia.locator("[name=guess]").fill("720")
    desk.get_by_role("button", name="Pause").click()
    expect(bia.locator("main")).to_contain_text("Paused")
    desk.get_by_role("button", name="Pause").click()
    expect(bia.locator("[name=guess]")).to_have_value("720")

    lab.run("import os, signal; os.kill(os.getpid(), signal.SIGKILL)", wait=False)
    expect(bia.locator(".tw-notice")).to_contain_text("Connecting")
    answer(bia, "720")
    page.locator(".jp-Dialog").get_by_role("button", name="Ok").click()
    desk = lab.open().widget(cell)
    desk.get_by_role("button", name="Go on with 9C: Small").click()
    expect(bia.locator(".tw-prediction")).to_contain_text("Locked in")
    expect(ana.locator(".tw-board")).to_have_attribute("data-step", "1")
    desk.get_by_role("button", name="Call everyone back").click()
    expect(desk.locator(".tw-responses")).to_contain_text("2 of 2 answered")

    newer = open_page(ana.context.browser, ast.literal_eval(lab.value("desk.room.url")))
    newer.get_by_role("button", name="Bia").click()
    desk.get_by_role("button", name="1 asks to be let in").click()
    assert "Ana" not in desk.inner_text()
    desk.get_by_role("button", name="Allow").click()
    expect(newer.locator(".tw-prediction")).to_contain_text("720")
    newer.context.close()
    expect(desk.locator(".tw-responses")).to_be_visible()

    desk.get_by_role("button", name="Quick question").click()
    expect(desk.locator("[name=question]")).to_be_focused()
    page.keyboard.type("Half of a half?")
    desk.locator("[name=answer]").fill("1/4")
    page.keyboard.press("Enter")
    expect(ana.locator("h3")).to_have_text("Half of a half?")
    answer(ana, "25%")
    press(page, "PageDown"), press(page, "PageDown")
    expect(ana.locator(".tw-prediction")).to_contain_text("That is right")
    press(page, "PageDown")
    expect(ana.locator("h3")).to_have_text("A. How many?")


def test_a_student_works_through_a_lesson_by_herself(lab):
    small_lesson(lab.folder / "small.ipynb")
    page, name = lab.page, uuid.uuid4().hex[:8]
    view = lab.widget("tw.lesson('small.ipynb')")
    view.locator("[name=name]").fill(name)
    page.keyboard.press("Enter")
    expect(view).to_contain_text("Welcome.")
    page.keyboard.press("ArrowRight")
    view.locator("[name=guess]").fill("36")
    view.get_by_role("button", name="Skip").click()
    expect(view.locator(".tw-steps")).to_contain_text("not locked in")
    view.get_by_role("button", name="Back").click()
    view.get_by_role("button", name="Next").click()
    expect(view.locator("[name=guess]")).to_have_value("36")
    answer(view, "720")
    view.get_by_role("button", name="Next").click()
    view.locator("[data-slot=E]").last.click()
    expect(view.locator(".tw-board")).to_have_attribute("data-step", "1")

    lab.command("notebook:run-all-cells")
    expect(view.locator(".tw-board")).to_have_attribute("data-step", "1")
    for screen in 3, 4, 5, 6:
        view.locator(".tw-next").click()
        expect(view.locator(".tw-screen")).to_have_attribute("data-screen", str(screen))
    expect(view.locator(".tw-summary")).to_contain_text("You got 0 of 1 right. 1 question is not finished.")
    assert lab.serious_violations(view) == []
    view.get_by_role("button", name="Hand in").click()
    expect(view.locator("textarea")).not_to_be_empty()
    view.get_by_role("button", name="Change student").click()
    expect(view.locator("[name=name]")).to_be_focused()
    assert lab.errors == []
