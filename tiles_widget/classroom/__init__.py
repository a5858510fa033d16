"""For a whole class: work that is kept, handed in, pooled, marked and printed."""
