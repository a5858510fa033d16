"""Exact probabilities about the hidden tiles and the coming moves."""

from .expressions import tile
from .moves import move, moves

__all__ = ["move", "moves", "tile"]
