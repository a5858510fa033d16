"""A student's work: its file, its code, and keeping the two in step with what is done."""
