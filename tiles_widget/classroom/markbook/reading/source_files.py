"""What one file holds, going by its content: students and mail programs change endings."""

import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO

from tiles_widget.classroom.journals import journal_file
from tiles_widget.game import saving
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import decoded
from tiles_widget.support.names import tidy
from tiles_widget.text import Phrase

from . import containers
from .chats import read_chat, works_in
from .containers import File
from .forms import read_form
from .found import MAX_TOTAL_BYTES, Allowance, Found, TooMuch, Typed, Work, checked_text
from .naming import name_from_path
from .spreadsheets import text_table, workbook_sheets
from .tables import Sheets, Table, Unclear, guess_table

MAX_ZIP_DEPTH = 3
_OLD_OFFICE, _PDF = b"\xd0\xcf\x11\xe0", b"%PDF"
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")  # NUL alone may be padding
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"tiles_widget\.')
_PAGE = re.compile(r"\s*<(!doctype|html|head|body|meta|p|div|span|pre|table)\b", re.I)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)
_HERE = Phrase("sources.text")


class NotConfirmed(Exception):
    """A table awaits the teacher, or she has left it out. Nothing in it counts."""


@dataclass
class FileReader:
    """Reads the files of one source, within one allowance.

    On a page, `confirmed` is given each table and its file's name. It lays it out, or raises NotConfirmed.
    """

    bots: Sequence[Bot] = ()
    house_rule: Callable[..., object] | None = None
    takes_answers: bool = True  # as a pool does, where marks take only codes and files
    allowance: Allowance = field(default_factory=Allowance)
    confirmed: Callable[[Table, str], Table] | None = None

    def many(self, files: Sequence[File], depth: int = 0) -> Iterator[Found]:
        """One bad file stops nothing."""
        stems = Counter(file.parts[-1:] for file in files)
        for file in files:
            owner = name_from_path(file.parts or ("",), stem_is_common=stems[file.parts[-1:]] > 1)
            try:
                yield from self.one(file, owner, depth)
            except TooMuch:
                raise
            except NotConfirmed:
                continue
            except Unclear as fault:
                yield Found("", False, _place(file), fault)
            except TilesError as fault:
                yield Found(*owner, _place(file), fault, file.path)

    def one(self, file: File, owner: tuple[str, bool], depth: int = 0) -> list[Found]:
        """`owner` is the name that its path gives, and whether that is a guess."""
        try:
            with file.open() as stream:
                beginning = stream.read(1000)
                stream.seek(0)
                if beginning.startswith(containers.ZIP_START) and beginning[2:3] < b" ":
                    return self._zip(file, stream, owner, depth)
                check_is_text(beginning)
                content = containers.content_of(stream)
        except OSError as error:
            raise BadFile("pool.unreadable", cause=error.strerror or str(error)) from None
        except _ZIP_FAULTS:
            raise BadFile("sources.bad_zip") from None
        self.allowance.spend_bytes(len(content))
        return _owned(self.text(decoded(content), not owner[1], file.parts[-1]), file, owner)

    def text(self, text: str, is_one_students: bool = False, file_name: str = "") -> list[Found]:
        """A journal, a saved game, a web page, a table or a chat."""
        if re.match(r'\ufeff?\s*\{\s*("|$)', text) and (work := self._document(text)):
            return [Found("", False, _HERE, work)]
        text = checked_text(text)
        if _PAGE.match(text):
            text = containers.without_markup(text)
        if _OWN_FORMAT.search(text) and "{" in text:
            return self._document_among_words(text)
        if is_one_students:
            return [Found("", False, _HERE, work) for work in works_in(text, self.allowance)]
        if rows := text_table(text):
            return self.table({"": rows}, file_name)
        return list(read_chat(text, self.allowance))

    def table(self, sheets: Sheets, file_name: str = "", usual_heading: int = 0) -> list[Found]:
        table = guess_table(sheets, is_form=True, usual_heading=usual_heading)
        table = self.confirmed(table, file_name) if self.confirmed else table.without_asking()
        return list(read_form(table, self.allowance))

    def _document_among_words(self, text: str) -> list[Found]:
        """A file's content that was pasted into a message. The lines round it are read as a chat."""
        start, end = text.index("{"), text.rfind("}") + 1 or len(text)
        around = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
        others = read_chat(re.sub(r"(?m)^(#|//).*", "", around), self.allowance)
        work = self._document(text[start:end]) or Phrase("sources.foreign")
        return [Found("", False, _HERE, work), *others]

    def _document(self, text: str) -> Work | None:
        """None for other JSON that has codes in it, such as a chat's export."""
        if '"nbformat"' in text and '"cell_type"' in text:
            return Phrase("sources.notebook")
        content = text.encode(errors="replace")
        try:
            if journal_file.FORMAT in text:
                return journal_file.from_bytes(content)
            if saving.FORMAT in text:
                return self._game(text)
        except TilesError as fault:
            return fault
        return None if "MOX" in text else Phrase("sources.foreign")

    def _game(self, text: str) -> Game:
        try:
            document = json.loads(text.lstrip("\ufeff"))
        except json.JSONDecodeError as error:
            key = "files.truncated" if text.count("{") > text.count("}") else "files.syntax"
            raise BadFile(key, line=error.lineno, column=error.colno) from None
        except (RecursionError, ValueError):  # nested, or a number, beyond what Python reads
            raise BadFile("files.foreign") from None
        return saving.from_document(document, self.bots, self.house_rule)

    def _zip(self, file: File, stream: IO[bytes], owner: tuple[str, bool], depth: int) -> list[Found]:
        if depth >= MAX_ZIP_DEPTH:
            raise BadFile("sources.too_deep", most=MAX_ZIP_DEPTH)
        if depth:  # going back inside another zip would unpack it afresh each time
            content = containers.content_of(stream, MAX_TOTAL_BYTES)
            self.allowance.spend_bytes(len(content))
            stream = io.BytesIO(content)
        archive = containers.opened_zip(stream)
        if containers.is_workbook(archive):
            self.allowance.spend_bytes(containers.unpacked_size(archive))
            stream.seek(0)
            return _owned(
                self.table(workbook_sheets(containers.content_of(stream)), file.parts[-1]), file, owner
            )
        if containers.is_document(archive):
            with archive.open("word/document.xml") as document:
                content = containers.content_of(document)
            self.allowance.spend_bytes(len(content))
            return _owned(self.text(containers.without_markup(decoded(content)), not owner[1]), file, owner)
        if {"mimetype", "[Content_Types].xml"} & set(archive.namelist()):
            raise BadFile("sources.other_office")
        files = list(containers.in_zip(archive, file.parts, file.path))
        if not files:
            raise BadFile("files.empty")
        self.allowance.spend_files(len(files) - 1)
        return list(self.many(files, depth + 1))


