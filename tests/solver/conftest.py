import pytest
from solver_support import TINY, cache_folder  # noqa: F401

import tiles_widget as tw
from tiles_widget.solver import jobs, solo


@pytest.fixture
def solvings(monkeypatch):
    """How often one-player games were worked out. Calling it solves with nothing kept in memory."""

    def solve(rules=TINY, **more):
        jobs._jobs.clear()
        return tw.solve(rules, **more).expected_turns

    def counted(*arguments):
        solve.count += 1
        return real(*arguments)

    real, solve.count = solo.solve_solo, 0
    monkeypatch.setattr(solo, "solve_solo", counted)
    return solve
