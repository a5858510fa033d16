"""A file that any program has open cannot be replaced, renamed or deleted."""

import shutil
from pathlib import Path

import pytest
from phones import HOST, until
from places import SAMPLES

import tiles_widget as tw
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.folder import ClassFolder, opened


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def classes():
    return ClassFolder()


def test_a_saved_game_stays_whole_and_is_named(example):
    example.save("game.json")
    example.uncover("E")
    with open("game.json"), pytest.raises(PermissionError, match=r"game\.json"):
        example.save("game.json")
    assert list(Path().iterdir()) == [Path("game.json")]
    assert tw.Game.load("game.json").step == 0


def test_a_journal_says_so_and_catches_up():
    work, game = tw.journal("Lesson", name="Ana"), tw.play(deals=[(4, 2, 3, 6, 1, 5)]).game
    game.uncover("E")
    with work.path.open("rb") as file:
        game.act("take")
        assert "not being saved" in work.scene["warning"]
        before = file.read()
    until(lambda: not work.scene["warning"])
    assert work.path.read_bytes() != before


def test_a_deleted_class_is_emptied_at_once_and_its_file_goes_later(classes):
    with opened(classes.make("9C")) as record:
        ClassList(record).add(["Zuleika"])
        classes.delete("9C")
        assert classes.every() == [] and b"Zuleika" not in record.path.read_bytes()
    assert classes.every() == [] and not record.path.exists()


def test_a_damaged_class_is_named_if_it_can_be_neither_set_aside_nor_deleted(classes):
    path = classes.make("9C")
    path.write_bytes(b"Zuleika" * 100)
    with path.open():
        with pytest.raises(tw.TilesError, match=path.name):
            tw.room(host=HOST, port=0, name="9C")
        with pytest.raises(tw.TilesError, match=path.name):
            classes.delete("9C")
    classes.delete("9C")
    assert not path.exists()


def test_an_old_record_is_taken_in_only_once(classes):
    old = Path("class-rooms/9c.sqlite")
    old.parent.mkdir()
    shutil.copy(SAMPLES / "room-v1.sqlite", old)
    with old.open():
        [notice] = moving.take_in_old_records(classes, Path())
    assert "could not be moved" in notice.text()
    moving.take_in_old_records(classes, Path())
    assert [each.name for each in classes.every()] == ["9c"] and not old.parent.exists()
