"""What `Expert` does in positions that can be worked out by hand, and how strong it is."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from strategies import games

import tiles_widget as tw
from tiles_widget.bots import Expert, Greedy, Level, Perfect, Planner
from tiles_widget.bots.blind_spots import blind_spots
from tiles_widget.bots.expert import node_of, thoughts
from tiles_widget.bots.nodes import WIN, WORTH
from tiles_widget.engine.state import ACTIONS

ALL_SEEN = {"B": 2, "C": 3, "D": 4, "E": 5, "F": 6}  # so A hides the 1, and the 6 is on view


def backwards(move):
    move.positions[move.player] -= 2 * move.number


def chance_after(game, action):
    seen = game.observation()
    return node_of(seen.flat_rules, thoughts(seen), ACTIONS.index(action))[WORTH + seen.player] / WIN


@pytest.mark.parametrize(("rival", "cap"), [(10, "C"), (8, "E"), (12, "A")])
def test_it_keeps_the_winning_tile_from_its_rival(rival, cap):
    # The rival's last chip is on 13. No tile can be used twice running.
    game = tw.position(ALL_SEEN, pawn=[3, rival], chips=[[], [1, 2, 3]], rules=tw.Rules(extra_move="none"))
    assert Expert()(game.observation()) == cap


def test_it_takes_a_win_at_once_whatever_its_luck():
    games = (tw.position(ALL_SEEN, pawn=[23, 14], chips=[[1, 2, 3], []], seed=seed) for seed in range(8))
    assert {Expert()(game.observation()) for game in games} == {"D"}


def test_it_follows_a_house_rule_and_a_value_that_it_reads():
    def turned(move):
        if is_turned:
            backwards(move)

    game = tw.position(ALL_SEEN, pawn=[1, 14], chips=[[1, 2, 3], []], rules=tw.Rules(house_rule=turned))
    is_turned = False
    assert chance_after(game, "B") < 0.999
    is_turned = True
    assert Expert()(game.observation()) == "B" and chance_after(game, "B") == pytest.approx(1, abs=1e-4)


def test_it_follows_a_house_rule_that_looks_at_the_cap():
    def d_is_magic(move):
        if move.slot == "D":
            move.positions[move.player] = 27

    game = tw.position(chips=[[1, 2, 3], []], pawn=[7, 14], rules=tw.Rules(house_rule=d_is_magic))
    assert Expert()(game.observation()) == "D"


def test_a_house_rule_that_fails_while_it_looks_ahead_is_named():
    def broken(move):
        return 1 / 0

    with pytest.raises(tw.TilesError, match=r"broken failed.*imagined.*ZeroDivisionError"):
        tw.Game([Expert(), Expert()], tw.Rules(house_rule=broken)).play_bot()


def test_it_forgets():
    game = tw.position(ALL_SEEN, pawn=[25, 14], chips=[[1, 2, 3], []])
    assert Expert()(game.observation()) == "B"
    forgetful = game.observation().with_memory(0)
    assert game.belief(memory=0).choosing(Expert(memory=0)).p(tw.move(1).number == 2) == Fraction(1, 5)
    assert Expert(memory=0)(game.observation()) == Expert()(forgetful)
    with pytest.raises(tw.TilesError, match="memory"):
        Expert(memory=-1)


@pytest.mark.parametrize(("rounds", "action"), [(1, "take"), (3, "leave")])
def test_in_a_match_it_keeps_the_4_for_last(rounds, action):
    game = tw.Game(
        ["Ana"],
        rounds=rounds,
        deals=[(1, 2, 3, 4, 5, 6)],
        rules=tw.Rules(board=tw.Board(chips={4: 2, 1: 9, 2: 14, 3: 20})),
    )
    game.uncover("B")
    assert Expert()(game.observation()) == action


@settings(max_examples=12)
@given(games(most_steps=15))
def test_its_action_is_legal_under_any_rules_and_the_hidden_tiles_play_no_part(game):
    seen = game.observation()
    if seen.phase in ("uncover", "collect"):
        assert not hasattr(seen, "tiles") and Expert()(seen) in seen.legal_actions()


def test_it_is_a_level_and_a_saved_game_has_it(tmp_path):
    game = tw.Game([Level("expert"), Expert(memory=3)], tw.Rules(board=tw.Board(8)), seed=1)
    game.play_bots()
    game.save(tmp_path / "game.json")
    again = tw.Game.load(tmp_path / "game.json")
    assert (again.players, again.state, game.names[0]) == (game.players, game.state, "Expert bot")


def test_a_seed_means_one_game_for_good():
    game = tw.Game([Expert(), Expert()], seed=1)
    game.play_bots()
    played = "".join(game.at(step).action[0] for step in range(1, game.step + 1))
    assert played == "BFEtFDBtEDtBAFEACFBFDACDEDEDEBCAEFDBFBEDEDFFtDFCDCDtAEtADFDABEt"


@pytest.mark.parametrize(
    ("bot", "options", "rounds", "names"),
    [
        (Expert(), {"secret_swaps": 1, "house_rule": backwards}, 3, []),
        (Level("hard"), {"board": "corners", "house_rule": backwards}, 1, ["house_rule"]),
        (Greedy(), {"extra_move": "optional", "finishers": 2}, 1, ["extra_move", "finishers"]),
        (Planner(goal="number"), {"extra_move": "optional", "finishers": 2}, 3, []),
        (Perfect(), {}, 2, ["totals"]),
    ],
)
def test_blind_spots(bot, options, rounds, names):
    assert blind_spots(bot, tw.Rules(**options), 2, rounds) == names


@pytest.mark.slow
def test_two_experts_end_a_stand_off():
    results = tw.simulate([Expert(), Expert()], 200, tw.Rules(board=tw.Board(12, [2, 9])), seed=1)
    moves = results.to_pandas().moves
    assert results.unfinished == 0 and moves.max() > 60
    assert results.game(int(moves.argmax())).state.phase == "game_over"  # the model plays it alike


@pytest.mark.slow
def test_it_does_not_run_round_the_yellows_for_ever():
    moves = tw.simulate([Expert(), Expert()], 100, tw.Rules(reshuffle_after=None), seed=1).to_pandas().moves
    assert moves.median() < 70 and moves.max() < 300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rival", "options", "seats", "games", "least"),
    [
        (Perfect(), {}, 2, 300, 0.38),
        (Perfect(), {"board": "corners"}, 2, 300, 0.38),
        (Planner(), {}, 3, 300, 1 / 3),
        (Planner(), {"house_rule": backwards}, 2, 30, 0.9),
        (Planner(), {"house_rule": tw.house_rules.send_home}, 2, 100, 0.6),
        (Planner(goal="number"), {"finishers": 2}, 3, 80, 1 / 3),
    ],
)
def test_its_strength(rival, options, seats, games, least):
    wins = 0
    for seat in range(seats):
        bots = [Expert() if other == seat else rival for other in range(seats)]
        wins += tw.simulate(bots, games, tw.Rules(**options), seed=seat).win_rates[seat]
    assert wins / seats > least
