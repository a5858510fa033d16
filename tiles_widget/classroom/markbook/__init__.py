"""What a class has handed in: reading it, counting it, and the pool and the marks that show it."""
