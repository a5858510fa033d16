"""A question tried many times, from a seed."""
