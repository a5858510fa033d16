"""A game small enough to solve in a moment, and a cache folder that is not the user's."""

import pytest

import tiles_widget as tw

TINY = tw.Rules(board=tw.Board(8, yellow=[1, 2, 5, 6]), tiles=(1, 2, 3), reshuffle_after=2)


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILES_WIDGET_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
