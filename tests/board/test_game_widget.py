import numpy as np
import pytest
from viewing import HISTORY, click

import tiles_widget as tw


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
    with pytest.raises(ValueError, match=r"Perfect cannot play.*Expert.*one or two players"):
        tw.play(["Ana", tw.bots.Perfect(), "Bo"])


def test_a_new_board_is_drawn_once(monkeypatch):
    draws = []
    monkeypatch.setattr(tw.GameWidget, "_draw", lambda board: draws.append(board) or {})
    board = tw.play(memory=1, xray=True)
    assert draws == [board]


def test_a_click_sends_one_scene_and_then_its_reply(example):
    board = tw.GameWidget(example)
    sent = []
    board._send = lambda message, buffers=None: sent.append(message)
    click(board, "E")
    assert [message["method"] for message in sent] == ["update", "custom"]


def test_a_step_may_be_one_of_numpys_numbers(example):
    board = tw.GameWidget(example)
    for action in HISTORY:
        example.act(action)
    board.step = np.int64(3)
    assert (type(board.step), board.step, example.step) == (int, 3, 3)


def test_a_closed_board_leaves_its_game_alone(example):
    board = tw.GameWidget(example)
    board.close()
    example.uncover("E")
    assert board.step == 0
    board.step = 0
    board.coach = True
    board.game = tw.Game()
    assert (example.step, board.activity._coach) == (1, None)
