"""Games and odds as plain data, and as pictures that need no widget."""
