"""The coach's imagined rounds are the rounds that `Game` plays between Greedy bots, given the same chance."""

import numpy as np
import pytest
import teachers_code
from hypothesis import given
from strategies import games

import tiles_widget as tw
from tiles_widget.bots import Greedy
from tiles_widget.coach import rollouts
from tiles_widget.engine import chance, flat, hidden, house_rule, memory, pending
from tiles_widget.engine.state import ACTIONS
from tiles_widget.text import Phrase

MOST_ACTIONS = 120


def assert_same_round(rules, players, seed, play_out, copy, most_actions):
    game = tw.Game([Greedy()] * players, rules, seed=seed)
    start, keys = game.observation(), chance.game_keys(seed)
    tiles = copy(hidden.lay_out(game.state.tiles, keys, deals=1, swaps=0))
    flat_state, sightings = copy(pending.with_place(start.flat_state)), copy(memory.sightings_of(start))
    while game.bot and game.step < most_actions:
        game.play_bot()

    def own_rule(walked):
        house_rule.apply(rules, players, walked, Phrase("coach.where"))

    runs = copy(start.flat_rules), flat_state, tiles, sightings, copy([0] * flat.SLOT_COUNT)
    turns = play_out(*runs, ACTIONS.index(game.at(1).action), keys.bots, rules.house_rule and own_rule)
    last = game.at(game.step)
    assert (turns, pending.as_kept(flat_state)) == (last.turns, last.state.flat_state)
    assert list(tiles) == hidden.lay_out(last.state.tiles, keys, last.deals, last.swaps)


@given(games(most_steps=0))
def test_under_random_rules(game):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollouts, "MOST_ACTIONS", MOST_ACTIONS)
        assert_same_round(game.rules, len(game.players), game.seed, rollouts.play_out, list, MOST_ACTIONS)


@pytest.mark.parametrize("is_compiled", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_with_shuffles_swaps_and_equal_tiles(is_compiled):
    rules = tw.Rules(tiles=(1, 1, 2, 3, 5, 8), secret_swaps=2, reshuffle_after=2, finishers=2)
    engine = (rollouts.compiled_play_out(), np.array) if is_compiled else (rollouts.play_out, list)
    for seed in range(5):
        assert_same_round(rules, 3, seed, *engine, rollouts.MOST_ACTIONS)


@pytest.mark.parametrize("rule", [teachers_code.traps_cost_a_turn, teachers_code.a_chip_brings_a_shuffle])
def test_with_missed_turns_and_shuffles_that_a_house_rule_asks_for(rule):
    assert_same_round(tw.Rules(house_rule=rule), 3, 1, rollouts.play_out, list, rollouts.MOST_ACTIONS)
