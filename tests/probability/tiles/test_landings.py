from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from strategies import games

import tiles_widget as tw
from tiles_widget.probability.tiles.landings import landing_odds


def odds_of(belief, slot):
    return landing_odds(belief.observation, slot, belief[slot])


def test_landing_odds_by_hand():
    spaces, yellow, chip = odds_of(tw.position({"B": 2, "E": 6}, pawn=26).belief(), "C")
    assert spaces == dict.fromkeys([27, 1, 2, 3], F(1, 4))
    assert (yellow, chip) == (F(1, 4), F(3, 4))


def test_landing_odds_follow_a_house_rule():
    def odd_moves_stay(move):
        move.positions[move.player] -= move.number * (move.number % 2)

    belief = tw.Game(rules=tw.Rules(house_rule=odd_moves_stay)).belief()
    assert odds_of(belief, "B") == ({0: F(1, 2), 2: F(1, 6), 4: F(1, 6), 6: F(1, 6)}, F(1, 6), 0)


def test_yellow_is_a_colour_even_where_it_earns_no_move():
    game = tw.position({"E": 6}, rules=tw.Rules(extra_move="none"))
    assert odds_of(game.belief(), "B").yellow == game.belief().p(tw.move(1).yellow) == F(2, 5)
    assert "yellow 2/5" in tw.play(game).scene["landings"]["B"]["summary"]
    game.uncover("B")
    assert tw.pool(game).exact == F(2, 5)


@given(games(most_tiles=6, most_steps=20))
@pytest.mark.slow
def test_the_board_and_the_workbench_give_the_same_odds(game):
    assume(game.state.phase == "uncover")
    slot, move = game.legal_actions()[0], tw.move(1)
    lifting = game.belief().choosing([slot])
    asked = dict(lifting.distribution(move.space)), lifting.p(move.yellow), lifting.p(move.chip)
    assert odds_of(game.belief(), slot) == asked
