"""A live room: the class on their phones, and the record on the teacher's disk. It holds no widget."""
