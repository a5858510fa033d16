"""The list of classes, as the marks and the room show it."""
