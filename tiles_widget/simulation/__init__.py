"""Many games between bots, and what they say about a set of rules. See docs/variants.md."""

from .calls import compare, simulate, sweep, tournament
from .comparisons import Comparison, Tournament
from .results import Results
from .search_results import Search
from .searching import search

__all__ = [
    "Comparison",
    "Results",
    "Search",
    "Tournament",
    "compare",
    "search",
    "simulate",
    "sweep",
    "tournament",
]
