"""Exact probabilities about the hidden tiles."""

__all__: list[str] = []
