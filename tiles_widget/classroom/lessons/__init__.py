"""The lessons and guides that come with the package."""
