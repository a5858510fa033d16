import re

import pytest
from playwright.sync_api import expect

EXAMPLE = 'board = tw.play(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5), (6, 5, 4, 3, 2, 1)]); board'
# Two clever players, replayed through the page.
SCRIPT = """
script = tw.Game([tw.bots.Greedy()] * 2, rounds={rounds}, seed=4)
script.play_bots()
board = tw.play(["Ana", "Bruno"], rounds={rounds}, seed=4)
board
"""
ACTIONS = "' '.join(script.at(step + 1).action for step in range(script.step))"


def at_step(widget, step):
    expect(widget.locator(".tw-board")).to_have_attribute("data-step", str(step))


def past_step(widget, step):
    """Bots may be gone from any one step before it is looked for."""
    board = widget.locator(".tw-board").element_handle()
    widget.page.wait_for_function("([board, step]) => +board.dataset.step > step", arg=[board, step])


def control(widget, action):
    cap = f"[data-slot={action}][aria-disabled=false]"
    return widget.locator(cap if len(action) == 1 else f"[data-action={action}]")


def test_a_whole_game_by_mouse(lab):
    lab.page.emulate_media(reduced_motion="reduce")  # the game by keyboard is the animated one
    widget = lab.widget(SCRIPT.format(rounds=2))
    for step, action in enumerate(lab.value(ACTIONS).strip("'").split(), 1):
        control(widget, action).click()
        at_step(widget, step)
    expect(widget.get_by_role("status")).to_contain_text("wins the game with a total of")
    assert lab.value("board.game.state == script.state") == "True"
    widget.get_by_role("button", name="Play again").click()
    at_step(widget, 0)
    assert lab.errors == []


def test_a_whole_game_by_keyboard(lab):
    widget, keys = lab.widget(SCRIPT.format(rounds=1)), lab.page.keyboard
    widget.locator("[data-slot=A]").focus()
    for step, action in enumerate(lab.value(ACTIONS).strip("'").split(), 1):
        control(widget, action).wait_for()
        if step == 1:
            for _ in range("ABCDEF".index(action)):
                keys.press("Tab")
        keys.press(action.lower() if len(action) == 1 and step > 1 else "Enter")
        at_step(widget, step)
        keys.press("Shift")  # any key skips ahead
    expect(widget.get_by_role("status")).to_contain_text("wins with")
    for key, at in [("ArrowLeft", step - 1), ("Home", 0), ("ArrowRight", 1), ("End", step)]:
        keys.press(key)
        at_step(widget, at)
    assert lab.value("board.game.state == script.state") == "True"


def test_keys_do_not_reach_the_notebook(lab):
    widget = lab.widget(EXAMPLE)
    for target in ("[data-slot=A]", ".tw-toolbar button", "input[type=range]"):
        widget.locator(target).first.focus()
        for key in "ddax1m":
            lab.page.keyboard.press(key)
    widget.locator(".tw-status").click()
    lab.page.keyboard.press("x")
    lab.value("1")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)
    expect(lab.page.locator(".jp-Notebook .jp-CodeCell .tw")).to_have_count(1)


def test_hover_focus_and_tap_show_where_the_pawn_may_land(lab):
    widget = lab.widget('tw.play(tw.position({"B": 2, "E": 6}, pawn=26))')
    marks = widget.locator(".tw-marks text")
    control(widget, "C").hover()
    expect(marks).to_have_text(["1/4"] * 4)
    expect(widget.locator(".tw-evidence")).to_have_text("Lifting C: yellow 1/4, own chip 3/4.")
    lab.page.mouse.move(0, 0)
    expect(marks).to_have_count(0)
    control(widget, "B").focus()
    expect(marks).to_have_text(["1"])
    widget.get_by_role("combobox").select_option(label="memory: none")
    widget.get_by_role("button", name="Show percentages").tap()
    widget.locator("[data-row=D] th button").tap()
    expect(marks).to_have_text(["20%"] * 5)
    control(widget, "D").tap()
    at_step(widget, 1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_move_is_animated_and_the_shuffle_comes_after_the_third_tile(lab, motion):
    lab.page.emulate_media(reduced_motion=motion)
    widget = lab.widget(EXAMPLE)
    lab.value("[board.game.act(action) for action in ('E', 'take', 'B', 'C')]")
    expect(widget.get_by_role("status")).to_contain_text("lifted C")
    widget.evaluate(
        """root => {
            window.frames_seen = [];
            new MutationObserver(() => frames_seen.push([
                root.querySelector("[data-slot=A]").ariaLabel, root.getAnimations({ subtree: true }).length,
            ])).observe(root, { subtree: true, attributeFilter: ["aria-label"] });
        }"""
    )
    control(widget, "A").click()
    expect(widget.get_by_role("status")).to_contain_text("the tiles were shuffled")
    labels, animations = zip(*lab.page.evaluate("frames_seen"), strict=True)
    assert labels == ("Slot A, showing 4", "Slot A, free and face down")
    # The number is not told while the move is still being shown.
    assert animations == ((0, 0) if motion == "reduce" else (0, 11))


def test_bots_play_pause_and_wait_while_looking_back(lab):
    widget = lab.widget("board = tw.play([tw.bots.Random()] * 2, seed=1, pace=0.1); board")
    past_step(widget, 1)
    widget.get_by_role("button", name="Pause the bots").click()
    expect(widget.get_by_role("status")).to_contain_text("paused")
    last = lab.value("board.game.last_step")
    widget.get_by_role("slider").fill("1")
    at_step(widget, 1)
    widget.get_by_role("button", name="Let the bots play").click()
    lab.page.wait_for_timeout(2000)
    assert lab.value("board.game.step, board.game.last_step") == f"(1, {last})"
    widget.get_by_role("slider").fill(last)
    past_step(widget, int(last))


def test_it_fits_a_small_projector_and_stacks_when_narrow(lab):
    widget = lab.widget("tw.play(['Ana', 'Bia', 'Caio', tw.bots.Random()], rounds=3, lang='pt-BR')")
    table, odds = widget.locator(".tw-table"), widget.locator(".tw-odds")
    assert widget.bounding_box()["height"] <= lab.page.locator(".jp-Notebook").bounding_box()["height"]
    assert odds.bounding_box()["x"] >= table.bounding_box()["x"] + table.bounding_box()["width"]
    widget.get_by_role("button", name="Modo projetor").click()
    expect(lab.page.locator(".tw:fullscreen")).to_be_visible()
    assert widget.evaluate("root => root.scrollHeight <= root.clientHeight")
    assert widget.evaluate("root => parseFloat(getComputedStyle(root).fontSize)") >= 20
    widget.get_by_role("button", name="Modo projetor").click()
    expect(lab.page.locator(".tw:fullscreen")).to_have_count(0)
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 600, "height": 900})
    lab.page.wait_for_function("document.querySelector('.tw').clientWidth < 600")
    assert odds.bounding_box()["y"] >= table.bounding_box()["y"] + table.bounding_box()["height"]
    assert widget.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_both_themes_are_followed_and_accessible(lab):
    widget = lab.widget(EXAMPLE)
    lab.value("[board.game.act(action) for action in ('E', 'take', 'B')], board.game.undo()")
    for theme, paper in [("light", "rgb(255, 255, 255)"), ("dark", "rgb(23, 27, 31)")]:
        lab.set_theme(theme)
        expect(widget).to_have_css("background-color", paper)
        assert lab.serious_violations(widget) == []


