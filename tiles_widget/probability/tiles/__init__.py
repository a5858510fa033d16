"""What the hidden tiles may be, and where the coming moves may lead."""
