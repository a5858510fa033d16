"""Work that is shared, interrupted or done in the background."""

import time

import pytest
from solver_support import TINY

import tiles_widget as tw
from tiles_widget.bots import Perfect
from tiles_widget.solver import jobs, solo


def test_an_interrupt_leaves_no_half_solution(solvings, monkeypatch):
    def interrupted(layout, target, values, choices):
        values[:] = 99
        yield 0.5
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(solo, "solve_solo", interrupted)
        with pytest.raises(KeyboardInterrupt):
            solvings(tw.Rules())
    assert tw.solve().expected_turns == pytest.approx(7.631606)


@pytest.mark.slow
def test_perfect_prepares_in_the_background_and_shares_the_work(solvings):
    jobs._jobs.clear()
    assert not Perfect().prepare(tw.Rules(), 1)
    assert tw.solve().expected_turns == pytest.approx(7.631606)
    assert Perfect().prepare(tw.Rules(), 1)
    assert solvings.count == 1
    deadline = time.monotonic() + 60
    while not Perfect().prepare(TINY, 2):
        assert time.monotonic() < deadline
        time.sleep(0.02)
