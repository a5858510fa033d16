import base64
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from places import SAMPLES
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.folder import ClassFolder, opened
from tiles_widget.classroom.classes.phone_work import forecast_scores, phone_lessons
from tiles_widget.classroom.markbook.class_chooser.chooser import ClassChooser
from tiles_widget.hosting.session import session


@pytest.fixture
def classes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return ClassFolder()


def names(classes):
    return [each.name for each in classes.every()]


def students(path):
    with opened(path) as record:
        return [student.name for student in ClassList(record).students]


def rows(path, table):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()


def old_record(folder, name):
    Path(folder, "class-rooms").mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(SAMPLES / "room-v1.sqlite", Path(folder, "class-rooms", name)))


def test_a_class_is_made_renamed_archived_and_deleted_by_clicking(classes):
    chosen, left = [], []
    chooser = ClassChooser(classes, chosen.append, left.append)

    def click(action, name, to=""):
        return chooser.handle({"type": "class", "action": action, "name": name, "to": to})

    for name in "9C", "9c ", "CON", "../9D":
        click("make", name)
    assert names(classes) == ["../9D", "9C", "CON"] and chosen[0] == chosen[1]
    assert {path.parent for path in chosen} == {classes.path}
    with pytest.raises(tw.TilesError, match="9C already"):
        click("rename", "CON", "9c")
    click("rename", "9C", "10C")
    click("archive", "CON")
    click("make", "9C")
    assert [
        (row["name"], row["isChosen"], row["isArchived"]) for row in chooser.scene(chosen[0], "en")["rows"]
    ] == [
        ("../9D", False, False),
        ("10C", True, False),
        ("9C", False, False),
        ("CON", False, True),
    ]
    for _ in range(2):
        click("delete", "10C")
    assert left == [chosen[0]] and not chosen[0].exists() and "10C" not in names(classes)


def test_a_class_goes_to_another_laptop_as_one_file(classes, tmp_path):
    old_record(".", "9c.sqlite")
    chooser = ClassChooser(classes, print, print)
    file = chooser.handle({"type": "class", "action": "save", "name": "9C"})
    laptop = ClassFolder(tmp_path / "new laptop")
    laptop.make("9c")
    for _ in range(2):
        assert moving.take_in_file(laptop, base64.b64decode(file["content"])) == "9c (2)"
    assert names(laptop) == ["9c", "9c (2)"]
    for table in "students", "activities", "responses":
        assert rows(laptop.named("9c (2)").path, table) == rows(classes.named("9C").path, table)


@pytest.mark.parametrize(
    "content", [b"", b"name,grade", b"PK\x05\x06" + bytes(18), b"SQLite format 3\0" + bytes(99)]
)
def test_another_kind_of_file_is_no_class(classes, content):
    with pytest.raises(tw.TilesError, match="not a saved class"):
        moving.take_in_file(classes, content)
    assert names(classes) == []


def test_a_record_from_beside_a_notebook_is_taken_in_whole_and_leaves_nothing(classes, tmp_path):
    before = {table: rows(old_record("as it was", "x"), table) for table in ("activities", "responses")}
    old_record("lessons", "9c.sqlite")
    old_record("lessons", "room.sqlite.damaged-1")
    [notice] = moving.take_in_old_records(classes, tmp_path / "lessons")
    assert "as 9c" in notice.text() and list(Path("lessons").iterdir()) == []
    path = classes.path_for("9C")
    assert names(classes) == ["9C"] and students(path) == ["Ana", "Bruno", "Caio"]
    assert {table: rows(path, table) for table in before} == before
    assert (classes.path / "room.sqlite.damaged-1").is_file()
    with opened(path) as record:
        assert forecast_scores(record)[1] == [91]


def test_an_old_record_whose_kernel_was_killed_keeps_what_was_in_its_log(classes):
    path = old_record(".", "9c.sqlite")
    script = (
        f"import os, sqlite3; database = sqlite3.connect({str(path)!r}, isolation_level=None)\n"
        "database.execute('PRAGMA journal_mode = WAL')\n"
        "database.execute(\"INSERT INTO students VALUES (9, 'Davi', 'x', 0)\"); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert Path(f"{path}-wal").stat().st_size
    moving.take_in_old_records(classes, Path())
    assert "Davi" in students(classes.named("9C").path) and not path.parent.exists()


def test_two_old_records_of_one_name_lose_nothing(classes):
    old_record("one", "9c.sqlite")
    with closing(sqlite3.connect(old_record("two", "9c.sqlite"), isolation_level=None)) as database:
        database.execute("UPDATE students SET name = 'Zeca' WHERE name = 'Ana'")
        database.execute("""UPDATE settings SET value = '"another"' WHERE name = 'id'""")
    for folder in "one", "two":
        moving.take_in_old_records(classes, Path(folder))
    first, copy = classes.every()
    assert (first.is_archived, copy.is_archived) == (False, True)
    assert len(rows(first.path, "responses")) == 2 * len(rows(copy.path, "responses"))
    with opened(first.path) as record:
        [lesson] = phone_lessons(record, "en").values()
        everyone = ClassList(record).everyone
        assert {everyone[key].name: len(pieces) for key, pieces in lesson.pieces.items()} == {
            "Ana": 1,
            "Bruno": 2,
            "Zeca": 1,
        }


def test_a_record_that_cannot_be_read_stays_and_is_named(classes):
    path = old_record(".", "9c.sqlite")
    path.write_bytes(b"not a database" * 100)
    [notice] = moving.take_in_old_records(classes, Path())
    assert "could not be moved" in notice.text() and path.is_file()


def test_a_copy_of_the_file_is_whole_while_the_record_is_open(classes):
    with opened(classes.make("9C")) as record:
        ClassList(record).add(["Ana"])
        assert students(Path(shutil.copy(record.path, "copy.sqlite"))) == ["Ana"]


def test_clicks_on_the_list_outlast_running_its_cell_again(classes):
    with opened(classes.make("9C")) as record:
        listed = ClassList(record)
        listed.follow_roster(["Ana", "Bia", "Caio", "Thúy", "Thùy"])
        listed.remove("Bia")
        listed.rename("Caio", "Caio Reis")
        listed.add(["Davi", "ana"])
        listed.follow_roster(["Ana", "Bia", "Caio", "Thúy", "Thùy"])
        assert students(record.path) == ["Ana", "Caio Reis", "Thúy", "Thùy", "Davi"]
        listed.follow_roster(["Bia", "Caio", "Thúy", "Thùy", "Eva"])
        assert students(record.path) == ["Caio Reis", "Thúy", "Thùy", "Davi", "Eva"]


def test_what_the_teacher_does_in_a_lesson_belongs_to_the_class(classes):
    def lesson(name):
        tw.journal("Lesson 2")
        asked, trying = tw.predict(720, "How many?"), tw.experiment(tw.tile("C") == 3)
        tw.room(host="127.0.0.1", port=0, name=name)
        return asked, trying

    asked, trying = lesson("9C")
    assert trying.scene["cover"] and tell(trying, type="skip_before") is None
    trying.run(10)
    asked, trying = lesson("9D")
    assert trying.scene["cover"] and trying.trials == 0
    session.end()
    asked, trying = lesson("9C")
    assert not trying.scene["cover"] and trying.trials == 10
    session.room.close()
    assert trying.trials == 0 and asked.scene["nameChoice"]["name"] == ""
    assert not list(Path().rglob("*.json"))
