"""Exact probabilities about the hidden tiles and the coming moves."""

from .questions.expressions import tile
from .tiles.coming_moves import move, moves

__all__ = ["move", "moves", "tile"]
