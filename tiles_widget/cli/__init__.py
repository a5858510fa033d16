"""The `tiles-widget` command."""

from .command import main

__all__ = ["main"]
