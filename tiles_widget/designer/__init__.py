"""Explore: rules by clicking, with what bots make of them."""
