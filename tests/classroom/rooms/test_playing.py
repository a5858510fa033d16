"""A game on the phones: seats, votes, forecasts and calibration."""

import json
from fractions import Fraction
from itertools import permutations

import pytest
from phones import HOST, Phone, until
from viewing import order, stage_of, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.classes import forecasts
from tiles_widget.classroom.classes.forecasts import Band, Lift
from tiles_widget.classroom.rooms import game_driver, members

DEAL = (4, 2, 3, 6, 1, 5)  # from the start, B and F lead to yellow


def a_board(players=("Left", "Right"), deal=DEAL, **settings):
    return tw.play(list(players), deals=[deal], seed="a secret seed", **{"show_odds": False} | settings)


def vote(phone, action, **more):
    return phone.respond("vote", action=action, **more)


def played(board, step):
    until(lambda: board.game.step == step)
    with board.game.lock:
        return board.game.at(step).action


def test_two_friends_play_on_two_phones(room, join):
    bia, ana = join("Bia", "Ana")
    board = a_board(["Ana", "Bia"])
    room.play(board)
    assert "not your turn" in vote(bia, "D")
    assert vote(ana, "E") is None
    assert played(board, 1) == "E"
    assert [button["action"] for button in ana.sees()["board"]["buttons"]] == ["take", "leave"]
    assert bia.sees()["board"]["buttons"] == []
    vote(ana, "take")
    played(board, 2)
    assert bia.sees()["seat"]["note"] == "It is your turn."


def test_a_team_moves_once_its_vote_cannot_be_beaten(room, join):
    left = join(*"ABCDEF")[::2]
    board = a_board()
    room.play(board, forecast="none")
    vote(left[0], "C")
    vote(left[1], "D")
    until(lambda: stage_of(room)["count"] == "2 of 3 voted")
    assert "D" not in left[0].sees()["seat"]["note"] and board.game.step == 0
    vote(left[0], "D")
    assert played(board, 1) == "D"
    assert vote(left[2], "B", turn=1) is None
    assert board.game.last_step == 1


def test_the_teacher_closes_a_vote_and_a_tie_goes_to_the_first(room, join):
    left = join(*"ABCDEF")[::2]
    board = a_board()
    room.play(board, forecast="none")
    vote(left[1], "D")
    vote(left[0], "C")
    order(room, "go_on")
    order(room, "go_on", turn=1)
    assert (board.game.last_step, board.game.at(1).action) == (1, "D")


def test_a_latecomer_joins_the_smallest_team_and_can_be_moved(room, join):
    join("A", "B", "C")
    room.play(a_board())
    late = join("D")
    assert late.sees()["seat"]["team"] == "You play for Right, a team of 2."
    assert tell(room, type="seat", name="D", to="0") is None
    assert late.sees()["seat"]["team"] == "You play for Left, a team of 3."


def test_a_seat_goes_to_the_student_of_its_name_whoever_came_first(room, join):
    room.play(a_board(["Ana", "Bia"]))
    caio, ana, bia = join("Caio", "Ana", "Bia")
    assert [phone.sees()["seat"]["team"] for phone in (ana, bia, caio)] == [
        "You play as Ana.",
        "You play as Bia.",
        "You are watching this game.",
    ]


@pytest.mark.parametrize("action", ["new_game", "bot", "next_round", "A", "take", ""])
def test_a_phone_can_play_only_what_the_rules_allow(room, join, action):
    ana, board = join("Ana"), a_board()
    room.play(board)
    game = board.game
    assert vote(ana, action)
    assert board.game is game and game.last_step == 0


