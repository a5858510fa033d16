"""Players that the computer runs. A bot is any function from an observation to a legal action."""

from .planner import Planner
from .simple import Greedy, Random

__all__ = ["Greedy", "Planner", "Random"]
