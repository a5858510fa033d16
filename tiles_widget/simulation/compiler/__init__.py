"""A user's own bots and house rule in the simulator's loop: as they stand, or translated and compiled."""
