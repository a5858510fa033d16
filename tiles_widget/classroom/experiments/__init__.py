"""Trials beside the theory."""
