"""Reading files as people save them, and writing them so that a failure loses nothing."""

import errno
import hashlib
import json
import os
import re
import shutil
import stat
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import charset_normalizer

from .errors import BadArgument, BadFile, TilesError, WrongType, shown
from .folders import cache_folder

# What `write_whole` leaves behind if its process is killed, as a pattern for `glob`.
DRAFTS = f".{'[0-9a-f]' * 32}.tmp"
_MOST_BYTES_TO_RECOGNISE = 32_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is taken
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
_MAY_PASS = (errno.EBUSY, errno.EAGAIN, errno.ENOSPC)

Result = TypeVar("Result")


class NotOurs(BadArgument, FileExistsError):
    """Something else has a file's name, and stays as it is."""


class ReadOnly(BadArgument, PermissionError):
    """A file has been protected, and stays as it is."""


class NewerFile(BadFile):
    """A file may be sound, but only a later release can tell."""


class Damaged(Exception):
    """A stored file could not be read because of `cause`, and has been set aside at `path`."""

    def __init__(self, path: Path, cause: Exception) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause


def checked_path(path: Any) -> Path:
    """A leading ~ is a home folder only if there is such a user: Office starts file names with ~$."""
    written = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(written, str) or "\0" in written:
        raise WrongType("files.path", value=shown(path))
    user = re.split(r"[/\\]", written)[0]
    # Windows would make up a home folder for any name.
    is_home = user == "~" or os.path.isdir(os.path.expanduser(user))
    return Path(os.path.expanduser(written) if is_home else written)


def decoded(content: bytes) -> str:
    """The text of a file, in whichever of Notepad's encodings it was saved."""
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf)
    # The library's own `best` goes by looks, and would read the UTF-8 of "Ana ½" as "Ana Â½".
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    return content.decode(errors="replace") if reading is None else str(reading)


def write_whole(
    path: Path, *parts: Any, replaces: Callable[[bytes], bool] | None = None, durable: bool = True
) -> None:
    """Write these buffers as a file in one go, so that a failure leaves any old one as it was.

    A file that is there already gives way only if it is empty, or if `replaces` knows its content as ours and
    of the same kind. Unless it is `durable`, this does not wait for the disk.
    """
    try:
        patiently(lambda: _write(path, parts, replaces, durable))
    except TilesError:
        raise
    except OSError as error:  # it would name the draft
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def _write(path: Path, parts: Iterable[Any], replaces: Callable[[bytes], bool] | None, durable: bool) -> None:
    target = path.resolve()
    if target.is_dir():
        raise NotOurs("files.is_a_folder", name=path.name)
    if target.is_file():
        # Replacing a file needs no right to write to it, and an administrator has every right.
        if not target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise ReadOnly("files.read_only", name=path.name)
        with target.open("rb") as file:
            old = file.read(_MOST_BYTES_TO_RECOGNISE)
        if old and not (replaces and replaces(old)):
            raise NotOurs("files.not_ours", name=path.name)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_editable(path: Path, content: bytes, replaces: Callable[[bytes], bool]) -> None:
    """Write a file that people edit, such as a spreadsheet. Once edited, it is theirs and never gives way.

    Such a file has no place for a checksum, so the cache notes each one that is written.
    """
    write_whole(path, content, replaces=lambda old: _note_of(old).exists() and replaces(old))
    with suppress(OSError):  # with no note, it is only safer
        _note_of(content).parent.mkdir(parents=True, exist_ok=True)
        _note_of(content).touch()


def _note_of(content: bytes) -> Path:
    return cache_folder() / "written" / hashlib.sha256(content).hexdigest()


def patiently(action: Callable[[], Result]) -> Result:
    """Do something to a file, and try again if refused: Windows refuses while a virus scanner holds it."""
    for seconds in _PAUSES:
        try:
            return action()
        except OSError as error:
            if error.errno not in _MAY_PASS and type(error) is not PermissionError:
                raise
        time.sleep(seconds)
    return action()


def read_stored(
    path: Path,
    read: Callable[[Path], Result],
    is_damage: Callable[[Exception], bool] = lambda error: isinstance(error, BadFile),
    companions: Sequence[str] = (),
) -> Result:
    """Read a file that the package keeps. If it is damaged, set it aside and raise `Damaged`.

    A newer release's file stays where it is. `companions` are as in `move`.
    """
    try:
        return read(path)
    except Exception as error:
        if isinstance(error, NewerFile) or not is_damage(error):
            raise
        raise Damaged(set_aside(path, "damaged", companions), error) from error


def set_aside(path: Path, why: str, companions: Sequence[str] = ()) -> Path:
    """Rename a file to end in `.why-1`, or the next number that is free, and return its new path."""
    return move(path, (path.with_name(f"{path.name}.{why}-{number}") for number in count(1)), companions)


def move(path: Path, new_paths: Iterable[Path], companions: Sequence[str] = ()) -> Path:
    """Rename a file to the first free path. `companions` are the endings of any files that go with it."""
    new_path = next(each for each in new_paths if not each.exists())
    patiently(partial(path.rename, new_path))
    for ending in companions:
        with suppress(FileNotFoundError):
            patiently(partial(os.rename, f"{path}{ending}", f"{new_path}{ending}"))
    return new_path


def first_bytes(path: Path, most: int) -> bytes:
    """A file's content, up to so many bytes."""
    with patiently(lambda: path.open("rb")) as file:
        return file.read(most)


def check_version(version: int, known: int) -> None:
    if version > known:
        raise NewerFile("files.newer", version=version, known=known)


def is_json_of(format_name: str, content: bytes) -> bool:
    """Whether this is one of our JSON files of that format."""
    try:
        json_document(content, format_name, "files.foreign")
    except BadFile:
        return False
    return True


def json_entry(document: Any, name: str, *kinds: type) -> Any:
    """An entry of a JSON object, which must be there and be of one of these types."""
    if not isinstance(document, dict) or name not in document:
        raise BadFile("files.missing", field=name)
    if type(document[name]) not in kinds:
        raise BadFile("files.wrong_kind", field=name, value=shown(document[name]))
    return document[name]


def json_document(content: bytes, format_name: str, foreign: str, known: int | None = None) -> dict[str, Any]:
    """Parse one of our JSON files, and check its format and that its version is no later than `known`.

    If it is another kind of file, the error is the catalogue's entry `foreign`.
    """
    text = decoded(content)
    if not text.strip():
        raise BadFile("files.empty")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        is_its_start = f'{{"format":"{format_name}'.startswith("".join(text.split()))
        if format_name not in text and not is_its_start:
            raise BadFile(foreign) from None
        key = "files.truncated" if text.count("{") > text.count("}") else "files.syntax"
        raise BadFile(key, line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):  # nested, or a number, beyond what Python reads
        raise BadFile(foreign) from None
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise BadFile(foreign)
    if known is not None:
        check_version(json_entry(document, "version", int), known)
    return document
