"""Telling students' names from the headings, dates and file names around them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from tiles_widget.support.names import MAX_STUDENT_NAME, tidy
from tiles_widget.text import LANGUAGES, say

_ZONE = (
    r"(?-i:(?:GMT|UTC)(?:[-+−][:\d]{1,5})?|[ECMP][SD]T|BRS?T|BST|[CEW]ES?T|[IJHKS]ST|A[ECW][SD]T|NZ[SD]T)\b"
)
TIME = re.compile(
    rf"(?<!\d)\d{{1,2}}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]\.?\s?m\b\.?|Z)?(?:\s?{_ZONE})?", re.I
)
_DATE = re.compile(r"(?<!\d)\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}T?")
_NOT_A_NAME = re.compile(r"\S@\S|\b(19|20)\d\d\b|^//|^https?$")  # an e-mail address, a date in words, a link
_BETWEEN_PIECES = re.compile(r'[:;,\t"“”\[\]|]|\s[-–—]\s')
_NUMBERING = re.compile(r"^(?:\d{1,3}\s?[.)º°–-]\s+|[-*•]\s+)")
_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
_ENDINGS = re.compile(r"(\s?\(\d+\)|\.[A-Za-z]{3,5})+$")


def folded(text: str) -> str:
    """Its words alone, with no case, accent, digit or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+", bare))


@cache
def known_words(entry: str) -> frozenset[str]:
    """One of the catalogue's lists, in every language at once: a form need not be in the notebook's."""
    lists = (say(f"sources.words_{entry}", lang) for lang in LANGUAGES)
    return frozenset(folded(word) for words in lists for word in words.split(","))


def given_name(text: str) -> str:
    """A name from a place that is meant for one, or "" for "anonymous" and its like."""
    name = tidy(text[: 4 * MAX_STUDENT_NAME])[:MAX_STUDENT_NAME]
    return "" if folded(name) in known_words("nobody") else name


def is_wordy(cell: str) -> bool:
    """Whether a cell could hold a name: "7B" and an address could not."""
    return (
        len(cell) <= MAX_STUDENT_NAME
        and len(folded(cell)) > 1
        and not re.search(r"[\d@]", without_numbering(cell))
    )


def without_numbering(line: str) -> str:
    return _NUMBERING.sub("", line)


def without_dates(text: str) -> str:
    return TIME.sub("", _DATE.sub("", text))


def could_be_a_name(text: str) -> bool:
    words = folded(text).split()
    is_chatter = len(words) > 8 or not known_words("chatter").isdisjoint(words)
    return bool(words and given_name(text)) and not is_chatter and not _NOT_A_NAME.search(text)


def name_in(text: str) -> str:
    """The first part of a line that could be a name, or ""."""
    for piece in _BETWEEN_PIECES.split(without_dates(text[-500:])):
        piece = without_numbering(tidy(piece)).strip(" '‘’`*>-–—.~")
        if could_be_a_name(piece):
            return given_name(piece)
    return ""


def name_from_path(parts: Sequence[str], stem_is_common: bool) -> tuple[str, bool]:
    """Whose a file is, and whether that is a guess. Many files may share a stem, as "work.json"."""
    for part in parts:
        if moodle := _MOODLE.match(part):
            return given_name(moodle[1]), False
    *folders, stem = (_ENDINGS.sub("", part) for part in parts)
    places = [*reversed(folders), stem] if stem_is_common else [stem, *reversed(folders)]
    pieces = [piece for place in places for piece in tidy(place.replace("_", " ")).split(" - ")]
    names = [piece for piece in pieces if could_be_a_name(piece) and not re.search(r"\d", piece)]
    best = max(names, key=lambda name: (name[0].isupper(), name[0].isupper() and " " in name), default=stem)
    return given_name(best), True
