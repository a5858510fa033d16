"""A board's jumps in saves, ids, class codes and journals."""

import json

import pytest
from hypothesis import given
from places import SAMPLES
from strategies import games

import tiles_widget as tw
from tiles_widget.game import saving

SAMPLE = SAMPLES / "game-v3.json"
RULES = tw.Rules(board=tw.Board(jumps={4: 12, 20: 8}))
DEAL = [(1, 4, 6, 2, 3, 5)]


def test_the_sample_of_version_3_opens_whole():
    game = tw.Game.load(SAMPLE)
    assert (game.rules, game.last_step, game.at(1).state.positions) == (RULES, 20, (12, 14))
    assert saving.to_text(game) == SAMPLE.read_text(encoding="utf-8")


def test_only_a_game_with_jumps_needs_version_3():
    assert saving.to_document(tw.Game(2, RULES))["version"] == 3
    plain = saving.to_document(tw.Game(2, tw.Rules(board=tw.Board(jumps={}))))
    assert (plain["version"], list(plain["rules"]["board"])) == (1, ["length", "yellow", "chips"])


@given(games(with_jumps=True))
def test_any_game_with_jumps_is_read_back(game):
    assert saving.with_code_of(game, json.loads(saving.to_text(game))).state == game.state


@pytest.mark.parametrize(
    ("jumps", "cause"),
    [([4, 12], '"jumps" cannot hold'), ({"x": 3}, "whole number"), ({"4": 4}, "ends where"), ({}, "step 1")],
)
def test_edited_jumps_are_refused(jumps, cause):
    document = json.loads(SAMPLE.read_text(encoding="utf-8"))
    document["rules"]["board"]["jumps"] = jumps
    with pytest.raises(tw.TilesError, match=cause):
        saving.from_document(document)


def test_other_jumps_make_another_question_though_the_answer_is_the_same():
    chances = [
        tw.Game(2, tw.Rules(board=tw.Board(jumps=jumps))).belief().p(tw.move(1).yellow)
        for jumps in ({}, {20: 8}, {20: 10})
    ]
    assert len(set(chances)) == 1
    assert len({tw.predict(chance).question_id for chance in chances}) == 3


def test_a_pool_counts_the_end_of_a_jump():
    game = tw.Game(2, RULES, deals=DEAL)
    game.uncover("B")
    assert tw.pool(game).exact == 0.5  # a 2, a 5, or a 4 and the jump


def test_a_journal_keeps_a_game_with_jumps_apart_from_one_without(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    work = tw.journal("Jumps", name="Ana")
    tw.play(rules=RULES, deals=DEAL).game.uncover("B")
    work.close()
    tw.journal("Jumps", name="Ana")
    assert tw.play(rules=tw.Rules(board=tw.Board()), deals=DEAL).game.step == 0
    assert tw.play(rules=RULES, deals=DEAL).game.state.positions == (12, 14)
