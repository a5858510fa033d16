from fractions import Fraction
from math import comb

import numpy as np
import pytest
from viewing import position, tell

import tiles_widget as tw
from tiles_widget import tile
from tiles_widget.support.margins import likely_hits

C, D = tile("C"), tile("D")


def test_a_trial_of_one_tile_names_it_once():
    trial = tw.experiment(position().belief().mean(tile("B")), trials=1, lang="pt-BR")
    assert trial.scene["latest"] == "Última tentativa: B = 2."


def test_trials_come_from_the_belief_and_the_seed():
    one, other = (tw.experiment(C == 3, position(seed), seed="7B") for seed in (1, 2))
    one.run(10_000)
    for _ in range(10):
        other.run(1000)
    assert one.scene | {"shown": []} == other.scene | {"shown": []}  # those are of the latest press
    assert one.scene["shown"][-1]["picture"] == other.scene["shown"][-1]["picture"]
    assert (one.trials, one.exact, one.frequency) == (10_000, Fraction(1, 4), Fraction(one.hits, 10_000))
    assert abs(one.frequency - one.exact) < 0.015
    one.restart()
    assert (one.trials, one.hits, one.frequency) == (0, 0, None)
    one.run(10_000)
    assert one.hits != other.hits


def test_a_class_with_no_seed_gets_different_trials_of_one_question():
    students = [tw.experiment(position(None).belief().mean(C * 10**6 + D), trials=200) for _ in range(30)]
    assert len({student.hits for student in students}) > 15
    assert len({student.question_id for student in students}) == 1


def test_weighted_and_conditional_trials():
    belief = position().belief().witness(C == 5, 0.8)
    assert abs(tw.experiment(C == 5, belief, trials=20_000, seed=1).frequency - Fraction(4, 7)) < 0.015
    assert tw.experiment(belief.p(C == 5, given=D == 5), trials=500).hits == 0
    assert tw.experiment(belief.p(C < 6), trials=500).hits == 500


@pytest.mark.parametrize(("count", "p"), [(1, Fraction(1, 2)), (30, Fraction(1, 75)), (200, Fraction(5, 6))])
def test_the_band_is_the_binomial_one(count, p):
    chances = [comb(count, k) * p**k * (1 - p) ** (count - k) for k in range(count + 1)]
    low, high = likely_hits(count, float(p))
    assert sum(chances[:low]) <= 0.025 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.025 < sum(chances[high:])


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: tw.experiment(0.25), "needs an event"),
        (lambda: tw.experiment(C == 3, "game"), "needs an event"),
        (lambda: tw.experiment(C == 3, trials=10**7), "1000000"),
    ],
)
def test_bad_arguments(call, hint):
    with pytest.raises(tw.TilesError, match=hint):
        call()


def test_trials_may_be_counted_in_any_kind_of_whole_number():
    trying = tw.experiment(C == 3, trials=1e4, seed=np.int64(1))
    for _ in range(3):
        trying.run(np.uint8(100))
    assert trying.trials == 10_300
    with pytest.raises(tw.TilesError, match="trials"):
        trying.run(2.5)


def test_the_buttons_run_and_restart():
    trying = tw.experiment(C == 3)
    assert (tell(trying, type="run", count=10), trying.trials) == (None, 10)
    assert (tell(trying, type="restart"), trying.trials) == (None, 0)
