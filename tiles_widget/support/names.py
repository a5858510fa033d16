"""Names as they are compared, and as they stand in a file's name."""

import hashlib
import re
import unicodedata
from functools import lru_cache

_LONGEST_PART = 60


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its capitals, accents and extra spaces.

    >>> folded(" JOÃO  Lima") == folded("Joao Lima")
    True
    """
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def file_safe(words: str) -> str:
    """As part of a file's name on any system. If that changes it, a digest keeps it apart from its like."""
    safe = re.sub(r'[\\/:*?"<>|]|^\.', "_", words).encode()[:_LONGEST_PART].decode(errors="ignore")
    if safe == words:
        return safe
    return f"{safe} {hashlib.sha256(folded(words).encode()).hexdigest()[:6]}"
