"""All that happens in a room, in one SQLite file. See docs/internals/formats.md."""

import json
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import check_version
from tiles_widget.text import Phrase

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"MOXR")
_TABLES = f"""
    BEGIN;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE students (id INTEGER PRIMARY KEY, name TEXT NOT NULL, phone TEXT NOT NULL, removed INTEGER);
    CREATE TABLE activities (id TEXT PRIMARY KEY, kind TEXT NOT NULL, content TEXT NOT NULL, state TEXT);
    CREATE TABLE responses (
        activity TEXT, turn INTEGER, student INTEGER, topic TEXT, content TEXT NOT NULL,
        UNIQUE (activity, turn, student, topic)
    );
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class NotSaved(TilesError):
    """The disk did not take it, so nothing has changed. It is worth trying again."""


class Student(NamedTuple):
    """`phone` is a digest of the secret that their phone holds."""

    id: int
    name: str
    phone: str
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
    """Each write is on the disk when it returns. The caller keeps threads apart.

    `failure` says why the latest write failed, until one succeeds. With no path, nothing is kept.
    """

    def __init__(self, path: Path | None) -> None:
        self.failure: Phrase | None = None
        self._database = sqlite3.connect(
            path or ":memory:", timeout=1, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare()
            self.settings = {name: json.loads(value) for name, value in self._read("settings")}
        except BaseException:
            self._database.close()
            raise

    def _prepare(self) -> None:
        if not self._value("SELECT count(*) FROM sqlite_master"):
            self._database.executescript(_TABLES)
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise BadFile("room.foreign_record")
        check_version(self._value("PRAGMA user_version"), VERSION)
        if self._value("PRAGMA quick_check") != "ok":
            raise BadFile("room.foreign_record")
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")

    def students(self) -> list[Student]:
        rows = self._read("students")
        return [Student(key, str(name), phone, bool(removed)) for key, name, phone, removed in rows]

    def activities(self) -> list[KeptActivity]:
        rows = self._read("activities")
        return [
            KeptActivity(key, kind, json.loads(what), json.loads(state)) for key, kind, what, state in rows
        ]

    def responses(self, activity: str) -> list[Response]:
        """In the order in which they came."""
        query = "SELECT turn, student, topic, content FROM responses WHERE activity = ? ORDER BY rowid"
        rows = self._database.execute(query, [activity])
        return [Response(turn, student, topic, json.loads(given)) for turn, student, topic, given in rows]

    def put_setting(self, name: str, value: Any) -> None:
        if self.settings.get(name) != value:
            self._write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
            self.settings[name] = value

    def put_student(self, student: Student) -> None:
        self._write("REPLACE INTO students VALUES (?, ?, ?, ?)", *student)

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

    def close(self) -> None:
        self._database.close()

    def _value(self, query: str) -> Any:
        return self._database.execute(query).fetchone()[0]

    def _read(self, table: str) -> list[Any]:
        return self._database.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()

    def _write(self, statement: str, *values: object) -> None:
        try:
            self._database.execute(statement, values)
        except sqlite3.Error as error:
            self.failure = Phrase("room.not_saving", cause=str(error))
            raise NotSaved("room.not_saved") from error
        self.failure = None
