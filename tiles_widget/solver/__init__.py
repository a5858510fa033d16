"""Best play for one and for two players. docs/internals/solver.md gives the method."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from .solution import Solution, solve

__all__ = ["Solution", "solve"]
