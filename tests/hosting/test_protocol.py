"""Python and the views agree on every scene and message."""

import runpy
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from places import ROOT
from viewing import HISTORY, tell

import tiles_widget as tw
from tiles_widget.board import messages, scene
from tiles_widget.classroom.rooms.scenes.scene_types import InRoom
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.scenes import LiveScene
from tiles_widget.text import section

GENERATOR = runpy.run_path(str(ROOT / "js/generate_types.py"))


def test_the_typescript_is_what_python_declares():
    committed = GENERATOR["TARGET"].read_text(encoding="utf-8")
    assert committed == GENERATOR["protocol"](), "run `npm run types` in js/"


def fits(value, hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if hint == Node:
        return [type(part) for part in value or ()] == [str, dict, list]
    if origin in (Union, UnionType):
        return any(fits(value, each) for each in arguments)
    if is_typeddict(hint):
        fields = get_type_hints(hint)
        has_its_keys = isinstance(value, dict) and hint.__required_keys__ <= value.keys() <= fields.keys()
        return has_its_keys and all(fits(value[name], fields[name]) for name in value)
    if origin is Literal:
        return value in arguments
    if origin is dict:
        return all(fits(each, arguments[1]) for each in value.values())
    if origin in (list, tuple):
        return all(fits(each, arguments[0]) for each in value)
    return type(value) is hint


def assert_sends_what_it_declares(widget):
    draw = widget.activity.scene if isinstance(widget, tw.GameWidget) else widget._draw
    declared = (
        get_type_hints(get_type_hints(draw)["return"]) | get_type_hints(LiveScene) | get_type_hints(InRoom)
    )
    assert widget.scene.keys() == declared.keys()
    assert [name for name, hint in declared.items() if not fits(widget.scene[name], hint)] == []


@pytest.mark.parametrize("show_odds", [True, False])
def test_a_board_sends_what_it_declares(example, show_odds):
    board = tw.play(example, show_odds=show_odds, memory=1)
    board.watch(tw.tile("C") == 3)
    for action in HISTORY:
        example.act(action)
        assert_sends_what_it_declares(board)


def test_the_other_widgets_send_what_they_declare():
    trying = tw.experiment(tw.tile("C") == 3, trials=10)
    asking = tw.predict(trying.exact)
    results = tw.pool()
    for widget, message in [
        (trying, {"type": "run", "count": 10}),
        (asking, {"type": "commit", "guess": "1/2", "reason": "a hunch"}),
        (results, {"type": "add", "text": "Ana: 1/2"}),
    ]:
        assert_sends_what_it_declares(widget)
        assert tell(widget, **message) is None
        assert_sends_what_it_declares(widget)


def test_the_board_has_a_word_for_every_control():
    assert set(scene.BoardWords.__annotations__) == set(section("controls", "en"))


def test_the_view_may_ask_for_any_setting_but_the_lock():
    settings = get_type_hints(scene.BoardSettings)
    asked = get_type_hints(messages.SetMessage)
    del settings["locked"], asked["type"]
    assert asked == settings