def check_is_text(beginning: bytes) -> None:
    if beginning.startswith(_OLD_OFFICE):
        raise BadFile("sources.other_office")
    text = decoded(beginning)
    if beginning.startswith(_PDF) or _CONTROL.search(text) or (text and not text.strip("\0")):
        raise BadFile("sources.foreign")


def within(place: Phrase, found: Found) -> Found:
    where = place if found.where is _HERE else Phrase("sources.within", outer=place, inner=found.where)
    return replace(found, where=where)


def _place(file: File) -> Phrase:
    return Phrase("pool.file", name=tidy("/".join(file.parts)))


def _owned(found: list[Found], file: File, owner: tuple[str, bool]) -> list[Found]:
    """The path names the student only where the file is one student's, and not a whole chat or form."""
    if not found:
        raise BadFile("files.empty")
    is_prose = len(found) > 1 and all(_is_prose(each) for each in found)
    if is_prose and len(file.parts) > 1:
        raise BadFile("sources.no_code")
    name, is_guessed = owner
    if not is_guessed or (len(found) == 1 and not found[0].name):
        found = [replace(each, name=name, name_is_guessed=is_guessed and bool(name)) for each in found]
    return [replace(within(_place(file), each), path=file.path) for each in found]


def _is_prose(found: Found) -> bool:
    return not found.name and isinstance(found.work, Typed) and not re.search(r"\d", found.work.text)
