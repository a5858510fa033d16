"""Names as they are compared, and as they stand in a file's name."""

import hashlib
import re
import unicodedata
from functools import lru_cache

MAX_STUDENT_NAME = 100
_LONGEST_PART = 60


def tidy(name: str) -> str:
    """On one line, with nothing that would break a picture, and with a Mac's accents joined up."""
    joined = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(c for c in joined if c.isprintable() or c == "\u200d").strip()


def spelling(name: str) -> str:
    """What makes two names the same one. Capitals and extra spaces do not count, and accents do.

    >>> spelling(" THÚY  Le") == spelling("Thúy Le") != spelling("Thùy Le")
    True
    """
    return unicodedata.normalize("NFC", " ".join(name.split()).lower())


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its capitals, accents and extra spaces.

    >>> folded(" JOÃO  Lima") == folded("Joao Lima")
    True
    """
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def first_name_first(name: str) -> str:
    """A name as it is spoken, where a list has the surname first.

    >>> first_name_first("Lima, Ana"), first_name_first("Rui Lima, Jr.")
    ('Ana Lima', 'Rui Lima, Jr.')
    """
    turned = re.fullmatch(r"([^,]+), ?+(?!(?:Jr|Sr|II|III|IV)\b)([^,]+?)( \(\d+\))?", name)
    return f"{turned[2]} {turned[1].strip()}{turned[3] or ''}" if turned else name


def file_safe(words: str) -> str:
    """As part of a file's name on any system. If that changes it, a digest keeps it apart from its like."""
    safe = re.sub(r'[\\/:*?"<>|]|^\.', "_", words).encode()[:_LONGEST_PART].decode(errors="ignore")
    if safe == words:
        return safe
    return f"{safe} {hashlib.sha256(folded(words).encode()).hexdigest()[:6]}"
