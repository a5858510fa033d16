"""A game in progress: its seats, its hidden tiles, its timeline and its file."""

from .game import Game

__all__ = ["Game"]
