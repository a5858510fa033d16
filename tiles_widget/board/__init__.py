"""Play: the live board, and its panels."""
