"""Margins and intervals."""

from math import comb

import numpy as np
import pytest

import tiles_widget as tw
from tiles_widget.simulation.measures import Estimate, Measure


def test_a_margin_is_the_textbook_one():
    values = np.array([1, 2, 3, 6] * 25)
    mean = Measure(values.__getitem__, 100).estimate()
    assert (mean.mean, mean.variance) == pytest.approx((3, 350 / 99))
    assert mean.margin() == pytest.approx(1.959964 * (3.5 / 99) ** 0.5)
    assert mean.margin(comparisons=5) == pytest.approx(2.575829 * (3.5 / 99) ** 0.5)


def test_the_interval_of_a_rate_is_wilsons():
    assert Estimate(0.2, 0.16, 10, is_rate=True).interval() == pytest.approx((0.0567, 0.5098), abs=1e-4)


@pytest.mark.slow
def test_intervals_and_verdicts_are_right_95_times_in_100(said):
    # With two rounds each seat starts one, so the true rates are equal.
    runs = [tw.simulate(2, 100, rounds=2, seed=seed, threads=1) for seed in range(2000)]
    covered = sum(run.win_intervals[0][0] <= 0.5 <= run.win_intervals[0][1] for run in runs)
    level = sum("within the noise" in said(run) for run in runs)
    # Both should hold for 41 to 59 wins. The tolerance is three standard errors of 2,000 runs.
    exact = sum(comb(100, wins) for wins in range(41, 60)) / 2**100
    assert covered / len(runs) == pytest.approx(exact, abs=0.016)
    assert level / len(runs) == pytest.approx(exact, abs=0.016)
