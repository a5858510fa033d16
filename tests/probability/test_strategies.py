import random
from fractions import Fraction

import pytest

import tiles_widget as tw
from tiles_widget import move, moves


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda belief: belief.choosing("best"), "'random', 'new'"),
        (lambda belief: belief.choosing(["C"]).p(move(2).yellow), "only C"),
        (lambda belief: belief.choosing(["C", "C"]).p(move(2).yellow), "no cap at move 2"),
    ],
)
def test_traps_get_an_error_and_never_a_number(belief, trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap(belief)


def test_the_packages_own_bots_are_exact():
    belief = tw.position(seen={"B": 1, "C": 2, "E": 6}).belief()
    assert belief.choosing(tw.bots.Random()).p(moves(2).any_chip) == belief.p(moves(2).any_chip)
    assert belief.choosing(tw.bots.Greedy()).p(move(1).chip) == 1
    assert belief.choosing(tw.bots.Greedy(memory=0)).p(move(1).chip) == Fraction(2, 5)


def test_a_bot_with_luck_of_its_own_is_refused():
    own = random.Random(1)
    belief = tw.Game().belief().choosing(lambda seen: own.choice(seen.legal_actions()))
    with pytest.raises(tw.TilesError, match=r"observation\.choice"):
        belief.p(move(1).yellow)
