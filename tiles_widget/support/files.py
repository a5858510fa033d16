"""Reading files as people save them, and writing them so that a failure loses nothing."""

import json
import os
import shutil
import stat
import uuid
from pathlib import Path
from typing import Any

from .errors import BadArgument, BadFile, WrongType, shown

# What `write_whole` leaves behind if its process is killed, as a pattern for `glob`.
DRAFTS = f".{'[0-9a-f]' * 32}.tmp"


class ReadOnly(BadArgument, PermissionError):
    """A file has been protected, and stays as it is."""


def checked_path(path: Any) -> Path:
    """A leading ~ is a home folder only if there is such a user: Office starts file names with ~$."""
    written = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(written, str) or "\0" in written:
        raise WrongType("files.path", value=shown(path))
    return Path(os.path.expanduser(written))


def decoded(content: bytes) -> str:
    """A text file, in whichever of Notepad's encodings it was saved."""
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        # Notepad's "ANSI", unless the file just stops in the middle of a letter.
        cut_short = error.end == len(content)
        return content.decode(encoding if cut_short else "cp1252", errors="replace")


def replaceable(path: Any, suffix: str, holding: str | None = None) -> Path:
    """The path, unless a file of another kind is there: a slip of the name must not cost a notebook."""
    target = checked_path(path)
    if target.suffix.lower() != suffix and target.is_file():
        with target.open("rb") as file:
            beginning = decoded(file.read(200))
        if beginning and not (holding and holding in beginning):
            raise BadArgument("files.other_kind", name=target.name, suffix=suffix)
    return target


def write_whole(path: Path, *parts: Any, durable: bool = True) -> None:
    """Replace a file with these buffers in one go, so that a failure leaves the old one as it was.

    Unless it is `durable`, this does not wait for the disk. That suits a file which can be made again.
    """
    target = path.resolve()
    # Replacing a file needs no right to write to it, and an administrator has every right.
    if target.is_file() and not target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise ReadOnly("files.read_only", name=path.name)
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
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        if draft.exists():
            draft.unlink()


def json_entry(document: Any, name: str, *kinds: type) -> Any:
    """An entry of a JSON object, which must be there and be of one of these types."""
    if not isinstance(document, dict) or name not in document:
        raise BadFile("files.missing", field=name)
    if type(document[name]) not in kinds:
        raise BadFile("files.wrong_kind", field=name, value=shown(document[name]))
    return document[name]


def json_document(content: bytes, format_name: str, foreign: str) -> dict[str, Any]:
    """One of our JSON files. If it is another kind of file, the error is the catalogue's entry `foreign`."""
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
    return document
