"""The board on every screen, in a wide font and a narrow one."""

import shutil
from pathlib import Path

import pytest
from fitting import FONTS, cut_off, is_on_screen, use_font
from places import ROOT
from playwright.sync_api import expect

NOTEBOOKS = ROOT / "notebooks"
FOUR_LONG_NAMES = """
names = ["Maria Eduarda de Albuquerque", "João Pedro Nascimento", "Ana Carolina Vasconcelos"]
names.append("Luiz Henrique Guimarães")
game = tw.Game(names, rounds=3, seed=1, lang="pt-BR")
def play_until(done):
    while not done(game.state):
        game.act("next_round" if game.state.phase == "round_over" else tw.bots.Greedy()(game.observation()))
play_until(lambda state: state.round == 3 and state.phase == "collect")
board = tw.play(game)
board
"""


def in_every_font(widget):
    for font in FONTS:
        use_font(widget.page, font)
        assert cut_off(widget) == [], font
        yield font


def test_cut_off_text_is_found(lab):
    widget = lab.widget("tw.play(['Maria Eduarda de Albuquerque'] * 2)")
    squeezed = "white-space: nowrap; overflow: hidden; width: 3em; flex: none"
    widget.locator(".tw-player > b").first.evaluate("(name, style) => name.style.cssText = style", squeezed)
    assert "Maria Eduarda de Albuquerque 1" in cut_off(widget)


@pytest.mark.parametrize("name", ["play.ipynb", "pt-BR/jogar.ipynb"])
def test_the_whole_first_board_shows_as_its_notebook_opens(lab, name):
    copy = shutil.copy(NOTEBOOKS / name, lab.folder)
    lab.open(Path(copy).name)
    lab.page.locator(".jp-CodeCell .cm-content").first.click()
    lab.page.keyboard.press("Shift+Enter")
    widget = lab.page.locator(".tw").first
    widget.wait_for()
    for font in in_every_font(widget):
        assert is_on_screen(widget), font


def test_a_fair_game_from_the_set_up_screen_shows_whole(lab):
    lab.open(Path(shutil.copy(NOTEBOOKS / "play.ipynb", lab.folder / "fair.ipynb")).name)
    lab.page.locator(".jp-CodeCell .cm-content").first.click()
    lab.page.keyboard.press("Shift+Enter")
    widget = lab.page.locator(".tw").first
    widget.get_by_role("button", name="New game").click()
    widget.get_by_label("A fair game").check()
    widget.get_by_role("button", name="Start").click()
    expect(widget.locator(".tw-board[data-has-odds=false]")).to_be_in_viewport(ratio=0.999)


def test_with_the_odds_hidden_the_table_takes_their_room(lab):
    widget = lab.widget("board = tw.play(); board")
    before = widget.locator(".tw-table").bounding_box()["width"]
    lab.value("setattr(board, 'show_odds', False)")
    expect(widget.locator(".tw-fair")).to_be_visible()
    assert widget.locator(".tw-table").bounding_box()["width"] > 1.2 * before
    assert widget.bounding_box()["height"] <= lab.page.locator(".jp-Notebook").bounding_box()["height"]


def test_four_long_names_fit_a_small_projector_to_the_end_of_the_game(new_lab):
    lab = new_lab(viewport={"width": 1024, "height": 768}).load()
    widget = lab.widget(FOUR_LONG_NAMES)
    widget.get_by_role("button", name="Modo projetor").click()
    expect(lab.page.locator(".tw:fullscreen")).to_be_visible()
    for ending in "collect", "game_over":
        lab.value(f"play_until(lambda state: state.phase == {ending!r})")
        expect(widget.locator(".tw-game-over")).to_have_count(int(ending == "game_over"))
        for font in in_every_font(widget):
            assert widget.evaluate("root => root.scrollHeight <= root.clientHeight"), (font, ending)


@pytest.mark.parametrize("size", [(768, 1024), (360, 700)], ids=["tablet", "phone"])
def test_it_plays_by_touch_with_large_targets(new_lab, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    lab = new_lab(viewport=viewport, has_touch=True, is_mobile=True).load()
    lab.command("application:toggle-left-area")
    widget = lab.widget("tw.play(['Maria Eduarda', tw.bots.Greedy()], lang='pt-BR', memory=2, paused=True)")
    widget.get_by_role("button", name="Modo projetor").tap()
    widget.locator("[data-slot=B]").tap()
    expect(widget.locator(".tw-board")).to_have_attribute("data-step", "1")
    widget.locator("[data-row=C] td").first.tap()
    expect(widget.locator(".tw-reason")).to_be_visible()
    for _font in in_every_font(widget):
        boxes = [each.bounding_box() for each in widget.locator("button:visible, select").all()]
        assert min(box["height"] for box in boxes) >= 43.5
    widget.get_by_role("button", name="Novo jogo").tap()
    assert list(in_every_font(widget))


@pytest.mark.parametrize(
    "container",
    ["w.Box([{}])", "w.HBox([w.VBox([w.Label('A'), {}]), w.Label('B')])", "w.GridBox([{}])", "w.Tab([{}])"],
)
def test_every_widget_has_room_in_a_container(lab, container):
    for made in "tw.play()", "tw.experiment(tw.tile('C') == 3)":
        widget = lab.widget(f"import ipywidgets as w\n{container.format(made)}")
        assert (
            600
            < widget.bounding_box()["width"]
            <= widget.page.locator(".jp-Notebook").bounding_box()["width"]
        )


def test_showing_other_widgets_does_not_restyle_a_board(lab):
    widget = lab.widget("tw.play(['Ana', tw.bots.Random()], paused=True)")
    sizes = "root => [...root.querySelectorAll('*')].map(each => [each.offsetWidth, each.offsetHeight])"
    before = widget.evaluate(sizes)
    for other in "tw.experiment(tw.tile('C') == 3)", "tw.marks()", "tw.predict(1, 'One?')":
        lab.widget(other)
    assert widget.evaluate(sizes) == before


def test_pinned_charts_fill_the_panel_on_the_projector(lab):
    widget = lab.widget("board = tw.play(); board.watch(tw.tile('C') == 3); board")
    widget.get_by_role("button", name="Projector mode").click()
    expect(lab.page.locator(".tw:fullscreen")).to_be_visible()
    chart, panel = (widget.locator(part).bounding_box() for part in ("[preserveAspectRatio]", ".tw-panel"))
    assert chart["height"] > 0.35 * panel["height"]
