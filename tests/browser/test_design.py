"""The designer, driven as a student would."""

import re

import pytest
from fitting import cut_off, is_on_screen, use_font
from playwright.sync_api import expect

CROWDED = (
    "tw.Rules(board=tw.Board(40, jumps={4: 15, 33: 24}), tiles=(1, 2, 3, 4, 5, 6, -17, 20), "
    'unfinished="zero", after_reshuffle="end_turn")'
)


def space(widget, number):
    return widget.locator(f"[data-design-space='{number}']")


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def wait_for_figures(widget):
    """Until the experts have begun, as they go on for a minute."""
    expect(widget.locator(".tw-design-figures tbody tr").first.locator("b").last).to_contain_text(
        "±", timeout=180_000
    )


def test_a_game_is_designed_by_mouse_touch_and_keyboard_and_then_played(lab):
    widget = lab.widget("editor = tw.design()\neditor")
    code, keys = widget.locator("code"), lab.page.keyboard
    widget.get_by_label("Spaces in the ring").select_option("8")
    expect(code).to_contain_text("length=8, yellow=[2, 5]")
    space(widget, 5).tap()
    space(widget, 5).focus()
    for key in ("ArrowRight", "d", "d", "Enter"):
        keys.press(key)
    expect(code).to_contain_text("yellow=[2, 6]")
    wait_for_figures(widget)
    expect(widget.get_by_role("row", name="First player").get_by_role("cell")).to_contain_text(
        ["%", "%", "%"]
    )

    button(widget, "Jump").click()
    space(widget, 1).click()
    space(widget, 4).click()
    expect(widget.locator(".tw-design-problem")).to_contain_text("cannot be played")
    expect(button(widget, "Play this design")).to_be_disabled()
    button(widget, "Undo").click()
    button(widget, "Chip 2").click()
    space(widget, 4).click()
    expect(code).to_contain_text("2: 4")
    assert lab.value("editor.rules.ring.chips[2]") == "4"

    button(widget, "Play this design").click()
    expect(widget.locator(".tw-board")).to_be_focused()
    widget.locator("[data-slot=B]").click()
    expect(widget.locator(".tw-board")).not_to_have_attribute("data-step", "0")
    assert lab.serious_violations(widget) == []
    widget.get_by_role("button", name="Back to the design").click()
    expect(button(widget, "Play this design")).to_be_focused()
    assert not lab.errors


def test_shift_enter_keeps_the_design(lab):
    widget = lab.widget("editor = tw.design(); editor")
    space(widget, 3).click()
    expect(widget.locator("code")).to_contain_text("yellow=[2, 3, 5,")
    old_designer = widget.element_handle()
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function("designer => !designer.isConnected", arg=old_designer)
    expect(widget.locator("code")).to_contain_text("yellow=[2, 3, 5,")
    assert lab.value("3 in editor.rules.ring.yellow") == "True"


def test_a_journal_keeps_the_design_through_a_reload_and_a_restart(lab):
    lab.run('work = tw.journal("Designs", name="Ana")')
    widget = lab.widget("tw.design()")
    space(widget, 3).click()
    expect(widget.locator("code")).to_contain_text("yellow=[2, 3, 5,")
    lab.command("docmanager:save")
    lab.page.reload()
    space(widget, 4).click()
    expect(widget.locator("code")).to_contain_text("yellow=[2, 3, 4, 5,")
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    lab.command("notebook:run-all-cells")
    space(widget, 2).click()
    expect(widget.locator("code")).to_contain_text("yellow=[3, 4, 5,")


@pytest.mark.parametrize(("lang", "theme"), [("en", "light"), ("pt-BR", "dark")])
def test_it_fits_a_laptop_and_a_phone(lab, lang, theme):
    lab.set_theme(theme)
    use_font(lab.page, "wide")
    widget = lab.widget(f"tw.design({CROWDED}, lang={lang!r})")
    wait_for_figures(widget)
    widget.evaluate("root => root.scrollIntoView({ block: 'center' })")
    assert is_on_screen(widget)
    assert (cut_off(widget), lab.serious_violations(widget)) == ([], [])
    widget.get_by_role("button", name="Compar").click()
    expect(widget.locator(".tw-design-comparison table")).to_be_visible(timeout=180_000)
    assert (cut_off(widget), lab.serious_violations(widget)) == ([], [])
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 390, "height": 844})
    expect(widget.locator(".tw-design-editor")).not_to_have_css("grid-template-columns", re.compile(" "))
    assert (cut_off(widget), lab.serious_violations(widget)) == ([], [])
    space(widget, 3).click()
    expect(widget.locator(".tw-design-comparison")).to_be_empty()


def test_with_no_journal_the_design_outlasts_a_restart(lab):
    widget = lab.widget("editor = tw.design(); editor")
    space(widget, 3).click()
    expect(widget.locator("code")).to_contain_text("yellow=[2, 3, 5,")
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    lab.command("notebook:run-all-cells")
    space(widget, 2).click()
    expect(widget.locator("code")).to_contain_text("yellow=[3, 5,")
    button(widget, "Start again").click()
    expect(widget.locator("code")).to_have_text("tw.Rules()")


def test_the_designer_follows_the_cells_of_its_house_rule(lab):
    rule = "def bonus(move):\n    if move.number == LUCKY:\n        move.again = {}"
    lab.run(rule.format(True))
    widget = lab.widget("tw.design(tw.Rules(house_rule=bonus))")
    expect(widget.locator(".tw-design-problem")).to_contain_text("LUCKY", timeout=180_000)
    lab.run("LUCKY = 6")
    button(widget, "Measure again").click()
    expect(widget).to_contain_text("House rule: bonus", timeout=180_000)
    length = widget.get_by_role("row", name="Length").get_by_role("cell").first
    before = length.inner_text()
    lab.run(rule.format(False))
    button(widget, "Measure again").click()
    expect(length).not_to_have_text(re.compile(f"…|{before}"), timeout=180_000)


def test_a_house_rule_joins_the_menu_and_outlasts_a_restart(lab):
    widget = lab.widget("tw.design()")
    space(widget, 3).click()
    lab.run("def bonus(move):\n    move.again = move.number == 6 or None")
    widget.get_by_label("House rule").select_option("bonus")
    expect(widget.locator("code")).to_contain_text(re.compile(r"yellow=\[2, 3, 5,.*house_rule=bonus"))
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    lab.command("notebook:run-all-cells")
    space(widget, 2).click()
    expect(widget.locator("code")).to_contain_text(re.compile(r"yellow=\[3, 5,.*house_rule=bonus"))
    widget.get_by_label("House rule").select_option("none")
    expect(widget.locator("code")).not_to_contain_text("bonus")


def test_a_copy_of_a_notebook_has_its_own_design_and_a_renamed_one_keeps_it(lab):
    widget = lab.widget("tw.design()")
    space(widget, 3).click()
    expect(widget.locator("code")).to_contain_text("yellow=[2, 3, 5,")
    lab.command("docmanager:save")
    first = lab.folder / lab.name
    copy, renamed = (first.with_stem(f"{first.stem}-{ending}") for ending in ("copy", "renamed"))
    copy.write_bytes(first.read_bytes())
    first.rename(renamed)
    for file, yellow in ((copy, "yellow=[5,"), (renamed, "yellow=[3, 5,")):
        lab.open(file.name).command("notebook:run-all-cells")
        space(widget, 2).click()
        expect(widget.locator("code")).to_contain_text(yellow)
