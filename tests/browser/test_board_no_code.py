"""All that a player can do with the board's own buttons, and what a second press does."""

import re

from playwright.sync_api import expect

EXAMPLE = 'board = tw.play(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5)]{}); board'


def at_step(widget, step):
    expect(widget.locator(".tw-board")).to_have_attribute("data-step", str(step))


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def test_set_up_save_open_and_go_back(lab):
    widget = lab.widget(EXAMPLE.format(""))
    widget.locator("[data-slot=D]").click()
    at_step(widget, 1)
    press(widget, "New game")
    widget.get_by_label("Name: Player 1").fill("")
    lab.page.keyboard.type("Dada")
    widget.get_by_label("Player 2", exact=True).select_option("easy")
    press(widget, "Add a player")
    widget.get_by_label("Rounds").fill("2")
    widget.get_by_label("A fair game").check()
    assert lab.serious_violations(widget) == []
    widget.get_by_role("button", name="Start").dblclick()
    expect(widget.locator(".tw-players")).to_contain_text("Easy bot")
    assert lab.value("board.game.names, board.game.rounds") == "(('Dada', 'Easy bot', 'Player 3'), 2)"
    with lab.page.expect_download() as download:
        press(widget, "Save")
    press(widget, "Back to the last game")
    at_step(widget, 1)
    expect(widget.locator(".tw-odds")).to_be_visible()
    press(widget, "New game")
    with lab.page.expect_file_chooser() as chooser:
        press(widget, "Open a saved game")
    chooser.value.set_files(download.value.path())
    expect(widget.locator(".tw-players")).to_contain_text("Dada")
    expect(widget.locator(".tw-fair")).to_be_visible()
    expect(widget.get_by_role("button", name="X-ray")).to_have_count(0)
    assert lab.errors == []


def test_how_to_play_reasons_and_ready_questions(lab):
    widget = lab.widget(EXAMPLE.format(""))
    press(widget, "How to play")
    widget.locator("[data-slot=D]").click()
    expect(widget.locator(".tw-guide")).to_contain_text("remember it")
    press(widget, "Close")
    widget.locator("[data-row=C] td").last.click()
    expect(widget.locator(".tw-reason")).to_contain_text("The 6 was seen in D")
    widget.locator("[data-slot=B]").hover()
    widget.locator(".tw-marks g[data-space='16']").click()
    expect(widget.locator(".tw-reason")).to_contain_text("it takes a 2 to reach space 16")
    assert lab.serious_violations(widget) == []
    press(widget, "Questions")
    widget.get_by_label("The 6 is in F").click()
    expect(widget.locator(".tw-watch")).to_contain_text("The 6 is in F")


def test_a_second_enter_neither_lifts_a_cap_nor_wipes_the_match(lab):
    keys = lab.page.keyboard
    ordinary = EXAMPLE.format("")
    winning = "board = tw.play(tw.position({'B': 1, 'E': 6}, chips=[2, 3, 4])); board"
    for cell, slot in (ordinary, "E"), (winning, "B"):
        widget = lab.widget(cell)
        widget.locator(f"[data-slot={slot}]").click()
        expect(widget.locator("[data-action=take]")).to_be_focused()
        for pause in 250, 1000, 300:
            keys.press("Enter")
            lab.page.wait_for_timeout(pause)
        assert lab.value("board.game.last_step") == "2"
    expect(widget.locator(".tw-game-over")).to_be_visible()


def test_the_keys_go_on_working_while_a_fair_game_is_veiled(lab):
    widget, keys = lab.widget(EXAMPLE.format(", show_odds=False, locked=True")), lab.page.keyboard
    widget.locator("[data-slot=A]").focus()
    for step, key in (
        (1, "d"),
        (2, "f"),
        (1, "ArrowLeft"),
        (0, "ArrowLeft"),
        (1, "ArrowRight"),
        (2, "ArrowRight"),
    ):
        keys.press("Shift")  # any key skips ahead
        keys.press(key)
        at_step(widget, step)
    assert widget.evaluate("root => root.getAnimations({ subtree: true }).length") == 0


