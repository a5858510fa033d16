"""`tw.pool`: the whole class's work on one question."""
