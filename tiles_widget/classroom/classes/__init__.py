"""A class: its name, its students, and one record of all that they do."""
