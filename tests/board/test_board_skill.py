import pytest
from viewing import click, tell, text_in

import tiles_widget as tw
from tiles_widget.board import skill as board_skill


def finished(**settings):
    board = tw.play([tw.bots.Random(), "Ana"], seed=1, **settings)
    while board.game.state.phase != "game_over":
        board.game.act(tw.bots.Greedy()(board.game.observation()))
    return board


@pytest.mark.parametrize("settings", [{}, {"show_odds": False, "locked": True}], ids=["odds", "fair"])
def test_it_opens_on_the_first_person_and_says_what_the_call_says(settings):
    board = finished(**settings)
    assert board.scene["skill"] is None
    assert tell(board, type="skill", open=True) is None
    assert repr(tw.skill_test(board, "Ana")) in text_in(board.scene["skill"]["words"])
    tell(board, type="skill", open=True, seat=0)
    assert repr(tw.skill_test(board, 0)) in text_in(board.scene["skill"]["words"])
    assert "from 0 to 1" in tell(board, type="skill", open=True, seat=2)
    tell(board, type="skill", open=False)
    assert board.scene["skill"] is None


def test_it_is_worked_out_only_when_asked_for_and_follows_the_language(monkeypatch):
    calls = []
    monkeypatch.setattr(board_skill, "skill_test", lambda *given: calls.append(1) or tw.skill_test(*given))
    board = finished()
    assert calls == []
    tell(board, type="skill", open=True)
    board.lang = "pt-BR"
    assert "valor-p" in text_in(board.scene["skill"]["words"])
    assert calls == [1]


def test_it_closes_when_the_game_changes_and_opens_only_at_the_end():
    board = finished()
    tell(board, type="skill", open=True)
    board.game.undo()
    assert board.scene["skill"] is None
    tell(board, type="skill", open=True)
    assert board.scene["skill"] is None
    board.game.redo()
    tell(board, type="skill", open=True)
    click(board, "new_game")
    assert board.scene["skill"] is None


def test_only_those_who_lifted_are_offered():
    board = tw.play(tw.position({"B": 1, "E": 6}, pawn=[0, 14], chips=[2, 3, 4], players=["Ana", "Bruno"]))
    click(board, "B")
    click(board, "take")
    tell(board, type="skill", open=True)
    assert board.scene["skill"]["players"] == [{"seat": 0, "name": "Ana"}]
