import json
import re

import pytest
from viewing import HISTORY, click

import tiles_widget as tw

SAME_IN_VIEW = [
    {"seed": "first secret", "deals": [(4, 2, 3, 6, 1, 5), (6, 5, 4, 3, 2, 1)]},
    {"seed": "second secret", "deals": [(4, 2, 3, 5, 1, 6), (2, 5, 3, 6, 4, 1)]},
]


@pytest.mark.parametrize("show_odds", [True, False])
def test_the_same_visible_history_sends_the_same_bytes(show_odds):
    def everything_sent(secrets):
        board = tw.play(["Ana", "Bruno"], show_odds=show_odds, **secrets)
        state = board.get_state()
        sent = [{name: value for name, value in state.items() if name != "layout"}]
        board._send = lambda message, buffers=None: sent.append(message)
        for action in [*HISTORY, "Z"]:
            sent.append(click(board, action))
            game = board.game
            shown = [game, game.state, game.belief(), game.observation()]
            sent.extend([board._still_bundle(), repr(game.at(game.step))])
            sent.extend((repr(thing), thing._repr_html_()) for thing in shown)
            sent.append(
                [bot(game.observation()) for bot in [tw.bots.Greedy()] if game.state.phase == "collect"]
            )
        for step in range(8):
            board.step = step
        return json.dumps(sent)

    first, second = map(everything_sent, SAME_IN_VIEW)
    assert first == second
    assert "secret" not in first
    assert first.count("revision") > 15


def test_bots_act_the_same_whatever_is_hidden():
    games = [tw.Game(seed=1, deals=secrets["deals"]) for secrets in SAME_IN_VIEW]
    for action in HISTORY:
        assert games[0].observation() == games[1].observation()
        assert not hasattr(games[0].observation(), "tiles")
        for bot in (tw.bots.Random(), tw.bots.Greedy(), tw.bots.Greedy(1)):
            assert bot(games[0].observation()) == bot(games[1].observation())
        for game in games:
            game.act(action)


def test_xray_shows_the_tiles_but_is_never_saved(example):
    board = tw.GameWidget(example)
    still = board._still_bundle()
    board.xray = True
    assert "Slot D, X-ray: 6" in json.dumps(board.scene)
    assert board._still_bundle() == still


def test_hidden_odds_give_away_no_capped_tile(example):
    board = tw.GameWidget(example, show_odds=False)
    for action in HISTORY[:4]:
        example.act(action)
    assert (board.scene["odds"], board.scene["landings"]) == (None, {})
    assert [move["short"] for move in board.scene["timeline"]["moves"]] == [
        "start",
        "moved",
        "took",
        "moved",
        "moved",
    ]
    for step in range(4):
        board.step = step
        scene = json.dumps([board.scene, board._still_bundle()["text/plain"]])
        assert not re.search("data-slot|data-tile|lifted|showing", scene)
        assert board.scene["motion"] is None
        assert click(board, "D") == "That cannot be played now."


def test_a_locked_board_ignores_the_switches_that_give_tiles_away(example):
    board = tw.GameWidget(example, show_odds=False, locked=True)
    click(board, None, type="set", xray=True, show_odds=True, locked=False, paused=True)
    assert (board.xray, board.show_odds, board.locked, board.paused) == (False, False, True, True)
