"""Many games between bots, and what they say about a set of rules. See docs/variants.md."""

from .calls import compare, simulate, sweep, tournament
from .comparisons import Comparison, Tournament
from .results import Results

__all__ = ["Comparison", "Results", "Tournament", "compare", "simulate", "sweep", "tournament"]
