"""A lesson: one notebook, read into screens, and one student's way through them."""
