import json

import ipywidgets
import numpy as np
import pytest

import tiles_widget as tw


def test_settings_link_and_are_checked(example):
    board, slider = tw.GameWidget(example), ipywidgets.IntSlider(2)
    example.uncover("D")
    example.uncover("B")
    ipywidgets.link((slider, "value"), (board, "memory"))
    assert board.scene["odds"]["count"] == "24 arrangements still possible"
    slider.value = 0
    assert board.scene["odds"]["count"] == "120 arrangements still possible"
    with pytest.raises(ValueError, match="memory must be"):
        board.memory = -1
    with pytest.raises(ValueError, match=r"no setting showodds\. Did you mean show_odds"):
        tw.play(showodds=False)
    with pytest.raises(ValueError, match="already has its rules"):
        tw.play(example, rounds=3)


@pytest.mark.parametrize(
    ("name", "value", "held"),
    [
        ("pace", np.float32(1), 1.0),
        ("pace", 2, 2.0),
        ("memory", np.int64(2), 2),
        ("memory", 2.0, 2),
        ("show_odds", np.True_, True),
        ("show_odds", np.False_, False),
        ("locked", 1, True),
        ("lang", np.str_("pt"), "pt-BR"),
    ],
)
def test_a_setting_is_held_in_its_plain_form(name, value, held):
    set_later = tw.play()
    setattr(set_later, name, value)
    for board in (tw.play(**{name: value}), tw.GameWidget(**{name: value}), set_later):
        assert (type(getattr(board, name)), getattr(board, name)) == (type(held), held)
        assert json.loads(json.dumps(board.scene))["settings"] == board.scene["settings"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("pace", value) for value in ("slow", None, True, -1, 61, float("nan"), 10**400)),
        *(("show_odds", value) for value in ("no", None, 2, np.array([True, False]))),
        ("memory", 1.5),
        ("lang", 3),
        ("lang", "Klingon"),
        ("step", 1),
        ("step", "first"),
        ("game", None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_setting_is_refused_and_changes_nothing(name, value):
    board = tw.play()
    before = getattr(board, name)
    with pytest.raises(tw.TilesError):
        setattr(board, name, value)
    assert getattr(board, name) == before
    if name != "game":
        with pytest.raises(tw.TilesError):
            tw.play(**{name: value})


@pytest.mark.parametrize("make", [tw.play, tw.GameWidget])
def test_a_wrong_keyword_is_told_what_to_write(make):
    with pytest.raises(TypeError, match="Did you mean xray"):
        make(x_ray=True)
    with pytest.raises(tw.TilesError, match=r"rules=tw.Rules\(collect=...\)"):
        make(collect="forced")


def test_a_layout_is_passed_on():
    assert tw.play(layout={"width": "800px"}).layout.width == "800px"
    layout = ipywidgets.Layout()
    assert tw.GameWidget(layout=layout).layout is layout
    with pytest.raises(tw.TilesError, match="layout"):
        tw.play(layout="wide")
