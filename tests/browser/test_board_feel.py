"""Nothing moves but the pieces, and a move is shown before it is told."""

from contextlib import ExitStack

import pytest
from bare_board import BareBoard
from fitting import cut_off
from phones import until
from playwright.sync_api import expect
from viewing import tell

import tiles_widget as tw

LONG_NAMES = [
    "Maria Eduarda de Albuquerque Pereira",
    "João Pedro do Nascimento Vasconcelos",
    "Ana Carolina Vasconcelos de Oliveira",
    "Luiz Henrique Guimarães de Alcântara",
]
DEALS = [(4, 2, 3, 6, 1, 5), (6, 5, 4, 3, 2, 1)]
# The window, and the width that JupyterLab leaves a widget in it.
SCREENS = {
    "phone": (360, 740, None),
    "tablet": (768, 1024, 640),
    "projector": (1280, 720, None),
    "laptop": (1366, 768, 930),
}
SET_UPS = {
    "alone": {"players": 1, "lang": "en", "coach": True},
    "two": {"players": ["Ana", tw.bots.Level("medium")], "lang": "pt-BR", "rounds": 2, "paused": True},
    "three, fair": {"players": LONG_NAMES[:3], "lang": "en", "show_odds": False},
    "four": {"players": LONG_NAMES, "lang": "pt-BR", "rounds": 2},
}
_PLACES = """() => {
    const parts = `.tw, .tw-table, .tw-status, .tw-players li, .tw-tabs button, .tw-pane, .tw-moves,
        .tw-odds > .tw-row > *, .tw-grid, .tw-grid th button, .tw-timeline :is(button, input, select),
        .tw-toolbar button, .tw-lines, .tw-no-lines`;
    return [...document.querySelectorAll(parts)].map(part => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return [x + scrollX, y + scrollY, width, height].map(Math.round).join(" ");
    });
}"""
# The sentence, and the buttons under it, must be whole without scrolling.
_OVERFLOWS = """() => [...document.querySelectorAll(".tw-snug, .tw-game-over > div, .tw:fullscreen")]
    .filter(box => box.scrollHeight > box.clientHeight + 1).map(box => box.innerText)"""
