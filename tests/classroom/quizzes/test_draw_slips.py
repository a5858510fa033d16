"""What a novice writes about draws gives the right number, or says what to write."""

from fractions import Fraction
from itertools import permutations, product

import pytest

import tiles_widget as tw


@pytest.mark.parametrize("which", [max, min])
def test_the_highest_and_the_lowest_agree_with_a_list_of_every_case(which):
    numbers = [1, 2, 2, 5, 7]
    for replace, cases in ((True, list(product(numbers, repeat=3))), (False, list(permutations(numbers, 3)))):
        extreme = getattr(tw.bag(numbers).draw(3, replace=replace), which.__name__)
        extremes = [which(case) for case in cases]
        assert tw.distribution(extreme) == {x: Fraction(extremes.count(x), len(cases)) for x in set(extremes)}


def test_the_highest_of_many_dice_is_counted_explained_and_tried():
    assert tw.p(tw.die(6).draw(50).max <= 5) == Fraction(5, 6) ** 50
    answer = tw.p(tw.die(6).draw(2).max == 4)
    assert answer == Fraction(7, 36) and "highest of the 2 numbers" in answer.explain()._repr_html_()
    assert set(tw.experiment(tw.die(3).draw(2).min, trials=200, seed=1).values) == {1, 2, 3}


def test_counts_can_be_named_and_several_things_counted():
    hand = tw.bag(ace=4, king=4, other=44).draw(2)
    assert tw.p(hand.count("ace", "king") == 2) == Fraction(8 * 7, 52 * 51)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda rolls: max(rolls), "draws.max"),
        (lambda rolls: tw.p(lambda dice: max(dice) == 6), "rolls.max == 6"),
        (lambda rolls: rolls.total(), "not rolls.total()"),
        (lambda rolls: rolls[0] == 1 & rolls[1] == 2, "own brackets: (first"),
        (lambda rolls: rolls[2], "the first is [0] and the last is [1]"),
        (lambda rolls: tw.repeat(rolls[0] == 6, 4).count(6), "write .total"),
        (lambda rolls: tw.repeat(0.2, 20) >= 8, "repeat(…, 20) alone"),
        (lambda rolls: tw.export("tree.png", tw.tree(rolls.total == 7)), "picture comes first"),
    ],
)
def test_a_slip_is_told_what_to_write(slip, advice):
    with pytest.raises(tw.TilesError) as error:
        slip(tw.die(6).draw(2))
    assert advice in str(error.value)


def test_a_run_that_is_written_twice_says_so_even_under_the_teachers_wording():
    six = tw.die(6).draw() == 6
    waits = tw.p(tw.until(six) > 5, given=tw.until(six) > 2)
    runs = tw.p(tw.repeat(six, 4).total == 2, given=tw.repeat(six, 4).total >= 1)
    for answer in (waits, runs):
        assert "2 separate runs" in repr(answer) and "give it a name" in answer._repr_html_()
        scene = tw.predict(answer, "In my own words").scene
        assert "2 separate runs" in scene["context"] and "give it a name" in scene["warning"]
    wait = tw.until(six)
    assert "separate" not in repr(tw.p(wait > 5, given=wait > 2))
