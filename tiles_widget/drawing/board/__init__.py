"""Pictures of a game: the live board's scene, and the stills."""
