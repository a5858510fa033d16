import base64
import json
import re
from xml.etree import ElementTree

import ipywidgets
import pytest
from hypothesis import given
from strategies import games

import tiles_widget as tw

SAME_IN_VIEW = [
    {"seed": "first secret", "deals": [(4, 2, 3, 6, 1, 5), (6, 5, 4, 3, 2, 1)]},
    {"seed": "second secret", "deals": [(4, 2, 3, 5, 1, 6), (2, 5, 3, 6, 4, 1)]},
]
HISTORY = ["E", "take", "B", "C", "A", "F", "B"]


def click(board, action, **more):
    """Sends what the view would, and gives back the error that the view would show."""
    replies, send = [], board.send
    board.send = lambda content: (replies.append(content), send(content))
    message = {"type": "act", "action": action, "revision": board.scene["revision"], "id": "x"} | more
    board._handle_custom_msg(message, [])
    del board.send
    return replies[-1]["error"]


def picture(thing):
    svg = base64.b64decode(re.search(r"base64,([^\"]+)", thing._repr_html_())[1])
    return ElementTree.fromstring(svg)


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


def test_board_and_game_follow_each_other(example):
    board, steps = tw.GameWidget(example), []
    board.observe(lambda change: steps.append(change.new), "step")
    example.uncover("E")
    assert board.scene["buttons"][0] == {"action": "take", "label": "Take it, making 1"}
    assert click(board, "take") is None
    assert (example.state.numbers, steps) == ((1, 0), [1, 2])
    click(board, "B", revision=board.scene["revision"] - 1)
    assert example.step == 2
    click(board, "new_game")
    example.undo()
    assert board.game is not example
    assert (board.step, board.game.players) == (0, example.players)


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


def test_the_browser_cannot_write_the_scene(example):
    board = tw.GameWidget(example)
    board.set_state({"scene": {"revision": 99}})
    assert board.scene["prompt"] == "Ana, lift a cap."


def test_the_third_tile_is_seen_before_the_shuffle(example):
    board = tw.GameWidget(example)
    for action in HISTORY[:5]:
        example.act(action)
    before, after = board.scene["prelude"], board.scene
    assert "Slot A, showing 4" in json.dumps(before["tabletop"])
    assert "Slot A, free and face down" in json.dumps(after["tabletop"])
    assert [frame["odds"]["count"].split()[0] for frame in (before, after)] == ["2", "720"]


def test_looking_back_sets_no_bot_moving():
    board = tw.play([tw.bots.Random()], seed=1)
    for _ in range(3):
        click(board, None, type="bot")
    board.step = 1
    click(board, None, type="bot")
    assert (board.scene["botDue"], board.step, board.game.last_step) == (False, 1, 3)


def test_a_failing_bot_is_shown_and_paused():
    board = tw.play([lambda observation: "A"], lang="pt-BR")
    assert "O robô <lambda> escolheu 'A'" in click(board, None, type="bot")
    assert not board.scene["botDue"]


def test_a_bot_that_is_getting_ready_says_so_and_is_asked_again():
    def slow(observation):
        return "B"

    answers = iter([False, False, True])
    slow.prepare = lambda rules, players: next(answers)
    board = tw.play([slow])
    click(board, None, type="bot")
    assert (board.step, board.scene["botDue"]) == (0, True)
    assert "working out" in board.scene["prompt"]
    click(board, None, type="bot")
    assert board.step == 1


def test_a_bot_that_cannot_play_is_refused_before_the_game():
    with pytest.raises(ValueError, match=r"Perfect cannot play.*Planner.*one or two players"):
        tw.play(["Ana", tw.bots.Perfect(), "Bo"])


def test_portuguese():
    board = tw.play(lang="pt-BR", as_percent=True)
    assert board.scene["prompt"] == "Jogador 1, levante uma tampa."
    assert board.scene["odds"]["rows"][0]["cells"][0]["text"] == "16,7%"
    assert "720 arranjos ainda possíveis" in "".join(picture(board.game.belief()).itertext())


def test_names_stay_text_in_pictures():
    name = '<script>"é🎲&{x}</script>'
    game = tw.Game([name])
    assert "<script" not in game._repr_html_()
    assert name in list(picture(game).itertext())


@given(games(most_steps=12))
def test_every_option_can_be_drawn(game):
    end = game.step
    game.goto(0)
    board = tw.GameWidget(game, memory=2, lang="pt-BR")
    for _ in range(end):
        game.redo()
        assert json.loads(json.dumps(board.scene))["timeline"]["step"] == game.step
    for thing in (game, game.state, game.belief(), game.rules, game.rules.ring):
        assert picture(thing).get("aria-label")
    board.close()


def test_rules_form_restarts_the_board_or_says_why_not():
    form = tw.RulesForm(tw.play(["Ana"], tw.Rules(board=tw.Board(12), house_rule=tw.house_rules.send_home)))
    form._fields["tiles"].value = "1, 1; −2 3"
    form._fields["reshuffle_after"].value = 0
    form._button.click()
    game = form.board.game
    assert game.rules.changes == {
        "board": tw.Board(12),
        "tiles": (1, 1, -2, 3),
        "reshuffle_after": None,
        "house_rule": tw.house_rules.send_home,
    }
    form._fields["tiles"].value = "<b>"
    form._button.click()
    assert "&lt;b&gt;" in form._message.value
    assert form.board.game is game
