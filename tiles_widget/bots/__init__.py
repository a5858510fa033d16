"""Players that the computer runs. A bot is any function from an observation to a legal action."""

from .expert import Expert
from .levels import Level
from .perfect import Perfect
from .planner import Planner
from .simple import Greedy, Random

__all__ = ["Expert", "Greedy", "Level", "Perfect", "Planner", "Random"]
