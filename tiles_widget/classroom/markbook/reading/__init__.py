"""Hand-ins and class lists as they really arrive. Start with `sources.py` and `rosters.py`."""
