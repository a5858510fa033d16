"""Codes and plain answers in a pasted text, each with whoever seems to have sent it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tiles_widget.classroom import codes
from tiles_widget.classroom.journals.journal_code import find_journals
from tiles_widget.text import Phrase

from .found import Allowance, Found, Work, plain_answer
from .naming import TIME, could_be_a_name, given_name, name_in, without_dates, without_numbering

_LONGEST_LINE = 1000
_LINES_ABOVE = 3
_STAMP = rf"(?:\d{{1,4}}[/.-]\d{{1,2}}[/.-]\d{{1,4}},? )?{TIME.pattern}(?:, [\d/.-]{{6,10}})?"
# WhatsApp's two ways, and Zoom's: the program wrote the sender, so that is no guess.
_SENT = re.compile(
    rf"\W{{0,3}}(?:\[{_STAMP}\]|{_STAMP} -|{_STAMP}\s+(?:From|De)(?= ))\s+"
    r"(?P<name>[^:]{1,100}?)(?:\s+(?:to|para)\s[^:]{1,100})?\s?:(?P<said>.*)",
    re.I,
)
_EDITED = re.compile(r" ?[<(\[][\w ]{0,30}(?:edited|editad[oa])[>)\]]$", re.I)  # the program adds this too
_NAME_THEN_ANSWER = re.compile(r'"?(?P<name>[^\W\d_][^:;,\t"=]{0,99}?)"?\s*(?:[:;,\t]|\s[-–—]\s)(?P<said>.*)')
_NAME_THEN_NUMBER = re.compile(r"(?P<name>[^\W\d_]{2}[^\d=]{0,98}?)\s(?P<said>-?\d[\d\s.,/%]*)$")


class Code(NamedTuple):
    start: int
    end: int
    work: Work


class _Sender(NamedTuple):
    name: str = ""
    is_guessed: bool = False


def codes_in(text: str, allowance: Allowance) -> list[Code]:
    """Journals' codes and class codes, sound or not, in order."""
    allowance.spend_found(sum(1 for _ in codes.START.finditer(text)))
    found: list[Code] = []
    at = 0
    for journal in find_journals(text, allowance.spend_bytes):
        found += _class_codes(text, at, journal.start)
        found.append(Code(*journal))
        at = journal.end
    return found + _class_codes(text, at, len(text))


def _class_codes(text: str, start: int, end: int) -> list[Code]:
    return [
        Code(start + found.start, start + found.end, found.code or Phrase(f"pool.{found.fault}"))
        for found in codes.find_codes(text[start:end])
    ]


def works_in(text: str, allowance: Allowance) -> list[Work]:
    """All that one student wrote: their codes, or else one plain answer."""
    return [code.work for code in codes_in(text, allowance)] or [plain_answer(text)]


def is_an_answer(line: str) -> bool:
    """Whether one line is something like "Ana: 1/2" or "25%", and so no file's name."""
    line = line.strip()[:_LONGEST_LINE]
    is_path = re.search(r"\\|^[A-Za-z]:/|://|\.[A-Za-z]{3,5}$", line)
    is_number = re.fullmatch(r"[-\d\s.,/]*[.,/]\d+|[\d.,]+ ?%", line)
    return not is_path and bool(is_number or (":" in line and _message(line)))


def read_chat(text: str, allowance: Allowance) -> Iterator[Found]:
    found = codes_in(text, allowance)
    edges = [0, *(edge for code in found for edge in (code.start, code.end)), len(text)]
    between = [text[start:end].split("\n") for start, end in zip(edges[::2], edges[1::2], strict=True)]
    line, sender = 1, _Sender()
    for index, lines in enumerate(between):
        # The rest of the last code's line is that student's, and the start of the next code's is the next's.
        first = 1 if index else 0
        if index == len(found):
            yield from _plain_lines(lines[first:], line + first, allowance)
            return
        code, above = found[index], lines[first:-1]
        if len(lines) > 1 or not index or name_in(lines[-1]):
            sender, used = _sender(above, lines[-1], between[index + 1][0])
            above = above[: len(above) - used]
        yield from _plain_lines(above, line + first, allowance)
        line += len(lines) - 1
        yield Found(*sender, Phrase("pool.line", line=line), code.work)
        line += text.count("\n", code.start, code.end)


