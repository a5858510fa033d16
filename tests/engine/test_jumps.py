"""Jumps: what a board takes, how a pawn moves, and which boards cannot be played."""

import pickle
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, reject
from plain_bots import arrival, plain_greedy
from strategies import games

import tiles_widget as tw
from tiles_widget.coach.estimates import estimate
from tiles_widget.simulation.series import record_of

# From the start, a 4 jumps to yellow, a 6 to chip 3, and a 2 away from yellow.
BOARD = tw.Board(jumps={4: 12, 6: 25, 2: 10})
RULES = tw.Rules(board=BOARD)
DEAL = [(1, 4, 6, 2, 3, 5)]


def test_a_board_gives_its_jumps_back_in_order():
    assert list(BOARD.jumps.items()) == [(2, 10), (4, 12), (6, 25)]
    assert eval(repr(BOARD), {"Board": tw.Board}) == BOARD == pickle.loads(pickle.dumps(BOARD))
    assert tw.Board() != BOARD
    BOARD.jumps.clear()
    assert BOARD.jumps


def test_a_board_with_no_jumps_is_as_it_always_was():
    board = tw.Board(8, yellow=[2], jumps={})
    assert repr(board) == "Board(length=8, yellow=[2], chips={1: 1, 2: 3, 3: -3, 4: -1})"
    assert board.jumps == {}


@pytest.mark.parametrize(
    ("jumps", "reason"),
    [
        ([(4, 11)], "where each jump starts and ends"),
        ({28: 4}, "0 to 27"),
        ({4: -1}, r"jumps\[4\]"),
        ({"4": 11}, "whole number"),
        ({4: 4}, "ends where it starts"),
        ({4: 8, 8: 20}, "from space 4 ends on 8, where the jump to 20 starts"),
        ({4: 8, 8: 4}, "one jump at most"),
    ],
)
def test_bad_jumps_are_refused(jumps, reason):
    with pytest.raises(tw.TilesError, match=reason):
        tw.Board(jumps=jumps)


@pytest.mark.parametrize(
    ("slot", "space", "player", "phase"),
    [("B", 12, 0, "uncover"), ("C", 25, 0, "collect"), ("D", 10, 1, "uncover"), ("F", 5, 0, "uncover")],
)
def test_only_the_end_of_a_jump_counts(slot, space, player, phase):
    game = tw.Game(2, RULES, deals=DEAL)
    game.uncover(slot)
    assert (game.state.positions[0], game.state.player, game.state.phase) == (space, player, phase)


def test_a_house_rule_sees_the_pawn_after_the_jump_and_starts_none():
    seen = []

    def onto_a_jump(move):
        seen.append(move.positions[0])
        move.positions[0] = 6

    game = tw.Game(1, RULES.replace(house_rule=onto_a_jump), deals=DEAL)
    game.uncover("B")
    assert (seen, game.state.positions) == ([12], (6,))


def playing(players, board, **options):
    return tw.Game(players, tw.Rules(board=board, **options))


def test_a_jump_from_a_chip_is_refused_if_its_owner_plays():
    board = tw.Board(jumps={15: 4})
    assert playing(1, board).legal_actions()
    with pytest.raises(tw.TilesError, match=r"Chip 1 .* space 14 lies on space 15, where a jump starts"):
        playing(2, board)


def test_a_wall_of_jumps_is_refused_though_each_chip_can_be_reached_once():
    board = tw.Board(16, yellow=[], chips={1: 1, 2: 2, 3: 3, 4: 4}, jumps={10: 6, 11: 6, 12: 6})
    with pytest.raises(tw.TilesError, match=r"Chip 1 .* can never land there"):
        playing(1, board, tiles=(1, 2, 3))
    assert playing(1, board, tiles=(1, 2, 4)).legal_actions()


def test_jumps_may_bring_a_chip_within_reach_of_even_tiles():
    assert playing(1, tw.Board(jumps={4: 5, 9: 10, 11: 13}), tiles=(2, 4, 6)).legal_actions()


def test_a_chip_that_needs_the_same_tile_twice_is_refused_only_to_a_player_alone():
    # Only a 3 from 4 reaches 7, and only a 3 from 1 reaches 4.
    board = tw.Board(16, [], {1: 7, 2: 0, 3: 1, 4: 8}, jumps={2: 0, 3: 0, 5: 0, 6: 0})
    with pytest.raises(tw.TilesError, match="the tile on view cannot be used again"):
        playing(1, board, tiles=(1, 2, 3))
    assert playing(1, board, tiles=(1, 2, 3, 3)).legal_actions()
    assert playing(2, board, tiles=(1, 2, 3)).legal_actions()


