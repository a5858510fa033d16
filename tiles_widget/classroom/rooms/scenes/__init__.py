"""What the phones and the projector are shown of a room. What is not due is not in a scene."""