_HOLD_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        animation.pause();
        return animation;
    };
}"""
_FINISH_ANIMATIONS = "document.getAnimations().forEach(each => each.finish())"
_ALL_THAT_IS_TOLD = """() => [
    ...[...document.querySelectorAll(".tw-board > :not(.tw-tabletop)")].map(part => part.textContent),
    ...[...document.querySelectorAll(".tw-table [aria-label]")].map(part => part.ariaLabel),
    document.querySelectorAll(".tw-game-over, .tw-marks").length,
    Math.round(document.querySelector("[data-pawn]").getBoundingClientRect().width),
]"""


@pytest.fixture
def opened(browser):
    with ExitStack() as stack:

        def open_board(board, screen="laptop", motion="reduce"):
            width, height, room = SCREENS[screen]
            window = {"viewport": {"width": width, "height": height}, "has_touch": width < 1000}
            context = stack.enter_context(browser.new_context(**window, reduced_motion=motion))
            stack.callback(board.close)
            bare = BareBoard(context.new_page(), board, room)
            if screen == "projector":
                bare.page.get_by_title(board.scene["shell"]["projector"]).click()
                bare.page.wait_for_selector(".tw:fullscreen")
            return bare

        yield open_board


def at_step(bare, step):
    expect(bare.page.locator(".tw-board")).to_have_attribute("data-step", str(step))


def play_on(game):
    is_between = game.state.phase == "round_over"
    game.act("next_round" if is_between else tw.bots.Greedy()(game.observation()))


def finished(board):
    while not board.game.state.winners:
        play_on(board.game)
    return board


def whole_game(bare):
    """Plays it, looks back through it, and studies it. It yields the name of each moment."""
    board, game, page = bare.board, bare.board.game, bare.page
    while not game.state.winners:
        play_on(game)
        yield f"step {game.step}"
    for step in *range(game.last_step - 1, 0, -7), 0:
        game.goto(step)
        yield f"back at step {step}"
    if board.show_odds:
        game.act(next(action for action in game.legal_actions() if action != game.at(1).action))
        yield "a variation"
        cap = next(slot for slot in game.rules.slots if slot != game.state.free)
        assert tell(board, type="what_if", slot=cap, value=max(game.belief()[cap])) is None
        yield "what if"
        if not board.coach:  # a reason would turn from its tab to that of the odds
            tell(board, type="why", slot=cap, about="yellow", value=0)
            yield "a reason"
        page.locator(f"[data-slot={cap}]").dispatch_event("pointerover")
        yield "a cap pointed at"


@pytest.mark.parametrize("set_up", SET_UPS)
@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_moves_from_the_first_move_to_the_last(opened, screen, set_up):
    bare = opened(tw.play(**SET_UPS[set_up], seed=1), screen)
    places = bare.page.evaluate(_PLACES)
    for moment in whole_game(bare):
        bare.show()
        assert bare.page.evaluate(_PLACES) == places, moment
        assert bare.page.evaluate(_OVERFLOWS) == [], moment
    if screen == "laptop":
        assert bare.widget.bounding_box()["height"] <= 640  # what JupyterLab leaves a notebook


def test_tabs_the_guide_and_a_refusal_move_nothing(opened):
    bare = opened(tw.play(1, deals=DEALS, coach=True))
    page, timeline = bare.page, bare.page.locator(".tw-timeline")
    place = timeline.bounding_box()
    page.locator("[data-slot=D]").click()
    for name in "Questions", "Odds", "What if?":
        page.get_by_role("button", name=name, exact=True).first.click()
        assert timeline.bounding_box() == place
    page.locator("[data-row=B] td").last.click()
    expect(page.locator(".tw-caption")).to_contain_text("B cannot show 6")
    page.get_by_role("button", name="How to play").click()
    expect(page.locator(".tw-guide")).to_be_visible()
    assert timeline.bounding_box() == place


def test_twelve_clicks_with_the_mouse_still_are_twelve_steps_back(opened):
    bare = opened(finished(tw.play(LONG_NAMES[:2], seed=1)), motion="no-preference")
    last = bare.board.game.step
    bare.page.locator(".tw-timeline button").first.hover()
    for clicks in range(1, 13):
        bare.page.mouse.down(click_count=clicks)
        bare.page.mouse.up(click_count=clicks)
        at_step(bare, last - clicks)


@pytest.mark.parametrize("collect", ["optional", "forced"])
def test_nothing_is_told_until_the_pawn_has_stopped(opened, collect):
    game = tw.position({"B": 1, "E": 6}, chips=[2, 3, 4], rules=tw.Rules(collect=collect))
    bare = opened(tw.play(game), motion="no-preference")
    page = bare.page
    page.evaluate(_HOLD_ANIMATIONS)
    before = page.evaluate(_ALL_THAT_IS_TOLD)
    page.locator("[data-slot=B]").click()
    at_step(bare, 1)
    page.locator("[data-slot=C]").hover()
    assert page.evaluate(_ALL_THAT_IS_TOLD) == before
    expect(page.locator("[data-tile=B] .tw-face")).to_have_css("opacity", "0")
    page.evaluate(_FINISH_ANIMATIONS)
    expect(page.get_by_role("status")).to_contain_text("lifted B, saw 1")


@pytest.mark.parametrize("by", ["click", "letter"])
def test_a_press_skips_ahead_and_only_the_next_one_moves(opened, by):
    bare = opened(tw.play(["Ana", "Bruno"], deals=DEALS), motion="no-preference")
    page = bare.page
    page.evaluate(_HOLD_ANIMATIONS)

    def lift(slot):
        page.locator(f"[data-slot={slot}]").click(force=True) if by == "click" else page.keyboard.press(slot)

    page.locator("[data-slot=D]").click()
    at_step(bare, 1)
    lift("F")
    expect(page.get_by_role("status")).to_contain_text("Ana lifted D")
    assert (bare.board.game.step, page.evaluate("document.getAnimations().length")) == (1, 0)
    lift("F")
    at_step(bare, 2)


def test_the_enter_that_skips_takes_no_chip_and_stepping_waits_for_nothing(opened):
    bare = opened(tw.play(["Ana", "Bruno"], deals=DEALS), motion="no-preference")
    page = bare.page
    page.evaluate(_HOLD_ANIMATIONS)
    page.locator("[data-slot=E]").click()
    at_step(bare, 1)
    page.keyboard.press("Enter")
    expect(page.locator("[data-action=take]")).to_be_focused()
    for key, step in ("ArrowLeft", 0), ("ArrowRight", 1):
        page.keyboard.press(key)
        at_step(bare, step)
    expect(page.get_by_role("status")).to_contain_text("Ana lifted E")
    assert bare.board.game.last_step == 1


def test_sounds_are_off_until_switched_on_and_the_choice_is_remembered(opened):
    bare = opened(tw.play(["Ana", "Bruno"], deals=DEALS))
    button = bare.page.get_by_role("button", name="Sounds")

    def notes_of(slot, step):
        bare.page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.stop = () => notes++ }")
        bare.page.locator(f"[data-slot={slot}]").click()
        at_step(bare, step)
        return bare.page.evaluate("notes")

    assert notes_of("D", 1) == 0
    button.click()
    bare.load()
    expect(button).to_have_attribute("aria-pressed", "true")
    assert notes_of("F", 2) > 0


@pytest.mark.parametrize("key", ["Enter", "Escape"])
@pytest.mark.parametrize("winner", ["Ana", tw.bots.Greedy()], ids=["person", "bot"])
def test_only_a_person_gets_confetti_and_the_result_can_be_put_away(opened, winner, key):
    board = finished(tw.play(["Bruno", winner], seed=1, paused=True))
    assert board.game.state.winners == (1,)
    page = opened(board).page
    assert bool(page.locator(".tw-game-over i").count()) == (winner == "Ana")
    page.get_by_role("button", name="Hide the result").press(key)
    expect(page.locator(".tw-game-over")).to_have_count(0)
    expect(page.locator(".tw-board")).to_be_focused()


def test_four_long_names_are_whole_at_the_end_on_a_phone(opened):
    bare = opened(finished(tw.play(LONG_NAMES, seed=1)), "phone")
    assert cut_off(bare.widget) == []
    for name in LONG_NAMES:
        expect(bare.page.locator(".tw-game-over li", has_text=name)).to_be_in_viewport(ratio=1)


def test_a_match_says_which_round_it_is(opened):
    board = tw.play(2, rounds=3, seed=1)
    while board.game.state.round < 2 or not board.game.at(board.game.step).number:
        play_on(board.game)
    expect(opened(board).page.locator(".tw-status")).to_contain_text("Round 2 of 3")


def test_the_pointer_can_go_from_a_cap_to_its_chance_of_yellow(opened):
    page = opened(tw.play(2, deals=DEALS)).page
    page.locator("[data-slot=F]").hover()
    yellow = page.locator(".tw-caption button").first.bounding_box()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))  # it rests on no cap that it crosses
    page.mouse.move(yellow["x"] + 5, yellow["y"] + 5, steps=30)
    page.clock.resume()
    expect(page.locator(".tw-caption")).to_contain_text("Lifting F")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".tw-reason")).to_be_visible()


def test_a_letter_lifts_a_cap_from_the_slider(opened):
    bare = opened(tw.play(2, deals=DEALS))
    bare.page.get_by_role("slider").press("d")
    at_step(bare, 1)


def test_after_a_click_on_a_tool_enter_still_takes_the_chip(opened):
    bare = opened(tw.play(deals=DEALS))
    page = bare.page
    page.locator("[data-slot=E]").click()
    for tool in "last", "first":  # the second time, she has stepped back to the question
        getattr(page.locator(".tw-timeline button"), tool).click(force=True)
        expect(page.locator("[data-action=take]")).to_be_focused()
        page.keyboard.press("Enter")
        at_step(bare, 2)


def test_the_reviews_buttons_stay_put_and_a_variation_says_how_to_get_back(opened):
    board = tw.play(1, rules=tw.Rules(tiles=[1, 2, 3]), seed=1)
    tw.solve(board.game.rules, players=1)
    while not board.game.state.winners:
        board.game.act(tw.bots.Random()(board.game.observation()))
    board.coach = True
    until(lambda: "data-goto" in str(board.scene["panels"]))
    bare, end = opened(board), board.game.step
    mistake = bare.page.locator("[data-goto]").first
    place, step = mistake.bounding_box(), int(mistake.get_attribute("data-goto"))
    mistake.click()
    at_step(bare, step)
    assert mistake.bounding_box() == place
    board.game.act(
        next(each for each in board.game.legal_actions() if each != board.game.at(step + 1).action)
    )
    bare.show()
    expect(bare.page.locator(".tw-coach")).to_contain_text("press As played")
    bare.page.get_by_role("button", name="As played", exact=True).click()
    at_step(bare, end)
