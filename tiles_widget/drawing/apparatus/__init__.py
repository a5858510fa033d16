"""Marbles, dice, coins, spinners, cards and cups: alone, and as a trial draws from them."""
