"""Many games between bots, and what they say about a set of rules. See docs/variants.md."""

from .comparisons import Comparison, Tournament
from .results import Results
from .studies import compare, simulate, sweep, tournament

__all__ = ["Comparison", "Results", "Tournament", "compare", "simulate", "sweep", "tournament"]
