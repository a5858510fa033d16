"""Variations: a game is a tree, and nothing that was played is lost."""

import copy
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from places import SAMPLES
from viewing import HISTORY

import tiles_widget as tw
from tiles_widget.classroom.experiments.game_trials import game_code
from tiles_widget.game import game as game_module
from tiles_widget.game import saving


@pytest.fixture
def played(example):
    for action in HISTORY:
        example.act(action)
    return example


@pytest.fixture
def branched(played):
    played.goto(2)
    played.act("D"), played.act("C")
    played.undo()
    played.act("F")
    return played


def tree(game):
    return [line.actions for line in game.lines], game.lines.index(game.line), game.step


def test_another_move_starts_a_line_and_the_same_one_steps_forward(played):
    end = played.state
    played.goto(2)
    played.act("B")
    assert (len(played.lines), played.step, played.last_step) == (1, 3, 7)
    played.undo()
    played.act("D")
    assert tree(played) == ([tuple(HISTORY), ("E", "take", "D")], 1, 3)
    played.undo()
    played.act("B")
    assert tree(played)[1:] == (0, 3)
    played.follow(played.lines[0])
    assert played.state == end


@given(
    st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50), st.integers(0, 9)), max_size=40),
    st.integers(0, 99),
)
def test_every_line_is_the_game_that_its_moves_give_and_survives_a_save(choices, seed):
    rules = tw.Rules(board=tw.Board(length=8, yellow=[1, 2, 3, 5, 6]), secret_swaps=1)
    game, ever = tw.Game(2, rules, rounds=2, seed=seed), set()
    for line, back, action in choices:
        if back % 3 == 0:
            game.follow(game.lines[line % len(game.lines)])
            game.goto(back % (game.last_step + 1))
        if legal := game.legal_actions():
            game.act(legal[action % len(legal)])
            ever.add(game.line.actions[: game.step])
    assert ever == {line.actions[: n + 1] for line in game.lines for n in range(line.last_step)}
    assert len(game.lines) == max(1, sum(not any(b[:-1] == a for b in ever) for a in ever))
    if len(game.lines) > 2:
        game.delete(game.lines[1])
    again = saving.from_document(saving.parse(saving.to_text(game).encode()))
    assert tree(again) == tree(game)
    for line, read in zip(game.lines, again.lines, strict=True):
        alone = tw.Game(2, rules, rounds=2, seed=seed)
        assert [alone.act(action) for action in line.actions] == line.steps[1:] == read.steps[1:]


def test_a_variation_meets_the_same_shuffles():
    rules = tw.Rules(
        board=tw.Board(length=40, yellow=range(1, 7), chips={1: 10, 2: 12, 3: 14, 4: 16}), reshuffle_after=1
    )
    game, deals = tw.Game(1, rules), set()
    for slot in game.legal_actions():
        game.goto(0)
        assert game.act(slot).shuffled
        deals.add(game.state.tiles)
    assert (len(game.lines), len(deals)) == (5, 1)


def test_a_line_is_deleted_and_those_that_grew_from_it_stay(branched):
    first, middle, last = branched.lines
    branched.delete(middle)
    assert tree(branched) == ([tuple(HISTORY), ("E", "take", "D", "F")], 1, 4)
    branched.delete(last)
    assert tree(branched) == ([tuple(HISTORY)], 0, 2)
    for wrong, cause in (first, "as it was played"), (last, "own lines"), (0, "own lines"):
        with pytest.raises(tw.TilesError, match=cause):
            branched.delete(wrong)
    with pytest.raises(tw.TilesError, match="own lines"):
        branched.follow(tw.Game().line)


def test_past_the_limit_a_new_line_is_refused_and_nothing_changes(branched, monkeypatch):
    monkeypatch.setattr(game_module, "MAX_LINES", 3)
    branched.goto(0)
    before = tree(branched)
    with pytest.raises(tw.TilesError, match="3 lines"):
        branched.act("C")
    assert tree(branched) == before
    branched.act("E")


def test_a_copy_has_lines_of_its_own(branched):
    for other in copy.copy(branched), pickle.loads(pickle.dumps(branched)):
        other.goto(2)
        other.act("B")
        assert tree(other)[1:] == (0, 3)
        other.follow(other.lines[1])
        other.act(other.legal_actions()[0])
    assert [line.last_step for line in branched.lines] == [7, 4, 4]


def test_only_a_game_with_variations_needs_the_new_format(branched, tmp_path):
    assert saving.to_text(branched) == (SAMPLES / "game-v5.json").read_text("utf-8")
    assert tree(tw.Game.load(SAMPLES / "game-v5.json")) == tree(branched)
    branched.fairness = "locked"
    branched.save(tmp_path / "fair.json")
    assert "showed" not in (tmp_path / "fair.json").read_text()
    assert tree(tw.Game.load(tmp_path / "fair.json")) == tree(branched)
    for line in branched.lines[1:]:
        branched.delete(line)
    assert saving.to_document(branched)["version"] == 2
    assert all(len(tw.Game.load(path).lines) == 1 for path in SAMPLES.glob("game-v[1-4].json"))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda saved: saved["variations"].pop(), "should have 3 lines"),
        (lambda saved: saved["variations"][0]["steps"].pop(), "4"),
        (lambda saved: saved["variations"][0].update({"from": 2}), "from"),
        (lambda saved: saved["variations"][0]["steps"][0].update(showed=1), "showed"),
        (lambda saved: saved.update(line=3), "line"),
    ],
)
def test_an_edited_variation_is_refused(branched, tmp_path, edit, cause):
    saved = saving.as_read_back(branched)
    edit(saved)
    (tmp_path / "game.json").write_text(json.dumps(saved))
    with pytest.raises(tw.TilesError, match=cause):
        tw.Game.load(tmp_path / "game.json")


def test_what_counts_moves_counts_the_game_as_it_was_played(branched):
    from_a_variation = tw.skill_test(branched, "Bruno"), game_code(branched, "yellow").trials
    branched.follow(branched.lines[0])
    assert from_a_variation == (tw.skill_test(branched, "Bruno"), 6)


@pytest.mark.parametrize(
    "names",
    [
        ("Ana", "Ana", "Ana 1"),
        ("Ana 2", "Ana", "Ana", "Ana 3"),
        ("Ana", "Ana", "Ana 1", "Ana 1"),
        (None, "Player 1"),
    ],
)
def test_no_two_players_are_called_alike(names):
    assert len(set(tw.Game(names).names)) == len(names)
