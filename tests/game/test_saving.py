import json
import os

import pytest
from hypothesis import given
from places import SAMPLES
from strategies import games, play_at_random

import tiles_widget as tw
from tiles_widget.game import saving

SAMPLE = SAMPLES / "game-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


def line(game):
    return [game.at(step) for step in range(game.last_step + 1)], game.step, game.players, game.lang


def load(tmp_path, content, **code):
    path = tmp_path / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return tw.Game.load(path, **code)


def edited(change):
    document = json.loads(TEXT)
    change(document)
    return json.dumps(document)


@given(game=games())
def test_a_loaded_game_goes_on_as_the_original(tmp_path_factory, game):
    path = tmp_path_factory.getbasetemp() / "round-trip.json"
    game.goto(game.last_step // 2)
    game.save(path)
    loaded = tw.Game.load(path, house_rule=game.rules.house_rule)
    assert line(loaded) == line(game)
    assert line(play_at_random(loaded, 40)) == line(play_at_random(game, 40))


def test_the_sample_of_version_1_opens_whole():
    game = tw.Game.load(SAMPLE)
    assert game.players == ("João <script>", tw.bots.Greedy(memory=2))
    assert (game.step, game.last_step, game.rounds, game.lang, game.rules.secret_swaps) == (
        30,
        60,
        2,
        "pt-BR",
        1,
    )
    assert game.state.positions == tuple(json.loads(TEXT)["steps"][29]["pawns"])


def test_a_position_and_odd_names_are_kept(tmp_path):
    game = tw.position({"B": 2, "E": 6}, [5, 9], [[1], []], players=['🎲 "Zoë"', "=1+1"], seed=10**30)
    play_at_random(game, 5).save(tmp_path / "game.json")
    assert line(tw.Game.load(tmp_path / "game.json")) == line(game)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_resaved_by_notepad_opens(tmp_path, encoding):
    assert line(load(tmp_path, TEXT.replace("\n", "\r\n").encode(encoding))) == line(tw.Game.load(SAMPLE))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (TEXT[:9], "truncated"),
        (TEXT[: len(TEXT) // 2], "truncated"),
        (TEXT.replace('"rounds": 2,', '"rounds": 2'), "not valid JSON at line"),
        ('{"cells": []}', "not a game saved"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a game saved"),
        ("[" * 100_000, "not a game saved"),
        (edited(lambda d: d.update(version=saving.VERSION + 1)), "newer"),
        (edited(lambda d: d.pop("seed")), '"seed" is missing'),
        (edited(lambda d: d.update(seed="other")), "edited"),
        (edited(lambda d: d.update(rounds="2")), '"rounds" cannot hold'),
        (edited(lambda d: d.update(step=61)), "step must be"),
        (edited(lambda d: d["steps"].pop()), "holds 59 steps"),
        (edited(lambda d: d["steps"][0].update(action="A")), "Step 1 is illegal.*no cap"),
        (edited(lambda d: d["steps"][0].update(showed=9)), "At step 1, the entry 'showed'"),
        (edited(lambda d: d["rules"].update(cls=1)), "cls"),
        (edited(lambda d: d["players"].append({"bot": "__import__"})), "players"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_names_its_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=f"Cannot open game.json.*{cause}"):
        load(tmp_path, content)


def test_an_oversized_file_is_refused(tmp_path):
    with pytest.raises(ValueError, match="too large"):
        load(tmp_path, b" " * saving.MAX_BYTES + TEXT.encode())


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, example):
    path = tmp_path / "game.json"
    path.write_text(TEXT, encoding="utf-8")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        example.save(path)
    assert path.read_text(encoding="utf-8") == TEXT
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_replaces_a_saved_game_but_no_other_kind_of_file(tmp_path, example):
    (tmp_path / "play.ipynb").write_text("{}")
    with pytest.raises(ValueError, match="already holds something else"):
        example.save(tmp_path / "play.ipynb")
    assert (tmp_path / "play.ipynb").read_text() == "{}"
    for _ in range(2):
        play_at_random(example, 1).save(tmp_path / "lesson")
    assert tw.Game.load(tmp_path / "lesson").step == 2


def test_code_from_cells_must_be_passed_in(tmp_path):
    def first_cap(observation):
        return observation.legal_actions()[0]

    rule, path = tw.house_rules.send_home, tmp_path / "game.json"
    game = play_at_random(tw.Game([first_cap, first_cap], tw.Rules(house_rule=rule)), 9)
    game.save(path)
    with pytest.raises(ValueError, match=r"bots=\[first_cap\]"):
        tw.Game.load(path, house_rule=rule)
    with pytest.raises(ValueError, match=r"house_rule=tw\.house_rules\.send_home"):
        tw.Game.load(path, bots=[first_cap])
    assert line(tw.Game.load(path, bots=[first_cap], house_rule=rule)) == line(game)
