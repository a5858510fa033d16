"""An experiment's apparatus and its real trials, on a phone in a room."""

import pytest
from phones import HOST, open_page
from playwright.sync_api import expect

import tiles_widget as tw

SHELLS = tw.position(rules=tw.Rules(tiles=(1, 1, 6))).belief()
MOVING = "() => document.getAnimations().filter((each) => each.playState === 'running').length"


@pytest.fixture
def phone(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room, pages = tw.room(host=HOST, port=0, name="9B"), []

    def trying(question, **options):
        room.ask(tw.experiment(question))
        pages.append(open_page(browser, room.url, "Ana", **options))
        return pages[-1]

    yield trying
    for page in pages:
        assert page.errors == []
        page.context.close()
    room.close()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_result_waits_until_she_lifts_a_cup(phone, motion):
    page = phone(SHELLS.host("B", picked="A", prize=6).p(tw.tile("C") == 6), reduced_motion=motion)
    result = page.locator(".tw-figures [role=status]")
    for count, lift in enumerate([lambda cup: cup.tap(), lambda cup: cup.press("Space")], 1):
        before = result.text_content()
        page.get_by_role("button", name="Run 1", exact=True).tap()
        expect(page.get_by_text("Lift a cup.", exact=True)).to_be_visible()
        expect(page.locator("label .tw-lid").last).to_have_css("transform", "none")
        expect(result).to_have_text(before)
        lift(page.get_by_label("Lift cup C"))
        expect(result).to_contain_text(f"of {count} trial")
        expect(page.locator("label .tw-lid").first).not_to_have_css("transform", "none")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_marbles_move_unless_motion_is_reduced(phone, motion):
    page = phone(tw.bag({"red": 4, "blue": 3}).draw(3).count("red") == 2, reduced_motion=motion)
    page.get_by_role("button", name="Run 1", exact=True).tap()
    expect(page.locator(".tw-thing")).to_have_count(3)
    assert bool(page.evaluate(MOVING)) == (motion != "reduce")
    expect(page.locator(".tw-figures b:not(.tw-spoken)").first).to_contain_text("of 1 trial")


def test_real_trials_are_typed_corrected_and_taken_back(phone):
    page = phone(tw.die(6).draw() == 6)
    result = page.locator(".tw-figures [role=status]")
    page.get_by_text("Add real trials").tap()
    page.get_by_label("Successes").fill("12")
    page.get_by_label("Trials", exact=True).fill("20")
    page.get_by_role("button", name="Add", exact=True).dblclick()
    expect(result).to_have_text("12 of 20 trials: 60%")
    page.reload()
    page.get_by_text("Add real trials").tap()
    page.get_by_role("button", name="Correct: 12 of 20").tap()
    page.get_by_label("Successes").fill("2")
    page.keyboard.press("Enter")
    expect(result).to_have_text("2 of 20 trials: 10%")
    assert not page.locator("html").evaluate("page => page.scrollWidth > page.clientWidth")
    page.get_by_role("button", name="Take back: 2 of 20").tap()
    expect(result).to_have_text("No trials yet.")
