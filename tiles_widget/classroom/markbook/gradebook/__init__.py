"""`tw.marks`: a class's marks for the term, and what the teacher decides about them."""
