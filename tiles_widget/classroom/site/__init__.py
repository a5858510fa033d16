"""The lessons as a static site, for students with nothing installed."""
