"""All that a class has done, in one SQLite file. See docs/internals/formats.md."""

import json
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import check_version
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase

VERSION = 2
_APPLICATION_ID = int.from_bytes(b"MOXR")
_BUSY_SECONDS = 5
_FIRST_TABLES = {
    "settings": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    "students": "id INTEGER PRIMARY KEY, name TEXT NOT NULL, phone TEXT NOT NULL, removed INTEGER",
    "activities": "id TEXT PRIMARY KEY, kind TEXT NOT NULL, content TEXT NOT NULL, state TEXT",
    "responses": "activity TEXT, turn INTEGER, student INTEGER, topic TEXT, content TEXT NOT NULL,"
    " UNIQUE (activity, turn, student, topic)",
}


class NotSaved(TilesError):
    """The disk did not take it, so nothing has changed. It is worth trying again."""


class Student(NamedTuple):
    """`phone` is a digest of the secret that their phone holds. It is empty until they first join a room."""

    id: int
    name: str
    phone: str = ""
    removed: bool = False


class KeptActivity(NamedTuple):
    """`content` is what the activity is, and `state` how far it has got."""

    id: str
    kind: str
    content: dict[str, Any]
    state: dict[str, Any]


class Response(NamedTuple):
    """One thing that a student gave. A later one with the same turn, student and topic takes its place."""

    turn: int
    student: int
    topic: str
    content: Any


