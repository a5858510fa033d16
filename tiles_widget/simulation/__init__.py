"""Many games between bots, and what they say about a set of rules. See docs/variants.md."""

from .studies import compare, simulate, sweep, tournament

__all__ = ["compare", "simulate", "sweep", "tournament"]
