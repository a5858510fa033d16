"""The right answers of the teacher's lessons as plain data, so that marking a hand-in runs no notebook.

Those of the lessons that ship are in `SHIPPED`, which .ci/write_answer_keys.py writes. Each lesson of her own
has a file of the same format in her data folder. See docs/internals/formats.md.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from tiles_widget.classroom.quizzes.kept_quiz import Key, key_document
from tiles_widget.hosting.work import digest
from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import (
    Damaged,
    first_bytes,
    is_json_of,
    json_document,
    json_entry,
    read_stored,
    write_whole,
)
from tiles_widget.support.folders import data_folder
from tiles_widget.support.languages import checked_language
from tiles_widget.support.names import folded

from .lesson import Lesson

SHIPPED = Path(__file__).with_name("answer_keys.json")
_FORMAT, _VERSION = "tiles_widget.keys", 1
_MOST_BYTES, _MOST_KEYS = 20_000_000, 2000

Row = dict[str, Any]  # one question of one lesson, in one language


def rows_of(lesson: Lesson) -> list[Row]:
    about = {"lesson": lesson.name, "lang": lesson.lang}
    return [
        {**about, "id": each.piece_id, "tries": each.quiz.tries, "quiz": key_document(each.quiz, lesson.lang)}
        for each in lesson.questions
        if each.quiz
    ]


def to_bytes(rows: Iterable[Row]) -> bytes:
    lines = ",\n".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows)
    return f'{{"format":"{_FORMAT}","version":{_VERSION},"keys":[\n{lines}\n]}}\n'.encode()


def remember_keys(lesson: Lesson) -> None:
    """Keep the answers of a teacher's own notebook. One that ships needs none, and a sealed one leaves none.

    Students may have an earlier form of it, so no question is forgotten and none loses a try. A data folder
    that cannot be written to does not stop the lesson.
    """
    if lesson.source.number or not lesson.source.path or not lesson.questions:
        return
    path, before = _own_file(lesson.name), []
    with suppress(OSError, TilesError):
        with suppress(FileNotFoundError, Damaged):
            before = read_stored(path, _rows_in)
        rows = {(row["lang"], row["id"]): row for row in before}
        for row in rows_of(lesson):
            earlier = rows.pop((row["lang"], row["id"]), row)
            rows[row["lang"], row["id"]] = row | {"tries": max(row["tries"], earlier["tries"])}
        if (after := list(rows.values())[-_MOST_KEYS:]) != before:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, to_bytes(after), replaces=partial(is_json_of, _FORMAT))


def keys_of(name: str) -> dict[str, list[Key]]:
    """By question id, the keys of the lessons whose work goes under this name. It may raise a `BadFile`."""
    keys = defaultdict(list)
    for path in _own_file(name), SHIPPED:
        with suppress(FileNotFoundError, NotADirectoryError):
            for question, key in _keys_in(path, _stamp_of(path)).get(folded(name), ()):
                keys[question].append(key)
    return keys


def keys_stamp() -> object:
    """It changes whenever a lesson's answers are remembered."""
    with suppress(OSError):
        return [_stamp_of(path) for path in _own_file("").parent.glob("*.json")]
    return None


def _own_file(name: str) -> Path:
    return data_folder() / "keys" / f"{digest(folded(name))}.json"


def _stamp_of(path: Path) -> tuple[int, int, int]:
    about = path.stat()
    return about.st_ino, about.st_mtime_ns, about.st_size


@lru_cache(64)
def _keys_in(path: Path, _stamp: object) -> dict[str, list[tuple[str, Key]]]:
    by_lesson = defaultdict(list)
    for row in _rows_in(path):
        by_lesson[folded(row["lesson"])].append((row["id"], _key(row)))
    return by_lesson


def _rows_in(path: Path) -> list[Row]:
    document = json_document(first_bytes(path, _MOST_BYTES), _FORMAT, "marks.foreign_keys", _VERSION)
    rows: list[Row] = json_entry(document, "keys", list)
    for row in rows:
        json_entry(row, "lesson", str), json_entry(row, "id", str)
        try:
            _key(row).quiz()
        except (TilesError, LookupError, TypeError, ValueError, ZeroDivisionError):
            raise BadFile("marks.foreign_keys") from None
    return rows


def _key(row: Row) -> Key:
    return Key(json.dumps(row["quiz"]), checked_language(row["lang"]), json_entry(row, "tries", int))