def _sender(above: list[str], before: str, after: str) -> tuple[_Sender, int]:
    """Who sent a code, and how many of the lines above belong to its message."""
    if sent := _SENT.match(before[:_LONGEST_LINE]):
        return _Sender(given_name(sent["name"])), 0
    if name := name_in(before) or (name_in(after[:500]) if re.match(r'"?[,;\t]', after) else ""):
        return _Sender(name, not _is_signed(before, name)), 0
    if any(map(str.isdigit, before)):  # a row of its own, with no name in it
        return _Sender(), 0
    nearest = [line.strip()[:_LONGEST_LINE] for line in reversed(above[-_LINES_ABOVE:])]
    for used, line in enumerate(nearest, 1):
        message = _message(line)
        if re.search(r"\d", message[1] if message else without_dates(line)):  # somebody's plain answer
            return _Sender(), used - 1
        if message and message[0].name:  # what follows a whole message may be somebody else's
            return _Sender(message[0].name, message[0].is_guessed or bool(message[1])), used
        if name := name_in(line):
            return _Sender(name, True), used
    return _Sender(), len(nearest)


def _is_signed(line: str, name: str) -> bool:
    """A line such as "Ana Lima: 1/2" says who it is from. A name anywhere else in a line is a guess."""
    return name[0].isupper() and without_numbering(line.strip()).startswith(f"{name}:")


def _message(line: str) -> tuple[_Sender, str] | None:
    """The sender and the words of a line such as "Ana: 1/2"."""
    if sent := _SENT.match(line):
        return _Sender(given_name(sent["name"])), sent["said"].strip()
    if stamp := TIME.search(line):
        if not re.search(r"\d", without_dates(line[stamp.end() :])):
            return None
        line = line[stamp.end() :].lstrip('"],;\t -')
    line = without_numbering(line)
    said = _NAME_THEN_ANSWER.match(line) or _NAME_THEN_NUMBER.match(line)
    if not said or (said.re is _NAME_THEN_NUMBER and not line[0].isupper()):
        return None
    name = given_name(said["name"]) if could_be_a_name(said["name"]) else ""
    return _Sender(name, bool(name) and not _is_signed(line, name)), said["said"].strip(' \t",;')


def _plain_lines(lines: list[str], first_number: int, allowance: Allowance) -> Iterator[Found]:
    """Some chats put the sender and the time on one line, and what was said on the next."""
    waiting: Found | None = None
    numbered = enumerate((_EDITED.sub("", line.strip()[:_LONGEST_LINE]) for line in lines), first_number)
    written = [(number, line) for number, line in numbered if any(map(str.isalnum, line))]
    allowance.spend_found(len(written))
    for (number, line), (_, following) in pairwise([*written, (0, "")]):
        where = Phrase("pool.line", line=number)
        sender, said = _message(line) or (_Sender(), line)
        if said == line and TIME.search(line) and not re.search(r"\d", without_dates(line)):
            if not (name := name_in(line)):
                continue  # the time alone
            sender, said = _Sender(name, True), ""
        elif said == line and not waiting and _is_a_name_above(line, following):
            sender, said = _Sender(given_name(line), True), ""
        if waiting and sender.name:
            yield waiting
        elif waiting:
            sender = _Sender(waiting.name, waiting.name_is_guessed)
        waiting = None if said else Found(*sender, where, Phrase("sources.blank"))
        if said:
            yield Found(*sender, where, plain_answer(said))
    if waiting:
        yield waiting


def _is_a_name_above(line: str, following: str) -> bool:
    """A name alone on its line, with a number or a time under it."""
    is_name = line[0].isupper() and could_be_a_name(line) and not re.search(r"[\d?!]", line)
    return is_name and following[:1].isdigit() and not _message(following)
