from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random

ALL_SEEN = {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5, "F": 6}


def choices(bot, game, draws=60):
    """What a bot plays in one position, over evenly spread luck."""
    seen = game.observation()
    return Counter(bot(replace(seen, luck=(2 * n + 1) * 2**61 // draws)) for n in range(draws))


def test_random_lifts_each_cap_equally_often():
    assert choices(Random(), tw.position(seen={"C": 2})) == dict.fromkeys("ABDEF", 12)


def best_caps(game, memory):
    """Greedy's choice, worked out from the exact odds."""
    state, belief = game.state, game.belief(memory)
    ring, chips = game.rules.ring, state.chips[state.player].values()
    values = {}
    for slot in set(game.legal_actions()) - {"stop"}:
        spaces = {n: (state.positions[state.player] + n) % ring.length for n in belief[slot]}
        worth = sum(
            Fraction(belief[slot][n]) * (16 * (s in chips) + 2 * (s in ring.yellow))
            for n, s in spaces.items()
        )
        unseen = set(game.rules.slots) - set(game.observation(memory).remembered)
        values[slot] = worth, slot in unseen and len(unseen) > 1
    return {slot for slot, value in values.items() if value == max(values.values())}


@pytest.mark.parametrize("memory", [None, 0, 2])
@pytest.mark.parametrize("tiles", [(1, 2, 3, 4, 5, 6), (-3, -1, 1, 1, 2, 5, 5, 20)])
def test_greedy_picks_evenly_among_the_caps_that_the_exact_odds_favour(memory, tiles):
    game = tw.Game([Random(), Random()], tw.Rules(tiles=tiles), seed=3)
    game.play_bots()
    for step in range(min(game.last_step, 60)):
        game.goto(step)
        if game.state.phase == "uncover":
            played = choices(Greedy(memory), game, 42)
            assert set(played) == best_caps(game, memory)
            assert max(played.values()) - min(played.values()) <= 1


def test_planner_steps_on_yellow_to_reach_its_last_chip_in_this_turn():
    # From 20, chip 3 on 25 is a 5 away, but the 5 is on view. A 3 reaches yellow 23, and a 2 finishes.
    game = tw.position(seen={**ALL_SEEN, "F": 5, "E": 6}, pawn=20, chips=[1, 2, 4], players=2)
    assert set(choices(Planner(), game)) == {"C"}


def test_planner_prefers_a_chain_of_two_chips_to_one_chip_now():
    ring = tw.Board(28, yellow=[1], chips={1: 1, 2: 4, 3: 20, 4: 21})
    game = tw.position(seen=ALL_SEEN, pawn=0, chips=[3, 4], rules=tw.Rules(board=ring), players=2)
    assert set(choices(Planner(), game)) == {"A"}


def test_planner_stops_where_every_move_would_pass_its_chip():
    rules = tw.Rules(extra_move="optional")
    seen = {"B": 2, "C": 3, "D": 4, "E": 5, "F": 6, "A": 1}
    game = tw.position(seen=seen, pawn=26, chips=[1, 2, 3], streak=1, rules=rules, players=2)
    assert set(choices(Planner(), game)) == {"stop"}


@pytest.mark.slow
def test_planner_can_go_for_speed_or_for_the_best_number():
    quick, high = (tw.simulate([Planner(goal=goal)], 2000, seed=1) for goal in ("speed", "number"))
    assert high.mean_numbers == (4321,)
    assert quick.mean_turns < high.mean_turns - 2


@pytest.mark.slow
def test_planner_steers_round_high_chips_that_it_would_be_forced_to_take():
    rules = tw.Rules(collect="forced")
    quick, high = (tw.simulate([Planner(goal=g)], 2000, rules, seed=1) for g in ("speed", "number"))
    assert high.unfinished == 0
    assert high.mean_numbers[0] > 4000 > 3000 > quick.mean_numbers[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("memory", "options", "least"),
    [(None, {}, 0.63), (2, {}, 0.6), (None, {"board": "corners"}, 0.54), (None, {"secret_swaps": 1}, 0.54)],
)
def test_planner_clearly_beats_greedy(memory, options, least):
    bots = {"planner": Planner(memory), "greedy": Greedy(memory)}
    assert tw.tournament(bots, 10_000, tw.Rules(**options), seed=1).win_intervals["planner"][0] > least


@pytest.mark.slow
def test_planners_do_not_circle_for_ever():
    rules = tw.Rules(tiles=(-3, -1, 1, 2, 4, 5, 7, 7))
    assert tw.simulate([Planner(), Planner()], 100_000, rules, seed=1).unfinished == 0


@pytest.mark.parametrize("bot", [Greedy(), Planner(), Planner(1, "number")])
def test_bots_act_the_same_whatever_lies_under_unseen_caps(bot):
    games = [tw.Game([bot, bot], seed=1, deals=[deal]) for deal in [(4, 2, 3, 6, 1, 5), (5, 2, 1, 3, 6, 4)]]
    for game in games:
        game.uncover("B")
    assert choices(bot, games[0]) == choices(bot, games[1])


def test_a_saved_game_keeps_its_planner(tmp_path):
    tw.Game([Planner(3, "number"), Greedy()]).save(tmp_path / "game.json")
    assert tw.Game.load(tmp_path / "game.json").players == (Planner(3, "number"), Greedy())


@pytest.mark.parametrize(
    ("settings", "words"), [({"goal": "numbers"}, "Did you mean 'number'"), ({"memory": -1}, "memory")]
)
def test_planner_refuses_bad_settings(settings, words):
    with pytest.raises(tw.TilesError, match=words):
        Planner(**settings)


def test_greedy_deduces_the_last_tile_so_a_fifth_memory_changes_nothing():
    def actions(memory, seed):
        game = tw.Game([tw.bots.Greedy(memory)], seed=seed)
        game.play_bots()
        return [game.at(step).action for step in range(game.step)]

    assert all(actions(4, seed) == actions(None, seed) for seed in range(30))
