"""Positions off the solved path."""

import math

import tiles_widget as tw
from tiles_widget.bots import Perfect


def test_a_position_that_no_play_leads_to_is_still_answered():
    game = tw.position(seen={"B": 2, "E": 6}, pawn=4, streak=2, players=[Perfect()])
    values = tw.solve().action_values(game)
    assert tw.solve().value(game) == min(values.values())
    game.play_bot()
    assert values[game.at(1).action] == min(values.values())


def test_a_missed_target_is_out_of_reach():
    assert tw.solve(target=4321).value(tw.position(chips=[2])) == math.inf
    assert tw.solve(tw.Rules(collect="forced"), target=4321).expected_turns == math.inf