def test_the_still_hides_with_none_of_jupyters_class_names(lab):
    lab.widget(EXAMPLE.format(""))
    still = lab.page.locator("img.tw-still")
    expect(still).to_be_attached()
    lab.page.evaluate(
        "document.querySelectorAll('.jp-OutputArea-child').forEach(each => each.className = '')"
    )
    expect(still).to_be_hidden()


def test_a_lost_connection_is_not_called_a_busy_kernel(new_lab):
    lab, sockets, is_cut = new_lab(), [], []

    def relay(socket):
        if is_cut:
            socket.close(code=1011)
        else:
            socket.connect_to_server()
            sockets.append(socket)

    lab.page.route_web_socket(re.compile("/api/kernels/"), relay)
    widget = lab.load().widget(EXAMPLE.format(""))
    is_cut.append(True)
    for socket in sockets:
        socket.close(code=1011)
    widget.locator("[data-slot=E]").click()
    expect(widget.get_by_role("alert")).to_contain_text("connection to Jupyter has been lost")


def test_a_board_from_saved_widget_state_says_that_nothing_is_behind_it(lab):
    lab.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")
    widget = lab.widget(EXAMPLE.format(""))
    lab.command("docmanager:save")
    lab.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.page.reload()
    widget.locator("[data-slot=E]").click()
    expect(widget.get_by_role("alert")).to_contain_text("Run All Cells")


def test_the_grid_is_one_stop_for_tab_and_its_keys_do_not_step_the_game(lab):
    widget = lab.widget(EXAMPLE.format(""))
    widget.locator("[data-slot=D]").click()
    at_step(widget, 1)
    expect(widget.locator(".tw-grid [tabindex='0']")).to_have_count(1)
    widget.locator(".tw-grid [tabindex='0']").focus()
    for key in (
        "End",
        "Home",
        "ArrowLeft",
        "ArrowUp",
        "ArrowDown",
        "ArrowRight",
        "ArrowRight",
        "ArrowLeft",
        "Enter",
    ):
        lab.page.keyboard.press(key)
    expect(widget.locator(".tw-reason")).to_contain_text("B is equally likely")
    expect(widget.locator(".tw-reason")).to_contain_text("The 2 is on 1 of these 5 tiles")
    lab.page.keyboard.press("Escape")
    expect(widget.locator(".tw-reason")).to_have_count(0)
    at_step(widget, 1)
    widget.locator("[data-row=C] td").last.dblclick()
    lab.wait_until_idle()
    expect(widget.locator(".tw-reason")).to_contain_text("The 6 was seen in D")
    assert lab.page.evaluate("getSelection().toString()") == ""


def test_a_busy_kernel_is_announced_in_view_and_moves_no_cap(lab):
    widget = lab.widget(EXAMPLE.format(""))
    height = widget.bounding_box()["height"]
    lab.run("print('\\n' * 60)")
    with lab.busy():
        widget.locator("[data-slot=D]").evaluate("cap => cap.scrollIntoView({block: 'start'})")
        widget.locator("[data-slot=D]").click()
        expect(widget.locator(".tw-notice")).to_contain_text("busy")
        expect(widget.locator(".tw-notice")).to_be_in_viewport(ratio=0.9)
        assert widget.bounding_box()["height"] == height
    at_step(widget, 1)


def test_a_game_can_be_had_back_after_shift_enter_twice_though_a_bot_starts(lab):
    widget = lab.widget('board = tw.play([lambda seen: "D", "Ana"], deals=[(4, 2, 3, 6, 1, 5)]); board')
    at_step(widget, 1)
    widget.locator("[data-slot=C]").click()
    at_step(widget, 2)
    for _ in range(2):
        old_board = widget.element_handle()
        lab.page.locator(".jp-CodeCell .cm-content").nth(1).click()
        lab.page.keyboard.press("Shift+Enter")
        lab.page.wait_for_function("board => !board.isConnected", arg=old_board)
        at_step(widget, 1)
    press(widget, "Back to the last game")
    expect(widget.get_by_role("button", name="Take")).to_be_visible()
    at_step(widget, 2)