def test_a_turn_that_jumps_keep_on_yellow_is_refused():
    board = tw.Board(8, yellow=[1, 3, 5, 7], jumps={0: 1, 2: 3, 4: 5, 6: 7})
    with pytest.raises(tw.TilesError, match="A turn could never end"):
        playing(1, board)
    assert playing(1, board, extra_move="optional").legal_actions()


def test_a_jump_may_be_the_only_way_off_yellow():
    yellow, chips = [0, 2, 4, 6], {1: 0, 2: 2, 3: 6, 4: 1}
    assert playing(1, tw.Board(8, yellow, chips, {4: 1, 3: 2, 5: 6, 7: 0}), tiles=(2, 4, 6)).legal_actions()


@given(games(with_jumps=True))
def test_every_move_ends_where_plain_counting_says(game):
    for index in range(1, game.step + 1):
        before, step = game.at(index - 1).state, game.at(index)
        if step.number:
            expected = arrival(game.rules.ring, before.positions[step.player], step.number)
            assert step.state.positions[step.player] == expected


@given(games(with_jumps=True))
def test_greedy_allows_for_jumps(game):
    if game.state.round_winner is None:
        assert tw.bots.Greedy()(game.observation()) == plain_greedy(game.observation())


@pytest.mark.parametrize("bot", [tw.bots.Greedy(), tw.bots.Planner()])
def test_a_bot_takes_the_jump_to_its_last_chip(bot):
    game = tw.position({"B": 6, "C": 5, "E": 1}, chips=[1, 2, 4], rules=RULES, seed=1)
    assert bot(game.observation()) == "B"


def test_the_odds_of_one_move_by_hand():
    belief = tw.Game(2, RULES).belief()
    assert dict(belief.distribution(tw.move(1).space)) == dict.fromkeys([1, 3, 5, 10, 12, 25], Fraction(1, 6))
    assert (belief.p(tw.move(1).yellow), belief.p(tw.move(1).chip)) == (Fraction(2, 6), Fraction(3, 6))


@given(games(most_tiles=5, most_steps=0, longest=40, with_jumps=True))
def test_the_odds_of_two_moves_agree_with_playing_every_deal(game):
    try:
        rules = tw.Rules(board=game.rules.board, tiles=game.rules.tiles, extra_move="none")
        belief = tw.Game(1, rules).belief().choosing(["B", "A"])
    except tw.TilesError:
        reject()
    deals, expected = list(permutations(rules.tiles)), {}
    for deal in deals:
        space = arrival(rules.ring, arrival(rules.ring, 0, deal[1]), deal[0])
        expected[space] = expected.get(space, 0) + Fraction(1, len(deals))
    assert dict(belief.distribution(tw.move(2).space)) == expected
    on_yellow = sum(chance for space, chance in expected.items() if space in rules.ring.yellow)
    assert belief.p(tw.move(2).yellow) == on_yellow


@pytest.mark.slow
@given(games(most_steps=0, longest=48, with_jumps=True))
def test_the_simulator_plays_the_same_games_as_the_model(game):
    bots = [tw.bots.Planner(2), tw.bots.Greedy(), tw.bots.Random(), tw.bots.Greedy(1)][: len(game.players)]
    try:
        results = tw.simulate(bots, 2, game.rules.replace(house_rule=None), seed=1, max_moves=200)
    except tw.TilesError:  # without its house rule, it cannot be played
        reject()
    for index, row in enumerate(results.to_pandas().itertuples()):
        _winners, turns, moves, _shuffles, _comeback, _lead_changes, *numbers = record_of(results.game(index))
        assert (row.turns, row.moves, row.number_0) == (turns, moves, numbers[0])


@pytest.mark.slow
def test_the_coach_sees_the_win_beyond_a_jump():
    rules = RULES.replace(secret_swaps=1, collect="forced")  # which the solver does not take
    game = tw.position({"B": 6, "E": 1}, chips=[1, 2, 4], rules=rules)
    advice = estimate(game.observation())
    assert (advice.best, advice.options["B"]) == (("B",), (1,))
