import json

import pytest
from hypothesis import given
from strategies import games
from viewing import HISTORY, svg_of

import tiles_widget as tw


def test_steps_ahead_are_not_spoilt(example):
    board = tw.GameWidget(example)
    for action in HISTORY[:4]:
        example.act(action)
    example.goto(2)
    assert [move["short"] for move in board.scene["timeline"]["moves"]] == [
        "start",
        "E = 1",
        "took 1",
        "…",
        "…",
    ]


def test_the_third_tile_is_seen_before_the_shuffle(example):
    board = tw.GameWidget(example)
    for action in HISTORY[:5]:
        example.act(action)
    before, after = board.scene["prelude"], board.scene
    assert "Slot A, showing 4" in json.dumps(before["tabletop"])
    assert "Slot A, free and face down" in json.dumps(after["tabletop"])
    assert [frame["odds"]["count"].split()[0] for frame in (before, after)] == ["2", "720"]


def test_portuguese():
    board = tw.play(lang="pt-BR", as_percent=True)
    assert board.scene["prompt"] == "Jogador 1, levante uma tampa."
    assert board.scene["odds"]["rows"][0]["cells"][0]["text"] == "16,7%"
    assert "720 arranjos ainda possíveis" in "".join(svg_of(board.game.belief()).itertext())


@pytest.mark.slow
@given(games(most_steps=12))
def test_every_option_can_be_drawn(game):
    end = game.step
    game.goto(0)
    board = tw.GameWidget(game, memory=2, lang="pt-BR")
    for _ in range(end):
        game.redo()
        assert json.loads(json.dumps(board.scene))["timeline"]["step"] == game.step
    for thing in (game, game.state, game.belief(), game.rules, game.rules.ring):
        assert svg_of(thing).get("aria-label")
    board.close()
