"""One option's way through all that must know of it. Each step raises if the option is lost or ignored."""

import base64
import re
from html import unescape
from unittest import mock

from solver_oracle import Oracle
from viewing import tell

import tiles_widget as tw
from tiles_widget.bots import Greedy, Random
from tiles_widget.engine.rules import OPTIONS
from tiles_widget.simulation.series import Series, record_of

# Small enough to solve in a moment.
BASE = tw.Rules(board=tw.Board(8, yellow=[1, 2, 5, 6]), tiles=(1, 2, 3))
PLAYERS = [Greedy(1), Random(), Greedy(), Random()]


def changes():
    """For each simple option, every word and the ends of its range, but for the default."""
    for name, option in OPTIONS.items():
        ends = (option.between.low, option.between.low + 1, option.between.high) if option.between else ()
        yield from ((name, value) for value in (*ends, *option.words) if value != option.default)


def through_a_save(rules, name, folder):
    game = tw.Game(PLAYERS, rules, seed=1)
    for _ in range(10):
        game.play_bot()
    game.save(folder / "game.json")
    assert tw.Game.load(folder / "game.json").state == game.state


def through_the_designer(rules, name, folder):
    assert tw.design(rules).rules == rules
    editor = tw.design(BASE)
    [menu] = [menu for menu in editor.scene["editor"]["menus"] if menu["name"] == name]
    choice = menu["choices"].index(OPTIONS[name].value_label(getattr(rules, name), "en"))
    tell(editor, type="menu", name=name, choice=choice)
    assert (editor.rules, menu["label"]) == (rules, OPTIONS[name].label("en"))


def through_the_picture(rules, name, folder):
    picture = unescape(base64.b64decode(re.search(r'base64,([^"]+)', rules._repr_html_())[1]).decode())
    assert f">{name} = {getattr(rules, name)!r}<" in picture
    assert OPTIONS[name].label("en") in picture


def through_the_paper_board(rules, name, folder):
    usual, changed = (tw.print_board(each, path=folder).path.read_text("utf-8") for each in (BASE, rules))
    assert re.findall("<li>.*</li>", changed) != re.findall("<li>.*</li>", usual)


def through_the_simulator(rules, name, folder):
    series = Series(tuple(PLAYERS), rules, 2, 200, seed=1)
    assert interpreted_records(series) == [record_of(series.game(index)) for index in range(3)]


def interpreted_records(series):
    with mock.patch.object(Series, "compiled", False):
        return series.play(0, 3)[0].tolist()


def through_the_solver(rules, name, folder):
    """It either names the option in a refusal, or its values obey the game's own rules."""
    try:
        solution = tw.solve(rules)
    except tw.TilesError as refusal:
        assert name.replace("_", " ") in str(refusal).replace("_", " ")
        return
    game = tw.Game(1, rules, seed=1)
    oracle = Oracle(game)
    assert abs(solution.value(game) - oracle.values[0][0]) < 1e-5


STEPS = (
    through_a_save,
    through_the_designer,
    through_the_picture,
    through_the_paper_board,
    through_the_simulator,
    through_the_solver,
)
