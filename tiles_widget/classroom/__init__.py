"""For a whole class: pooled results, and things to print."""
