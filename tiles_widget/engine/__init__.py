"""The rules of the game, what lies in plain view, and what an observer remembers of it."""
