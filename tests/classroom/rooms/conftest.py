from functools import partial

import pytest
from phones import HOST, Phone

import tiles_widget as tw


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def on_a_free_port(monkeypatch):
    """Another worker could take one of the usual ports between a room's closing and its reopening."""
    monkeypatch.setattr(tw, "room", partial(tw.room, port=0))


@pytest.fixture
def room():
    return tw.room(host=HOST, name="9B")


@pytest.fixture
def join(room):
    """Joins students by name, and gives their phones."""
    phones = []

    def joined(*names):
        phones.extend(Phone(room.url).join(name) for name in names)
        return phones[-1] if len(names) == 1 else phones[-len(names) :]

    yield joined
    for phone in phones:
        phone.socket.close()
