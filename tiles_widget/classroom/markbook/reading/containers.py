"""The files in a folder or a zip, within the limits. Nothing is ever unpacked onto the disk."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from html import unescape
from pathlib import Path
from typing import IO, NamedTuple

from tiles_widget.support.errors import BadFile
from tiles_widget.text import number

from .found import MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, MEGABYTE, Allowance

MAX_DOCUMENT_BYTES = 50 * MEGABYTE  # what an .xlsx or a .docx unpacks to
ZIP_START = b"PK"
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_MOST_DIRECTORY_BYTES = 1000 * MAX_FILES
_LONGEST_PART, _MOST_PARTS = 255, 30
_TAG = re.compile(r"<(/?[\w:!?-]++)[^<>]*+>")
_ENDS_A_LINE = re.compile(r"br|/?(p|div|li|tr|h\d)|/w:p|w:br", re.I)


class File(NamedTuple):
    """`parts` is its path from the top of the source. `path` is the file on disk that holds it."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]
    path: Path | None


def on_disk(path: Path, parts: tuple[str, ...] = ()) -> File:
    return File(parts or (path.name,), partial(_open_on_disk, path), path)


def _open_on_disk(path: Path) -> IO[bytes]:
    if path.is_dir():
        os.listdir(path)  # says why, if the folder could not be listed
        raise BadFile("sources.linked_folder")
    if not path.is_file():  # a pipe would never end
        raise BadFile("sources.no_file")
    return path.open("rb")


def is_litter(name: str) -> bool:
    """What operating systems, Office and Jupyter leave beside the real files."""
    return name.casefold() in _LITTER or (name.startswith((".", "~$")) and name not in (".", ".."))


def in_folder(folder: Path, allowance: Allowance) -> list[File]:
    paths: list[Path] = []
    unlisted: list[OSError] = []
    for top, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = [name for name in folders if not is_litter(name)]
        links = [name for name in folders if Path(top, name).is_symlink()]
        names = [name for name in names if not is_litter(name)]
        if not folders and not names and Path(top) != folder:
            paths.append(Path(top))
        allowance.spend_files(max(1, len(names) + len(links)))
        paths += [Path(top, name) for name in (*names, *links)]
    paths += [Path(error.filename) for error in unlisted]
    return [_in_folder(path, path.relative_to(folder).parts) for path in sorted(paths)]


def _in_folder(path: Path, parts: tuple[str, ...]) -> File:
    is_empty_folder = path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK)
    return File(parts, _empty_folder, None) if is_empty_folder else on_disk(path, parts)


def _empty_folder() -> IO[bytes]:
    raise BadFile("sources.empty_folder")


def content_of(stream: IO[bytes], most: int = MAX_FILE_BYTES) -> bytes:
    content = stream.read(most + 1)
    if len(content) > most:
        raise BadFile("sources.file_too_large", megabytes=most // MEGABYTE)
    return content


def opened_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """Refused from its directory if it is too large. No member gives more than the directory states."""
    _check_directory(stream)
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadFile("sources.bad_zip") from None
    most = MAX_DOCUMENT_BYTES if is_workbook(archive) or is_document(archive) else MAX_TOTAL_BYTES
    if unpacked_size(archive) > most:
        raise BadFile("sources.unpacks_too_large", megabytes=most // MEGABYTE)
    if sum(not member.is_dir() and not _is_litter(member) for member in archive.infolist()) > MAX_FILES:
        raise BadFile("sources.too_many_files", most=number(MAX_FILES))
    # The other methods unpack a whole block at once, however large.
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        for member in archive.infolist()
    ):
        raise BadFile("sources.zip_method")
    return archive


def _check_directory(stream: IO[bytes]) -> None:
    """Listing a million members would itself take long, so go by the size in the zip's last record."""
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - 2**16 - 22))
    _, mark, record = stream.read().rpartition(b"PK\x05\x06")
    size = int.from_bytes(record[8:12], "little")
    if mark and _MOST_DIRECTORY_BYTES < size < 2**32 - 1:
        raise BadFile("sources.too_many_files", most=number(MAX_FILES))


def unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def is_document(archive: zipfile.ZipFile) -> bool:
    return "word/document.xml" in archive.namelist()


def in_zip(archive: zipfile.ZipFile, above: tuple[str, ...], path: Path | None) -> Iterator[File]:
    members = sorted((member for member in archive.infolist() if not _is_litter(member)), key=_parts)
    parents = {parts[:depth] for parts in map(_parts, members) for depth in range(len(parts))}
    for member in members:
        if not member.is_dir():
            yield File((*above, *_parts(member)), partial(_open_member, archive, member), path)
        elif (folder := _parts(member)) and folder not in parents:
            yield File((*above, *folder), _empty_folder, path)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise BadFile("sources.password")
    return archive.open(member)


def _is_litter(member: zipfile.ZipInfo) -> bool:
    return any(map(is_litter, _parts(member)))


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME and not name.isascii():
        # A Mac writes UTF-8 without saying so, and Windows its own code page.
        written = name.encode("cp437", errors="replace")
        try:
            name = written.decode()
        except UnicodeDecodeError:
            name = written.decode("cp850")
    return tuple(part[:_LONGEST_PART] for part in re.split(r"[/\\]", name) if part)[-_MOST_PARTS:]


def without_markup(markup: str) -> str:
    """The words of a web page or a Word document, with a line for each paragraph."""

    def replacement(tag: re.Match[str]) -> str:
        if tag[1].lower() in ("/td", "/th"):
            return "\t"
        return "\n" if _ENDS_A_LINE.fullmatch(tag[1]) else ""

    body = re.split(r"<body\b[^<>]*>", markup, maxsplit=1, flags=re.I)[-1]
    return unescape(_TAG.sub(replacement, body)).replace("\xa0", " ")
