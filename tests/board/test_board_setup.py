"""Playing with no code: the set-up screen, Save and Open, and the way back."""

import base64
import json
import stat
from pathlib import Path

import pytest
from places import SAMPLES
from viewing import click, tell, text_in, words_of

import tiles_widget as tw
from tiles_widget.bots.levels import LEVELS, Level
from tiles_widget.game import saving

DEAL = [(4, 2, 3, 6, 1, 5)]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start(board, *seats, rounds=1, fair=False):
    chosen = [
        {"kind": seat, "name": ""} if seat in LEVELS else {"kind": "person", "name": seat} for seat in seats
    ]
    return tell(board, type="start", seats=chosen, rounds=rounds, fair=fair)


def saved(board):
    replies = []
    board.send = replies.append
    board._handle_custom_msg({"id": "x", "type": "save"}, [])
    del board.send
    return replies[0]["file"]["content"].encode()


def open_file(board, content):
    return tell(board, type="open", name="ours.json", base64=base64.b64encode(content).decode())


def all_that_is_sent(board):
    sent = []
    board._send = lambda message, buffers=None: sent.append(json.dumps(message))
    return sent


def test_the_set_up_screen_starts_a_game_of_people_and_bots():
    board = tw.play(rules=tw.Rules(board="corners"), lang="pt-BR")
    assert start(board, " Ana  Lima ", "", "easy", "hard", rounds=3) is None
    game = board.game
    assert game.names == ("Ana Lima", "Jogador 2", "Robô fácil", "Robô difícil")
    assert (game.rounds, game.rules) == (3, tw.Rules(board="corners"))
    assert [seat["kind"] for seat in board.scene["setup"]["seats"]] == ["person", "person", "easy", "hard"]


@pytest.mark.parametrize(
    ("seats", "rounds", "cause"),
    [
        (["Ana"] * 5, 1, "players"),
        (["Ana"], 0, "rounds"),
        (["x" * 41], 1, "40"),
        (["A", "B", "perfect"], 1, "expert"),
    ],
)
def test_a_set_up_that_cannot_be_played_says_why_and_changes_nothing(seats, rounds, cause):
    board = tw.play()
    game = board.game
    assert cause in start(board, *seats, rounds=rounds, fair=True)
    assert board.game is game and board.show_odds


@pytest.mark.slow
def test_each_level_beats_the_one_below():
    for weaker, stronger in ("easy", "medium"), ("medium", "hard"):
        wins = 0
        for seed in range(200):
            players = [Level(weaker), Level(stronger)]
            game = tw.Game(players, first=seed % 2, seed=seed)
            game.play_bots()
            wins += game.state.winners == (1,)
        assert wins > 115


def test_a_bot_from_a_cell_can_keep_its_seat():
    bot = tw.bots.Greedy(memory=1)
    board = tw.play(["Ana", bot])
    assert tell(board, type="start", seats=board.scene["setup"]["seats"][::-1], rounds=1, fair=False) is None
    assert board.game.players == (bot, "Ana")


def test_the_last_game_can_be_gone_back_to_and_no_deal_comes_twice():
    board = tw.play(seed=1)
    first = board.game
    first.uncover("B")
    start(board, "Ana")
    peeked_at = board.game.seed
    assert click(board, "last_game") is None
    assert board.game is first and not board.scene["hasLastGame"]
    start(board, "Ana")
    assert board.game.seed != peeked_at


def test_a_fair_game_stays_fair_through_another_game_and_back():
    board = tw.play()
    start(board, "Ana", "Bia", fair=True)
    board.game.uncover("B")
    assert (board.show_odds, board.locked) == (False, True)
    start(board, "Ana")
    board.xray = True
    assert (board.show_odds, board.locked) == (True, False)
    sent = all_that_is_sent(board)
    click(board, "last_game")
    assert (board.show_odds, board.locked, board.xray, board.game.step) == (False, True, False, 1)
    assert "120 arrangements" not in "".join(sent)


def test_no_button_undoes_a_cells_lock():
    board = tw.play(show_odds=False, locked=True)
    assert not board.scene["setup"]["mayChooseOdds"]
    start(board, "Ana", fair=False)
    open_file(board, saved(tw.play()))
    assert (board.show_odds, board.locked) == (False, True)


def test_save_gives_the_game_on_view_and_leaves_it_out_of_the_scene():
    board = tw.play(seed="a secret")
    start(board, "Ana", "medium")
    board.game.uncover("B")
    content, other = saved(board), tw.play()
    assert board.game.seed not in json.dumps(board.scene)
    assert open_file(other, content) is None
    assert (other.game.state, other.game.names) == (board.game.state, ("Ana", "Medium bot"))


