"""Hand-ins as they really arrive: folders, zips, forms, chats, and whatever a notebook may hold."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO, IOBase
from itertools import groupby, islice, takewhile
from pathlib import Path
from typing import IO, Any, cast

from tiles_widget.classroom.codes import START, ClassCode, find_codes
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.classroom.quizzes.quiz_answers import read_truth
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.support.checks import is_list, is_number, plain
from tiles_widget.support.errors import BadArgument, BadFile, TilesError, WrongType, shown
from tiles_widget.support.files import checked_path
from tiles_widget.text import Phrase

from . import containers
from .chats import is_an_answer
from .found import MAX_FILE_BYTES, MAX_FOUND, MAX_LINES, Found, TooMuch, Typed
from .naming import given_name, name_from_path
from .source_files import FileReader, within
from .spreadsheets import cell_text, frame_rows, is_blank, is_frame, is_series, numbered

__all__ = ["Found", "Typed", "has_file_ending", "is_bare_answer", "is_path", "names_a_file", "read"]

_LONGEST_PATH = 999
_MAX_NESTING = 5
_FOLDER_NAME = re.compile(
    r"[a-z]{2,99}(?:[-_/\\][a-z0-9]{0,99}){1,9}"
)  # such as hand-ins, which is nobody's name
_FILE_ENDING = re.compile(r"\.(json|txt|csv|tsv|xlsx?|ods|docx?|pdf|zip|html?|ipynb)$", re.I)


class _NoSource(BadArgument):
    """A file's name is mistyped. Going on without it would show its students as missing."""


def read(
    source: object,
    *,
    bots: Sequence[Bot] = (),
    house_rule: Callable[..., object] | None = None,
    takes_answers: bool = True,
) -> Iterator[Found]:
    """Everything in a source, in order. What cannot be read is there too, with the cause.

    A source that is missing, or past a limit, is refused at once. `bots` and `house_rule` serve saved games.
    """
    reader = FileReader(bots, house_rule, takes_answers)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and names_a_file(source)):
        return iter(_named_path(checked_path(source), reader))
    if isinstance(source, str):
        return iter(reader.text(source))
    if is_number(source) or (found := _held(source, reader, 0)) is None:
        raise WrongType("sources.what", value=shown(source))
    return iter(found)


def names_a_file(text: str) -> bool:
    """Whether a text is meant as a path. One line that holds no code and no answer is."""
    if not text.strip() or "\n" in text or "\r" in text or "\0" in text or len(text) > _LONGEST_PATH:
        return False
    return _exists(text) or not (
        START.search(text) or find_codes(text) or is_an_answer(text) or text[0] == "{"
    )


def is_bare_answer(text: str) -> bool:
    """Whether it is a number, yes or no. Among answers that is one, even if a folder has that name."""
    return not re.search(r"[^\W\d]", text) or read_truth(text) is not None


def is_path(value: object) -> bool:
    """Whether an item stands for a file or a folder, whatever the items beside it are."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    return names_a_file(value) if has_file_ending(value) else _exists(value) and not is_bare_answer(value)


def has_file_ending(text: str) -> bool:
    return bool(_FILE_ENDING.search(text[-10:]))


def _exists(text: str) -> bool:
    is_short_line = 0 < len(text) <= _LONGEST_PATH and "\n" not in text
    return is_short_line and "\0" not in text and os.path.exists(os.path.expanduser(text))


def _existing(path: Path) -> Path:
    if not os.path.lexists(path):
        raise _NoSource("pool.no_source", value=shown(str(path)))
    return path


def _named_path(path: Path, reader: FileReader) -> list[Found]:
    """The one file or folder that was asked for. With nothing else to go on with, its fault is an error."""
    path = _existing(path).absolute()
    if path.is_dir():
        if not (files := containers.in_folder(path, reader.allowance)):
            raise BadArgument("sources.no_files", folder=path.name)
        return list(reader.many(files))
    try:
        return reader.one(containers.on_disk(path), name_from_path([path.name], stem_is_common=False))
    except TooMuch:
        raise
    except TilesError as cause:
        raise BadFile("files.cannot_open", name=path.name, cause=cause) from None


def _held(source: Any, reader: FileReader, depth: int) -> list[Found] | None:
    """What a notebook's value holds, or None if it is no kind of hand-in."""
    here = Phrase("sources.item", number=1)
    if source is None:
        return []
    if isinstance(source, HandIn | ClassCode | Game):
        return [Found("", False, here, source)]
    if isinstance(source, bytes | bytearray | memoryview):
        return list(reader.many([containers.File(("…",), lambda: BytesIO(source), None)]))
    if isinstance(source, IOBase):
        content = cast(IO[Any], source).read(MAX_FILE_BYTES + 1)
        return reader.text(content) if isinstance(content, str) else _held(content, reader, depth)
    if depth > _MAX_NESTING:
        return None
    if is_frame(source):
        has_headings = not any(START.search(str(heading)) for heading in source.columns)
        return reader.table({"": frame_rows(source)}, usual_heading=int(has_headings))
    if is_series(source) and len(source) and all(isinstance(label, str) for label in source.index):
        return _by_name(source.items(), reader, depth)
    if isinstance(source, Mapping):
        return _by_name(source.items(), reader, depth)
    if is_list(source):
        return _items(list(islice(source, MAX_LINES + 1)), reader, depth)
    return _shown_work(source, reader, depth)


