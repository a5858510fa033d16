"""What the journal and a covered result send to their views, and what comes back."""

from typing import Literal, TypedDict

from tiles_widget.hosting.scenes import NameChoice


class JournalWords(TypedDict):
    claim: str
    someone_else: str
    hand_in: str
    afresh: str
    afresh_sure: str
    afresh_yes: str
    afresh_no: str
    download: str
    copy: str
    copied: str
    code: str
    how_to_hand_in: str
    not_stored: str
    of_the_class: str


class HandInPanel(TypedDict):
    code: str
    fileName: str
    content: str
    unanswered: str


class JournalScene(TypedDict):
    """`stored` is for a browser-only kernel: the files that the view keeps in the browser's storage."""

    title: str
    name: str
    isForClass: bool
    choice: NameChoice | None
    unnamed: str
    done: int
    total: int
    progress: str
    notices: list[str]
    handIn: HandInPanel | None
    usesStorage: bool
    stored: dict[str, str]
    words: JournalWords


class ResultScene(TypedDict):
    """`html` is the package's own, with every user's text escaped."""

    html: str


class SignInMessage(TypedDict):
    """An empty name signs out."""

    type: Literal["sign_in"]
    name: str


class ClaimMessage(TypedDict):
    type: Literal["claim"]


class HandInMessage(TypedDict):
    type: Literal["hand_in"]


class AfreshMessage(TypedDict):
    type: Literal["afresh"]


class StoredMessage(TypedDict):
    """What the browser's storage holds: at the start, and whenever another tab writes."""

    type: Literal["stored"]
    files: dict[str, str]


JournalMessage = SignInMessage | ClaimMessage | HandInMessage | AfreshMessage | StoredMessage