class Record:
    """One connection to a class's file. Several may be open at once, in one kernel or in many.

    Each write is in that one file when it returns, so a copy of it is whole. `failure` says why the latest
    write failed, until one succeeds. With no path, nothing is kept.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.failure: Phrase | None = None
        self._lock = threading.RLock()
        self._database = sqlite3.connect(
            path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare()
        except BaseException:
            self._database.close()
            raise

    def _prepare(self) -> None:
        is_new = not self._value("SELECT count(*) FROM sqlite_master")
        if not is_new and self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise BadFile("room.foreign_record")
        check_version(self._value("PRAGMA user_version"), VERSION)
        self._database.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
        )
        if self._value("PRAGMA user_version") < VERSION:
            with self._database:
                self._database.execute("BEGIN IMMEDIATE")
                self._upgrade()
        self._read_settings()

    def _upgrade(self) -> None:
        """Bring a new or an earlier file to this version. Another kernel may just have done so."""
        version, run = self._value("PRAGMA user_version"), self._database.execute
        if version < 1:
            for table, columns in _FIRST_TABLES.items():
                run(f"CREATE TABLE {table} ({columns})")
            run(f"PRAGMA application_id = {_APPLICATION_ID}")
        if version < 2:
            run("CREATE TABLE items (kind TEXT, key TEXT, value TEXT NOT NULL, UNIQUE (kind, key))")
        if version == 1:  # it had a student only once she had joined, and its file's name for the class's
            run("INSERT INTO settings VALUES ('name', ?)", [json.dumps(self.path and self.path.stem)])
            self._read_settings()
            roster, joined = self.settings.get("roster", []), [student.name for student in self.students()]
            taken = {folded(name) for name in joined if name not in roster}
            absent = [(name,) for name in roster if name not in joined and folded(name) not in taken]
            self._database.executemany("INSERT INTO students VALUES (NULL, ?, '', 0)", absent)
        run(f"PRAGMA user_version = {VERSION}")

    def check(self) -> None:
        """Read the whole file, and raise an error if any of it is damaged."""
        if self._value("PRAGMA quick_check") != "ok":
            raise BadFile("room.foreign_record")

    @property
    def name(self) -> str:
        return str(self.settings.get("name") or (name_in(self.path) if self.path else ""))

    @property
    def stamp(self) -> tuple[int, int]:
        """Something that changes with every write, through any connection."""
        with self._lock:
            return self._value("PRAGMA data_version"), self._database.total_changes

    def catch_up(self) -> bool:
        """Read the settings again if another connection has written anything. Says whether one had."""
        is_behind = self._value("PRAGMA data_version") != self._data_version
        if is_behind:
            self._read_settings()
        return bool(is_behind)

    def _read_settings(self) -> None:
        self._data_version = self._value("PRAGMA data_version")
        self.settings = {name: json.loads(value) for name, value in self._read("SELECT * FROM settings")}

    def students(self) -> list[Student]:
        rows = self._read("SELECT * FROM students ORDER BY id")
        return [Student(key, str(name), phone, bool(removed)) for key, name, phone, removed in rows]

    def activities(self) -> list[KeptActivity]:
        rows = self._read("SELECT * FROM activities ORDER BY rowid")
        return [
            KeptActivity(key, kind, json.loads(what), json.loads(state)) for key, kind, what, state in rows
        ]

    def responses(self, activity: str) -> list[Response]:
        """In the order in which they came."""
        query = "SELECT turn, student, topic, content FROM responses WHERE activity = ? ORDER BY rowid"
        rows = self._read(query, activity)
        return [Response(turn, student, topic, json.loads(given)) for turn, student, topic, given in rows]

    def responses_of(self, student: int) -> list[tuple[str, Response]]:
        """Each with the id of its activity."""
        rows = self._read("SELECT activity, turn, topic, content FROM responses WHERE student = ?", student)
        return [(key, Response(turn, student, topic, json.loads(given))) for key, turn, topic, given in rows]

    def item_kinds(self) -> set[str]:
        return {kind for (kind,) in self._read("SELECT DISTINCT kind FROM items")}

    def items(self, kind: str) -> dict[str, Any]:
        """Whatever else is kept, such as hand-ins or the teacher's comments, by key and oldest first."""
        rows = self._read("SELECT key, value FROM items WHERE kind = ? ORDER BY rowid", kind)
        return {key: json.loads(value) for key, value in rows}

    def keys(self, kind: str) -> list[str]:
        return [key for (key,) in self._read("SELECT key FROM items WHERE kind = ? ORDER BY rowid", kind)]

    def put_setting(self, name: str, value: Any) -> None:
        if self.settings.get(name) != value:
            self._write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
            self.settings[name] = value

    def add_student(self, name: str, phone: str = "") -> Student:
        with self._lock:
            self._write("INSERT INTO students VALUES (NULL, ?, ?, 0)", name, phone)
            return Student(self._value("SELECT last_insert_rowid()"), name, phone)

    def change_student(self, student: int, **fields: object) -> None:
        """Set only these fields, since another connection may have changed the others."""
        assert fields.keys() <= set(Student._fields)
        columns = ", ".join(f"{name} = ?" for name in fields)
        self._write(f"UPDATE students SET {columns} WHERE id = ?", *fields.values(), student)

    def put_activity(self, kept: KeptActivity) -> None:
        self._write(
            "INSERT INTO activities VALUES (?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET content = excluded.content, state = excluded.state",
            *(kept.id, kept.kind, json.dumps(kept.content), json.dumps(kept.state)),
        )

    def put_state(self, activity: str, state: dict[str, Any]) -> None:
        self._write("UPDATE activities SET state = ? WHERE id = ?", json.dumps(state), activity)

    def put_response(self, activity: str, response: Response) -> None:
        turn, student, topic, content = response
        statement = "REPLACE INTO responses VALUES (?, ?, ?, ?, ?)"
        self._write(statement, activity, turn, student, topic, json.dumps(content))

    def move_response(self, activity: str, response: Response, student: int | None) -> None:
        """Make it another student's, in the same place in the order. For None, forget it."""
        which = "WHERE activity = ? AND turn = ? AND student = ? AND topic = ?"
        if student is None:
            self._write(f"DELETE FROM responses {which}", activity, *response[:3])
        else:
            self._write(f"UPDATE responses SET student = ? {which}", student, activity, *response[:3])

    def put_item(self, kind: str, key: str, value: Any) -> None:
        """Keep a value, or forget it for None."""
        if value is None:
            self._write("DELETE FROM items WHERE kind = ? AND key = ?", kind, key)
        else:
            statement = "INSERT INTO items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
            self._write(statement, kind, key, json.dumps(value))

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Make all the writes of a block or none, and keep other writers waiting meanwhile."""
        with self._lock:
            if self._database.in_transaction:
                yield
                return
            self._write("BEGIN IMMEDIATE")
            try:
                yield
                self._write("COMMIT")
            except BaseException:
                self._database.rollback()
                self._read_settings()
                raise

    def as_bytes(self) -> bytes:
        with self._lock:
            return self._database.serialize()

    def erase(self) -> None:
        """Empty the file for good. Windows cannot delete it while another kernel has it open."""
        with self.at_once():
            for table in (*_FIRST_TABLES, "items"):
                self._write(f"DELETE FROM {table}")
            self.put_setting("erased", True)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _value(self, query: str) -> Any:
        return self._read(query)[0][0]

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()

    def _write(self, statement: str, *values: object) -> None:
        try:
            with self._lock:
                self._database.execute(statement, values)
        except sqlite3.Error as error:
            self.failure = Phrase("room.not_saving", cause=str(error))
            raise NotSaved("room.not_saved") from error
        self.failure = None


def name_in(path: Path) -> str:
    """A class's name as its file's gives it, for when the record does not."""
    return re.sub(r"^class\d*-", "", path.stem)
