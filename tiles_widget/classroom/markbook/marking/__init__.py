"""Students by questions. Start with `markbook.py`."""
