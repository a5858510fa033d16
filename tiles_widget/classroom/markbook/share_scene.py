"""What a share sends to its view, and what comes back."""

from typing import Literal, TypedDict


class ShareWords(TypedDict):
    name: str
    make: str
    code: str
    copy: str
    copied: str


class ShareScene(TypedDict):
    """`code` and `holds`, which says what is in it, are empty until the student asks for a code."""

    name: str
    code: str
    holds: str
    longestName: int
    words: ShareWords


class MakeCodeMessage(TypedDict):
    """Ask for a code, or only change the name."""

    type: Literal["make", "name"]
    name: str
