"""What a class can be doing: a question, an experiment or a game. These hold state, and draw nothing."""