def test_forecasts_are_scored_and_the_class_sees_its_calibration(room, join):
    phones = join("Ana", "Bia", "Caio")
    board = a_board(["Ana", "Bia"], show_odds=True)
    room.play(board)
    vote(phones[0], "B")
    assert "yellow" in phones[2].sees()["seat"]["forecast"]
    assert phones[2].scene["board"]["odds"] is None
    until(lambda: stage_of(room)["board"]["landings"] == {})
    for phone, percent in zip(phones, (70, 66, 0), strict=True):
        assert board.game.step == 0
        phone.respond("forecast", percent=percent)
    played(board, 1)
    assert phones[0].sees()["seat"]["score"] == [
        "B led to yellow. With perfect memory, the chance was 1/3 (33.3%). You said 70%, for 91 points.",
        "You have 91 points from 1 forecast.",
    ]
    vote(phones[0], "D")
    until(lambda: "chance that D" in stage_of(room)["title"])
    assert stage_of(room)["content"] == []
    phones[0].respond("forecast", percent=74)
    phones[0].respond("forecast", percent=0)
    until(lambda: stage_of(room)["count"] == "1 of 3 gave a chance")
    order(room, "go_on")
    assert "before your forecast" in phones[1].respond("forecast", percent=0, turn=2)
    order(room, "act", "C")
    order(room, "go_on")
    room.reveal()
    assert "from 2 lifts" in text_in(stage_of(room)["content"])
    sentence = "When we said about 70%, it happened for 2 of 3 forecasts (67%)."
    assert sentence in text_in(stage_of(room)["content"])
    assert sentence in text_in(phones[1].sees()["calibration"])


def test_the_first_phone_back_after_a_restart_settles_nothing_for_the_rest(room, join):
    ana, bia, caio, _ = join("Ana", "Bia", "Caio", "Duda")
    room.play(a_board())
    room.close()
    room, board = tw.room(host=HOST, name="9B"), a_board()
    room.play(board)
    ana = ana.again(room.url)
    vote(ana, "B")
    assert ana.sees()["turn"] == 1 and not ana.scene["seat"]["forecast"]
    caio = caio.again(room.url)
    vote(caio, "B")
    for phone in ana, caio:
        assert phone.respond("forecast", percent=70) is None
    bia = bia.again(room.url)
    assert bia.respond("forecast", percent=30) is None
    assert board.game.step == 0
    for phone in ana, bia, caio:
        phone.socket.close()


def test_a_phone_that_drops_out_is_awaited_for_a_while_only(room, join, monkeypatch):
    ana, bia, caio = join("Ana", "Bia", "Caio")
    board = a_board(["Ana", "Bia"])
    room.play(board)
    vote(ana, "B")
    caio.socket.close()
    until(lambda: stage_of(room)["count"] == "0 of 2 gave a chance")
    for phone in ana, bia:
        phone.respond("forecast", percent=70)
    until(lambda: stage_of(room)["count"] == "2 of 2 gave a chance")
    assert board.game.step == 0
    monkeypatch.setattr(members, "_RETURN_SECONDS", 0)
    assert played(board, 1) == "B"


def test_honesty_pays():
    for belief in range(0, 101, 7):
        chance = Fraction(belief, 100)
        expected = [
            chance * forecasts.points(said, True) + (1 - chance) * forecasts.points(said, False)
            for said in range(101)
        ]
        assert [said for said in range(101) if expected[said] == max(expected)] == [belief]


def test_calibration_by_hand():
    lifts = [Lift(1, "B", "even", Fraction(1, 2), True), Lift(3, "C", "even", Fraction(2, 5), False)]
    given = {1: {1: 65, 2: 74, 3: 100}, 2: {1: 70}, 3: {1: 70, 2: 4}}
    assert forecasts.calibration(lifts, given) == [Band(0, 1, 0), Band(70, 3, 2), Band(100, 1, 1)]


@pytest.mark.parametrize("event", forecasts.EVENTS)
def test_the_chance_of_a_forecast_is_its_share_of_all_the_deals(event):
    lifts = []
    for first, *rest in permutations([1, 3, 4, 5, 6]):
        game = tw.Game(deals=[(first, 2, *rest)])
        game.uncover("B")
        game.uncover("C")
        lifts.append(forecasts.settled(game, 1, event))
    assert {lift.exact for lift in lifts} == {Fraction(sum(lift.happened for lift in lifts), len(lifts))}


