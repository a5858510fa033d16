"""The box for pasted or chosen work, and the preview of a table."""
