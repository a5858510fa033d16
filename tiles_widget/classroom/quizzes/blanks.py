"""The answers to several blanks travel and are kept as one text: "(a) 3/7; (b) 1/2"."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

_LETTER = re.compile(r"(?:^|[;, ])\s*\(?([a-p])\)", re.IGNORECASE)


def letter(place: int) -> str:
    return f"({ascii_lowercase[place]})"


def joined(answers: Iterable[str], gap: str = " ") -> str:
    return "; ".join(f"{letter(place)}{gap}{answer}" for place, answer in enumerate(answers))


def parts_of(typed: str, count: int) -> list[str]:
    """What was typed for each blank. With no letters, they go in order, with semicolons between them.

    >>> parts_of("(a) C(5;2); b) 0,5", 3), parts_of("3/7; 1/2", 2), parts_of("1; 2; 3", 2)
    (['C(5;2)', '0,5', ''], ['3/7', '1/2'], ['1', '2; 3'])
    """
    start, *lettered = _LETTER.split(typed)
    found = dict(zip(ascii_lowercase, start.split(";", count - 1), strict=False))
    for name, part in zip(lettered[::2], lettered[1::2], strict=True):
        found[name.lower()] = part
    return [found.get(name, "").strip(" ;") for name in ascii_lowercase[:count]]
