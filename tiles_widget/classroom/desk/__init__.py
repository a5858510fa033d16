"""The teacher's desk: choose a class and a lesson, and teach it."""
