"""Best play for one and for two players. docs/solver.md gives the method."""

from .solution import Solution, solve

__all__ = ["Solution", "solve"]