def _shown_work(widget: Any, reader: FileReader, depth: int) -> list[Found] | None:
    """A board has a game. A journal has a code."""
    if isinstance(game := getattr(widget, "game", None), Game):
        return _held(game, reader, depth)
    code = getattr(widget, "code", None)
    return reader.text(code, is_one_students=True) if isinstance(code, str) else None


def _by_name(pairs: Iterable[tuple[Any, Any]], reader: FileReader, depth: int) -> list[Found]:
    found = []
    for place, (key, value) in enumerate(pairs, 1):
        name = given_name(cell_text(key))
        where = Phrase("sources.item", number=place)
        if not reader.takes_answers and _looks_like_a_folder(value):
            value = checked_path(value)
        if isinstance(value, str) and not is_path(value):
            reader.allowance.spend_found(1)
            own = _guarded(partial(reader.text, value, is_one_students=True), where)
            own = [within(where, each) for each in own]
        else:
            own = _item(value, where, reader, depth)
        own = own or [Found("", False, where, Phrase("sources.blank"))]
        found += [replace(each, name=name, name_is_guessed=False) if name else each for each in own]
    return found


def _items(items: list[Any], reader: FileReader, depth: int) -> list[Found]:
    if len(items) > MAX_LINES:
        reader.allowance.spend_found(MAX_FOUND + 1)
    items = _with_paths([plain(item) for item in items], reader.takes_answers)
    if items and all(isinstance(item, tuple | list) and len(item) > 1 for item in items):
        if all(_is_cell(cell) for row in items for cell in row):
            return reader.table({"": numbered(items)})
        if all(len(item) == 2 and isinstance(item[0], str) and not _are_two_sources(*item) for item in items):
            return _by_name(items, reader, depth)
    found: list[Found] = []
    for kind, group in groupby(enumerate(items), key=lambda pair: _kind(pair[1])):
        places, values = zip(*group, strict=True)
        if kind == "line":  # a code may be wrapped over several, and they are numbered as the list is
            lines = (cell_text(value) for value in values)
            found += reader.text("\n" * places[0] + "\n".join(lines))
        elif kind == "file":
            reader.allowance.spend_files(len(values))
            paths = [checked_path(value).absolute() for value in values]
            found += reader.many(_below_their_folder(paths))
        else:
            for place, value in zip(places, values, strict=True):
                found += _item(value, Phrase("sources.item", number=place + 1), reader, depth)
    return found


def _with_paths(items: list[Any], takes_answers: bool) -> list[Any]:
    """Beside other files, or where there is nothing else to read, a name that fits no file is mistyped."""
    has_codes = any(isinstance(item, str) and START.search(item) for item in items)
    is_of_files = any(map(is_path, items)) or not (takes_answers or has_codes)

    def is_meant_as_path(item: Any) -> bool:
        if is_of_files and isinstance(item, str) and names_a_file(item):
            return _exists(item) or not (takes_answers and is_bare_answer(item))
        return is_path(item) or (not takes_answers and _looks_like_a_folder(item))

    return [_existing(checked_path(item)) if is_meant_as_path(item) else item for item in items]


def _looks_like_a_folder(item: Any) -> bool:
    return isinstance(item, str) and (_exists(item) or bool(_FOLDER_NAME.fullmatch(item)))


def _are_two_sources(first: str, second: Any) -> bool:
    """Whether a pair is not a name and that student's work, which may lie in a folder of that name."""
    return is_path(first) and is_path(second) and first not in checked_path(second).parts


def _below_their_folder(paths: list[Path]) -> list[containers.File]:
    """With as much of each path as tells the files apart: a student's name may be that of a folder."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, levels))
    return [containers.on_disk(path, path.parts[shared:]) for path in paths]


def _item(value: Any, where: Phrase, reader: FileReader, depth: int) -> list[Found]:
    reader.allowance.spend_found(1)
    if is_path(value):
        return _guarded(lambda: _named_path(checked_path(value), reader), where)
    if isinstance(value, str):
        return [within(where, each) for each in _guarded(partial(reader.text, value), where)]
    if _is_cell(value):
        return [Found("", False, where, Typed(cell_text(value)))] if cell_text(value) else []

    def held() -> list[Found]:
        if (found := _held(value, reader, depth + 1)) is None:
            raise WrongType("sources.what", value=shown(value))
        return [each if each.path or len(found) > 1 else replace(each, where=where) for each in found]

    return _guarded(held, where)


def _guarded(reading: Callable[[], list[Found]], where: Phrase) -> list[Found]:
    try:
        return reading()
    except (TooMuch, _NoSource):
        raise
    except TilesError as fault:
        return [Found("", False, where, fault)]


def _kind(value: Any) -> str:
    if is_path(value):
        return "other" if os.path.isdir(checked_path(value)) else "file"
    is_document = isinstance(value, str) and (value.lstrip().startswith("{") or "\n" in value.strip())
    return "line" if _is_cell(value) and not is_document else "other"


def _is_cell(value: Any) -> bool:
    value = plain(value)
    is_scalar = isinstance(value, str | bool) or is_number(value) or is_blank(value)
    return (is_scalar or hasattr(value, "isoformat")) and not is_path(value)