def test_a_lift_on_the_teachers_board_settles_or_voids_the_forecasts(room, join):
    ana, _bia, _caio = join("Ana", "Bia", "Caio")
    board = a_board(["Ana", "Bia"])
    room.play(board)
    vote(ana, "B")
    ana.respond("forecast", percent=10)
    board.game.uncover("F")
    assert ana.sees()["seat"]["score"] == []
    vote(ana, "D")
    ana.respond("forecast", percent=10)
    board.game.uncover("D")
    assert ana.sees()["seat"]["score"][-1] == "You have 99 points from 1 forecast."
    board.game.uncover("C")
    assert ana.sees()["seat"]["score"] == ["You have 99 points from 1 forecast."]
    until(lambda: stage_of(room)["content"] == [])


def heard_in_a_game(folder, deal, show_odds):
    room = tw.room(host=HOST, folder=folder)
    ana, board = Phone(room.url).join("Ana"), a_board(deal=deal, xray=True, show_odds=show_odds)
    room.play(board)
    scenes = [json.dumps(ana.sees() | {"room": ""})]
    for change in lambda: board.game.uncover("B"), board.game.undo, board.game.redo:
        change()
        scenes.append(json.dumps(ana.sees() | {"room": ""}))
    assert "secret seed" not in "".join(ana.heard)
    assert ana.scene["board"]["motion"] is None
    return scenes


@pytest.mark.parametrize("show_odds", [True, False])
def test_a_phone_sees_the_same_whatever_is_capped_even_under_the_x_ray(show_odds):
    assert heard_in_a_game("one", DEAL, show_odds) == heard_in_a_game("two", (1, 2, 5, 3, 6, 4), show_odds)


def test_a_bot_moves_with_no_board_on_view(room, join, monkeypatch):
    monkeypatch.setattr(game_driver, "_SHOWING_SECONDS", 0)
    ana, board = join("Ana"), a_board([tw.bots.Random(), "Ana"], pace=0)
    room.play(board)
    until(lambda: board.game.state.player == 1)
    until(lambda: ana.sees()["seat"]["note"] == "It is your turn.")


def test_a_house_rule_that_fails_is_named_and_the_room_goes_on(room, join):
    def broken(move):
        raise RuntimeError("oops")

    ana = join("Ana")
    room.play(tw.Game(rules=tw.Rules(house_rule=broken)))
    vote(ana, "B")
    until(lambda: "oops" in text_in(stage_of(room)["content"]))
    assert ana.sees()["seat"]["note"] == "It is your turn."
    assert "oops" not in "".join(ana.heard)


def test_a_whole_game_ends_in_the_calibration_and_play_again_keeps_the_teams(room, join):
    ana, board = join("Ana"), tw.play(1, seed=3, show_odds=False)
    room.play(board, forecast="even")
    game = board.game
    order(room, "act", "B")
    ana.respond("forecast", percent=50)
    played(board, 1)
    while game.legal_actions():
        game.act(tw.bots.Greedy()(game.observation()))
    assert ana.sees()["calibration"]
    until(lambda: "new_game" in [button["action"] for button in stage_of(room)["board"]["buttons"]])
    order(room, "act", "new_game")
    # The room's own thread may be the one that carries the order out.
    until(lambda: board.game is not game and ana.sees()["calibration"] is None)
    assert ana.scene["seat"]["note"] == "It is your turn."


def test_running_the_cell_again_goes_on_with_the_game(room, join):
    ana = join("Ana")
    first = tw.play(["Ana", "Bia"])
    room.play(first)
    vote(ana, "B")
    played(first, 1)
    again = tw.play(["Ana", "Bia"])
    room.play(again)
    assert again.game.state == first.game.state
    other = tw.play(3)
    room.play(other)
    assert (other.game.step, len(ana.sees()["board"]["players"])) == (0, 3)
