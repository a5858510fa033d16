"""Studying a game on the board: variations, "What if?", and a fair game once it is over."""

import json
from fractions import Fraction
from itertools import permutations

import pytest
from viewing import HISTORY, click, tell

import tiles_widget as tw


@pytest.fixture
def board(example):
    for action in HISTORY:
        example.act(action)
    return tw.play(example)


def forks(board):
    return {
        move["step"]: [(f["line"], f["short"]) for f in move["forks"]]
        for move in board.scene["timeline"]["moves"]
        if move["forks"]
    }


def test_the_list_shows_where_lines_part_and_one_click_goes_back(board):
    assert board.scene["lines"] == []
    tell(board, type="goto", step=2)
    click(board, "D")
    assert [line["label"] for line in board.scene["lines"]] == ["As played", "Variation 1: D at step 3"]
    assert (forks(board), board.scene["motion"]["suspense"]) == ({3: [(0, "B")]}, True)
    tell(board, type="follow", line=0, step=None)
    assert (board.step, forks(board)) == (7, {3: [(1, "D")]})
    stale = board.scene["revision"]
    tell(board, type="follow", line=1, step=2)
    tell(board, type="step", by=1)
    assert board.scene["motion"]["suspense"] is False
    tell(board, type="delete_line", line=1, revision=stale)
    assert len(board.game.lines) == 2
    tell(board, type="delete_line", line=1, revision=board.scene["revision"])
    assert (board.scene["lines"], forks(board), board.step) == ([], {}, 2)


def test_a_bot_that_is_told_to_move_again_only_steps_forward():
    board = tw.play([tw.bots.Random(), tw.bots.Random()], seed=1, paused=True)
    for _ in range(6):
        click(board, "bot")
    tell(board, type="goto", step=2)
    click(board, "bot")
    assert (board.step, board.game.last_step, len(board.game.lines)) == (3, 6, 1)


def test_a_journal_keeps_every_line(tmp_path):
    def run():
        tw.journal("Study", "Ana", tmp_path)
        return tw.play(seed=1)

    board = run()
    click(board, "B"), tell(board, type="step", by=-1), click(board, "C")
    assert [line.actions for line in run().game.lines] == [("B",), ("C",)]


def test_with_the_odds_hidden_no_other_line_can_be_seen(board):
    tell(board, type="goto", step=2)
    click(board, "D")
    board.show_odds = False
    assert (board.scene["lines"], forks(board)) == ([], {})
    assert tell(board, type="follow", line=0, step=None)
    assert tell(board, type="what_if", slot="C", value=3)


@pytest.mark.parametrize("tiles", [(1, 2, 3, 4, 5, 6), (1, 1, 2, 3, 3, 6)])
@pytest.mark.parametrize("memory", [None, 0])
def test_what_if_gives_the_odds_that_counting_gives(tiles, memory):
    board = tw.play(tw.position(seen={"B": 2, "E": 6}, rules=tw.Rules(tiles=tiles)), memory=memory)
    assert tell(board, type="what_if", slot="C", value=3) is None
    fitting = [d for d in permutations(tiles) if d[2] == 3 and d[4] == 6 and (memory == 0 or d[1] == 2)]
    odds = board.scene["odds"]
    for slot, row in enumerate(odds["rows"]):
        counted = [Fraction(sum(d[slot] == int(n) for d in fitting), len(fitting)) for n in odds["numbers"]]
        assert [Fraction(cell["text"]) for cell in row["cells"]] == counted
    assert odds["count"].startswith(f"{len(set(fitting))} ")
    assert (odds["evidence"][:14], board.game.last_step) == ("If C showed 3,", 0)


def test_what_if_tells_nothing_of_the_tiles_and_ends_with_a_move():
    def shown(deal):
        board = tw.play(deals=[deal], seed=1)
        click(board, "E"), click(board, "take")
        real = board.scene["odds"]
        errors = [tell(board, type="what_if", slot="C", value=value) for value in (1, 9, 3)]
        scene = json.dumps(board.scene)
        assert board.scene["landings"]["C"] != board.scene["landings"]["D"]
        tell(board, type="what_if", slot="", value=0)
        assert board.scene["odds"] == real
        tell(board, type="what_if", slot="C", value=3)
        click(board, "B")
        assert not board.scene["supposed"]
        return errors, scene

    errors, scene = shown((4, 2, 3, 6, 1, 5))
    assert (errors, scene) == shown((2, 3, 4, 5, 1, 6))
    assert errors == [
        "From what is known or supposed, C cannot show 1.",
        "From what is known or supposed, C cannot show 9.",
        None,
    ]


def test_suppositions_add_up_and_each_can_be_taken_back():
    board = tw.play(seed=1)
    errors = [
        tell(board, type="what_if", slot=slot, value=value)
        for slot, value in zip("CDD", (3, 3, 4), strict=True)
    ]
    assert [bool(each) for each in errors] == [False, True, False]
    odds = board.scene["odds"]
    assert (odds["evidence"], odds["count"][:3]) == (
        "If C showed 3 and D showed 4, which has the chance 1/30",
        "24 ",
    )
    tell(board, type="what_if", slot="C", value=3)
    assert board.scene["odds"]["evidence"] == "If D showed 4, which has the chance 1/6"


def finish(board):
    while board.game.legal_actions():
        assert not board.scene["canStudy"]
        board.game.act(tw.bots.Greedy()(board.game.observation()))


@pytest.mark.parametrize("by_a_cell", [False, True])
def test_a_finished_fair_game_can_be_studied_and_the_next_is_fair_again(by_a_cell):
    board = tw.play(1, seed=1, show_odds=not by_a_cell, locked=by_a_cell)
    if not by_a_cell:
        tell(board, type="start", seats=[{"kind": "person", "name": ""}], rounds=1, fair=True)
    assert click(board, "study")
    finish(board)
    assert click(board, "study") is None
    assert (board.show_odds, board.locked, board.scene["setup"]["isFair"]) == (True, by_a_cell, True)
    tell(board, type="set", xray=True)
    sent = []
    board.observe(lambda change: sent.append(change.new), "scene")
    click(board, "new_game")
    assert (board.show_odds, board.locked, board.xray, board.game.fairness) == (False, True, False, "locked")
    assert not any(scene["settings"]["xray"] for scene in sent)


def test_a_reason_says_what_is_forgotten_and_not_what_it_was():
    board = tw.play(tw.position(seen={"B": 2, "C": 5, "E": 6}), memory=1)
    tell(board, type="why", slot="B", about="tile", value=3)
    assert board.scene["reason"]["words"].startswith("B was seen, but is forgotten. B is equally likely")
    tell(board, type="set", memory=None)
    assert "forgotten" not in board.scene["reason"]["words"]
