"""Bags, dice and coins, and the counting of what is drawn from them."""
