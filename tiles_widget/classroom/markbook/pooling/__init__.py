"""One question's results for the whole class. Start with `class_results.py`."""