def test_it_composes_with_ipywidgets_and_names_stay_text(lab):
    name = "<img src=x onerror=alert(1)>"
    output = lab.run(
        f"import ipywidgets as w\nboard, box = tw.play([{name!r}]), w.Checkbox(True, description='Show')\n"
        "w.link((box, 'value'), (board, 'show_odds'))\nw.HBox([board, box])"
    )
    expect(output.get_by_role("status")).to_contain_text(f"{name}, lift a cap.")
    assert output.locator(".tw").bounding_box()["width"] > 500
    output.get_by_role("checkbox").uncheck()
    expect(output.locator(".tw-fair")).to_be_visible()
    output.get_by_role("button", name="Odds").click()
    expect(output.get_by_role("checkbox")).to_be_checked()


def test_two_views_and_a_page_reload(lab):
    first, second = lab.widget(EXAMPLE), lab.widget("board")
    control(second, "D").click()
    at_step(first, 1)
    lab.command("docmanager:save")
    lab.page.reload()
    control(first, "B").click()
    at_step(second, 2)


def test_a_double_click_is_one_click(lab):
    widget = lab.widget("board = tw.play(1, deals=[(4, 2, 3, 6, 1, 5)]); board")
    control(widget, "D").hover()
    lab.page.mouse.down()
    lab.page.mouse.up()
    at_step(widget, 1)
    control(widget, "B").hover()
    lab.page.mouse.down(click_count=2)
    lab.page.mouse.up(click_count=2)
    assert lab.value("board.game.step") == "1"


def test_a_restarted_kernel_is_explained(lab):
    widget = lab.widget(EXAMPLE)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    control(widget, "E").click()
    expect(widget.get_by_role("alert")).to_contain_text("Run All Cells")


def test_a_click_during_a_long_cell_is_explained_and_counts(lab):
    widget = lab.widget(EXAMPLE)
    # Holding the lock delays the click also in kernels that handle it on another thread.
    with lab.busy(holding="board.game.lock"):
        control(widget, "E").click()
        expect(widget.get_by_role("alert")).to_contain_text("The kernel is busy")
    at_step(widget, 1)
    expect(widget.locator(".tw-notice")).to_be_empty()


def test_an_error_in_a_handler_shows_in_the_widget(lab):
    widget = lab.widget("def broken(observation):\n    return 1 / 0\ntw.play([broken], pace=0)")
    expect(widget.get_by_role("alert")).to_contain_text(
        re.compile("broken failed at step 0.*ZeroDivisionError")
    )


def test_a_notebook_reopened_with_no_kernel_shows_the_last_position(lab):
    widget = lab.widget(EXAMPLE)
    still = lab.page.locator("img.tw-still")
    lab.run("board.game.uncover('D')")
    expect(still).to_have_attribute("alt", re.compile("Ana lifted D"))
    control(widget, "B").click()
    expect(still).to_have_attribute("alt", re.compile("Bruno lifted B"))
    expect(still).to_be_hidden()
    lab.command("docmanager:save")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.page.reload()
    expect(still).to_be_visible()
    expect(still).to_have_attribute("alt", re.compile("Bruno lifted B"))
    assert still.evaluate("image => image.naturalWidth") > 800
    lab.wait_until_idle()
    complaint = lab.page.get_by_text("model not found")
    complaint.wait_for(state="attached")  # it comes a while after the picture
    expect(complaint).to_be_hidden()