@pytest.mark.parametrize("locked", [True, False])
def test_a_fair_game_is_fair_however_it_is_opened(locked):
    board = tw.play(deals=DEAL, show_odds=False, locked=locked)
    board.game.uncover("B")
    board.game.save("fair.json")
    by_button, by_trait = tw.play(), tw.play()
    sent = all_that_is_sent(by_button)
    open_file(by_button, Path("fair.json").read_bytes())
    by_trait.game = tw.Game.load("fair.json")
    for opened in by_button, by_trait, tw.play(tw.Game.load("fair.json")):
        assert (opened.show_odds, opened.locked, opened.scene["odds"]) == (False, locked, None)
    assert "B = 2" not in "".join(sent) + words_of(tw.Game.load("fair.json"))


def test_a_second_board_on_a_fair_game_still_shows_its_odds():
    students = tw.play(show_odds=False, locked=True)
    assert tw.play(students.game).show_odds
    assert saving.from_document(json.loads(saved(students))).fairness == "locked"


@pytest.mark.parametrize(
    "settings", [{"show_odds": False, "locked": True}, {"show_odds": False}, {"locked": True}]
)
def test_a_save_shows_no_tile_that_the_board_holds_back(settings, example, tmp_path):
    board = tw.play(example, **settings)
    example.uncover("C")
    document = json.loads(saved(board))
    assert list(document) == ["format", "version", "players", "sealed"]
    document["players"][0] = "Alice"
    (tmp_path / "game.json").write_text(json.dumps(document))
    loaded = tw.Game.load(tmp_path / "game.json")
    assert (loaded.state, loaded.names, loaded.fairness) == (
        example.state,
        ("Alice", "Bruno"),
        example.fairness,
    )
    for damaged in document["sealed"][:-8], document["sealed"][1:], "é":
        assert "changed or cut short" in open_file(board, json.dumps(document | {"sealed": damaged}).encode())


def test_the_sample_of_a_sealed_game_opens_fair():
    game = tw.Game.load(SAMPLES / "game-v4.json")
    assert (game.state.tiles, game.state.positions, game.fairness) == ((4, 2, 3, 6, 1, 5), (1, 19), "locked")


def test_a_journal_brings_a_fair_game_back_fair():
    work = tw.journal("Lesson 2", name="Ana")
    board = tw.play()
    start(board, "Ana", "easy", fair=True)
    work.close()
    tw.journal("Lesson 2", name="Ana")
    again = tw.play()
    assert (again.game.names, again.show_odds, again.locked) == (("Ana", "Easy bot"), False, True)


def test_a_game_that_needs_nothing_new_is_saved_as_version_1():
    assert json.loads(saved(tw.play()))["version"] == 1


def test_the_samples_of_both_versions_open_on_the_board():
    board = tw.play()
    assert open_file(board, (SAMPLES / "game-v2.json").read_bytes()) is None
    assert (board.game.names, board.game.step, board.locked) == (("Ana", "Medium bot"), 2, True)
    assert open_file(board, (SAMPLES / "game-v1.json").read_bytes()) is None
    assert board.show_odds and board.game.state == tw.Game.load(SAMPLES / "game-v1.json").state


@pytest.mark.parametrize("content", [b"", b"\x89PNG", b'{"format": "tiles_widget.game", "version": 1'])
def test_a_file_that_will_not_open_is_named_and_the_game_stays(content):
    board = tw.play()
    game = board.game
    assert "Cannot open ours.json" in open_file(board, content)
    assert board.game is game


def test_a_read_only_file_is_not_replaced():
    path = Path("keep.json")
    path.write_text("mine")
    path.chmod(stat.S_IRUSR)
    with pytest.raises(tw.TilesError, match="read-only"):
        tw.Game().save(path)
    assert path.read_text() == "mine"


def test_saving_under_a_pictures_name_points_to_export():
    with pytest.warns(UserWarning, match="tw.export"):
        tw.Game().save("board.svg")
    assert tw.Game.load("board.svg").step == 0


def test_how_to_play_can_be_followed_on_the_board():
    board = tw.play(deals=DEAL, rules=tw.Rules(reshuffle_after=2))
    tell(board, type="guide", page=0)
    assert len(board.scene["guide"]["marks"][2]) == 5
    click(board, "D")
    assert board.scene["guide"]["place"] == "Tip 2 of 6:"
    tell(board, type="guide", page=3)
    assert "After 2 in a row" in board.scene["guide"]["words"]
    tell(board, type="guide", page=6)
    assert board.scene["guide"] is None


def test_a_game_ends_on_its_standings():
    game = tw.Game([tw.bots.Greedy(), tw.bots.Random()], rounds=2, seed=1)
    board = tw.play(game)
    assert board.scene["ending"] is None
    game.play_bots()
    assert text_in(board.scene["ending"]) == "Greedy wins! Greedy {} Random {}".format(*game.state.totals)
