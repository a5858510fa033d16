from fitting import cut_off, is_on_screen, use_font
from playwright.sync_api import expect

FINISHED = """
board = tw.play(["Ana", "Bruno"], seed=1, show_odds=False, locked=True)
while board.game.state.phase != "game_over":
    board.game.act(tw.bots.Greedy()(board.game.observation()))
board
"""


def test_the_result_opens_in_place_by_mouse_and_by_keyboard(lab):
    widget = lab.widget(FINISHED)
    use_font(lab.page, "wide")
    button = widget.get_by_role("button", name="Remembering, or just lucky?")
    result = widget.locator(".tw-skill")
    button.click()
    expect(result).to_contain_text(lab.value("repr(tw.skill_test(board)).split('.')[0]").strip("'"))
    assert is_on_screen(result)
    assert cut_off(result) == []
    assert lab.serious_violations(widget) == []

    for key in "ArrowLeft", "Tab", "Tab", "Tab", "Enter":
        lab.page.keyboard.press(key)
    expect(result).to_contain_text("Bruno:")
    lab.page.keyboard.press("Escape")
    expect(button).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(result).to_be_focused()

    lab.page.set_viewport_size({"width": 360, "height": 700})
    lab.command("application:toggle-left-area")
    expect(widget.locator(".tw-table")).to_be_hidden()
    assert cut_off(result) == []
    result.get_by_role("button", name="Close").tap()
    expect(widget.locator(".tw-game-over")).to_be_visible()
    assert lab.errors == []
