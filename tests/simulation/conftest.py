import pytest


@pytest.fixture
def no_compiler(monkeypatch):
    """A few games are over sooner than numba would load."""
    monkeypatch.setattr("tiles_widget.simulation.series.has_compiler", lambda: False)


@pytest.fixture
def said():
    """A report's text, whatever its line breaks."""
    return lambda shown: " ".join(repr(shown).split())
