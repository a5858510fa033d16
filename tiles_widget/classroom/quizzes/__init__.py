"""A question and its marking, with no widget in it."""
