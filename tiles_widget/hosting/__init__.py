"""How an activity gets onto a page: the widget class, and the session that widgets share."""
